// @ts-check
// Cases that are drawn for one student: whose they are, and the way to other cases and back.
import { button, fill, h, notice } from "./dom.js";
import { knownMatricula, matriculaGate } from "./student.js";
import { asObject, asText } from "./values.js";

/**
 * @typedef {import("./student.js").StudentHost & {ask: (question: object) => Promise<any>,
 *   remember: (checked: object) => void, checked?: any}} DrawnHost
 * @typedef {{answer: Record<string, any>, store: boolean, untouched: string, notice: string, offers: string[][]}} LaidOut
 * @typedef {object} DrawnDesk
 * @property {() => Record<string, any>} work the answer, with the cases on screen on top
 * @property {(parts: object) => void} write a part that is `undefined` is taken out
 * @property {() => boolean} isStored
 * @property {HTMLElement} owner whose cases these are, and the offers of others
 * @property {() => void} another opens one more case of self-study
 * @property {boolean} moved whether the student asked for these cases, and so should be taken to them
 */

/**
 * Fetch the cases and have them shown in `root`. Opening other cases erases nothing.
 * @param {HTMLElement} root
 * @param {{studying: boolean, stored: unknown, change: (answer: object) => void, host: DrawnHost}} widget
 * @param {(reply: any, desk: DrawnDesk) => void} show
 */
export function openDrawn(root, { studying, stored, change, host }, show) {
  const course = host.model.widget_manager?.context?.aurora;
  let answer = asObject(stored);
  let [typed, asking, known] = ["", 0, knownMatricula(host)];

  const gate = () =>
    matriculaGate(host, (matricula) => {
      [typed, known] = [matricula, knownMatricula(host)];
      open("", true);
    });

  async function open(wanted = "", moved = false) {
    const matricula = typed || known;
    if (!studying && !matricula && !answer.matricula) return void fill(root, gate());
    const turn = ++asking;
    fill(root, h("p", { role: "status" }, "Preparando o seu caso. Na primeira vez, pode levar alguns segundos…"));
    const reply = await host.ask({ answer, matricula, open: wanted, practice: Math.random().toString(36).slice(2, 10) });
    if (turn !== asking) return;
    if (reply.error) {
      const again = button("Tentar de novo", () => open(wanted, true), { "data-do": "retry" });
      return void fill(root, notice("bad", reply.error), !studying && !answer.matricula && gate(), again);
    }
    if (reply.store) change((answer = reply.answer));
    show(reply, deskOf(reply, moved));
  }

  /** @type {(laid: LaidOut, moved: boolean) => DrawnDesk} */
  function deskOf(laid, moved) {
    let work = laid.answer;
    const untouched = laid.untouched ? notice("info", laid.untouched) : null;
    const offer = (/** @type {string[]} */ [key, text]) => button(text, () => open(key, true), { "data-do": "exchange" });
    const whose = h("div", { "data-owner": asText(work.matricula) });
    const login = course?.student()?.login;
    const correct = !login && button("Não é a minha", () => fill(whose, gate()), { class: "aurora-quiet" });
    if (!studying) fill(whose, h("p", { class: "aurora-hint" }, `Casos ${login ? "do usuário" : "da matrícula"} ${work.matricula}. `, correct));
    const offers = laid.offers.length > 0 && h("div", { class: "aurora-actions" }, laid.offers.map(offer));
    return {
      moved,
      owner: h("div", {}, whose, laid.notice && notice("info", laid.notice), untouched, offers),
      work: () => work,
      isStored: () => work.caso?.semente === answer.caso?.semente,
      another: () => open("own", true),
      write(parts) {
        work = Object.fromEntries(Object.entries({ ...work, ...parts }).filter(([, part]) => part !== undefined));
        change((answer = work));
        if (untouched) untouched.lastChild.textContent = "Agora valem estas respostas. As anteriores continuam guardadas.";
      },
    };
  }

  function followStudent() {
    if (known === knownMatricula(host)) return;
    [typed, known] = ["", knownMatricula(host)];
    open();
  }

  if (course && !studying) host.onClose(course.onStudent(followStudent));
  open();
}
