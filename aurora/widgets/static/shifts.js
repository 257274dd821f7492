// @ts-check
// Plantão's shifts. The kernel deals the cases, and every tap is written to the answer at once.
import { button, fill, h, notice } from "./dom.js";
import { openDrawn } from "./drawn.js";
import { caseView, isDecided, signOf, verdictView } from "./shifts-case.js";
import { caseDots, shiftButton, shiftHeading, shiftOpening, shiftsOverview, streakLine, trainingSummary } from "./shifts-views.js";
import { asObject } from "./values.js";

/**
 * @typedef {import("./shifts-case.js").CaseChoice} CaseChoice
 * @typedef {import("./shifts-views.js").Standing & {shifts: import("./shifts-case.js").Shift[],
 *   treino: {turno: string}, verdicts?: Record<string, import("./shifts-case.js").CaseVerdict>}} Dealt
 */

const OPENING = -1;
const SUMMARY = -2;

/**
 * @param {{checkable: boolean, states: Record<string, string[]>}} exercise
 * @param {unknown} value
 * @param {(value: object) => void} change
 * @param {(text: string) => void} say
 * @param {import("./drawn.js").DrawnHost} host
 */
export function shiftsForm({ checkable: studying, states }, value, change, say, host) {
  const root = h("div", { class: "aurora-shifts" });
  /** @type {Record<string, any>} self-study's answer */
  let answer = asObject(value);
  /** @type {import("./drawn.js").DrawnDesk | undefined} where a graded answer is written */
  let graded;
  /** @type {Dealt | undefined} */
  let dealt;
  let [shift, place, panel, asking] = [0, OPENING, "contrato", 0];

  const decisions = () => asObject((graded?.work() ?? asObject(answer.treino)).decisoes);
  /** @type {(key: string) => CaseChoice} */
  const choiceOf = (key) => asObject(decisions()[key]);
  const isOpen = (/** @type {{key: string}} */ { key }) => (studying ? !dealt?.verdicts?.[key] : !isDecided(choiceOf(key)));

  /** @param {object} parts */
  function store(parts) {
    change((answer = { ...answer, ...parts }));
  }

  /** @param {string} key @param {CaseChoice} part */
  function decide(key, part) {
    const choice = { ...choiceOf(key), ...part };
    if (!states[choice.executa ?? ""]?.includes(choice.estado ?? "")) delete choice.estado;
    const decisoes = { ...decisions(), [key]: choice };
    if (graded) graded.write({ decisoes });
    else store({ treino: { ...dealt?.treino, decisoes } });
  }

  /** Ask the kernel about the training, and go on with its reply unless a later question has overtaken this one.
   * @param {object} question @param {() => void} then */
  async function load(question, then) {
    const turn = ++asking;
    root.setAttribute("aria-busy", "true");
    if (!dealt) fill(root, h("p", { role: "status" }, "Preparando o seu plantão. Na primeira vez, pode levar alguns segundos…"));
    const reply = await host.ask(question);
    if (turn !== asking) return;
    root.removeAttribute("aria-busy");
    if (reply.error) return void fill(root, notice("bad", reply.error), shiftButton("Tentar de novo", "retry", () => load(question, then)));
    dealt = reply;
    then();
  }

  /** Go to the first case that is still open, from one shift on. @param {boolean} focusing */
  function resume(focusing, from = 0) {
    const shifts = dealt?.shifts ?? [];
    const found = shifts.findIndex(({ cases }, n) => n >= from && cases.some(isOpen));
    if (found < 0) return go(0, SUMMARY, focusing);
    const { cases } = shifts[found];
    go(found, cases.some(({ key }) => key in decisions()) ? cases.findIndex(isOpen) : OPENING, focusing);
  }

  /** @param {number} toShift @param {number} toPlace */
  function go(toShift, toPlace, focusing = true) {
    [shift, place, panel] = [toShift, toPlace, "contrato"];
    draw(focusing ? "topo" : "");
    if (focusing) root.scrollIntoView({ block: "start" });
  }

  /** Redraw, leaving the focus on the control that has this key. */
  function draw(key = root.querySelector(":focus")?.getAttribute("data-key")) {
    if (dealt) fill(root, studying ? trainingScreen(dealt) : gradedScreen(dealt));
    /** @type {HTMLElement[]} */
    const keyed = [...root.querySelectorAll("[data-key]")];
    keyed.find((node) => node.dataset.key === key)?.focus({ preventScroll: true });
  }

  /** @param {Dealt} now @param {string} above @param {(shown: import("./shifts-case.js").ShiftCase) => unknown} onward */
  function shiftScreen({ shifts, verdicts }, above, onward) {
    const { title, cases } = shifts[shift];
    if (place === OPENING) return [shiftHeading(above, title), shiftOpening(shifts[shift], () => go(shift, 0))];
    const shown = cases[place];
    const verdict = verdicts?.[shown.key];
    /** @type {import("./shifts-case.js").CaseDesk} */
    const desk = {
      ...{ shown, verdict, panel, states, choice: choiceOf(shown.key) },
      choose(part) {
        decide(shown.key, part);
        draw();
      },
      open(name) {
        panel = name;
        draw();
      },
    };
    const sign = (/** @type {{key: string}} */ one) => (isOpen(one) ? "" : verdicts ? signOf(verdicts[one.key]) : "done");
    return [
      shiftHeading(`${above} · caso ${place + 1} de ${cases.length}`, title),
      caseDots(cases.map(sign), place, (index) => go(shift, index)),
      h("div", { "data-case": shown.key }, caseView(desk)),
      verdict && verdictView(desk, verdict),
      h("div", { class: "aurora-onward" }, onward(shown)),
    ];
  }

  /** Say what a decision still lacks. @param {string} key */
  function lacking(key) {
    const { linha, executa, estado } = choiceOf(key);
    const parts = [!linha && "a linha (1)", !executa && "a decisão (2)", executa && !estado && "o estado (3)"].filter(Boolean);
    return parts.length > 0 ? `Falta escolher ${parts.join(" e ")}.` : "";
  }

  /** @param {Dealt} now */
  function gradedScreen(now) {
    const { shifts } = now;
    const enter = (/** @type {number} */ n) => (shifts[n].cases.some(isOpen) ? resume(true, n) : go(n, 0));
    if (place === SUMMARY) return [graded?.owner, shiftsOverview(shifts, choiceOf, enter)];
    const last = place === shifts[shift].cases.length - 1;
    const next = () => (last ? resume(true, shift + 1) : go(shift, place + 1));
    const onward = (/** @type {{key: string}} */ { key }) =>
      lacking(key)
        ? [h("p", { class: "aurora-hint" }, lacking(key)), button("Deixar para depois", next, { "data-do": "skip" })]
        : shiftButton(last ? "Fechar o turno" : "Próximo caso", "next", next);
    const overview = button("Ver todos os turnos", () => go(0, SUMMARY), { class: "aurora-quiet", "data-do": "overview" });
    return [graded?.owner, shiftScreen(now, `Turno ${shift + 1} de ${shifts.length}`, onward), overview];
  }

  /** @param {Dealt} now */
  function trainingScreen(now) {
    const above = `Treino · turno ${now.treino.turno}`;
    const nextShift = () =>
      root.hasAttribute("aria-busy") ||
      load({ treino: answer.treino, next: true }, () => {
        keepTraining();
        resume(true);
      });
    if (place === SUMMARY) return [shiftHeading(above, "Fim do turno"), streakLine(now), trainingSummary(now, nextShift)];
    const more = now.shifts[0].cases.some(isOpen);
    const onward = (/** @type {{key: string}} */ { key }) => {
      if (now.verdicts?.[key]) return shiftButton(more ? "Próximo caso" : "Fechar o turno", "next", () => resume(true));
      if (lacking(key)) return h("p", { class: "aurora-hint" }, lacking(key));
      return shiftButton("Registrar e ver o que acontece", "record", () => record(key));
    };
    return [shiftScreen(now, above, onward), streakLine(now)];
  }

  /** @param {string} key */
  function record(key) {
    if (root.hasAttribute("aria-busy")) return;
    decide(key, { registrada: "sim" });
    load({ treino: answer.treino }, () => {
      keepTraining();
      draw("veredito");
      const verdict = root.querySelector(".aurora-verdict");
      verdict?.scrollIntoView({ block: "center" });
      say(verdict?.firstChild?.textContent ?? "");
    });
  }

  /** Store the kernel's state, and tell the start page how far the training has come. */
  function keepTraining() {
    if (!dealt) return;
    const { treino, best, goal } = dealt;
    const current = asObject(answer.treino).turno === treino.turno ? { decisoes: decisions() } : {};
    store({ treino: { ...treino, ...current }, ...(best >= goal && { concluido: "sim" }) });
    const missed = best >= goal ? [] : [{ label: `${goal} turnos limpos seguidos`, reread: "Como decidir" }];
    const summary = `Turnos limpos seguidos: ${Math.min(best, goal)} de ${goal}.`;
    host.remember({ fraction: Math.min(best / goal, 1), review: false, missed, summary });
  }

  if (studying) {
    load({ treino: answer.treino }, () => {
      const stored = asObject(answer.treino);
      if (stored.casos !== asObject(dealt?.treino).casos) answer = { ...answer, treino: dealt?.treino };
      resume(false);
    });
  } else {
    openDrawn(root, { studying, stored: value, change, host }, (reply, desk) => {
      [dealt, graded] = [reply, desk];
      resume(desk.moved);
    });
  }
  return root;
}
