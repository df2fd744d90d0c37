// The user's own games, as this browser keeps them. Each has its own key in the storage, and tabs follow each other.
import { storedById } from "./storage.js";

/**
 * @typedef {{ name: string, title: string, own?: boolean } & Record<string, any>} Book A rule set's forms and tables.
 *
 * @typedef {object} OwnGame Until one of its drafts has had no faults, it has no `text`, `book` or `packed`.
 * @property {string} id It stands for the game wherever the page has a rule set's name, and outlasts a change of title.
 * @property {number} format
 * @property {number} added
 * @property {string} [text] Its last text that had no faults. This is what is played.
 * @property {Book} [book] The engine's description of that text.
 * @property {string} [packed] That text, as a link holds it.
 * @property {string} [draft] What the editor holds, if that differs.
 *
 * @typedef {{ kept: Record<string, OwnGame>, unsaved: string[] }} State `unsaved` could not be stored.
 */

export const FORMAT = 1;
const MOST_INPUTS_SHOWN = 12;

// A game that a newer Firelane stored is left alone.
const { state, keep } = storedById("game", (game) => game?.format <= FORMAT);

/** @type {{ get: () => State, use: () => State, set: (changes: Partial<State>) => void }} */
export const games = state;

/** @type {(id: string, game: OwnGame | null) => void} With null, the game is deleted. */
export const storeGame = keep;

/** Oldest first. */
export const ownGames = () => Object.values(games.get().kept).sort((one, other) => one.added - other.added);

/** @type {(id: unknown) => OwnGame | undefined} */
export const ownGame = (id) => ownGames().find((game) => game.id === id);

/** @returns {Book[]} The games that can be played, each under its id. Games that share a title are numbered. */
export function ownBooks() {
  const working = ownGames().flatMap(({ id, book }) => (book ? [{ ...withInputsShown(book), name: id, own: true }] : []));
  return working.map((book, place) => {
    const earlier = working.slice(0, place).filter(({ title }) => title === book.title).length;
    return earlier ? { ...book, title: `${book.title} (${earlier + 1})` } : book;
  });
}

/** @type {(book: Book) => Book} Nothing says which inputs are rarely used, so a form shows the author's first few. */
export function withInputsShown(book) {
  /** @type {(input: object, place: number) => object} */
  const shown = (input, place) => (place < MOST_INPUTS_SHOWN ? { ...input, common: true } : input);
  return { ...book, procedures: book.procedures.map((/** @type {Book} */ one) => ({ ...one, inputs: one.inputs.map(shown) })) };
}

/** @type {(request: Record<string, any>) => Record<string, any>} The engine knows no ids, so it is sent the text. */
export function withGameText(request) {
  const { ruleset, ...rest } = request;
  const game = ownGame(ruleset)?.text;
  return game === undefined ? request : { ...rest, game };
}
