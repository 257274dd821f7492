// Asking which of two rival versions of an answer to keep.
import { ask, element } from "../dom.js";
import { exerciseOf } from "../work/cells.js";
import { describe } from "../work/wording.js";

/** @import { Cell, Course } from "../work/course.js" */

const PLACES = {
  tab: { where: "em outra aba ou em outro navegador", here: "Nesta aba", there: "Na outra", mine: "desta aba", theirs: "da outra" },
  device: { where: "em outro aparelho", here: "Neste aparelho", there: "No Moodle", mine: "deste aparelho", theirs: "do Moodle" },
};

/**
 * @param {{mine: Cell, theirs: Cell}} conflict
 * @param {Course} course
 * @param {keyof typeof PLACES} place
 * @returns {Promise<"mine" | "theirs" | null>}
 */
export function pickVersion({ mine, theirs }, course, place) {
  const words = PLACES[place];
  const title = course.exercises[exerciseOf(mine)]?.title;
  const version = (/** @type {string} */ heading, /** @type {Cell} */ cell) => [
    element("h3", {}, heading),
    element("p", { class: "course-quote" }, describe(cell, course)),
  ];
  return ask(
    "Qual resposta você quer guardar?",
    [
      element("p", {}, `${title ? `O exercício “${title}”` : "Este exercício"} também foi alterado ${words.where}.`),
      ...version(words.here, mine),
      ...version(words.there, theirs),
    ],
    { mine: `Guardar a ${words.mine}`, theirs: `Guardar a ${words.theirs}` },
  );
}
