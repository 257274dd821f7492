// The controls under a code cell that a student may play with: run, stop, edit and restore.
import { ask, button, element } from "../dom.js";
import { holdsSecret } from "../work/secrets.js";

/**
 * @typedef {object} Failure An exception that ended a run.
 * @property {string} name Its class, such as "SyntaxError".
 * @property {string} message
 * @property {number | null} [line] The line of the cell where it happened.
 *
 * @typedef {object} CodeCell What Jupyter and the site both offer.
 * @property {string} original The text that the lesson came with.
 * @property {() => string} read
 * @property {(text: string) => void} write
 * @property {() => void} focus
 * @property {(callback: () => void) => void} onChange
 * @property {() => Promise<Failure | null | void>} run Resolves when the code ends or is stopped.
 * @property {() => Promise<void>} stop
 * @property {(callback: (state: "saving" | "saved" | "unsaved") => void) => void} onSaveState
 * @property {(callback: (running: boolean, failure?: Failure | null) => void) => void} [onRunning]
 *   Tells of runs that our button didn't start, such as Shift+Enter's.
 * @property {(callback: (characters: number) => void) => void} [onOutput] The size of this run's output.
 */

// A loop that prints would freeze the page before anyone could reach "Parar".
const MOST_OUTPUT = 20_000;

const SAVE_STATES = { saving: "Salvando…", saved: "✓ Salvo", unsaved: "✗ NÃO SALVO: copie o seu código." };
const STOPPED = "A execução foi interrompida. O seu código e as suas respostas continuam aqui.";
const FLOODED = "A execução foi interrompida porque escrevia texto demais. Há um laço sem fim no código?";

const KEY_FOUND = "Parece haver uma chave de acesso neste código. Apague-a. Ela não é salva nem vai na entrega.";

const SPACING = "Os espaços no começo da linha precisam acompanhar os das linhas vizinhas.";
/** @type {Record<string, string>} */
const CAUSES = {
  SyntaxError: "Confira se as aspas e os parênteses que abrem também fecham, e se não falta uma vírgula.",
  IndentationError: SPACING,
  TabError: SPACING,
  NameError: "Há um nome que ele não conhece. Se era para ser um texto, ponha-o entre aspas.",
  AttributeError: "Depois de um ponto há um nome que não existe. Confira a grafia.",
  TypeError: "Um valor é de outro tipo, ou há um argumento a mais ou a menos.",
  ModuleNotFoundError: "O código pede uma biblioteca que não existe aqui.",
};

/**
 * Say in Portuguese what went wrong. The course's own errors already do, and get nothing.
 * @param {Failure} failure
 */
function explanation({ name, line }) {
  if (!Object.hasOwn(CAUSES, name)) return "";
  const where = line ? `a linha ${line}` : "este código";
  return `O Python não entendeu ${where}. ${CAUSES[name]} Para recomeçar, use “Restaurar o original”.`;
}

/**
 * Make the row of buttons, and the messages, that go under a cell's editor.
 * @param {CodeCell} cell
 * @returns {HTMLElement}
 */
export function tinkerControls(cell) {
  const saved = element("span", { class: "course-tinker-saved", role: "status" });
  const message = element("p", { class: "course-tinker-message", role: "status" });
  const caution = element("p", { class: "course-tinker-message", "data-tone": "bad", role: "alert" });
  const run = labelled(button("▶ Executar", start, true), "Executar este código");
  const stop = labelled(button("■ Parar", () => halt(STOPPED)), "Parar este código");
  // Tab passes over Jupyter's editor, so the keyboard needs this way in.
  const edit = labelled(button("Editar", () => cell.focus()), "Editar este código (Esc sai do editor)");
  const restore = button("Restaurar o original", putBack);
  let running = false;
  /** Why we stopped this run, if we did. */
  let halted = "";

  /**
   * @param {boolean} now
   * @param {Failure | null | void} [failure]
   */
  function setRunning(now, failure) {
    if (now && !running) halted = "";
    const stopHadFocus = document.activeElement === stop;
    running = now;
    stop.hidden = !now;
    run.setAttribute("aria-disabled", String(now));
    if (!now && stopHadFocus) run.focus({ preventScroll: true });
    message.textContent = halted || (now ? "Executando…" : failure ? explanation(failure) : "");
    message.dataset.tone = failure && !halted ? "bad" : "info";
  }

  async function start() {
    if (running) return;
    setRunning(true);
    try {
      setRunning(false, await cell.run());
    } catch {
      halted ||= "Não foi possível executar agora. Recarregue a página e tente de novo.";
      setRunning(false);
    }
  }

  /** @param {string} reason */
  async function halt(reason) {
    if (!running || halted) return;
    halted = reason;
    message.textContent = "Parando…";
    try {
      await cell.stop();
    } catch {
      halted = "Não foi possível parar. Recarregue a página.";
    }
    if (halted) setRunning(false); // unless another run has begun since
  }

  async function putBack() {
    const warning = element("p", {}, "O que você escreveu nesta célula será apagado. As respostas dos exercícios ficam.");
    const choices = { keep: "Manter o meu código", restore: "Restaurar" };
    if ((await ask("Restaurar o código original?", [warning], choices)) !== "restore") return;
    cell.write(cell.original);
    reviewText();
    if (!running) message.textContent = "";
    run.focus({ preventScroll: true });
  }

  function reviewText() {
    restore.hidden = cell.read() === cell.original;
    const warning = holdsSecret(cell.read()) ? KEY_FOUND : "";
    if (caution.textContent !== warning) caution.textContent = warning; // or each key would repeat it aloud
  }

  cell.onChange(reviewText);
  cell.onSaveState((state) => {
    saved.textContent = SAVE_STATES[state];
    saved.dataset.state = state;
  });
  cell.onRunning?.(setRunning);
  cell.onOutput?.((characters) => characters > MOST_OUTPUT && halt(FLOODED));
  reviewText();
  setRunning(false);
  const row = element("div", { class: "course-actions" }, run, stop, edit, restore, saved);
  return element("div", { class: "course-tinker", lang: "pt-BR" }, row, caution, message);
}

/**
 * @param {HTMLElement} control
 * @param {string} label
 */
function labelled(control, label) {
  control.setAttribute("aria-label", label);
  return control;
}
