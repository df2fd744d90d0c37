// What the editor asks the engine about a draft: opening it, checking it, and writing it out.
import { ask } from "../engine.js";
import { forGame, withGameKept } from "../games.js";
import { download, inBase64 } from "../parts/files.js";
import { chosenRuleset, inForce } from "../settings.js";

/** @import { Draft, Outline } from "./types.js" */

/**
 * @param {string} about
 * @param {Pick<Draft, "ruleset" | "game" | "gameId" | "log">} draft
 * @param {object} [more]
 */
export const question = (about, { ruleset, game, gameId, log }, more) => ({
  ...{ action: "scenario", about },
  ...(game ? { game } : { ruleset }),
  ...(log ? { log } : inForce(gameId)),
  ...more,
});

/** @type {(value: any) => any} A box that has been emptied counts as left out. */
function withoutBlanks(value) {
  if (Array.isArray(value)) return value.map(withoutBlanks);
  if (!value || typeof value !== "object") return value;
  const filled = Object.entries(value).filter(([, one]) => one !== "" && one != null);
  return Object.fromEntries(filled.map(([key, one]) => [key, withoutBlanks(one)]));
}

/**
 * The scenario as one table that needs no other file. Any request that takes a scenario or a roster takes this.
 * @param {Draft} draft
 * @returns {Outline}
 */
export function wholeScenario({ outline, game, rosters = {} }) {
  const whole = withoutBlanks({ ...outline, ...(game && { game, ruleset: null }) });
  for (const side of whole.side) if (Object.hasOwn(rosters, side.roster)) delete side.roster;
  return whole;
}

/**
 * @param {object} source Its `text`, an `example`, or a file's `content`.
 * @param {Pick<Draft, "ruleset" | "game" | "gameId" | "log">} assumed The game to assume if the source does not tell.
 * @returns {Promise<{ draft?: Draft, fault?: string, error?: string }>} With a `fault`, the draft is only text.
 */
export async function openDraft(source, assumed = forGame(chosenRuleset().name)) {
  const { error, fault, needs: _, ...draft } = await ask(question("open", assumed, source));
  return error ? { error } : { draft: assumed.log ? draft : await withGameKept(draft, assumed.gameId), fault };
}

/** @type {(game: Pick<Draft, "ruleset" | "game" | "gameId">) => ReturnType<typeof openDraft>} Two sides with no units. */
export async function blankDraft(game) {
  const { blank: outline, name: ruleset, title, error } = await ask(question("forms", game));
  return error ? { error } : { draft: { text: "", ruleset, game: game.game, gameId: game.gameId, title, outline } };
}

/** @type {(file: File, assumed?: Parameters<typeof openDraft>[1]) => ReturnType<typeof openDraft>} */
export const openFile = async (file, assumed) =>
  openDraft({ content: await inBase64(file), file_name: file.name, guess: true }, assumed);

/**
 * The TOML that the command line reads, with the names of the roster files that it needs beside it.
 * @param {Draft} draft
 * @returns {Promise<{ text: string, rosters: string[], error?: string }>}
 */
export async function scenarioText(draft) {
  const { text, outline, rosters } = draft;
  if (!outline) return { text, rosters: [] };
  return ask(question("write", draft, { text, rosters, outline: withoutBlanks(outline) }));
}

/** @type {(draft: Draft) => string} */
export const nameOf = ({ outline, text }) =>
  String(outline ? (outline.name ?? "") : (text.match(/^name\s*=\s*"(.*)"/m)?.[1] ?? "")).trim() || "Unnamed scenario";

/** @type {(draft: Draft, suffix: string) => string} */
export function fileNameOf(draft, suffix) {
  const title = draft.outline?.name ? nameOf(draft) : `${draft.ruleset} ${suffix === "toml" ? "scenario" : "roster"}`;
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["scenario"];
  return `${words.join("-").slice(0, 60)}.${suffix}`;
}

/**
 * @param {Draft} draft
 * @returns {Promise<string | undefined>} The fault, if it could not be saved.
 */
export async function saveScenario(draft) {
  const { text, error } = await scenarioText(draft);
  if (!error) download(fileNameOf(draft, "toml"), text, "application/toml");
  return error;
}

/**
 * @param {Draft} draft
 * @param {"csv" | "xlsx"} as
 * @returns {Promise<string | undefined>} The fault, if it could not be saved.
 */
export async function saveSpreadsheet(draft, as) {
  const { content, error } = await ask(question("sheet", draft, { outline: wholeScenario(draft), as }));
  if (error) return error;
  const bytes = Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0));
  download(fileNameOf(draft, as), bytes, as === "csv" ? "text/csv" : "application/octet-stream");
}
