// The engine, in a thread of its own. It answers {id, body} with {id, text}, as the server's /api does.
// `firelane site` writes ZIP_OF above: the zip that holds each module which is loaded only when it is needed.
import { loadPyodide } from "./pyodide.mjs";

async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status})`);
  return response.arrayBuffer();
}

async function start() {
  const [python, ...zips] = await Promise.all([loadPyodide(), download("packages.zip"), download("firelane.zip")]);
  for (const zip of zips) python.unpackArchive(zip, "zip", { extractDir: "/engine" });
  const answer = python.runPython(`
import sys
sys.path.insert(0, "/engine")
from firelane.web.answering import reply, respond
lambda body: reply(body, respond)[1]`);
  return { python, answer };
}

const started = start();
started.then(
  () => postMessage({ ready: true }),
  (error) => postMessage({ failed: error.message }),
);

const NOT_KEPT = JSON.stringify({
  error: "This needs a part of Firelane that this browser has not saved yet. Connect to the network, and try again.",
  lost: true,
});
const unpacked = new Set();

// A request changes nothing in the engine, so one that stops for want of a module can simply be made again.
async function respond(body) {
  const { python, answer } = await started;
  try {
    return answer(body);
  } catch (error) {
    const name = error.type === "ModuleNotFoundError" && ZIP_OF[python.runPython("sys.last_exc.name")];
    if (!name || unpacked.has(name)) throw error;
    const zip = await download(name).catch(() => null);
    if (!zip) return NOT_KEPT;
    if (!unpacked.has(name)) python.unpackArchive(zip, "zip", { extractDir: "/engine" });
    unpacked.add(name);
    python.runPython("import importlib; importlib.invalidate_caches()");
    return respond(body);
  }
}

onmessage = async ({ data: { id, body } }) => {
  try {
    postMessage({ id, text: await respond(body) });
  } catch (error) {
    console.error(error);
    const fault = error.message.trim().split("\n").pop();
    postMessage({ id, text: JSON.stringify({ error: `Firelane itself went wrong: ${fault}` }) });
  }
};
