// The service worker that keeps the site for use offline. A new version takes over once the old
// one's tabs are closed, so no page mixes the two.

// `make web` fills these in. The version changes with any of the files.
const FILES = "@FILES@".split(" ");
const VERSION = "@VERSION@";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// Several copies of the site may share an origin, and so its caches.
const OURS = `ttt ${worker.registration.scope} `;
const CACHE = OURS + VERSION;

async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(OURS) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const url = request.url.replace(/\/([?#].*)?$/, "/index.html");
  const kept = await (
    await caches.open(CACHE)
  ).match(url, { ignoreSearch: true, ignoreVary: true });
  // A host may redirect index.html to its folder, and a page cannot be opened from a redirect.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
