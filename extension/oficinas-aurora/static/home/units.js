// An assignment on the start page: its lessons, its progress, its summary and its hand-in button.
import { element } from "../dom.js";
import { sectionAddress } from "../work/course.js";

/** A link that opens a lesson at one of its exercises. */
export function answerLink(answer, store) {
  const href = `${store.address(answer.lesson.path)}#exercicio-${answer.id}`;
  return element("a", { href }, answer.title);
}

export function progressView(unit, store, course) {
  const done = unit.answers.filter((answer) => !answer.lacks).length;
  const total = unit.answers.length;
  const label = `${done} de ${total} ${total === 1 ? "exercício respondido" : "exercícios respondidos"}`;
  const tally = [
    element("p", { class: "tally" }, label),
    element("progress", { max: total, value: done, "aria-label": label }),
  ];
  return [
    ...(total ? tally : []),
    element(
      "ol",
      { class: "lessons" },
      unit.lessons.map((lesson) => lessonView(lesson, store)),
    ),
    ...(unit.edition === "study" ? summaryView(unit, store, course) : []),
  ];
}

function lessonView(lesson, store) {
  const [state, words] = lessonState(lesson);
  return element(
    "li",
    { "data-state": state },
    element(
      "a",
      { href: store.address(lesson.path) },
      element("span", { class: "title" }, lesson.title),
      element("span", { class: "state" }, words),
    ),
  );
}

function lessonState({ problem, work, answers }) {
  if (problem) return ["problem", "Não foi possível ler as respostas"];
  if (!answers.length) return ["new", work.length ? "Prática livre" : "Só leitura"];
  const done = answers.filter((answer) => !answer.lacks).length;
  if (done === answers.length) return ["done", "✓ Tudo respondido"];
  if (!answers.some((answer) => answer.started)) return ["new", "Ainda sem respostas"];
  return ["started", done ? `Em andamento: ${done} de ${answers.length}` : "Em andamento"];
}

/** What self-study has shown so far, from the last "Conferir" on each exercise. */
function summaryView(unit, store, course) {
  const answers = unit.work.filter((each) => !each.written && (!each.practice || each.checked));
  if (!answers.some((answer) => answer.started)) return [];
  const checked = answers.filter((answer) => answer.checked);
  const mastered = checked.filter(({ checked }) => checked.fraction >= 1 && !checked.review);
  const groups = {
    mastered: ["O que você já domina", mastered],
    review: ["O que vale rever", checked.filter((answer) => !mastered.includes(answer))],
    unchecked: ["Falta conferir", answers.filter((answer) => answer.started && !answer.checked)],
  };
  const item = (answer) =>
    element("li", {}, answerLink(answer, store), advice(answer, store, course));
  const lists = Object.entries(groups)
    .filter(([, [, members]]) => members.length)
    .flatMap(([name, [title, members]]) => [
      element("h4", {}, title),
      element("ul", { "data-group": name }, members.map(item)),
    ]);
  return [element("div", { class: "summary" }, element("h3", {}, "O seu resumo"), lists)];
}

function advice({ checked, lesson }, store, course) {
  if (!checked || (checked.fraction >= 1 && !checked.review)) return null;
  const missed = Array.isArray(checked.missed) ? checked.missed : [];
  const sections = new Set(missed.map((mark) => mark?.reread).filter(Boolean));
  const link = (name) => {
    const href = sectionAddress(course, store, name, lesson.path);
    return href ? element("a", { href }, `“${name}”`) : `“${name}”`;
  };
  const links = [...sections].flatMap((name) => [", ", link(name)]).slice(1);
  return element(
    "span",
    { class: "note" },
    String(checked.summary ?? `${Math.round(checked.fraction * 100)}% de acerto.`),
    links.length ? [" Releia ", ...links, "."] : null,
    checked.review ? " A conferência automática ficou em dúvida: releia o seu texto." : null,
  );
}
