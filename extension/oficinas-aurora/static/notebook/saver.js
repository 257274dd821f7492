// Replaces the document's `save()` with one that resolves only when this tab's work is stored.
// Jupyter's own offers to overwrite another tab's answers, and resolves after "Revert" too.
import { canonical, exerciseOf, isLive, keyOf, sourceOf, workOf } from "../work/cells.js";
import { isEditable } from "../work/editable.js";
import { byKey, merge } from "../work/merge.js";
import { withoutSecrets } from "../work/secrets.js";
import { pickVersion } from "./versions.js";

const RETRY_MS = 3000;
const CLOSED = "Esta lição foi fechada.";
const UNDECIDED = "Há duas versões de uma resposta. Toque em “Tentar de novo” e escolha uma.";

export class Saver {
  /** Called with the id of a cell that took its text from the store. */
  onAdopt = () => {};
  /** Called with the reason why work can't be stored, and with null once it can. */
  onProblem = () => {};
  #context;
  #store;
  #course;
  #base; // the stored cells, as this tab last saw them
  #queue = Promise.resolve();
  #next = null; // a save that hasn't started yet, and so will include any later edit
  #retry;
  #tell;
  #drafted = new Map(); // exercise → the text of the draft that this tab left

  constructor(context, store, course) {
    this.#course = course;
    this.#context = context;
    this.#store = store;
    this.#base = byKey(this.snapshot().cells);
    this.#tell = store.track(context.path, () => !context.isDisposed && this.unsaved, () => this.snapshot());
    this.#recoverDrafts();
    context.save = () => this.save();
    store.watch(() => this.pull());
    // Showing a widget changes a cell's output, which isn't work that leaving the page would lose.
    const review = () => queueMicrotask(() => this.#noteUnsaved());
    context.model.stateChanged.connect((_, { name, newValue }) => {
      if (name === "dirty" && newValue) review();
    });
    context.model.contentChanged.connect(review);
  }

  /** Bring the notebook up to date with the store, and save what an earlier visit couldn't. */
  async open() {
    await this.pull();
    if (this.unsaved) this.save().catch(() => {});
  }

  /** The notebook as it is stored: widgets are rebuilt on every visit, so they are left out. */
  snapshot() {
    const notebook = withoutSecrets(this.#context.model.toJSON());
    for (const cell of notebook.cells.filter(isLive)) {
      Object.assign(cell, { outputs: [], execution_count: null });
    }
    return notebook;
  }

  get unsaved() {
    const work = (cells) => [...cells.values()].map(workOf).sort().join();
    return work(this.#ours()) !== work(this.#base);
  }

  save() {
    this.#next ??= this.#enqueue(() => {
      this.#next = null;
      return this.#save();
    });
    return this.#next;
  }

  /** Take in what another tab, or the start page, has stored. */
  pull() {
    return this.#enqueue(async () => {
      if (this.#context.isDisposed) return;
      try {
        this.#merge(await this.#store.read(this.#context.path));
        this.#noteUnsaved();
        if (!this.unsaved) this.onProblem(null);
      } catch (error) {
        this.onProblem(error.message);
      }
    });
  }

