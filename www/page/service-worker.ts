// Serves the page from a copy of one whole release, so that it works offline and never mixes two.
declare const self: ServiceWorkerGlobalScope;
/** A hash of the files. It changes this script with every release, which makes browsers install it again. */
declare const RELEASE: string;
/** Each file's name, and its hash as `integrity` takes it. */
declare const FILES: Record<string, string>;

const { scope } = self.registration;
// Other copies of the site may share this origin, and so its caches.
const PREFIX = `oddsmith ${scope} `;
const CACHE = PREFIX + RELEASE;

/** The names of the copies, the newest first. */
async function copies(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX)).reverse();
}

/** Stores all of this release or none. A file of another, as a CDN may still have, fails its check. */
async function store(): Promise<void> {
  await caches.delete(CACHE);
  const requests = Object.entries(FILES).map(
    ([file, integrity]) => new Request(file, { cache: "no-cache", integrity }),
  );
  try {
    await (await caches.open(CACHE)).addAll(requests);
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
}

async function install(): Promise<void> {
  await store();
  if (self.registration.active) {
    const pages = await self.clients.matchAll({ includeUncontrolled: true });
    for (const page of pages) if (page.url.startsWith(scope)) page.postMessage("new-release");
  }
  await self.skipWaiting();
}

let restoring: Promise<void> | undefined;

/** A browser may evict the copy and keep this worker. Offline it fails, and the next visit tries again. */
function restore(): Promise<void> {
  restoring ??= store()
    .catch(() => {})
    .finally(() => {
      restoring = undefined;
    });
  return restoring;
}

/** The release before this one stays, since a page that is still open may yet load one of its parts. */
async function activate(): Promise<void> {
  await Promise.all((await copies()).slice(2).map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** Any worker serves the newest copy, since a browser may take minutes to hand over to the worker that stored it. */
async function respond(event: FetchEvent): Promise<Response> {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname.replace(/\/$/, "/index.html");
  for (const cacheName of await copies()) {
    const stored = await caches.match(url, { cacheName });
    // Some hosts redirect index.html to its folder, and a navigation refuses a response that was redirected.
    if (stored) return stored.redirected ? new Response(stored.body, stored) : stored;
  }
  if (Object.keys(FILES).some((file) => scope + file === url)) event.waitUntil(restore());
  return fetch(event.request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event));
});

export {};
