// Playing: each step goes to the referee with the log, and what comes back is added to it.
// In a shared battle the server has the log. A step goes with the seat's token instead, and `log` only names a revision.
import { ask, engine, keepForNextVisit, newSeed } from "../engine.js";
import { settings } from "../settings.js";
import { isBlank, shared } from "../ui.js";
import { download } from "../parts/files.js";
import { battle, begin, isShared, save } from "./saved.js";

/** `view` is the referee's account of `log` as `side` knows it, and `last` the explained result of the latest step. */
export const table = shared({ log: null, side: undefined, view: null, last: null, error: "", busy: false, dropped: null });

/** The keys with which a request says which battle it is about, and whose view of it is wanted. */
export const thisBattle = () => ({ log: table.get().log, side: table.get().side, token: battle.get().game?.token });
export const onLog = (command, more) => ({ action: "battle", command, ...thisBattle(), ...more });

/** Whoever holds a battle in their own browser is its referee. */
export const isReferee = (view) => !view.seat || view.seat.role === "referee";

export function setDraft(draft) {
  if (table.get().dropped) table.set({ dropped: null });
  return save({ draft });
}

let showing = null;

/**
 * The side whose view is shown, if some units must stay secret: the person's, in a game against the computer.
 * Until the sides have been picked, it is what both can see. Two people at one screen get that too, unless the side
 * that is to move has asked for its own view.
 */
export function sideToShow(view) {
  const { map, result, seat, to_move } = view;
  const { players } = battle.get().game ?? {};
  if (!map || result || seat) return undefined;
  if (!players) return "spectator";
  if (players.computer.length === 1) return map.sides.find(({ name }) => name !== players.computer[0]).name;
  return players.side && players.side !== to_move ? "spectator" : players.side;
}

/** Follows a log that changed from outside, at the start or in another tab, and a change of the side to show. */
async function follow() {
  const [log, shown] = [battle.get().game?.log ?? null, table.get()];
  const isShown = log === shown.log && (!shown.view || sideToShow(shown.view) === shown.side);
  const canAsk = engine.get().engine && engine.get().state !== "failed";
  if (!canAsk || isShared() || isShown || (log && log === showing)) return;
  showing = log;
  const show = (side) => ask(onLog("show", { log, side, as: "board" }));
  let side = log === shown.log && shown.view ? sideToShow(shown.view) : battle.get().game?.players?.side;
  let view = log && (await show(side));
  if (view && !view.error && sideToShow(view) !== side) {
    side = sideToShow(view);
    view = await show(side);
  }
  showing = null;
  if (!isShared() && log === (battle.get().game?.log ?? null)) {
    const last = log === shown.log ? table.get().last : null;
    table.set({ log, side, view: view?.error ? null : view, last, error: view?.error ?? "", dropped: null });
  }
  follow();
}
battle.watch(follow);
engine.watch(follow);

let keptView = null;
table.watch(({ view }) => {
  if (view && !view.seat && view !== keptView) keepForNextVisit(onLog("show", { as: "board" }), view);
  keptView = view;
});

export function showAgain() {
  table.set({ log: null, error: "" });
  follow();
}

/** Starts on a new or imported log. Gives the fault, if there is one. */
export async function open(request) {
  const view = await ask({ action: "battle", as: "board", ...request });
  if (view.error) return view.error;
  if (battle.get().game) return "Another tab has started a battle. Put that one away first.";
  const log = request.log ?? view.append;
  if (!view.map) table.set({ log, side: undefined, view, last: null, error: "" });
  begin(log);
  scrollTo(0, 0);
}

function withChanges(view, changes) {
  const units = { ...view.units };
  for (const [name, changed] of Object.entries(changes.units)) {
    if (changed) units[name] = { ...units[name], ...changed };
    else delete units[name];
  }
  return { ...view, ...changes, units };
}

/** Shows what the server says of a shared battle: all of the board, or what has changed `after` a revision. */
export function showFromTheServer(changes) {
  const { view, last, dropped } = table.get();
  const isWhole = changes.after === undefined;
  if (!isWhole && changes.after !== view?.revision) return;
  const next = isWhole ? { warnings: [], ...changes } : withChanges(view, changes);
  const [log, isSame] = [`revision ${next.revision}`, next.revision === view?.revision];
  const { draft } = battle.get().game;
  table.set({ log, view: next, last: isSame ? last : null, dropped: isSame ? dropped : null });
  save({ log, players: next.players, draft: draft && isOvertaken(draft, next, isSame || !view) ? null : draft });
}

