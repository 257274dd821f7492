// How far a student has got, worked out from the notebooks themselves.
import { isBlank } from "../../../../aurora/widgets/static/values.js";
import { checkedOf, exerciseOf, isStarted, keyOf, sourceOf, valueOf } from "../work/cells.js";
import { holdsWork, isEditable, taskOf } from "../work/editable.js";
import { countOf } from "../work/wording.js";
import { loosely } from "./student.js";

const REGISTER_FIELDS = 7;
const UNSAVED = "a última alteração não foi salva: abra o exercício";

/** Read a unit's notebooks. A lesson that can't be read has a `problem` in place of a notebook. */
export async function readUnit(unit, specs, store) {
  const lessons = await Promise.all(
    unit.lessons.map(async (lesson) => {
      let notebook = null;
      let problem = `O arquivo ${lesson.path} não está mais na pasta do curso.`;
      try {
        notebook = await store.latest(lesson.path);
      } catch (error) {
        problem = error.message;
      }
      const cells = answerCells(notebook);
      const written = (notebook?.cells ?? []).filter(isEditable);
      const place = ({ cell }) => notebook?.cells.indexOf(cell) ?? 0;
      const work = [
        ...lesson.exercises.map((id) =>
          answer(id, specs[id], cells.get(id), lesson, store.drafts.read(lesson.path, id)),
        ),
        ...written.map((cell) => writing(cell, notebook, lesson, store.drafts.read(lesson.path, keyOf(cell)))),
      ].sort((one, other) => place(one) - place(other));
      const answers = work.filter((each) => !each.practice);
      return { ...lesson, notebook, problem: notebook ? null : problem, work, answers };
    }),
  );
  // `work` is all that a student can fill in, and `answers` the part of it that is asked for.
  const all = (part) => lessons.flatMap((lesson) => lesson[part]);
  return { ...unit, lessons, work: all("work"), answers: all("answers") };
}

/** What identifies a cell across the course, in its lesson's notebook and in a hand-in alike. */
export function courseKey(cell, notebook) {
  const course = notebook.metadata?.aurora ?? {};
  const { notebook: lesson = course.notebook, cell: id = cell.id } = cell.metadata?.aurora ?? {};
  return exerciseOf(cell) ?? `${course.assignment}/${lesson}/${taskOf(cell) ?? id}`;
}

/** A cell that the student writes in directly, in the same form as an exercise's answer. */
function writing(cell, notebook, lesson, draft) {
  const task = taskOf(cell);
  const alike = notebook.cells.filter((each) => isEditable(each) && !taskOf(each) === !task);
  const started = holdsWork(cell);
  const unsaved = draft && draft.source !== sourceOf(cell);
  return {
    id: task ?? cell.id,
    key: courseKey(cell, notebook),
    cell,
    lesson,
    title: `${lesson.title}: ${task ? "questão" : "código"} ${alike.indexOf(cell) + 1}`,
    stem: notebook.metadata.aurora?.notebook,
    written: true,
    practice: !task,
    started,
    drafted: draftedOn(cell, draft),
    lacks: unsaved ? UNSAVED : started ? null : "em branco",
  };
}

/** Each exercise's cell. Of several, the last one with something in it counts. */
export function answerCells(notebook) {
  const cells = new Map();
  for (const cell of notebook?.cells ?? []) {
    const id = exerciseOf(cell);
    if (id && !(cells.has(id) && !isStarted(cell))) cells.set(id, cell);
  }
  return cells;
}

function answer(id, spec, cell, lesson, draft) {
  const unsaved = draft && cell && draft.source !== sourceOf(cell);
  const value = cell ? valueOf(cell) : null;
  const checked = cell && checkedOf(cell);
  const lacks = unsaved ? UNSAVED : whatIsMissing(spec, value);
  const outdated = checked?.version ? checked.version !== spec.version : lacks && checked?.fraction >= 1;
  return {
    id,
    key: id,
    cell,
    lesson,
    title: spec.title,
    practice: spec.practice,
    madeFor: value?.matricula,
    started: Boolean(cell) && isStarted(cell),
    drafted: cell && draftedOn(cell, draft),
    lacks,
    checked: outdated ? undefined : checked,
  };
}

/** What another tab, or one that was closed, changed a cell to and couldn't store. */
function draftedOn(cell, draft) {
  return draft?.base === sourceOf(cell) ? draft.source : undefined;
}

/** In a few words, why an answer isn't complete; null if it is. */
function whatIsMissing({ kind, items, columns, minimum, needs, options = {} }, value) {
  if (value === undefined) return "resposta danificada: abra o exercício e confira";
  if (isBlank(value)) return "em branco";
  // An option that the exercise no longer has is no answer: the lesson shows that part blank.
  const isFilled = ([part, held]) =>
    !isBlank(held) && (!options[part] || options[part].some((option) => loosely(option) === loosely(held)));
  const filled = (parts) => parts.filter(isFilled).length;
  const outOf = (done, total, noun) => (done < total ? `${done} de ${total} ${noun}` : null);
  if (value.concluido) return null;
  if (value.treino) return "treino em andamento";
  if (Array.isArray(value.falta) && value.falta.length) return `falta ${value.falta.join("; ")}`;
  if (needs) return needs.map((need) => outOf(countOf(need, value), need.count, need.noun)).find(Boolean) ?? null;
  switch (kind) {
    case "choice":
    case "matching":
      return outOf(filled(items.map((item) => [item, value[item]])), items.length, "itens");
    case "ordering":
      return outOf(items.filter((item) => Object.values(value).includes(item)).length, items.length, "itens");
    case "table": {
      const fields = items.flatMap((item) => columns.map((column) => [column, value[item]?.[column]]));
      return outOf(filled(fields), fields.length, "campos");
    }
    case "register":
      return outOf(filled(Object.entries(value)), REGISTER_FIELDS, "campos");
    case "simulation":
      return value.findLast?.((row) => !row?.rascunho)?.estado?.startsWith("encerrado") ? null : "simulação em andamento";
    case "text":
      return outOf([...String(value).trim()].length, minimum, "caracteres");
    default:
      return null;
  }
}

/** Where to go on: the first unfinished lesson from the last one opened, or else of the course. */
export function nextStop(units, lastVisited) {
  const unit = units.find((each) => each.lessons.some(({ path }) => path === lastVisited));
  const { lessons } = unit ?? units[0];
  const from = Math.max(0, lessons.findIndex(({ path }) => path === lastVisited));
  const unfinished = (lesson) => lesson.answers.some((each) => each.lacks);
  const next = [...lessons.slice(from), ...lessons].find(unfinished);
  return next ?? units.flatMap((each) => each.lessons).find(unfinished) ?? null;
}
