// A request that takes a while. It tells how far it has got, it holds up no other request, and stopping it ends the work.
import { engine } from "./engine.js";

/**
 * @typedef {{ done: number, total: number, stage?: string, figures?: any }} Progress
 * @typedef {(progress: Progress) => void} Tell
 * @typedef {Record<string, any>} Response
 */

const LOST = "Firelane stopped answering. Check that firelane serve is still running, and the network.";
// A second Python takes a lot of a phone's memory, so it is kept only while it is likely to be wanted again.
const KEEP_MS = 120_000;

/**
 * The response. It never throws: bad input, a lost server and a `signal` to stop all give `{error}`.
 * @type {(request: object, tell: Tell, signal: AbortSignal) => Promise<Response>}
 */
export async function askAtLength(request, tell, signal) {
  const send = engine.get().engine === "server" ? fromServer : fromOwnWorker;
  try {
    return await send(JSON.stringify(request), tell, signal);
  } catch {
    return { error: signal.aborted ? "" : LOST };
  }
}

/** @type {(body: string, tell: Tell, signal: AbortSignal) => Promise<Response>} The server stops when we hang up. */
async function fromServer(body, tell, signal) {
  const response = await fetch("api/long", { method: "POST", body, signal });
  if (!response.ok || !response.body) return response.json();
  const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
  let unread = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const events = (unread + decoder.decode(part.value, { stream: true })).split("\n\n");
    unread = events.pop() ?? "";
    for (const event of events) {
      const [, name, data] = /^event: (\w+)\ndata: (.*)$/.exec(event) ?? [];
      if (name === "response") return JSON.parse(data);
      tell(JSON.parse(data));
    }
  }
  return { error: LOST };
}

/** @type {{ worker: Worker, timer: number } | null} */
let idle = null;

function dropIdle() {
  idle?.worker.terminate();
  idle = null;
}

/** @type {(body: string, tell: Tell, signal: AbortSignal) => Promise<Response>} Python cannot be interrupted, so stopping ends it. */
function fromOwnWorker(body, tell, signal) {
  const worker = idle?.worker ?? new Worker("python/worker.js", { type: "module" });
  clearTimeout(idle?.timer);
  idle = null;
  return new Promise((resolve) => {
    /** @param {string} error */
    function end(error) {
      signal.removeEventListener("abort", stop);
      worker.terminate();
      resolve({ error });
    }
    const stop = () => end("");
    const fail = (/** @type {string} */ why) => end(`Python could not start for this (${why}). Close other tabs, and try again.`);
    signal.addEventListener("abort", stop);
    worker.onerror = (event) => fail(event.message ?? "its files could not be fetched");
    worker.onmessage = ({ data }) => {
      if (data.failed) fail(data.failed);
      if (data.soFar) tell(JSON.parse(data.soFar));
      if (!data.text) return;
      signal.removeEventListener("abort", stop);
      dropIdle();
      idle = { worker, timer: setTimeout(dropIdle, KEEP_MS) };
      resolve(JSON.parse(data.text));
    };
    worker.postMessage({ id: 1, body, long: true });
  });
}
