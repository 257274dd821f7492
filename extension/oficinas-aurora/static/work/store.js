// Where a student's work is kept: files on a Jupyter server, or this browser on the static site.
import { browserStore } from "./browser-store.js";
import { attempt, drafts } from "./drafts.js";
import { memo } from "./memo.js";
import { serverStore } from "./server-store.js";

/**
 * Open the store that a page's configuration names.
 *
 * `read(path)` gives a notebook, or null if there is none. `write(path, notebook)` resolves only
 * once the work is stored. Both reject with an Error whose message is for the student.
 */
export function openStore(config) {
  const base = new URL(config.baseUrl, location.href);
  const store =
    config.auroraStudent === "site"
      ? browserStore(base, config.auroraEdition, config.folders.lessons)
      : serverStore(base, config.token);
  // One address may serve another folder, or the other edition, tomorrow.
  const name = `aurora:${base.pathname}:${config.auroraFolder ?? config.auroraEdition}`;
  const channel = new BroadcastChannel(name);
  const visited = `${name}:visited`;
  const erasure = `${name}:erased`;
  const lastErasure = () => attempt(() => localStorage.getItem(erasure));
  const erasureListeners = [];
  let knownErasure = lastErasure();

  function erased() {
    knownErasure = lastErasure();
    for (const callback of erasureListeners) callback();
  }
  // A tab that was asleep misses the message, and finds out when it next reads.
  const noticeErasure = () => lastErasure() !== knownErasure && erased();
  channel.addEventListener("message", ({ data }) => data === erasure && erased());

  return {
    ...store,
    drafts: drafts(name),
    memo: memo(name, () => localStorage),
    tabMemo: memo(name, () => sessionStorage),
    async read(path) {
      const notebook = await store.read(path);
      noticeErasure();
      return notebook;
    },
    /** Remove all that this browser keeps of the student, and have every open tab forget it too. */
    async erase() {
      await store.erase();
      attempt(() => {
        const ours = Object.keys(localStorage).filter((key) => key.startsWith(`${name}:`));
        for (const key of ours) localStorage.removeItem(key);
        localStorage.setItem(erasure, String(Date.now()));
      });
      channel.postMessage(erasure);
      erased();
    },
    onErased: (callback) => erasureListeners.push(callback),
    async write(path, notebook) {
      await store.write(path, notebook);
      channel.postMessage(path);
    },
    /** Run a read-and-write task while no other tab does. Plain HTTP sites have no locks. */
    exclusively: (path, task) => navigator.locks?.request(`${name}${path}`, task) ?? task(),
    /** Call back whenever another tab or program may have written. */
    watch(callback) {
      channel.addEventListener("message", () => callback());
      window.addEventListener("pageshow", (event) => event.persisted && callback());
      document.addEventListener("visibilitychange", () => document.hidden || callback());
    },
    // The last notebook opened is a convenience: without storage, the course does without it.
    visit: (path) => attempt(() => localStorage.setItem(visited, path)),
    lastVisited: () => attempt(() => localStorage.getItem(visited)),
  };
}
