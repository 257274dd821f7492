// A student's work as devices exchange it through the LMS. Each cell counts the edits that it has
// seen from each device, which tells a later version from a rival one with no trust in any clock.
import { keyOf, sourceOf, workOf } from "../work/cells.js";
import { holdsWork } from "../work/editable.js";

/** @import { Cell } from "../work/course.js" */

/**
 * @typedef {object} Entry
 * @property {string} scope The edition and the task: another package in this activity has its own.
 * @property {string} path
 * @property {Cell | null} cell Null once it is as the lesson has it again.
 * @property {number} at
 * @property {Record<string, number>} seen
 *
 * @typedef {Record<string, Entry>} Entries
 * @typedef {{path: string, cells: Cell[], at: number}} Work What this device stores of a lesson.
 * @typedef {{mine: Cell, theirs: Cell}} Conflict
 */

/**
 * @param {string} scope
 * @param {string} path
 * @param {Cell} cell
 */
function idOf(scope, path, cell) {
  return `${scope}|${path}|${keyOf(cell)}`;
}

/**
 * Note what was changed on this device since the entries were written.
 * @param {Entries} entries
 * @param {Work[]} works
 * @param {string} scope
 * @param {string} device
 */
export function withEdits(entries, works, scope, device) {
  const gone = Object.entries(entries).filter(([, entry]) => entry.scope === scope);
  /** @type {Map<string, {path: string, cell: Cell | null}>} */
  const held = new Map(gone.map(([id, { path }]) => [id, { path, cell: null }]));
  for (const { path, cells } of works) for (const cell of cells) held.set(idOf(scope, path, cell), { path, cell });
  const edited = { ...entries };
  for (const [id, { path, cell }] of held) {
    const { cell: before = null, seen = {} } = entries[id] ?? {};
    if ((before && workOf(before)) === (cell && workOf(cell))) continue;
    const at = works.find((work) => work.path === path)?.at ?? Date.now();
    edited[id] = { scope, path, cell, at, seen: { ...seen, [device]: (seen[device] ?? 0) + 1 } };
  }
  return edited;
}

/**
 * Join two sets of entries. Of rival answers ours stays, until `chosen` gives the student's pick.
 * @param {Entries} ours
 * @param {Entries} others
 * @param {(conflict: Conflict) => Cell | undefined} chosen
 */
export function merged(ours, others, chosen) {
  const entries = { ...others, ...ours };
  /** @type {Conflict[]} */
  const conflicts = [];
  for (const [id, theirs] of Object.entries(others)) {
    const mine = entries[id];
    if (follows(theirs, mine)) entries[id] = theirs;
    if (follows(theirs, mine) || follows(mine, theirs)) continue;
    const filled = [mine, theirs].filter(({ cell }) => cell && holdsWork(cell));
    let [kept] = (filled.length ? filled : [mine, theirs]).sort((one, other) => other.at - one.at);
    if (filled.length === 2 && sourceOf(mine.cell) !== sourceOf(theirs.cell)) {
      const conflict = /** @type {Conflict} */ ({ mine: mine.cell, theirs: theirs.cell });
      const pick = chosen(conflict);
      if (!pick) {
        conflicts.push(conflict);
        continue;
      }
      kept = pick === mine.cell ? mine : theirs;
    }
    const devices = Object.keys({ ...mine.seen, ...theirs.seen });
    const seen = devices.map((device) => [device, Math.max(mine.seen[device] ?? 0, theirs.seen[device] ?? 0)]);
    entries[id] = { ...kept, seen: Object.fromEntries(seen) };
  }
  return { entries, conflicts };
}

/**
 * Start a task from what was answered in this activity while its package was for no task.
 * @param {Entries} entries
 * @param {string} scope
 * @param {string} untasked
 */
export function inherited(entries, scope, untasked) {
  const all = Object.values(entries);
  if (all.some((entry) => entry.scope === scope)) return entries;
  const copies = all.flatMap((entry) => (entry.scope === untasked && entry.cell ? [[idOf(scope, entry.path, entry.cell), { ...entry, scope }]] : []));
  return { ...entries, ...Object.fromEntries(copies) };
}

/**
 * @param {Entry} one
 * @param {Entry} other
 */
function follows(one, other) {
  return Object.entries(other.seen).every(([device, count]) => (one.seen[device] ?? 0) >= count);
}
