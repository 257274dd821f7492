// Drawing one case of the review by criterion. Students' words only ever become text nodes.

import { find, reuse } from "./saving.js";

/**
 * @typedef {import("./pile.js").Case} Case
 * @typedef {{exercise: string, title: string, prompt: string, label: string, expected: string, reference: string, learns: boolean}} Criterion
 * @typedef {{name: string, page: string, key: string, text: string, seen: string}} Author
 * @typedef {{authors: Author[], note: string}} Writers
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
  const links = authors.slice(0, MOST_NAMES).flatMap(({ name, page }, n) => [n ? ", " : "", make("a", { href: page }, name)]);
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
 * Give each author a box of their own. Only the first is in view, so a comment reaches one person.
 * @param {Author[]} authors
 * @param {(box: HTMLTextAreaElement, author: Author) => void} typed
 */
export function drawComments(authors, typed) {
  const boxes = authors.map((author, n) => {
    const box = make("textarea", { id: `comment-${n}`, rows: 2, value: author.text });
    box.addEventListener("input", () => typed(box, author));
    return box;
  });
  const [first, ...others] = boxes.map((box, n) => {
    const keys = n ? "" : make("small", {}, " (C para escrever, Esc para sair)");
    return make("div", {}, make("label", { htmlFor: box.id }, `Comentário só para ${authors[n]?.name}`, keys), box);
  });
  const repeat = () => boxes.slice(1).forEach((box) => boxes[0]?.value && reuse(box, boxes[0].value));
  const more = make(
    "details",
    {},
    make("summary", {}, `Comentar também para quem mais enviou este texto (${others.length})`),
    ...others,
    make("button", { type: "button", onclick: repeat }, "Repetir o primeiro comentário para todos estes"),
  );
  part("comments").replaceChildren(first ?? "", others.length ? more : "");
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
