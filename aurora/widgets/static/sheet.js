// @ts-check
// The parts of a long form that is filled in from a boss's note: the contract's, and the assistant's.
import { button, fill, h, notice } from "./dom.js";

/** @typedef {{note: string[], boss: string}} SignedNote */

/** @type {(n: number, title: string, advice: string) => Node[]} */
export const partHeading = (n, title, advice) => [
  h("p", { class: "aurora-part" }, h("span", {}, String(n)), " ", title),
  h("p", {}, advice),
];

/** @param {SignedNote} signed */
export function bossNote({ note, boss }) {
  return h(
    "div",
    { class: "aurora-note" },
    note.map((text) => h("p", {}, text)),
    h("p", { class: "aurora-signature" }, boss.replace(/^[OA]s? (.)/, (_, initial) => initial.toUpperCase())),
  );
}

/**
 * The note is long and a phone is short, so each part can bring it back without losing its place.
 * @param {SignedNote} signed
 */
export function noteDialog(signed) {
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { "aria-label": "Bilhete", onclick: (/** @type {Event} */ event) => event.target === dialog && close() },
    h("div", { class: "aurora-note-scroll", tabindex: 0, role: "group", "aria-label": "Texto do bilhete" }, bossNote(signed)),
    button("Fechar o bilhete", close, { class: "aurora-primary" }),
  );
  const opener = () => button("Reler o bilhete", () => dialog.showModal(), { class: "aurora-quiet", "data-do": "note" });
  return { dialog, opener };
}

/**
 * Say what is still to be decided.
 * @param {boolean} studying
 * @param {() => unknown[]} undecided
 */
export function progressLine(studying, undecided) {
  const node = h("div", { "data-progress": true });
  const after = studying ? "" : " O dia de teste acontece na correção, e você o lê na devolutiva.";
  function draw() {
    const left = undecided();
    fill(node, left.length > 0 ? notice("info", `Falta decidir: ${left.join("; ")}.`) : notice("good", `Tudo preenchido.${after}`));
  }
  draw();
  return { node, draw };
}
