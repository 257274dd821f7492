// The static site's store: IndexedDB holds only what the student changed in each notebook, so a
// site rebuilt with a corrected lesson shows the new text with the old answers.
import { keyOf, workOf } from "./cells.js";
import { byKey } from "./merge.js";

const FORMAT = 1;
const TABLE = "work";
const TIMEOUT_MS = 20_000;
const FULL = "O espaço deste navegador acabou. Libere espaço no aparelho, sem fechar esta página.";
const BLOCKED =
  "Este navegador não deixa o curso guardar dados. Permita os dados deste site nas " +
  "configurações, ou use outro navegador.";
const OFFLINE = "Não foi possível buscar a lição. Confira a sua conexão com a internet.";
const NEWER = "As respostas foram guardadas por uma versão mais nova do curso. Recarregue a página.";

const published = new Map(); // shared by the stores of the start page and of each lesson
let askedToPersist = false;

export function browserStore(base, edition, lessons) {
  /** A fresh copy of the notebook as the site serves it. */
  async function original(path) {
    if (!published.has(path)) {
      const url = new URL(`${lessons}${path.split("/").map(encodeURIComponent).join("/")}`, base);
      const notebook = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) })
        .then((response) => (response.ok ? response.json() : Promise.reject()))
        .catch(() => Promise.reject(new Error(OFFLINE)));
      published.set(path, notebook);
    }
    return structuredClone(published.get(path));
  }

  const transact = (mode, action) =>
    transaction(`aurora ${edition} ${base.pathname}`, mode, action).catch((error) => {
      throw new Error(error?.name === "QuotaExceededError" ? FULL : BLOCKED, { cause: error });
    });

  return {
    home: base.href,
    address: (path) => new URL(`notebooks/index.html?${new URLSearchParams({ path })}`, base).href,
    original,
    async student() {
      const works = await transact("readonly", (table) => table.getAll());
      return works.map((work) => work.student).find(Boolean) ?? null;
    },
    async read(path) {
      const [notebook, work] = await Promise.all([
        original(path),
        transact("readonly", (table) => table.get(path)),
      ]);
      if (!work) return notebook;
      if (work.format !== FORMAT) throw new Error(NEWER);
      const cells = byKey(notebook.cells);
      for (const cell of work.cells) cells.set(keyOf(cell), withWork(cells.get(keyOf(cell)), cell));
      notebook.cells = [...cells.values()];
      if (work.student) notebook.metadata.aurora.student = work.student;
      return notebook;
    },
    erase: () => transact("readwrite", (table) => table.clear()),
    async write(path, notebook) {
      const before = byKey((await original(path)).cells);
      const changed = (cell) =>
        !before.has(keyOf(cell)) || workOf(before.get(keyOf(cell))) !== workOf(cell);
      const cells = notebook.cells.filter(changed);
      const work = { format: FORMAT, student: notebook.metadata.aurora?.student, cells };
      await transact("readwrite", (table) => table.put(work, path));
      // Otherwise the browser may evict the answers when it runs short of space.
      if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
      askedToPersist = true;
    },
  };
}

/** The published cell, whose points and original text may have changed, with the student's work. */
function withWork(cell, stored) {
  if (!cell) return stored;
  const aurora = { ...stored.metadata?.aurora, ...cell.metadata.aurora };
  return { ...cell, source: stored.source, metadata: { ...cell.metadata, aurora } };
}

/** Run one request. Resolves once it is committed to disk, since a full disk fails only then. */
async function transaction(name, mode, action) {
  const database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  try {
    return await new Promise((resolve, reject) => {
      const running = database.transaction(TABLE, mode, { durability: "strict" });
      const request = action(running.objectStore(TABLE));
      running.oncomplete = () => resolve(request.result);
      running.onabort = () => reject(running.error);
    });
  } finally {
    database.close();
  }
}
