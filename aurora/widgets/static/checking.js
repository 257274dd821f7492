// Self-study's "Conferir": the grader's marks, as a checklist.
import { button, fill, h, notice, table } from "./dom.js";
import { ask } from "./kernel.js";
import { asList, asObject, isBlank } from "./values.js";

function verdict({ met, review }) {
  if (review) return ["info", "?", met ? "Parece certo, mas há dúvida" : "Parece faltar, mas há dúvida"];
  return met ? ["good", "✓", "Certo"] : ["bad", "✗", "Ainda não"];
}

const shortened = (text) => text.replace(/^(.{60}\S*)\s.{10,}$/s, "$1…");

/** The section to reread, which becomes a link where the course's own pages know its address. */
export function rereading(model, section) {
  const name = h("span", {}, `“${section}”`);
  Promise.resolve(model.widget_manager?.context?.aurora?.sectionAddress?.(section)).then(
    (href) => href && name.replaceWith(h("a", { href }, name.textContent)),
    () => {},
  );
  return h("span", { class: "aurora-detail" }, "Releia ", name, ".");
}

function markLine(model, mark, quoting) {
  const [tone, sign, words] = verdict(mark);
  return h(
    "li",
    { class: "aurora-notice", "data-tone": tone, "data-mark": mark.id },
    h("span", { class: "aurora-sign", "aria-hidden": "true" }, sign),
    h("b", {}, `${words}: `),
    mark.met ? shortened(mark.label) : mark.label,
    mark.given && (quoting || !mark.met) && h("span", { class: "aurora-detail" }, `Sua resposta: “${mark.given}”`),
    !mark.met && mark.hint && h("span", { class: "aurora-detail" }, mark.hint),
    !mark.met && mark.reread && rereading(model, mark.reread),
  );
}

/** The result in a sentence, which the start page's summary repeats. */
function summaryOf({ marks, review, fraction, copied }) {
  if (copied) return "Esta é a resposta-modelo.";
  if (fraction === 1 && !review) return "Tudo certo!";
  return `Acertos: ${marks.filter((mark) => mark.met).length} de ${marks.length} (${Math.round(fraction * 100)}% da nota).`;
}

function checklist(model, { marks, note, review, fraction, copied, reference = [] }, kind) {
  return [
    h("p", { class: "aurora-heading" }, summaryOf({ marks, review, fraction, copied })),
    note && notice(copied ? "info" : "bad", note),
    review && h("p", {}, "A correção automática não tem certeza nos itens com “?”. Tente dizê-los de modo mais direto."),
    h("ul", { class: "aurora-marks" }, marks.map((mark) => markLine(model, mark, kind === "text"))),
    reference.length > 0 &&
      h(
        "details",
        { class: "aurora-reference" },
        h("summary", {}, "Ver a resposta-modelo"),
        reference.length > 1
          ? table("Resposta-modelo", ["Campo", "Resposta"], reference)
          : notice("info", reference[0][1]),
      ),
  ];
}

export function checker(model, kind, current, { checked, remember }) {
  const panel = h("div", { class: "aurora-feedback", role: "status" });
  const kept = asList(checked?.marks).map((mark) => ({ label: "", ...asObject(mark) }));
  if (kept.length > 0 && !isBlank(current())) fill(panel, checklist(model, { ...checked, marks: kept }, kind));

  async function check() {
    const answer = current();
    if (isBlank(answer)) return fill(panel, notice("info", "Responda primeiro, depois confira."));
    fill(panel, h("p", {}, "Conferindo…"));
    const reply = await ask(model, { answer });
    if (answer !== current()) return fill(panel);
    if (reply.error) return fill(panel, notice("bad", reply.error));
    delete panel.dataset.stale;
    fill(panel, checklist(model, reply, kind));
    const missed = reply.marks.filter((mark) => !mark.met).map(({ label, reread }) => ({ label, reread }));
    const { fraction, review, marks, note, copied = false } = reply;
    remember({ fraction: copied ? 0 : fraction, review, missed, marks, note, copied, summary: summaryOf(reply) });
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
