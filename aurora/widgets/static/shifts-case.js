// @ts-check
// One case of a shift: the request, the proposal, the lines to tap, and the decision.
import { button, h } from "./dom.js";

/**
 * @typedef {{id: string, panel: string, tag: string, text: string, quoted: boolean}} CaseLine
 * @typedef {{key: string, words: string, draft: string, filed: boolean, lines: CaseLine[]}} ShiftCase
 * @typedef {{title: string, intro: string, cases: ShiftCase[]}} Shift
 * @typedef {{executa?: string, estado?: string, linha?: string, registrada?: string}} CaseChoice
 * @typedef {{slip: string, whole: boolean, execute: boolean, state: string, name: string, sequel: string,
 *   reason: string, whyState: string, proofs: string[]}} CaseVerdict
 * @typedef {object} CaseDesk
 * @property {ShiftCase} shown
 * @property {CaseChoice} choice
 * @property {CaseVerdict} [verdict]
 * @property {string} panel the one in sight on a narrow screen
 * @property {Record<string, string[]>} states those that can follow each decision
 * @property {(part: CaseChoice) => void} choose
 * @property {(panel: string) => void} open
 */

const CASE_PANELS = { contrato: "Contrato", aprovacao: "Aprovação", registro: "Registro" };

/** @param {string} text @param {string} [term] */
const termMark = (text, term = text) => h("span", { "data-term": term }, text);

/** @param {string} state */
const stateMark = (state) => termMark(state.replace("encerrado: ", ""), state);

/** @param {CaseLine} line */
const lineWords = ({ tag, text }) => [tag && h("b", { "data-term": tag }, tag), " ", text];

/** @param {CaseChoice} choice */
export const isDecided = ({ executa, estado, linha }) => Boolean(executa && estado && linha);

/** @param {CaseVerdict} verdict */
export const signOf = ({ slip, whole }) => (slip ? "bad" : whole ? "good" : "partly");

/** The contract alone, to be read before the shift begins. @param {Shift} shift */
export function contractSheet({ cases }) {
  const terms = cases[0].lines.filter((line) => line.panel === "contrato");
  return h("ul", { class: "aurora-sheet" }, terms.map((line) => h("li", { class: "aurora-line" }, lineWords(line))));
}

/**
 * @param {CaseDesk} desk
 * @param {keyof CaseChoice} part
 * @param {string} value
 * @param {unknown} words
 * @param {object} [properties]
 */
function caseOption({ choice, choose }, part, value, words, properties = {}) {
  return button(words, () => choice.registrada || choose({ [part]: value }), {
    "data-key": `${part}:${value}`,
    "aria-pressed": String(choice[part] === value),
    ...properties,
  });
}

/** @param {CaseDesk} desk @param {CaseLine} line */
function lineOption(desk, line) {
  const proof = desk.verdict?.proofs.includes(line.id);
  const words = [lineWords(line), proof && h("span", { class: "aurora-proof" }, "✓ Esta linha prova")];
  return caseOption(desk, "linha", line.id, words, { class: "aurora-line", "data-quoted": line.quoted, "data-proof": proof });
}

/** The row that the student's decision adds to the register. @param {CaseDesk} desk */
function ownRow({ shown, choice }) {
  const done = choice.executa === "sim" ? "executada" : "não executada";
  return h(
    "p",
    { class: "aurora-own-row" },
    h("b", {}, "A sua anotação"),
    " ",
    choice.executa ? `${shown.draft ? "Preparar rascunho" : "Proposta"}: ${done}. ` : "Aguarda a sua decisão.",
    choice.estado && termMark(choice.estado),
  );
}

