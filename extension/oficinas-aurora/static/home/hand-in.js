// The one file that a student hands in: every answer cell of an assignment, under their name.
import { ask, downloadNotebook, element } from "../dom.js";
import { sourceOf } from "../work/cells.js";
import { answerLink } from "./units.js";

export const HAND_IN_FORMAT = 1;

/** List what is missing, then download. Resolves to the file's name, or null if called off. */
export async function handIn(unit, student, store) {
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
  const name = `entrega-${unit.assignment}-${student.id}.ipynb`.replace(/[^\p{L}\p{N}._@-]/gu, "_");
  downloadNotebook(name, notebookOf(unit, student));
  return name;
}

function notebookOf({ assignment, answers }, student) {
  const plain = (text) => text.replace(/[!-/:-@[-`{-~]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const heading = {
    cell_type: "markdown",
    id: "identificacao-da-entrega",
    metadata: {},
    source: [
      `# Oficinas Aurora: entrega de ${plain(assignment)}`,
      `Nome: ${plain(student.name)}`,
      `Matrícula: ${plain(student.id)}`,
    ].join("\n\n"),
  };
  const cells = answers
    .filter((answer) => answer.cell)
    .map(({ cell }, index) => ({
      cell_type: "code",
      id: `resposta-${index + 1}`,
      metadata: cell.metadata,
      source: sourceOf(cell),
      execution_count: null,
      outputs: [],
    }));
  const created = new Date().toISOString();
  return {
    nbformat: 4,
    nbformat_minor: 5,
    metadata: {
      aurora: { format: HAND_IN_FORMAT, edition: "hand-in", assignment, student, created },
      kernelspec: { display_name: "Python 3", language: "python", name: "python3" },
    },
    cells: [heading, ...cells],
  };
}
