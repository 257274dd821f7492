// A browser that several people use: asking who is here, before anyone's answers are shown or changed.
import { ask, element } from "../dom.js";
import { desk, moveTo, randomId } from "../work/desk.js";
import { holdsWork } from "../work/editable.js";
import { memo } from "../work/memo.js";
import { openStore } from "../work/store.js";
import { config, course } from "./page.js";
import { named, samePerson, stamp } from "./student.js";

/** @import { Cell, Student } from "../work/course.js" */
/** @typedef {{id: string, student: Student | null, answers: number, at: number}} Person */

// After this long, whoever loads a tab that was left open may be someone else.
const AWAY_MS = 30 * 60_000;

const tab = memo(`aurora:${config.baseUrl}:${config.auroraEdition}:${config.task}`, () => sessionStorage);
let known = false;

/** @returns {Promise<Person[]>} Who has work or a name here, the latest first. */
async function people() {
  /** @type {{desk?: string, student?: Student, cells: Cell[], at?: number}[]} */
  const works = await /** @type {any} */ (openStore(config)).everyonesWork().catch(() => []);
  const person = (/** @type {string} */ id) => {
    const own = works.filter((work) => (work.desk ?? "") === id);
    const student = own.map((work) => work.student).find(Boolean) ?? null;
    const answers = own.flatMap((work) => work.cells).filter(holdsWork).length;
    return { id, student, answers, at: Math.max(...own.map((work) => work.at ?? 0)) };
  };
  const all = [...new Set(works.map((work) => work.desk ?? ""))].map(person);
  return all.filter(({ student, answers }) => student || answers).sort((one, other) => other.at - one.at);
}

/** @param {string} id */
function seat(id) {
  known = true;
  tab.write("desk", { id, at: Date.now() });
  moveTo(id);
}

/**
 * Go to a student's own desk, or to a new one if they have none.
 * @param {Student | null} student
 */
export async function seatApart(student) {
  const own = student && (await people()).find((each) => each.id !== desk.id && samePerson(each.student, student));
  seat(own?.id ?? randomId());
}

/** @param {Student} student */
export async function hasAnotherDesk(student) {
  return (await people()).some((each) => each.id !== desk.id && samePerson(each.student, student));
}

/**
 * Give this tab a desk. Until someone has said who they are it is an empty one, and the function
 * that is returned asks.
 */
export async function welcome() {
  const [here, last] = [await people(), tab.read("desk")];
  const staying = last && Date.now() - last.at < AWAY_MS;
  desk.offerOthers = () => people().then((all) => choose(all.filter(({ id }) => id !== desk.id), true));
  desk.startApart = (student) => seatApart(student).then(() => stamp(openStore(config), course, student));
  window.addEventListener("pointerdown", () => known && seat(desk.id));
  window.addEventListener("keydown", () => known && seat(desk.id));
  if (staying || !here.length) return seat(last?.id ?? "");
  moveTo(randomId());
  return () => choose(here, false);
}

/**
 * @param {Person[]} others
 * @param {boolean} leaving Whether the tab already shows someone's work.
 */
async function choose(others, leaving) {
  const [{ student = null } = {}] = others;
  const alone = others.length === 1 && !leaving;
  const title = !alone ? "Quem é você?" : student ? `Você é ${student.name.split(" ")[0]}?` : "Estas respostas são suas?";
  const text = "Este navegador guarda as respostas de cada pessoa à parte. Nada é apagado.";
  const choices = {
    ...Object.fromEntries(others.map((each) => [`desk ${each.id}`, (alone ? "Sim, continuar " : "Continuar ") + told(each, others)])),
    apart: "Sou outra pessoa: começar à parte",
    ...(leaving && { cancel: "Cancelar" }),
  };
  let choice;
  // With no answer, the student would go on at an empty desk, away from their work.
  do choice = await ask(title, element("p", {}, text), choices);
  while (!choice && !leaving);
  if (choice?.startsWith("desk ")) seat(choice.slice("desk ".length));
  if (choice === "apart") seat(leaving ? randomId() : desk.id);
}

/**
 * @param {Person} person
 * @param {Person[]} all
 */
function told({ id, student, answers, at }, all) {
  const twice = all.some((other) => other.id !== id && samePerson(other.student, student));
  if (student) return `como ${named(student)}${twice ? `, com ${answers} ${answers === 1 ? "resposta" : "respostas"}` : ""}`;
  const when = at ? `, de ${new Date(at).toLocaleString("pt-BR", { dateStyle: "short", timeStyle: "short" })}` : "";
  return `com ${answers === 1 ? "a resposta" : `as ${answers} respostas`} sem nome${when}`;
}
