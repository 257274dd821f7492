// An exercise: its prompt, the form for its kind, the save status and "Conferir".
import { checker } from "./checking.js";
import { button, copyButton, fill, frame, h, labelled, notice } from "./dom.js";
import { ask } from "./kernel.js";
import { saver } from "./saving.js";

/** What a damaged cell still says of a typed answer: all that follows the call's first arguments. */
function salvage(source) {
  const rest = source.replace(/^[^]*?answer\s*\([^,]*,[^,]*,\s*["']?/, "").replace(/["']?\s*\)?\s*$/, "");
  return rest.replace(/\\([n"\\])/g, (_, escaped) => (escaped === "n" ? "\n" : escaped));
}

/** A damaged cell is left as it is until the student, who can see and copy its text, moves on. */
function damageReport({ kind, damage }, restart) {
  const kept = h("textarea", { readonly: true, rows: 6 }, damage.source);
  const typed = kind === "text" || kind === "fill";
  const again = button(
    typed ? "Recuperar o meu texto" : "Responder de novo",
    () => {
      again.remove();
      restart(typed ? salvage(damage.source) : null);
    },
    { class: "aurora-primary", "data-do": "recover" },
  );
  return h(
    "div",
    { class: "aurora-damage" },
    notice("bad", `${damage.message} Nada foi apagado: o que estava nela aparece abaixo.`),
    labelled("O que a célula guardava", kept),
    copyButton(kept, "o que a célula guardava"),
    again,
  );
}

function render({ model, el }, form) {
  const exercise = model.get("exercise");
  const current = () => model.get("value");
  const saving = saver(model, exercise, current());
  const checking = exercise.checkable && !exercise.selfChecking && checker(model, exercise.kind, current, saving);
  const spoken = h("p", { class: "aurora-spoken", "aria-live": "polite" });
  const body = h("div", { class: "aurora-body", onfocusout: saving.flush });
  const footer = h("div", { class: "aurora-actions aurora-footer" }, checking && checking.button, saving.status);

  function change(value, how) {
    model.set("value", value);
    saving.change(value, how);
    if (checking) checking.outdate();
  }

  const closers = [saving.close];
  const host = {
    model,
    ask: (question) => ask(model, { question }),
    remember: saving.remember,
    checked: saving.checked,
    onClose: (closer) => closers.push(closer),
  };

  function start(value) {
    fill(body, form(exercise, value, change, (text) => (spoken.textContent = text), host));
    footer.hidden = false;
  }

  function restart(value) {
    start(value);
    if (value) change(value);
    body.querySelector("input, select, textarea, button")?.focus();
  }

  const damaged = exercise.damage && current() == null;
  if (damaged) footer.hidden = true;
  else start(current());
  el.append(
    frame(
      "Exercício",
      exercise.title,
      { "data-exercise": exercise.id, "data-kind": exercise.kind },
      h("p", { class: "aurora-prompt" }, exercise.prompt.trim()),
      damaged && damageReport(exercise, restart),
      body,
      footer,
      saving.rescue,
      checking && checking.panel,
      spoken,
    ),
  );
  return () => closers.forEach((close) => close());
}

/** The widget of one kind. `assets.exercise_script` passes the kind's form. */
export const exerciseWidget = (form) => ({ render: (view) => render(view, form) });
