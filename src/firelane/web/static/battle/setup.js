// Starting a battle: from an example, a roster or a saved file.
import { useAnswer } from "../engine.js";
import { NotLastingNote } from "../lasting.js";
import { chosenRuleset, settings } from "../settings.js";
import { html, useEffect, useState } from "../ui.js";
import { Fault, Notice, Term } from "../parts/basics.js";
import { UndoDraft } from "../parts/drafts.js";
import { bounded, FileButton } from "../parts/files.js";
import { Form, given } from "../parts/form.js";
import { PrintButton } from "../parts/paper.js";
import { RulesetPicker } from "../parts/picker.js";
import { Failure } from "../parts/retry.js";
import { Scenarios } from "../map/starting.js";
import { headcount, isSound, sideName, useEditor } from "../prepare/editor.js";
import { inFull } from "../prepare/faults.js";
import { Forces } from "../prepare/forces.js";
import { openDraft, openFile } from "../prepare/questions.js";
import { SaveSheet } from "../prepare/saving.js";
import { add, show } from "../prepare/store.js";
import { TextEditor, useOpenedText, withOutline } from "../prepare/text.js";
import { exportLog, open } from "./game.js";
import { forcesKeys, openRoster, rosterEditor, setupStore, sidesWithUnits } from "./roster.js";
import { battle, discard, takeDown } from "./saved.js";

const shortened = (title) => title.split(/[:.,] /)[0];

export function Setup() {
  settings.use();
  const { name } = chosenRuleset();
  return html`
    <${Scenarios} />
    <div class="columns">
      <${NewBattle} key=${name} ruleset=${name} />
    </div>
  `;
}

function NewBattle({ ruleset }) {
  const store = setupStore(ruleset);
  const setup = store.get();
  const { outline, values: picked = {} } = setup;
  const { editor, waiting } = useEditor(store, { emptySides: true });
  const opened = useOpenedText(setup);
  const [fault, setFault] = useState("");
  const [refused, setRefused] = useState("");
  const [loading, setLoading] = useState(false);
  const [saving, setSaving] = useState(false);
  useEffect(() => (setFault(""), setRefused("")), [JSON.stringify(outline), setup.text]);
  // A roster that was stored as text opens in the editor by itself, unless it is for another game.
  const opens = !outline && !setup.asText && !opened.stale && opened.outline && opened.ruleset === setup.ruleset;
  useEffect(() => void (opens && rosterEditor(ruleset).set(withOutline(setup, opened))), [opens]);
  const about = useAnswer({ action: "roster", ruleset });
  const { inputs = [] } = useAnswer(setup.game ? null : { action: "battle", command: "settings", ruleset });
  const own = { scale: editor?.check.scale };
  const values = { name: outline?.name || setup.exampleName, scale: own.scale ?? undefined, ...picked };
  function setValues(to) {
    const changed = Object.entries(to).filter(([name, value]) => value !== values[name]);
    rosterEditor(ruleset).set({ ...store.get(), values: { ...picked, ...Object.fromEntries(changed) } });
    setFault("");
  }
  async function replace(opening, more) {
    setLoading(true);
    const { draft, error } = await opening;
    setRefused(error);
    if (draft) await openRoster({ ...draft, ...more });
    setLoading(false);
  }
  const example = ({ name, title }) =>
    replace(openDraft({ example: name }), { example: name, exampleName: shortened(title) });
  // A setting that is put back to its default still has to override the scenario's.
  const chosen = given(
    inputs.map((input) => ({ ...input, default: own[input.name] ?? input.default })),
    values,
  );
  const start = async () => setFault(await open({ command: "new", ...forcesKeys(setup), name: values.name, settings: chosen }));
  function prepare() {
    const { text, game, gameId, title, rosters } = setup;
    show(add({ text, ruleset: setup.ruleset, game, gameId, title, rosters, outline: { ...outline, name: values.name } }));
    location.hash = "#prepare";
  }
  const sides = outline ? sidesWithUnits(setup).side : [];
  const isReady = editor && sides.length > 0 && isSound(editor);
  const busy = loading || Boolean(opens || opened.stale || waiting.stale || editor?.check.stale);
  const name = { name: "name", kind: "text", help: "This names the report and the saved file.", common: true };
  return html`
    <div class="stack">
      <section class="card stack" aria-labelledby="new-battle">
        <h2 id="new-battle">New battle</h2>
        <${RulesetPicker} />
        <div class="list" aria-busy=${about.stale}>
          ${about.examples?.map(
            (one) => html`
              <button class="option" aria-pressed=${setup.example === one.name} onClick=${() => example(one)}>
                <small>Example</small>
                <b>${one.title}</b>
              </button>
            `,
          )}
        </div>
        <${Failure} answer=${about} />
        <div class="row fill">
          <${FileButton} onFile=${(file) => replace(openFile(file))}>Load a roster<//>
          <button onClick=${() => setSaving(true)}>Save as a file</button>
        </div>
        ${
          refused &&
          html`
            <${Notice} bad>
              ${refused}
              ${sides.length > 0 && html`<button onClick=${() => setRefused("")}>Keep the forces below</button>`}
            <//>
          `
        }
        <${UndoDraft} editor=${rosterEditor(ruleset)} />
      </section>
      ${editor && html`<${Forces} editor=${editor} onOpen=${openRoster} />`}
      ${outline ? !about.error && html`<${Failure} answer=${waiting} />` : html`<${TextEditor} store=${store} opened=${opened} />`}
      <section class="card stack" aria-label="Name and settings">
        <${Form} inputs=${[name, ...inputs]} values=${values} onChange=${setValues} />
        ${
          sides.length > 0 &&
          html`
            <div class="row fill">
              ${
                isReady &&
                html`
                  <${PrintButton} request=${{ print: "cards", ...forcesKeys(setup) }}>Print cards<//>
                  <${PrintButton} request=${{ print: "pack", ...forcesKeys(setup) }}>Print a pack<//>
                `
              }
              <button onClick=${prepare}>Make a scenario of this</button>
            </div>
          `
        }
      </section>
    </div>
    <div class="side">
      <section class="dock" aria-label="Start" aria-busy=${busy}>
        <div class="verdict" aria-live="polite">
          ${fault ? html`<${Fault} error=${fault} />` : about.error && setup.game ? "This game has no units yet." : verdictOn(editor, sides, refused, setup)}
        </div>
        <button class="primary" disabled=${!isReady || busy || Boolean(refused)} onClick=${start}>Start the battle</button>
      </section>
      <${Earlier} />
    </div>
    ${saving && html`<${SaveSheet} store=${store} onClose=${() => setSaving(false)} />`}
  `;
}

