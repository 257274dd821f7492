// Self-study's "Conferir": the grader's marks, as a checklist.
import { button, fill, h, notice, table } from "./dom.js";
import { ask } from "./kernel.js";
import { isBlank } from "./values.js";

function verdict({ met, review }) {
  if (review) return ["info", "?", met ? "Parece certo, mas há dúvida" : "Parece faltar, mas há dúvida"];
  return met ? ["good", "✓", "Certo"] : ["bad", "✗", "Ainda não"];
}

const shortened = (text) => text.replace(/^(.{60}\S*)\s.{10,}$/s, "$1…");

function markLine(mark, quoting) {
  const [tone, sign, words] = verdict(mark);
  return h(
    "li",
    { class: "aurora-notice", "data-tone": tone, "data-mark": mark.id },
    h("span", { class: "aurora-sign", "aria-hidden": "true" }, sign),
    h("b", {}, `${words}: `),
    mark.met ? shortened(mark.label) : mark.label,
    mark.given && (quoting || !mark.met) && h("span", { class: "aurora-detail" }, `Sua resposta: “${mark.given}”`),
    !mark.met && mark.hint && h("span", { class: "aurora-detail" }, mark.hint),
    !mark.met && mark.reread && h("span", { class: "aurora-detail" }, `Releia “${mark.reread}”.`),
  );
}

function checklist({ marks, note, review, fraction, reference }, kind) {
  const right = marks.filter((mark) => mark.met).length;
  return [
    h("p", { class: "aurora-heading" }, fraction === 1 && !review ? "Tudo certo!" : `Acertos: ${right} de ${marks.length}.`),
    note && notice("bad", note),
    review && h("p", {}, "A correção automática não tem certeza nos itens com “?”. Tente dizê-los de modo mais direto."),
    h("ul", { class: "aurora-marks" }, marks.map((mark) => markLine(mark, kind === "text"))),
    reference.length > 0 &&
      h(
        "details",
        { class: "aurora-reference" },
        h("summary", {}, "Ver a resposta-modelo"),
        table("Resposta-modelo", ["Campo", "Resposta"], reference),
      ),
  ];
}

export function checker(model, kind, current, remember) {
  const panel = h("div", { class: "aurora-feedback", role: "status" });

  async function check() {
    const answer = current();
    if (isBlank(answer)) return fill(panel, notice("info", "Responda primeiro, depois confira."));
    fill(panel, h("p", {}, "Conferindo…"));
    const reply = await ask(model, { answer });
    if (answer !== current()) return fill(panel);
    if (reply.error) return fill(panel, notice("bad", reply.error));
    delete panel.dataset.stale;
    fill(panel, checklist(reply, kind));
    const missed = reply.marks.filter((mark) => !mark.met).map(({ label, reread }) => ({ label, reread }));
    remember({ fraction: reply.fraction, review: reply.review, missed });
  }

  return {
    panel,
    button: button("Conferir", check, { class: "aurora-primary", "data-do": "check" }),

    /** The hints stay in sight while the student acts on them, marked as being about the old answer. */
    outdate() {
      if (!panel.querySelector(".aurora-marks")) return fill(panel);
      if (panel.dataset.stale) return;
      panel.dataset.stale = "true";
      panel.firstChild.textContent = "Você mudou a resposta. As dicas abaixo são da anterior: confira de novo.";
    },
  };
}
