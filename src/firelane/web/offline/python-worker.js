// The engine, in a thread of its own. It answers {id, body} with {id, text}, as the server's /api does.
// For a `long` request it first sends each {id, soFar}, as /api/long does.
// `firelane site` writes two values above: the engine's VERSION, and BUNDLE_OF, which gives the bundle that holds
// each module that is loaded only when it is needed. A worker named "snapshot" stores one, and answers nothing.
import createPyodideModule from "./pyodide.asm.mjs";
import { loadPyodide } from "./pyodide.mjs";
import { download, startPython, storeSnapshot, unpack } from "./starting.js";

const site = { version: VERSION, loadPyodide, createPyodideModule };

async function start() {
  const { python, cold } = await startPython(site);
  const answer = python.runPython("lambda body, tell: reply(body, with_progress(respond, tell) if tell else respond)[1]");
  return { python, cold, answer };
}

const started = self.name === "snapshot" ? storeSnapshot(site) : start();
started.then(
  (engine) => postMessage({ ready: true, cold: engine?.cold }),
  (error) => postMessage({ failed: error.message }),
);

const NOT_KEPT = JSON.stringify({
  error: "This needs a part of Firelane that this browser has not saved yet. Connect to the network, and try again.",
  lost: true,
});
const unpacked = new Set();

// A request changes nothing in the engine, so one that stops for want of a module can simply be made again.
async function respond(body, tell) {
  const { python, answer } = await started;
  try {
    return answer(body, tell);
  } catch (error) {
    const name = error.type === "ModuleNotFoundError" && BUNDLE_OF[python.runPython("sys.last_exc.name")];
    if (!name || unpacked.has(name)) throw error;
    const files = await download(name).catch(() => null);
    if (!files) return NOT_KEPT;
    if (!unpacked.has(name)) unpack(python.FS, files);
    unpacked.add(name);
    python.runPython("import importlib; importlib.invalidate_caches()");
    return respond(body, tell);
  }
}

onmessage = async ({ data: { id, body, long } }) => {
  const tell = long ? (soFar) => postMessage({ id, soFar }) : undefined;
  try {
    postMessage({ id, text: await respond(body, tell) });
  } catch (error) {
    console.error(error);
    const fault = error.message.trim().split("\n").pop();
    postMessage({ id, text: JSON.stringify({ error: `Firelane itself went wrong: ${fault}` }) });
  }
};
