// A code cell on the site: a plain editor, the course's controls, and what the code shows.
import { element } from "../dom.js";
import { runButton } from "../notebook/editing.js";
import { tinkerControls } from "../notebook/tinker.js";
import { python } from "./python.js";

/** @import { SavedText } from "../notebook/editing.js" */
/** @import { Outputs } from "./outputs.js" */
/** @import { Failure } from "./python.js" */

/**
 * @param {SavedText} text
 * @param {Outputs} outputs
 */
export function editableCode(text, outputs) {
  const verbatim = { spellcheck: "false", autocapitalize: "off", autocorrect: "off", autocomplete: "off" };
  const field = element("textarea", { ...verbatim, "aria-label": "Código em Python" });
  // A hidden copy of the text, in the same place, makes the field as tall as its lines.
  const editor = element("div", { class: "course-editor" }, field);
  const show = () => {
    if (field.value !== text.read()) field.value = text.read();
    editor.dataset.text = text.read();
  };
  show();
  text.onChange(show);
  field.addEventListener("input", () => text.write(field.value));
  field.addEventListener("keydown", (/** @type {KeyboardEvent} */ { key }) => {
    if (key === "Escape") controls.querySelector("button")?.focus();
  });

  /** @type {(characters: number) => void} */
  let onOutput = () => {};
  const controls = tinkerControls({
    ...text,
    focus: () => field.focus(),
    run: () => run(outputs, (characters) => onOutput(characters)),
    stop: async () => python.stopRuns(),
    onOutput: (callback) => (onOutput = callback),
  });
  return [editor, controls];
}

/**
 * @param {string} source
 * @param {Outputs} outputs
 */
export function lockedCode(source, outputs) {
  const explain = (/** @type {Error} */ error) => outputs.add({ text: error.message });
  return [element("pre", { class: "course-editor" }, source), runButton(() => run(outputs).catch(explain))];
}

/**
 * @param {Outputs} outputs
 * @param {(characters: number) => void} [onPrinted]
 */
async function run(outputs, onPrinted) {
  let printed = 0;
  outputs.clear();
  const { failure } = await outputs.ask({ do: "run" }, (output) => {
    outputs.add(output);
    onPrinted?.((printed += output.text?.length ?? 0));
  });
  if (failure) outputs.append(report(failure));
  return failure;
}

/** @param {Failure} failure */
function report({ message, details }) {
  if (!details) return element("p", { class: "course-warning" }, message);
  return element("details", {}, element("summary", {}, "Detalhes, em inglês"), element("pre", { lang: "en" }, details));
}
