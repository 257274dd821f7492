// A lesson on the site. Once opened it lasts the whole visit, and goes on saving out of sight.
import { element } from "../dom.js";
import { config, course } from "../home/page.js";
import { courseBar } from "../notebook/bar.js";
import { offerCourse } from "../notebook/offer.js";
import { Places } from "../notebook/place.js";
import { Saver } from "../notebook/saver.js";
import { exerciseOf, keyOf, sourceOf } from "../work/cells.js";
import { openStore } from "../work/store.js";
import { cellView } from "./cells.js";
import { Context } from "./document.js";
import { file, persistently } from "./files.js";
import { python } from "./python.js";

/** @import { Notebook } from "../work/course.js" */
/** @import { Published } from "./cells.js" */

const PYTHON_STATES = { starting: "Python a caminho…", ready: "", stopped: "O Python parou." };

/**
 * @param {string} path
 * @param {() => {status: Node | string, warning: Node}} [sentView] What an LMS has of the work.
 */
export async function openLesson(path, sentView) {
  const store = openStore(config);
  const [{ setup, code, cells }, original] = await Promise.all([
    file(`${config.folders.lessons}${path}.json`).then(async (blob) => JSON.parse(await blob.text())),
    persistently(() => /** @type {any} */ (store).original(path)),
  ]);
  // Where storage is blocked the lesson opens blank, and the saver says why.
  const context = new Context(path, await store.read(path).catch(() => original));
  const saver = new Saver(context, store, course);
  const bar = courseBar(path, store, saver, {});
  store.onErased(() => (context.isDisposed = true));
  await saver.open();
  await offerCourse(context, store, course);
  bar.sign(/** @type {any} */ (context).aurora);
  const sent = sentView?.();
  if (sent) bar.line.append(sent.status);
  if (sent) bar.node.append(sent.warning);

  const lesson = { context, store, saver, setup, code };
  const models = new Map(context.model.cells.map((model) => [keyOf(model.toJSON()), model]));
  const views = /** @type {Published[]} */ (cells).flatMap((published) => {
    const model = models.get(keyOf(original.cells.find((/** @type {Published} */ { id }) => id === published.id)));
    return model && published.role !== "test" ? [{ model, ...cellView(published, model, lesson) }] : [];
  });
  /** @type {(id: string) => void} */ (saver.onAdopt) = (id) => views.find(({ model }) => model.id === id)?.show?.();
  await Promise.all(views.map((view) => view.show?.()));

  const content = element("main", { tabindex: "-1" }, views.map((view) => view.node), leftovers(context, original));
  const node = element("div", { class: "course-simple course-lesson", "data-course": "open" }, bar.node, content);
  const showPython = () => {
    node.dataset.kernel = python.state;
    bar.status.textContent = PYTHON_STATES[python.state];
  };
  showPython();
  python.stateChanged.connect(showPython);
  const places = new Places(store, path, {
    scroller: document.scrollingElement,
    content,
    top: () => bar.node.offsetHeight,
    cells: () => views.map(({ node, model }) => ({ node, json: model.toJSON() })),
  });
  /** Have Python read the lesson's keys and hints before they are asked for. */
  const warmUp = () => python.request({ do: "open", lesson: path, setup }).catch(() => {});
  return { node, content, context, saver, places, warmUp };
}

/**
 * What the student wrote in cells that the lesson no longer has, so that it can still be read.
 * @param {Context} context
 * @param {Notebook} original
 */
function leftovers(context, original) {
  const published = new Set(original.cells.map(keyOf));
  const cells = context.model.toJSON().cells.filter((cell) => !published.has(keyOf(cell)) && !exerciseOf(cell));
  const texts = cells.map(sourceOf).filter((text) => text.trim());
  const title = element("h2", {}, "O que você escreveu em outra versão desta lição");
  return texts.length > 0 && element("div", { class: "course-text" }, title, texts.map((text) => element("pre", {}, text)));
}
