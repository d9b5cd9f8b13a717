// The service worker keeps the page's own files, and never a reply of the API. /worker.js sets FILES and VERSION.

const PATIENCE_MS = 3000;
const kept = (path) => caches.match(path, { cacheName: VERSION });
/** Pages that opened with the server out of reach. Their other files need not each wait for it again. */
const stranded = new Set();

async function keepAll() {
  const cache = await caches.open(VERSION);
  // One at a time, so that the page's own requests never wait for a free connection.
  for (const path of FILES) await cache.add(new Request(path, { redirect: "error" }));
  await skipWaiting();
}

async function dropOlder() {
  for (const name of await caches.keys()) if (name !== VERSION) await caches.delete(name);
  await clients.claim();
}

/** The server first, so that an upgrade shows at once. */
async function answer({ request, clientId, resultingClientId }, path) {
  const copy = await kept(path);
  if (!copy) return fetch(request);
  if (stranded.has(clientId) && request.mode !== "navigate") return copy;
  const silence = new Promise((done) => setTimeout(done, PATIENCE_MS));
  const fresh = await Promise.race([fetch(request).catch(() => {}), silence]);
  if (fresh && fresh.status < 500) return fresh;
  stranded.add(resultingClientId || clientId);
  return copy;
}

addEventListener("install", (event) => {
  // Where the browser allows it, the API's requests do not even wake the worker.
  event.addRoutes?.({ condition: { urlPattern: "/api/*" }, source: "network" }).catch(() => {});
  event.waitUntil(keepAll());
});
addEventListener("activate", (event) => event.waitUntil(dropOlder()));
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.method === "GET" && origin === location.origin && FILES.includes(pathname)) {
    event.respondWith(answer(event, pathname));
  }
});
