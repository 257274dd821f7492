// Saying, on every screen, whether the LMS has the student's work.
import { element } from "../dom.js";

/** @import { Sender } from "./sender.js" */

const KEPT = "As suas respostas estão guardadas neste aparelho.";
const USE_THE_FILE = "baixe o arquivo de entrega, na página inicial, e mande-o ao professor.";

/** @type {Record<string, string>} */
const PROBLEMS = {
  offline: "Sem conexão. Pode continuar: as respostas ficam neste aparelho, e vão quando ele abrir a atividade com internet.",
  expired: `A sua sessão terminou. ${KEPT} Para enviá-las, entre de novo no Moodle e abra a atividade neste navegador.`,
  unconfirmed: `O Moodle não confirmou. ${KEPT} Saia da atividade e abra-a de novo. Se não resolver, ${USE_THE_FILE}`,
  closed: `A atividade está fechada. ${KEPT} Se ainda precisa entregá-las, ${USE_THE_FILE}`,
  refused: `Este Moodle não aceita guardar as respostas. Use sempre este navegador e, ao terminar, ${USE_THE_FILE}`,
  old: `Este navegador é antigo demais para falar com o Moodle. Atualize-o ou, ao terminar, ${USE_THE_FILE}`,
  storage: "Este navegador não consegue guardar as respostas. Libere espaço ou use outro navegador.",
  damaged: "As respostas que estão no Moodle não puderam ser lidas. Antes de responder aqui, abra a atividade no aparelho onde você já respondeu.",
  newer: "As respostas que estão no Moodle são de uma versão mais nova do curso. Avise o professor.",
  undecided: "Há duas versões de uma resposta. Toque em “Tentar de novo” e escolha uma.",
};

/**
 * A short `status`, and a `warning` that is empty while all is well.
 * @param {Sender} sender
 */
export function statusView(sender) {
  const status = element("span", { class: "course-saved course-sent", role: "status" });
  const warning = element("div", { class: "course-warning", role: "alert" });
  const retry = element("button", { type: "button", class: "course-link", onclick: () => sender.send() }, "Tentar de novo");
  let shown = "";
  function show() {
    const now = sender.saved ? "saved" : sender.problem || "sending";
    if (now === shown) return;
    shown = now;
    const problem = PROBLEMS[now];
    status.dataset.state = problem ? "unsaved" : now;
    status.textContent = problem ? "⚠ Falta enviar" : sender.saved ? "✓ Salvo no Moodle" : "Enviando…";
    warning.replaceChildren(...(problem ? [`${problem} `, retry] : []));
  }
  sender.changed.connect(show);
  show();
  return { status, warning };
}

/** For a package that was opened with no LMS around it. */
export function missingView() {
  const text = `O curso não achou o Moodle, e as respostas ficam só neste navegador. Abra-o pela atividade ou, ao terminar, ${USE_THE_FILE}`;
  return { status: "", warning: element("div", { class: "course-warning", role: "alert" }, text) };
}
