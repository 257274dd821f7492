// An assignment on the start page: its lessons, its progress, its summary and its hand-in button.
import { element } from "../dom.js";

/** A link that opens a lesson at one of its exercises. */
export function answerLink(answer, store) {
  const href = `${store.address(answer.lesson.path)}#exercicio-${answer.id}`;
  return element("a", { href }, answer.title);
}

export function progressView(unit, store, notes) {
  const done = unit.answers.filter((answer) => !answer.lacks).length;
  const total = unit.answers.length;
  const label = `${done} de ${total} exercícios respondidos`;
  return [
    element("p", { class: "tally" }, label),
    element("progress", { max: total || 1, value: done, "aria-label": label }),
    element(
      "ol",
      { class: "lessons" },
      unit.lessons.map((lesson) => lessonView(lesson, store, notes[lesson.path])),
    ),
    ...(unit.edition === "study" ? summaryView(unit, store) : []),
  ];
}

function lessonView(lesson, store, note) {
  const [state, words] = lessonState(lesson);
  return element(
    "li",
    { "data-state": state },
    element(
      "a",
      { href: store.address(lesson.path) },
      element("span", { class: "title" }, lesson.title),
      element("span", { class: "state" }, words),
      note && element("span", { class: "note" }, note),
    ),
  );
}

function lessonState({ problem, answers }) {
  if (problem) return ["problem", "Não foi possível ler as respostas"];
  if (!answers.length) return ["new", "Só leitura"];
  const done = answers.filter((answer) => !answer.lacks).length;
  if (done === answers.length) return ["done", "✓ Tudo respondido"];
  if (!answers.some((answer) => answer.started)) return ["new", "Ainda sem respostas"];
  return ["started", `Em andamento: ${done} de ${answers.length}`];
}

/** What self-study has shown so far, from the last "Conferir" on each exercise. */
function summaryView({ answers }, store) {
  if (!answers.some((answer) => answer.started)) return [];
  const checked = answers.filter((answer) => answer.checked);
  const mastered = checked.filter(({ checked }) => checked.fraction >= 1 && !checked.review);
  const groups = {
    mastered: ["O que você já domina", mastered],
    review: ["O que vale rever", checked.filter((answer) => !mastered.includes(answer))],
    unchecked: ["Falta conferir", answers.filter((answer) => answer.started && !answer.checked)],
  };
  const item = (answer) => element("li", {}, answerLink(answer, store), advice(answer.checked));
  const lists = Object.entries(groups)
    .filter(([, [, members]]) => members.length)
    .flatMap(([name, [title, members]]) => [
      element("h4", {}, title),
      element("ul", { "data-group": name }, members.map(item)),
    ]);
  return [element("div", { class: "summary" }, element("h3", {}, "O seu resumo"), lists)];
}

function advice(checked) {
  if (!checked || (checked.fraction >= 1 && !checked.review)) return null;
  const missed = Array.isArray(checked.missed) ? checked.missed : [];
  const sections = new Set(missed.map((mark) => mark?.reread).filter(Boolean));
  const sentences = [
    `${Math.round(checked.fraction * 100)}% de acerto.`,
    sections.size && `Releia ${[...sections].map((name) => `“${name}”`).join(", ")}.`,
    checked.review && "A conferência automática ficou em dúvida: releia o seu texto.",
  ];
  return element("span", { class: "note" }, sentences.filter(Boolean).join(" "));
}
