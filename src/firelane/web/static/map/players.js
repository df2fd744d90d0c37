// Who plays each side, and the computer taking its turn. In a shared battle the server has it take its turn.
import { ask, newSeed } from "../engine.js";
import { settings } from "../settings.js";
import { html, shared, toggled, useEffect, useLayoutEffect } from "../ui.js";
import { Chip } from "../parts/basics.js";
import { doing, draftOf, onLog, setDraft, step, table, travel } from "../battle/game.js";
import { battle, isShared, save } from "../battle/saved.js";

/**
 * @import { Side, View } from "./types.js"
 * @typedef {{ computer: string[], paused: boolean, side?: string }} Players
 *   `computer` has the sides that it plays. `side` is whose view is shown, so that a reload asks for it at once.
 */

// Each action stays on screen this long before the computer's next.
const WATCHING_MS = 900;
// A person's last move stays longer, so that they can still turn the unit.
const HANDOVER_MS = 1400;
const COMPUTER = { do: "computer", label: "The computer's dice", values: {}, ask: [], more: [] };

/** `askedAt` is the log for which the computer was last asked. It is never asked twice unless someone says so. */
const asking = shared({ askedAt: null });

/** @returns {Players} */
export const playersNow = () => ({ computer: [], paused: false, ...battle.get().game?.players });

/** @param {View} view */
const hasSecrets = ({ units = {} }) => Object.values(units).some((unit) => unit.hidden || unit.arrives);

/** @param {Partial<Players>} changes They are saved at once, so that a second tap builds on them. */
export async function setPlayers(changes) {
  const [players, token] = [{ ...playersNow(), ...changes }, battle.get().game?.token];
  if (token || !changes.computer) {
    save({ players });
    const { error } = token ? await ask({ token, ...players }, { route: "api/seats" }) : {};
    return error && table.set({ error });
  }
  const people = table.get().view.map.sides.filter((/** @type {Side} */ { name }) => !players.computer.includes(name));
  save({ players: { ...players, side: people.length > 1 ? "spectator" : people[0]?.name } });
  if (people.length < 2 || hasSecrets(await ask(onLog("show", { side: undefined, as: "board" })))) return;
  if (playersNow().side === "spectator") save({ players: { ...playersNow(), side: undefined } });
}

/** @param {{ view: View }} props Two people at one screen each look at their hidden units and reserves in turn. */
export function WhoseView({ view }) {
  const { computer, side } = playersNow();
  const isHotSeat = !view.seat && !view.result && !computer.length && Boolean(side || hasSecrets(view));
  // The screen is about to be handed over, and must not show that side's view when its turn comes again.
  const isOver = isHotSeat && side && side !== "spectator" && side !== view.to_move;
  useEffect(() => void (isOver && setPlayers({ side: "spectator" })), [isOver]);
  const choice = (/** @type {string | undefined} */ whose, /** @type {string} */ label) =>
    html`<${Chip} on=${whose === side} onClick=${() => setPlayers({ side: whose })}>${label}<//>`;
  return (
    isHotSeat &&
    html`
      <div class="chips fill" role="group" aria-label="Whose view">
        ${choice("spectator", "No secrets")} ${view.to_move && choice(view.to_move, `${view.to_move}'s view`)}
        ${choice(undefined, "Everything")}
      </div>
    `
  );
}

/** @param {View} view */
export const isComputersTurn = ({ to_move }) => to_move !== null && playersNow().computer.includes(to_move);

/** One action. With real dice, the keypad opens if the action needs any. */
export async function computerActs() {
  const [draft, seed] = [draftOf(COMPUTER), newSeed()];
  if (table.get().busy) return;
  asking.set({ askedAt: table.get().log });
  const request = doing(draft, { seed, dice: settings.get().realDice ? [] : undefined });
  const { error, handful } = await step(request, computerActs);
  if (error) table.set({ error });
  if (handful) setDraft({ ...draft, throwing: { seed, entered: [] } });
}

/**
 * Has the computer play while it is its turn. It waits after an undo, or it would play the same action again.
 * @param {View} view
 * @param {boolean} held Whether a person is in the middle of something.
 * @returns {boolean} Whether it is waiting to be told to play on.
 */
export function useComputer(view, held) {
  const [{ log, busy }, { askedAt }] = [table.use(), asking.use()];
  const itsTurn = isComputersTurn(view);
  const waiting = itsTurn && (playersNow().paused || Boolean(view.redo) || (askedAt === log && !busy && !isShared()));
  const throwing = battle.use().game?.draft?.offer.do === COMPUTER.do;
  // After a reload too, closing the keypad must not open it again.
  useLayoutEffect(() => void (throwing && asking.set({ askedAt: log })), [throwing]);
  const playing = itsTurn && !waiting && !held && !busy && !isShared();
  useEffect(() => {
    if (!playing) return;
    const last = view.recent.at(-1);
    const unseen = !last || view.unseen;
    const watching = view.phase === "deploy" ? WATCHING_MS / 3 : WATCHING_MS;
    const pause = unseen ? 0 : last.reason || !last.unit ? watching : HANDOVER_MS;
    // Only the tab in front plays, so that two tabs do not race each other.
    const act = () => document.hidden || computerActs();
    const timer = setTimeout(act, pause);
    document.addEventListener("visibilitychange", act);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", act);
    };
  }, [playing, log]);
  return waiting;
}

export function playOn() {
  // The server plays on by itself once it is no longer paused, unless it is waiting after an undo.
  if (!isShared() || table.get().view.redo) computerActs();
  setPlayers({ paused: false });
}

/** Waits for the action that is under way, so that the tap is not lost. */
export async function whenIdle() {
  while (table.get().busy) await new Promise((resolve) => setTimeout(resolve, 20));
}

/** Takes back all that the computer has done since a person last acted, and that action too. */
export async function undoToMyTurn() {
  await whenIdle();
  for (let { view } = table.get(); view.undo; view = table.get().view) {
    await travel("undo");
    if (table.get().view === view || !isComputersTurn(table.get().view)) return;
  }
}

/**
 * A row for each side, to say whether a person or the computer plays it.
 * @param {{ sides: string[], computer: string[], onChange: (computer: string[]) => void }} props
 */
export function WhoPlays({ sides, computer, onChange }) {
  const row = (/** @type {string} */ side, /** @type {number} */ place) => {
    const isComputer = computer.includes(side);
    const choice = (/** @type {boolean} */ on, /** @type {string} */ label) =>
      html`<${Chip} on=${on} onClick=${() => on || onChange(toggled(computer, side))}>${label}<//>`;
    return html`
      <div class="who army-${place}" role="group" aria-label="Who plays ${side}">
        <b>${side}</b>
        ${choice(!isComputer, "Person")} ${choice(isComputer, "Computer")}
      </div>
    `;
  };
  return html`<div class="list">${sides.map(row)}</div>`;
}