  #enqueue(task) {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => {});
    return result;
  }

  #ours() {
    return byKey(withoutSecrets(this.#context.model.toJSON().cells));
  }

  /** Have the browser ask before leaving unsaved work, and keep a draft of it regardless. */
  #noteUnsaved() {
    if (this.#context.isDisposed) return;
    const { model, path } = this.#context;
    const { drafts } = this.#store;
    model.dirty = this.unsaved;
    this.#tell();
    for (const [key, cell] of this.#ours()) {
      const [exercise, source] = [draftName(cell), sourceOf(cell)];
      if (!exercise) continue;
      const base = sourceOf(this.#base.get(key) ?? {});
      if (source !== base) {
        drafts.write(path, exercise, source, base);
        this.#drafted.set(exercise, source);
      } else if (this.#drafted.has(exercise)) {
        const stillOurs = drafts.read(path, exercise)?.source === this.#drafted.get(exercise);
        if (stillOurs) drafts.remove(path, exercise);
        this.#drafted.delete(exercise);
      }
    }
  }

  /** Pick up where a closed tab left off. Merging then finds out if the store has moved on. */
  #recoverDrafts() {
    const { path } = this.#context;
    for (const cell of this.#ours().values()) {
      const exercise = draftName(cell);
      const draft = exercise && this.#store.drafts.read(path, exercise);
      if (!draft) continue;
      const aurora = { ...cell.metadata.aurora };
      delete aurora.checked;
      this.#adopt({ ...cell, source: draft.source, metadata: { aurora } });
      this.#base.set(keyOf(cell), { ...cell, source: draft.base });
      this.#drafted.set(exercise, draft.source);
    }
  }

  async #save() {
    const { saveState } = this.#context;
    clearTimeout(this.#retry);
    saveState.emit("started");
    try {
      for (;;) {
        const conflicts = await this.#store.exclusively(() => this.#mergeAndWrite());
        if (!conflicts.length) break;
        for (const conflict of conflicts) await this.#settle(conflict);
      }
    } catch (error) {
      if (error.message !== UNDECIDED && !this.#context.isDisposed) {
        this.#retry = setTimeout(() => this.save().catch(() => {}), RETRY_MS);
      }
      this.onProblem(error.message);
      saveState.emit("failed");
      throw error;
    }
    this.#noteUnsaved();
    this.onProblem(null);
    saveState.emit("completed");
  }

  async #mergeAndWrite() {
    const { path } = this.#context;
    const stored = await this.#store.read(path);
    if (this.#context.isDisposed) throw new Error(CLOSED);
    const conflicts = this.#merge(stored);
    if (conflicts.length) return conflicts;
    const notebook = this.snapshot();
    // Locks don't reach other browsers, so a write that changes nothing could only do harm.
    if (!stored || contentOf(stored) !== contentOf(notebook)) await this.#store.write(path, notebook);
    this.#base = byKey(notebook.cells);
    return [];
  }

  #merge(stored) {
    if (!stored || this.#context.isDisposed) return []; // a removed file is put back by saving
    const { model } = this.#context;
    const theirs = byKey(stored.cells);
    const { adopt, conflicts } = merge(this.#base, this.#ours(), theirs);
    for (const cell of adopt) this.#adopt(cell);
    for (const conflict of conflicts) theirs.delete(keyOf(conflict.theirs));
    this.#base = new Map([...this.#base, ...theirs]);

    const student = stored.metadata?.aurora?.student;
    const course = model.getMetadata("aurora");
    if (canonical(student) !== canonical(course?.student)) {
      const signed = { ...course, student };
      if (!student) delete signed.student; // a name that was taken off mustn't come back from here
      model.setMetadata("aurora", signed);
    }
    return conflicts;
  }

  #adopt(stored) {
    const { cells, sharedModel } = this.#context.model;
    const cell = [...cells].findLast((each) => keyOf(each.toJSON()) === keyOf(stored));
    if (!cell) {
      sharedModel.addCell(stored);
      return;
    }
    cell.sharedModel.setSource(sourceOf(stored));
    if (stored.metadata?.aurora) cell.setMetadata("aurora", stored.metadata.aurora);
    this.onAdopt(cell.id);
  }

  async #settle({ mine, theirs }) {
    const choice = await pickVersion({ mine, theirs }, this.#course, "tab");
    if (!choice) throw new Error(UNDECIDED);
    this.#base.set(keyOf(theirs), theirs);
    if (choice === "theirs") this.#adopt(theirs);
  }
}

function draftName(cell) {
  return exerciseOf(cell) ?? (isEditable(cell) ? keyOf(cell) : null);
}

/** A notebook without what the server and the kernel add to it by themselves. */
function contentOf({ cells, metadata }) {
  const parts = cells.map((cell) => [
    cell.cell_type,
    sourceOf(cell),
    cell.outputs ?? [],
    cell.attachments ?? {},
    { ...cell.metadata, trusted: null },
  ]);
  return canonical([parts, { ...metadata, language_info: null, kernelspec: metadata.kernelspec?.name }]);
}
