// Where a student's work is kept: files on a Jupyter server, or this browser on the static site.
import { browserStore } from "./browser-store.js";
import { desk } from "./desk.js";
import { attempt, drafts } from "./drafts.js";
import { exclusively } from "./lock.js";
import { memo } from "./memo.js";
import { serverStore } from "./server-store.js";

const savers = new Set(); // of the lessons that are open in this tab
const workListeners = [];

export const hasUnsavedWork = () => [...savers].some(({ unsaved }) => unsaved());

/** Call back when work in this tab changes, and with true when the change has been stored. */
export const onWork = (callback) => workListeners.push(callback);

const tell = (stored) => workListeners.forEach((callback) => callback(stored));

/**
 * Open the store that a page's configuration names.
 *
 * `read(path)` gives a notebook, or null if there is none. `write(path, notebook)` resolves only
 * once the work is stored. Both reject with an Error whose message is for the student.
 */
export function openStore(config) {
  const base = new URL(config.baseUrl, location.href);
  const place = desk.activity || base.pathname;
  // One address may serve another folder, edition or task tomorrow.
  const edition = config.auroraFolder ?? config.auroraEdition + (config.task ? `+${config.task}` : "");
  const store =
    config.auroraStudent === "site"
      ? browserStore(base, `aurora ${edition} ${place}`, config.folders.lessons, desk)
      : serverStore(base, config.token);
  const name = `aurora:${place}:${edition}${desk.id && `@${desk.id}`}`;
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

  async function read(path) {
    const notebook = await store.read(path);
    noticeErasure();
    return notebook;
  }

  return {
    ...store,
    drafts: drafts(name),
    memo: memo(name, () => localStorage),
    tabMemo: memo(name, () => sessionStorage),
    read,
    /** A notebook with what this tab holds of it and hasn't been able to store. */
    async latest(path) {
      const open = [...savers].findLast((each) => each.name === name && each.path === path && each.unsaved());
      return open ? open.snapshot() : read(path);
    },
    /** Make an open lesson known. Returns the function for it to call when its work changes. */
    track(path, unsaved, snapshot) {
      savers.add({ name, path, unsaved, snapshot });
      return () => tell(false);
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
      tell(true);
    },
    async writeAll(ledger, cellsByPath) {
      await store.writeAll(ledger, cellsByPath);
      for (const path of cellsByPath.keys()) channel.postMessage(path);
    },
    /** Run a read-and-write task while no other tab does. */
    exclusively: (task) => exclusively(name, task),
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
