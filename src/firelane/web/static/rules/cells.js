// Making a house rule by typing in a cell of a table, or adding a row to it.
import { ask } from "../engine.js";
import { askToLast } from "../lasting.js";
import { Fault, Sheet } from "../parts/basics.js";
import { houseOf, rememberHouse, settings } from "../settings.js";
import { html, useEffect, useId, useRef, useState } from "../ui.js";

/**
 * @typedef {{text: string, typed?: string, printed?: string}} Cell `printed` is there if house rules changed it.
 * @typedef {{key: string[], label: string, cells: Cell[], added?: boolean}} Row
 * @typedef {{key: string, label: string}} Column
 *
 * @typedef {object} Chart
 * @property {string} name
 * @property {string} title
 * @property {string} corner
 * @property {Column[]} columns It has none if each row is one figure.
 * @property {Row[]} rows
 * @property {string} note
 * @property {boolean} takes_rows
 *
 * @typedef {[string[], string | null]} Edit A cell's keys with what was typed. Null puts back what is printed.
 */

/**
 * Changes the house rules in force, and gives the fault if it cannot. A draft of their text gets the same change,
 * so that using it later does not undo this one.
 * @param {string} ruleset
 * @param {Edit[]} cells
 * @returns {Promise<string | undefined>}
 */
async function changeCells(ruleset, cells) {
  const { house, houseDraft } = houseOf(ruleset);
  const changed = (/** @type {string | undefined} */ rules) => ask({ action: "tables", ruleset, rules, cells });
  const { text, name, error } = await changed(house?.text);
  if (error) return error;
  const draft = houseDraft?.trim() ? ((await changed(houseDraft)).text ?? houseDraft) : null;
  if (houseOf(ruleset).house?.text !== house?.text) return changeCells(ruleset, cells); // another tab changed them
  askToLast();
  const { rulings } = settings.get();
  rememberHouse(ruleset, { house: text ? { name, text } : null, houseDraft: draft === text ? null : draft, rulings });
  return undefined;
}

/**
 * @param {string} ruleset
 * @param {() => void} onDone
 */
function useSaving(ruleset, onDone) {
  const [{ busy, fault }, setState] = useState(/** @type {{busy?: boolean, fault?: string}} */ ({}));
  async function save(/** @type {Edit[]} */ cells) {
    if (busy) return;
    setState({ busy: true });
    const fault = await changeCells(ruleset, cells);
    setState({ fault });
    if (!fault) onDone();
  }
  return { busy, fault, save, refuse: (/** @type {string} */ fault) => setState({ fault }) };
}

/** @param {{ruleset: string, chart: Chart, row: Row, place: number, onClose: () => void}} props */
export function CellSheet({ ruleset, chart, row, place, onClose }) {
  const [cell, column] = [row.cells[place], chart.columns[place]];
  const key = [chart.name, ...row.key, ...(column ? [column.key] : [])];
  const [typed, setTyped] = useState(cell.typed ?? cell.text);
  const { busy, fault, save } = useSaving(ruleset, onClose);
  const keep = () => (typed === (cell.typed ?? cell.text) ? onClose() : save([[key, typed]]));
  const label = column ? `${row.label}: ${column.label}` : row.label;
  return html`
    <${Sheet} title=${chart.title} onClose=${onClose}>
      <${Box} label=${label} value=${typed} onChange=${setTyped} onEnter=${keep} first />
      <${Fault} error=${fault} />
      <div class="row fill">
        <button class="primary" disabled=${busy} onClick=${keep}>Save as a house rule</button>
        ${
          cell.printed !== undefined &&
          html`<button disabled=${busy} onClick=${() => save([[key, null]])}>Put back ${cell.printed || "the blank"}</button>`
        }
        ${
          row.added &&
          html`<button class="danger" disabled=${busy} onClick=${() => save([[[chart.name, ...row.key], null]])}>
            Remove this row
          </button>`
        }
      </div>
    <//>
  `;
}

const folded = (/** @type {string} */ name) => name.toLowerCase().replace(/[\s_]|(?<=.)-/g, "");

/** @param {{ruleset: string, chart: Chart, onClose: () => void}} props */
export function NewRowSheet({ ruleset, chart, onClose }) {
  const [name, setName] = useState("");
  const [typed, setTyped] = useState(/** @type {Record<string, string>} */ ({}));
  const { busy, fault, save, refuse } = useSaving(ruleset, onClose);
  const columns = chart.columns.length ? chart.columns : [{ key: "", label: "Value" }];
  function add() {
    const filled = columns.filter(({ key }) => typed[key]?.trim());
    if (!name.trim() || !filled.length) return refuse("Give the row a name, and fill in its figures.");
    const same = chart.rows.find(({ key }) => folded(key[0]) === folded(name));
    if (same) return refuse(`There is already a row named ${same.label}. Tap its cells to change them.`);
    return save(filled.map(({ key }) => [[chart.name, name.trim(), ...(key ? [key] : [])], typed[key]]));
  }
  const example = chart.rows[0]?.cells ?? [];
  const box = (/** @type {Column} */ { key, label }, /** @type {number} */ place) => html`
    <${Box}
      label=${label}
      value=${typed[key] ?? ""}
      placeholder=${example[place]?.text && `such as ${example[place].typed ?? example[place].text}`}
      onChange=${(/** @type {string} */ text) => setTyped({ ...typed, [key]: text })}
      onEnter=${add}
    />
  `;
  return html`
    <${Sheet} title=${chart.title} onClose=${onClose}>
      <${Box} label="Name" value=${name} onChange=${setName} onEnter=${add} first />
      ${columns.map(box)}
      <${Fault} error=${fault} />
      <button class="primary" disabled=${busy} onClick=${add}>Add the row</button>
    <//>
  `;
}

/** @param {{label: string, first?: boolean, onChange: (text: string) => void, onEnter: () => void}} props */
function Box({ label, first, onChange, onEnter, ...rest }) {
  const id = useId();
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  useEffect(() => {
    if (!first) return;
    box.current?.focus();
    box.current?.select();
  }, []);
  function onKeyDown(/** @type {KeyboardEvent} */ event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault(); // or the same press would tap the cell again once the sheet has closed
    onEnter();
  }
  return html`
    <div class="field">
      <label for=${id}>${label}</label>
      <input
        id=${id}
        ref=${box}
        autocapitalize="off"
        autocomplete="off"
        spellcheck=${false}
        enterkeyhint="done"
        onInput=${(/** @type {{target: HTMLInputElement}} */ { target }) => onChange(target.value)}
        onKeyDown=${onKeyDown}
        ...${rest}
      />
    </div>
  `;
}
