// The page's side of the service worker: is the site kept for use with no network, and is there a newer one?
import { engine } from "./engine.js";
import { shared } from "./ui.js";

/** `state` is saving, kept, failed or insecure, and unset when served. */
export const offline = shared({ state: null, newer: false });

function askWorker(worker, message) {
  const channel = new MessageChannel();
  worker.postMessage(message, [channel.port2]);
  return new Promise((resolve) => (channel.port1.onmessage = ({ data }) => resolve(data)));
}

const pythonHasLoaded = () =>
  new Promise((resolve) => {
    const look = ({ state }) => state !== "starting" && resolve();
    engine.watch(look);
    look(engine.get());
  });

// The next visit starts from it. If it cannot be stored, that visit starts from cold, as this one did.
let snapshot;
function storeSnapshot() {
  snapshot ??= new Promise((resolve) => {
    const worker = new Worker("python/worker.js", { type: "module", name: "snapshot" });
    worker.onmessage = worker.onerror = () => resolve(worker.terminate());
  });
  return snapshot;
}

// Asking for a report makes the worker fetch what it lacks, which must not hold up the first answer.
async function check() {
  await pythonHasLoaded();
  const { active } = await navigator.serviceWorker.ready;
  const { kept, newer } = await askWorker(active, "report");
  if (kept && engine.get().cold) await storeSnapshot();
  offline.set({ state: kept ? "kept" : "failed", newer });
}

export async function keepOffline() {
  if (!navigator.serviceWorker) return offline.set({ state: "insecure" });
  offline.set({ state: "saving" });
  const fail = () => offline.get().state === "saving" && offline.set({ state: "failed" });
  navigator.serviceWorker.addEventListener("controllerchange", check);
  addEventListener("online", check);
  check();
  try {
    const { installing, active } = await navigator.serviceWorker.register("firelane-worker.js");
    if (!active) installing?.addEventListener("statechange", () => installing.state === "redundant" && fail());
  } catch {
    if (!navigator.serviceWorker.controller) fail();
  }
}

export async function takeNewer() {
  await askWorker((await navigator.serviceWorker.ready).active, "adopt");
  location.reload();
}
