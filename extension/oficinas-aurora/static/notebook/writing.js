// Puts the course's controls on the Jupyter cells that a student writes in or runs.
import { button, element } from "../dom.js";
import { isEditable } from "../work/editable.js";
import { answerBox, runButton, savedText } from "./editing.js";
import { tinkerControls } from "./tinker.js";

/** @import { Saver } from "./saver.js" */
/** @import { CodeCell, Failure } from "./tinker.js" */

const INTERRUPT_MS = 3000;

/**
 * Jupyter's own objects have no types here, since the extension doesn't depend on its packages.
 * @param {any} app
 * @param {any} panel
 * @param {any} cell
 * @param {Saver} saver
 */
export function addWriting(app, panel, cell, saver) {
  const { model, node } = cell;
  const input = node.querySelector(".jp-Cell-inputWrapper");
  const text = () => savedText(model, panel.context, saver);
  if (model.type !== "code") return input.after(answerBox(model, text()));

  const running = runner(app, panel, cell);
  const editable = isEditable(model.toJSON());
  input.after(editable ? tinkerControls({ ...text(), ...running }) : runButton(running.run));
  const unfold = () => node.removeAttribute("data-folded");
  node.append(element("div", { class: "course-unfold" }, button("Detalhes, em inglês", unfold)));
  node.dataset.task = model.getMetadata("nbgrader")?.grade_id ?? "";
  node.querySelector(".cm-content")?.setAttribute("aria-label", "Código em Python");
  cell.outputArea.node.setAttribute("aria-live", "polite");
}

/**
 * @param {any} app
 * @param {any} panel
 * @param {any} cell
 * @returns {Pick<CodeCell, "focus" | "run" | "stop" | "onRunning" | "onOutput">}
 */
function runner(app, { content: notebook, sessionContext }, cell) {
  const { model } = cell;
  /** @returns {any[]} */
  const outputs = () => model.outputs.toJSON();
  const error = () => outputs().find((output) => output.output_type === "error");
  const isRunning = () => model.executionState === "running";

  function select() {
    notebook.deselectAll();
    notebook.activeCellIndex = notebook.widgets.indexOf(cell);
  }

  /** @returns {Failure | null} */
  function failure() {
    const { ename: name, evalue: message, traceback = [] } = error() ?? {};
    const lines = [...traceback.join("\n").matchAll(/Cell.{0,30}In ?\[\d*\].{0,30}?line (\d+)/g)];
    return name ? { name, message, line: Number(lines.at(-1)?.[1]) || null } : null;
  }

  // Python's own account of an error is in English. The course's errors are their message alone.
  const fold = () => cell.node.toggleAttribute("data-folded", Boolean(error()) && error().traceback.join() !== error().evalue);
  model.outputs.changed.connect(fold);
  fold();

  return {
    focus() {
      select();
      cell.editor.focus();
    },
    async run() {
      const pressed = document.activeElement;
      select();
      await app.commands.execute("notebook:run-cell", { activate: false });
      const stillHere = cell.node.contains(document.activeElement);
      if (stillHere && pressed instanceof HTMLElement) pressed.focus({ preventScroll: true });
      return failure();
    },
    async stop() {
      await sessionContext.session?.kernel?.interrupt();
      for (let waited = 0; waited < INTERRUPT_MS && isRunning(); waited += 100) {
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
      if (isRunning()) await sessionContext.restartKernel();
    },
    onRunning(callback) {
      model.stateChanged.connect((/** @type {unknown} */ _, /** @type {{name: string}} */ { name }) => {
        if (name === "executionState") callback(isRunning(), isRunning() ? null : failure());
      });
    },
    onOutput(callback) {
      const printed = () => outputs().reduce((sum, { text = "" }) => sum + String(text).length, 0);
      model.outputs.changed.connect(() => callback(printed()));
      model.outputs.stateChanged.connect(() => callback(printed()));
    },
  };
}
