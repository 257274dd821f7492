// Saving an answer, with a status that says "Salvo" only when it is true.
import { cellSource } from "./answer.js";
import { answerCell } from "./cell.js";
import { button, copyButton, fill, h, labelled } from "./dom.js";
import { isBlank } from "./values.js";

const TYPING_PAUSE_MS = 400;
const SLOW_SAVE_MS = 8000;
const STATUS = {
  blank: "○ Sem resposta",
  saving: "… Salvando",
  saved: "✓ Salvo",
  unsaved: "⚠ NÃO SALVO",
};
const ADVICE = {
  failed:
    "Não feche esta aba. Veja se o curso ainda está aberto e se há espaço para salvar, e tente de novo. " +
    "Por garantia, copie o texto abaixo: ele guarda a sua resposta.",
  replaced:
    "Outra aba gravou este caderno por cima, e o arquivo já não tem esta resposta. Use uma aba só: " +
    "salve de novo aqui, ou recarregue a página para ver a resposta da outra.",
  unable:
    "Este programa não deixa o quadro salvar sozinho. Depois de responder, copie o texto abaixo, " +
    "cole-o no lugar do código da célula logo acima e salve o caderno.",
};

export function saver(model, { id, format }, initial) {
  const cell = answerCell(model, id);
  const status = h("span", { class: "aurora-status", role: "status" });
  const rescue = h("div", { class: "aurora-rescue" });
  const backup = h("textarea", { readonly: true, rows: 5 });
  let value = initial;
  let source = cell?.read() ?? cellSource(id, format, value);
  let timer = null;
  let attempts = 0;

  function show(state, advice) {
    if (status.dataset.state !== state) {
      status.dataset.state = state;
      status.textContent = STATUS[state] + (state === "saved" && cell.onDevice ? " neste aparelho" : "");
      if (state === "unsaved") offerBackup(advice);
      else if (state !== "saving") fill(rescue);
    }
    backup.value = source;
  }

  function offerBackup(advice) {
    if (rescue.firstChild) return;
    fill(
      rescue,
      h("p", { role: "alert" }, advice ?? (cell ? ADVICE.failed : ADVICE.unable)),
      labelled("Texto da célula", backup),
      copyButton(backup, "texto da célula"),
      cell && button("Tentar salvar de novo", rewrite),
    );
  }

  const settle = () => show(isBlank(value) ? "blank" : "saved");

  async function save() {
    clearTimeout(timer);
    timer = null;
    if (!cell) return show("unsaved");
    const attempt = ++attempts;
    const isLatest = () => attempt === attempts && timer === null;
    const slow = setTimeout(() => status.dataset.state === "saving" && show("unsaved"), SLOW_SAVE_MS);
    show("saving");
    try {
      await cell.save(() => source);
      if (isLatest()) settle();
    } catch {
      if (isLatest()) show("unsaved");
    } finally {
      clearTimeout(slow);
    }
  }

  function rewrite() {
    cell.write(source);
    save();
  }

  const flush = () => timer !== null && save();
  const stopListening = cell?.onSaved(() => status.dataset.state === "unsaved" && save());
  const stopWatching = cell?.onRival(async (reading) => {
    const attempt = attempts;
    const stored = await reading.catch(() => source);
    if (attempt === attempts && status.dataset.state === "saved" && stored !== source) show("unsaved", ADVICE.replaced);
  });
  document.addEventListener("visibilitychange", flush);

  // Showing a widget never writes its cell, which another tab may have changed since.
  if (cell && (isBlank(value) || cell.isStored())) settle();
  else save();

  return {
    status,
    rescue,
    flush,
    checked: cell?.checked(),

    /** The cell changes at once. Only the save waits, and only for a pause in typing. */
    change(changed, { typing = false } = {}) {
      value = changed;
      source = cellSource(id, format, value);
      cell?.write(source);
      cell?.note(null);
      if (!typing || !cell) return save();
      if (status.dataset.state !== "unsaved") show("saving");
      clearTimeout(timer);
      timer = setTimeout(save, TYPING_PAUSE_MS);
    },

    remember(checked) {
      cell?.note(checked);
      if (cell) save();
    },

    close() {
      flush();
      stopListening?.();
      stopWatching?.();
      document.removeEventListener("visibilitychange", flush);
    },
  };
}
