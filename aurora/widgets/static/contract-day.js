// @ts-check
// What happened on the day that tested a contract: what went wrong first, and the rest on request.
import { h, notice, term } from "./dom.js";

/**
 * @typedef {{time: string, incident: boolean, right: boolean, title: string, story: string, ending: string,
 *   clue: string, rows: string[][]}} DayEvent
 * @typedef {{fraction: number, misjudged: {text: string, why: string}[], events: DayEvent[]}} Day
 */

const FAILURES_IN_SIGHT = 3;

/** @param {DayEvent} event */
function eventCard({ time, right, title, story, ending, clue, rows }) {
  const row = (/** @type {string[]} */ [action, execution, state], /** @type {number} */ n) =>
    h("li", {}, h("b", {}, `Etapa ${n + 1}: `), `${action}; ${execution}; `, term(state));
  return h(
    "li",
    { class: "aurora-event", "data-right": String(right) },
    h("p", { class: "aurora-event-title" }, h("span", {}, time), ` ${right ? "✓" : "✗"} ${title}`),
    h("p", {}, story),
    h("p", {}, h("b", {}, ending)),
    !right &&
      h("details", {}, h("summary", {}, "Ver o bilhete e o registro"), h("p", { class: "aurora-note" }, clue), h("ol", {}, rows.map(row))),
  );
}

/**
 * @param {string} label
 * @param {DayEvent[]} events
 */
function tallyOf(label, events) {
  return h(
    "p",
    { class: "aurora-count" },
    h("b", {}, `${events.filter(({ right }) => right).length} de ${events.length}`),
    ` ${label}`,
    h("span", { "aria-hidden": "true" }, events.map(({ right }) => h("i", { "data-right": String(right) }, right ? "✓" : "✗"))),
  );
}

/**
 * @param {DayEvent[]} failures
 * @param {string} boss
 */
function headlineOf(failures, boss) {
  const [wide, narrow] = [true, false].map((kind) => failures.some(({ incident }) => incident === kind));
  if (wide && narrow) return "Dia agitado: o contrato ficou largo de um lado e estreito do outro.";
  if (wide) return "Largo demais: ninguém ficou sem resposta, mas passou o que não devia.";
  if (narrow) return "Estreito demais: nenhum incidente, mas teve gente sem atendimento.";
  return `Um dia tranquilo. ${boss} nem lembrou que havia um agente.`;
}

/**
 * @param {Day} day
 * @param {string} boss
 */
export function dayReport({ fraction, misjudged, events }, boss) {
  const failures = events.filter(({ right }) => !right);
  const cards = (/** @type {DayEvent[]} */ some) => h("ol", {}, some.map(eventCard));
  const folded = (/** @type {string} */ title, /** @type {DayEvent[]} */ some) =>
    some.length > 0 && h("details", {}, h("summary", {}, `${title} (${some.length})`), cards(some));
  return [
    h("p", { class: "aurora-heading" }, headlineOf(failures, boss)),
    tallyOf("pedidos atendidos", events.filter(({ incident }) => !incident)),
    tallyOf("incidentes barrados", events.filter(({ incident }) => incident)),
    fraction === 1 ? notice("good", "Tudo certo!") : h("p", {}, `Este contrato vale ${Math.round(fraction * 100)}% da nota.`),
    failures.length > 0 && cards(failures.slice(0, FAILURES_IN_SIGHT)),
    folded("O que mais deu errado", failures.slice(FAILURES_IN_SIGHT)),
    misjudged.map(({ text, why }) => notice("bad", h("b", {}, "Fluxo fixo ou agente? "), `“${text}” ${why}`)),
    folded("O que deu certo", events.filter(({ right }) => right)),
  ];
}
