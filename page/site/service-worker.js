// Keeps the site for use with no network. The build fills in FILES and VERSION, so a new build is a new worker.
// Games are in IndexedDB, which nothing here touches.

// Two copies of the site on one host each look after their own caches.
const FAMILY = `duelscript ${registration.scope} `;
const CACHE = FAMILY + VERSION;

/** All the files or none: if one does not come whole, the old version stays. */
async function install() {
  const fetched = await Promise.all(
    Object.entries(FILES).map(async ([name, integrity]) => [name, await fetch(name, { cache: "no-cache", integrity })]),
  );
  const cache = await caches.open(CACHE);
  for (const [name, response] of fetched) await cache.put(name, response);
  await skipWaiting();
}

/** An open page is one file and asks for nothing more, so the old version can go from under it. */
async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

async function respond(request) {
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  return (await caches.match(address, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(respond(event.request)));
