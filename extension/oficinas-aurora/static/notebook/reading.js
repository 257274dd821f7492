// Makes a notebook behave like a page to read: no editing by accident, and links that stay in the tab.
import { roleOf, sourceOf } from "../work/cells.js";
import { isEditable } from "../work/editable.js";
import { dressText } from "./text.js";
import { addWriting } from "./writing.js";

// A cell keeps its height while its widget is rebuilt, so that the page doesn't move.
const heights = new ResizeObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.target.querySelector(".aurora"))) {
    target.style.setProperty("--course-height", `${target.offsetHeight}px`);
  }
});

// Jupyter labels a cell again, in English, each time that its output changes.
const labels = new MutationObserver((changes) => {
  for (const { target } of changes) target.removeAttribute("aria-label");
});

export function simplify(app, panel, store, saver, course) {
  const notebook = panel.content;
  const markCells = () => notebook.widgets.forEach((cell) => mark(app, panel, cell, saver));
  markCells();
  panel.model.cells.changed.connect(() => queueMicrotask(markCells));
  setSimple(app, panel, true);
  // A screen reader should meet a lesson, and not a "feed" of "cells" labelled in English.
  for (const name of ["role", "aria-label"]) notebook.viewportNode.removeAttribute(name);
  const text = panel.model.toJSON().cells.filter((cell) => cell.cell_type === "markdown");
  const title = /^# +(.+)/m.exec(text.map(sourceOf).join("\n"))?.[1];
  document.title = title ? `${title} · ${course.name}` : course.name;
  ignoreEditingGestures(panel);
  followLinks(panel, store, saver);
}

/** Switch between the lesson alone and Jupyter's full interface. */
export function setSimple(app, panel, simple) {
  panel.toggleClass("course-simple", simple);
  if (!app.shell.collapseTop) return; // JupyterLab proper: the student chose that interface
  document.body.classList.toggle("course-alone", simple);
  window.dispatchEvent(new Event("resize"));
}

function mark(app, panel, cell, saver) {
  const json = cell.model.toJSON();
  const role = roleOf(json) ?? (isEditable(json) ? "writing" : json.cell_type);
  cell.node.removeAttribute("aria-label");
  labels.observe(cell.node, { attributeFilter: ["aria-label"] });
  if (cell.node.dataset.role) return;
  cell.node.dataset.role = role;
  cell.node.classList.toggle("course-unneeded", json.metadata.aurora?.role === "how-to-run");
  if (["answer", "example"].includes(role)) heights.observe(cell.node);
  if (role === "markdown") dress(cell.node);
  if (["tinker", "writing", "code"].includes(role)) cell.ready.then(() => addWriting(app, panel, cell, saver));
}

function dress(node) {
  node.classList.add("course-text");
  dressText(node);
  new MutationObserver(() => dressText(node)).observe(node, { childList: true, subtree: true });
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
  const destination = ({ target }) => {
    const link = target.closest("a[href]:not([download])");
    if (!link) return null;
    if (link.href === store.home || link.href === link.dataset.lesson) return link.href;
    if (link.href.startsWith(store.address(""))) return link.href;
    const path = linkedPath(link, panel.context.path);
    if (!path?.endsWith(".ipynb")) return null;
    return (link.href = link.dataset.lesson = store.address(path) + link.hash);
  };
  const follow = async (event) => {
    const address = destination(event);
    if (!address || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    // If saving fails the document stays dirty, and the browser asks before it leaves.
    if (saver.unsaved) await saver.save().catch(() => {});
    location.assign(address);
  };
  panel.node.addEventListener("click", follow, true);
  panel.node.addEventListener("pointerdown", destination, true); // for "open in a new tab"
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