function verdictOn(editor, sides, refused, { outline, notes = [] }) {
  if (refused) return "That could not be loaded. The reason is above the forces.";
  if (!outline) return "Go back to the editor to start the battle.";
  if (!sides.length) return "Pick an example, load a roster, or add some units.";
  const { error, faults: [first, ...others] = [], warnings = [] } = editor?.check ?? {};
  if (error) return error;
  if (first) return inFull(first, outline).split(" Choose from")[0] + (others.length ? ` There ${others.length > 1 ? "are" : "is"} ${others.length} more to fix.` : "");
  const counts = sides.map((side, place) => `${sideName({ side: sides }, place)} (${headcount(side)})`).join(" against ");
  const warned = notes.length + warnings.length;
  return warned ? `${counts}. Read the ${warned > 1 ? "warnings" : "warning"} first.` : counts;
}

function Earlier() {
  const { shelf } = battle.use();
  const [fault, setFault] = useState("");
  async function load(file) {
    setFault(await open({ command: "show", log: await bounded(file).text() }));
  }
  return html`
    <section class="card stack" aria-labelledby="earlier">
      <h2 id="earlier">Carry on a battle</h2>
      <p class="quiet">You can open a battle's file on another phone, or on the command line.</p>
      <${FileButton} onFile=${load}>Open a battle file<//>
      <${Fault} error=${fault} />
      ${[...shelf].reverse().map((entry) => html`<${Shelved} key=${entry.key} entry=${entry} />`)}
      ${shelf.length > 0 && html`<${NotLastingNote} advice="Download a battle to keep a copy." />`}
    </section>
  `;
}

function Shelved({ entry }) {
  const { title, when, log } = entry;
  const remove = () => confirm(`Delete ${title} for good?`) && discard(entry);
  return html`
    <div class="shelved">
      <${Term} name=${title} about=${new Date(when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })} />
      <div class="row">
        <button onClick=${() => takeDown(entry)}>Resume</button>
        <button onClick=${() => exportLog(log, title)}>Download</button>
        <button class="danger apart" onClick=${remove}>Delete</button>
      </div>
    </div>
  `;
}
