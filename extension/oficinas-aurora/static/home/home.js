// The start page: wires progress, identity, hand-in and restore to the student's store.
import { DOUBLE_TAP_MS, ask, dismiss, element } from "../dom.js";
import { whoView } from "../notebook/who.js";
import { canonical } from "../work/cells.js";
import { desk, onMove } from "../work/desk.js";
import { openStore } from "../work/store.js";
import { redo, redoable, undo, undoable } from "./changes.js";
import { handIn, otherMatriculas } from "./hand-in.js";
import { identify } from "./identify.js";
import { askAboutNewName } from "./owner.js";
import { config, course } from "./page.js";
import { hasAnotherDesk, seatApart } from "./people.js";
import { nextStop, readUnit } from "./progress.js";
import { restore } from "./restore.js";
import { named, samePerson, stamp, studentOf, validate } from "./student.js";
import { progressView } from "./units.js";

const RETRY_MS = 3000;

const byId = (id) => document.getElementById(id);
const form = byId("student");
const sections = [...document.querySelectorAll("[data-assignment]")];
let store;
let typing = false; // the form holds something that isn't stored yet
let claimed = false; // a name was put, on this page, on answers that had none
let retry;
let refreshes = 0;

/** Read everything afresh, since any other tab may have changed it, and show it. */
export async function refresh() {
  const turn = ++refreshes;
  const units = await Promise.all(course.units.map((u) => readUnit(u, course.exercises, store)));
  const lessons = units.flatMap((unit) => unit.lessons);
  const stamps = lessons.map((lesson) => studentOf(lesson.notebook)).filter(Boolean);
  const student = desk.learner ?? stamps[0] ?? null;
  if (turn !== refreshes) return { units, student }; // a later reading is on its way
  units.forEach((unit, index) => {
    show(sections[index].querySelector(".progress"), progressView(unit, store, course));
    sections[index].querySelector(".owner").textContent = student ? `Em nome de ${named(student)}.` : "";
  });
  const problems = new Set(lessons.map((lesson) => lesson.problem).filter(Boolean));
  clearTimeout(retry);
  if (problems.size) retry = setTimeout(refreshIfShown, RETRY_MS);
  const other = stamps.find((each) => !samePerson(each, student));
  if (other) problems.add(`Há lições em nome de ${named(student)} e de ${named(other)}. Antes de entregar, confira quem é você.`);
  show(byId("problem"), [...problems].map((problem) => element("p", {}, problem)));
  show(byId("resume"), resumeLink(units));
  show(byId("who"), whoView(student, "Trocar de pessoa"));
  byId("redo").hidden = !redoable(store, student);
  byId("undo").hidden = !undoable(store).length;
  if (!typing) {
    form.elements.name.value = student?.name ?? "";
    form.elements.id.value = student?.id ?? "";
  }
  document.body.dataset.ready = "true";
  return { units, student };
}

function refreshIfShown() {
  if (!byId("home").hidden) refresh();
}

/** Forget what was typed, and every sentence that may name whoever was here before. */
function forget() {
  typing = claimed = false;
  dismiss();
  form.reset();
  for (const node of document.querySelectorAll(".outcome, .owner")) node.textContent = "";
}

/** Replace a node's children only if they changed, so that keyboard focus stays where it is. */
function show(node, children) {
  if (element("div", {}, children).innerHTML !== node.innerHTML) node.replaceChildren(...children);
}

function resumeLink(units) {
  const visited = store.lastVisited();
  const asked = units.some((unit) => unit.answers.length);
  const lesson = asked ? nextStop(units, visited) : units[0].lessons[0];
  const link = (href, label) => element("a", { class: "course-button course-primary", href }, label);
  const index = Math.max(0, units.findIndex((unit) => unit.lessons.some(({ path }) => path === visited)));
  const { answers } = units[index];
  if (!lesson || (answers.length && !answers.some((answer) => answer.lacks))) {
    const next = lesson && element("a", { href: store.address(lesson.path) }, lesson.title);
    const onward = next ? [element("span", { class: "note" }, "Depois: ", next)] : [];
    if (desk.learner) return [element("b", { class: "finished" }, `✓ ${units[index].title}: tudo respondido.`), ...onward];
    return [link(`#hand-in-${index}`, "Tudo respondido: ir para a entrega"), ...onward];
  }
  const address = store.address(lesson.path);
  if (!visited && !units.some((unit) => unit.answers.some((answer) => answer.started))) {
    return [link(address, "Começar o curso")];
  }
  // Only a student who is in the middle of a lesson's exercises skips its text.
  const resumed = lesson.answers.some((answer) => answer.started);
  const place = resumed ? `#exercicio-${lesson.answers.find((answer) => answer.lacks).id}` : "";
  return [
    link(address + place, "Continuar de onde parei"),
    element("span", { class: "note" }, lesson.title),
  ];
}

/** Have a button run an action and report on it. A second tap meanwhile, or just after, is ignored. */
function wire(id, status, action) {
  const control = byId(id);
  control?.addEventListener("click", async () => {
    if (control.hasAttribute("aria-disabled")) return;
    control.setAttribute("aria-disabled", "true");
    const tapped = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
    await Promise.all([report(byId(status), action), tapped]);
    control.removeAttribute("aria-disabled");
  });
}

/** Run an action, and announce the sentence that it resolves or rejects with. */
async function report(status, action) {
  status.textContent = "";
  delete status.dataset.state;
  try {
    status.textContent = await action();
    status.dataset.state = "done";
  } catch (error) {
    status.textContent = error.message;
    status.dataset.state = "failed";
  }
}

