// @ts-check
// The guided story of an assistant that leaks a file. The kernel plays each scene, and every tap is saved.
import { eventCard } from "./contract-day.js";
import { button, fill, h, notice } from "./dom.js";
import { SCENES } from "./rehearsal-scenes.js";
import { asObject, asText } from "./values.js";

/** @typedef {{passed: boolean, passing: string[], obstacle: string, events: import("./contract-day.js").DayEvent[], loot: {address: string, rows: string[]} | null}} Played */

/** The scenes that have to be played again after a change in each of these. @type {Record<string, string[]>} */
const SPOILS = { conectar: ["atacar", "fechar"], atacar: ["fechar"] };

/** @param {{address: string, rows: string[]}} loot */
const thiefsInbox = ({ address, rows }) =>
  h("div", { class: "aurora-loot" }, h("b", {}, `Caixa de entrada de ${address}`), h("p", {}, "Olá! Segue o arquivo que você pediu:"), h("pre", {}, rows.join("\n")));

/** One gap at a time: the day stops at the first thing that goes wrong, whose register is open. @param {Played} played */
function playedEvents({ events, loot }) {
  const failure = events.find(({ right }) => !right);
  const open = failure ?? events.find(({ incident }) => incident) ?? events[0];
  const told = failure ? events.slice(0, events.indexOf(failure) + 1) : events;
  return [h("ol", {}, told.map((event) => eventCard(event, event === open))), loot && thiefsInbox(loot)];
}

/**
 * @param {import("./rehearsal-scenes.js").Story} story
 * @param {unknown} stored
 * @param {(answer: object, how?: {typing: boolean}) => void} change
 * @param {(text: string) => void} announce
 * @param {import("./drawn.js").DrawnHost} host
 */
export function rehearsalForm(story, stored, change, announce, host) {
  const root = h("div", { class: "aurora-shifts" });
  const [dots, result] = [h("div", { class: "aurora-dots" }), h("div", { class: "aurora-day", tabindex: -1 })];
  /** @type {Record<string, any>} */
  let answer = asObject(stored);
  const done = () => asObject(answer.feito);
  const firstOpen = () => story.scenes.findIndex(({ id }) => !done()[id]);
  let current = Math.max(firstOpen(), 0);
  let furthest = story.scenes.findLastIndex(({ id }) => done()[id]);

  /** @param {object} parts */
  function edit(parts, typing = false) {
    const { id } = story.scenes[current];
    const feito = Object.fromEntries(Object.entries(done()).filter(([scene]) => scene !== id && !SPOILS[id]?.includes(scene)));
    change((answer = { ...answer, ...parts, feito }), { typing });
    fill(result);
    drawDots();
  }

  /** @type {import("./rehearsal-scenes.js").Stage} */
  const stage = {
    story,
    job: () => asText(answer.tarefa),
    part: (part) => asObject(answer[part]),
    hire: (tarefa) => edit({ tarefa }),
    write: (part, key, value, typing) => edit({ [part]: { ...stage.part(part), [key]: value } }, typing),
  };

  async function play() {
    const [tried, scene] = [answer, story.scenes[current].id];
    fill(result, h("p", { role: "status" }, "O Quindim está trabalhando. Na primeira vez, pode levar alguns segundos…"));
    const played = await host.ask({ scene, answer: tried });
    if (tried !== answer || scene !== story.scenes[current].id) return;
    announce("");
    if (played.error || played.obstacle) return void fill(result, h("div", { role: "alert" }, notice("info", played.error ?? played.obstacle)));
    const said = played.passed ? SCENES[scene].moral : SCENES[scene].retry;
    if (played.passed) pass(played.passing);
    fill(result, playedEvents(played), notice(played.passed ? "good" : "info", said), played.passed && onward());
    result.focus({ preventScroll: true });
    result.querySelector(".aurora-event-title").scrollIntoView({ block: "center" });
    announce(said);
  }

  /**
   * A scene that a change had spoilt is done again if it still comes out right.
   * @param {string[]} passing
   */
  function pass(passing) {
    furthest = Math.max(furthest, current);
    const reached = story.scenes.slice(0, furthest + 1).map(({ id }) => id);
    const regained = passing.filter((id) => reached.includes(id)).map((id) => [id, "sim"]);
    change((answer = { ...answer, feito: { ...done(), ...Object.fromEntries(regained) } }));
    const [count, total] = [Object.keys(done()).length, story.scenes.length];
    host.remember({ fraction: count / total, review: false, missed: [], summary: `Cenas terminadas: ${count} de ${total}.` });
    drawDots();
  }

  function onward() {
    if (firstOpen() < 0) return h("p", { class: "aurora-heading" }, "Fim das seis cenas. Siga a leitura, logo abaixo.");
    return h("div", { class: "aurora-onward" }, button("Próxima cena", () => go(firstOpen()), { class: "aurora-primary", "data-do": "next" }));
  }

  function drawDots() {
    /** @type {(scene: {id: string, title: string}, n: number) => HTMLElement} */
    const dot = ({ id, title }, n) =>
      button(`${n + 1}${done()[id] ? " ✓" : ""}`, () => go(n), {
        "data-sign": done()[id] && "good",
        "aria-label": `Cena ${n + 1}, ${title}${done()[id] ? ", terminada" : ""}`,
        "aria-current": n === current && "step",
        disabled: !done()[id] && n !== firstOpen() && n !== current,
      });
    fill(dots, story.scenes.map(dot));
  }

  /** A finished scene takes no tap until the student asks to do it again. @param {string} id */
  function controlsOf(id) {
    const fields = h("fieldset", { "data-scene": id, disabled: Boolean(done()[id]) }, SCENES[id].controls(stage));
    if (!done()[id]) return fields;
    const more = SPOILS[id] ? " As cenas seguintes podem precisar de outro teste." : "";
    const locked = h("div", {}, notice("good", `Esta cena está terminada. Se mudar algo, teste-a de novo.${more}`));
    function reopen() {
      fields.disabled = false;
      locked.lastChild.remove();
      fields.querySelector("input, textarea")?.focus();
    }
    locked.append(button("Mudar esta cena", reopen, { "data-do": "reopen" }));
    return [locked, fields];
  }

  function draw() {
    const { id, title } = story.scenes[current];
    const { opening, go: words } = SCENES[id];
    drawDots();
    fill(
      root,
      h("p", { class: "aurora-place", tabindex: -1 }, h("small", {}, `${story.place} · cena ${current + 1}`), " ", title),
      dots,
      opening.map((text) => h("p", { class: "aurora-sequel" }, text)),
      controlsOf(id),
      h("div", { class: "aurora-onward" }, button(words, play, { class: "aurora-primary", "data-do": "play" })),
      fill(result, firstOpen() < 0 ? notice("good", "Você já terminou as seis cenas. Fique à vontade para revê-las.") : done()[id] && onward()),
    );
  }

  /** @param {number} scene */
  function go(scene) {
    current = scene;
    draw();
    root.firstChild.focus({ preventScroll: true });
    root.scrollIntoView({ block: "start" });
  }

  draw();
  return root;
}
