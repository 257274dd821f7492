// The one bar above a lesson: the way home, a small menu, and any warning about saving.
import { button, downloadNotebook, element } from "../dom.js";
import { whoView } from "./who.js";

/** Make the bar. `options` maps the menu's labels to their actions; `status` is for the kernel's. */
export function courseBar(path, store, saver, options) {
  const copy = () => downloadNotebook(path.split("/").pop(), saver.snapshot());
  const status = element("span", { class: "course-kernel", role: "status" });
  const who = element("span");
  const line = element("p", { class: "course-who" }, who);
  const warning = element("div", { class: "course-warning", role: "alert" });
  const node = element(
    "header",
    { class: "course-bar", lang: "pt-BR", "data-lm-suppress-shortcuts": "true" },
    element(
      "nav",
      { "aria-label": "Curso" },
      element("a", { class: "course-button", href: store.home }, "← Início"),
      status,
      menu({ "Baixar cópia desta lição": copy, ...options }),
    ),
    line,
    warning,
  );

  let shown = null;
  saver.onProblem = (reason) => {
    if (reason === shown) return;
    shown = reason;
    if (!reason) return warning.replaceChildren();
    warning.replaceChildren(
      element("p", {}, element("strong", {}, "As respostas não estão sendo salvas. "), reason),
      element(
        "div",
        { class: "course-actions" },
        button("Tentar de novo", () => saver.save().catch(() => {})),
        button("Baixar cópia", copy),
      ),
    );
  };
  /** Show whose lesson this is, given the `context.aurora` that it offers its widgets. */
  function sign({ student, onStudent }) {
    const show = () => who.replaceChildren(...whoView(student()));
    onStudent(show);
    show();
  }
  return { node, status, line, sign };
}

function menu(options) {
  const close = () => details.removeAttribute("open");
  const item = (label, action) =>
    button(label, (event) => {
      close();
      summary.focus();
      action(event.target);
    });
  const summary = element("summary", { class: "course-button" }, "Mais opções");
  const details = element(
    "details",
    { class: "course-menu" },
    summary,
    element(
      "div",
      {},
      Object.entries(options).map(([label, action]) => item(label, action)),
      element("p", {}, "Nada aqui apaga as suas respostas."),
    ),
  );
  details.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    close();
    summary.focus();
  });
  document.addEventListener("pointerdown", ({ target }) => details.contains(target) || close());
  return details;
}
