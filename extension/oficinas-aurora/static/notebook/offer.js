// What a lesson offers its widgets, as `context.aurora`: who the student is, and the rest of the course.
import { identify } from "../home/identify.js";
import { answerCells } from "../home/progress.js";
import { studentOf } from "../home/student.js";
import { canonical, valueOf } from "../work/cells.js";
import { lessonsOf, sectionAddress } from "../work/course.js";

/** @import { Course, Store, Student } from "../work/course.js" */

/**
 * @param {{path: string, isDisposed: boolean, aurora?: object}} context The open notebook's.
 * @param {Store} store
 * @param {Course & {student?: Student | null}} course
 */
export async function offerCourse(context, store, course) {
  /** @type {Set<(student: Student | null) => void>} */
  const listeners = new Set();
  /** @type {Student | null} */
  let student = null;
  /** @type {Promise<Student | null> | null} */
  let asking = null;

  /** @param {unknown} stamp */
  function learn(stamp) {
    const now = studentOf({ metadata: { aurora: { student: stamp } } });
    if (context.isDisposed || canonical(now) === canonical(student)) return;
    student = now;
    for (const listener of listeners) listener(now);
  }
  const look = () => store.student().then(learn, () => {});

  context.aurora = {
    student: () => student,
    identify() {
      if (student?.login) return Promise.resolve(student);
      asking ??= identify(course, store, student).then((given) => {
        asking = null;
        if (given) learn(given);
        return given;
      });
      return asking;
    },
    /** @param {(student: Student | null) => void} listener */
    onStudent(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    /** @param {string} exercise */
    async answerTo(exercise) {
      const lesson = lessonsOf(course).find(({ exercises }) => exercises.includes(exercise));
      const cell = lesson && answerCells(await store.latest(lesson.path).catch(() => null)).get(exercise);
      return (cell && valueOf(cell)) ?? null;
    },
    /** @param {string} exercise */
    version: (exercise) => course.exercises[exercise]?.version,
    /** @param {string} name */
    sectionAddress: (name) => sectionAddress(course, store, name, context.path),
  };
  store.watch(() => context.isDisposed || look());
  if ("student" in course) learn(course.student);
  else await look();
}
