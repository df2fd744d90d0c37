// The scenarios that this browser keeps, and the one that is open. Each is stored at every change, under its own key.
import { withLatestGame } from "../games.js";
import { askToLast } from "../lasting.js";
import { HOME } from "../settings.js";
import { shared } from "../ui.js";

/**
 * @import { Draft, Outline, Store } from "./types.js"
 * @typedef {{ format: number, changed: number, draft: Draft, deleted?: boolean }} Kept
 * @typedef {{ open: string | null, step: string, undo: Draft[], redo: Draft[] }} View What one tab is doing.
 */

const FORMAT = 1;
const PREFIX = `${HOME} scenario `;
const VIEW = `${HOME} preparing`;
const MOST_UNDO = 100;
// Undo survives a reload as far back as fits in this many characters.
const MOST_STORED_UNDO = 500_000;

/** @type {(storage: "localStorage" | "sessionStorage", key: string) => any} */
export function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(storage: "localStorage" | "sessionStorage", key: string, value: unknown) => boolean} */
export function write(storage, key, value) {
  try {
    if (value) window[storage].setItem(key, JSON.stringify(value));
    else window[storage].removeItem(key);
    return true;
  } catch {
    return false;
  }
}

/** @returns {Record<string, Kept>} */
function readAll() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const all = keys.map((key) => [key.slice(PREFIX.length), read("localStorage", key)]);
    return Object.fromEntries(all.filter(([, kept]) => kept?.format));
  } catch {
    return {};
  }
}

/** @param {Kept} kept */
export const isNewer = (kept) => kept.format > FORMAT;

/** @type {{ get: () => State, use: () => State, set: (changes: Partial<State>) => void }} */
export const scenarios = shared({
  ...{ open: null, step: "Forces", undo: [], redo: [] },
  ...read("sessionStorage", VIEW),
  kept: readAll(),
  unsaved: [],
});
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

/** @type {(id: string, kept: Kept | null) => void} */
function keep(id, kept) {
  const { [id]: _, ...others } = scenarios.get().kept;
  const unsaved = scenarios.get().unsaved.filter((other) => other !== id);
  const written = write("localStorage", PREFIX + id, kept);
  scenarios.set({
    kept: kept ? { ...others, [id]: kept } : others,
    unsaved: written || !kept ? unsaved : [...unsaved, id],
  });
}

/** @type {(id: string, draft: Draft) => void} */
const keepDraft = (id, draft) => keep(id, { format: FORMAT, changed: Date.now(), draft });

/** Takes up what other tabs have stored. What could not be stored exists only here, so it stays. */
function catchUp() {
  const { kept, unsaved, open } = scenarios.get();
  const now = { ...readAll(), ...Object.fromEntries(unsaved.map((id) => [id, kept[id]])) };
  const same = (/** @type {string} */ id) => JSON.stringify(now[id]) === JSON.stringify(kept[id]);
  if (Object.keys({ ...kept, ...now }).every(same)) return;
  scenarios.set({ kept: now });
  // Undo here would silently throw the other tab's work away.
  if (open && !same(open)) setView({ undo: [], redo: [] });
}
addEventListener("storage", ({ key }) => (key ?? PREFIX).startsWith(PREFIX) && catchUp());
addEventListener("pageshow", catchUp);
document.addEventListener("visibilitychange", catchUp);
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

/**
 * Changes the open scenario, as one step that Undo takes back.
 * @param {(outline: Outline) => void} edit It changes a copy in place.
 */
export const changeScenario = (edit) => store.set(edited(store.get(), edit));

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
