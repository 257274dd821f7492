// Joining this device's work with what the LMS holds, and making what goes back to it.
import { handInOf } from "../home/hand-in.js";
import { config, course } from "../home/page.js";
import { readUnit } from "../home/progress.js";
import { pickVersion } from "../notebook/versions.js";
import { canonical, exerciseOf, keyOf, sourceOf } from "../work/cells.js";
import { desk, randomId } from "../work/desk.js";
import { taskOf } from "../work/editable.js";
import { inherited, merged, withEdits } from "./ledger.js";
import { packed, unpacked } from "./pieces.js";
import { Unsent } from "./scorm.js";

/** @import { Conflict, Entries } from "./ledger.js" */

const FORMAT = 1;
const SCOPE = `${config.auroraEdition} ${config.task}`;

/**
 * Read the work that the LMS holds. Gives null if it is damaged.
 * @param {string | null} work
 * @returns {Promise<{text: string, entries: Entries} | null>}
 */
export async function opened(work) {
  if (work === null) return { text: "", entries: {} };
  const text = await unpacked(work).catch(() => "");
  if (!text) return null;
  const { format, entries } = JSON.parse(text);
  if (format !== FORMAT) throw new Unsent("newer");
  return { text, entries };
}

/**
 * Store what a closed tab left as drafts. Only stored work travels, and the lesson may stay shut.
 * @param {any} store
 */
export async function storeDrafts(store) {
  await store.exclusively(async () => {
    for (const unit of course.units) {
      for (const { path, notebook, work } of (await readUnit(unit, course.exercises, store)).lessons) {
        const left = work.filter((/** @type {any} */ each) => each.drafted !== undefined);
        for (const { cell, drafted } of left) {
          cell.source = drafted;
          delete cell.metadata.aurora?.checked;
        }
        if (left.length) await store.write(path, notebook);
        for (const { cell } of left) store.drafts.remove(path, exerciseOf(cell) ?? keyOf(cell));
      }
    }
  });
}

/**
 * Bring another device's entries into this one's store, asking about rival answers.
 * @param {any} store
 * @param {Entries} others
 * @returns {Promise<Entries>}
 */
export async function takeIn(store, others) {
  /** @type {Map<string, "mine" | "theirs">} */
  const choices = new Map();
  const nameOf = (/** @type {Conflict} */ { mine, theirs }) => canonical([sourceOf(mine), sourceOf(theirs)]);
  const chosen = (/** @type {Conflict} */ conflict) => {
    const choice = choices.get(nameOf(conflict));
    return choice && conflict[choice];
  };
  for (;;) {
    const { entries, conflicts } = await store.exclusively(async () => {
      const { ledger = { device: randomId(), entries: {} }, works } = await store.readAll();
      const ours = withEdits(ledger.entries, works, SCOPE, ledger.device);
      const joined = merged(ours, others, chosen);
      const now = inherited(joined.entries, SCOPE, `${config.auroraEdition} `);
      const arrived = Object.keys(now).filter((id) => now[id].scope === SCOPE && canonical(now[id].cell) !== canonical(ours[id]?.cell));
      const cellsOf = (/** @type {string} */ path) =>
        Object.values(now).flatMap((entry) => (entry.scope === SCOPE && entry.path === path && entry.cell) || []);
      const changed = new Map(arrived.map((id) => [now[id].path, cellsOf(now[id].path)]));
      if (canonical(now) !== canonical(ledger.entries)) await store.writeAll({ ...ledger, entries: now }, changed);
      return { ...joined, entries: now };
    });
    if (!conflicts.length) return entries;
    const choice = await pickVersion(conflicts[0], course, "device");
    if (!choice) throw new Unsent("undecided");
    choices.set(nameOf(conflicts[0]), choice);
  }
}

/**
 * Make a parcel. Two that have the same `text` hold the same work and the same hand-ins.
 * @param {any} store
 * @param {Entries} entries
 */
export async function parcelOf(store, entries) {
  const units = await Promise.all(course.units.map((unit) => readUnit(unit, course.exercises, store)));
  if (units.some((unit) => unit.lessons.some((/** @type {any} */ lesson) => lesson.problem))) throw new Unsent("offline");
  const answered = Object.values(entries).filter(({ scope, cell }) => scope === SCOPE && (!cell || exerciseOf(cell) || taskOf(cell)));
  const notebooks = units.map((unit, index) => {
    const own = answered.filter((entry) => course.units[index].lessons.some(({ path }) => path === entry.path));
    const notebook = handInOf(unit, desk.learner, course, new Date(Math.max(0, ...own.map((entry) => entry.at))));
    // Only the answers that were changed after a deadline pay for it.
    const times = own.flatMap(({ cell, at }) => (cell && exerciseOf(cell) ? [[exerciseOf(cell), new Date(at).toISOString()]] : []));
    Object.assign(notebook.metadata.aurora, { changed: Object.fromEntries(times) });
    return notebook;
  });
  const lines = [
    notebooks.map((notebook) => ({ ...notebook, cells: undefined })),
    ...notebooks.flatMap(({ cells }, index) => cells.map((/** @type {unknown} */ cell) => [index, cell])),
  ];
  const handIns = lines.map((line) => `${canonical(line)}\n`).join("");
  const text = canonical({ format: FORMAT, entries, handIns: checksum(handIns) });
  return { text, work: await packed(text), handIns: await packed(handIns) };
}

/** @param {string} text */
function checksum(text) {
  return [...text].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16777619), 1) >>> 0;
}
