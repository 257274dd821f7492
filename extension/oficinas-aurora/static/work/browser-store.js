// The static site's store: IndexedDB holds only what the student changed in each notebook, so a
// site rebuilt with a corrected lesson shows the new text with the old answers.
import { keyOf, workOf } from "./cells.js";
import { transact } from "./database.js";
import { byKey } from "./merge.js";

const FORMAT = 1;
const LEDGER = "lms";
const TIMEOUT_MS = 20_000;
const OFFLINE = "Não foi possível buscar a lição. Confira a sua conexão com a internet.";
const NEWER = "As respostas foram guardadas por uma versão mais nova do curso. Recarregue a página.";

let published; // shared by the stores of the start page and of each lesson
let askedToPersist = false;

export function browserStore(base, database, lessons, { id: desk, learner }) {
  /** A fresh copy of the notebook as the site serves it. */
  async function original(path) {
    published ??= fetch(new URL(`${lessons}notebooks.json`, base), { signal: AbortSignal.timeout(TIMEOUT_MS) })
      .then((response) => (response.ok ? response.json() : Promise.reject()))
      .catch(() => {
        published = undefined;
        throw new Error(OFFLINE);
      });
    return structuredClone((await published)[path]);
  }

  const reading = (action) => transact(database, "readonly", action);
  const keyFor = (path) => (desk ? [desk, path] : path);
  const everyonesWork = async () => (await reading((table) => table.getAll())).filter((row) => row.cells);
  const workFor = (path, student, cells) => ({ format: FORMAT, desk, path, at: Date.now(), student, cells });

  return {
    home: base.href,
    address: (path) => new URL(`notebooks/index.html?${new URLSearchParams({ path })}`, base).href,
    original,
    everyonesWork,
    async student() {
      if (learner) return learner;
      return (await everyonesWork()).find((work) => (work.desk ?? "") === desk && work.student)?.student ?? null;
    },
    async read(path) {
      const [notebook, work] = await Promise.all([original(path), reading((table) => table.get(keyFor(path)))]);
      if (learner ?? work?.student) notebook.metadata.aurora.student = learner ?? work.student;
      if (!work) return notebook;
      if (work.format !== FORMAT) throw new Error(NEWER);
      const cells = byKey(notebook.cells);
      for (const cell of work.cells) cells.set(keyOf(cell), withWork(cells.get(keyOf(cell)), cell));
      notebook.cells = [...cells.values()];
      return notebook;
    },
    // Keys sort as texts, which are the first desk's, and then as lists.
    erase: () =>
      transact(database, "readwrite", (table) =>
        table.delete(desk ? IDBKeyRange.bound([desk], [desk, []]) : IDBKeyRange.upperBound([])),
      ),
    /** The stored cells of every lesson, and the `ledger` that an LMS's copy is compared by. */
    async readAll() {
      const rows = await reading((table) => table.getAll());
      return { ledger: rows.find((row) => row.entries), works: rows.filter((row) => row.cells) };
    },
    writeAll: (ledger, cellsByPath) =>
      transact(database, "readwrite", (table) => {
        for (const [path, cells] of cellsByPath) table.put(workFor(path, learner, cells), keyFor(path));
        return table.put({ ...ledger, format: FORMAT }, LEDGER);
      }),
    async write(path, notebook) {
      const before = byKey((await original(path)).cells);
      const changed = (cell) =>
        !before.has(keyOf(cell)) || workOf(before.get(keyOf(cell))) !== workOf(cell);
      const cells = notebook.cells.filter(changed);
      const work = workFor(path, notebook.metadata.aurora?.student, cells);
      await transact(database, "readwrite", (table) => table.put(work, keyFor(path)));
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
