// The list of scenarios that this browser keeps, and the ways to start another.
import { useAnswer } from "../engine.js";
import { addGame, forGame, ownGame, withLatestGame } from "../games.js";
import { NotLastingNote } from "../lasting.js";
import { Fault, Icon, Notice } from "../parts/basics.js";
import { FileButton, textOf } from "../parts/files.js";
import { RulesetPicker } from "../parts/picker.js";
import { Failure } from "../parts/retry.js";
import { chosenRuleset, settings } from "../settings.js";
import { html, useState } from "../ui.js";
import { headcount, sideName } from "./editor.js";
import { blankDraft, nameOf, openDraft, openFile, saveScenario } from "./questions.js";
import { add, discard, forgetDeleted, isNewer, restore, scenarios, show } from "./store.js";

/**
 * @import { Draft } from "./types.js"
 * @import { Kept } from "./store.js"
 * @typedef {{ name: string, title: string, ruleset: string, kind: string }} Example
 */

/** @type {Record<string, string>} */
const KINDS = { map: "With a map", scenario: "With no map", roster: "Forces only" };

/** @param {Draft} draft */
export const gameTitle = ({ ruleset, title }) => title ?? ruleset;

/** @type {(draft: Draft, name: string) => Draft} With a name that no kept scenario has. */
function withOwnName(draft, name) {
  const kept = Object.values(scenarios.get().kept).filter((one) => !one.deleted && !isNewer(one));
  const taken = kept.map((one) => nameOf(one.draft));
  let own = name;
  for (let number = 2; taken.includes(own); number++) own = `${name.replace(/ \(\d+\)$/, "").slice(0, 94)} (${number})`;
  return draft.outline ? { ...draft, outline: { ...draft.outline, name: own } } : draft;
}

export function Library() {
  const { kept } = scenarios.use();
  const all = Object.entries(kept).sort(([, one], [, other]) => other.changed - one.changed);
  const [deleted, listed] = [true, false].map((gone) => all.filter(([, one]) => Boolean(one.deleted) === gone));
  const undo = (/** @type {[string, Kept]} */ [id, one]) => html`
    <${Notice}>
      ${nameOf(one.draft)} was deleted.
      <div class="row">
        <button onClick=${() => restore(id)}><${Icon} name="undo" />Undo</button>
        <button class="bare" onClick=${forgetDeleted}>Dismiss</button>
      </div>
    <//>
  `;
  return html`
    <div class=${all.length ? "columns" : "narrow library-alone"}>
      ${
        all.length > 0 &&
        html`
          <section class="card stack" aria-labelledby="kept">
            <h2 id="kept">Your scenarios</h2>
            ${deleted.map(undo)}
            ${listed.map(([id, one]) => html`<${KeptScenario} key=${id} id=${id} kept=${one} />`)}
            <${NotLastingNote} advice="Save a scenario's file to keep a copy." />
          </section>
        `
      }
      <${Starting} />
    </div>
  `;
}

/** @param {{ id: string, kept: Kept }} props */
function KeptScenario({ id, kept }) {
  const [fault, setFault] = useState(/** @type {string | undefined} */ (undefined));
  if (isNewer(kept)) {
    return html`<${Notice}>A newer Firelane saved a scenario here, in format ${kept.format}. It is left as it is.<//>`;
  }
  const draft = withLatestGame(kept.draft);
  const [name, { outline }] = [nameOf(draft), draft];
  const sides = outline?.side.map((side, place) => `${sideName(outline, place)} (${headcount(side)})`).join(" against ");
  const when = new Date(kept.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return html`
    <div class="kept" role="group" aria-label=${name}>
      <button class="option" onClick=${() => show(id)}>
        <b>${name}</b>
        ${sides && html`<span>${sides}</span>`}
        <small>${gameTitle(draft)} · ${when}</small>
      </button>
      <div class="row">
        <button class="bare" onClick=${() => add(withOwnName(draft, name))}>Copy</button>
        <button class="bare" onClick=${async () => setFault(await saveScenario(draft))}>Save the file</button>
        <button class="bare apart" onClick=${() => discard(id)}>Delete</button>
      </div>
      <${Fault} error=${fault} />
    </div>
  `;
}

function Starting() {
  settings.use();
  const ruleset = chosenRuleset().name;
  const [{ busy, fault }, setState] = useState(/** @type {{ busy?: boolean, fault?: string }} */ ({}));
  const shipped = useAnswer({ action: "roster", ruleset });
  /** @type {Example[]} */
  const examples = (shipped.asked?.ruleset === ruleset && shipped.examples?.toReversed()) || [];

  /** @type {(opening: ReturnType<typeof openDraft>, otherwise: string, keepsName?: boolean) => Promise<void>} */
  async function start(opening, otherwise, keepsName) {
    setState({ busy: true });
    const { draft, error } = await opening;
    // A spreadsheet has only units, and balancing them needs a range.
    if (draft?.outline && !draft.outline.range && !/^\s*\[/m.test(draft.text)) {
      draft.outline.range = (await blankDraft(draft)).draft?.outline?.range;
    }
    setState({ fault: error });
    if (!draft) return;
    const hasName = Boolean(draft.outline?.name);
    show(add(hasName && keepsName ? draft : withOwnName(draft, hasName ? nameOf(draft) : otherwise)));
  }
  const example = (/** @type {Example} */ { name, title, kind }) => html`
    <button class="option" disabled=${busy} onClick=${() => start(openDraft({ example: name }), title.split(/[:.,] /)[0])}>
      <small>${KINDS[kind]}</small>
      <b>${title}</b>
    </button>
  `;
  /** @param {File} file */
  async function forGameFile(file) {
    const read = await textOf(file);
    const { id, error } = read.error ? read : await addGame(read.text);
    if (error) return { error };
    // Asking about a game that has faults brings the list of them.
    return blankDraft(ownGame(id)?.book ? forGame(id) : { ruleset: "", game: read.text });
  }
  /** @param {File} file */
  const load = (file) =>
    /\.(md|markdown|md\.txt)$/i.test(file.name)
      ? start(forGameFile(file), "")
      : start(openFile(file), file.name.replace(/\.\w+$/, "").slice(0, 100), true);
  return html`
    <section class="card stack" aria-labelledby="starting" aria-busy=${busy || shipped.stale}>
      <h2 id="starting">Start a scenario</h2>
      <${RulesetPicker} />
      <div class="row fill">
        <button class="primary" disabled=${busy} onClick=${() => start(blankDraft(forGame(ruleset)), "")}>New scenario</button>
        <${FileButton} disabled=${busy} onFile=${load}>Load a file<//>
      </div>
      <small>A file can be a scenario (TOML), a spreadsheet of units (CSV or Excel), or your own game (Markdown).</small>
      <${Fault} error=${fault !== shipped.error && fault} />
      <${Failure} answer=${shipped} />
      ${examples.length > 0 && html`<h3>Or change one of ours</h3><div class="list">${examples.map(example)}</div>`}
    </section>
  `;
}
