// Building blocks. Text always goes in as a text node, never as markup.
import { absorbSecondTap } from "./taps.js";

/** Make an element. `on…` properties are listeners; false and null ones are left out. */
export function h(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  if (node.matches("button, input, select, textarea, summary, [tabindex]")) {
    node.setAttribute("data-lm-suppress-shortcuts", "true");
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export function uniqueId() {
  return `aurora-${Math.random().toString(36).slice(2)}`;
}

/** A widget's frame. It keeps key presses from Jupyter, where `m` would turn the cell to Markdown. */
export function frame(kind, title, properties, ...children) {
  const id = uniqueId();
  return h(
    "div",
    {
      class: "aurora aurora-frame",
      lang: "pt-BR",
      role: "group",
      "aria-labelledby": id,
      "data-lm-suppress-shortcuts": "true",
      onkeydown: (event) => event.stopPropagation(),
      onclick: absorbSecondTap,
      oncontextmenu: (event) => event.stopPropagation(),
      ...properties,
    },
    h("p", { class: "aurora-title", id }, h("span", { class: "aurora-kind" }, kind), " ", title),
    children,
  );
}

export function button(text, onclick, properties = {}) {
  return h("button", { type: "button", onclick, ...properties }, text);
}

export function notice(tone, ...children) {
  const sign = { info: "ℹ", good: "✓", bad: "✗" }[tone];
  return h(
    "p",
    { class: "aurora-notice", "data-tone": tone },
    h("span", { class: "aurora-sign", "aria-hidden": "true" }, sign),
    children,
  );
}

export function labelled(label, control) {
  control.id = uniqueId();
  return h("div", { class: "aurora-field" }, h("label", { for: control.id }, label), control);
}

/** A select. A stored value that is no option of ours is shown all the same. */
export function select(name, options, chosen, onpick, placeholder = "Escolha…") {
  const listed = !chosen || options.includes(chosen) ? options : [...options, chosen];
  const node = h(
    "select",
    { "data-field": name, "data-term": chosen, onchange: () => onpick((node.dataset.term = node.value)) },
    placeholder && h("option", { value: "" }, placeholder),
    listed.map((option) => h("option", { value: option }, option)),
  );
  node.value = chosen ?? "";
  return node;
}

export function radios(legend, options, chosen, onpick, properties = {}) {
  const name = uniqueId();
  const radio = ({ id, text }) =>
    h(
      "label",
      { class: "aurora-radio" },
      h("input", { type: "radio", name, value: id, checked: id === chosen, onchange: () => onpick(id) }),
      term(text),
    );
  return h(
    "fieldset",
    properties,
    h("legend", {}, legend),
    h("div", { class: "aurora-radios" }, options.map(radio)),
  );
}

/** A text, with the colour and mark of the permission or state that it, or a part between “·”, names. */
export function term(text) {
  if (typeof text !== "string") return text;
  const part = (words) => h("span", { "data-term": words.length <= 40 && words }, words);
  return h("span", {}, text.split(/( · )/).map(part));
}

/** The same table as `views.table`. */
export function table(caption, headers, rows) {
  const row = (cells) => h("tr", {}, cells.map((text, n) => h("td", { "data-label": headers[n] }, term(text))));
  return h(
    "div",
    { class: "aurora-table", "data-wide": String(headers.length > 4) },
    h(
      "table",
      {},
      h("caption", {}, caption),
      h("thead", {}, h("tr", {}, headers.map((text) => h("th", { scope: "col" }, text)))),
      h("tbody", {}, rows.map(row)),
    ),
  );
}

/** A button that copies a node's text, or selects it where the clipboard is closed. */
export function copyButton(node, label) {
  const said = h("span", { role: "status", class: "aurora-hint" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(node.value ?? node.textContent);
      said.textContent = "Copiado.";
    } catch {
      if (node.select) node.select();
      else getSelection().selectAllChildren(node);
      said.textContent = "O texto está selecionado: copie-o com Ctrl+C ou pelo menu.";
    }
  };
  return h("div", { class: "aurora-actions" }, button("Copiar", copy, { "aria-label": `Copiar: ${label}` }), said);
}
