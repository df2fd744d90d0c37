// Dice as they look on the table: in a roll's steps, and on the keypad for real ones.
import { classes, html, sentence, useState } from "../ui.js";
import { Icon } from "./basics.js";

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
const MOST_KEYS = 20;
export const ROLL_FOR_ME = "?";

const kindOf = ({ sides }) => (sides ? `d${sides}` : "chit");

function Die({ die, state }) {
  const { sides, face } = die;
  if (!sides) return html`<span class=${classes("chit", state)}>${face ?? "chit"}</span>`;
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

export function Handful({ dice, stateOf = () => "" }) {
  return html`
    <div class="handful">
      ${runsOf(dice).map(
        (alike) => html`
          <div class="alike">
            <div>
              ${alike.map((die) => html`<${Die} die=${die} state=${stateOf(die)} />`)}
            </div>
            <small>${alike[0].label}</small>
          </div>
        `,
      )}
    </div>
  `;
}

const signed = (amount) => (typeof amount === "number" && amount >= 0 ? `+${amount}` : amount);

function Step({ kind, ...step }) {
  if (kind === "dice") return html`<${Handful} dice=${step.dice} />`;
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
export function Trace({ steps }) {
  const isFigure = (step) => step.kind === "figure";
  const ordered = [...steps.filter((step) => !isFigure(step)), ...steps.filter(isFigure)];
  return html`
    <div class="trace">
      ${ordered.map((step) => html`<${Step} ...${step} />`)}
    </div>
  `;
}

/**
 * Asks for the faces of real dice. `answer` is from `useAnswer`, and `entered` the dice typed so far.
 * Within a handful it moves on without waiting for the engine, so that quick taps are never lost.
 */
export function Keypad({ answer, entered, onEntered, onRollRest }) {
  const { handful, asked } = answer;
  const done = entered.length - asked.dice.length;
  const wanted = handful && done >= 0 ? handful.wanted.slice(done) : [];
  const [next] = wanted;
  const enter = (face) => next && onEntered([...entered, { ...next, face }]);
  const pad = next ?? entered.at(-1);
  const stateOf = (die) => (die === next ? "next" : die.face == null ? "wanted" : "");
  return html`
    <div class="keypad stack" aria-busy=${answer.stale}>
      <p class="prompt" aria-live="polite">
        ${next && [next.sides ? "Roll the " : "Draw a ", html`<b>${kindOf(next)}</b>`, ` for ${next.label}`]}
      </p>
      <${Handful} dice=${[...entered.slice(-12), ...wanted]} stateOf=${stateOf} />
      ${
        pad?.sides > MOST_KEYS
          ? html`<${Digits} sides=${pad.sides} onFace=${enter} />`
          : html`
              <div class="keys">
                ${facesOf(pad, handful).map((face) => html`<button onClick=${() => enter(face)}>${face}</button>`)}
              </div>
            `
      }
      <div class="row fill">
        <button disabled=${!entered.length} onClick=${() => onEntered(entered.slice(0, -1))}>
          <${Icon} name="back" />
          Back
        </button>
        <button onClick=${() => enter(ROLL_FOR_ME)}>Roll this</button>
        <button onClick=${onRollRest}>Roll the rest</button>
      </div>
    </div>
  `;
}

const facesOf = (die, handful) =>
  die?.sides ? Array.from({ length: die.sides }, (_, index) => index + 1) : (handful?.chits ?? []);

/** A d100 is read as its tens, then its units. */
function Digits({ sides, onFace }) {
  const [typed, setTyped] = useState("");
  const length = String(sides === 100 ? 99 : sides).length;
  function add(digit) {
    const whole = typed.length + 1 === length;
    if (whole) onFace(typed + digit);
    setTyped(whole ? "" : typed + digit);
  }
  return html`
    <p class="digits" aria-live="polite">${typed.padEnd(length, "_")}</p>
    <div class="keys five">
      ${[..."1234567890"].map((digit) => html`<button onClick=${() => add(digit)}>${digit}</button>`)}
    </div>
  `;
}

/** The dice so far, and one to be rolled for each that is still needed. */
export async function rollTheRest(attempt, entered) {
  for (;;) {
    const { handful } = await attempt(entered.map((die) => die.face));
    if (!handful) return entered;
    entered = [...entered, ...handful.wanted.map((die) => ({ ...die, face: ROLL_FOR_ME }))];
  }
}
