// An assignment on the start page: its lessons, its progress, its summary and its hand-in button.
import { element } from "../dom.js";
import { hasHeading } from "../work/cells.js";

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
  return ["started", done ? `Em andamento: ${done} de ${answers.length}` : "Em andamento"];
}

/** What self-study has shown so far, from the last "Conferir" on each exercise. */
function summaryView(unit, store) {
  const { answers } = unit;
  if (!answers.some((answer) => answer.started)) return [];
  const checked = answers.filter((answer) => answer.checked);
  const mastered = checked.filter(({ checked }) => checked.fraction >= 1 && !checked.review);
  const groups = {
    mastered: ["O que você já domina", mastered],
    review: ["O que vale rever", checked.filter((answer) => !mastered.includes(answer))],
    unchecked: ["Falta conferir", answers.filter((answer) => answer.started && !answer.checked)],
  };
  const item = (answer) =>
    element("li", {}, answerLink(answer, store), advice(answer.checked, unit, store));
  const lists = Object.entries(groups)
    .filter(([, [, members]]) => members.length)
    .flatMap(([name, [title, members]]) => [
      element("h4", {}, title),
      element("ul", { "data-group": name }, members.map(item)),
    ]);
  return [element("div", { class: "summary" }, element("h3", {}, "O seu resumo"), lists)];
}

function advice(checked, unit, store) {
  if (!checked || (checked.fraction >= 1 && !checked.review)) return null;
  const missed = Array.isArray(checked.missed) ? checked.missed : [];
  const sections = new Set(missed.map((mark) => mark?.reread).filter(Boolean));
  const links = [...sections].flatMap((name) => [", ", sectionLink(name, unit, store)]).slice(1);
  return element(
    "span",
    { class: "note" },
    `${Math.round(checked.fraction * 100)}% de acerto.`,
    links.length ? [" Releia ", ...links, "."] : null,
    checked.review ? " A conferência automática ficou em dúvida: releia o seu texto." : null,
  );
}

/** The section to reread may be in an earlier lesson than the exercise. */
function sectionLink(name, { lessons }, store) {
  const lesson = lessons.find(({ notebook }) => notebook?.cells.some((c) => hasHeading(c, name)));
  if (!lesson) return `“${name}”`;
  const href = `${store.address(lesson.path)}#secao-${encodeURIComponent(name)}`;
  return element("a", { href }, `“${name}”`);
}
