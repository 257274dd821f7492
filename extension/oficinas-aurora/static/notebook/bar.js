// The one bar above a lesson: the way home, a small menu, and any warning about saving.
import { button, downloadNotebook, element } from "../dom.js";
import { keepingPlace } from "./place.js";
import { setSimple } from "./reading.js";

const KERNEL_STATES = {
  starting: "Preparando os exercícios…",
  ready: "",
  stopped: "Os exercícios pararam. Recarregue a página.",
};

export function addBar(app, panel, store, saver, live) {
  const copy = () => downloadNotebook(panel.context.path.split("/").pop(), saver.snapshot());
  const status = element("span", { class: "course-kernel", role: "status" });
  const warning = element("div", { class: "course-warning", role: "alert" });
  const node = element(
    "header",
    { class: "course-bar", lang: "pt-BR", "data-lm-suppress-shortcuts": "true" },
    element(
      "nav",
      { "aria-label": "Curso" },
      element("a", { class: "course-button", href: store.home }, "← Início"),
      status,
      menu(app, panel, copy),
    ),
    warning,
  );

  live.onState = (state) => {
    status.textContent = KERNEL_STATES[state];
    panel.node.dataset.kernel = state;
  };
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
  panel.node.prepend(node);
}

function menu(app, panel, copy) {
  const inPlace = (action) => () => keepingPlace(panel.content, action);
  const command = (id) => inPlace(() => app.commands.execute(id, { activate: false }));
  const close = () => details.removeAttribute("open");
  const item = (label, action) =>
    button(label, (event) => {
      close();
      summary.focus();
      action(event.target);
    });
  const toggleMenus = (control) => {
    const simple = !panel.hasClass("course-simple");
    setSimple(app, panel, simple);
    control.textContent = `${simple ? "Mostrar" : "Esconder"} os menus do Jupyter`;
  };
  const summary = element("summary", { class: "course-button" }, "Mais opções");
  const details = element(
    "details",
    { class: "course-menu" },
    summary,
    element(
      "div",
      {},
      item("Reiniciar os exercícios", inPlace(() => panel.sessionContext.restartKernel())),
      item("Limpar as saídas", command("notebook:clear-all-cell-outputs")),
      item("Executar tudo", command("notebook:run-all-cells")),
      item("Baixar cópia desta lição", copy),
      item("Mostrar os menus do Jupyter", toggleMenus),
      element("p", {}, "Nenhuma destas opções apaga as suas respostas."),
    ),
  );
  details.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    close();
    summary.focus();
  });
  panel.content.node.addEventListener("pointerdown", close);
  return details;
}
