// One student's answers, each with a mark and a comment, saved as formgrader's API takes them.

import { drawShortcuts, find, onReturn, Outbox, Refusal, request, saveComment } from "./saving.js";

/**
 * @typedef {object} Grade
 * @property {string} id
 * @property {string} name
 * @property {number | null} auto_score
 * @property {number | null} manual_score
 * @property {number | null} extra_credit
 * @property {boolean} needs_manual_grade
 * @typedef {{id: string, name: string, manual_comment: string | null}} Comment
 * @typedef {"manual_score" | "extra_credit"} Field
 */

const api = document.body.dataset.api;
const outbox = new Outbox();

/** @param {number | null} value */
const written = (value) => (value === null ? "" : String(value).replace(".", ","));
/** @param {Grade} grade */
const marksOf = (grade) => `${grade.auto_score}/${grade.manual_score}/${grade.extra_credit}`;

class Card {
  /** @type {Grade | undefined} */
  grade;
  comment = { key: "", text: "", seen: "" };
  /** @type {Partial<Record<Field, number | null>>} */
  unsaved = {};

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.points = Number(element.dataset.points);
    this.box = find(".comment", HTMLTextAreaElement, element);
    this.refusal = find(".refusal", HTMLElement, element);
    this.inputs = {
      manual_score: find(".score", HTMLInputElement, element),
      extra_credit: find(".extra-credit", HTMLInputElement, element),
    };
    for (const field of this.fields) {
      this.inputs[field].addEventListener("input", () => (this.refusal.textContent = ""));
      this.inputs[field].addEventListener("change", () => this.take(field));
    }
    this.inputs.manual_score.addEventListener("keydown", ({ key }) => key === "Enter" && this.confirm());
    this.box.addEventListener("input", () => saveComment(outbox, this.box, this.comment));
    const remarks = element.querySelector(".remarks");
    if (remarks instanceof HTMLElement) {
      drawShortcuts(remarks, JSON.parse(remarks.dataset.shortcuts ?? "{}"), () => ({ box: this.box, answer: this.comment.key }));
    }
    find(".full-credit", HTMLElement, element).addEventListener("click", () => this.give(this.points));
    find(".no-credit", HTMLElement, element).addEventListener("click", () => this.give(0));
    find(".confirm", HTMLElement, element).addEventListener("click", () => this.confirm());
  }

  /** @returns {Field[]} */
  get fields() {
    return ["manual_score", "extra_credit"];
  }

  /** @param {Field} field */
  isEdited(field) {
    return !!this.grade && this.inputs[field].value !== written(this.grade[field]);
  }

  /**
   * Show what the gradebook has, leaving alone what the teacher is typing.
   * @param {Grade} grade
   */
  show(grade) {
    for (const field of this.fields) {
      if (!this.isEdited(field)) this.inputs[field].value = written(grade[field]);
    }
    this.grade = grade;
    this.inputs.manual_score.placeholder = written(grade.auto_score);
    const worth = (grade.manual_score ?? grade.auto_score ?? 0) + (grade.extra_credit ?? 0);
    find(".worth strong", HTMLElement, this.element).textContent = written(Number(worth.toFixed(2)));
    find(".pending", HTMLElement, this.element).hidden = !grade.needs_manual_grade;
    find(".decision", HTMLFieldSetElement, this.element).disabled = false;
  }

  /** @param {Comment | undefined} comment */
  showComment(comment) {
    find(".commenting", HTMLElement, this.element).hidden = !comment;
    const text = comment?.manual_comment ?? "";
    this.comment = { key: comment?.id ?? "", text, seen: text };
    if (this.box.value !== text) this.box.value = text;
  }

  /** @param {number} points */
  give(points) {
    this.inputs.manual_score.value = written(points);
    return this.take("manual_score");
  }

  /**
   * Save a field as typed, or refuse it: a mark is never rounded or cut to fit.
   * @param {Field} field
   */
  take(field) {
    const input = this.inputs[field];
    const text = input.value.trim();
    const value = text ? Number(text.replace(",", ".")) : null;
    const most = field === "extra_credit" ? this.points || 100 : this.points;
    const fits = /^\d*[.,]?\d*$/.test(text) && (value ?? 0) <= most;
    const valid = fits || value === this.grade?.[field];
    const what = field === "extra_credit" ? "O bônus" : "A nota";
    input.setAttribute("aria-invalid", String(!valid));
    this.refusal.textContent = valid ? "" : `Não salvei “${text}”. ${what} é um número de 0 a ${written(most)}.`;
    if (!valid) return false;
    input.value = written(value);
    this.unsaved[field] = value;
    outbox.put(`grade ${this.grade?.id}`, () => this.save());
    return true;
  }

  async save() {
    const [seen, sent] = [/** @type {Grade} */ (this.grade), { ...this.unsaved }];
    const address = `${api}/grade/${seen.id}`;
    // formgrader's own server takes any mark, so look first.
    const now = outbox.closing ? seen : await request("GET", address);
    const wanted = { ...seen, ...sent };
    try {
      if (![marksOf(seen), marksOf(wanted)].includes(marksOf(now))) {
        throw new Refusal("Esta nota mudou depois que você abriu a página.");
      }
      const { manual_score, extra_credit } = wanted;
      this.show(await request("PUT", address, { manual_score, extra_credit, seen }));
    } catch (error) {
      if (error instanceof Refusal) await this.giveWay(error.message, sent);
      throw error;
    }
    for (const field of this.fields) if (this.unsaved[field] === sent[field]) delete this.unsaved[field];
  }

  /**
   * Go back to what the gradebook has, and say what was left unsaved.
   * @param {string} cause
   * @param {Partial<Record<Field, number | null>>} sent
   */
  async giveWay(cause, sent) {
    this.refusal.textContent = cause;
    const now = await request("GET", `${api}/grade/${this.grade?.id}`);
    [this.grade, this.unsaved] = [undefined, {}];
    this.show(now);
    const yours = Object.values(sent).map(written).join(" e ");
    this.refusal.textContent = `${cause} Mantive ${written(now.manual_score ?? now.auto_score)}${yours && `, e não salvei ${yours}`}.`;
  }

  async confirm() {
    if (this.isEdited("extra_credit") && !this.take("extra_credit")) return;
    const automatic = this.grade?.auto_score ?? null;
    if (this.inputs.manual_score.value.trim()) {
      if (!this.take("manual_score")) return;
    } else if (automatic === null) {
      this.refusal.textContent = "Digite a nota.";
      return;
    } else this.give(automatic);
    if (!(await outbox.flush())) return;
    const below = cards.slice(cards.indexOf(this) + 1).find((card) => card.grade?.needs_manual_grade);
    const onward = this.element.querySelector("a.onward");
    if (onward instanceof HTMLAnchorElement) location.assign(onward.href);
    else below?.element.scrollIntoView();
  }
}

