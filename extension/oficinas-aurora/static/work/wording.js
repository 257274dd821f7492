// An answer in the exercise's own words, for a student who must choose between two versions of it.
import { isBlank } from "../../../../aurora/widgets/static/values.js";
import { exerciseOf, sourceOf, valueOf } from "./cells.js";

/** @import { Cell, Course, Need } from "./course.js" */

/**
 * @param {Cell} cell
 * @param {Course} course
 * @returns {string}
 */
export function describe(cell, course) {
  const value = valueOf(cell);
  if (value === undefined) return sourceOf(cell);
  if (isBlank(value)) return "(em branco)";
  const { words = {}, needs = [] } = course.exercises[exerciseOf(cell)] ?? {};
  const tally = needs.map((need) => `${countOf(need, value)} de ${need.count} ${need.noun}`);
  return [...tally, worded(value, new Map(Object.entries(words)), "", "\n")].join("\n").trim();
}

/**
 * How many members an answer has of a part that it needs.
 * @param {Need} need
 * @param {any} value
 */
export function countOf({ at, having = [], unless = {} }, value) {
  const members = Object.values(at.reduce((part, key) => part?.[key], value) ?? {});
  const whole = (/** @type {any} */ member) => having.every((key) => !isBlank(member?.[key]));
  const excused = (/** @type {any} */ member) => Object.entries(unless).some(([key, pick]) => member?.[key] === pick);
  return members.filter((member) => !isBlank(member) && (whole(member) || excused(member))).length;
}

/**
 * @param {unknown} value
 * @param {Map<string, string>} words
 * @param {string} under The key that holds this value.
 * @param {string} separator
 * @returns {string}
 */
function worded(value, words, under, separator) {
  if (value === null || typeof value !== "object") {
    return words.get(`${under}/${value}`) ?? words.get(String(value)) ?? String(value ?? "");
  }
  const listed = Array.isArray(value);
  return Object.entries(value)
    .filter(([key, part]) => !isBlank(part) && (listed || words.get(key) !== ""))
    .map(([key, part]) => {
      const name = words.get(key) ?? key.replaceAll("_", " ");
      const label = listed ? `${Number(key) + 1}.` : `${name} →`;
      return `${label} ${worded(part, words, listed ? under : key, "; ")}`;
    })
    .join(separator);
}
