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
  const follower = new ResizeObserver(() => {
    const distance = node.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
    scroller.scrollTop += distance - offset;
  });
  follower.observe(notebook.viewportNode);
  for (const type of ["pointerdown", "wheel", "keydown"]) {
    window.addEventListener(type, () => follower.disconnect(), { capture: true, once: true });
  }
}