/** @type {Card[]} */
const cards = [...document.querySelectorAll("[data-grade]")].map(
  (element) => new Card(/** @type {HTMLElement} */ (element)),
);

/** @param {string | undefined} page */
async function read(page) {
  const changes = outbox.changes;
  /** @type {[Grade[], Comment[]]} */
  const [grades, comments] = await Promise.all([
    request("GET", `${api}/grades?submission_id=${page}`),
    request("GET", `${api}/comments?submission_id=${page}`),
  ]);
  const overtaken = changes !== outbox.changes || !outbox.idle;
  for (const card of cards) {
    const { dataset } = card.element;
    const grade = grades.find(({ name }) => name === dataset.grade);
    const typing = card.fields.some((field) => card.isEdited(field));
    if (dataset.page !== page || !grade || (card.grade && (overtaken || typing))) continue;
    card.show(grade);
    card.showComment(comments.find(({ name }) => name === dataset.comment));
  }
}

function refresh() {
  for (const page of new Set(cards.map((card) => card.element.dataset.page))) {
    read(page).catch((error) => {
      for (const card of cards) if (!card.grade) card.refusal.textContent = `Não li a nota. ${error.message}`;
    });
  }
}

cards.find(({ element }) => `#${element.id}` === decodeURIComponent(location.hash))?.element.setAttribute("open", "");
// A mark that was typed and not yet left is saved too, if the page goes away.
addEventListener("beforeunload", (event) => {
  for (const card of cards) {
    for (const field of card.fields) if (card.isEdited(field) && !card.take(field)) event.preventDefault();
  }
});
onReturn(refresh);
refresh();
