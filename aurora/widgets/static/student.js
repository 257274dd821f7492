// @ts-check
// Whose cases these are: the matrícula that graded cases are drawn for.
import { button, h, labelled, notice } from "./dom.js";

/** @typedef {{model: any, onClose: (closer: () => void) => void}} StudentHost */

/**
 * The matrícula that the course or the notebook knows, or "".
 * @param {StudentHost} host
 * @returns {string}
 */
export function knownMatricula({ model }) {
  const context = model.widget_manager?.context;
  const student = context?.aurora ? context.aurora.student() : context?.model?.getMetadata?.("aurora")?.student;
  return String(student?.id ?? "").trim();
}

/**
 * Ask for the matrícula: through the course's own dialog, or else in a field.
 * @param {StudentHost} host
 * @param {(matricula: string) => void} onmatricula
 */
export function matriculaGate(host, onmatricula) {
  const course = host.model.widget_manager?.context?.aurora;
  const field = h("input", { type: "text", autocomplete: "off", autocapitalize: "none", "data-field": "matricula" });
  async function begin() {
    const matricula = String(course ? ((await course.identify())?.id ?? "") : field.value).trim();
    if (matricula) onmatricula(matricula);
    else if (!course) field.focus();
  }
  field.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && begin());
  return [
    notice("info", "O seu caso é sorteado pela sua matrícula. Use a mesma que vai na entrega."),
    !course && labelled("Matrícula", field),
    button(course ? "Informar a matrícula" : "Começar", begin, { class: "aurora-primary", "data-do": "identify" }),
  ];
}
