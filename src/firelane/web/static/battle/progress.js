// What has just happened, and what it left to do.
import { settings } from "../settings.js";
import { html } from "../ui.js";
import { Handful } from "../parts/dice.js";
import { Document } from "../parts/document.js";
import { draftOf, resolve, setDraft, table } from "./game.js";

const MOST_DICE_SHOWN = 16;
const MOST_ANSWERS = 15;

export function Latest({ view }) {
  const { last } = table.use();
  const told = last?.told ?? view.recent.at(-1)?.told ?? [];
  if (!told.length) return null;
  const [[opening = []], dice] = [last?.document ?? [], (last?.rolls ?? []).flatMap((roll) => roll.dice)];
  const lines = last ? opening : told.map((text) => ({ text }));
  const working = last?.document.slice(1).filter((blocks) => blocks[0].tone !== "heading");
  const earlier = view.recent.slice(0, -1).reverse();
  return html`
    <section class="card latest" aria-label="Last action">
      <div class="told" aria-live="polite"><${Document} sections=${[lines]} /></div>
      ${dice.length > 0 && dice.length <= MOST_DICE_SHOWN && html`<${Handful} key=${view.revision} dice=${dice} />`}
      <details>
        <summary>Working, and earlier actions</summary>
        <div class="stack">
          ${working && html`<${Document} sections=${working} />`}
          ${earlier.map((action) => html`<p class="quiet">Turn ${action.turn}: ${action.told.join(" ")}</p>`)}
        </div>
      </details>
    </section>
  `;
}

export const owedDraft = (owed) => ({ ...draftOf(owed.offer), owed: { text: owed.text, unit: owed.unit } });

export function Owed({ view }) {
  if (!view.owed.length) return null;
  const [due, later] = [true, false].map((now) => view.owed.filter((owed) => owed.due === now));
  const line = (owed) => html`
    <button key=${owed.id} class=${owed.due ? "due" : ""} onClick=${() => setDraft(owedDraft(owed))}>
      <span>${owed.text} <small>${owed.dice}</small></span>
    </button>
    ${owed === due[0] && html`<${Answers} owed=${owed} />`}
  `;
  return html`
    <section class="card owed" aria-label="Owed">
      ${due.length > 0 && html`<h3>Owed</h3>`} ${due.map(line)}
      ${
        later.length > 0 &&
        html`
          <details>
            <summary>Owed when they next activate: ${[...new Set(later.map(({ unit }) => unit))].join(", ")}</summary>
            <div class="owed">${later.map(line)}</div>
          </details>
        `
      }
    </section>
  `;
}

/** A choice with a few set answers takes one tap. */
function Answers({ owed }) {
  const [name, ...others] = owed.offer.ask;
  const options = (!others.length && owed.offer.choices[name]) || [];
  if (options.length > MOST_ANSWERS) return null;
  const answer = (value) => () =>
    resolve({ ...owedDraft(owed), values: { ...owed.offer.values, [name]: value } }, { real: settings.get().realDice });
  return options.map(({ value, label }) => html`<button class="pick" onClick=${answer(value)}>${label}</button>`);
}
