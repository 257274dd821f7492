// What a cell shows on the site: text, HTML, and the course's widgets, which need no Python to appear.
import { element } from "../dom.js";
import { python } from "./python.js";
import { recordedReply } from "./verdicts.js";

/** @import { Context } from "./document.js" */
/** @import { Output, Reply, Request, Widget } from "./python.js" */

/** @typedef {{context: Context, setup: string[], code: string[]}} Lesson */

const ON_ITS_WAY = "O Python está a caminho. Esta parte continua sozinha quando ele chegar.";
const NO_CONNECTION = "O Python ainda não chegou a este aparelho. Esta parte continua quando houver internet.";

/** @type {Map<string, Promise<any>>} */
const scripts = new Map();
/** @type {Set<string>} */
const styles = new Set();

export class Outputs {
  #shown = element("div");
  #note = element("p", { class: "course-waiting", role: "status" });
  node = element("div", { class: "course-outputs" }, this.#shown, this.#note);
  #lesson;
  #cell;
  #widgets = 0;
  #life = new AbortController();

  /**
   * @param {Lesson} lesson
   * @param {{id: string, source: () => string}} cell
   */
  constructor(lesson, cell) {
    this.#lesson = lesson;
    this.#cell = cell;
  }

  clear() {
    this.#life.abort();
    this.#life = new AbortController();
    this.#widgets = 0;
    this.#shown.replaceChildren();
  }

  /** @param {Node} node */
  append(node) {
    this.#shown.append(node);
  }

  /** @param {Output} output */
  async add({ text, html, widget }) {
    const last = this.#shown.lastElementChild;
    if (text !== undefined && last?.matches("pre")) return last.append(text);
    const node = text === undefined ? element("div") : element("pre", {}, text);
    if (html !== undefined) node.innerHTML = html;
    this.append(node);
    if (widget) await this.#mount(widget, node, this.#widgets++);
  }

  /**
   * Ask Python about this cell. If it isn't here yet, say so meanwhile.
   * @param {Pick<Request, "do" | "widget" | "content">} request
   * @param {(output: Output) => void} [onOutput]
   * @returns {Promise<Reply>}
   */
  async ask(request, onOutput) {
    const { context, setup } = this.#lesson;
    const about = { lesson: context.path, setup, cell: this.#cell.id, source: this.#cell.source() };
    const explain = () => {
      this.#note.textContent = python.state === "ready" ? "" : navigator.onLine ? ON_ITS_WAY : NO_CONNECTION;
    };
    explain();
    python.stateChanged.connect(explain);
    try {
      return await python.request({ ...about, ...request }, onOutput);
    } finally {
      python.stateChanged.disconnect(explain);
      this.#note.textContent = "";
    }
  }

  /**
   * Do for a widget what anywidget does in Jupyter.
   * @param {Widget} widget
   * @param {HTMLElement} el
   * @param {number} index Its place among the cell's widgets.
   */
  async #mount({ script, style, state, verdicts }, el, index) {
    const { signal } = this.#life;
    const text = (/** @type {string | number} */ code) => (typeof code === "number" ? this.#lesson.code[code] : code);
    addStyle(text(style));
    const { render } = (await load(text(script))).default;
    if (signal.aborted) return;
    const close = await render({ model: this.#model(structuredClone(state), index, verdicts), el, signal });
    signal.addEventListener("abort", () => close?.());
  }

  /**
   * @param {Record<string, unknown>} state
   * @param {number} widget
   * @param {Widget["verdicts"]} verdicts
   */
  #model(state, widget, verdicts) {
    /** @typedef {(...values: unknown[]) => void} Listener */
    /** @type {[string, Listener][]} */
    let listeners = [];
    const emit = (/** @type {string} */ event, /** @type {unknown[]} */ ...values) => {
      for (const [name, listener] of listeners) if (name === event) listener(...values);
    };
    return {
      widget_manager: { context: this.#lesson.context },
      get: (/** @type {string} */ key) => state[key],
      set(/** @type {string} */ key, /** @type {unknown} */ value) {
        state[key] = value;
        emit(`change:${key}`);
      },
      save_changes() {},
      on(/** @type {string} */ event, /** @type {Listener} */ listener) {
        listeners = [...listeners, [event, listener]];
      },
      off(/** @type {string} */ event, /** @type {Listener} */ listener) {
        listeners = listeners.filter(([name, each]) => name !== event || each !== listener);
      },
      recordedReply: (/** @type {{answer?: unknown}} */ { answer }) => verdicts && answer && recordedReply(verdicts, answer),
      kernelReady: () => this.ask({ do: "open" }),
      send: async (/** @type {{ticket?: string}} */ content) => {
        const refusal = (/** @type {{message: string}} */ { message }) => [{ ticket: content.ticket, error: message }];
        const replies = await this.ask({ do: "tell", widget, content }).then(
          ({ failure, replies = [] }) => (failure ? refusal(failure) : replies),
          refusal,
        );
        for (const reply of replies) emit("msg:custom", reply, []);
      },
    };
  }
}

/** @param {string} script */
function load(script) {
  const module = scripts.get(script) ?? import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  scripts.set(script, module);
  return module;
}

/** @param {string} style */
function addStyle(style) {
  if (!styles.has(style)) document.head.append(element("style", {}, style));
  styles.add(style);
}
