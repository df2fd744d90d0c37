// Dice as they look on the table: in a roll's steps, and on the keypad for real ones.
import { classes, html, sentence } from "../ui.js";

const SHAPES = {
  4: "M24 3 46 42H2z",
  6: "M7 7h34v34H7z",
  8: "M24 2 46 24 24 46 2 24z",
  10: "M24 2 45 29 24 46 3 29z",
  12: "M24 2 46 18 38 44H10L2 18z",
  20: "M24 2 44 13v22L24 46 4 35V13z",
};
const ROUND = "M24 3a21 21 0 1 0 0 42 21 21 0 0 0 0-42z";
const HOUSE = " (house rule)";

export const kindOf = ({ sides }) => (sides ? `d${sides}` : "chit");

function Die({ die, state }) {
  const { sides, face } = die;
  const inWords = typeof face === "string" && !/^(\d{1,3}|\?)$/.test(face); // a named face, or a number of hits
  if (!sides || inWords) return html`<span class=${classes("chit", state)}>${face ?? "chit"}</span>`;
  const words = face == null ? kindOf(die) : `${kindOf(die)} showing ${face}`;
  return html`
    <svg class=${classes("die", state)} viewBox="0 0 48 48" role="img" aria-label=${words}>
      <path d=${SHAPES[sides] ?? ROUND} />
      <text x="24" y=${sides === 4 ? 30 : 26}>${face ?? kindOf(die)}</text>
    </svg>
  `;
}

/** Neighbours with the same label, together. */
function runsOf(dice) {
  const runs = [];
  for (const die of dice) {
    if (runs.length && runs.at(-1)[0].label === die.label) runs.at(-1).push(die);
    else runs.push([die]);
  }
  return runs;
}

export function Handful({ dice, stateOf = () => "", onChange }) {
  function shown(die) {
    const drawn = html`<${Die} die=${die} state=${stateOf(die)} />`;
    if (!onChange || die.face == null || die.place == null) return drawn;
    const label = `Change the ${kindOf(die)} showing ${die.face}`;
    return html`<button class="face" aria-label=${label} onClick=${() => onChange(die.place)}>${drawn}</button>`;
  }
  return html`
    <div class="handful">
      ${runsOf(dice).map(
        (alike) => html`
          <div class="alike">
            <div>${alike.map(shown)}</div>
            <small>${alike[0].label}</small>
          </div>
        `,
      )}
    </div>
  `;
}

const signed = (amount) => (typeof amount === "number" && amount >= 0 ? `+${amount}` : amount);

function Step({ kind, onChange, ...step }) {
  if (kind === "dice") return html`<${Handful} dice=${step.dice} onChange=${onChange} />`;
  if (kind !== "figure") return html`<p class=${kind === "note" ? "warning" : "said"}>${sentence(step.text)}</p>`;
  return html`
    <div class="figure">
      <p>
        <span>${step.label}</span>
        <b>${step.value}${step.house && HOUSE}</b>
      </p>
      ${step.parts.map(
        ({ amount, reason, house }) => html`
          <p class="part">
            <span>${reason}${house && HOUSE}</span>
            ${signed(amount)}
          </p>
        `,
      )}
    </div>
  `;
}

/** The dice and what they meant, then the figures that they were rolled against. */
export function Trace({ steps, onChange }) {
  const isFigure = (step) => step.kind === "figure";
  const ordered = [...steps.filter((step) => !isFigure(step)), ...steps.filter(isFigure)];
  return html`
    <div class="trace">
      ${ordered.map((step) => html`<${Step} ...${step} onChange=${onChange} />`)}
    </div>
  `;
}
