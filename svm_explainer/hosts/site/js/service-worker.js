// Keeps one release of the site for use offline. build.py adds the call of `serve`.

/**
 * @typedef {{waitUntil(work: Promise<unknown>): void}} Lasting
 * @typedef {{request: Request, respondWith(response: Promise<Response>): void}} Fetching
 *
 * @typedef {object} Scope what a service worker has that a page has not
 * @property {{scope: string}} registration
 * @property {{claim(): Promise<void>}} clients
 * @property {() => Promise<void>} skipWaiting
 * @property {(event: Lasting) => void} oninstall
 * @property {(event: Lasting) => void} onactivate
 * @property {(event: Fetching) => void} onfetch
 */

const PATIENCE = 3000; // milliseconds for which a page waits for a poor network
const NAMED_BY_CONTENT = /^(app|python)-\w+\//;

/** @param {{release: string, addresses: string[]}} site */
// eslint-disable-next-line no-unused-vars
function serve({ release, addresses }) {
  const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));
  const root = worker.registration.scope;
  const prefix = `svm-explainer ${root} `; // other sites may share this origin
  const cacheName = prefix + release;
  const ours = new Set(addresses.map((address) => new URL(address, root).href));

  /** @param {string} address */
  async function obtain(address) {
    const lasting = NAMED_BY_CONTENT.test(address.slice(root.length));
    const kept = lasting && (await caches.match(address));
    const response = kept || (await fetch(address, { cache: lasting ? "default" : "no-cache" }));
    if (!response.ok) throw new Error(`${address} answered ${response.status}.`);
    return response;
  }

  /** If any file is missing this fails, and the earlier release stays whole. */
  async function save() {
    const cache = await caches.open(cacheName);
    for (const address of ours) await cache.put(address, await obtain(address));
    await worker.skipWaiting();
  }

  async function dropEarlierReleases() {
    const earlier = (await caches.keys()).filter((n) => n.startsWith(prefix) && n !== cacheName);
    await Promise.all(earlier.map((name) => caches.delete(name)));
    await worker.clients.claim();
  }

  /** @type {(request: Request, address: string) => Promise<Response>} */
  async function respond(request, address) {
    const kept = await caches.match(address, { cacheName, ignoreVary: true });
    if (!kept) return fetch(request);
    if (request.mode !== "navigate") return kept;
    // A page comes from the network if it can, so that a new release shows at once.
    const signal = AbortSignal.timeout(PATIENCE);
    const fresh = await fetch(address, { cache: "no-cache", redirect: "manual", signal }).catch(
      () => undefined,
    );
    return fresh && fresh.status < 500 ? fresh : kept;
  }

  worker.oninstall = (event) => event.waitUntil(save());
  worker.onactivate = (event) => event.waitUntil(dropEarlierReleases());
  worker.onfetch = (event) => {
    const { origin, pathname, search } = new URL(event.request.url);
    const address = origin + pathname.replace(/index\.html$/, "");
    if (ours.has(address)) event.respondWith(respond(event.request, address));
    else if (ours.has(`${address}/`)) {
      event.respondWith(Promise.resolve(Response.redirect(`${address}/${search}`)));
    }
  };
}
