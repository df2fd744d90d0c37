// The forces that are being set up for a battle in each rule set, with that battle's name and settings.
import { forGame, ownGame, withGameKept, withLatestGame } from "../games.js";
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
    const { rosters, setups } = settings.get();
    const setup = withLatestGame({ text: rosters[ruleset] ?? "", ...forGame(ruleset), ...setups[ruleset] });
    const isBlank = !setup.outline && !setup.asText && !setup.text.trim();
    const naming = setup.game ? { game: setup.game } : { ruleset };
    return isBlank ? { ...setup, outline: { ...naming, side: [{ name: "Blue" }, { name: "Red" }] } } : setup;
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
  const own = (/** @type {Draft} */ draft) => ({ ...draft, text: draft.text || (draft.game ? "version = 1\n" : `ruleset = "${ruleset}"\n`), example: undefined });
  return {
    get: editor.get,
    set: (draft) => (listedAs(draft) === ruleset ? editor.set(draft.outline ? own(draft) : draft) : openRoster(draft)),
    replace: (draft) => replaceDraft(editor, own(draft)),
  };
}

/** @type {(draft: Draft) => string} Its game's name in the list of rule sets. */
export const listedAs = ({ ruleset, gameId }) => ownGame(gameId)?.id ?? ruleset;

/**
 * Opens a draft under its own rule set. The name and settings stay, but for those that a scenario gives.
 * @param {Setup} opened
 */
export async function openRoster(opened) {
  const setup = await withGameKept(opened, opened.gameId);
  const ruleset = listedAs(setup);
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
  ...inForce(draft.gameId),
});
