// Cells copied from a spreadsheet, as a Markdown table.

// A spreadsheet puts quotes round a cell that has a line break in it. Any other quote is an inch mark.
const CELL = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n)/g;
const WIDEST_PADDING = 24;
export const UNNAMED = "Name this table";

/** @param {string} pasted @returns {string[][]} With no empty rows or columns. */
function cellsOf(pasted) {
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, quoted, plain, end] of `${pasted.replace(/\r\n?/g, "\n")}\n`.matchAll(CELL)) {
    const cell = quoted?.replaceAll('""', '"') ?? plain;
    rows[rows.length - 1].push(cell.replace(/\s+/g, " ").trim().replaceAll("|", "\\|"));
    if (end === "\n") rows.push([]);
  }
  const filled = rows.filter((row) => row.some(Boolean));
  if (!filled.length || filled.some((row) => row.length < 2)) return [];
  const longest = filled.reduce((most, row) => (row.length > most.length ? row : most));
  const used = [...longest.keys()].filter((column) => filled.some((row) => row[column]));
  return used.length < 2 ? [] : filled.map((row) => used.map((column) => row[column] ?? ""));
}

/** @type {(rows: string[][], headed: boolean) => string} */
function markdown(rows, headed) {
  const widths = rows[0].map((_, column) =>
    rows.reduce((most, row) => Math.min(WIDEST_PADDING, Math.max(most, row[column].length)), 1),
  );
  const lines = rows.map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`);
  if (headed) lines.splice(1, 0, `|${widths.map((width) => "-".repeat(width + 2)).join("|")}|`);
  return lines.join("\n");
}

/**
 * What to insert for pasted cells, or null if they are not cells or fall inside a rule.
 * Straight under a table they are more of its rows. Anywhere else they are a new table, which needs a heading.
 * @type {(pasted: string, before: string, after: string) => string | null} The text on each side of the selection.
 */
export function pastedTable(pasted, before, after) {
  const inRule = (before.match(/^ *(```|~~~)/gm)?.length ?? 0) % 2 === 1;
  const rows = inRule || !pasted.includes("\t") || /^\s*\|/.test(pasted) ? [] : cellsOf(pasted);
  if (!rows.length) return null;
  const [above, start] = ["", "", ...before.split("\n").slice(-2)].slice(-2).map((line) => line.trim());
  const rest = after.split("\n", 1)[0].trim();
  if ((start || above).startsWith("|")) {
    if (start && rest) return null;
    return `${start ? "\n" : ""}${markdown(rows, false)}${rest ? "\n" : ""}`;
  }
  const hasTitle = rows.length > 2 && rows[0][0] && !rows[0].slice(1).some(Boolean);
  const title = hasTitle ? rows.shift()?.[0] : undefined;
  if (rows.length < 2) return null;
  const headings = [...before.matchAll(/^#{1,6} /gm)];
  const section = before.slice(headings.at(-1)?.index) + after.split(/^#{1,6} /m, 1)[0];
  const hasOwnHeading = headings.length > 1 && !/^ *(\||```|~~~)/m.test(section);
  const heading = hasOwnHeading ? "" : `## ${title ?? UNNAMED}\n\n`;
  const lead = start ? "\n\n" : above ? "\n" : "";
  return `${lead}${heading}${markdown(rows, true)}\n${rest ? "\n" : ""}`;
}
