// Exercises answered by picking: choice, table, matching and ordering.
// Each takes the exercise, the stored answer and a function to call with every new answer.
import { button, fill, h, radios, term } from "./dom.js";
import { asList, asObject } from "./values.js";

export function choiceForm({ items }, stored, change) {
  let answer = asObject(stored);
  return items.map(({ id, text, options }) =>
    radios(text, options, answer[id], (option) => change((answer = { ...answer, [id]: option })), {
      "data-item": id,
    }),
  );
}

export function tableForm({ items, columns }, stored, change) {
  let answer = asObject(stored);
  return items.map(({ id, text }) =>
    h(
      "fieldset",
      { class: "aurora-row", "data-row": id },
      h("legend", {}, text),
      choiceForm({ items: columns }, answer[id], (row) => change((answer = { ...answer, [id]: row }))),
    ),
  );
}

/** The options open right under the tapped item, so that a phone never has to scroll between them. */
export function matchingForm({ items }, stored, change, announce) {
  let answer = asObject(stored);
  const list = h("ul", { class: "aurora-pairs" });
  const unpaired = () => items.find((item) => !answer[item.id]);

  function draw(open, focused) {
    fill(list, items.map((item) => entry(item, item === open)));
    list.children[items.indexOf(focused)]?.firstChild.focus({ preventScroll: focused === open });
  }

  function pair(item, option) {
    change((answer = { ...answer, [item.id]: option.id }));
    announce(`Par formado: ${item.text}, com ${option.text}.`);
    draw(unpaired(), unpaired() ?? item);
    document.activeElement.scrollIntoView({ block: "nearest" });
  }

  function entry(item, isOpen) {
    const paired = item.options.find((option) => option.id === answer[item.id]);
    const offer = (option) =>
      button(term(option.text), () => pair(item, option), {
        "data-option": option.id,
        "aria-pressed": String(option === paired),
      });
    const caption = paired ? ["→ ", term(paired.text)] : isOpen ? "Escolha o par:" : "Sem par";
    return h(
      "li",
      { "data-paired": Boolean(paired) },
      button(
        [h("span", {}, item.text), " ", h("span", { class: "aurora-pair" }, caption)],
        () => draw(item, item),
        { "data-item": item.id, "aria-expanded": String(isOpen) },
      ),
      isOpen && h("div", { class: "aurora-options", role: "group", "aria-label": "Pares possíveis" }, item.options.map(offer)),
    );
  }

  draw(unpaired());
  return [h("p", { class: "aurora-hint" }, "Toque em um item e escolha o par dele. Dá para trocar depois."), list];
}

export function orderingForm({ items }, stored, change, announce) {
  const known = asList(stored).map((id) => items.find((item) => item.id === id));
  const order = [...new Set([...known.filter(Boolean), ...items])];
  const list = h("ol", { class: "aurora-order" });
  const commit = () => {
    change(order.map((item) => item.id));
    keep.hidden = true;
  };
  const keep = button("Manter esta ordem", () => {
    list.querySelector("button").focus();
    commit();
  });
  keep.hidden = known.length > 0;

  function move(from, step) {
    const to = from + step;
    if (!order[to]) return;
    [order[from], order[to]] = [order[to], order[from]];
    commit();
    draw();
    list.children[to].querySelector(`[data-step="${step}"]`).focus();
    announce(`${order[to].text} Agora é o ${to + 1}º de ${order.length}.`);
  }

  function draw() {
    const mover = (item, n, step, arrow, verb) =>
      button(arrow, () => move(n, step), {
        "data-step": step,
        "aria-label": `${verb}: ${item.text}`,
        "aria-disabled": String(!order[n + step]),
      });
    const entry = (item, n) =>
      h(
        "li",
        { "data-item": item.id },
        h("b", {}, `${n + 1}º`),
        h("span", {}, item.text),
        mover(item, n, -1, "↑", "Subir"),
        mover(item, n, 1, "↓", "Descer"),
      );
    fill(list, order.map(entry));
  }

  draw();
  return [h("p", { class: "aurora-hint" }, "Use as setas para subir ou descer cada item."), list, keep];
}