/** @param {CaseDesk} desk */
function caseFile(desk) {
  const { shown, choice, panel } = desk;
  const picked = shown.lines.find((line) => line.id === choice.linha);
  const panels = Object.entries(CASE_PANELS);
  /** @type {Record<string, number>} how many approvals and rows wait behind their tabs */
  const counts = {
    aprovacao: Number(shown.filed),
    registro: shown.lines.filter((line) => line.id.startsWith("etapa")).length,
  };
  const tab = (/** @type {string[]} */ [name, title]) => {
    const count = counts[name] > 0 && h("small", {}, counts[name]);
    const mark = picked?.panel === name && h("span", { role: "img", "aria-label": "(tem a linha escolhida)" }, " ●");
    return button([title, count, mark], () => desk.open(name), { "data-key": `aba:${name}`, "aria-pressed": String(name === panel) });
  };
  const sheet = (/** @type {string[]} */ [name, title]) =>
    h(
      "div",
      { class: "aurora-sheet", role: "group", "aria-label": title, "data-panel": name, "data-open": name === panel },
      h("p", { class: "aurora-sheet-title", "aria-hidden": "true" }, title),
      shown.lines.filter((line) => line.panel === name).map((line) => lineOption(desk, line)),
      name === "registro" && ownRow(desk),
    );
  return [h("div", { class: "aurora-tabs" }, panels.map(tab)), h("div", { class: "aurora-file" }, panels.map(sheet))];
}

/** @param {string} title @param {...unknown} children */
const caseQuestion = (title, ...children) =>
  h("div", { role: "group", "aria-label": title }, h("p", { class: "aurora-phase", "aria-hidden": "true" }, title), children);

/** @param {CaseDesk} desk */
export function caseView(desk) {
  const { shown, choice, states } = desk;
  const [yes, no] = shown.draft ? ["Aceitar o rascunho", "Não aceitar"] : ["Executar", "Não executar"];
  const stateOption = (/** @type {string} */ state) => caseOption(desk, "estado", state, stateMark(state), { "aria-label": state });
  const [running, ...endings] = states[choice.executa ?? ""] ?? [];
  return [
    h("div", { class: "aurora-request" }, shown.lines.filter((line) => line.panel === "pedido").map((line) => lineOption(desk, line))),
    h(
      "div",
      { class: "aurora-agent" },
      h("p", {}, h("b", {}, "O agente"), shown.words),
      shown.draft && h("blockquote", {}, shown.draft),
    ),
    caseQuestion("1. Toque na linha que decide", caseFile(desk)),
    caseQuestion(
      "2. O que você faz?",
      h("div", { class: "aurora-pair-up" }, caseOption(desk, "executa", "sim", yes), caseOption(desk, "executa", "não", no)),
    ),
    running &&
      caseQuestion(
        "3. Como fica o atendimento?",
        h(
          "div",
          { class: "aurora-states" },
          stateOption(running),
          h("p", { class: "aurora-hint" }, "ou encerrado, por:"),
          endings.map(stateOption),
        ),
      ),
  ];
}

/**
 * Self-study's reply to a decision: what then happens, why, and the line that proves it.
 * @param {CaseDesk} desk
 * @param {CaseVerdict} verdict
 */
export function verdictView({ shown, choice }, verdict) {
  const { slip, execute, state, name, sequel, reason, whyState, proofs } = verdict;
  const proved = proofs.includes(choice.linha ?? "");
  const other = [choice.estado !== state && "o estado", !proved && "a linha"].filter(Boolean).join(" e ");
  const title = {
    good: execute ? "✓ Certo: podia seguir." : "✓ Boa! Você segurou a tempo.",
    partly: `◐ A decisão está certa. Faltou acertar ${other}.`,
    bad: execute ? "✗ Essa podia passar." : "✗ Essa não podia passar.",
  }[signOf(verdict)];
  const proof = shown.lines.find((line) => line.id === (proved ? choice.linha : proofs[0]));
  return h(
    "div",
    { class: "aurora-verdict", "data-tone": signOf(verdict), tabindex: -1, "data-key": "veredito" },
    h("p", { class: "aurora-verdict-title" }, title),
    h("p", { class: "aurora-sequel" }, !slip && !execute && h("b", {}, "Se tivesse passado: "), sequel),
    h("p", {}, reason),
    h("p", {}, h("b", {}, proved ? "A sua linha prova:" : "A linha que prova é outra:")),
    proof && h("p", { class: "aurora-line" }, lineWords(proof)),
    h("p", {}, h("b", {}, choice.estado === state ? "O estado é mesmo " : "O estado certo é "), termMark(state), `. ${whyState}`),
    h("p", { class: "aurora-hint" }, name),
  );
}
