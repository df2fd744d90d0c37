// The way to `firelane.handle`: over HTTP when served, and in a Python worker on a static site.
import { shared, useLayoutEffect, useRef, useState } from "./ui.js";

/** `state` is starting, ready or failed. The rest is start.json: `engine`, `rulesets` and `charts`. */
export const engine = shared({ state: "starting", fault: "" });

const LOST = "Firelane is not answering. Check that firelane serve is still running, and the network.";

let send;

export async function startEngine() {
  const start = await (await fetch("start.json")).json();
  send = start.engine === "server" ? post : inWorker();
  engine.set({ ...start, ...(start.engine === "server" && { state: "ready" }) });
}

/** The response. It never throws: bad input and a lost server both give `{error}`. */
export async function ask(request, route = "api") {
  try {
    return await send(JSON.stringify(request), route);
  } catch {
    return { error: LOST };
  }
}

async function post(body, route) {
  const response = await fetch(route, { method: "POST", body });
  return response.status < 500 ? response.json() : { error: "Firelane itself went wrong. Its terminal says how." };
}

function inWorker() {
  const waiting = new Map();
  const refusal = { error: "Python could not start in this browser." };
  let sent = 0;
  function fail(fault) {
    engine.set({ state: "failed", fault });
    for (const resolve of waiting.values()) resolve(refusal);
  }
  const worker = new Worker("python/worker.js", { type: "module" });
  worker.onerror = (event) => fail(event.message ?? "its files could not be fetched");
  worker.onmessage = ({ data }) => {
    if (data.ready) return engine.set({ state: "ready" });
    if (data.failed) return fail(data.failed);
    waiting.get(data.id)(JSON.parse(data.text));
    waiting.delete(data.id);
  };
  return (body) =>
    new Promise((resolve) => {
      if (engine.get().state === "failed") return resolve(refusal);
      waiting.set(++sent, resolve);
      worker.postMessage({ id: sent, body });
    });
}

/**
 * The response to a request that changes as people tap, or to none. One is out at a time, and those overtaken
 * while waiting are never sent. The last response stays, marked `stale`, so that nothing flickers.
 */
export function useAnswer(request, route) {
  const key = request && JSON.stringify(request);
  const [last, setLast] = useState({});
  const line = useRef({}).current;
  useLayoutEffect(() => {
    line.next = request && { key, request };
    if (!line.busy) work();
    return () => (line.next = null);
  }, [key]);
  async function work() {
    line.busy = true;
    while (line.next) {
      const asked = line.next;
      line.next = null;
      setLast({ ...asked, response: await ask(asked.request, route) });
    }
    line.busy = false;
  }
  return request ? { ...last.response, asked: last.request, stale: last.key !== key } : {};
}

export const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0] % 1e9;
