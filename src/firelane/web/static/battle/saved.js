// The battle in the browser's storage. `game` is {log, draft}: the CLI's file, and whatever is half done.
// A game on a map also has `players`, which says who plays each side.
// While this tab has a seat at a shared battle, `game` is that one. It has a `token`, and is never stored here.
//
// Each write checks, in the same transaction, that storage still holds the stamp that this tab last saw.
// That needs no Web Locks, so a second tab cannot overwrite the first even over plain HTTP.
import { askToLast } from "../lasting.js";
import { HOME } from "../storage.js";
import { shared } from "../ui.js";

const FORMAT = 1;

/** `unsaved` is why the last write failed. `shelf` holds the battles that were put away. */
export const battle = shared({ game: null, shelf: [], unsaved: "", overtaken: false, newer: 0, writing: 0 });

const otherTabs = new BroadcastChannel(HOME);
let database;
let own = null;
let stored = { stamp: 0, log: null };
let queue = Promise.resolve();
const inTurn = (job) => (queue = queue.then(job).catch(console.error));

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Runs `work` on the store, all or nothing. */
async function transact(mode, work) {
  const opening = database ? null : indexedDB.open(HOME, 1);
  if (opening) {
    opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
    database = await result(opening);
    database.onclose = () => (database = null);
  }
  const transaction = database.transaction("kept", mode, { durability: "strict" });
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("the write was stopped"));
  });
  const worked = work(transaction.objectStore("kept"));
  worked.catch(() => transaction.error || transaction.abort()).catch(() => {});
  return (await Promise.all([worked, ended]))[0];
}

async function load() {
  const [head = {}, log = null, shelf] = await transact("readonly", (store) =>
    Promise.all(
      [store.get("head"), store.get("log"), store.getAll(IDBKeyRange.bound("shelf ", "shelf ~"))].map(result),
    ),
  );
  if ((head.format ?? 1) > FORMAT) return battle.set({ newer: head.format });
  stored = { stamp: head.stamp ?? 0, log };
  own = log && { log, draft: head.draft ?? null, players: head.players };
  battle.set(isShared() ? { shelf } : { game: own, shelf });
}

export const isShared = () => Boolean(battle.get().game?.token);

/** Shows a shared battle in place of this browser's own, which waits untouched. With none, the own one returns. */
export const showShared = (game) =>
  inTurn(() => {
    if (!isShared()) own = battle.get().game;
    battle.set({ game: game ?? own });
  });

export function openSaved() {
  // What could not be saved exists only here, so nothing may replace it.
  const refresh = () => inTurn(() => battle.get().unsaved || load());
  otherTabs.onmessage = refresh;
  addEventListener("beforeunload", (event) => battle.get().unsaved && event.preventDefault());
  return refresh();
}

/** Whether it was written. If another tab got there first, this one takes up its game instead. */
async function write(game, also) {
  if (isShared()) return false;
  try {
    const written = await transact("readwrite", async (store) => {
      const head = await result(store.get("head"));
      if ((head?.stamp ?? 0) !== stored.stamp || (head?.format ?? 1) > FORMAT) return false;
      store.put({ format: FORMAT, stamp: stored.stamp + 1, draft: game?.draft, players: game?.players }, "head");
      if ((game?.log ?? null) !== stored.log) store.put(game?.log ?? null, "log");
      also?.(store);
      return true;
    });
    if (written) {
      stored = { stamp: stored.stamp + 1, log: game?.log ?? null };
      battle.set({ unsaved: "", overtaken: false });
      otherTabs.postMessage("changed");
    } else if (battle.get().unsaved || battle.get().newer) {
      battle.set({ unsaved: "Another tab or version holds this browser's saved battle" });
    } else {
      await load();
      battle.set({ overtaken: true });
    }
    return written;
  } catch (error) {
    const full = error.name === "QuotaExceededError";
    battle.set({
      unsaved: full ? "This browser's storage is full" : "This browser is not letting the page store anything",
    });
    return false;
  }
}

/** Change the game at once, and save it. */
export function save(changes) {
  if (isShared()) return Promise.resolve(battle.set({ game: { ...battle.get().game, ...changes } }));
  const writing = (more) => ({ writing: battle.get().writing + more });
  battle.set({ game: { ...battle.get().game, ...changes }, ...writing(1) });
  return inTurn(() => write(battle.get().game)).then(() => battle.set(writing(-1)));
}

export function begin(log) {
  askToLast();
  return save({ log, draft: null });
}

const moving = (game, also) => inTurn(async () => (await write(game(), also)) && load());

export function putAway(title) {
  if (isShared()) return showShared(null);
  const entry = { key: `shelf ${new Date().toISOString()}`, title, when: Date.now(), ...battle.get().game };
  return moving(
    () => null,
    (store) => store.put(entry, entry.key),
  );
}

export const takeDown = ({ key, log, draft, players }) =>
  moving(
    () => ({ log, draft, players }),
    (store) => store.delete(key),
  );
export const discard = ({ key }) =>
  moving(
    () => battle.get().game,
    (store) => store.delete(key),
  );
