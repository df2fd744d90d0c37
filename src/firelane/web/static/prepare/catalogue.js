// Adding units to a side from the rule set's lists: its vehicles, its ready-made squads, and its weapons.
import { Chip, Icon, Sheet } from "../parts/basics.js";
import { html, useState } from "../ui.js";
import { headcount, sideName } from "./editor.js";
import { matches, SearchBox } from "./fields.js";
import { addUnits } from "./units.js";

/** @import { Editor, Entry } from "./types.js" */

const MOST_SHOWN = 40;

/**
 * @param {{ editor: Editor, side: number, others?: string[], onOwn: () => void, onClose: () => void }} props
 * `others` are the names of units that are in the battle already.
 */
export function CatalogueSheet({ editor, side, others, onOwn, onClose }) {
  const { catalogue } = editor.forms;
  const [wanted, setWanted] = useState("");
  const [list, setList] = useState(catalogue[0]?.title);
  const [most, setMost] = useState(MOST_SHOWN);
  const [added, setAdded] = useState(/** @type {Entry[]} */ ([]));
  // A search looks through every list, and what has the words in its name comes first.
  const entries = catalogue.filter(({ title }) => wanted.trim() || title === list).flatMap((group) => group.entries);
  const byName = entries.filter(({ name }) => matches(name, wanted));
  const found = [...new Set([...byName, ...entries.filter(({ name, about }) => matches(`${name} ${about}`, wanted))])];
  /** @param {Entry} entry */
  function add(entry) {
    addUnits(editor, side, entry.units, others);
    setAdded([...added, entry]);
  }
  /** @param {Entry} entry */
  function row(entry) {
    const times = added.filter((one) => one === entry).length;
    return html`
      <button class="option entry" onClick=${() => add(entry)}>
        <span><b>${entry.name}</b><small>${entry.about}</small></span>
        ${times > 0 && html`<span class="added">${times} added</span>`}
        <${Icon} name="plus" />
      </button>
    `;
  }
  /** @param {string} title */
  function pickList(title) {
    setList(title);
    setWanted("");
  }
  const total = headcount(editor.outline.side[side]);
  const foot = html`
    <div class="row fill">
      <button onClick=${onOwn}>Make your own</button>
      <button class="primary" onClick=${onClose}>Done</button>
    </div>
  `;
  return html`
    <${Sheet} title="Add to ${sideName(editor.outline, side)}" foot=${foot} onClose=${onClose}
      tools=${html`<small role="status">${total} ${total === 1 ? "unit" : "units"}</small>`}>
      <div class="catalogue stack">
        <${SearchBox} label="Search the lists" value=${wanted} onChange=${setWanted} onEnter=${() => found[0] && add(found[0])} />
        ${
          catalogue.length > 1 &&
          html`
            <div class="chips fill" role="group" aria-label="Lists">
              ${catalogue.map(
                ({ title }) => html`<${Chip} on=${title === list && !wanted.trim()} onClick=${() => pickList(title)}>${title}<//>`,
              )}
            </div>
          `
        }
        <div class="list">${found.slice(0, most).map(row)}</div>
        ${found.length > most && html`<button onClick=${() => setMost(Infinity)}>Show all ${found.length}</button>`}
        ${!found.length && html`<p class="quiet">Nothing matches. Tap Make your own, and fill in its columns.</p>`}
      </div>
    <//>
  `;
}
