// Whose work this tab shows. On the site, each person who uses a browser has a desk of their own.

/** @import { Student } from "./course.js" */

/** @type {Set<() => void>} */
const listeners = new Set();

export const desk = {
  /** A browser's first desk is "". */
  id: "",
  /** Inside an LMS: who it says that the student is. @type {Student | null} */
  learner: null,
  /** Inside an LMS: what stands for the site's address, which changes at each upload. */
  activity: "",
  /** Set where people may change places: asks who is here now. @type {(() => void) | null} */
  offerOthers: null,
  /** Likewise: takes a student to a desk of their own. @type {((student: Student) => Promise<void>) | null} */
  startApart: null,
};

/**
 * Stores that are opened from now on are this desk's. Those that are open keep to their own.
 * @param {string} id
 */
export function moveTo(id) {
  if (id === desk.id) return;
  desk.id = id;
  for (const listener of listeners) listener();
}

/** @param {() => void} listener */
export function onMove(listener) {
  listeners.add(listener);
}

export function randomId() {
  return Math.random().toString(36).slice(2, 10).padEnd(8, "0");
}
