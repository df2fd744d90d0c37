// The user's own games, as this browser keeps them. Each has its own key in the storage, and tabs follow each other.
import { shared } from "./ui.js";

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
const PREFIX = `firelane ${new URL(".", location.href).pathname} game `;

/** @returns {Record<string, OwnGame>} A game that a newer Firelane stored is left alone. */
function readAll() {
  /** @type {Record<string, OwnGame>} */
  const all = {};
  for (const key of attempt(() => Object.keys(localStorage)) ?? []) {
    const game = key.startsWith(PREFIX) && attempt(() => JSON.parse(localStorage.getItem(key) ?? ""));
    if (game?.format <= FORMAT) all[game.id] = game;
  }
  return all;
}

/** @type {<T>(work: () => T) => T | undefined} Storage can be switched off, full or damaged. */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** @type {{ get: () => State, use: () => State, set: (changes: Partial<State>) => void }} */
export const games = shared({ kept: readAll(), unsaved: [] });

/** @type {(id: string, game: OwnGame | null) => void} With null, the game is deleted. */
export function storeGame(id, game) {
  const { [id]: _, ...others } = games.get().kept;
  const unsaved = games.get().unsaved.filter((other) => other !== id);
  const written = attempt(() => {
    if (game) localStorage.setItem(PREFIX + id, JSON.stringify(game));
    else localStorage.removeItem(PREFIX + id);
    return true;
  });
  games.set({ kept: game ? { ...others, [id]: game } : others, unsaved: written || !game ? unsaved : [...unsaved, id] });
}

/** Takes up what other tabs have stored. What could not be stored exists only here, so it stays. */
function catchUp() {
  const { kept, unsaved } = games.get();
  const now = { ...readAll(), ...Object.fromEntries(unsaved.map((id) => [id, kept[id]])) };
  const same = (/** @type {string} */ id) => JSON.stringify(now[id]) === JSON.stringify(kept[id]);
  if (!Object.keys({ ...kept, ...now }).every(same)) games.set({ kept: now });
}
addEventListener("storage", ({ key }) => (key ?? PREFIX).startsWith(PREFIX) && catchUp());
addEventListener("pageshow", catchUp);
document.addEventListener("visibilitychange", catchUp);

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
