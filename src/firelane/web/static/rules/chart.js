// One of a rule set's tables, whose cells can be tapped to change them.
import { Scrolling } from "../parts/document.js";
import { ForForum } from "../parts/forum.js";
import { classes, html, useState } from "../ui.js";
import { CellSheet, NewRowSheet } from "./cells.js";

/** @import { Cell, Chart, Column, Row } from "./cells.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * Without `ruleset` it can only be read, because changing it needs the engine.
 * @param {{chart: Chart, ruleset?: string}} props
 */
export function ChartCard({ chart, ruleset }) {
  const [open, setOpen] = useState(/** @type {{row?: Row, place?: number} | null} */ (null));
  const sheet = { ruleset, chart, ...open, onClose: () => setOpen(null) };
  const hasRows = chart.rows.length > 0;
  return html`
    <section class="card stack" aria-label=${chart.title}>
      <h3>${chart.title}</h3>
      ${hasRows ? html`<${Cells} chart=${chart} onTap=${ruleset && setOpen} />` : html`<p class="quiet">None yet.</p>`}
      <div class="row chart-foot">
        <small class="quiet">${chart.note}</small>
        ${ruleset && chart.takes_rows && html`<button class="bare" onClick=${() => setOpen({})}>Add a row</button>`}
        ${ruleset && hasRows && html`<${ForForum} brief document=${asDocument(chart)} name=${chart.name} />`}
      </div>
      ${open && html`<${open.row ? CellSheet : NewRowSheet} ...${sheet} />`}
    </section>
  `;
}

/** @param {{chart: Chart, onTap?: (cell: {row: Row, place: number}) => void}} props */
function Cells({ chart: { corner, columns, rows }, onTap }) {
  /** Tab stops once at each table, and the arrow keys move within it. */
  function move(/** @type {KeyboardEvent} */ event) {
    const from = /** @type {HTMLElement} */ (event.target).closest("td");
    if (!from || !(event.key in ARROWS)) return;
    event.preventDefault();
    const [down, across] = ARROWS[event.key];
    const row = /** @type {HTMLTableRowElement} */ (from.parentElement).rowIndex + down;
    from.closest("table")?.rows[row]?.cells[from.cellIndex + across]?.querySelector("button")?.focus();
  }
  const cell = (/** @type {Row} */ row, /** @type {Cell} */ { text, printed }, /** @type {number} */ place) => {
    if (!onTap) return html`<td>${text}</td>`;
    return html`
      <td>
        <button
          class=${classes("cell", (row.added || printed !== undefined) && "changed")}
          tabindex=${row === rows[0] && !place ? 0 : -1}
          aria-label="${[row.label, columns[place]?.label].filter(Boolean).join(", ")}: ${text || "blank"}"
          onClick=${() => onTap({ row, place })}
        >
          ${text}
        </button>
      </td>
    `;
  };
  const heading = (/** @type {Column} */ { label }) => html`<th scope="col">${label}</th>`;
  const line = (/** @type {Row} */ row) => html`
    <tr key=${row.key[0]}>
      <th scope="row">${row.label}</th>
      ${row.cells.map((one, place) => cell(row, one, place))}
    </tr>
  `;
  return html`
    <${Scrolling}>
      <table class=${classes("headed", !columns.length && "pairs")} onKeyDown=${move}>
        ${columns.length > 0 && html`<thead><tr><td>${corner}</td>${columns.map(heading)}</tr></thead>`}
        <tbody>${rows.map(line)}</tbody>
      </table>
    <//>
  `;
}

/** @param {Chart} chart */
function asDocument({ title, corner, columns, rows, note }) {
  const grid = {
    header: columns.length ? [corner, ...columns.map(({ label }) => label)] : [],
    rows: rows.map(({ label, cells }) => [label, ...cells.map(({ text }) => text)]),
    align: "l".repeat(1 + (columns.length || 1)),
  };
  return [[{ text: title, tone: "heading", label: "" }, grid, { text: note, tone: "quiet", label: "" }]];
}
