// Getting the site's files over a connection that may drop, and keeping them for when there is none.
import { config } from "../home/page.js";

const CACHE = `aurora ${new URL(config.baseUrl).pathname}`; // as in service-worker.js
const PAGES = ["index.html", "notebooks/index.html"];
const SILENCE_MS = 20_000;
const RETRY_MS = [500, 1000, 2000, 3000];

/** The site was published again, and this page's files are no longer on it. */
export class Outdated extends Error {
  message = "O curso foi atualizado. Recarregue a página: as suas respostas continuam aqui.";
}

/** Plain HTTP has no cache, and some private windows refuse it. An LMS never opens offline. */
const opened = (async () => (config.lms ? null : caches.open(CACHE)))().catch(() => null);
/** @type {Map<string, Promise<Blob>>} */
const underWay = new Map();
let keeping = true;

/** @param {string} name */
export function addressOf(name) {
  return new URL(name.split("/").map(encodeURIComponent).join("/"), config.baseUrl).href;
}

/**
 * Try a task until it works, or turns out to need a newer page.
 * @template T
 * @param {(tries: number) => Promise<T>} task
 * @returns {Promise<T>}
 */
export async function persistently(task) {
  for (let tries = 0; ; tries += 1) {
    try {
      return await task(tries);
    } catch {
      if (await isOutdated()) throw new Outdated();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS[tries] ?? RETRY_MS.at(-1)));
    }
  }
}

/** Whether the host now has another build. With no connection, this one stands. */
export async function isOutdated() {
  if (!navigator.onLine) return false;
  const page = await fetchWhole(PAGES[0], "no-cache").then((blob) => blob.text(), () => "");
  return page.includes('id="course-data"') && !page.includes(config.build);
}

/**
 * Get one of the site's files, from this device if it has it. Each is downloaded only once.
 * @param {string} name
 */
export function file(name) {
  const getting = underWay.get(name) ?? keptOrFetched(name).finally(() => config.lms || underWay.delete(name));
  underWay.set(name, getting);
  return getting;
}

/**
 * See that some files are on this device. Gives false if it can't keep them.
 * @param {string[]} names
 * @param {(name: string) => void} onKept
 */
export async function keep(names, onKept) {
  const cache = await opened;
  if (!cache) return false;
  const queue = [...names];
  async function work() {
    for (let name = queue.shift(); name && keeping; name = queue.shift()) {
      if (!(await cache?.match(addressOf(name)))) await file(name);
      onKept(name);
    }
  }
  await Promise.all([work(), work(), work()]);
  return keeping;
}

/** Once all its files are here, make this build the one that opens offline, and drop the others. */
export async function switchOver() {
  const pages = await persistently(async () => {
    const fetched = await Promise.all(PAGES.map((name) => fetchWhole(name, "no-cache")));
    const texts = await Promise.all(fetched.map((page) => page.text()));
    if (!texts.every((text) => text.includes(config.build))) throw new Error("another build's page");
    return fetched;
  });
  for (const [index, name] of PAGES.entries()) await store(name, pages[index]);
  const cache = await opened;
  const wanted = new Set([...PAGES, ...Object.keys(config.files)].map(addressOf));
  for (const request of (await cache?.keys()) ?? []) {
    if (!wanted.has(request.url)) await cache?.delete(request);
  }
  return keeping;
}

/** Whether this very build already opens with no connection. */
export async function isKept() {
  const cache = await opened;
  const kept = new Set((await cache?.keys())?.map((request) => request.url));
  const pages = await Promise.all(PAGES.map(async (name) => (await cache?.match(addressOf(name)))?.text()));
  const current = pages.every((page) => page?.includes(config.build));
  return current && Object.keys(config.files).every((name) => kept.has(addressOf(name)));
}

/** @param {string} name */
async function keptOrFetched(name) {
  const kept = await (await opened)?.match(addressOf(name)).then((found) => found?.blob()).catch(() => null);
  if (kept) return kept;
  const blob = await persistently(async (tries) => {
    const fetched = await fetchWhole(name, tries ? "reload" : "default");
    // One that was caught half uploaded mustn't be kept. Hosts may rewrite text, so that isn't measured.
    if (/\.(zip|wasm)$/.test(name) && fetched.size !== config.files[name]) throw new Error(`${name} is cut short`);
    return fetched;
  });
  await store(name, blob);
  return blob;
}

/**
 * @param {string} name
 * @param {Blob} blob
 */
async function store(name, blob) {
  try {
    if (keeping) await (await opened)?.put(addressOf(name), new Response(blob));
  } catch {
    keeping = false;
    await caches.delete(CACHE).catch(() => {}); // the answers need the space more
  }
}

/**
 * Download a file. A connection that goes silent fails, however large the file is.
 * @param {string} name
 * @param {RequestCache} cache
 */
async function fetchWhole(name, cache) {
  const silence = new AbortController();
  const wait = () => window.setTimeout(() => silence.abort(), SILENCE_MS);
  let timer = wait();
  try {
    const response = await fetch(addressOf(name), { cache, signal: silence.signal });
    const type = response.headers.get("Content-Type") ?? "";
    // Some hosts answer with their start page for a file that they don't have.
    const swapped = type.startsWith("text/html") && !/\.html?$/.test(name);
    if (!response.ok || !response.body || swapped) throw new Error(`${name}: ${response.status}`);
    const [reader, parts] = [response.body.getReader(), /** @type {BlobPart[]} */ ([])];
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      parts.push(part.value);
      clearTimeout(timer);
      timer = wait();
    }
    return new Blob(parts, { type });
  } finally {
    clearTimeout(timer);
  }
}
