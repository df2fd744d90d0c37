// A rule set's tables. The built-in ones come with the page, so they need no engine.
import { engine, useAnswer } from "../engine.js";
import { inForce } from "../settings.js";
import { html, useRef } from "../ui.js";
import { Labelled } from "../parts/basics.js";
import { Document } from "../parts/document.js";
import { Failure } from "../parts/retry.js";

// A table has its title above it, and whose figures they are below.
const isTable = (blocks) => blocks[0].tone === "heading" && blocks.at(-1).tone === "quiet" && blocks[1]?.rows;

function Charts({ sections }) {
  const tables = sections.filter(isTable);
  const all = useRef();
  const titles = [["", "Go to a table…"], ...tables.map((blocks, index) => [String(index), blocks[0].text])];
  return html`
    <${Labelled}
      label="Tables"
      options=${titles}
      value=""
      onChange=${(index) => all.current.children[index]?.scrollIntoView()}
    />
    <div class="charts" ref=${all}>
      ${tables.map((blocks) => html`<div class="card"><${Document} sections=${[blocks]} /></div>`)}
    </div>
  `;
}

export const PlainCharts = ({ name }) => html`
  <section class="stack" aria-label="Printed charts">
    <h2>Printed charts</h2>
    <${Charts} sections=${engine.get().charts[name]} />
  </section>
`;

export function Tables({ book }) {
  const ready = engine.use().state === "ready";
  const changed = useAnswer(ready || book.own ? { action: "rules", ruleset: book.name, ...inForce(book.name), as: "document" } : null);
  const sections = (!changed.stale && changed.document) || engine.get().charts[book.name];
  return html`
    <${Failure} answer=${changed} />
    ${sections?.some(isTable) ? html`<${Charts} sections=${sections} />` : sections && html`<p>This game has no tables.</p>`}
    ${!sections && changed.stale && html`<p class="quiet">Reading the game…</p>`}
    <p class="quiet">${book.credit}</p>
  `;
}
