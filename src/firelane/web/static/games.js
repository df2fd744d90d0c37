// Adding, changing and sending the user's own games.
import { ask } from "./engine.js";
import { FORMAT, ownGame, ownGames, storeGame } from "./kept-games.js";
import { askToLast } from "./lasting.js";
import { remember, settings } from "./settings.js";

export { games, ownGame, ownGames } from "./kept-games.js";

/** @import { Book } from "./kept-games.js" */

const LARGEST_GAME = 200_000;

/**
 * Adds a game and selects it. One with faults is kept as a draft, and a text that is already here is not added twice.
 * @param {string} typed
 * @returns {Promise<{ id: string, error?: undefined } | { id?: undefined, error: string }>}
 */
export async function addGame(typed) {
  const text = typed.replace(/\r\n?/g, "\n");
  const held = () => ownGames().find((game) => (game.text ?? game.draft) === text)?.id;
  const { ruleset: book, error } = held() ? { ruleset: null, error: "" } : await ask({ action: "game", text });
  if (error) return { error };
  const id = held() ?? `my-${Date.now().toString(36)}${Math.random().toString(36).slice(2, 5)}`;
  if (!ownGame(id)) {
    askToLast();
    storeGame(id, { id, format: FORMAT, added: Date.now(), draft: text });
    if (book) await keepGame(id, text, book);
  }
  remember({ ruleset: id });
  return { id };
}

/** @type {(id: string, text: string) => void} The other screens go on with the last text that had no faults. */
export function setDraft(id, text) {
  const game = ownGame(id);
  if (game) storeGame(id, { ...game, draft: text === game.text ? undefined : text });
}

/** @type {(id: string, text: string, book: Book) => Promise<void>} For a text in which the engine found no faults. */
export async function keepGame(id, text, book) {
  const packed = await pack(text);
  const game = ownGame(id);
  if (!game || game.text === text) return;
  // The editor may have moved on while this text was being checked.
  const typed = game.draft ?? game.text;
  endRollOf(id);
  storeGame(id, { ...game, text, book, packed, draft: typed === text ? undefined : typed });
}

/** @param {string} id Its battles and scenarios have their own copies of its text. */
export function removeGame(id) {
  endRollOf(id);
  storeGame(id, null);
}

/** @param {string} id A roll that was left open belongs to the text that it began under. */
function endRollOf(id) {
  if (settings.get().rolling?.shot.ruleset === id) remember({ rolling: null });
}

/** @type {(packed: string) => ReturnType<typeof addGame>} Adds the game in a link. */
export async function receiveGame(packed) {
  const text = await unpack(packed).catch(() => null);
  if (text === null) return { error: "The game in this link is cut short or damaged. Ask for the link again, or for the game's file." };
  return text === undefined ? { error: "The game in this link is past the limit of 200 kB." } : addGame(text);
}

/** @param {string} text */
export async function pack(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @type {(packed: string) => Promise<string | undefined>} It stops as soon as the text is too large to be a game. */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (one) => one.charCodeAt(0));
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > LARGEST_GAME) return void reader.cancel();
    chunks.push(read.value);
  }
  return new Blob(chunks).text();
}

/**
 * A scenario or a roster names a built-in game, or holds a game's text. `gameId` says which of the user's that is.
 * @typedef {{ ruleset: string, game?: string | null, gameId?: string, title?: string, outline?: Record<string, any> }} ForAGame
 */

/** @type {(name: string) => ForAGame} From a name in the list of rule sets. */
export const forGame = (name) => withLatestGame(ownGame(name) ? { ruleset: "", gameId: name } : { ruleset: name });

/**
 * Forces follow their game as it is edited, as they do a game file on disk. If it is deleted, they keep their own copy.
 * @template {ForAGame} T
 * @param {T} draft
 * @returns {T}
 */
export function withLatestGame(draft) {
  const { text: game, book } = ownGame(draft.gameId) ?? {};
  if (!book || draft.game === game) return draft;
  const outline = draft.outline?.game ? { outline: { ...draft.outline, game } } : {};
  return { ...draft, ...outline, game, ruleset: book.name, title: book.title };
}

/**
 * A game that came inside a scenario becomes one of the user's.
 * @template {ForAGame} T
 * @param {T} draft
 * @param {string} [likelyId] The game that it was opened for, since two may have the same text.
 * @returns {Promise<T>}
 */
export async function withGameKept(draft, likelyId) {
  if (!draft.game) return draft;
  return { ...draft, gameId: ownGame(likelyId)?.text === draft.game ? likelyId : (await addGame(draft.game)).id };
}
