// Serves the page from a copy of one whole release, so that it works offline and never mixes two.
declare const self: ServiceWorkerGlobalScope;
/** A hash of the files. It changes this script with every release, which makes browsers install it again. */
declare const RELEASE: string;
declare const FILES: string[];

// Other copies of the site may share this origin, and so its caches.
const PREFIX = `oddsmith ${self.registration.scope} `;
const CACHE = PREFIX + RELEASE;

async function fill(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function install(): Promise<void> {
  await fill();
  await self.skipWaiting();
  // Chromium drops the handover if a request arrives just as the old worker stops, as one for the icon may after a
  // load. Asking again, once the page is quiet, restarts it.
  setTimeout(() => self.skipWaiting(), 2000);
}

let refilling: Promise<void> | undefined;

/** A browser may evict the copy and keep this worker. Offline it fails, and the next visit tries again. */
function refill(): Promise<void> {
  refilling ??= fill()
    .catch(() => {})
    .finally(() => {
      refilling = undefined;
    });
  return refilling;
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(event: FetchEvent): Promise<Response> {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const url = origin + pathname.replace(/\/$/, "/index.html");
  const stored = await caches.match(url, { cacheName: CACHE });
  if (!stored && FILES.some((file) => self.registration.scope + file === url)) event.waitUntil(refill());
  if (!stored) return fetch(request);
  // Some hosts redirect index.html to its folder, and a navigation refuses a response that was redirected.
  return stored.redirected ? new Response(stored.body, stored) : stored;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event));
});

export {};
