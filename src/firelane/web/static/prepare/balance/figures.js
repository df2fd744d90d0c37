// A balance's chances, with their intervals, and its pictures.
import { Picture } from "../../parts/document.js";
import { classes, html } from "../../ui.js";

/** @import { Chance, Figures } from "./runs.js" */

/** @type {(share: number) => string} */
const percent = (share) => `${share * 100}%`;

/** @param {{ chances: Chance[] }} props The two sides come first. */
export function Chances({ chances }) {
  /** @type {(one: Chance, place: number) => unknown} */
  function row({ label, text, chance, interval }, place) {
    const [low, high] = interval ?? [chance, chance];
    const places = high - low < 0.04 ? 1 : 0;
    return html`
      <li key=${label} class=${classes(place < 2 && `side-${place}`)}>
        <b>${label}</b>
        ${interval && html`<small>${(low * 100).toFixed(places)} to ${Math.max(high * 100, 0.1).toFixed(places)}%</small>`}
        <strong>${text}</strong>
        <div class="track" aria-hidden="true">
          <span style=${{ width: percent(chance) }} />
          ${interval && html`<i style=${{ left: percent(low), width: percent(high - low) }} />`}
        </div>
      </li>
    `;
  }
  return html`
    <ul class="chances" aria-label="Chances">${chances.map(row)}</ul>
    ${chances[0].interval && html`<small>The line across each bar shows the margin of error (95% confidence).</small>`}
  `;
}

/** @param {{ figures: Figures }} props */
export const Pictures = ({ figures }) =>
  figures.document
    .flat()
    .filter(({ svg }) => svg)
    .map(({ svg }) => html`<div class="card plot-card"><${Picture} svg=${svg} /></div>`);
