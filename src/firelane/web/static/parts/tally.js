// A large handful of real dice, given as how many show each face, or just as how many hit.
import { html, useState } from "../ui.js";

/**
 * @typedef {import("./keypad.js").Prompt} Prompt
 * @typedef {import("./keypad.js").Tap} Tap
 */

/**
 * A whole number as typed. An empty box is 0, and anything else is NaN.
 * @param {string | undefined} text
 */
const countIn = (text = "") => (/^\s*\d{0,3}\s*$/.test(text) ? Number(text) : Number.NaN);

/** @param {{ prompt: Prompt, onEnter: (...taps: Tap[]) => void }} props */
export function Tally({ prompt, onEnter }) {
  const { dice, chits, hit } = prompt;
  const [typed, setTyped] = useState(/** @type {Record<number, string>} */ ({}));
  const [hits, setHits] = useState("");
  const numbers = () => Array.from({ length: dice[0].sides ?? 0 }, (_, place) => String(place + 1));
  const faces = !prompt.can_tally ? [] : chits.length ? chits : numbers();
  const counts = faces.map((_, place) => countIn(typed[place]));
  const given = counts.reduce((sum, count) => sum + count, 0);
  const byHits = hits.trim() !== "" || !faces.length;
  const ready = byHits ? hits.trim() !== "" && countIn(hits) <= dice.length : given === dice.length;
  const progress = Number.isNaN(given) ? "Give whole numbers" : `${given} of ${dice.length} given`;

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    event.stopPropagation();
    if (!ready) return;
    if (byHits) return onEnter({ hits: countIn(hits) });
    const each = faces.flatMap((face, place) => Array(counts[place]).fill(face));
    onEnter(...each.map((face, place) => ({ face, more: place < each.length - 1 })));
  }
  /** @type {(label: string, value: string | undefined, onInput: (text: string) => void) => unknown} */
  const box = (label, value, onInput) => html`
    <label>
      <span>${label}</span>
      <input
        inputmode="numeric"
        autocomplete="off"
        value=${value ?? ""}
        onInput=${(/** @type {Event} */ event) => onInput(/** @type {HTMLInputElement} */ (event.target).value)}
      />
    </label>
  `;
  return html`
    <form class="tally" onSubmit=${submit}>
      ${hit && html`<div class="hits">${box(`How many show ${hit}?`, hits, setHits)}</div>`}
      ${
        !byHits &&
        html`
          <fieldset>
            <legend>${hit ? "Or how" : "How"} many of each?</legend>
            ${faces.map((face, place) => box(face, typed[place], (text) => setTyped({ ...typed, [place]: text })))}
          </fieldset>
        `
      }
      <button class="primary" disabled=${!ready}>
        ${ready ? "Enter" : byHits ? `Give 0 to ${dice.length}` : progress}
      </button>
    </form>
  `;
}
