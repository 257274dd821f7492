// Makes a notebook behave like a page to read: no editing by accident, and links that stay in the tab.
import { button, element } from "../dom.js";
import { exerciseOf, roleOf } from "../work/cells.js";

const openedAt = location.hash; // read now, since Jupyter's router rewrites the address

export function simplify(app, panel, store, saver) {
  const notebook = panel.content;
  // A windowed notebook detaches the cells that are off screen, and their widgets with them.
  notebook.notebookConfig = { ...notebook.notebookConfig, windowingMode: "none" };
  const markCells = () => notebook.widgets.forEach((cell) => mark(app, notebook, cell));
  markCells();
  panel.model.cells.changed.connect(() => queueMicrotask(markCells));
  setSimple(app, panel, true);
  ignoreEditingGestures(panel);
  followLinks(panel, store, saver);
  goToExercise(panel);
}

/** Switch between the lesson alone and Jupyter's full interface. */
export function setSimple(app, panel, simple) {
  panel.toggleClass("course-simple", simple);
  if (!app.shell.collapseTop) return; // JupyterLab proper: the student chose that interface
  document.body.classList.toggle("course-alone", simple);
  window.dispatchEvent(new Event("resize"));
}

function mark(app, notebook, cell) {
  const json = cell.model.toJSON();
  const role = roleOf(json);
  if (!role || cell.node.dataset.role) return;
  cell.node.dataset.role = role;
  if (role === "answer") cell.node.dataset.answers = exerciseOf(json);
  if (role === "tinker") cell.ready.then(() => addRunButton(app, notebook, cell));
}

function addRunButton(app, notebook, cell) {
  const run = button("▶ Executar", async () => {
    notebook.deselectAll();
    notebook.activeCellIndex = notebook.widgets.indexOf(cell);
    await app.commands.execute("notebook:run-cell", { activate: false });
    if (cell.node.contains(document.activeElement)) run.focus({ preventScroll: true });
  });
  run.setAttribute("aria-label", "Executar este código");
  const row = element("div", { class: "course-run", "data-lm-suppress-shortcuts": "true" }, run);
  cell.node.querySelector(".jp-Cell-inputWrapper").after(row);
  cell.outputArea.node.setAttribute("aria-live", "polite");
}

/** A double click would turn the text into Markdown source, and "dd" would delete a cell. */
function ignoreEditingGestures(panel) {
  const reading = (event) =>
    panel.hasClass("course-simple") &&
    panel.content.node.contains(event.target) &&
    !event.target.closest(".cm-editor");
  for (const type of ["dblclick", "contextmenu"]) {
    window.addEventListener(type, (event) => reading(event) && event.stopPropagation(), true);
  }
  // Lumino skips its key bindings for a target that carries this attribute.
  const suppress = (event) => {
    const { target } = event;
    if (!reading(event) || target.hasAttribute("data-lm-suppress-shortcuts")) return;
    if ((event.ctrlKey || event.metaKey) && event.key === "s") return;
    target.setAttribute("data-lm-suppress-shortcuts", "true");
    setTimeout(() => target.removeAttribute("data-lm-suppress-shortcuts"));
  };
  window.addEventListener("keydown", suppress, true);
}

/** Jupyter opens each notebook in a new tab. A course goes on in the same one, once it is saved. */
function followLinks(panel, store, saver) {
  const destination = (link) => {
    if (link.href === store.home) return store.home;
    const target = link.dataset.path ?? linkedPath(link, panel.context.path);
    return target?.endsWith(".ipynb") ? store.address(target) : null;
  };
  const follow = async (event) => {
    const link = event.target.closest("a[href]");
    const address = link && !link.hasAttribute("download") && destination(link);
    if (!address || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    // If saving fails the document stays dirty, and the browser asks before it leaves.
    if (saver.unsaved) await saver.save().catch(() => {});
    location.assign(address);
  };
  panel.node.addEventListener("click", follow, true);
}

/** The course path that a lesson's link names, before or after Jupyter rewrites it to a download. */
function linkedPath(link, current) {
  const href = link.getAttribute("href");
  if (href.startsWith("#")) return null;
  const url = new URL(href, `${location.origin}/files/${encodeURI(current)}`);
  if (url.origin !== location.origin) return null;
  const path = /\/files\/(.*)$/.exec(url.pathname)?.[1];
  return path ? decodeURIComponent(path) : null;
}

/** Keep the exercise that the address names in view while the page fills, until the student moves. */
function goToExercise(panel) {
  const exercise = /^#exercicio-([\w-]+)$/.exec(openedAt)?.[1];
  const cell = panel.content.widgets.find((each) => each.node.dataset.answers === exercise);
  if (!exercise || !cell) return;
  const follower = new ResizeObserver(() => cell.node.scrollIntoView({ block: "start" }));
  follower.observe(panel.content.viewportNode);
  for (const type of ["pointerdown", "wheel", "keydown"]) {
    window.addEventListener(type, () => follower.disconnect(), { capture: true, once: true });
  }
}
