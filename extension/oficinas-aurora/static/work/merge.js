// A three-way merge of notebooks, cell by cell, so that one tab never erases another's answers.
import { isStarted, keyOf, sourceOf, workOf } from "./cells.js";

export function byKey(cells) {
  return new Map(cells.map((cell) => [keyOf(cell), cell]));
}

/**
 * Compare our cells with the stored ones, given `base`, the stored cells as we last saw them.
 * Returns the stored cells to `adopt`, and the `conflicts`, which both sides changed.
 */
export function merge(base, ours, stored) {
  const adopt = [];
  const conflicts = [];
  for (const [key, theirs] of stored) {
    const [before, mine] = [base.get(key), ours.get(key)];
    if (before && workOf(before) === workOf(theirs)) continue;
    if (mine && workOf(mine) === workOf(theirs)) continue;
    const same = (one, other) => other !== undefined && sourceOf(one) === sourceOf(other);
    if (!mine || same(mine, before) || same(mine, theirs)) adopt.push(theirs);
    else if (!same(theirs, before) && isStarted(theirs)) conflicts.push({ mine, theirs });
  }
  return { adopt, conflicts };
}
