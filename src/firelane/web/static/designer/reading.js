// Has the engine read a game's text as it is typed. This outlives the screen, so the last edit is never left unread.
import { ask } from "../engine.js";
import { keepGame, ownGame, setDraft } from "../games.js";
import { shared } from "../ui.js";

/**
 * @import { Book, OwnGame } from "../kept-games.js"
 * @typedef {{ line: number, message: string }} Remark A fault or a finding.
 *
 * @typedef {object} Reading
 * @property {string} [id]
 * @property {string} [text]
 * @property {Remark[]} [faults]
 * @property {Remark[]} [findings]
 * @property {Book | null} [ruleset]
 * @property {string | null} [why_no_units]
 * @property {string} [error]
 */

const PAUSE_MS = 250;

/** @type {{ use: () => { last: Reading }, set: (changes: { last: Reading }) => void }} */
export const reading = shared({ last: {} });

/** @type {(game: OwnGame | undefined) => string} What the editor holds. */
export const typedText = (game) => game?.draft ?? game?.text ?? "";

/** @type {Map<string, ReturnType<typeof setTimeout>>} */
const timers = new Map();
/** @type {Map<string, string>} The text that this tab last gave each game. */
const ownEdits = new Map();
let queue = Promise.resolve();

/** @type {(id: string, text: string) => void} */
export function edit(id, text) {
  setDraft(id, text);
  ownEdits.set(id, text);
  readSoon(id);
}

/** @param {string} id */
export function open(id) {
  ownEdits.set(id, typedText(ownGame(id)));
  readSoon(id, 0);
}

/** @type {(id: string, wait?: number) => void} One reading is out at a time, and it takes the newest text. */
export function readSoon(id, wait = PAUSE_MS) {
  clearTimeout(timers.get(id));
  const timer = setTimeout(() => {
    queue = queue.then(() => (timers.get(id) === timer ? read(id) : undefined));
  }, wait);
  timers.set(id, timer);
}

/** @param {string} id */
async function read(id) {
  const text = typedText(ownGame(id));
  const answer = await ask({ action: "game", text });
  // A tab that is only following another must not store, or it could undo the other's next keystroke.
  if (answer.ruleset && ownEdits.get(id) === text) await keepGame(id, text, answer.ruleset);
  reading.set({ last: { ...answer, id, text } });
}
