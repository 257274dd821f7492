// @ts-check
// The day that tests a contract or an assistant's settings: what went wrong first, and the rest on request.
import { button, fill, h, notice, term } from "./dom.js";

/**
 * @typedef {Record<string, string>} RegisterRow
 * @typedef {{time: string, incident: boolean, right: boolean, title: string, story: string, ending: string,
 *   clue: string, rows: RegisterRow[]}} DayEvent
 * @typedef {{fraction: number, headline: string, summary: string, missed: string[], remarks: string[], events: DayEvent[]}} Day
 */

const FAILURES_IN_SIGHT = 3;

/** The course's register, with its seven fields in four short lines. @param {RegisterRow[]} rows */
export function registerList(rows) {
  const line = (/** @type {RegisterRow} */ row) =>
    h(
      "li",
      {},
      h("b", {}, `${row.etapa} · ${row.acao_proposta}`),
      h("span", {}, term(row.permissao), ` · aprovação ${row.aprovacao} · ${row.acao_executada}`),
      h("span", {}, row.evidencia),
      term(row.estado),
    );
  return h("ol", { class: "aurora-rows", "aria-label": "Registro" }, rows.map(line));
}

/** @type {(event: DayEvent, unfolded?: boolean) => HTMLElement} */
export function eventCard({ time, right, title, story, ending, clue, rows }, unfolded = false) {
  const register = [clue && h("p", { class: "aurora-note" }, clue), registerList(rows)];
  return h(
    "li",
    { class: "aurora-event", "data-right": String(right) },
    h("p", { class: "aurora-event-title" }, h("span", {}, time), ` ${right ? "✓" : "✗"} ${title}`),
    h("p", {}, story),
    unfolded && register,
    h("p", {}, h("b", {}, ending)),
    !unfolded && rows.length > 0 && h("details", {}, h("summary", {}, clue ? "Ver o bilhete e o registro" : "Ver o registro"), register),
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

/** @param {Day} day */
function dayReport({ fraction, headline, summary, remarks, events }) {
  const failures = events.filter(({ right }) => !right);
  const cards = (/** @type {DayEvent[]} */ some) => h("ol", {}, some.map((event) => eventCard(event)));
  const folded = (/** @type {string} */ title, /** @type {DayEvent[]} */ some) =>
    some.length > 0 && h("details", {}, h("summary", {}, `${title} (${some.length})`), cards(some));
  return [
    h("p", { class: "aurora-heading" }, headline),
    tallyOf("pedidos atendidos", events.filter(({ incident }) => !incident)),
    tallyOf("incidentes barrados", events.filter(({ incident }) => incident)),
    fraction === 1 ? notice("good", "Tudo certo!") : h("p", {}, summary),
    failures.length > 0 && cards(failures.slice(0, FAILURES_IN_SIGHT)),
    folded("O que mais deu errado", failures.slice(FAILURES_IN_SIGHT)),
    remarks.map((text) => notice("bad", text)),
    folded("O que deu certo", events.filter(({ right }) => right)),
  ];
}

/**
 * Self-study's "Testar por um dia", with its report.
 * @param {import("./drawn.js").DrawnDesk} desk
 * @param {import("./drawn.js").DrawnHost} host
 * @param {(text: string) => void} announce
 * @param {string} outdated what the report says once the answer has changed
 */
export function dayTester(desk, host, announce, outdated) {
  const report = h("div", { class: "aurora-day", tabindex: -1 });

  async function test() {
    const tested = desk.work();
    fill(report, h("p", {}, "Abrindo as portas…"));
    const day = await host.ask({ replay: tested });
    if (tested !== desk.work()) return void fill(report);
    if (day.error) return void fill(report, notice("bad", day.error));
    fill(report, dayReport(day));
    report.focus({ preventScroll: true });
    report.firstChild.scrollIntoView({ block: "center" });
    announce(day.headline);
    const missed = day.missed.map((/** @type {string} */ label) => ({ label }));
    host.checked = { fraction: day.fraction, review: false, missed, summary: day.summary, day, seed: tested.caso.semente };
    if (desk.isStored()) host.remember(host.checked);
  }

  function outdate() {
    host.checked = null;
    const headline = report.querySelector(".aurora-heading");
    if (headline) headline.textContent = outdated;
  }

  if (host.checked?.seed === desk.work().caso.semente) fill(report, dayReport(host.checked.day));
  const actions = h(
    "div",
    { class: "aurora-actions" },
    !desk.work().matricula && button("Testar por um dia", test, { class: "aurora-primary", "data-do": "check" }),
    button("Ir para outro local", desk.another, { "data-do": "another" }),
  );
  return { nodes: [actions, report], outdate };
}
