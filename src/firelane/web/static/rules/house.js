// A house-rule file: load it, see what it changes, and edit it.
import { ask, engine, useAnswer } from "../engine.js";
import { askToLast, NotLastingNote } from "../lasting.js";
import { houseOf, inForce, rememberHouse, settings } from "../settings.js";
import { html, sentence, useState } from "../ui.js";
import { Fault, Notice, Term, TextBox } from "../parts/basics.js";
import { Document } from "../parts/document.js";
import { removesMost, replaceDraft, UndoDraft } from "../parts/drafts.js";
import { download, FileButton, textOf } from "../parts/files.js";
import { Failure } from "../parts/retry.js";

// The box shows the house rules in force until something else is typed or loaded.
const editorFor = (book) => ({
  name: book.own ? `house ${book.name}` : "house",
  holds: "house rules",
  get() {
    const { houseDraft, house } = houseOf(book.name);
    return { text: houseDraft ?? house?.text ?? "", house, rulings: settings.get().rulings };
  },
  set({ text, house, rulings }) {
    const { rulings: since } = settings.get();
    rememberHouse(book.name, { houseDraft: text === house?.text ? null : text, house, rulings: { ...rulings, ...since } });
  },
});

function editIn(editor, text) {
  const now = editor.get();
  if (removesMost(now.text, text)) replaceDraft(editor, { ...now, text });
  else editor.set({ ...now, text });
}

export function HouseRules({ book }) {
  const { rulings } = settings.use();
  const editor = editorFor(book);
  const edit = (text) => editIn(editor, text);
  const { text, house } = editor.get();
  const game = book.own && { ruleset: book.name };
  // A fault stays while it is being corrected, but not once another draft has taken the box.
  const [said, setSaid] = useState({ text });
  const { fault, notes = [] } = removesMost(said.text, text) ? {} : said;
  const changes = useAnswer(house && { action: "house-rules", ...game, ...inForce(book.name), as: "document" });
  const findings = useAnswer({ action: "check", ruleset: book.name, ...inForce(book.name), as: "document" });
  async function use(rules, notes) {
    const read = await ask({ action: "house-rules", ...game, rules });
    setSaid({ text: rules, fault: read.error, notes });
    if (read.error) return;
    askToLast();
    // An earlier pick on the Rulings tab would hide the file's own.
    const kept = Object.entries(settings.get().rulings).filter(([id]) => !(id in read.rulings));
    const typed = editor.get().text;
    rememberHouse(book.name, {
      house: { name: read.name, text: rules },
      houseDraft: typed === rules ? null : typed,
      rulings: Object.fromEntries(kept),
    });
  }
  async function load(file) {
    const read = await textOf(file);
    if (read.error) return setSaid({ text, fault: read.error });
    const loaded = read.text.replace(/\r\n?/g, "\n");
    replaceDraft(editor, { ...editor.get(), text: loaded });
    return use(loaded, read.notes);
  }
  async function starter() {
    const read = await ask({ action: "house-rules", ruleset: book.name });
    return read.error ? setSaid({ text, fault: read.error }) : edit(read.starter);
  }
  const stop = () => replaceDraft(editor, { ...editor.get(), house: null });
  const unused = text.trim() && text !== house?.text;
  return html`
    <div class="columns">
      <section class="card stack" aria-label="House rules">
        <div class="row fill">
          <${FileButton} onFile=${load}>Load a file<//>
          ${
            text
              ? html`<button onClick=${() => download("house-rules.toml", text)}>Save the file</button>`
              : html`<button onClick=${starter}>Start a new one</button>`
          }
        </div>
        <${TextBox}
          label="House rules"
          help="Tap a cell in Tables to change it, or edit this text."
          rows="16"
          value=${text}
          onChange=${edit}
        />
        <${UndoDraft} editor=${editor} />
        <${Fault} error=${fault} />
        ${notes.map((note) => html`<${Notice}>${note}<//>`)}
        <div class="row">
          <button class="primary" disabled=${!unused} onClick=${() => use(text)}>Use these</button>
          ${house && html`<button class="danger apart" onClick=${stop}>Stop using</button>`}
        </div>
        ${unused && html`<p class="quiet">This draft is kept, but is not in force until you tap Use these.</p>`}
        ${text && html`<${NotLastingNote} advice="Save the file to keep a copy." />`}
      </section>
      <div class="side">
        <section class="card stack" aria-label="In force">
          <h2>In force</h2>
          <${Failure} answer=${changes} />
          ${
            changes.document
              ? html`<${Document} sections=${changes.document} />`
              : !house && html`<p>The printed tables.</p>`
          }
          ${!book.own && html`<${Picks} rulings=${rulings} />`}
        </section>
        <section class="card stack" aria-label="Checks">
          <h2>Checks on the tables</h2>
          <${Failure} answer=${findings} />
          ${findings.document && html`<${Document} sections=${findings.document} />`}
        </section>
      </div>
    </div>
  `;
}

/** The rulings that were picked on the Rulings tab, which come before the house rules' own. */
function Picks({ rulings }) {
  const picked = engine.get().rulesets.flatMap((book) => book.rulings.filter(({ id }) => id in rulings));
  const pick = ({ id, question, options }) =>
    html`<${Term} name=${sentence(options[rulings[id]] ?? "")} about=${question} />`;
  return picked.length > 0 && [html`<h3>Picked on the Rulings tab</h3>`, picked.map(pick)];
}
