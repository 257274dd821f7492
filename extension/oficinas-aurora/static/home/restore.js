// Bringing answers back from a hand-in, or from a copy of one lesson. Nothing is replaced unasked.
import { ask, element } from "../dom.js";
import { blankSource, canonical, checkedOf, exerciseOf, keyOf, sourceOf, valueOf } from "../work/cells.js";
import { holdsWork, originalOf } from "../work/editable.js";
import { withoutSecrets } from "../work/secrets.js";
import { describe } from "../work/wording.js";
import { apply } from "./changes.js";
import { HAND_IN_FORMAT } from "./hand-in.js";
import { askAboutLeftovers, confirmOrigin, confirmOwner } from "./owner.js";
import { answerCells, courseKey } from "./progress.js";
import { named, samePerson, studentOf } from "./student.js";

const MAX_BYTES = 20_000_000;
const UNTOUCHED = "Nada foi alterado.";

/**
 * Restore a file's answers. Resolves to a sentence on what happened; rejects with the cause.
 * `moveApart(owner)`, where people can work side by side, gives the owner's own `units` and `store`.
 */
export async function restore(file, { units, student: current, unsigned, store, moveApart, confirmed }, course) {
  const notebook = withoutSecrets(await readNotebook(file));
  const [from, task] = [courseOf(notebook), notebook.metadata?.aurora?.task];
  const foreign = from && from !== course.name;
  const exercises = answerCells(notebook);
  const others = notebook.cells.filter((cell) => !exerciseOf(cell));
  const cells = new Map([...others.map((cell) => [courseKey(cell, notebook), cell]), ...exercises]);
  const work = units.flatMap((unit) => unit.work);
  const known = work.filter((answer) => cells.has(answer.key));
  if (!known.length) refuse(file, `${foreign ? `é do curso “${from}”, e ` : ""}não tem exercícios deste curso`);
  const offered = known
    .map((answer) => ({ answer, cell: cells.get(answer.key) }))
    .filter(({ cell }) => holdsWork(cell));
  if (!offered.length) refuse(file, "não tem nenhuma resposta");

  const own = units.map((unit) => unit.task).find(Boolean);
  const origin = foreign
    ? `O arquivo é do curso “${from}”, e este é “${course.name}”.`
    : task && own && !units.some((unit) => unit.task === task) && `O arquivo é da tarefa “${task}”, e esta é “${own}”.`;
  if (origin && !confirmed && !(await confirmOrigin(origin))) return UNTOUCHED;

  const signed = studentOf(notebook);
  if (current?.login && signed?.login && signed.id !== current.id) refuse(file, `é de outra pessoa, ${named(signed)}`);
  const owner = signed && { name: signed.name, id: signed.id };
  const familiar = owner && samePerson(owner, current);
  if (!familiar && !confirmed && !(await confirmOwner(signed, current))) return UNTOUCHED;

  const news = offered.filter(({ answer, cell }) => answer.cell && differ(answer.cell, cell));
  const clashes = news.filter(({ answer }) => answer.started);
  const absent = work.filter((answer) => answer.started && !offered.some((each) => each.answer === answer));
  const leftovers = [...clashes.map(({ answer }) => answer), ...absent];
  const renaming = (!familiar || unsigned) && !current?.login && (owner || !current) && leftovers.length;
  const titles = leftovers.map(({ title }) => title);
  const whose = renaming ? await askAboutLeftovers(unsigned ? null : current, titles, Boolean(moveApart)) : "mine";
  if (!whose) return UNTOUCHED;
  if (whose === "theirs" && moveApart) return restore(file, { ...(await moveApart(owner)), confirmed: true }, course);
  const choice = whose === "theirs" ? "replace" : clashes.length ? await chooseVersion(clashes, course) : "keep";
  if (!choice || choice === "cancel") return UNTOUCHED;

  const chosen = choice === "replace" ? news : news.filter((each) => !clashes.includes(each));
  const taken = chosen.map(({ answer, cell }) => change(answer, sourceOf(cell), checkedOf(cell)));
  const dropped = (whose === "theirs" ? absent : []).map((answer) =>
    change(answer, answer.written ? (originalOf(answer.cell) ?? "") : blankSource(answer.id)),
  );
  const before = await store.student();
  const made = await apply(store, course, { changes: [...taken, ...dropped], before, after: current?.login ? before : (owner ?? before) });
  for (const { lesson, cell } of whose === "theirs" ? work.filter((answer) => answer.cell) : []) {
    store.drafts.remove(lesson.path, exerciseOf(cell) ?? keyOf(cell));
  }
  const restored = taken.filter((each) => made.includes(each)).length;
  const unplaced = offered.filter(({ answer }) => !answer.cell).length;

  const counts = {
    "Respostas restauradas": restored,
    "Já estavam iguais": offered.length - news.length - unplaced,
    "Mantidas como estavam aqui": news.length - restored,
    "Tiradas daqui, por serem de outra pessoa": made.length - restored,
    "Danificadas, para você conferir": chosen.filter(({ answer, cell }) => !answer.written && valueOf(cell) === undefined)
      .length,
    "De lições que não puderam ser lidas": unplaced,
    "De exercícios que não existem aqui": exercises.size - known.filter((answer) => !answer.written).length,
  };
  return Object.entries(counts)
    .filter(([, count], index) => count || !index)
    .map(([label, count]) => `${label}: ${count}.`)
    .join(" ");
}

