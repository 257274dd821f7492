// Reading the cells of a notebook in its JSON form.
import { answerIn, cellSource, exerciseIn, opensAsAnswer } from "../../../../aurora/widgets/static/answer.js";
import { isBlank } from "../../../../aurora/widgets/static/values.js";

export function sourceOf(cell) {
  return Array.isArray(cell.source) ? cell.source.join("") : String(cell.source ?? "");
}

/** The exercise that a cell answers, even if the cell is damaged, or null. */
export function exerciseOf(cell) {
  const source = sourceOf(cell);
  // One key in Jupyter turns a cell into Markdown, and the answer is still in it.
  if (cell.cell_type !== "code" && !opensAsAnswer(source)) return null;
  const named = exerciseIn(source);
  if (named) return named;
  const { aurora, nbgrader } = cell.metadata ?? {};
  return (aurora?.role === "answer" && nbgrader?.grade_id) || null;
}

/** "setup", "answer", "test", "example", "tinker", or null for a cell that isn't the course's. */
export function roleOf(cell) {
  if (cell.cell_type !== "code") return null;
  const role = cell.metadata?.aurora?.role;
  if (role) return role;
  if (exerciseOf(cell)) return "answer";
  return /^aurora\.prepare\(/m.test(sourceOf(cell)) ? "setup" : null;
}

/** Whether the course shows this cell by itself, with no code of it run. */
export function isLive(cell) {
  return ["setup", "answer", "example"].includes(roleOf(cell));
}

/** What identifies a cell across copies of its notebook. */
export function keyOf(cell) {
  const exercise = exerciseOf(cell);
  return exercise ? `answer:${exercise}` : `cell:${cell.id ?? sourceOf(cell)}`;
}

/** The answer in a cell: null when there is none, undefined when the cell is damaged. */
export function valueOf(cell) {
  return answerIn(sourceOf(cell));
}

/** Whether an exercise's cell has something in it. A damaged one may have, and so counts. */
export function isStarted(cell) {
  const value = valueOf(cell);
  return value === undefined || !isBlank(value);
}

/** The text of an exercise's cell with no answer in it. */
export function blankSource(exercise) {
  return cellSource(exercise, 1, null);
}

/** The result of the last "Conferir" on a cell's answer, if any. */
export function checkedOf(cell) {
  return cell.metadata?.aurora?.checked;
}

/** JSON with sorted keys: the server sorts them, and the browser doesn't. */
export function canonical(value) {
  const sorted = (_, part) =>
    part && typeof part === "object" && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part;
  return JSON.stringify(value ?? null, sorted);
}

/** The part of a cell that is the student's work, in a form that can be compared. */
export function workOf(cell) {
  return canonical([sourceOf(cell), checkedOf(cell)]);
}
