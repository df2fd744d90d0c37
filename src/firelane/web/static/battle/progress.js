// What has just happened, and what it left to do.
import { html } from "../ui.js";
import { Document } from "../parts/document.js";
import { draftOf, setDraft, table } from "./game.js";

export function Latest({ view }) {
  const { last } = table.use();
  const told = last?.told ?? view.recent.at(-1)?.told ?? [];
  const earlier = view.recent.slice(0, -1).reverse();
  if (!told.length) return null;
  return html`<section class="card latest" aria-label="Last action">
    <div class="told" aria-live="polite">${told.map((line) => html`<p>${line}</p>`)}</div>
    <details>
      <summary>Dice and earlier actions</summary>
      <div class="stack">
        ${last?.document && html`<${Document} sections=${last.document} />`}
        ${earlier.map((action) => html`<p class="quiet">Turn ${action.turn}: ${action.told.join(" ")}</p>`)}
      </div>
    </details>
  </section>`;
}

export function Owed({ view }) {
  if (!view.owed.length) return null;
  return html`<section class="card owed" aria-label="Owed">
    <h3>Owed</h3>
    ${view.owed.map(
      (owed) =>
        html`<button key=${owed.id} class=${owed.due ? "due" : ""} onClick=${() => setDraft(draftOf(owed.offer))}>
          ${owed.text}
        </button>`,
    )}
  </section>`;
}
