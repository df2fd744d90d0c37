// The scenarios that this browser keeps, and the one that is open. Each is stored at every change, under its own key.
import { withLatestGame } from "../games.js";
import { askToLast } from "../lasting.js";
import { HOME, read, storedById, write } from "../storage.js";

/**
 * @import { Draft, Outline, Store } from "./types.js"
 * @typedef {{ format: number, changed: number, draft: Draft, deleted?: boolean }} Kept
 * @typedef {{ open: string | null, step: string, undo: Draft[], redo: Draft[] }} View What one tab is doing.
 */

const FORMAT = 1;
const VIEW = `${HOME} preparing`;
const MOST_UNDO = 100;
// Undo survives a reload as far back as fits in this many characters.
const MOST_STORED_UNDO = 500_000;

/** @param {Kept} kept */
export const isNewer = (kept) => kept.format > FORMAT;

const { state: stored, keep } = storedById("scenario", (kept) => kept?.format, forgetUndoIfChanged);

/** @type {{ get: () => State, use: () => State, set: (changes: Partial<State>) => void }} */
export const scenarios = stored;
scenarios.set({ open: null, step: "Forces", undo: [], redo: [], ...read("sessionStorage", VIEW) });

/** @typedef {View & { kept: Record<string, Kept>, unsaved: string[] }} State `unsaved` could not be stored. */

/** @type {string | undefined} */
let lastRun;

/** @param {Partial<View>} changes */
function setView(changes) {
  scenarios.set(changes);
  const { open, step, undo, redo } = scenarios.get();
  const room = Math.floor(MOST_STORED_UNDO / 2 / JSON.stringify(undo.at(-1) ?? redo.at(-1) ?? "").length);
  const latest = (/** @type {Draft[]} */ drafts) => drafts.slice(Math.max(0, drafts.length - room));
  const view = { open, step, undo: latest(undo), redo: latest(redo) };
  if (!write("sessionStorage", VIEW, view)) write("sessionStorage", VIEW, { open, step });
}

/** @type {(id: string, draft: Draft) => void} */
const keepDraft = (id, draft) => keep(id, { format: FORMAT, changed: Date.now(), draft });

/** @param {string[]} changed By another tab, whose work Undo here would silently throw away. */
function forgetUndoIfChanged(changed) {
  if (changed.includes(scenarios.get().open ?? "")) setView({ undo: [], redo: [] });
}

addEventListener("beforeunload", (event) => scenarios.get().unsaved.length && event.preventDefault());

/** @returns {Draft | undefined} */
export function openScenario() {
  const { kept, open } = scenarios.get();
  const one = open ? kept[open] : undefined;
  return one && !one.deleted && !isNewer(one) ? withLatestGame(one.draft) : undefined;
}

/** @param {string | null} id With null, the list is shown. */
export function show(id) {
  lastRun = undefined;
  setView({ open: id, step: "Forces", undo: [], redo: [] });
  scrollTo(0, 0);
}

/** @param {string} step */
export const goToStep = (step) => setView({ step });

/**
 * @param {Draft} draft
 * @returns {string} Its id.
 */
export function add(draft) {
  const id = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;
  askToLast();
  keepDraft(id, draft);
  return id;
}

/** @param {string} id It can be restored until another is deleted, or the notice is dismissed. */
export function discard(id) {
  forgetDeleted();
  keep(id, { ...scenarios.get().kept[id], deleted: true });
}

/** @param {string} id */
export const restore = (id) => keep(id, { ...scenarios.get().kept[id], deleted: false });

export function forgetDeleted() {
  for (const [id, kept] of Object.entries(scenarios.get().kept)) if (kept.deleted) keep(id, null);
}

/** @type {Store} The open scenario. */
export const store = {
  get: () => /** @type {Draft} */ (openScenario()),
  set(draft, run) {
    const [{ open, undo }, before] = [scenarios.get(), openScenario()];
    if (!open || !before || JSON.stringify(draft) === JSON.stringify(before)) return;
    if (!run || run !== lastRun) setView({ undo: [...undo, before].slice(-MOST_UNDO), redo: [] });
    lastRun = run;
    keepDraft(open, draft);
  },
  replace: (draft) => store.set(draft),
};

/** @type {(draft: Draft, edit: (outline: Outline) => void) => Draft} */
export function edited(draft, edit) {
  const outline = /** @type {Outline} */ (structuredClone(draft.outline));
  edit(outline);
  return { ...draft, outline };
}

/** @param {"undo" | "redo"} from */
export function travel(from) {
  const [state, now, to] = [scenarios.get(), openScenario(), from === "undo" ? "redo" : "undo"];
  const draft = state[from].at(-1);
  if (!draft || !now || !state.open) return;
  lastRun = undefined;
  setView({ [from]: state[from].slice(0, -1), [to]: [...state[from === "undo" ? "redo" : "undo"], now] });
  keepDraft(state.open, draft);
}
