// Opens a lesson at the right place: where the student was reading, or the part that a link names.
import { exerciseOf, hasHeading } from "../work/cells.js";

const openedAt = location.hash; // read now, since Jupyter's router rewrites the address

export async function takePlace(panel) {
  const cells = panel.content.widgets;
  const preview = document.getElementById("course-preview");
  if (preview) await textShown(cells);
  const reading = preview && readingPlace(preview);
  const cell = cells.find((each) => (reading ? each.model.id === reading.id : isLinked(each)));
  if (cell) hold(panel.content, cell.node, reading?.offset ?? 0);
  preview?.remove();
}

/** Run one of Jupyter's commands without losing the student's place: Run All jumps to the end. */
export async function keepingPlace(notebook, action) {
  const { top } = notebook.outerNode.getBoundingClientRect();
  const first = notebook.widgets.find(({ node }) => node.getBoundingClientRect().bottom > top);
  const align = first && hold(notebook, first.node, first.node.getBoundingClientRect().top - top);
  await action();
  requestAnimationFrame(() => align?.());
}

function isLinked(cell) {
  const json = cell.model.toJSON();
  const section = new URLSearchParams(openedAt.replace("#secao-", "name=")).get("name");
  return section ? hasHeading(json, section) : openedAt === `#exercicio-${exerciseOf(json)}`;
}

/** Jupyter draws cells a few at a time. Wait for the text, though never for long. */
async function textShown(cells) {
  const blank = (cell) =>
    cell.model.type === "markdown" && !cell.node.querySelector(".jp-RenderedMarkdown > *");
  for (let tries = 0; tries < 60 && cells.some(blank); tries += 1) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

/** The first cell in view in the preview, or null if the student hasn't scrolled. */
function readingPlace(preview) {
  const scroller = preview.querySelector("main");
  const { top } = scroller.getBoundingClientRect();
  const first = [...scroller.querySelectorAll("[data-cell]")].find(
    (section) => section.getBoundingClientRect().bottom > top,
  );
  if (!scroller.scrollTop || !first) return null;
  return { id: first.dataset.cell, offset: first.getBoundingClientRect().top - top };
}

/** Keep a cell at the same height on screen while those above it fill, until the student moves. */
function hold(notebook, node, offset) {
  const scroller = notebook.outerNode;
  const moved = new AbortController();
  const align = () => {
    const distance = node.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
    if (!moved.signal.aborted) scroller.scrollTop += distance - offset;
  };
  const follower = new ResizeObserver(align);
  follower.observe(notebook.viewportNode);
  moved.signal.onabort = () => follower.disconnect();
  for (const type of ["pointerdown", "wheel", "keydown", "input"]) {
    window.addEventListener(type, () => moved.abort(), { capture: true, signal: moved.signal });
  }
  return align;
}
