// A cell that the student writes in directly, on the site and in Jupyter: saved as an answer is.
import { button, element } from "../dom.js";
import { holdsWork, originalOf } from "../work/editable.js";

/** @import { Saver } from "./saver.js" */
/** @import { CellModel, Context } from "../site/document.js" */
/** @import { CodeCell } from "./tinker.js" */

/** @typedef {"saving" | "saved" | "unsaved"} SaveState */
/** @typedef {Pick<CodeCell, "original" | "read" | "write" | "onChange" | "onSaveState">} SavedText */

const TYPING_PAUSE_MS = 400;
const STATUS = { saving: "… Salvando", saved: "✓ Salvo", unsaved: "⚠ NÃO SALVO", blank: "○ Sem resposta" };

/**
 * Save a cell's text whenever it changes.
 * @param {CellModel} model
 * @param {Context} context
 * @param {Saver} saver
 * @param {string} [published] The text that the lesson comes with, where that is known.
 * @returns {SavedText}
 */
export function savedText(model, context, saver, published) {
  const read = () => model.sharedModel.getSource();
  const original = published ?? originalOf(model.toJSON()) ?? read();
  /** @type {(() => void)[]} */
  const onChange = [];
  /** @type {((state: SaveState) => void)[]} */
  const onState = [];
  let [last, pending, pause] = [read(), false, 0];

  /** @param {SaveState} state */
  function tell(state) {
    pending = state !== "saved";
    for (const callback of onState) callback(state);
  }

  model.contentChanged.connect(() => {
    if (read() === last) return;
    last = read();
    // Kept with the cell, which is all that the start page has to tell work from a blank. It waits
    // because Jupyter is still in the middle of the change.
    queueMicrotask(() => {
      if (originalOf(model.toJSON()) === undefined) model.setMetadata("aurora", { ...model.getMetadata("aurora"), original });
    });
    for (const callback of onChange) callback();
    tell("saving");
    clearTimeout(pause);
    pause = window.setTimeout(() => context.save().catch(() => {}), TYPING_PAUSE_MS);
  });
  context.saveState.connect((_, state) => {
    if (pending && state === "failed") tell("unsaved");
    if (pending && state === "completed" && !saver.unsaved) tell("saved");
  });

  return {
    original,
    read,
    write: (text) => model.sharedModel.setSource(text),
    onChange: (callback) => onChange.push(callback),
    onSaveState: (callback) => onState.push(callback),
  };
}

/**
 * The box for a teacher's own written question, which nbgrader keeps as a Markdown cell.
 * @param {CellModel} model
 * @param {SavedText} text
 */
export function answerBox(model, text) {
  const blank = () => !holdsWork(model.toJSON());
  // A one-line stub only says where to write. A longer text may hold the question itself.
  const shown = () => (blank() && !text.read().trim().includes("\n") ? "" : text.read());
  const oninput = () => text.write(field.value.trim() ? field.value : text.original);
  const field = element("textarea", { rows: 6, oninput, "data-lm-suppress-shortcuts": "true" });
  const status = element("span", { class: "course-saved", role: "status" });

  /** @param {SaveState} state */
  function show(state) {
    const now = state === "saved" && blank() ? "blank" : state;
    [status.dataset.state, status.textContent] = [now, STATUS[now]];
  }

  field.value = shown();
  show("saved");
  text.onSaveState(show);
  text.onChange(() => {
    const written = field.value.trim() ? field.value : text.original;
    if (written !== text.read()) field.value = text.read() === text.original ? "" : text.read();
  });
  const attributes = { class: "course-answer", "data-task": model.getMetadata("nbgrader")?.grade_id };
  return element("div", attributes, element("label", {}, "Sua resposta", field), status);
}

/**
 * The one control of a code cell that the teacher has locked.
 * @param {() => unknown} run
 */
export function runButton(run) {
  return element("div", { class: "course-actions course-tinker" }, button("▶ Executar", run));
}
