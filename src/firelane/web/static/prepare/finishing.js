// The last steps: printing a scenario, saving its file, and starting a battle from it.
import { open, table } from "../battle/game.js";
import { battle, putAway } from "../battle/saved.js";
import { ask } from "../engine.js";
import { Fault, Icon, Notice, Sheet } from "../parts/basics.js";
import { download } from "../parts/files.js";
import { ScenarioPaper } from "../parts/scenario-paper.js";
import { inForce, settings } from "../settings.js";
import { html, useEffect, useState } from "../ui.js";
import { headcount, sideName } from "./editor.js";
import { inFull, WhenSound } from "./faults.js";
import { fileNameOf, nameOf, question, saveSpreadsheet, scenarioText, wholeScenario } from "./questions.js";
import { editAsText } from "./text.js";

/** @import { Editor, Store } from "./types.js" */

/** @param {{ editor: Editor }} props */
export const PrintStep = ({ editor }) => html`
  <${WhenSound} editor=${editor} to="print it">
    <section class="narrow" aria-label="Print">
      <${ScenarioPaper} source=${{ scenario: wholeScenario(editor.draft), ...inForce() }} hasMap=${Boolean(editor.outline.map)} />
    </section>
  <//>
`;

/** @param {{ editor: Editor }} props */
export function PlayStep({ editor }) {
  const { draft, outline, check } = editor;
  const { game } = battle.use();
  const playing = table.use().view?.name || "An unnamed battle";
  const [{ busy, fault }, setState] = useState(/** @type {{ busy?: boolean, fault?: string }} */ ({}));
  async function start() {
    setState({ busy: true });
    const request = { command: "new", roster: wholeScenario(draft), name: nameOf(draft), ...inForce() };
    // The battle in progress is put away only once the new one is known to start.
    const { error } = game ? await ask({ action: "battle", as: "board", ...request }) : {};
    if (game && !error) await putAway(playing);
    const kept = game && battle.get().game && "The battle in progress could not be put away, so it is left as it is.";
    const refusal = error || kept || (await open(request));
    setState({ fault: refusal });
    if (!refusal) location.hash = "#battle";
  }
  const side = (/** @type {unknown} */ _, /** @type {number} */ place) => {
    const [count, orders] = [headcount(outline.side[place]), check.field?.orders[place]];
    return html`
      <p class="side-line side-${place % 4}">
        <b>${sideName(outline, place)}</b> ${orders ? `${orders}s with` : "has"} ${count} ${count === 1 ? "unit" : "units"}.
      </p>
    `;
  };
  const objectives = check.field?.objectives.map(({ name }) => name).join(", ");
  return html`
    <${WhenSound} editor=${editor} to="play it">
      <section class="card stack narrow" aria-label="Play" aria-busy=${busy}>
        ${outline.side.map(side)}
        <p class="quiet">
          ${
            check.field
              ? `${check.field.turns} turns, for ${objectives}. Next you say whether a person or the computer plays each side.`
              : "Firelane referees the game on your own table."
          }
        </p>
        ${check.warnings?.map((warning) => html`<${Notice}>${inFull(warning, outline)}<//>`)}
        ${
          game &&
          html`<${Notice}>A battle is in progress: ${playing}. Starting this one puts it away, and you can resume it from the Battle screen.<//>`
        }
        <${Fault} error=${fault} />
        <button class="primary" disabled=${busy} onClick=${start}>
          <${Icon} name="play" />${game ? "Put it away, and start this one" : "Start the battle"}
        </button>
      </section>
    <//>
  `;
}

// Excel reads a CSV file as UTF-8 only if it starts with this mark.
const forExcel = (/** @type {string} */ file) => (/\.csv$/i.test(file) ? "\ufeff" : "");

/** @param {{ store: Store, onClose: () => void }} props */
export function SaveSheet({ store, onClose }) {
  const draft = store.get();
  const { house, rulings } = settings.use();
  const [written, setWritten] = useState(/** @type {Partial<Awaited<ReturnType<typeof scenarioText>>>} */ ({}));
  const [fault, setFault] = useState(/** @type {string | undefined} */ (undefined));
  useEffect(() => void scenarioText(draft).then(setWritten), [draft]);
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
      <p class="quiet">This browser keeps the scenario as you work. Its file opens on another device, and on the command line.</p>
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
