// The name of the person whose work is on the screen.
import { element } from "../dom.js";
import { desk } from "../work/desk.js";

/** @import { Student } from "../work/course.js" */

/**
 * @param {Student | null} student
 * @param {string} [nameless] The way to someone else's answers, where these have no name.
 * @returns {(HTMLElement | string)[]}
 */
export function whoView(student, nameless) {
  const label = student ? "Não é você?" : nameless;
  const attributes = { type: "button", class: "course-link", onclick: desk.offerOthers };
  const other = desk.offerOthers && label ? [" ", element("button", attributes, label)] : [];
  return [...(student ? [element("span", {}, "Respostas de ", element("b", {}, student.name))] : []), ...other];
}
