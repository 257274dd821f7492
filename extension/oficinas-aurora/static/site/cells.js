// Drawing one cell of a lesson on the site, from what the build recorded and what the student stored.
import { element } from "../dom.js";
import { config, course } from "../home/page.js";
import { answerBox, savedText } from "../notebook/editing.js";
import { dressText } from "../notebook/text.js";
import { exerciseOf, sourceOf, valueOf } from "../work/cells.js";
import { lessonsOf } from "../work/course.js";
import { isEditable } from "../work/editable.js";
import { editableCode, lockedCode } from "./code.js";
import { addressOf } from "./files.js";
import { Outputs } from "./outputs.js";

/** @import { Saver } from "../notebook/saver.js" */
/** @import { Store } from "../work/course.js" */
/** @import { CellModel } from "./document.js" */
/** @import { Output } from "./python.js" */

/**
 * @typedef {{id: string, role: string | null, html?: string, source?: string, outputs?: Output[]}} Published
 * @typedef {import("./outputs.js").Lesson & {store: Store, saver: Saver}} Lesson
 * @typedef {{node: HTMLElement, show?: () => Promise<unknown>}} View `show` draws it from its cell.
 */

const IMAGE_RETRY_MS = 3000;

/**
 * @param {Published} published
 * @param {CellModel} model
 * @param {Lesson} lesson
 * @returns {View}
 */
export function cellView(published, model, lesson) {
  const { role, html, source = "", outputs: recorded } = published;
  const json = model.toJSON();
  const node = element("div", { class: "course-cell", "data-role": role });
  const text = () => savedText(model, lesson.context, lesson.saver, html === undefined ? source : undefined);
  if (html !== undefined) {
    node.append(isEditable(json) ? answerBox(model, text()) : prose(html, lesson));
    return { node };
  }
  // An example is always the published one, whatever an earlier release let the student do to it.
  const outputs = new Outputs(lesson, { id: model.id, source: role === "example" ? () => source : model.sharedModel.getSource });
  if (!recorded) {
    node.dataset.task = json.metadata.nbgrader?.grade_id ?? "";
    outputs.node.setAttribute("aria-live", "polite");
    node.append(...(isEditable(json) ? editableCode(text(), outputs) : lockedCode(source, outputs)));
  }
  node.append(outputs.node);
  return { node, show: recorded && (() => showRecorded(recorded, model, outputs)) };
}

/**
 * @param {Output[]} recorded
 * @param {CellModel} model
 * @param {Outputs} outputs
 */
async function showRecorded(recorded, model, outputs) {
  const cell = model.toJSON();
  const value = exerciseOf(cell) && valueOf(cell);
  outputs.clear();
  if (value === undefined) {
    // Only Python can make sense of a cell that was edited by hand.
    const explain = (/** @type {Error} */ error) => outputs.add({ text: `${error.message}\n\n${sourceOf(cell)}` });
    return void outputs.ask({ do: "show" }, (output) => outputs.add(output)).catch(explain);
  }
  const answered = (/** @type {Output} */ { widget, ...rest }) =>
    widget ? { widget: { ...widget, state: { ...widget.state, value } } } : rest;
  await Promise.all(recorded.map((output) => outputs.add(answered(output))));
}

/**
 * The teacher's text, with its links and pictures pointed at where they are on the site.
 * @param {string} html
 * @param {Lesson} lesson
 */
function prose(html, { context, store }) {
  const [files, here] = ["", context.path].map((path) => addressOf(config.folders.lessons + path));
  const inert = element("template"); // no picture is asked for until it has its right address
  inert.innerHTML = html;
  for (const image of inert.content.querySelectorAll("img[src]")) {
    const address = (image.src = new URL(image.getAttribute("src"), here).href);
    if (address.startsWith(files)) image.onerror = () => setTimeout(() => (image.src = address), IMAGE_RETRY_MS);
  }
  for (const link of inert.content.querySelectorAll("a[href]:not([href^='#'])")) {
    const { href, hash } = new URL(link.getAttribute("href"), here);
    const linked = lessonsOf(course).find(({ path }) => href.split("#")[0] === addressOf(config.folders.lessons + path));
    if (!linked && /\.ipynb(#|$)/.test(href) && href.startsWith(files)) link.replaceWith(...link.childNodes); // left out of this site
    link.href = linked ? store.address(linked.path) + hash : href;
    if (!linked) Object.assign(link, { target: "_blank", rel: "noopener" });
  }
  const node = element("div", { class: "course-text" }, inert.content);
  dressText(node);
  return node;
}
