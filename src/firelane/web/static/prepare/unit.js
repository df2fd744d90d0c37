// The form for one unit, or for what all of a side's units share. Its fields are the rule set's own columns.
import { Icon, IconButton, Sheet } from "../parts/basics.js";
import { plain } from "../parts/controls.js";
import { html, titled, useState } from "../ui.js";
import { Findings, renameSide, sideName, unitName, unitsOf } from "./editor.js";
import { TableForm, tableAt } from "./fields.js";
import { copyUnit, impliedFor, linksTo, removeUnit } from "./units.js";

/** @import { Cells, Column, Editor, Outline, Path } from "./types.js" */

const SIDE_KEYS = ["name", "units", "roster", "orders", "deploy", "briefing"];

/**
 * A column as a form's input. One that the table filled in when its form opened is shown without being asked for.
 * @param {Column} column
 * @param {string[]} filled
 * @param {string[]} friends The units that it could name.
 */
function inputFor(column, filled, friends) {
  const common = column.common || (filled.includes(column.name) && !column.of_map);
  const listed = column.names_unit && { kind: "choice", choices: friends };
  const isUsable = !column.names_unit || friends.length > 0 || filled.includes(column.name);
  return isUsable ? [{ ...column, ...listed, common, long: column.name === "notes" && 2 }] : [];
}

/** @param {{ editor: Editor, side: number, place: number, onClose: () => void, others?: string[] }} props */
export function UnitSheet({ editor, side, place, onClose, others = [] }) {
  const { outline, forms, check } = editor;
  const [path, units] = [["side", side, "units", place], outline.side[side].units ?? []];
  const unit = units[place];
  const [{ filled, links, implied }] = useState({
    filled: Object.keys(unit),
    links: linksTo(editor, side, place),
    implied: impliedFor(editor, side, place),
  });
  const { name: _, ...shared } = outline.side[side];
  const friends = [...new Set([...units.filter((one) => one !== unit).map(unitName), ...others])];
  const ofStands = forms.columns.filter((column) => column.of_stand);
  const hasStands = ofStands.length > 0 && (!unit.weapon || unit.stands || ofStands.some(({ name }) => name in unit));
  const inputs = forms.columns
    .filter((column) => column.name !== "side" && !column.of_stand)
    .flatMap((column) => inputFor(column, [...filled, "name", "count"], friends));
  /** @type {(outline: Outline, key: string, value: string) => void} */
  function followName(changed, key, value) {
    // A unit that is named after its vehicle or weapon takes the name of the new one.
    const renames = key === "name" || (value && unit[key] && plain(unit[key]) === plain(unit.name));
    if (!renames) return;
    const own = unitsOf(changed, side)[place];
    own.name = value;
    for (const [column, cell] of Object.entries(implied)) own[column] ??= cell;
    for (const [other, column] of links) unitsOf(changed, side)[other][column] = value;
  }
  /** @param {() => void} action */
  const thenClose = (action) => () => {
    onClose();
    action();
  };
  const foot = html`
    <div class="row fill">
      <button class="danger" onClick=${thenClose(() => removeUnit(editor, side, place))}>Delete</button>
      <button onClick=${thenClose(() => copyUnit(editor, side, place))}>Copy</button>
      <button class="primary" onClick=${onClose}>Done</button>
    </div>
  `;
  const summary = check.summaries?.[`${side}.${place}`] ?? (check.stale ? "Checking…" : "This unit is not complete yet.");
  return html`
    <${Sheet} title=${unitName(unit)} foot=${foot} onClose=${onClose}>
      <${Findings} editor=${editor} path=${path} />
      <${Strays} editor=${editor} path=${path} known=${["stands"]} />
      <${TableForm} editor=${editor} path=${path} inputs=${inputs} inherited=${shared} summary=${summary} also=${followName} />
      ${hasStands && html`<${Stands} editor=${editor} path=${path} columns=${ofStands} shared=${shared} />`}
    <//>
  `;
}

