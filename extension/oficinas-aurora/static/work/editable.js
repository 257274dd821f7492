// The cells that a student writes in directly: code to play with, and a teacher's nbgrader questions.
import { exerciseOf, isStarted, roleOf, sourceOf } from "./cells.js";

/** @import { Cell } from "./course.js" */

// What nbgrader leaves in place of a solution.
const STUB = /^\s*(YOUR ANSWER HERE|ESCREVA A SUA RESPOSTA AQUI|raise NotImplementedError\(\))\s*$/m;

/**
 * The nbgrader id of an ordinary answer cell, or null for any other cell.
 * @param {Cell} cell
 * @returns {string | null}
 */
export function taskOf(cell) {
  const { solution, grade_id: id } = cell.metadata?.nbgrader ?? {};
  return solution && typeof id === "string" && !exerciseOf(cell) ? id : null;
}

/** @param {Cell} cell */
export function isEditable(cell) {
  if (taskOf(cell)) return true;
  const open = cell.metadata?.editable !== false && [null, "tinker"].includes(roleOf(cell));
  return cell.cell_type === "code" && open;
}

/**
 * The text that an editable cell came with, if it is known.
 * @param {Cell} cell
 * @returns {string | undefined}
 */
export function originalOf(cell) {
  const original = cell.metadata?.aurora?.original;
  return typeof original === "string" ? original : undefined;
}

/**
 * Whether a student has put anything into an exercise's cell, or into an editable one.
 * @param {Cell} cell
 */
export function holdsWork(cell) {
  if (exerciseOf(cell)) return isStarted(cell);
  const [source, original] = [sourceOf(cell).trim(), originalOf(cell)];
  if (original !== undefined) return source !== "" && source !== original.trim();
  return taskOf(cell) !== null && source !== "" && !STUB.test(source);
}
