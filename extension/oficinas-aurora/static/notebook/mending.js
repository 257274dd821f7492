// Two things that Jupyter itself gets wrong on every page.
import { element } from "../dom.js";

const SHORTCUTS = "@jupyterlab/shortcuts-extension:shortcuts";

/**
 * The shortcuts plugin throws if it hears of another's settings before its own have loaded, so hold
 * that news back until then.
 * @param {{hasPlugin(id: string): boolean, started: Promise<void>}} app
 * @param {{plugins: Record<string, unknown>, pluginChanged: {emit(id: string): void}}} settings
 */
export function orderSettings(app, { plugins, pluginChanged }) {
  if (!app.hasPlugin(SHORTCUTS) || SHORTCUTS in plugins) return;
  const emit = pluginChanged.emit.bind(pluginChanged);
  /** @type {string[]} */
  const held = [];
  const release = () => {
    pluginChanged.emit = emit;
    for (const id of held.splice(0)) emit(id);
  };
  pluginChanged.emit = (id) => {
    held.push(id);
    if (SHORTCUTS in plugins) release();
  };
  app.started.then(release);
}

/**
 * Jupyter puts a picture on the page before it works out its address, and the browser asks for the
 * wrong one meanwhile. Give each the right address from the start.
 * @param {{markdownParser: {render(source: string): Promise<string>} | null}} renderers A notebook's.
 * @param {() => URL} notebook The address of the notebook's own file.
 */
export function placePictures(renderers, notebook) {
  const parser = renderers.markdownParser;
  if (!parser) return;
  renderers.markdownParser = Object.assign(Object.create(parser), {
    /** @param {string} source */
    async render(source) {
      const html = await parser.render(source);
      if (!html.includes("<img")) return html;
      const inert = element("template");
      inert.innerHTML = html;
      for (const image of inert.content.querySelectorAll("img[src]")) {
        if (/^(\/|[a-z][\w+.-]*:)/i.test(image.getAttribute("src"))) continue;
        const address = new URL(image.getAttribute("src"), notebook());
        address.searchParams.set("_xsrf", /\b_xsrf=([^;]*)/.exec(document.cookie)?.[1] ?? "");
        image.setAttribute("src", address.href);
      }
      return inert.innerHTML;
    },
  });
}
