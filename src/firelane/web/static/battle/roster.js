// The forces that are being set up for a battle in each rule set, with that battle's name and settings.
import { replaceDraft } from "../parts/drafts.js";
import { wholeScenario } from "../prepare/questions.js";
import { inForce, remember, rememberIn, settings } from "../settings.js";

/**
 * @import { Draft, Outline, Store } from "../prepare/types.js"
 * @typedef {object} OfTheBattle
 * @property {Record<string, unknown>} [values] The name and settings that the user gave, which override a scenario's.
 * @property {string} [exampleName] The battle's name, if neither the user nor a scenario gives one.
 * @property {string} [example] The example that the draft is, until it is edited.
 * @typedef {Draft & OfTheBattle} Setup One that was stored before there was an editor has only its text.
 */

/** @param {string} ruleset */
export const rosterEditor = (ruleset) => ({
  name: `roster ${ruleset}`,
  holds: "forces",
  /** @returns {Setup} */
  get() {
    const setup = { text: settings.get().rosters[ruleset] ?? "", ruleset, ...settings.get().setups[ruleset] };
    const isBlank = !setup.outline && !setup.asText && !setup.text.trim();
    return isBlank ? { ...setup, outline: { ruleset, side: [{ name: "Blue" }, { name: "Red" }] } } : setup;
  },
  /** @param {{ text: string }} setup */
  set({ text, ...rest }) {
    rememberIn("rosters", ruleset, text);
    rememberIn("setups", ruleset, rest);
  },
});

/** @type {(ruleset: string) => Store & { get: () => Setup }} */
export function setupStore(ruleset) {
  const editor = rosterEditor(ruleset);
  // A draft with no text would not be kept for Undo.
  const own = (/** @type {Draft} */ draft) => ({ ...draft, text: draft.text || `ruleset = "${ruleset}"\n`, example: undefined });
  return {
    get: editor.get,
    set: (draft) => (draft.ruleset === ruleset || draft.game ? editor.set(draft.outline ? own(draft) : draft) : openRoster(draft)),
    replace: (draft) => replaceDraft(editor, own(draft)),
  };
}

/**
 * Opens a draft under its own rule set. The name and settings stay, but for those that a scenario gives.
 * A game file has no place of its own in the list of rule sets, so its draft goes under the one that is shown.
 * @param {Setup} setup
 * @param {string} shown
 */
export function openRoster(setup, shown = setup.ruleset) {
  const ruleset = setup.game ? shown : setup.ruleset;
  const editor = rosterEditor(ruleset);
  const values = Object.entries(editor.get().values ?? {}).filter(([name]) => !setup.outline?.[name]);
  replaceDraft(editor, { ...setup, values: Object.fromEntries(values) });
  remember({ ruleset });
}

/** @type {(draft: Draft) => Outline} A side with no units is left out. */
export function sidesWithUnits(draft) {
  const whole = wholeScenario(draft);
  return { ...whole, side: whole.side.filter((side) => side.units?.length || side.roster) };
}

/**
 * The keys with which a request gives the forces.
 * @param {Draft} draft
 */
export const forcesKeys = (draft) => ({
  ...(draft.game ? { game: draft.game } : { ruleset: draft.ruleset }),
  roster: sidesWithUnits(draft),
  ...inForce(),
});
