// Which step each fault is mended in, and the list of them that stands in for a step that needs a sound scenario.
import { Failure } from "../parts/retry.js";
import { html } from "../ui.js";
import { isSound, sideName, unitName, worded } from "./editor.js";
import { goToStep } from "./store.js";

/** @import { Editor, Finding, Outline } from "./types.js" */

/** @param {Finding} fault */
export function stepOf({ at }) {
  if (at[0] === "map" || at[2] === "deploy" || at.at(-1) === "at") return "Map";
  return at[0] === "side" && at.length > 2 && !["orders", "briefing"].includes(String(at[2])) ? "Forces" : "Orders";
}

/** @type {(fault: Finding, outline: Outline) => string} With the name of what it is about. */
export function inFull(fault, outline) {
  const [first, side, third, place] = fault.at;
  if (first === "map") return worded(fault, 1);
  if (first !== "side" || !outline.side[Number(side)]) return worded(fault, 0);
  const unit = third === "units" && outline.side[Number(side)].units?.[Number(place)];
  if (third === "units" && !unit) return fault.text;
  const owner = [sideName(outline, Number(side)), unit && unitName(unit)].filter(Boolean).join(", ");
  return `${owner}. ${worded(fault, unit ? 4 : 2)}`;
}

const MOST_LISTED = 12;

/** @param {{ editor: Editor, to: string, children: unknown }} props `to` is what cannot be done yet, such as "print it". */
export function WhenSound({ editor, to, children }) {
  const { faults = [], error, stale } = editor.check;
  if (isSound(editor)) return children;
  if (stale) return html`<p class="quiet" aria-busy="true">Checking the scenario…</p>`;
  if (error) return html`<${Failure} answer=${editor.check} />`;
  const row = (/** @type {Finding} */ fault) => html`
    <button class="option" onClick=${() => goToStep(stepOf(fault))}>
      <small>In ${stepOf(fault)}</small>
      ${inFull(fault, editor.outline)}
    </button>
  `;
  return html`
    <section class="card stack narrow" aria-labelledby="to-mend">
      <h2 id="to-mend">Before you can ${to}</h2>
      <div class="list">${faults.slice(0, MOST_LISTED).map(row)}</div>
      ${faults.length > MOST_LISTED && html`<p class="quiet">There are ${faults.length - MOST_LISTED} more.</p>`}
    </section>
  `;
}
