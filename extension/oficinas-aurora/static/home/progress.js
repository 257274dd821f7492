// How far a student has got, worked out from the notebooks themselves.
import { checkedOf, exerciseOf, isBlank, sourceOf, valueOf } from "../work/cells.js";

const REGISTER_FIELDS = 7;

/** Read a unit's notebooks. A lesson that can't be read has a `problem` in place of a notebook. */
export async function readUnit(unit, specs, store) {
  const lessons = await Promise.all(
    unit.lessons.map(async (lesson) => {
      let notebook = null;
      let problem = `O arquivo ${lesson.path} não está mais na pasta do curso.`;
      try {
        notebook = await store.read(lesson.path);
      } catch (error) {
        problem = error.message;
      }
      const cells = answerCells(notebook);
      const answers = lesson.exercises.map((id) =>
        answer(id, specs[id], cells.get(id), lesson, store.drafts.read(lesson.path, id)),
      );
      return { ...lesson, notebook, problem: notebook ? null : problem, answers };
    }),
  );
  return { ...unit, lessons, answers: lessons.flatMap((lesson) => lesson.answers) };
}

/** Each exercise's cell. Of several, the last one with something in it counts. */
export function answerCells(notebook) {
  const cells = new Map();
  for (const cell of notebook?.cells ?? []) {
    const id = exerciseOf(cell);
    if (id && !(cells.has(id) && isBlank(valueOf(cell)))) cells.set(id, cell);
  }
  return cells;
}

function answer(id, spec, cell, lesson, draft) {
  const unsaved = draft && cell && draft.source !== sourceOf(cell);
  const value = cell ? valueOf(cell) : null;
  return {
    id,
    cell,
    lesson,
    title: spec.title,
    started: !isBlank(value),
    lacks: unsaved ? "a última alteração não foi salva: abra o exercício" : whatIsMissing(spec, value),
    checked: cell && checkedOf(cell),
  };
}

/** In a few words, why an answer isn't complete; null if it is. */
function whatIsMissing({ kind, items, columns, minimum }, value) {
  if (value === undefined) return "resposta danificada: abra o exercício e confira";
  if (isBlank(value)) return "em branco";
  const filled = (parts) => parts.filter((part) => !isBlank(part ?? null)).length;
  const outOf = (done, total, noun) => (done < total ? `${done} de ${total} ${noun}` : null);
  switch (kind) {
    case "choice":
    case "matching":
      return outOf(filled(items.map((item) => value[item])), items.length, "itens");
    case "ordering":
      return outOf(filled(Object.values(value)), items.length, "itens");
    case "table": {
      const fields = items.flatMap((item) => columns.map((column) => value[item]?.[column]));
      return outOf(filled(fields), fields.length, "campos");
    }
    case "register":
      return outOf(filled(Object.values(value)), REGISTER_FIELDS, "campos");
    case "simulation":
      return value.at?.(-1)?.estado?.startsWith("encerrado") ? null : "simulação em andamento";
    case "text":
      return outOf([...String(value).trim()].length, minimum, "caracteres");
    default:
      return null;
  }
}

/** Where to go on: the first unfinished lesson from the last one opened, or else from the start. */
export function nextStop(units, lastVisited) {
  const unit = units.find((each) => each.lessons.some(({ path }) => path === lastVisited));
  const { lessons } = unit ?? units[0];
  const from = Math.max(0, lessons.findIndex(({ path }) => path === lastVisited));
  const unfinished = (lesson) => lesson.answers.some((each) => each.lacks);
  return [...lessons.slice(from), ...lessons].find(unfinished) ?? null;
}
