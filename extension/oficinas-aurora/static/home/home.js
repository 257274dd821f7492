// The start page: wires progress, identity, hand-in and restore to the student's store.
import { ask, button, element } from "../dom.js";
import { openStore } from "../work/store.js";
import { handIn } from "./hand-in.js";
import { nextStop, readUnit } from "./progress.js";
import { restore } from "./restore.js";
import { stamp, studentOf, validate } from "./student.js";
import { progressView } from "./units.js";

const byId = (id) => document.getElementById(id);
const { course, config } = JSON.parse(byId("course-data").textContent);
const store = openStore(config);
const form = byId("student");
const views = course.units.map(unitSection);
let typing = false; // the form holds something that isn't stored yet

/** Read everything afresh, since any other tab may have changed it, and show it. */
async function refresh() {
  const units = await Promise.all(course.units.map((u) => readUnit(u, course.exercises, store)));
  const lessons = units.flatMap((unit) => unit.lessons);
  const student = lessons.map((lesson) => studentOf(lesson.notebook)).find(Boolean) ?? null;
  units.forEach((unit, index) => show(views[index], progressView(unit, store, config.notes ?? {})));
  const problems = new Set(lessons.map((lesson) => lesson.problem).filter(Boolean));
  show(byId("problem"), [...problems].map((problem) => element("p", {}, problem)));
  show(byId("resume"), resumeLink(units));
  if (student && !typing) {
    form.elements.name.value = student.name;
    form.elements.id.value = student.id;
  }
  document.body.dataset.ready = "true";
  return { units, student };
}

/** Replace a node's children only if they changed, so that keyboard focus stays where it is. */
function show(node, children) {
  if (element("div", {}, children).innerHTML !== node.innerHTML) node.replaceChildren(...children);
}

function resumeLink(units) {
  const visited = store.lastVisited();
  const lesson = nextStop(units, visited);
  const link = (href, label) => element("a", { class: "course-button course-primary", href }, label);
  if (!lesson) return [link("#hand-in-0", "Tudo respondido: ir para a entrega")];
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

function unitSection(unit, index) {
  const view = element("div");
  const status = element("p", { class: "outcome", role: "status" });
  const download = () => report(status, () => downloadHandIn(index));
  const graded = unit.edition === "release";
  const control = button("Baixar o arquivo de entrega", download, graded);
  control.id = `hand-in-${index}`;
  const title = element("h2", { id: `unit-${index}` }, unit.title);
  control.setAttribute("aria-describedby", title.id);
  const attributes = { "aria-labelledby": title.id, "data-assignment": unit.assignment };
  byId("units").append(element("section", attributes, title, view, control, status));
  return view;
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

async function saveStudent() {
  const student = typedStudent();
  try {
    await stamp(store, (await refresh()).units, student);
  } catch (error) {
    throw new Error(`O nome e a matrícula não foram guardados. ${error.message}`);
  }
  typing = false;
  navigator.storage?.persist?.(); // asks the browser not to evict the site's data
  return `Guardado: ${student.name}, matrícula ${student.id}.`;
}

async function downloadHandIn(index) {
  const { units } = await refresh();
  await report(byId("student-status"), saveStudent); // a full store mustn't block the hand-in
  const { student } = validate(form.elements.name.value, form.elements.id.value);
  if (!student) throw new Error("Antes de baixar, preencha o seu nome e a sua matrícula.");
  const name = await handIn(units[index], student, store);
  if (!name) return "";
  return (
    `Arquivo ${name} baixado, em nome de ${student.name}. Ele não é enviado sozinho: ` +
    "se o curso vale nota, mande-o ao seu professor."
  );
}

async function restoreFile(file) {
  const { units, student } = await refresh();
  try {
    return await restore(file, units, student, store);
  } finally {
    await refresh();
  }
}

/** On a shared computer, leave nothing for the next student to read or hand in. */
async function erase() {
  const warning = "O seu nome e todas as suas respostas somem deste navegador, sem volta.";
  const advice = "Antes, baixe o arquivo de entrega e feche as outras abas do curso.";
  const body = element("p", {}, `${warning} ${advice}`);
  const choices = { cancel: "Cancelar", erase: "Apagar tudo" };
  if ((await ask("Apagar as suas respostas?", body, choices)) !== "erase") return "";
  await store.erase();
  for (const { path, exercises } of course.units.flatMap((unit) => unit.lessons)) {
    for (const exercise of exercises) store.drafts.remove(path, exercise);
  }
  store.visit("");
  form.reset();
  byId("student-status").textContent = "";
  await refresh();
  return "As suas respostas foram apagadas deste navegador.";
}

if (course.units.length) {
  byId("erase")?.addEventListener("click", () => report(byId("erase-status"), erase));
  form.addEventListener("input", () => (typing = true));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    report(byId("student-status"), saveStudent);
  });
  const picker = byId("restore-file");
  byId("restore").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files;
    if (file) await report(byId("restore-status"), () => restoreFile(file));
    picker.value = ""; // so that choosing the same file again counts as a change
  });
  store.watch(refresh);
  refresh();
}
