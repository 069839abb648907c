// The service worker. offline.py puts KEPT before it: an empty score pad, and the files that it needs.
// Those are fetched once, with no cookie, and no other answer is ever stored. So the cache holds nothing of a player.

const CACHE = `score-pad-${KEPT.version}`;
const WAYS_TO_THE_PAD = /^\/(party\/(pad\/|(games|groups)\/[\w-]+\/)?)?$/;
const PATIENCE_MS = 10_000;
let downUntil = 0; // After a page has failed, its files don't each wait for the network again.

addEventListener("install", (event) => {
  const requests = [KEPT.pad, ...KEPT.files].map((url) => new Request(url, { credentials: "omit", cache: "no-cache" }));
  event.waitUntil(
    caches
      .open(CACHE)
      .then((cache) => cache.addAll(requests))
      .then(() => skipWaiting()),
  );
});

addEventListener("activate", (event) => {
  const dropOld = (names) => Promise.all(names.filter((name) => name !== CACHE).map((name) => caches.delete(name)));
  event.waitUntil(
    caches
      .keys()
      .then(dropOld)
      .then(() => clients.claim()),
  );
});

async function fetchedOrKept(request, url) {
  const silence = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fetching = fetch(request);
  const answer = await Promise.race([fetching.catch(() => null), silence]);
  const isUp = answer && answer.status < 502; // From 502, it is a proxy that answers for a site that is down.
  downUntil = isUp ? 0 : Date.now() + PATIENCE_MS;
  return isUp ? answer : ((await caches.match(url, { ignoreVary: true })) ?? fetching);
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname, search } = new URL(request.url);
  const file = pathname + search;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    if (WAYS_TO_THE_PAD.test(pathname)) event.respondWith(fetchedOrKept(request, KEPT.pad));
  } else if (KEPT.files.includes(file)) {
    const kept = Date.now() < downUntil ? caches.match(file, { ignoreVary: true }) : Promise.resolve();
    event.respondWith(kept.then((answer) => answer ?? fetchedOrKept(request, file)));
  }
});
