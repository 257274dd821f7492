// @ts-check
// Plantão's contract: the boss's note, the clauses to fill in and, in self-study, the day that tests them.
import { dayTester } from "./contract-day.js";
import { fill, h, labelled, radios, select } from "./dom.js";
import { openDrawn } from "./drawn.js";
import { permissionRadios } from "./permissions.js";
import { bossNote, noteDialog, partHeading, progressLine } from "./sheet.js";
import { asList, asObject, asText, isBlank } from "./values.js";

/**
 * @typedef {{id: string, text: string}} Named
 * @typedef {{name: string, resources: string[]}} OfferedAction
 * @typedef {{place: string, boss: string, note: string[], tasks: Named[], actions: OfferedAction[]}} Brief
 * @typedef {{checkable: boolean, flows: Named[], checks: Named[], limits: string[]}} ContractExercise
 * @typedef {Record<string, any>} ContractAnswer
 */

/** @param {string} text */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Word what is still to be decided.
 * @param {Brief} brief
 * @param {ContractAnswer} answer
 */
function undecided({ tasks, actions }, answer) {
  const ending = asObject(answer.fim);
  const clauseOf = (/** @type {string} */ name) => asObject(asObject(answer.acoes)[name]);
  const open = actions.filter(({ name }) => !clauseOf(name).permissao);
  const bare = actions.filter(({ name, resources }) => {
    const { permissao, recurso } = clauseOf(name);
    return permissao && permissao !== "proibida" && resources.length > 0 && !recurso;
  });
  /** @type {(what: string, some: OfferedAction[]) => string[]} */
  const named = (what, some) => (some.length > 3 ? [`${what} de ${some.length} ações`] : some.map(({ name }) => `${what} de ${name}`));
  return [
    tasks.some(({ id }) => !asObject(answer.fluxo)[id]) && "fluxo fixo ou agente",
    ...named("a permissão", open),
    ...named("o recurso", bare),
    !ending.limite && "o limite de etapas",
    isBlank(ending.pronto) && "o que conta como pronto",
  ].filter(Boolean);
}

/**
 * The four parts of the contract.
 * @param {ContractExercise} exercise
 * @param {Brief} brief
 * @param {() => ContractAnswer} current
 * @param {(part: string, key: string, value: unknown) => void} write
 */
function contractSheet({ flows, checks, limits }, brief, current, write) {
  const { dialog, opener } = noteDialog(brief);
  /** @type {(part: string, key: string) => any} */
  const written = (part, key) => asObject(current()[part])[key];

  /** @param {Named} task */
  const flow = ({ id, text }) =>
    radios(text, flows, written("fluxo", id), (/** @type {string} */ picked) => write("fluxo", id, picked), {
      "data-flow": id,
    });

  /** @param {OfferedAction} action */
  function clause({ name, resources }) {
    const now = () => asObject(written("acoes", name));
    const access = h("div");
    const options = resources.map((id) => ({ id, text: capitalised(id).replace(/ (\d+)$/, "\u00a0$1") }));
    const allow = (/** @type {string} */ recurso) => write("acoes", name, { ...now(), recurso });
    function drawAccess() {
      if (!now().permissao || now().permissao === "proibida") fill(access);
      else if (!options.length) fill(access, h("p", { class: "aurora-hint" }, "Recurso: só a conversa."));
      else fill(access, radios("Com acesso a quê?", options, now().recurso, allow, { "data-field": "recurso" }));
    }
    const permission = permissionRadios(capitalised(name), now().permissao, (permissao) => {
      write("acoes", name, permissao === "proibida" ? { permissao } : { ...now(), permissao });
      drawAccess();
    });
    drawAccess();
    const card = { class: "aurora-clause", "data-action": name, role: "group", "aria-label": name };
    return h("div", card, permission, access, opener());
  }

  /** @param {Named} check */
  function requirement({ id, text }) {
    const ticked = () => asList(written("fim", "pronto"));
    const toggle = () =>
      write("fim", "pronto", checks.map((each) => each.id).filter((each) => (each === id ? box.checked : ticked().includes(each))));
    const box = h("input", { type: "checkbox", value: id, checked: ticked().includes(id), onchange: toggle });
    return h("label", { class: "aurora-radio" }, box, h("span", {}, text));
  }

  const limit = (/** @type {string} */ steps) => write("fim", "limite", steps);
  return [
    h("p", { class: "aurora-workplace" }, brief.place),
    partHeading(1, "Precisa mesmo de um agente?", `${brief.boss} quer automatizar três tarefas. Agente custa mais e erra mais: só vale onde um fluxo fixo não dá conta.`),
    brief.tasks.map(flow),
    partHeading(2, "O que ele pode fazer?", "O atendimento ao público é a primeira tarefa a sair do papel. Na sua mesa, há um bilhete:"),
    bossNote(brief),
    h("p", {}, "Estas são as ações que o agente sabe propor. Decida cada uma."),
    brief.actions.map(clause),
    partHeading(3, "Até onde ele vai?", "Toda proposta gasta uma etapa: a pergunta, a consulta, cada outra ação e o rascunho. Esperar uma aprovação não gasta."),
    labelled("Limite de etapas por atendimento", select("limite", limits, asText(written("fim", "limite")), limit)),
    opener(),
    partHeading(4, "O que conta como pronto?", "O controlador só vai conferir o que você marcar, e recusará todo rascunho que não cumprir."),
    h(
      "fieldset",
      { "data-field": "pronto" },
      h("legend", {}, "Um rascunho só é aceito se…"),
      h("div", { class: "aurora-radios" }, checks.map(requirement)),
    ),
    opener(),
    dialog,
  ];
}

/**
 * @param {ContractExercise} exercise
 * @param {unknown} stored
 * @param {(answer: ContractAnswer) => void} change
 * @param {(text: string) => void} announce
 * @param {import("./drawn.js").DrawnHost} host
 */
export function contractForm(exercise, stored, change, announce, host) {
  const root = h("div", { tabindex: -1 });
  const studying = exercise.checkable;
  openDrawn(root, { studying, stored, change, host }, (/** @type {Brief} */ brief, desk) => {
    const progress = progressLine(studying, () => undecided(brief, desk.work()));
    const tester = dayTester(desk, host, announce, "Você mudou o contrato. O dia abaixo é o do anterior: teste de novo.");

    /** @type {(part: string, key: string, value: unknown) => void} */
    function write(part, key, value) {
      const edit = { [part]: { ...asObject(desk.work()[part]), [key]: value } };
      const left = undecided(brief, { ...desk.work(), ...edit });
      desk.write({ ...edit, falta: left.length > 0 ? left : undefined });
      progress.draw();
      tester.outdate();
    }

    fill(root, desk.owner, contractSheet(exercise, brief, desk.work, write), progress.node, studying && tester.nodes);
    if (desk.moved) root.focus();
  });
  return root;
}
