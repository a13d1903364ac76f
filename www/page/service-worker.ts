// Serves the page from a copy of one whole release, so that it works offline and never mixes two.
declare const self: ServiceWorkerGlobalScope;
/** A hash of the files. It changes this script with every release, which makes browsers install it again. */
declare const RELEASE: string;
declare const FILES: string[];

// Other copies of the site may share this origin, and so its caches.
const PREFIX = `oddsmith ${self.registration.scope} `;
const CACHE = PREFIX + RELEASE;

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const { origin, pathname } = new URL(request.url);
  const stored = await caches.match(origin + pathname.replace(/\/$/, "/index.html"), { cacheName: CACHE });
  if (!stored) return fetch(request);
  // Some hosts redirect index.html to its folder, and a navigation refuses a response that was redirected.
  return stored.redirected ? new Response(stored.body, stored) : stored;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});

export {};
