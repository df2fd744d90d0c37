// A rule set's tables. The built-in ones come with the page, so they need no engine.
import { engine, useAnswer } from "../engine.js";
import { inForce } from "../settings.js";
import { html, useRef } from "../ui.js";
import { Labelled, Notice } from "../parts/basics.js";
import { Failure } from "../parts/retry.js";
import { ChartCard } from "./chart.js";

function Charts({ charts, ruleset, busy }) {
  const all = useRef();
  const titles = [["", "Go to a table…"], ...charts.map(({ title }, index) => [String(index), title])];
  return html`
    <${Labelled}
      label="Tables"
      options=${titles}
      value=""
      onChange=${(index) => all.current.children[index]?.scrollIntoView()}
    />
    ${ruleset && html`<p class="quiet">Tap a cell to change it. That makes a house rule.</p>`}
    <div class="charts" ref=${all} aria-busy=${busy}>
      ${charts.map((chart) => html`<${ChartCard} key=${chart.name} chart=${chart} ruleset=${ruleset} />`)}
    </div>
  `;
}

// Only Python can read the user's own game, so that has none.
export const PlainCharts = ({ name }) => name in engine.get().charts && html`
  <section class="stack" aria-label="Printed charts">
    <h2>Printed charts</h2>
    <${Charts} charts=${engine.get().charts[name].filter(({ rows }) => rows.length)} />
  </section>
`;

export function Tables({ book }) {
  const { state } = engine.use();
  const { rules } = inForce(book.name);
  const changed = useAnswer(rules || book.own ? { action: "tables", ruleset: book.name, rules } : null);
  const charts = changed.charts ?? engine.get().charts[book.name];
  const arePrinted = Boolean(rules) && !changed.charts && (state !== "ready" || !changed.stale);
  return html`
    <${Failure} answer=${changed} />
    ${arePrinted && charts && html`<${Notice}>These are the printed figures, without your house rules.<//>`}
    ${
      charts?.length
        ? html`<${Charts} charts=${charts} ruleset=${state !== "failed" && book.name} busy=${changed.stale} />`
        : charts && html`<p>This game has no tables.</p>`
    }
    ${!charts && changed.stale && html`<p class="quiet">Reading the game…</p>`}
    <p class="quiet">${book.credit}</p>
  `;
}