/** @param {{ editor: Editor, path: Path, columns: Column[], shared: Cells }} props A unit of one stand has no list of them. */
function Stands({ editor, path, columns, shared }) {
  const unit = tableAt(editor.outline, path);
  /** @type {Path[]} */
  const paths = unit.stands?.length ? unit.stands.map((/** @type {Cells} */ _, /** @type {number} */ at) => [...path, "stands", at]) : [path];
  const add = () =>
    editor.change((outline) => {
      const own = tableAt(outline, path);
      if (!own.stands?.length) {
        own.stands = [Object.fromEntries(columns.filter(({ name }) => name in own).map(({ name }) => [name, own[name]]))];
        for (const { name } of columns) delete own[name];
      }
      own.stands.push({ ...own.stands.at(-1) });
    });
  const remove = (/** @type {number} */ at) =>
    editor.remove((outline) => {
      const { stands } = tableAt(outline, path);
      const [gone] = stands.splice(at, 1);
      // The later stands take their small arm from the first.
      for (const { name, repeated } of columns) if (!at && !repeated && name in gone) stands[0][name] ??= gone[name];
    });
  const stand = (/** @type {Path} */ own, /** @type {number} */ at) => {
    const table = tableAt(editor.outline, own);
    const extra = own === path ? [] : editor.forms.columns.filter(({ name, of_stand }) => !of_stand && name in table);
    const inputs = [...columns, ...extra].map((column) => ({ ...column, common: true }));
    return html`
      <section class="stand-form" aria-label="Stand ${at + 1}">
        <header>
          <h3>Stand ${at + 1}${at === 0 && html` <small>with the leader</small>`}</h3>
          ${paths.length > 1 && html`<${IconButton} class="square bare" icon="close" label="Remove stand ${at + 1}" onClick=${() => remove(at)} />`}
        </header>
        ${own !== path && html`<${Findings} editor=${editor} path=${own} /><${Strays} editor=${editor} path=${own} />`}
        <${TableForm} editor=${editor} path=${own} inputs=${inputs} inherited=${own === path ? shared : { ...shared, ...unit }} />
      </section>
    `;
  };
  return html`${paths.map(stand)}<button onClick=${add}><${Icon} name="plus" />Add a stand</button>`;
}

/** @param {{ editor: Editor, path: Path, known?: string[] }} props The keys that are no column, each with a way to drop it. */
function Strays({ editor, path, known = [] }) {
  const table = tableAt(editor.outline, path);
  const isStray = (/** @type {string} */ key) => !known.includes(key) && !editor.forms.columns.some(({ name }) => name === key);
  const drop = (/** @type {string} */ key) => editor.remove((outline) => delete tableAt(outline, path)[key]);
  return Object.keys(table)
    .filter(isStray)
    .map(
      (key) => html`
        <div class="row">
          <span class="grow"><b>${titled(key)}</b> ${JSON.stringify(table[key])}</span>
          <button onClick=${() => drop(key)}>Remove ${key}</button>
        </div>
      `,
    );
}

/** @param {{ editor: Editor, side: number, onClose: () => void }} props */
export function SideSheet({ editor, side, onClose }) {
  const { outline, forms } = editor;
  const path = ["side", side];
  const [filled] = useState(Object.keys(outline.side[side]));
  const inputs = forms.columns
    .filter(({ name, names_unit }) => filled.includes(name) || !(names_unit || ["count", "at", "notes"].includes(name)))
    .filter(({ name }) => name !== "name" && name !== "side")
    .map((column) => ({ ...column, common: filled.includes(column.name) || column.name === "cover" }));
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const rename = ({ currentTarget: { value } }) => editor.change((to) => renameSide(to, side, value), `side name ${side}`);
  function remove() {
    onClose();
    editor.remove((to) => {
      if (to.side.splice(side, 1)[0].name === to.first) delete to.first;
    });
  }
  const foot = html`
    <div class="row fill">
      ${outline.side.length > 2 && html`<button class="danger" onClick=${remove}>Delete this side</button>`}
      <button class="primary" onClick=${onClose}>Done</button>
    </div>
  `;
  return html`
    <${Sheet} title=${sideName(outline, side)} foot=${foot} onClose=${onClose}>
      <label class="field"><b>The side's name</b><input value=${outline.side[side].name ?? ""} onInput=${rename} /></label>
      <${Findings} editor=${editor} path=${[...path, "name"]} />
      <${Strays} editor=${editor} path=${path} known=${SIDE_KEYS} />
      <h3>For all of its units</h3>
      <${TableForm} editor=${editor} path=${path} inputs=${inputs} summary="A unit's own value overrides these." />
    <//>
  `;
}
