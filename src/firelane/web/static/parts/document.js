// The engine's documents: the same lines, tables and bars that the terminal shows.
import { classes, html, useLayoutEffect, useRef } from "../ui.js";

export const Document = ({ sections }) => html`
  <div class="document">
    ${sections.map((blocks) => html`<div class="section">${blocks.map(block)}</div>`)}
  </div>
`;

export const hasBars = (blocks) => blocks.some(({ rows }) => rows?.[0]?.some((cell) => typeof cell === "number"));

function block(one) {
  if (one.rows) return html`<${Grid} ...${one} />`;
  if (one.svg) return html`<${Picture} svg=${one.svg} />`;
  if (one.tone === "heading") return html`<h3>${one.text}</h3>`;
  return html`
    <p class=${one.tone}>
      <b>${one.label && `${one.label}: `}</b>
      ${one.text}
    </p>
  `;
}

function Grid({ rows, header, align, indent }) {
  const side = (column) => align[column] === "r" && "right";
  const chart = hasBars([{ rows }]);
  const blank = (column) => html`<td class=${classes(typeof rows[0]?.[column] === "number" && "bar")} />`;
  const heading = (text, column) => (text ? html`<th class=${classes(side(column))}>${text}</th>` : blank(column));
  return html`
    <${Scrolling}>
      <table class=${classes(chart && "chart", indent && "indent", header.length && "headed")}>
        ${
          header.length > 0 &&
          html`
            <thead>
              <tr>${header.map(heading)}</tr>
            </thead>
          `
        }
        <tbody>
          ${rows.map((row) => html`<tr>${row.map((one, column) => cell(one, side(column)))}</tr>`)}
        </tbody>
      </table>
    <//>
  `;
}

function cell(content, side) {
  if (content.level !== undefined) {
    const style = { "--level": `${Math.abs(content.level) * 45}%` };
    return html`<td class=${classes(side, "shaded", content.level < 0 && "less")} style=${style}>${content.text}</td>`;
  }
  if (typeof content !== "number") return html`<td class=${classes(side)}>${content}</td>`;
  return html`<td class="bar"><span style=${{ width: `${content * 100}%` }} /></td>`;
}

/** A wide table scrolls by itself, and only then takes the keyboard's focus. */
export function Scrolling({ children }) {
  const box = useRef();
  useLayoutEffect(() => {
    const shown = box.current;
    const watcher = new ResizeObserver(() => {
      if (shown.scrollWidth > shown.clientWidth) shown.tabIndex = 0;
      else shown.removeAttribute("tabindex");
    });
    for (const part of [shown, shown.firstChild]) watcher.observe(part);
    return () => watcher.disconnect();
  }, []);
  return html`<div class="scrolling" ref=${box}>${children}</div>`;
}

/** One of the engine's plots, inline so that it follows light and dark. */
export function Picture({ svg }) {
  const box = useRef();
  useLayoutEffect(
    () => box.current.replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement),
    [svg],
  );
  return html`<div class="picture" ref=${box} />`;
}

/** An answer in one line, with its percentages standing out. */
export function Headline({ text }) {
  const parts = text.split(/([<>]?[\d.]+%)/);
  return html`
    <p class="headline">
      ${parts.map((part, index) => (index % 2 ? html`<b>${part}</b>` : part))}
    </p>
  `;
}
