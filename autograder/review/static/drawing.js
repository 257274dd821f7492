// Drawing one case of the review by criterion. Students' words only ever become text nodes.

import { find } from "./saving.js";

/**
 * @typedef {import("./pile.js").Case} Case
 * @typedef {{exercise: string, title: string, prompt: string, label: string, expected: string, reference: string, learns: boolean}} Criterion
 * @typedef {{key: string, text: string, seen: string, names: string[], ids: string[]}} Comment
 * @typedef {{authors: {name: string, page: string}[], note: string, comments: Comment[]}} Writers
 * @typedef {{met: number, unmet: number, percent: number}} Offer
 */

const MOST_NAMES = 4;

/** @param {string} id */
export const part = (id) => find(`#${id}`, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Set an element's text, hiding it if there is none. The same text is not announced again.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
  part(id).hidden = !text;
}

/** @param {Criterion} criterion */
export function drawCriterion({ title, label, expected, prompt, reference }) {
  for (const [id, text] of Object.entries({ exercise: title, label, expected, prompt, reference })) say(id, text);
}

/**
 * @param {Case} shown
 * @param {Criterion} criterion
 * @param {Writers} writers
 * @param {boolean} blind whether to keep the grader's verdict from swaying the teacher
 */
export function drawCase(shown, criterion, { authors, note }, blind) {
  const [before, sentence, after] = shown.pieces;
  const marked = make("mark", {}, sentence);
  part("case").dataset.id = shown.id;
  part("text").replaceChildren(before, sentence && marked, after);
  marked.scrollIntoView({ block: "nearest" });
  const links = authors.slice(0, MOST_NAMES).flatMap(({ name, page }, n) => [
    n ? ", " : "",
    make(
      "a",
      { href: `${page}#exercicio-${criterion.exercise}` },
      make("span", { className: "who" }, name),
      make("span", { className: "nobody" }, "Nome oculto"),
    ),
  ]);
  const shared = authors.length > 1 ? `Texto de ${authors.length} estudantes, e a decisão vale para todos: ` : "";
  part("authors").replaceChildren(shared, ...links, authors.length > MOST_NAMES ? "…" : ".");
  const word = (/** @type {boolean} */ met) => (met ? "sim" : "não");
  let leaning = blind || criterion.learns ? "" : `A correção automática pendeu para ${word(shown.automatic)}.`;
  if (shown.met !== null) leaning = `${shown.settled ? "Completada com" : "Você respondeu"} ${word(shown.met)}.`;
  say("leaning", leaning);
  say("note", `${note} ${blind ? "" : shown.warning}`.trim());
  part("yes").setAttribute("aria-pressed", String(shown.met === true));
  part("no").setAttribute("aria-pressed", String(shown.met === false));
}

/**
 * @param {Comment[]} comments
 * @param {(box: HTMLTextAreaElement, comment: Comment) => void} typed
 */
export function drawComments(comments, typed) {
  const boxes = comments.map((comment, n) => {
    const box = make("textarea", { id: `comment-${n}`, rows: 2, value: comment.text });
    box.addEventListener("input", () => typed(box, comment));
    const whose = comments.length > 1 ? ` de ${comment.names.slice(0, MOST_NAMES).join(", ")}` : "";
    const keys = make("small", {}, " (C para escrever, Esc para sair)");
    const label = ["Comentário para a devolutiva", make("span", { className: "who" }, whose), keys];
    return make("div", {}, make("label", { htmlFor: box.id }, ...label), box);
  });
  part("comments").replaceChildren(...boxes);
}

/**
 * @param {string[]} remarks
 * @param {(remark: string) => void} chosen
 */
export function drawRemarks(remarks, chosen) {
  const buttons = remarks.map((remark, n) =>
    make("button", { type: "button", onclick: () => chosen(remark) }, n < 9 ? make("kbd", {}, `${n + 1}`) : "", ` ${remark}`),
  );
  part("remarks").replaceChildren(...buttons);
}

/**
 * @param {Offer | null | undefined} offer
 * @param {number} settled how many of this criterion's cases were filled in
 */
export function drawSettlement(offer, settled) {
  part("offer").hidden = !offer;
  part("settled").hidden = !settled;
  find("#settled span", HTMLElement).textContent = `Respostas completadas neste critério: ${settled}.`;
  if (!offer) return;
  say(
    "offered",
    `Já dá para completar este critério a partir das suas decisões: ${offer.met} com sim e ${offer.unmet} com não. ` +
      `O acerto esperado é de ${offer.percent}%. Nenhuma decisão sua muda, e você pode voltar atrás.`,
  );
}
