// A draft as its file's own text: for those who want it, and for a file that cannot be opened until it is corrected.
import { ask, useAnswer } from "../engine.js";
import { withGameKept } from "../games.js";
import { Fault, TextBox } from "../parts/basics.js";
import { FileButton, textOf } from "../parts/files.js";
import { Failure } from "../parts/retry.js";
import { html, useState } from "../ui.js";
import { question, scenarioText } from "./questions.js";

/** @import { Draft, Store } from "./types.js" */

/**
 * @param {Store} store
 * @returns {Promise<string | undefined>} The fault, if the text could not be written.
 */
export async function editAsText(store) {
  const before = store.get();
  const { text, error } = await scenarioText(before);
  const { outline, ...rest } = store.get();
  if (!error && outline === before.outline) store.set({ ...rest, text, asText: true });
  return error;
}

/** @param {Draft} draft */
export const useOpenedText = (draft) =>
  useAnswer(draft.outline ? null : question("open", draft, { text: draft.text, rosters: draft.rosters, file_name: "The text" }));

/** @type {(draft: Draft, opened: Draft) => Draft} */
export const withOutline = (draft, { outline, ruleset, game, title, notes = [] }) => ({
  ...{ ...draft, outline, ruleset, game, gameId: game === draft.game ? draft.gameId : undefined, title, asText: undefined },
  notes: [...new Set([...(draft.notes ?? []), ...notes])],
});

/** @param {{ store: Store, opened: ReturnType<typeof useOpenedText> }} props */
export function TextEditor({ store, opened }) {
  const draft = store.get();
  const otherGame = opened.outline && opened.ruleset !== draft.ruleset && opened.title;
  const [refusal, setRefusal] = useState("");
  /** @param {File} file */
  async function loadGame(file) {
    const { text: game, error } = await textOf(file);
    const tried = error ? { error } : await ask(question("forms", { ruleset: "", game }));
    setRefusal(tried.error);
    if (!tried.error) store.set(await withGameKept({ ...store.get(), game }));
  }
  return html`
    <div class="stack" aria-busy=${opened.stale}>
      <${Failure} answer=${opened} />
      <${Fault} error=${opened.fault} />
      ${opened.needs && !draft.game && html`<${FileButton} onFile=${loadGame}>Load ${opened.needs}<//>`}
      <${Fault} error=${refusal} />
      <button class="primary" disabled=${!opened.outline || opened.stale} onClick=${async () => store.set(await withGameKept(withOutline(draft, opened), draft.gameId))}>
        ${otherGame ? `Open it as ${otherGame}` : "Back to the editor"}
      </button>
      <${TextBox}
        label="Text"
        help=${opened.fault ? "Correct it here, and the editor can then open it." : "This is the file that the command line reads."}
        rows="18"
        wrap="off"
        value=${draft.text}
        onChange=${(/** @type {string} */ text) => store.set({ ...store.get(), text, asText: true }, "text")}
      />
    </div>
  `;
}