/** The course that a hand-in names: in its metadata or, if it is an older one, in its heading. */
function courseOf({ metadata, cells }) {
  const heading = /^# (.+): entrega de /.exec(sourceOf(cells[0] ?? {}))?.[1];
  return metadata?.aurora?.course ?? heading?.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
}

function refuse(file, cause) {
  throw new Error(`O arquivo “${file.name}” ${cause}. ${UNTOUCHED}`);
}

async function readNotebook(file) {
  if (file.size > MAX_BYTES) refuse(file, "é grande demais para ser uma entrega deste curso");
  let notebook;
  try {
    notebook = JSON.parse(decode(new Uint8Array(await file.arrayBuffer())));
  } catch {
    refuse(file, "está danificado ou não é uma entrega. Procure o que começa com “entrega-”");
  }
  const isCell = (cell) => cell && typeof cell === "object";
  if (!Array.isArray(notebook?.cells) || !notebook.cells.every(isCell)) {
    refuse(file, "não é uma entrega deste curso");
  }
  if (notebook.metadata?.aurora?.format > HAND_IN_FORMAT) {
    refuse(file, "vem de uma versão mais nova do curso. Atualize o curso e tente de novo");
  }
  return notebook;
}

/** Decode text that an editor on Windows may have saved again in another encoding. */
function decode(bytes) {
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

function differ(one, other) {
  const content = (cell) => canonical(valueOf(cell) ?? sourceOf(cell));
  return content(one) !== content(other);
}

function chooseVersion(clashes, course) {
  const quote = (label, cell) => element("p", { class: "course-quote" }, label, describe(cell, course));
  const versions = clashes.map(({ answer, cell }) =>
    element(
      "details",
      {},
      element("summary", {}, answer.title),
      quote("Aqui:\n", answer.cell),
      quote("No arquivo:\n", cell),
    ),
  );
  const lead = "Nestes exercícios, a resposta do arquivo é diferente da que você tem aqui.";
  return ask("Você já tem respostas aqui", [element("p", {}, lead), ...versions], {
    keep: "Manter as daqui",
    replace: "Trocar pelas do arquivo",
    cancel: "Cancelar",
  });
}

function change({ lesson, cell, written }, source, checked) {
  const before = { source: sourceOf(cell), checked: checkedOf(cell) };
  const original = written && !holdsWork(cell) ? (originalOf(cell) ?? before.source) : undefined;
  return { path: lesson.path, key: keyOf(cell), before, after: { source, checked, original } };
}
