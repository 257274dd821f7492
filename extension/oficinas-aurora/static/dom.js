// The few DOM chores that the start page and the notebook view share. Text always stays text.
import { withoutSecrets } from "./work/secrets.js";

/** Make an element. `on…` attributes are listeners; `false` and `null` children are dropped. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child !== false && child != null));
  return node;
}

export function button(label, onclick, primary = false) {
  const style = primary ? "course-button course-primary" : "course-button";
  return element("button", { type: "button", class: style, onclick }, label);
}

export const DOUBLE_TAP_MS = 400;

/** Keep the second half of a double tap from whatever has just appeared under the finger. */
export function shield(node) {
  node.classList.add("course-opening");
  setTimeout(() => node.classList.remove("course-opening"), DOUBLE_TAP_MS);
}

/** Call off any question that is being asked. */
export function dismiss() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Ask in a modal dialog. Resolves to the chosen key of `choices`, or to null on Escape. */
export function ask(title, body, choices) {
  return new Promise((resolve) => {
    const buttons = Object.entries(choices).map(([key, label]) =>
      button(label, () => dialog.close(key)),
    );
    // Focus starts on the title, so that a key meant for an exercise cannot pick an option.
    const heading = { id: "course-dialog-title", tabindex: "-1", autofocus: "" };
    const dialog = element(
      "dialog",
      {
        class: "course-dialog",
        "aria-labelledby": heading.id,
        "data-lm-suppress-shortcuts": "true",
        onclose() {
          dialog.remove();
          resolve(dialog.returnValue || null);
        },
      },
      element("h2", heading, title),
      body,
      element("div", { class: "course-actions" }, buttons),
    );
    document.body.append(dialog);
    dialog.showModal();
    shield(dialog);
  });
}

export function downloadNotebook(name, notebook) {
  // Phones add ".json" or ".txt" to the name of a file whose type they know.
  const file = new Blob([`${JSON.stringify(withoutSecrets(notebook), null, 1)}\n`], {
    type: "application/octet-stream",
  });
  const link = element("a", { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
