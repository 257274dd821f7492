// The only module that touches Jupyter's internals: it rewrites an answer cell and saves the notebook.

/** The text of an answer cell, as `aurora.cells.render` writes it. */
export function cellSource(exercise, format, value) {
  const wellFormed = (_, part) => (typeof part === "string" ? part.replace(/\p{Surrogate}/gu, "\ufffd") : part);
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const literal = value == null ? "None" : JSON.stringify(value, (key, part) => wellFormed(key, part ?? ""), 2);
  return [
    `# Exercício ${exercise}: responda no quadro abaixo.`,
    "import aurora",
    `aurora.answer("${exercise}", ${format}, ${literal.replace(/[\x85\u2028\u2029]/g, escape)})`,
  ].join("\n");
}

/** The exercise's cell in the open notebook, or null in a front end that doesn't expose it. */
export function answerCell(model, exercise) {
  const context = model.widget_manager?.context;
  if (!context?.model?.cells || typeof context.save !== "function") return null;

  // Every widget in the notebook shares this, since two saves at once look like a conflict.
  const shared = (context[Symbol.for("aurora.saving")] ??= { queue: Promise.resolve() });
  const named = /aurora\s*\.\s*answer\s*\(\s*["'“”‘’]([\w-]+)/;
  const commented = /^# Exerc\S{1,4}cio ([\w-]+): responda/m;
  const copies = () =>
    [...(context.model?.cells ?? [])].filter((cell) => {
      const source = cell.sharedModel.getSource();
      return (named.exec(source) ?? commented.exec(source))?.[1] === exercise;
    });
  const read = () => copies().at(-1)?.sharedModel.getSource();

  return {
    read,

    isStored: () => !context.model.dirty,

    write(source) {
      for (const cell of copies()) {
        if (cell.sharedModel.getSource() !== source) cell.sharedModel.setSource(source);
      }
    },

    checked: () => copies().at(-1)?.getMetadata("aurora")?.checked,

    /** Keep the result of "Conferir" with the cell, or drop it. */
    note(checked) {
      for (const cell of copies()) {
        const { checked: before, ...rest } = cell.getMetadata("aurora") ?? {};
        if (checked || before) cell.setMetadata("aurora", checked ? { ...rest, checked } : rest);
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
  };
}
