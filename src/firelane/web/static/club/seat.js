// A seat at a shared battle: taking it from a link, and following the battle for as long as it is held.
import { HOME, read, write } from "../storage.js";
import { shared } from "../ui.js";
import { showFromTheServer, table } from "../battle/game.js";
import { battle, showShared } from "../battle/saved.js";

const KEY = `${HOME} seat`;
// The server answers within 20 s even if nothing has happened, so a longer silence is a dead connection.
const PATIENCE_MS = 26_000;
const RETRY_MS = 700;

/** `trouble` is why the board may be out of date. A link that is `refused` is not tried again. */
export const connection = shared({ trouble: "", refused: false });

/** @type {AbortController | null} The request that is waiting for a change. */
let waiting = null;
let following = 0;

/**
 * Each tab has its own seat, so that one laptop can show the referee's board and a big screen. The browser also
 * remembers the last one, for a tab that has been closed. A browser that stores nothing still plays.
 * @type {(storage: "sessionStorage" | "localStorage") => { token: string, draft?: object, title?: string } | null}
 */
const kept = (storage) => read(storage, KEY);

export const lastSeat = () => kept("localStorage");

/** Takes the seat that the address names, or at the start the one that this tab had before a reload. */
export function followSeatLink() {
  const token = location.hash.match(/^#seat=([\w-]*)/)?.[1];
  const earlier = following ? null : kept("sessionStorage");
  if (token !== undefined) history.replaceState(null, "", "#battle"); // so that onlookers cannot read it
  if (token !== undefined && token !== earlier?.token) takeSeat(token || "none");
  else if (earlier) takeSeat(earlier.token, earlier.draft);
}

/** @type {(token: string, draft?: object) => Promise<void>} */
export async function takeSeat(token, draft) {
  const run = ++following;
  waiting?.abort();
  await showShared({ token, log: null, draft: draft ?? null, players: { computer: [] } });
  table.set({ log: null, side: undefined, view: null, last: null, error: "", dropped: null });
  connection.set({ trouble: "", refused: false });
  while (run === following && battle.get().game?.token === token && !connection.get().refused) await listen(token, run);
}

export const leaveSeat = () => showShared(null);

/** @param {string} token It no longer works, so it is not offered for rejoining. */
export function forgetSeat(token) {
  if (lastSeat()?.token === token) write("localStorage", KEY, null);
}

let wasSeated = false;
battle.watch(() => {
  const { token, draft } = battle.get().game ?? {};
  if (token || wasSeated) write("sessionStorage", KEY, token ? { token, draft } : null);
  if (wasSeated && !token) {
    waiting?.abort();
    table.set({ view: null, last: null, error: "" });
  }
  wasSeated = Boolean(token);
});

/** @type {(token: string, run: number) => Promise<unknown>} */
async function listen(token, run) {
  const { view } = table.get();
  const control = new AbortController();
  const timer = setTimeout(() => control.abort(), PATIENCE_MS);
  waiting = control;
  // After any trouble the whole board is asked for, which comes at once and so shows that the trouble is over.
  const after = view && !connection.get().trouble ? `&after=${view.revision}` : "";
  const answer = await fetch(`api/battle?as=board${after}`, {
    headers: { Authorization: `Bearer ${token}` },
    cache: "no-store",
    signal: control.signal,
  })
    .then((response) => response.json())
    .catch(() => null);
  clearTimeout(timer);
  if (run !== following || battle.get().game?.token !== token) return;
  if (answer && !answer.error) {
    if (!view) write("localStorage", KEY, { token, title: `${answer.name || answer.title}, as ${answer.seat.name}` });
    showFromTheServer(answer);
    return connection.set({ trouble: "" });
  }
  if (control.signal.reason === "woken") return;
  if (answer?.no_seat) forgetSeat(token);
  const trouble = answer?.error ?? "Not connected, so the board may be out of date. Trying again…";
  connection.set({ trouble, refused: Boolean(answer?.no_seat) });
  return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
}

// A phone that has slept may be waiting on a connection that is gone.
const wake = () => document.hidden || waiting?.abort("woken");
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", wake);
