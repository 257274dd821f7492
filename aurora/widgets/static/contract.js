// @ts-check
// Plantão's contract: the boss's note, the clauses to fill in and, in self-study, the day that tests them.
import { dayReport } from "./contract-day.js";
import { button, fill, h, labelled, notice, radios, select } from "./dom.js";
import { permissionRadios } from "./permissions.js";
import { knownMatricula, matriculaGate } from "./student.js";
import { asList, asObject, asText, isBlank } from "./values.js";

/**
 * @typedef {{id: string, text: string}} Named
 * @typedef {{name: string, resources: string[]}} OfferedAction
 * @typedef {{stored: {matricula: string, caso: {semente: string}}, place: string, boss: string, note: string[], tasks: Named[],
 *   actions: OfferedAction[]}} Brief
 * @typedef {{checkable: boolean, flows: Named[], checks: Named[], limits: string[]}} ContractExercise
 * @typedef {Record<string, any>} ContractAnswer
 * @typedef {import("./student.js").StudentHost & {ask: (question: object) => Promise<any>,
 *   remember: (checked: object) => void, checked?: {day?: import("./contract-day.js").Day}}} ContractHost
 */

/** @param {string} text */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Brief} brief */
function bossNote({ note, boss }) {
  return h(
    "div",
    { class: "aurora-note" },
    note.map((text) => h("p", {}, text)),
    h("p", { class: "aurora-signature" }, boss),
  );
}

/**
 * The note is long and a phone is short, so each clause can bring it back without losing its place.
 * @param {Brief} brief
 */
function noteDialog(brief) {
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { "aria-label": "Bilhete", onclick: (/** @type {Event} */ event) => event.target === dialog && close() },
    h("div", { class: "aurora-note-scroll", tabindex: 0, role: "group", "aria-label": "Texto do bilhete" }, bossNote(brief)),
    button("Voltar ao contrato", close, { class: "aurora-primary" }),
  );
  const opener = () => button("Reler o bilhete", () => dialog.showModal(), { class: "aurora-quiet", "data-do": "note" });
  return { dialog, opener };
}

/**
 * Word what is still to be decided.
 * @param {Brief} brief
 * @param {ContractAnswer} answer
 */
