// @ts-check
// A contract for a task of the student's own, to copy or download. It needs no kernel.
import { connectedSheet } from "./blueprint-connected.js";
import { blueprintKit, downloadText, ownAction } from "./blueprint-kit.js";
import { button, copyButton, fill, h, labelled, notice, select } from "./dom.js";
import { permissionRadios } from "./permissions.js";
import { textControl } from "./typing.js";
import { asList, asObject, asText } from "./values.js";

/** @typedef {import("./blueprint-kit.js").Blueprint} Plan */

const OWN_LIMITS = ["2", "3", "4", "5", "6", "8", "10", "15", "20"];

/**
 * Word what a contract still lacks.
 * @param {Plan} plan
 */
function gapsIn({ objetivo, pedido, acoes, limite, pronto }) {
  return [
    !objetivo.trim() && "o objetivo",
    !pedido.trim() && "um pedido típico",
    acoes.every(({ permissao }) => permissao === "proibida") && "uma ação que o agente possa propor",
    ...acoes.map(({ nome, permissao, recurso }) =>
      permissao ? permissao !== "proibida" && !recurso.trim() && `o recurso de “${nome}”` : `a permissão de “${nome}”`,
    ),
    !limite && "o limite de etapas",
    !pronto.trim() && "quando está pronto",
  ].filter(Boolean);
}

/** @param {[string, string][]} kit */
function downloadKit(kit) {
  const text = kit.map(([title, body]) => `${title.toUpperCase()}\n\n${body}\n`).join("\n\n");
  downloadText("meu-contrato.txt", "text/plain", text);
}

/**
 * @param {import("./blueprint-kit.js").CourseTerms} course
 * @param {unknown} stored
 * @param {(plan: Plan, how?: {typing: boolean}) => void} change
 * @param {(text: string) => void} announce
 */
function contractOfOnesOwn(course, stored, change, announce) {
  const { objetivo, pedido, acoes, limite, pronto } = asObject(stored);
  /** @type {Plan} */
  const plan = {
    objetivo: asText(objetivo),
    pedido: asText(pedido),
    acoes: (asList(acoes).length > 0 ? asList(acoes) : [null]).map(ownAction),
    limite: asText(limite),
    pronto: asText(pronto),
  };
  const list = h("div");
  const result = h("div");

  function save(typing = false) {
    change(structuredClone(plan), { typing });
    drawKit();
  }

  /** @type {(owner: Record<string, any>, key: string, label: string, example: string, tag?: string) => HTMLElement} */
  function typed(owner, key, label, example, tag = "textarea") {
    const properties = { "data-field": key, placeholder: `Ex.: ${example}`, ...(tag === "input" ? { type: "text" } : { rows: 3 }) };
    const ontype = (/** @type {string} */ text) => {
      owner[key] = text;
      save(true);
    };
    return labelled(label, textControl(tag, properties, owner[key], ontype));
  }

  /** @type {(action: import("./blueprint-kit.js").OwnAction, n: number) => HTMLElement} */
  function actionCard(action, n) {
    const resource = typed(action, "recurso", "O menor recurso que basta", "só a pasta de receitas", "input");
    resource.hidden = action.permissao === "proibida";
    function remove() {
      plan.acoes.splice(n, 1);
      save();
      drawActions();
      add.focus();
      announce(`A ação ${n + 1} foi removida.`);
    }
    return h(
      "div",
      { class: "aurora-clause", "data-action": String(n), role: "group", "aria-label": `Ação ${n + 1}` },
      typed(action, "nome", `Ação ${n + 1}`, "consultar receitas", "input"),
      permissionRadios("No contrato, ela é…", action.permissao, (permission) => {
        action.permissao = permission;
        resource.hidden = permission === "proibida";
        save();
      }),
      resource,
      button("Remover esta ação", remove, { class: "aurora-quiet" }),
    );
  }

  const drawActions = () => fill(list, plan.acoes.map(actionCard));

  function addAction() {
    plan.acoes.push(ownAction(null));
    drawActions();
    list.lastChild.querySelector("input").focus();
  }

  function drawKit() {
    const named = { ...plan, acoes: plan.acoes.filter(({ nome }) => nome.trim()) };
    const gaps = gapsIn(named);
    if (gaps.length > 0) return fill(result, notice("info", `Para baixar, falta dizer: ${gaps.join("; ")}.`));
    const kit = blueprintKit(named, course);
    const preview = (/** @type {string[]} */ [title, text]) => {
      const block = h("pre", {}, text);
      return h("details", {}, h("summary", {}, title), block, copyButton(block, title));
    };
    const download = button("Baixar o meu contrato", () => downloadKit(kit), { class: "aurora-primary", "data-do": "download" });
    return fill(result, notice("good", "O seu contrato virou três textos. O arquivo traz os três."), kit.map(preview), download);
  }

  const add = button("Acrescentar uma ação", addAction, { "data-do": "add" });
  const limit = (/** @type {string} */ steps) => {
    plan.limite = steps;
    save();
  };
  drawActions();
  drawKit();
  return [
    typed(plan, "objetivo", "Qual é o objetivo?", "montar o cardápio da semana e a lista de compras"),
    typed(plan, "pedido", "Um pedido típico", "cinco jantares para duas pessoas, sem carne"),
    h("p", { class: "aurora-heading" }, "As ações"),
    h("p", { class: "aurora-hint" }, "Comece cada uma por um verbo. Inclua também a que você mais teme que ele faça."),
    list,
    add,
    labelled("Limite de etapas", select("limite", OWN_LIMITS, plan.limite, limit)),
    typed(plan, "pronto", "Está pronto quando…", "vejo cinco pratos, cada um com a receita de onde veio"),
    result,
  ];
}

/**
 * @param {import("./blueprint-kit.js").CourseTerms & import("./blueprint-connected.js").Connected} exercise
 * @param {unknown} stored
 * @param {(answer: object, how?: {typing: boolean}) => void} change
 * @param {(text: string) => void} announce
 * @param {import("./student.js").StudentHost} host
 */
export function blueprintForm(exercise, stored, change, announce, host) {
  return exercise.buildsOn ? connectedSheet(exercise, stored, change, host) : contractOfOnesOwn(exercise, stored, change, announce);
}
