// The only module that touches Jupyter's internals: it rewrites an answer cell and saves the notebook.
import { exerciseIn } from "./answer.js";

/** The exercise's cell in the open notebook, or null in a front end that doesn't expose it. */
export function answerCell(model, exercise) {
  const context = model.widget_manager?.context;
  if (!context?.model?.cells || typeof context.save !== "function") return null;

  // Every widget in the notebook shares this, since two saves at once look like a conflict.
  const shared = (context[Symbol.for("aurora.saving")] ??= { queue: Promise.resolve() });
  const copies = () =>
    [...(context.model?.cells ?? [])].filter((cell) => exerciseIn(cell.sharedModel.getSource()) === exercise);
  const version = context.aurora?.version(exercise);
  const read = () => copies().at(-1)?.sharedModel.getSource();

  return {
    read,

    isStored: () => !context.model.dirty,

    write(source) {
      for (const cell of copies()) {
        if (cell.sharedModel.getSource() !== source) cell.sharedModel.setSource(source);
      }
    },

    /** Inside an LMS, a save reaches only this device. */
    onDevice: Boolean(context.aurora?.student()?.login),

    checked() {
      const checked = copies().at(-1)?.getMetadata("aurora")?.checked;
      return version && checked?.version && checked.version !== version ? undefined : checked;
    },

    /** Keep the result of "Conferir" with the cell, or drop it. */
    note(checked) {
      for (const cell of copies()) {
        const { checked: before, ...rest } = cell.getMetadata("aurora") ?? {};
        const noted = checked && { ...checked, ...(version && { version }) };
        if (noted || before) cell.setMetadata("aurora", noted ? { ...rest, checked: noted } : rest);
      }
    },

    /** Save the notebook. Resolves only if the file then holds the text that `current` gives. */
    save(current) {
      const attempt = shared.queue.then(async () => {
        if (read() !== current()) throw new Error("the answer cell is gone");
        await context.save();
        // "Revert" in the conflict dialog resolves too, and replaces the cell.
        if (read() !== current()) throw new Error("the answer cell was replaced");
      });
      shared.queue = attempt.catch(() => {});
      return attempt;
    },

    /** Call back after any successful save. Returns the function that stops it. */
    onSaved(callback) {
      const listen = (_, state) => state === "completed" && callback();
      context.saveState?.connect(listen);
      return () => context.saveState?.disconnect(listen);
    },

    /**
     * Plain Jupyter lets another tab overwrite the file. Call back, whenever one may have, with a
     * promise of the text that the file holds. Returns the function that stops it.
     */
    onRival(callback) {
      const contents = !context.aurora && context._manager?.contents;
      if (!contents) return () => {};
      const stored = async () => {
        const { content } = await contents.get(context.path, { type: "notebook", content: true });
        return content.cells.map(({ source }) => [source].flat().join("")).findLast((text) => exerciseIn(text) === exercise);
      };
      const look = () => callback(stored());
      const channel = new BroadcastChannel(`aurora:${context.path}:${exercise}`);
      const stopTelling = this.onSaved(() => channel.postMessage("saved"));
      channel.onmessage = look;
      window.addEventListener("focus", look);
      return () => {
        stopTelling();
        channel.close();
        window.removeEventListener("focus", look);
      };
    },
  };
}