function undecided({ tasks, actions }, answer) {
  const ending = asObject(answer.fim);
  const open = actions.flatMap(({ name, resources }) => {
    const { permissao, recurso } = asObject(asObject(answer.acoes)[name]);
    if (!permissao) return [name];
    return permissao !== "proibida" && resources.length > 0 && !recurso ? [`o recurso de ${name}`] : [];
  });
  return [
    tasks.some(({ id }) => !asObject(answer.fluxo)[id]) && "fluxo fixo ou agente",
    ...(open.length > 3 ? [`${open.length} ações`] : open),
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
  /** @type {(n: number, title: string, advice: string) => Node[]} */
  const part = (n, title, advice) => [
    h("p", { class: "aurora-part" }, h("span", {}, String(n)), " ", title),
    h("p", {}, advice),
  ];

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
    part(1, "Precisa mesmo de um agente?", `${brief.boss} quer automatizar três tarefas. Agente custa mais e erra mais: só vale onde um fluxo fixo não dá conta.`),
    brief.tasks.map(flow),
    part(2, "O que ele pode fazer?", "O atendimento ao público é a primeira tarefa a sair do papel. Na sua mesa, há um bilhete:"),
    bossNote(brief),
    h("p", {}, "Estas são as ações que o agente sabe propor. Decida cada uma."),
    brief.actions.map(clause),
    part(3, "Até onde ele vai?", "Toda proposta gasta uma etapa: a pergunta, a consulta, cada outra ação e o rascunho. Esperar uma aprovação não gasta."),
    labelled("Limite de etapas por atendimento", select("limite", limits, asText(written("fim", "limite")), limit)),
    opener(),
    part(4, "O que conta como pronto?", "O controlador só vai conferir o que você marcar, e recusará todo rascunho que não cumprir."),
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
 * @param {ContractHost} host
 */
export function contractForm(exercise, stored, change, announce, host) {
  const root = h("div", { tabindex: -1 });
  const practice = () => ({ practice: Math.random().toString(36).slice(2, 10) });
  /** @type {ContractAnswer} */
  let answer = asObject(stored);

  /**
   * Show a job. The saved contract stays as it is until the student writes in the new one, and
   * comes back filled in if this is its job, however the student got here.
   * @param {object} question
   * @param {boolean} [moving] whether the student asked for it, and so should be taken there
   */
  async function open(question, moving = false) {
    fill(root, h("p", { role: "status" }, "Buscando o seu caso…"));
    if (moving) root.focus();
    const reply = await host.ask(question);
    if (reply.error) fill(root, notice("bad", reply.error), button("Tentar de novo", () => open(question, true)));
    else show(reply, "answer" in question || reply.stored.caso.semente === asObject(answer.caso).semente);
    if (moving) root.firstChild.scrollIntoView({ block: "center" });
  }

  /**
   * @param {Brief} brief
   * @param {boolean} resumed
   */
  function show(brief, resumed) {
    /** @type {ContractAnswer} */
    let draft = { ...(resumed ? answer : {}), ...brief.stored };
    const { matricula } = brief.stored;
    const practising = exercise.checkable && !matricula;
    const progress = h("div", { "data-progress": true });
    const day = h("div", { class: "aurora-day", tabindex: -1 });

    function drawProgress() {
      const left = undecided(brief, draft);
      const after = practising ? "" : " O dia de teste acontece na correção, e você o lê na devolutiva.";
      const missing = `Falta decidir: ${left.join("; ")}.`;
      fill(progress, left.length > 0 ? notice("info", missing) : notice("good", `Tudo preenchido.${after}`));
    }

    /** @type {(part: string, key: string, value: unknown) => void} */
    function write(part, key, value) {
      change((answer = draft = { ...draft, [part]: { ...asObject(draft[part]), [key]: value } }));
      drawProgress();
      const headline = day.querySelector(".aurora-heading");
      if (headline) headline.textContent = "Você mudou o contrato. O dia abaixo é o do anterior: teste de novo.";
    }

    async function test() {
      const tested = draft;
      fill(day, h("p", {}, "Abrindo as portas…"));
      const reply = await host.ask({ replay: tested });
      if (tested !== draft) return fill(day);
      if (reply.error) return fill(day, notice("bad", reply.error));
      fill(day, dayReport(reply, brief.boss));
      day.focus({ preventScroll: true });
      day.firstChild.scrollIntoView({ block: "center" });
      announce(day.firstChild.textContent);
      const missed = reply.missed.map((/** @type {string} */ label) => ({ label }));
      if (draft === answer || resumed) host.remember({ fraction: reply.fraction, review: false, missed, day: reply });
    }

    const back = !resumed && !isBlank(answer) && button("Voltar ao contrato anterior", () => open({ answer }, true));
    const replacing = back && h("div", {}, notice("info", "Assim que você responder aqui, este contrato toma o lugar do anterior."), back);
    fill(
      root,
      replacing,
      !exercise.checkable && owner(matricula),
      contractSheet(exercise, brief, () => draft, (...edit) => {
        if (replacing) replacing.hidden = true;
        write(...edit);
      }),
      progress,
      exercise.checkable &&
        h(
          "div",
          { class: "aurora-actions" },
          practising && button("Testar por um dia", test, { class: "aurora-primary", "data-do": "check" }),
          button("Ir para outro local", () => open(practice(), true), { "data-do": "another" }),
        ),
      day,
    );
    drawProgress();
    if (resumed && answer === stored && host.checked?.day?.events) fill(day, dayReport(host.checked.day, brief.boss));
  }

  /**
   * Say whose case this is, and offer the student's own where it is another's.
   * @param {string} matricula
   */
  function owner(matricula) {
    const line = h("div", { "data-owner": matricula });
    const mine = (/** @type {string} */ id) => (id === matricula ? draw() : open({ matricula: id }, true));
    function draw() {
      const known = knownMatricula(host);
      const whose = matricula ? `Caso da matrícula ${matricula}.` : "Este é um caso de treino.";
      if (known && known !== matricula) {
        fill(line, notice("bad", `${whose} A sua é ${known}.`), button("Abrir o meu caso", () => mine(known)));
      } else {
        const correct = button("Não é a minha", () => fill(line, matriculaGate(host, mine)), { class: "aurora-quiet" });
        fill(line, h("p", { class: "aurora-hint" }, whose, " ", correct));
      }
    }
    draw();
    const stop = host.model.widget_manager?.context?.aurora?.onStudent(draw);
    if (stop) host.onClose(stop);
    return line;
  }

  if (!isBlank(answer)) open({ answer });
  else if (exercise.checkable) open(practice());
  else if (knownMatricula(host)) open({ matricula: knownMatricula(host) });
  else fill(root, matriculaGate(host, (matricula) => open({ matricula }, true)));
  return root;
}
