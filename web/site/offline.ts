// The site's service worker. The page is one file, so a new version can take over at once: a page that is open
// goes on as it was, and the next to be opened is the new one.

declare const self: ServiceWorkerGlobalScope;
declare const VERSION: string;
/** The name and SHA-256 hash of each file of this version. */
declare const FILES: [name: string, hash: string][];

// Other copies of the site may share the host, each in its own folder.
const SCOPE = self.registration.scope;
const CACHE_PREFIX = `tenpin ${SCOPE} `;
const CACHE = CACHE_PREFIX + VERSION;

/** This script may reach the host before the page does. A file with another hash fails, and nothing is stored. */
async function fillCache(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(
    FILES.map(([name, hash]) => new Request(name, { cache: "reload", integrity: `sha256-${hash}` })),
  );
}

async function install(): Promise<void> {
  await fillCache();
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all([...old.map((name) => caches.delete(name)), self.clients.claim()]);
  for (const page of await self.clients.matchAll({ includeUncontrolled: true })) {
    if (page.url.startsWith(SCOPE)) page.postMessage(VERSION);
  }
}

async function answer(event: FetchEvent): Promise<Response> {
  const url = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const cached = await caches.match(url, { cacheName: CACHE });
  // A host may redirect `index.html` to its folder, and a browser refuses a redirected answer to a navigation.
  if (cached) return new Response(cached.body, cached);
  // The browser has cleared the cache, and has left this worker.
  if (FILES.some(([name]) => url === SCOPE + name)) event.waitUntil(fillCache().catch(() => undefined));
  return fetch(event.request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event)));
self.addEventListener("message", (event) => event.source?.postMessage(VERSION));

export {};
