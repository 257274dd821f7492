// @ts-check
// What stands around the cases: a shift's heading, its opening, and the two closing summaries.
import { button, h, notice } from "./dom.js";
import { contractSheet, isDecided } from "./shifts-case.js";

/**
 * @typedef {import("./shifts-case.js").Shift} Shift
 * @typedef {import("./shifts-case.js").CaseChoice} CaseChoice
 * @typedef {{streak: number, best: number, goal: number, tally: [string, ...number[]][]}} Standing
 */

/** @param {string} above @param {string} title */
export const shiftHeading = (above, title) =>
  h("p", { class: "aurora-place", tabindex: -1, "data-key": "topo" }, h("small", {}, above), " ", title);

/** @param {string} text @param {string} action @param {() => void} onclick */
export const shiftButton = (text, action, onclick) =>
  button(text, onclick, { class: "aurora-primary", "data-do": action, "data-key": action });

/** @param {Shift} shift @param {() => void} begin */
export function shiftOpening(shift, begin) {
  return [
    h("p", { class: "aurora-sequel" }, shift.intro),
    h("p", {}, `Este é o contrato de hoje. Ele vale para os ${shift.cases.length} casos do turno e fica sempre à mão.`),
    contractSheet(shift),
    h("div", { class: "aurora-onward" }, shiftButton("Assumir o turno", "begin", begin)),
  ];
}

/**
 * A button for each case of the shift.
 * @param {string[]} signs how each one stands: "", "done", "good", "partly" or "bad"
 * @param {number} current
 * @param {(index: number) => void} go
 */
export function caseDots(signs, current, go) {
  /** @type {Record<string, string[]>} */
  const looks = { "": ["", "por decidir"], done: [" ●", "decidido"], good: [" ✓", "certo"], partly: [" ◐", "certo em parte"], bad: [" ✗", "errado"] };
  const dot = (/** @type {string} */ sign, /** @type {number} */ n) =>
    button(`${n + 1}${looks[sign][0]}`, () => go(n), {
      "data-key": `caso:${n + 1}`,
      "data-sign": sign,
      "aria-label": `Caso ${n + 1}, ${looks[sign][1]}`,
      "aria-current": n === current && "step",
    });
  return h("div", { class: "aurora-dots" }, signs.map(dot));
}

/**
 * The graded set at a glance.
 * @param {Shift[]} shifts
 * @param {(key: string) => CaseChoice} choiceOf
 * @param {(shift: number) => void} go
 */
export function shiftsOverview(shifts, choiceOf, go) {
  const open = shifts.map(({ cases }) => cases.filter(({ key }) => !isDecided(choiceOf(key))).length);
  const left = open.reduce((sum, count) => sum + count, 0);
  const lacking = (/** @type {number} */ count) => (count === 1 ? "Falta 1 caso" : `Faltam ${count} casos`);
  const row = (/** @type {Shift} */ { title }, /** @type {number} */ n) =>
    button([h("b", {}, `Turno ${n + 1} · ${open[n] ? lacking(open[n]) : "✓ Completo"}`), " ", title], () => go(n), {
      class: "aurora-line",
      "data-key": `turno:${n + 1}`,
    });
  return [
    shiftHeading("Os seus turnos", left ? lacking(left) : "Plantão encerrado"),
    !left && notice("good", "Todos os casos estão decididos. Você pode revê-los até a entrega; o resultado vem na devolutiva."),
    h("div", { class: "aurora-sheet" }, shifts.map(row)),
  ];
}

/** @param {Standing} standing */
export function streakLine({ streak, best, goal }) {
  const stars = Array.from({ length: goal }, (_, n) => (n < streak ? "★" : "☆")).join(" ");
  const said = best >= goal ? `Treino concluído. Turnos limpos seguidos: ${streak}.` : `Turnos limpos seguidos: ${streak} de ${goal}.`;
  return h("p", { class: "aurora-hint" }, h("span", { class: "aurora-stars", "aria-hidden": "true" }, stars), " ", said);
}

/**
 * The end of a practice shift.
 * @param {Standing} standing
 * @param {() => void} next
 */
export function trainingSummary({ streak, goal, tally }, next) {
  const done = `${goal} turnos limpos seguidos: o treino está concluído. Valendo nota, os três teriam nota máxima.`;
  const clean = streak === goal ? done : "Turno limpo: decisão, estado e linha certos nos cinco casos. Valeria a nota inteira.";
  const heads = ["Família", "Casos", "Deixou passar", "Barrou à toa", "Errou estado ou linha"];
  const row = (/** @type {Standing["tally"][0]} */ [family, ...counts]) =>
    h("tr", {}, h("th", { scope: "row" }, family), counts.map((count, n) => h("td", { "data-slips": n > 0 && count > 0 }, count)));
  return [
    streak ? notice("good", clean) : notice("info", "Este turno teve tropeço, na decisão, no estado ou na linha. Os próximos trazem mais casos do tipo que escapou."),
    h(
      "table",
      { class: "aurora-tally" },
      h("caption", {}, "O seu treino até aqui"),
      h("thead", {}, h("tr", {}, heads.map((head) => h("th", { scope: "col" }, head)))),
      h("tbody", {}, tally.map(row)),
    ),
    h("div", { class: "aurora-onward" }, shiftButton("Próximo turno", "next-shift", next)),
  ];
}
