// The student's view of a course notebook: live exercises, safe saving and nothing in the way.
import { element } from "../dom.js";
import { roleOf } from "../work/cells.js";
import { openStore } from "../work/store.js";
import { addBar } from "./bar.js";
import { LiveCells } from "./live.js";
import { takePlace } from "./place.js";
import { simplify } from "./reading.js";
import { Saver } from "./saver.js";

export function studentPlugin(INotebookTracker, config) {
  const styled = Promise.all(["../course.css", "notebook.css"].map(addStylesheet));
  return {
    id: "oficinas-aurora:student",
    description: "Makes the course's cells live and keeps the student's answers safe.",
    autoStart: true,
    requires: [INotebookTracker],
    activate(app, tracker) {
      window.jupyterapp = app;
      const store = openStore(config);
      if (config.auroraStudent === "site") startKernel(app.serviceManager);
      const open = async (panel) => {
        // A windowed notebook detaches the cells that are off screen, and their widgets with them.
        // The mode can only be changed cleanly now, before the notebook has any cells.
        const { content } = panel;
        content.notebookConfig = { ...content.notebookConfig, windowingMode: "none" };
        await Promise.all([panel.context.ready, styled]);
        if (!panel.isDisposed && isCourseNotebook(panel.model)) await adopt(app, panel, store);
      };
      tracker.forEach(open);
      tracker.widgetAdded.connect((_, panel) => open(panel));
    },
  };
}

/** Let the browser's Python start now, in its own thread. The notebook will find it running. */
async function startKernel({ sessions }) {
  const path = new URLSearchParams(location.search).get("path");
  if (!path) return;
  await new Promise((resolve) => setTimeout(resolve)); // the kernel's plugin registers it first
  const session = { path, name: path.split("/").pop(), type: "notebook", kernel: { name: "python" } };
  // Only one connection gets the widgets' messages, and it must be the notebook's.
  const connection = { kernelConnectionOptions: { handleComms: false } };
  await sessions.startNew(session, connection).catch(() => {}); // then the notebook starts its own
}

function isCourseNotebook(model) {
  return model.getMetadata("aurora") || model.toJSON().cells.some(roleOf);
}

async function adopt(app, panel, store) {
  const live = new LiveCells(panel);
  const saver = new Saver(panel.context, store);
  saver.onAdopt = (id) => live.refresh(id);
  simplify(app, panel, store, saver);
  addBar(app, panel, store, saver, live);
  store.visit(panel.context.path);
  await saver.open();
  live.start();
  await takePlace(panel);
  panel.node.dataset.course = "open";
}

function addStylesheet(name) {
  return new Promise((done) => {
    const href = new URL(name, import.meta.url);
    document.head.append(element("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });
}
