// Units to and from a spreadsheet. Loaded or pasted rows are shown first, and then join the sides.
import { useAnswer } from "../engine.js";
import { Fault, Labelled, Notice, Sheet, TextBox } from "../parts/basics.js";
import { plain } from "../parts/controls.js";
import { FileButton } from "../parts/files.js";
import { Failure } from "../parts/retry.js";
import { html, useState } from "../ui.js";
import { headcount, renameSide, sideName, unitName } from "./editor.js";
import { openFile, question, saveSpreadsheet } from "./questions.js";
import { edited } from "./store.js";
import { withFreeNames } from "./units.js";

/** @import { Draft, Editor, Outline, Side } from "./types.js" */

// What the engine calls the side of a sheet that names none.
const NO_SIDE = "Force";

/**
 * The place of the side that each loaded side would join: its namesake, or else an empty side, or else any other.
 * @type {(loaded: Side[], outline: Outline) => number[]}
 */
function likelyPlaces(loaded, { side: sides }) {
  const namesakes = loaded.map(({ name }) => sides.findIndex((side) => plain(side.name) === plain(name)));
  const free = [...sides.keys()].filter((place) => !namesakes.includes(place));
  free.sort((one, other) => Math.sign(headcount(sides[one])) - Math.sign(headcount(sides[other])));
  return namesakes.map((place) => (place < 0 ? (free.shift() ?? -1) : place));
}

/** @param {{ editor: Editor, others?: string[][], onOpen?: (draft: Draft) => void, onClose: () => void }} props */
export function RowsSheet({ editor, others, onOpen, onClose }) {
  const { draft, outline, store, forms } = editor;
  const text = draft.pasted ?? "";
  const [file, setFile] = useState(/** @type {{ text?: string, notes?: string[], error?: string }} */ ({}));
  const [picked, setPicked] = useState(/** @type {Record<string, number>} */ ({}));
  const read = useAnswer(text.trim() ? question("open", draft, { text, file_name: "The sheet" }) : null);
  const isForeign = Boolean(read.ruleset) && read.ruleset !== draft.ruleset;
  /** @type {Side[]} */
  const loaded = (!isForeign && read.outline?.side) || [];
  const places = likelyPlaces(loaded, outline).map((place, at) => picked[loaded[at].name] ?? place);
  const setText = (/** @type {string} */ pasted) => store.set({ ...store.get(), pasted }, "pasting");

  /** @param {File} chosen */
  async function load(chosen) {
    const { draft: opened, error } = await openFile(chosen, draft);
    const own = opened?.notes?.filter((note) => !/, rows? \d|kept in the notes/.test(note));
    setFile({ text: opened?.text, notes: own, error });
    if (opened) setText(opened.text);
  }
  /** @param {boolean} replacing */
  function take(replacing) {
    const { pasted: _, ...now } = store.get();
    const changed = edited(now, (to) => {
      if (replacing) for (const place of places.filter((one) => one >= 0)) to.side[place].units = [];
      for (const [at, side] of loaded.entries()) {
        const place = places[at] < 0 ? to.side.push({}) - 1 : places[at];
        const own = to.side[place].units ?? [];
        const keepsName = others?.[place] || own.length || (side.name === NO_SIDE && to.side[place].name);
        if (!keepsName) renameSide(to, place, side.name);
        const shared = forms.columns.filter(({ name }) => name !== "name" && name in side);
        const units = (side.units ?? []).map((unit) => ({ ...Object.fromEntries(shared.map(({ name }) => [name, side[name]])), ...unit }));
        const taken = [...own.map(unitName), ...(others?.flat() ?? [])];
        // Where each row is a unit of its own, a battle numbers any namesakes itself.
        const mustDiffer = others || forms.columns.some((column) => column.of_stand);
        to.side[place].units = [...own, ...(mustDiffer ? withFreeNames(units, taken, forms) : units)];
      }
    });
    const notes = [...new Set([...(now.notes ?? []), ...(file.text === text ? (file.notes ?? []) : []), ...read.notes])];
    onClose();
    store.replace({ ...changed, notes });
  }
  const isMoreThanUnits = Object.keys(read.outline ?? {}).some((key) => !["version", "ruleset", "game", "side"].includes(key));
  function openWhole() {
    const [{ pasted: _, ...now }, { ruleset, game, title, notes }] = [store.get(), read];
    onClose();
    store.set(now, "pasting");
    onOpen?.({ text, ruleset, game, title, notes, outline: read.outline });
  }
  const save = async (/** @type {"csv" | "xlsx"} */ as) => setFile({ ...file, error: await saveSpreadsheet(draft, as) });
  const targets = [...outline.side.map((_, place) => [String(place), sideName(outline, place)]), ["-1", "A new side"]];
  const target = (/** @type {Side} */ side, /** @type {number} */ at) => html`
    <${Labelled}
      label="${side.name === NO_SIDE ? "" : `${side.name}: `}${headcount(side)} ${headcount(side) === 1 ? "unit goes" : "units go"} to"
      options=${targets}
      value=${String(places[at])}
      onChange=${(/** @type {string} */ place) => setPicked({ ...picked, [side.name]: Number(place) })}
    />
  `;
  const hasUnits = (/** @type {number} */ place) => place >= 0 && headcount(outline.side[place]) > 0;
  const waiting = !loaded.length || read.stale;
  const foot = html`
    <div class="row fill" aria-busy=${Boolean(read.stale)}>
      ${places.some(hasUnits) && html`<button disabled=${waiting} onClick=${() => take(true)}>Replace their units</button>`}
      <button class="primary" disabled=${waiting} onClick=${() => take(false)}>Add these units</button>
    </div>
  `;
  const header = forms.columns.filter(({ name, common }) => common || ["side", "count"].includes(name));
  return html`
    <${Sheet} title="Spreadsheet" foot=${foot} onClose=${onClose}>
      <${FileButton} onFile=${load}>Load a CSV or Excel file<//>
      <${Fault} error=${file.error} />
      <${TextBox}
        label="Or paste rows"
        help="Include the row of headings."
        rows="5"
        wrap="off"
        value=${text}
        placeholder=${header.map(({ name }) => name).join(", ")}
        onChange=${setText}
      />
      <${Failure} answer=${read} />
      <${Fault} error=${!isForeign && read.fault} />
      ${
        (isForeign || isMoreThanUnits) &&
        html`
          <${Notice} bad=${isForeign}>
            ${isForeign ? `These rows are for another game: ${read.title}.` : "This is a whole scenario. Only its units would be added."}
            ${onOpen && html`<button disabled=${read.stale} onClick=${openWhole}>${isForeign ? "Open it there" : "Open all of it"}</button>`}
          <//>
        `
      }
      ${loaded.map(target)}
      <div class="field" role="group" aria-label="Save the units">
        <b>${outline.side.some(headcount) ? "Save the units that are here" : "Get a sheet to fill in"}</b>
        <div class="row fill">
          <button onClick=${() => save("csv")}>Save as CSV</button>
          <button onClick=${() => save("xlsx")}>Save for Excel</button>
        </div>
      </div>
    <//>
  `;
}
