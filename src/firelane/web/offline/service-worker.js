// Keeps the site for use with no network. `firelane site` writes BUILD above: the version, each file's hash,
// and the files that can wait until `later`, when the page is already answering.
//
// A browser swaps service workers whenever the last tab closes, which on a phone can be in the middle of a game.
// So the version in use is recorded apart from the worker, and changes only when the page asks.

const SCOPE = self.registration.scope;
// Sites under other paths of one host share its caches.
const PREFIX = `firelane ${SCOPE} `;
const NEWEST = PREFIX + BUILD.version;
const RECORD = `${PREFIX}in use`;

// Every file that the page loads asks for this, so it is looked up once.
let known;
const inUse = () => (known ??= recorded());

async function recorded() {
  const record = await caches.match(SCOPE, { cacheName: RECORD });
  const name = await record?.text();
  return name && (await caches.has(name)) ? name : NEWEST;
}

async function use(name) {
  await (await caches.open(RECORD)).put(SCOPE, new Response(name));
  known = null;
  // A version that is being installed has no worker in charge yet, and must not be swept away.
  if (self.registration.installing) return;
  for (const other of await caches.keys()) {
    if (other.startsWith(PREFIX) && ![name, NEWEST, RECORD].includes(other)) await caches.delete(other);
  }
}

async function keep(cache, file, integrity) {
  if (await cache.match(file)) return;
  // Some hosts add a script to each page, which the page's own policy then refuses to run.
  const response = await fetch(file, { cache: "no-cache", integrity: file === "index.html" ? "" : integrity });
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  // Copied, since a browser refuses to open a page from a response that was redirected.
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  await cache.put(file, new Response(await response.blob(), { headers }));
}

async function keepAll(except = []) {
  const cache = await caches.open(NEWEST);
  const files = Object.entries(BUILD.files).filter(([file]) => !except.includes(file));
  await Promise.all(files.map(([file, integrity]) => keep(cache, file, integrity)));
}

async function fromCache(request) {
  const address = new URL(request.url);
  const file = address.origin + address.pathname;
  const kept = await caches.match(file === SCOPE ? "index.html" : file, { cacheName: await inUse() });
  // A version that was never saved in full takes the rest from the newest, as it would from the network.
  return kept ?? (await caches.match(file, { cacheName: NEWEST })) ?? fetch(request);
}

async function report(port, adopt) {
  const whole = await keepAll().then(
    () => true,
    () => false,
  );
  if (adopt && whole) await use(NEWEST);
  const newer = (await inUse()) !== NEWEST;
  port.postMessage({ kept: whole || newer, newer: whole && newer });
}

// Only a first visit leaves files until later. An update is saved whole before it is offered.
addEventListener("install", (event) =>
  event.waitUntil(keepAll(self.registration.active ? [] : BUILD.later).then(() => skipWaiting())),
);
addEventListener("activate", (event) =>
  event.waitUntil(
    inUse()
      .then(use)
      .then(() => clients.claim()),
  ),
);
addEventListener("message", (event) => event.waitUntil(report(event.ports[0], event.data === "adopt")));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(SCOPE))
    event.respondWith(fromCache(event.request));
});
