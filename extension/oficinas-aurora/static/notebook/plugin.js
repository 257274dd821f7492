// The student's view of a course notebook: live exercises, safe saving and nothing in the way.
import { button, element } from "../dom.js";
import { roleOf } from "../work/cells.js";
import { openStore } from "../work/store.js";
import { courseBar } from "./bar.js";
import { LiveCells } from "./live.js";
import { placePictures } from "./mending.js";
import { offerCourse } from "./offer.js";
import { Places } from "./place.js";
import { setSimple, simplify } from "./reading.js";
import { Saver } from "./saver.js";

const KERNEL_STATES = {
  starting: "Preparando os exercícios…",
  running: "Há um código em execução.",
  ready: "",
  stopped: "Os exercícios pararam. Recarregue a página.",
};
const UNKNOWN_COURSE = { name: "Curso", units: [], exercises: {} };
const openedAt = location.hash; // read now, since Jupyter's router rewrites the address

export function studentPlugin(INotebookTracker, config, assets) {
  const look = new URL(`${config.baseUrl}aurora/look.css`, location.href);
  const sheets = [look, "course.css", "notebook/notebook.css", "notebook/text.css", "notebook/tinker.css"];
  const styled = Promise.all(sheets.map((name) => addStylesheet(new URL(name, assets))));
  return {
    id: "oficinas-aurora:student",
    description: "Makes the course's cells live and keeps the student's answers safe.",
    autoStart: true,
    requires: [INotebookTracker],
    activate(app, tracker) {
      window.jupyterapp = app;
      const store = openStore(config);
      const open = async (panel) => {
        // A windowed notebook detaches the cells that are off screen, and their widgets with them.
        // The mode can only be changed cleanly now, before the notebook has any cells.
        const { content } = panel;
        content.notebookConfig = { ...content.notebookConfig, windowingMode: "none" };
        const file = () => `files/${panel.context.path.split("/").map(encodeURIComponent).join("/")}`;
        placePictures(content.rendermime, () => new URL(config.baseUrl + file(), location.href));
        const described = store.course().catch(() => UNKNOWN_COURSE);
        const [course] = await Promise.all([described, panel.context.ready, styled]);
        if (!panel.isDisposed && isCourseNotebook(panel.model)) await adopt(app, panel, store, course);
      };
      tracker.forEach(open);
      tracker.widgetAdded.connect((_, panel) => open(panel));
    },
  };
}

function isCourseNotebook(model) {
  return model.getMetadata("aurora") || model.toJSON().cells.some(roleOf);
}

async function adopt(app, panel, store, course) {
  const { content, context } = panel;
  const live = new LiveCells(panel);
  const saver = new Saver(context, store, course);
  const places = new Places(store, context.path, {
    scroller: content.outerNode,
    content: content.viewportNode,
    top: () => content.outerNode.getBoundingClientRect().top,
    cells: () => content.widgets.map(({ node, model }) => ({ node, json: model.toJSON() })),
  });
  saver.onAdopt = (id) => live.refresh(id);
  simplify(app, panel, store, saver, course);
  const bar = courseBar(context.path, store, saver, menuOptions(app, panel, places));
  bar.node.prepend(...document.querySelectorAll("body > .course-notice"));
  panel.node.prepend(bar.node);
  const stop = button("■ Parar", () => live.stopOldRun());
  live.onState = (state) => {
    if (state !== "running") stop.remove();
    else if (!stop.isConnected) bar.status.after(stop);
    bar.status.textContent = KERNEL_STATES[state];
    panel.node.dataset.kernel = state;
  };
  store.visit(context.path);
  await saver.open();
  await offerCourse(context, store, course);
  bar.sign(context.aurora);
  live.start();
  places.take(openedAt);
  window.addEventListener("popstate", ({ state }) => {
    if (panel.isDisposed || location.origin + location.pathname !== store.address(context.path)) return;
    places.leave();
    places.take(location.hash, Boolean(state?.entry));
  });
  panel.node.dataset.course = "open";
}

function menuOptions(app, panel, places) {
  const inPlace = (action) => () => places.keeping(action);
  const command = (id) => inPlace(() => app.commands.execute(id, { activate: false }));
  return {
    "Reiniciar os exercícios": inPlace(() => panel.sessionContext.restartKernel()),
    "Limpar as saídas": command("notebook:clear-all-cell-outputs"),
    "Executar tudo": command("notebook:run-all-cells"),
    "Mostrar os menus do Jupyter"(control) {
      const simple = !panel.hasClass("course-simple");
      setSimple(app, panel, simple);
      control.textContent = `${simple ? "Mostrar" : "Esconder"} os menus do Jupyter`;
    },
  };
}

function addStylesheet(href) {
  return new Promise((done) => {
    document.head.append(element("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });
}
