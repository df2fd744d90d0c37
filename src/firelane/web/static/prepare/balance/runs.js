// The balance that is being worked out, and the last few results. They outlast a change of screen, and a reload.
import { askAtLength } from "../../longwork.js";
import { inForce } from "../../settings.js";
import { HOME, read, write } from "../../storage.js";
import { shared } from "../../ui.js";
import { wholeScenario } from "../questions.js";

/**
 * @import { Draft, Outline } from "../types.js"
 * @import { Progress } from "../../longwork.js"
 *
 * @typedef {{ label: string, text: string, chance: number, interval: [number, number] | null }} Chance
 * @typedef {{ change: string, result: string, scenario: Outline | null }} Remedy `scenario` has the change made.
 * @typedef {Record<string, any>[][]} Sections
 * @typedef {{ document: Sections, head: Sections, details: Sections, chances: Chance[], remedies: Remedy[],
 *   advice: string[], typical: { seed: number, text: string } | null }} Figures
 * @typedef {{ games?: string, tactics?: Record<string, string> }} Options `tactics` are by the place of each side.
 * @typedef {{ scenario: Outline, games?: string, tactics?: Record<string, string>, rulings: object, rules?: string }} Asked
 * @typedef {{ id: string, key: string, asked: Asked, figures?: Figures, finished?: boolean, error?: string }} Run
 * `id` is the kept scenario's.
 * @typedef {{ id: string, key: string, change: string, before: Outline, after: Outline }} Applied
 * @typedef {{ runs: Run[], going: (Partial<Progress> & { id: string, key: string, secondsLeft?: number }) | null,
 *   options: Record<string, Options>, applied: Applied | null }} State
 */

const STORED = `${HOME} balance 1`;
const MOST_RUNS = 4;
const SECONDS_TO_JUDGE = 5;

/** @type {{ get: () => State, use: () => State, set: (changes: Partial<State>) => void }} The latest run is first. */
export const balances = shared({ runs: [], options: {}, ...read("sessionStorage", STORED), going: null, applied: null });

/** @type {AbortController | undefined} */
let stopper;

function keep() {
  const { runs, options } = balances.get();
  write("sessionStorage", STORED, { runs, options }) || write("sessionStorage", STORED, { options });
}
addEventListener("pagehide", keep);

/** @type {(id: string, changes: Options) => void} */
export function setOptions(id, changes) {
  const { options } = balances.get();
  balances.set({ options: { ...options, [id]: { ...options[id], ...changes } } });
}

/** @type {(id: string, draft: Draft) => Asked} */
export function askedFor(id, draft) {
  // The name and the notes change no game, so the figures outlast a change to them.
  const { name: _, notes: __, ...scenario } = wholeScenario(draft);
  const { games, tactics = {} } = balances.get().options[id] ?? {};
  const named = scenario.side.flatMap(({ name }, place) => (tactics[place] ? [[name, tactics[place]]] : []));
  return { scenario, games: games || undefined, tactics: Object.fromEntries(named), ...inForce(draft.gameId) };
}

/** @param {Asked} asked Equal for two requests that give the same figures. */
export const keyOf = (asked) => JSON.stringify(asked, (key, value) => (key === "briefing" ? undefined : value));

/** @type {(id: string, draft: Draft) => Sections | undefined} The finished balance of a scenario as it now stands. */
export function reportOf(id, draft) {
  const key = keyOf(askedFor(id, draft));
  const run = balances.get().runs.find((one) => one.id === id && one.key === key && one.finished);
  return run?.figures?.document.map((blocks) => blocks.filter(({ svg }) => !svg));
}

/** @param {Run} run It becomes the latest. */
export function put(run) {
  const others = balances.get().runs.filter(({ id, key }) => id !== run.id || key !== run.key);
  balances.set({ runs: [run, ...others].slice(0, MOST_RUNS) });
}

export function stop() {
  stopper?.abort();
  balances.set({ going: null });
  keep();
}

/** @type {(id: string, draft: Draft) => Promise<void>} One runs at a time, so this stops any other. */
export async function start(id, draft) {
  stopper?.abort();
  stopper = new AbortController();
  const [{ signal }, asked] = [stopper, askedFor(id, draft)];
  /** @type {Run} */
  let run = { id, key: keyOf(asked), asked };
  put(run);
  balances.set({ going: { id, key: run.key } });
  /** @type {{ done: number, time: number } | undefined} */
  let first;
  /** @param {Progress} progress */
  function tell({ figures, ...progress }) {
    if (signal.aborted) return;
    // Starting Python and studying the ground are slow, so the pace is measured from the end of the first game.
    if (!first?.done) first = { done: progress.done, time: performance.now() };
    const [seconds, done] = [(performance.now() - first.time) / 1000, progress.done - first.done];
    const secondsLeft = seconds > SECONDS_TO_JUDGE && done > 0 ? ((progress.total - progress.done) * seconds) / done : 0;
    balances.set({ going: { id, key: run.key, ...progress, secondsLeft } });
    run = { ...run, figures: figures ?? run.figures };
    put(run);
  }
  const { error, figures } = await askAtLength({ action: "balance", ...asked, width: innerWidth - 24 }, tell, signal);
  if (signal.aborted) return;
  put({ ...run, error, figures: figures ?? run.figures, finished: !error });
  stop();
}
