// Making a restore's changes to the notebooks, in such a way that they can be undone.
import { keyOf, sourceOf } from "../work/cells.js";
import { confirmUndo } from "./owner.js";
import { samePerson, stamp, update } from "./student.js";

/** @import { Course, Notebook, Store, Student } from "../work/course.js" */

/**
 * @typedef {{source: string, checked?: unknown, original?: string}} Work What a cell holds.
 * @typedef {{path: string, key: string, before: Work, after: Work}} Change
 * @typedef {{changes: Change[], before: Student | null, after: Student | null}} Restore
 */

const MOST_UNDOS = 5;

/**
 * @param {Store} store
 * @param {"restores" | "undone"} [list] Those that can be undone, or those that can be redone.
 * @returns {Restore[]} Oldest first.
 */
export function undoable(store, list = "restores") {
  const kept = store.memo.read(list);
  return kept?.format === 1 ? kept.restores : [];
}

/**
 * @param {Store} store
 * @param {"restores" | "undone"} list
 * @param {Restore[]} restores
 */
function note(store, list, restores) {
  store.memo.write(list, { format: 1, restores: restores.slice(-MOST_UNDOS) });
}

/**
 * Carry out a restore. Gives the changes that were made.
 * @param {Store} store
 * @param {Course} course
 * @param {Restore} restore
 */
export async function apply(store, course, restore) {
  const renamed = !samePerson(restore.before, restore.after);
  if (!restore.changes.length && !renamed) return [];
  // Noted first, so that a restore that is cut short can be undone too.
  note(store, "restores", [...undoable(store), restore]);
  const made = await change(store, restore.changes);
  if (renamed) await stamp(store, course, restore.after);
  return made;
}

/**
 * Take back the last restore, and say what happened. What was changed since then is left as it is.
 * @param {Store} store
 * @param {Course} course
 */
export async function undo(store, course) {
  const restores = undoable(store);
  const last = restores.at(-1);
  if (!last) return "Não há restauração para desfazer.";
  const renamed = !samePerson(last.before, last.after) && samePerson(await store.student(), last.after);
  if (!(await confirmUndo(last.changes.length, renamed && last.before))) return "Nada foi alterado.";
  note(store, "undone", [...undoable(store, "undone"), last]);
  const back = last.changes.map((each) => ({ ...each, before: each.after, after: each.before }));
  const kept = back.length - (await change(store, back)).length;
  if (renamed) await stamp(store, course, last.before);
  note(store, "restores", restores.slice(0, -1));
  return [
    "A restauração foi desfeita.",
    renamed && (last.before ? `O nome voltou a ser ${last.before.name}.` : "O nome do arquivo saiu daqui."),
    kept > 0 && `Respostas que você mudou depois dela, e que ficaram como estão: ${kept}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * Tell whether there is a restore to make again, of a file that isn't someone else's.
 * @param {Store} store
 * @param {Student | null} student
 */
export function redoable(store, student) {
  const last = undoable(store, "undone").at(-1);
  return Boolean(last && (!student || student.login || !last.after || [last.before, last.after].some((one) => samePerson(student, one))));
}

/**
 * Make the last undone restore again. Here too, what was changed since is left as it is.
 * @param {Store} store
 * @param {Course} course
 */
export async function redo(store, course) {
  const undone = undoable(store, "undone");
  const last = undone.at(-1);
  const now = await store.student();
  if (!last || !redoable(store, now)) return "Não há restauração para refazer.";
  const made = await apply(store, course, { ...last, before: now, after: samePerson(now, last.before) ? last.after : now });
  note(store, "undone", undone.slice(0, -1));
  const kept = last.changes.length - made.length;
  return `A restauração foi refeita.${kept ? ` Respostas que você mudou, e que ficaram como estão: ${kept}.` : ""}`;
}

/**
 * Change each cell, unless another tab has changed it meanwhile.
 * @param {Store} store
 * @param {Change[]} changes
 */
async function change(store, changes) {
  /** @type {Change[]} */
  const made = [];
  for (const path of new Set(changes.map((each) => each.path))) {
    await update(store, path, (/** @type {Notebook} */ notebook) => {
      for (const each of changes.filter((other) => other.path === path)) {
        const copies = notebook.cells.filter((cell) => keyOf(cell) === each.key);
        const texts = [each.before.source, each.after.source];
        if (!copies.some((cell) => texts.includes(sourceOf(cell)))) continue;
        for (const cell of copies) {
          const { source, checked, original = cell.metadata.aurora?.original } = each.after;
          cell.source = source;
          cell.metadata.aurora = { ...cell.metadata.aurora, checked, original };
        }
        made.push(each);
      }
    });
  }
  return made;
}
