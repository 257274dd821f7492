// Asking who the student is, wherever in the course the name turns out to be needed.
import { ask, element } from "../dom.js";
import { desk } from "../work/desk.js";
import { askAboutNewName } from "./owner.js";
import { loosely, stamp, validate } from "./student.js";

/** @import { Course, Store, Student } from "../work/course.js" */

/**
 * Ask for the name and id, and store them for the whole course. Gives null if called off.
 * @param {Course} course
 * @param {Store} store
 * @param {Student | null} [known]
 * @returns {Promise<Student | null>}
 */
export async function identify(course, store, known) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => event.key === "Enter" && (event.preventDefault(), name.closest("dialog").close("save"));
  const name = element("input", { autocomplete: "name", maxlength: 120, value: known?.name, onkeydown });
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const id = element("input", { ...plain, maxlength: 64, value: known?.id, onkeydown });
  const body = [
    element("p", {}, "O nome e a matrícula valem para o curso todo, e vão nos arquivos que você entrega."),
    element("label", {}, "Nome completo", name),
    element("label", {}, "Matrícula", id),
  ];
  let fault = "";
  for (;;) {
    const warning = element("div", { class: "course-warning", role: "alert" }, fault || null);
    const choices = { save: "Guardar nome e matrícula", cancel: "Cancelar" };
    if ((await ask("Quem é você?", [...body, warning], choices)) !== "save") return null;
    const { student, message } = validate(name.value, id.value);
    try {
      if (!student) throw new Error(message);
      const renaming = known && loosely(known.name) !== loosely(student.name);
      const whose = renaming ? await askAboutNewName(known, student, Boolean(desk.startApart)) : "mine";
      if (whose === "theirs") await desk.startApart?.(student);
      if (whose !== "mine") return null;
      await stamp(store, course, student);
      return student;
    } catch (error) {
      fault = /** @type {Error} */ (error).message;
    }
  }
}
