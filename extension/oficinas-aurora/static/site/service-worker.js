// Answers from the files that the page has kept (see files.js). It is the same in every build.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = new URL("./", worker.location.href).href;
const CACHE = `aurora ${new URL(ROOT).pathname}`;
const PAGE = /^(notebooks\/)?(index(\.html)?)?$/;
const NEVER_CHANGES = /^(app|lessons|course|python)-[0-9a-f]{12}\//;
const PATIENCE_MS = 3000;

/** @param {string} address */
function kept(address) {
  return caches.match(address, { cacheName: CACHE }).catch(() => undefined);
}

/**
 * The host's page if it comes soon, since it may be a newer build's; or else the one kept here.
 * @param {Request} request
 * @param {string} name
 */
async function page(request, name) {
  const fresh = fetch(request, { cache: "no-cache" });
  const sound = fresh.then((response) => (response.status < 400 ? response : null), () => null);
  const old = await kept(ROOT + name);
  if (!old) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  return (await Promise.race([sound, late])) ?? old;
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.mode === "navigate" && [ROOT, `${ROOT}notebooks/`].includes(`${address}/`)) {
    return event.respondWith(Response.redirect(`${address}/${new URL(request.url).search}`));
  }
  if (request.method !== "GET" || !address.startsWith(ROOT)) return;
  const name = address.slice(ROOT.length);
  if (request.mode === "navigate" && PAGE.test(name)) {
    event.respondWith(page(request, `${PAGE.exec(name)?.[1] ?? ""}index.html`));
  } else if (NEVER_CHANGES.test(name)) {
    const canonical = ROOT + decodeURIComponent(name).split("/").map(encodeURIComponent).join("/");
    event.respondWith(kept(canonical).then((response) => response ?? fetch(request)));
  }
});
