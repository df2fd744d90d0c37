// The way to `firelane.handle`: over HTTP when served, and in a Python worker on a static site.
import { withGameText } from "./kept-games.js";
import { keepAnswer, recallAnswer } from "./recall.js";
import { shared, useLayoutEffect, useRef, useState } from "./ui.js";

/** `state` is starting, ready or failed. The rest is start.json: `engine`, `version`, `rulesets` and `charts`. */
export const engine = shared({ state: "starting", fault: "" });

const LOST = "Firelane is not answering. Check the Wi-Fi, and that Firelane is still running on the computer.";

const GRACE_MS = 3000;
const PATIENCE_MS = 15_000;

let send;

/** index.html loads this file first, so that Python starts while the rest of the page is loading. */
export const engineStarted = startEngine();

async function startEngine() {
  const start = await (await fetch("start.json")).json();
  send = start.engine === "server" ? post : inWorker();
  engine.set({ ...start, ...(start.engine === "server" && { state: "ready" }) });
}

/** The response. It never throws: bad input, a lost server and a `signal` to stop all give `{error}`. */
export async function ask({ token = "", ...given }, { route = token ? "api/battle" : "api", signal } = {}) {
  const request = withGameText(given);
  try {
    const answered = send(JSON.stringify(request), route, signal, token);
    return await (slotOf(request) ? orRecalled(request, answered) : answered);
  } catch {
    return signal?.aborted ? { error: "" } : { error: LOST, lost: true };
  }
}

// The requests that make up a first screen. None of them rolls a die.
function slotOf({ action, command, as, cells }) {
  const shows = (["odds", "rules", "tables"].includes(action) && !cells) || (action === "battle" && command === "show");
  return shows && engine.get().engine === "browser" && `${action}-${as}`;
}

const questionOf = (request) => `${engine.get().version} ${JSON.stringify(request)}`;

/** Keeps the answer to a request for the next visit. */
export function keepForNextVisit(request, response) {
  if (slotOf(request) && !("error" in response)) keepAnswer(slotOf(request), questionOf(request), response);
}

async function orRecalled(request, answered) {
  answered.then((response) => keepForNextVisit(request, response));
  return (engine.get().state === "starting" && (await recallAnswer(slotOf(request), questionOf(request)))) || answered;
}

async function post(body, route, signal, token) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const patience = signal ?? AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(route, { method: "POST", headers, body, signal: patience });
  if (response.status < 500) return response.json();
  return { error: "Firelane itself went wrong. Its terminal says how.", lost: true };
}

function inWorker() {
  const waiting = new Map();
  const refusal = { error: "Python could not start in this browser." };
  let [worker, sent] = [null, 0];
  function fail(fault) {
    engine.set({ state: "failed", fault });
    for (const { resolve } of waiting.values()) resolve(refusal);
  }
  function start() {
    worker = new Worker("python/worker.js", { type: "module" });
    worker.onerror = (event) => fail(event.message ?? "its files could not be fetched");
    worker.onmessage = ({ data }) => {
      if (data.ready) return engine.set({ state: "ready", cold: data.cold });
      if (data.failed) return fail(data.failed);
      waiting.get(data.id)?.resolve(JSON.parse(data.text));
      waiting.delete(data.id);
    };
    for (const [id, { body }] of waiting) worker.postMessage({ id, body });
  }
  // Python cannot be interrupted here, so work that is no longer wanted and drags on costs a fresh start.
  function abandon(id) {
    if (!waiting.has(id) || engine.get().state !== "ready") return;
    worker.terminate();
    waiting.get(id).resolve({ error: "" });
    waiting.delete(id);
    engine.set({ state: "starting" });
    start();
  }
  start();
  return (body, _, signal) =>
    new Promise((resolve) => {
      if (engine.get().state === "failed") return resolve(refusal);
      const id = ++sent;
      waiting.set(id, { body, resolve });
      worker.postMessage({ id, body });
      signal?.addEventListener("abort", () => setTimeout(abandon, GRACE_MS, id));
    });
}

/**
 * The response to a request that changes as people tap, or to none. One is out at a time, and those overtaken
 * while waiting are never sent. The last response stays, marked `stale`, so that nothing flickers.
 * A `slow` one is stopped when it is overtaken. One that was dropped has `retry`.
 */
export function useAnswer(request, { route, slow } = {}) {
  const [tries, setTries] = useState(0);
  const key = request && `${tries} ${JSON.stringify(withGameText(request))}`;
  const [last, setLast] = useState({});
  const line = useRef({}).current;
  useLayoutEffect(() => {
    line.next = request && { key, request };
    if (!line.busy) work();
    return () => {
      line.next = null;
      line.out?.abort();
    };
  }, [key]);
  async function work() {
    line.busy = true;
    while (line.next) {
      const asked = line.next;
      line.next = null;
      line.out = slow ? new AbortController() : null;
      setLast({ ...asked, response: await ask(asked.request, { route, signal: line.out?.signal }) });
    }
    line.busy = false;
  }
  const retry = last.response?.lost && (() => setTries(tries + 1));
  return request ? { ...last.response, asked: last.request, stale: last.key !== key, retry } : {};
}

export const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0] % 1e9;
