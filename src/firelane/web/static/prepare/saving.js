// Saving a draft as files: the scenario, the files that it names, and its units as a spreadsheet.
import { ask } from "../engine.js";
import { Fault, Sheet } from "../parts/basics.js";
import { download } from "../parts/files.js";
import { inForce, settings } from "../settings.js";
import { html, useEffect, useState } from "../ui.js";
import { fileNameOf, question, saveSpreadsheet, scenarioText } from "./questions.js";
import { editAsText } from "./text.js";

/** @import { Store } from "./types.js" */

// Excel reads a CSV file as UTF-8 only if it starts with this mark.
const forExcel = (/** @type {string} */ file) => (/\.csv$/i.test(file) ? "\ufeff" : "");

/** @param {{ store: Store, onClose: () => void }} props */
export function SaveSheet({ store, onClose }) {
  const draft = store.get();
  const { rules: house, rulings } = inForce(draft.gameId, settings.use());
  const [written, setWritten] = useState(/** @type {Partial<Awaited<ReturnType<typeof scenarioText>>>} */ ({}));
  const [fault, setFault] = useState(/** @type {string | undefined} */ (undefined));
  useEffect(() => void scenarioText(draft).then(setWritten), [JSON.stringify(draft)]);
  const name = fileNameOf(draft, "toml");
  /** @type {(file: string, text: string) => unknown} */
  const named = (file, text) =>
    /\.xlsx$/i.test(file)
      ? html`<small>It names ${file}, so keep your copy of that beside it.</small>`
      : html`<button onClick=${() => download(file.split(/[\\/]/).at(-1), text)}>Save ${file}, which it names</button>`;
  async function saveRules() {
    const { text, error } = await ask(question("house-rules", draft));
    setFault(error);
    if (!error) download("house-rules.toml", text, "application/toml");
  }
  async function asText() {
    const error = await editAsText(store);
    setFault(error);
    if (!error) onClose();
  }
  const sheet = (/** @type {"csv" | "xlsx"} */ as) => async () => setFault(await saveSpreadsheet(draft, as));
  return html`
    <${Sheet} title="Save as a file" onClose=${onClose}>
      <p class="quiet">This browser keeps your work as you go. A file opens on another device, and on the command line.</p>
      <button class="primary" aria-busy=${written.text === undefined && !written.error} disabled=${written.text === undefined}
        onClick=${() => download(name, written.text, "application/toml")}>Save ${name}</button>
      ${written.rosters?.map((file) => named(file, forExcel(file) + draft.rosters?.[file]))}
      ${draft.game && draft.outline?.ruleset && named(draft.outline.ruleset, draft.game)}
      <${Fault} error=${fault ?? written.error} />
      ${
        (house || Object.keys(rulings).length > 0) &&
        html`
          <button onClick=${saveRules}>Save the house rules and rulings</button>
          <small>They are in force here, but are not part of a scenario. Load them beside it, or give them with --rules.</small>
        `
      }
      ${
        draft.outline &&
        html`
          <div class="row fill">
            <button onClick=${sheet("csv")}>Units as CSV</button>
            <button onClick=${sheet("xlsx")}>Units for Excel</button>
          </div>
          <button onClick=${asText}>Edit as text</button>
        `
      }
    <//>
  `;
}
