// The user's own game files, which this browser keeps with its other settings.
import { ask, engine } from "./engine.js";
import { askToLast } from "./lasting.js";
import { rememberIn, settings } from "./settings.js";

/**
 * @typedef {object} Book A rule set as the engine describes it.
 * @property {string} name
 * @property {string} title
 * @property {any[]} procedures
 * @property {string} [game] Its text, if it is a game file.
 *
 * @typedef {object} Kept
 * @property {string} draft The text as it was last typed, with any faults.
 * @property {number} changed
 * @property {Book} [book] The last text that had no faults. The other screens play that.
 * @property {string} [version] Of the Firelane that described the book.
 */

// The engine's limit on a game file, which a link must not unpack past.
const LARGEST_GAME = 200_000;

/** @returns {[name: string, kept: Kept][]} The one that was changed last comes first. */
export const keptGames = () =>
  Object.entries(/** @type {Record<string, Kept>} */ (settings.get().games))
    .filter(([, kept]) => kept)
    .sort(([, one], [, other]) => other.changed - one.changed);

/** @type {(name: string | null) => Kept | undefined} */
export const keptGame = (name) => keptGames().find(([one]) => one === name)?.[1];

/** @type {(name: string, kept: Kept | undefined) => void} With nothing to keep, the game is deleted. */
export const storeGame = (name, kept) => rememberIn("games", name, kept);

/** @type {(book: Pick<Book, "name" | "game">) => {game: string} | {ruleset: string}} How a request names a rule set. */
export const source = ({ name, game }) => (game === undefined ? { ruleset: name } : { game });

/**
 * @param {string} draft
 * @returns {string} The name that the page knows it by, which stays the same whatever its title becomes.
 */
export function addGame(draft) {
  const name = `my-${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;
  askToLast();
  storeGame(name, { draft, changed: Date.now() });
  return name;
}

/** @type {(name: string, game: string, ruleset: Book) => void} Records that a text has no faults. */
export function noteSound(name, game, ruleset) {
  const [kept, { version }] = [keptGame(name), engine.get()];
  if (!kept || (kept.book?.game === game && kept.version === version)) return;
  storeGame(name, { ...kept, version, book: { ...ruleset, name, game } });
}

/**
 * Keeps a game that has no faults, unless it is kept already.
 * @param {string} text
 * @returns {Promise<{name?: string, error?: string}>}
 */
export async function keepGame(text) {
  const same = () => keptGames().find(([, kept]) => kept.book?.game === text)?.[0];
  if (same()) return { name: same() };
  const { error, faults, ruleset } = await ask({ action: "game", text });
  if (error) return { error };
  if (!ruleset) return { error: `This game has a fault at line ${faults[0].line}. ${faults[0].message}` };
  const name = same() ?? addGame(text);
  noteSound(name, text, ruleset);
  return { name };
}

/** A newer Firelane may describe a game differently. */
export async function rereadGames() {
  for (const [name, { book, version }] of keptGames()) {
    if (!book?.game || version === engine.get().version) continue;
    const { ruleset } = await ask({ action: "game", text: book.game });
    if (ruleset && keptGame(name)?.book?.game === book.game) noteSound(name, book.game, ruleset);
  }
}

/** @param {string} text A game, as it goes in a link: deflated, and in base64url. */
export async function packGame(text) {
  const deflated = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} packed
 * @returns {Promise<{text?: string, error?: string}>}
 */
export async function unpackGame(packed) {
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (one) => one.charCodeAt(0));
    const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    const parts = [];
    for (let size = 0, part = await reader.read(); !part.done; part = await reader.read()) {
      size += part.value.length;
      if (size > LARGEST_GAME) return { error: `This link's game is past the limit of ${LARGEST_GAME / 1000} kB.` };
      parts.push(part.value);
    }
    return { text: await new Blob(parts).text() };
  } catch {
    return { error: "This link's game is damaged or cut short. Ask for the link again, or for the game's file." };
  }
}
