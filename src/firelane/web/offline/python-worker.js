// The engine, in a thread of its own. It answers {id, body} with {id, text}, as the server's /api does.
import { loadPyodide } from "./pyodide.mjs";

async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status})`);
  return response.arrayBuffer();
}

async function start() {
  const [python, ...zips] = await Promise.all([loadPyodide(), download("packages.zip"), download("firelane.zip")]);
  for (const zip of zips) python.unpackArchive(zip, "zip", { extractDir: "/engine" });
  return python.runPython(`
import sys
sys.path.insert(0, "/engine")
from firelane.web.answering import reply, respond
lambda body: reply(body, respond)[1]`);
}

const started = start();
started.then(
  () => postMessage({ ready: true }),
  (error) => postMessage({ failed: error.message }),
);

onmessage = async ({ data: { id, body } }) => {
  try {
    postMessage({ id, text: (await started)(body) });
  } catch (error) {
    console.error(error);
    const fault = error.message.trim().split("\n").pop();
    postMessage({ id, text: JSON.stringify({ error: `Firelane itself went wrong: ${fault}` }) });
  }
};
