// Bringing answers back from a hand-in, or from a copy of one lesson. Nothing is replaced unasked.
import { ask, element } from "../dom.js";
import { canonical, checkedOf, describe, isBlank, sourceOf, valueOf } from "../work/cells.js";
import { HAND_IN_FORMAT } from "./hand-in.js";
import { answerCells } from "./progress.js";
import { stamp, studentOf, update } from "./student.js";

const MAX_BYTES = 20_000_000;
const UNTOUCHED = "Nada foi alterado.";

/** Restore a file's answers. Resolves to a sentence on what happened; rejects with the cause. */
export async function restore(file, units, current, store) {
  const notebook = await readNotebook(file);
  const cells = answerCells(notebook);
  const known = units.flatMap((unit) => unit.answers).filter((answer) => cells.has(answer.id));
  if (!known.length) refuse(file, "não tem exercícios deste curso");
  const offered = known
    .map((answer) => ({ answer, cell: cells.get(answer.id) }))
    .filter(({ cell }) => !isBlank(valueOf(cell)));
  if (!offered.length) refuse(file, "não tem nenhuma resposta");

  const owner = studentOf(notebook);
  const foreign = owner && current && owner.id !== current.id;
  if (foreign && !(await confirmOwner(owner, current))) return UNTOUCHED;

  const news = offered.filter(({ answer, cell }) => !answer.cell || differ(answer.cell, cell));
  const clashes = news.filter(({ answer }) => answer.started);
  const choice = clashes.length ? await chooseVersion(clashes) : "keep";
  if (!choice || choice === "cancel") return UNTOUCHED;

  const chosen = choice === "replace" ? news : news.filter((each) => !clashes.includes(each));
  let restored = 0;
  for (const { answer, cell } of chosen) restored += await put(store, answer, cell);
  if (owner && !current) await stamp(store, units, owner);

  const counts = {
    "Respostas restauradas": restored,
    "Já estavam iguais": offered.length - news.length,
    "Mantidas como estavam aqui": news.length - restored,
    "Danificadas, para você conferir": chosen.filter(({ cell }) => valueOf(cell) === undefined)
      .length,
    "De exercícios que não existem aqui": cells.size - known.length,
  };
  return Object.entries(counts)
    .filter(([, count], index) => count || !index)
    .map(([label, count]) => `${label}: ${count}.`)
    .join(" ");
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

async function confirmOwner(owner, current) {
  const named = ({ name, id }) => `${name} (matrícula ${id})`;
  const text = `O arquivo é de ${named(owner)}, e aqui quem estuda é ${named(current)}.`;
  const choices = { cancel: "Cancelar", go: "É meu, continuar" };
  return (await ask("Este arquivo é seu?", element("p", {}, text), choices)) === "go";
}

function chooseVersion(clashes) {
  const quote = (label, cell) => element("p", { class: "course-quote" }, label, describe(cell));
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

/** Store one answer, unless another tab changed it while the student was deciding. */
async function put(store, answer, cell) {
  let done = 0;
  await update(store, answer.lesson.path, (notebook) => {
    const target = answerCells(notebook).get(answer.id);
    if (!target || (!isBlank(valueOf(target)) && (!answer.cell || differ(target, answer.cell)))) {
      return;
    }
    target.source = sourceOf(cell);
    target.metadata.aurora = { ...target.metadata.aurora, checked: checkedOf(cell) };
    done = 1;
  });
  return done;
}
