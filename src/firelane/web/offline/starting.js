// Starting Python in a worker: from cold on a first visit, and afterwards from a snapshot of its memory.
//
// Most of a cold start is importing the engine. So once, in the background, a second worker imports it all and stores
// its memory in the browser. Snapshots are an experimental part of Pyodide, whose release is pinned by hash.

/**
 * @typedef {{path: string, bytes: Uint8Array<ArrayBuffer>}} PackedFile
 * @typedef {{mkdirTree(path: string): void, writeFile(path: string, bytes: Uint8Array, how: object): void}} Files
 * @typedef {{FS: Files, runPython(code: string): any, makeMemorySnapshot(): Uint8Array<ArrayBuffer>}} Python
 * @typedef {{FS: Files, growMemory(bytes: number): void}} Module
 * @typedef {{preRun: ((module: Module) => void)[], locateFile(path: string): string, INITIAL_MEMORY?: number}} Settings
 * @typedef {object} Site
 * @property {string} version
 * @property {(options: object) => Promise<Python>} loadPyodide
 * @property {(settings: object) => Promise<Module>} createPyodideModule
 */

const STORE = `firelane snapshot ${new URL(".", location.href).pathname}`;
const IMPORT = `
import sys
sys.path.insert(0, "/engine")
from firelane.service.long_work import with_progress
from firelane.web.answering import reply, respond`;

/**
 * The files of a bundle, which compile.mjs makes: a line of JSON with their names and sizes, and then their bytes.
 * @param {string} name
 * @returns {Promise<PackedFile[]>}
 */
export async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status})`);
  const unzipped = new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
  const bytes = new Uint8Array(await unzipped.arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return sizes.map(([path, size]) => {
    end += size;
    return { path: `/engine/${path}`, bytes: bytes.subarray(end - size, end) };
  });
}

/**
 * @param {Files} disk
 * @param {PackedFile[]} files
 */
export function unpack(disk, files) {
  for (const folder of new Set(files.map(({ path }) => path.replace(/\/[^/]*$/, "")))) disk.mkdirTree(folder);
  for (const { path, bytes } of files) disk.writeFile(path, bytes, { canOwn: true });
}

/**
 * @param {Site} site
 * @param {object} options
 */
async function load({ loadPyodide, createPyodideModule }, options) {
  const bundles = Promise.all(["packages.bundle", "firelane.bundle"].map(download));
  /** @param {Settings} settings */
  async function create(settings) {
    const files = (await bundles).flat();
    // Compiled modules are linked before Python starts, so that they lie at the same addresses as in the snapshot.
    // There is no file system yet, so each is fetched from an address.
    const compiled = files.filter(({ path }) => path.endsWith(".so"));
    const addresses = new Map(compiled.map(({ path, bytes }) => [path, URL.createObjectURL(new Blob([bytes]))]));
    const module = await createPyodideModule({
      ...settings,
      dynamicLibraries: [...addresses.keys()],
      locateFile: (/** @type {string} */ path) => addresses.get(path) ?? settings.locateFile(path),
      preRun: [...settings.preRun, (/** @type {Module} */ { FS }) => unpack(FS, files)],
    });
    // Pyodide asks for enough memory to hold the snapshot, but its module always starts at a fixed size.
    if (settings.INITIAL_MEMORY) module.growMemory(settings.INITIAL_MEMORY);
    return module;
  }
  // pydantic's search for plugins leaves a file open, and an open file does not survive a snapshot.
  const env = { PYDANTIC_DISABLE_PLUGINS: "1" };
  const python = await loadPyodide({ ...options, env, createPyodideModule: create });
  python.runPython(IMPORT);
  return python;
}

/**
 * Python's memory depends on what the browser can do, so a snapshot serves one release of the browser.
 * @param {Site} site
 */
const keyOf = ({ version }) => `snapshot?${new URLSearchParams({ version, browser: navigator.userAgent })}`;

/**
 * `cold` is true if there was no snapshot to start from.
 * @param {Site} site
 */
export async function startPython(site) {
  const snapshot = await globalThis.caches?.match(keyOf(site), { cacheName: STORE }).catch(() => undefined);
  const restored = snapshot && (await load(site, { _loadSnapshot: snapshot.arrayBuffer() }).catch(console.warn));
  return { python: restored || (await load(site, {})), cold: !restored };
}

/** @param {Site} site */
export async function storeSnapshot(site) {
  const python = await load(site, { _makeSnapshot: true });
  python.runPython("from firelane.web.warming import warm_up; warm_up()");
  await caches.delete(STORE);
  await (await caches.open(STORE)).put(keyOf(site), new Response(python.makeMemorySnapshot()));
}