/** Whether a draft has been carried out, or is for something that has since been settled or played on from. */
function isOvertaken({ id, owed, values, throwing }, view, isSame) {
  if (throwing) return throwing.correct && !isSame;
  return id === view.taken || (Boolean(owed) && !view.owed.some((one) => one.id === values.id));
}

export const wasRecorded = (response) => Boolean(response.append || response.recorded);

/** Adds a response to the log that it was asked about, unless that log has moved on since. */
export function record(asked, response) {
  if (asked.token) {
    if (asked.token !== battle.get().game?.token) return;
    showFromTheServer(response);
    const last = { ...response, isUndo: asked.command === "undo" };
    if (table.get().view.revision === response.revision) table.set({ last, error: "" });
    save({ draft: null });
    return scrollTo(0, 0);
  }
  const { log, side, view } = table.get();
  if (asked.log !== log || log !== battle.get().game?.log) return;
  if (asked.side !== side) return save({ log: log + response.append, draft: null });
  const whole = view.torn ? log.slice(0, log.lastIndexOf(view.torn)) : log;
  const next = whole + response.append;
  table.set({ log: next, view: withChanges(view, response), last: response, error: "", dropped: null });
  save({ log: next, draft: null });
  if (asked.do !== "computer") scrollTo(0, 0);
}

/** A second tap while the first is being answered is ignored. If no answer comes, `dropped` offers to `retry`. */
export async function step(request, retry) {
  if (table.get().busy) return {};
  table.set({ busy: true, dropped: null });
  const response = await ask(request);
  table.set({ busy: false, dropped: response.lost ? { error: response.error, retry } : null });
  if (response.lost) return {};
  if (wasRecorded(response)) record(request, response);
  return response;
}

export async function travel(direction) {
  const request = onLog(direction, { revision: table.get().view.revision, as: "board" });
  const { error } = await step(request, () => travel(direction));
  if (error) table.set({ error });
}

/** The server acts only once on each draft's `id`, and it alone rolls a player's dice. */
export function doing(draft, more) {
  const { view } = table.get();
  const seated = view.seat && { request: draft.id, ...(!isReferee(view) && { seed: undefined }) };
  const { revision } = view;
  return onLog("do", { do: draft.offer.do, inputs: inputsOf(draft), revision, as: "board", ...more, ...seated });
}

export const inputsOf = ({ values }) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => !isBlank(value)));

const newId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;

export const draftOf = (offer, unit = null) => ({ offer, unit, values: offer.values, ...(isShared() && { id: newId() }) });

export const offersFor = (unit) => ({ action: "unit-offers", ...thisBattle(), unit });

/** Opens a unit's sheet on its likeliest action. One that has none for this seat is only described. */
export async function openUnit(name) {
  const asked = offersFor(name);
  const { offers, error } = await step(asked, () => openUnit(name));
  if (error) table.set({ error });
  const { log, draft } = battle.get().game ?? {};
  if (!offers || draft || (asked.log !== log && !asked.token)) return;
  if (offers.length) setDraft(draftOf(offers[0], name));
  else table.set({ described: name });
}

/** Resolves a draft. If the referee refuses, its form opens with the reason. */
export async function resolve(draft, { real, ...more }) {
  if (real) return setDraft({ ...draft, error: "", throwing: { seed: newSeed(), entered: [], ...more } });
  const { error, no_shot, already } = await step(doing(draft, { seed: newSeed(), ...more }), () => resolve(draft, more));
  if (already) setDraft(null);
  else if (error || no_shot) setDraft({ ...draft, error });
}

/** Opens the keypad on a face or result of the last action. The record changes only once it is complete again. */
export function correct(place, results = false) {
  const throwing = { seed: newSeed(), correct: true, entered: [{ change: place }], results };
  setDraft({ ...draftOf({ label: "Correct the last action", values: {} }), throwing });
}

/** An offer with nothing to ask takes one tap. */
export function take(offer) {
  const draft = draftOf(offer);
  if (offer.ask.length || offer.danger || offer.repeat) return setDraft(draft);
  return resolve(draft, { real: settings.get().realDice });
}

export const fileName = (title, suffix) =>
  `${title?.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60) || "battle"}.${suffix}`;
export const exportLog = (log, title) => download(fileName(title, "jsonl"), log, "application/jsonl");
export const exportBattle = () => exportLog(battle.get().game.log, table.get().view?.name);
