// Opens a lesson at the right place: where the student was reading, or the part that a link names.
import { loosely } from "../home/student.js";
import { exerciseOf, sourceOf } from "../work/cells.js";
import { randomId } from "../work/desk.js";
import { taskOf } from "../work/editable.js";

const reloaded = performance.getEntriesByType("navigation").some(({ type }) => type !== "navigate");

export class Places {
  #store;
  #key;
  #view;
  #entry = ""; // of the tab's history, in which one lesson may stand twice
  #holding = new AbortController();

  /** `view` has the `scroller`, its `content`, the `top()` of what is in sight, and the `cells()`. */
  constructor(store, path, view) {
    [this.#store, this.#key, this.#view] = [store, `place:${path}`, view];
    window.addEventListener("pagehide", () => this.leave());
    document.addEventListener("visibilitychange", () => document.hidden && this.#remember());
  }

  /** Go back to where the student was, if they are `returning`, or else to what a link names. */
  take(hash, returning = reloaded) {
    const cells = this.#view.cells();
    const { tabMemo } = this.#store;
    this.#entry = history.state?.entry ?? randomId();
    history.replaceState({ ...history.state, entry: this.#entry }, "");
    const last = returning && (tabMemo.read(`${this.#key}:${this.#entry}`) ?? tabMemo.read(this.#key));
    const cell = cells.find(({ json }) => (last ? json.id === last.id : isLinked(json, hash)));
    if (cell) this.#hold(cell.node, last ? last.offset : 0);
  }

  leave() {
    this.#remember();
    this.#holding.abort();
  }

  /** Run one of Jupyter's commands without losing the student's place: Run All jumps to the end. */
  async keeping(action) {
    const first = this.#firstInSight();
    const align = first && this.#hold(first.node, first.offset);
    await action();
    requestAnimationFrame(() => align?.());
  }

  #firstInSight() {
    const top = this.#view.top();
    const first = this.#view.cells().find(({ node }) => node.getBoundingClientRect().bottom > top);
    return first && { ...first, offset: first.node.getBoundingClientRect().top - top };
  }

  #remember() {
    const first = this.#view.content.isConnected && this.#firstInSight();
    for (const key of first ? [this.#key, `${this.#key}:${this.#entry}`] : []) {
      this.#store.tabMemo.write(key, { id: first.json.id, offset: first.offset });
    }
  }

  /** Keep a cell at the same height on screen while those above it fill, until the student moves. */
  #hold(node, offset) {
    const { scroller, content, top } = this.#view;
    this.#holding.abort();
    const moved = (this.#holding = new AbortController());
    const align = () => {
      if (!moved.signal.aborted) scroller.scrollTop += node.getBoundingClientRect().top - top() - offset;
    };
    const follower = new ResizeObserver(align);
    follower.observe(content);
    moved.signal.onabort = () => follower.disconnect();
    for (const type of ["pointerdown", "wheel", "keydown", "input"]) {
      window.addEventListener(type, () => moved.abort(), { capture: true, signal: moved.signal });
    }
    return align;
  }
}

/** A link names an exercise, or a section: in our way, or with dashes for spaces as Jupyter does. */
function isLinked(cell, hash) {
  const name = new URLSearchParams(`name=${hash.slice(1)}`).get("name");
  if (name === `exercicio-${exerciseOf(cell) ?? taskOf(cell) ?? cell.id}`) return true;
  const wanted = loosely(name.replace(/^secao-/, ""));
  const isWanted = (line) => /^#+ /.test(line) && loosely(line) === wanted;
  return wanted !== "" && cell.cell_type === "markdown" && sourceOf(cell).split("\n").some(isWanted);
}