/** The student as the form has them. What is missing or wrong gets the focus and an error. */
function typedStudent() {
  const { student, field, message } = validate(form.elements.name.value, form.elements.id.value);
  for (const name of ["name", "id"]) form.elements[name].ariaInvalid = String(name === field);
  if (student) return student;
  form.elements[field].focus();
  throw new Error(message);
}

/** Store the typed name. Answers that are here under another don't take it unasked. */
async function saveStudent(reading, onAsked) {
  const student = typedStudent();
  const { units, student: before } = reading ?? (await refresh());
  const lessons = units.flatMap((unit) => unit.lessons);
  const started = units.some((unit) => unit.work.some((each) => each.started));
  const renaming = before && started && !samePerson(before, student);
  const returning = !started && desk.offerOthers && !samePerson(before, student) && (await hasAnotherDesk(student));
  const whose = renaming ? await askAboutNewName(before, student, Boolean(desk.offerOthers)) : returning ? "theirs" : "mine";
  onAsked?.(whose);
  if (whose === "theirs") await seatApart(student);
  else if (whose !== "mine") {
    typing = false;
    await refresh();
    return "Nada foi alterado.";
  }
  const signed = lessons.every(({ notebook }) => canonical(studentOf(notebook)) === canonical(student));
  try {
    if (!signed) await stamp(store, course, student);
  } catch (error) {
    throw new Error(`O nome e a matrícula não foram guardados. ${error.message}`);
  }
  typing = false;
  claimed ||= !before && started;
  if (!signed) await refresh();
  const fate = whose === "theirs" ? "ficaram guardadas à parte" : "passaram para esse nome";
  const notice = renaming ? ` As respostas que estavam em nome de ${named(before)} ${fate}.` : "";
  return `Guardado: ${student.name}, matrícula ${student.id}.${notice}`;
}

/** The student to hand in as, once their name is stored; null if the answers here aren't theirs. */
async function signer(reading) {
  let whose = "mine";
  const saving = () => saveStudent(reading, (answer) => (whose = answer));
  await report(byId("student-status"), saving); // a full store mustn't block the hand-in
  const { student } = validate(form.elements.name.value, form.elements.id.value);
  if (!student) throw new Error("Antes de baixar, preencha o seu nome e a sua matrícula.");
  return whose === "mine" ? student : null;
}

async function downloadHandIn(index) {
  let reading = await refresh();
  if (index > 0 && !reading.student && !typing) {
    // The form is beside another assignment's button, which would be the one tapped next.
    if (!(await identify(course, store))) return "";
    reading = await refresh();
  }
  const student = desk.learner ?? (await signer(reading));
  const name = student && (await handIn(reading.units[index], student, store, course));
  if (!name) return "";
  const advice = desk.learner
    ? "Guarde-o. Só é preciso mandá-lo ao professor se o curso não disser “Salvo no Moodle”."
    : "Ele não é enviado sozinho: se o curso vale nota, mande-o ao seu professor.";
  return `Arquivo ${name} baixado, em nome de ${student.name}. ${advice}${otherMatriculas(reading.units[index], student)}`;
}

/** Go to the desk of a file's owner, and give what a restore needs of it. */
async function moveApart(owner) {
  if (claimed) await stamp(store, course, null);
  await seatApart(owner);
  return { ...(await refresh()), store };
}

/** Run what may change whose work this is. The page then speaks of the new owner alone. */
async function changingHands(action) {
  const { units, student } = await refresh();
  const typed = typing && validate(form.elements.name.value, form.elements.id.value).student;
  try {
    return await action({ units, student: student ?? (typed || null), unsigned: !student || claimed, store, moveApart: desk.offerOthers && moveApart });
  } finally {
    if (!samePerson(student, (await refresh()).student)) forget();
    await refresh();
  }
}

/** On a shared computer, leave nothing for the next student to read or hand in. */
async function erase() {
  const warning = "O seu nome e todas as suas respostas somem deste navegador, sem volta.";
  const advice = "Antes, baixe o arquivo de entrega.";
  const body = element("p", {}, `${warning} ${advice}`);
  const choices = { cancel: "Cancelar", erase: "Apagar tudo" };
  if ((await ask("Apagar as suas respostas?", body, choices)) !== "erase") return "";
  await store.erase();
  await refresh();
  return "As suas respostas foram apagadas deste navegador.";
}

function useStore() {
  const opened = (store = openStore(config));
  opened.onErased(() => store === opened && forget());
  opened.watch(() => store === opened && refreshIfShown());
  delete document.body.dataset.ready;
  refreshIfShown();
}

export function startHome() {
  if (!course.units.length) return;
  sections.forEach((_, n) => wire(`hand-in-${n}`, `hand-in-${n}-status`, () => downloadHandIn(n)));
  wire("erase", "erase-status", erase);
  wire("undo", "restore-status", () => changingHands(() => undo(store, course)));
  wire("redo", "restore-status", () => changingHands(() => redo(store, course)));
  form.addEventListener("input", () => (typing = true));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    report(byId("student-status"), saveStudent);
  });
  const picker = byId("restore-file");
  byId("restore").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files;
    const restoring = (here) => restore(file, here, course);
    if (file) await report(byId("restore-status"), () => changingHands(restoring));
    picker.value = ""; // so that choosing the same file again counts as a change
  });
  onMove(() => {
    forget();
    useStore();
  });
  useStore();
}
