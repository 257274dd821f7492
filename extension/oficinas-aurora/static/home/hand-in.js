// The one file that a student hands in: every answer cell of an assignment, under their name.
import { ask, downloadNotebook, element } from "../dom.js";
import { sourceOf } from "../work/cells.js";
import { taskOf } from "../work/editable.js";
import { withoutSecrets } from "../work/secrets.js";
import { loosely } from "./student.js";
import { answerLink } from "./units.js";

export const HAND_IN_FORMAT = 1;

/** List what is missing, then download. Resolves to the file's name, or null if called off. */
export async function handIn(unit, student, store, course) {
  const unreadable = unit.lessons.filter((lesson) => lesson.problem);
  if (unreadable.length === unit.lessons.length) throw new Error(unreadable[0].problem);
  const gaps = [
    ...unreadable.map(({ title, problem }) => [`${title}: ficará de fora. ${problem}`]),
    ...unit.answers
      .filter((answer) => answer.lacks && !unreadable.some((l) => l.path === answer.lesson.path))
      .map((answer) => [answerLink(answer, store), ` (${answer.lacks})`]),
  ];
  if (gaps.length) {
    const list = element("ul", {}, gaps.map((gap) => element("li", {}, gap)));
    const choices = { back: "Voltar e responder", download: "Baixar assim mesmo" };
    if ((await ask("Ainda falta responder", list, choices)) !== "download") return null;
  }
  const name = `entrega-${unit.task || unit.assignment}-${student.id}.ipynb`.replace(/[^\p{L}\p{N}._@-]/gu, "_");
  downloadNotebook(name, handInOf(unit, student, course, new Date()));
  return name;
}

/** A sentence on the answers whose cases were dealt to another matrícula, or "". */
export function otherMatriculas({ answers }, student) {
  const bare = (id) => loosely(id).replace(/^0+/, "");
  const others = answers.map(({ madeFor }) => madeFor).filter((id) => id && bare(id) !== bare(student.id));
  if (!others.length) return "";
  return ` Há respostas feitas com a matrícula ${[...new Set(others)].join(" e ")}. Se foi só um erro de digitação, elas valem.`;
}

export function handInOf({ assignment, task, work }, student, course, time) {
  const created = time.toISOString();
  const about = { format: HAND_IN_FORMAT, edition: "hand-in", course: course.name, assignment, student, created };
  const plain = (text) => text.replace(/[!-/:-@[-`{-~]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const heading = {
    cell_type: "markdown",
    id: "identificacao-da-entrega",
    metadata: {},
    source: [
      `# ${plain(course.name)}: entrega de ${plain(assignment)}`,
      `Nome: ${plain(student.name)}`,
      `Matrícula: ${plain(student.id)}`,
      `Gerado em: ${created}`,
      ...(task ? [`Tarefa: ${plain(task)}`] : []),
    ].join("\n\n"),
  };
  const cells = work
    .filter(({ cell, written, practice, started, drafted }) => cell && (started || drafted || !(written && practice)))
    .map((each, index) => ({ id: `resposta-${index + 1}`, ...cellOf(each) }));
  return {
    nbformat: 4,
    nbformat_minor: 5,
    metadata: {
      aurora: { ...about, ...(task && { task }) },
      kernelspec: { display_name: "Python 3", language: "python", name: "python3" },
    },
    cells: [heading, ...withoutSecrets(cells)],
  };
}

function cellOf({ cell, written, stem, drafted }) {
  const copy = { metadata: cell.metadata, source: drafted ?? sourceOf(cell) };
  const asCode = { cell_type: "code", execution_count: null, outputs: [] };
  if (!written) return { ...copy, ...asCode };
  copy.metadata = { ...cell.metadata, aurora: { ...cell.metadata.aurora, notebook: stem, cell: cell.id } };
  // Code that was only played with goes along as a backup, in a cell that no program runs.
  if (!taskOf(cell)) return { ...copy, cell_type: "raw" };
  return { ...copy, ...(cell.cell_type === "code" ? asCode : { cell_type: cell.cell_type }) };
}
