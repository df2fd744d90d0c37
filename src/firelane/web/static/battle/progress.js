// What has just happened, and what it left to do.
import { settings } from "../settings.js";
import { html, useLayoutEffect, useRef } from "../ui.js";
import { Handful } from "../parts/dice.js";
import { Document } from "../parts/document.js";
import { Failure } from "../parts/retry.js";
import { correct, draftOf, isReferee, resolve, setDraft, table } from "./game.js";
import { battle } from "./saved.js";

const MOST_DICE_SHOWN = 16;
const MOST_ANSWERS = 15;

/** A step that got no answer. The unit that was tapped may be far down the board, so this scrolls into view. */
export function Dropped() {
  const { dropped } = table.use();
  const box = useRef();
  useLayoutEffect(() => box.current?.scrollIntoView({ block: "nearest" }), [dropped]);
  return dropped && html`<div ref=${box}><${Failure} answer=${dropped} /></div>`;
}

export function Latest({ view }) {
  const { draft } = battle.use().game ?? {};
  return html`${!draft && html`<${Dropped} />`}<${LastAction} view=${view} />`;
}

/** Lines that say the same, such as several firers' misses, are shown once with their count. */
function counted(lines) {
  const alike = ({ text }) => lines.filter((other) => text && other.text === text);
  return lines.flatMap((line) => {
    const [first = line, ...others] = alike(line);
    if (first !== line) return [];
    return others.length ? { ...line, text: `${line.text} (${others.length + 1} times)` } : line;
  });
}

function LastAction({ view }) {
  const { last } = table.use();
  const told = last?.told ?? view.recent.at(-1)?.told ?? [];
  if (!told.length) return null;
  const [opening = []] = last?.document ?? [];
  // After an undo, the view's dice are those of the action before.
  const { dice, last_result } = last?.isUndo ? { dice: [] } : view;
  const faces = html`
    <${Handful} key=${view.revision} dice=${dice} onChange=${isReferee(view) && correct} />
    ${isReferee(view) && html`<small>Tap a die to change it.</small>`}
  `;
  const lines = counted(last ? opening : told.map((text) => ({ text })));
  const working = last?.document.slice(1).filter((blocks) => blocks[0].tone !== "heading");
  const earlier = view.recent.slice(0, -1).reverse();
  return html`
    <section class="card latest" aria-label="Last action">
      <div class="told" aria-live="polite"><${Document} sections=${[lines]} /></div>
      ${dice.length > 0 && dice.length <= MOST_DICE_SHOWN && faces}
      ${
        last_result != null &&
        isReferee(view) &&
        html`<div class="row"><button onClick=${() => correct(last_result, true)}>Change a result</button></div>`
      }
      <details>
        <summary>Details, and earlier actions</summary>
        <div class="stack">
          ${dice.length > MOST_DICE_SHOWN && faces}
          ${working && html`<${Document} sections=${working} />`}
          ${earlier.map((action) => html`<p class="quiet">Turn ${action.turn}: ${action.told.join(" ")}</p>`)}
        </div>
      </details>
    </section>
  `;
}

/** In a shared battle, what is owed may be another seat's to settle. */
export const isMine = (owed) => owed.mine !== false;

export const owedDraft = (owed) => ({ ...draftOf(owed.offer), owed: { text: owed.text, unit: owed.unit } });

export function Owed({ view }) {
  if (!view.owed.length) return null;
  const [due, later] = [true, false].map((now) => view.owed.filter((owed) => owed.due === now));
  const line = (owed) => html`
    <button key=${owed.id} class=${owed.due ? "due" : ""} disabled=${!isMine(owed)} onClick=${() => setDraft(owedDraft(owed))}>
      <span>${owed.text} <small>${owed.dice}</small></span>
    </button>
    ${owed === due.find(isMine) && html`<${Answers} owed=${owed} />`}
  `;
  return html`
    <section class="card owed" aria-label="Pending">
      ${due.length > 0 && html`<h3>Pending</h3>`} ${due.map(line)}
      ${
        later.length > 0 &&
        html`
          <details>
            <summary>Tests due when they next activate: ${[...new Set(later.map(({ unit }) => unit))].join(", ")}</summary>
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
