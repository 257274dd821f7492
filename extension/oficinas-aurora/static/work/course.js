// The course as autograder/editions/local/home.py describes it, and the shapes of a student's work.

/**
 * @typedef {object} Need A part of an answer that is complete when it has `count` members.
 * @property {string[]} at The keys that lead to it.
 * @property {number} count
 * @property {string} noun
 * @property {string[]} [having] The keys that a member must have filled in.
 * @property {Record<string, string>} [unless] A pick that makes a member whole by itself.
 *
 * @typedef {object} Exercise
 * @property {string} title
 * @property {string} [kind]
 * @property {boolean} [practice] It is worth no points.
 * @property {Need[]} [needs]
 * @property {string} [version] Changes with its question or its key.
 * @property {Record<string, string>} [words] The wording of each id.
 *
 * @typedef {{path: string, title: string, exercises: string[], sections: string[]}} Lesson
 * @typedef {{assignment: string, edition: string, task: string, title: string, lessons: Lesson[]}} Unit
 * @typedef {{name: string, units: Unit[], exercises: Record<string, Exercise>}} Course
 * @typedef {{name: string, id: string, login?: boolean}} Student `login`: the LMS gave them.
 * @typedef {{id: string, cell_type: string, source: string | string[], metadata: any}} Cell
 * @typedef {{cells: Cell[], metadata: any}} Notebook
 * @typedef {ReturnType<typeof import("./store.js").openStore>} Store
 */

/** @param {Course} course */
export function lessonsOf(course) {
  return course.units.flatMap((unit) => unit.lessons);
}

/**
 * The address of a section, which may be in an earlier lesson than the one that names it.
 * @param {Course} course
 * @param {Store} store
 * @param {string} name Its heading, or the start of a lesson's title before it: "Passo 3 · Heading".
 * @param {string} from The path of the lesson that names it.
 */
export function sectionAddress(course, store, name, from) {
  const [, title = "", heading] = /^(?:(.+?) · )?(.*)$/s.exec(name) ?? [];
  const having = (/** @type {string} */ text) => lessonsOf(course).filter((lesson) => lesson.sections.includes(text));
  const section = having(name).length ? name : heading;
  const lesson =
    having(section).find((each) => (title ? each.title.startsWith(title) : each.path === from)) ?? having(section)[0];
  return lesson ? `${store.address(lesson.path)}#secao-${encodeURIComponent(section)}` : null;
}
