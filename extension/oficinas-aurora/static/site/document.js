// An open lesson on the site. It has the part of Jupyter's document context that the widgets and
// the saver use, so that the same code answers and saves in both places.
import { sourceOf } from "../work/cells.js";

/** @import { Cell, Notebook } from "../work/course.js" */

export class Signal {
  /** @type {Set<(sender: unknown, value: any) => void>} */
  #slots = new Set();

  /** @param {(sender: unknown, value: any) => void} slot */
  connect(slot) {
    this.#slots.add(slot);
  }

  /** @param {(sender: unknown, value: any) => void} slot */
  disconnect(slot) {
    this.#slots.delete(slot);
  }

  /** @param {unknown} [value] */
  emit(value) {
    for (const slot of [...this.#slots]) slot(this, value);
  }
}

/**
 * What a cell and a notebook have in common.
 * @template {{metadata: any}} Json
 */
class Model {
  contentChanged = new Signal();

  /** @param {Json} json */
  constructor(json) {
    this.json = json;
  }

  /** @param {string} key */
  getMetadata(key) {
    return structuredClone(this.json.metadata[key]);
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  setMetadata(key, value) {
    this.json.metadata[key] = structuredClone(value);
    this.contentChanged.emit();
  }

  toJSON() {
    return structuredClone(this.json);
  }
}

/** @extends {Model<Cell>} */
export class CellModel extends Model {
  id = this.json.id;
  sharedModel = {
    getSource: () => sourceOf(this.json),
    setSource: (/** @type {string} */ source) => {
      this.json.source = source;
      this.contentChanged.emit();
    },
  };
}

/** @extends {Model<Notebook>} */
class NotebookModel extends Model {
  stateChanged = new Signal();
  /** Whether there may be work that isn't stored. The saver clears it. */
  dirty = false;
  cells = this.json.cells.map((cell) => this.#watched(cell));
  sharedModel = {
    addCell: (/** @type {Cell} */ cell) => {
      const own = structuredClone(cell);
      this.json.cells.push(own);
      this.cells.push(this.#watched(own));
    },
  };

  /** @param {Cell} json */
  #watched(json) {
    const cell = new CellModel(json);
    cell.contentChanged.connect(() => {
      this.dirty = true;
      this.contentChanged.emit();
    });
    return cell;
  }
}

export class Context {
  isDisposed = false;
  saveState = new Signal();
  /** The saver puts its own here. */
  save = async () => {};

  /**
   * @param {string} path
   * @param {Notebook} notebook
   */
  constructor(path, notebook) {
    this.path = path;
    this.model = new NotebookModel(notebook);
  }
}
