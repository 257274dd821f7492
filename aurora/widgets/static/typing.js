// Exercises that take typing: fill-in, free text and the register form.
import { h, labelled, select, uniqueId } from "./dom.js";
import { asObject, asText } from "./values.js";

export function textControl(tag, properties, text, ontype) {
  const node = h(tag, { spellcheck: "true", autocomplete: "off", ...properties, oninput: () => ontype(node.value) });
  node.value = asText(text);
  return node;
}

export function fillForm({ label }, stored, change) {
  const properties = { type: "text", autocapitalize: "none", "data-field": "text" };
  return labelled(label, textControl("input", properties, stored, (text) => change(text, { typing: true })));
}

export function textForm({ label, minimum }, stored, change, announce) {
  const counter = h("p", { class: "aurora-counter", id: uniqueId() });
  function count(text) {
    const length = [...text.trim()].length;
    const complete = String(length >= minimum);
    counter.textContent =
      length >= minimum
        ? `✓ ${length} caracteres (o mínimo é ${minimum})`
        : `${length} de ${minimum} caracteres: texto incompleto`;
    if (counter.dataset.complete && counter.dataset.complete !== complete) announce(counter.textContent);
    counter.dataset.complete = complete;
  }
  const properties = { rows: 10, "aria-describedby": counter.id, "data-field": "text" };
  const area = textControl("textarea", properties, stored, (text) => {
    count(text);
    change(text, { typing: true });
  });
  count(area.value);
  return [labelled(label, area), counter];
}

export function registerForm({ fields }, stored, change) {
  let row = asObject(stored);
  const set = (id, how) => (text) => change((row = { ...row, [id]: text }), how);
  const control = ({ id, options }) =>
    options.length
      ? select(id, options, asText(row[id]), set(id))
      : textControl("textarea", { rows: 3, "data-field": id }, row[id], set(id, { typing: true }));
  return h("div", { class: "aurora-grid" }, fields.map((field) => labelled(field.label, control(field))));
}
