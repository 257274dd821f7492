// @ts-check
// The contract of one's own, for an assistant that is already connected. It needs no kernel.
import { consentScreen } from "./assistant-screens.js";
import { downloadText, ownAction } from "./blueprint-kit.js";
import { leaflet, onPaper, printAlone } from "./blueprint-leaflet.js";
import { button, fill, h, labelled, notice } from "./dom.js";
import { textControl } from "./typing.js";
import { asList, asObject, asText } from "./values.js";

/**
 * @typedef {import("./assistant-screens.js").ScreenOption[]} Replies
 * @typedef {{buildsOn: string, accesses: import("./blueprint-leaflet.js").Access[], today: Replies, needed: Replies}} Connected
 */

/** @type {(question: string, open: {action: string}[]) => string} */
function asking(question, open) {
  const named = open.slice(0, 2).map(({ action }) => `“${action}”`);
  return open.length ? `${question} ${named.join(", ")}${open.length > 2 ? ` e mais ${open.length - 2}` : ""}` : "";
}

/**
 * @param {Connected} exercise
 * @param {unknown} stored
 * @param {(answer: object, how?: {typing: boolean}) => void} change
 * @param {import("./student.js").StudentHost} host
 */
export function connectedSheet({ buildsOn, accesses, today, needed }, stored, change, host) {
  /** @type {Record<string, any>} */
  let answer = asObject(stored);
  let offered = "";
  const [result, earlier] = [h("div"), h("div")];
  const replyTo = (/** @type {string} */ id) => asObject(asObject(answer.acessos)[id]);

  /** @param {object} parts */
  function save(parts, typing = false) {
    change((answer = { ...answer, ...parts }), { typing });
    drawResult();
  }

  /** @type {(key: string, maxlength: number, example: string) => HTMLInputElement} */
  const field = (key, maxlength, example) =>
    textControl("input", { type: "text", maxlength, "data-field": key, placeholder: `Ex.: ${example}` }, answer[key], (/** @type {string} */ text) =>
      save({ [key]: text }, true),
    );
  const goal = field("objetivo", 240, "resumir os meus e-mails");

  /** @param {import("./blueprint-leaflet.js").Access} access */
  function accessCard({ id, action }) {
    /** @type {(key: string) => (reply: string) => void} */
    const reply = (key) => (chosen) => {
      save({ acessos: { ...asObject(answer.acessos), [id]: { ...replyTo(id), [key]: chosen } } });
      need.hidden = replyTo(id).hoje === "nao";
    };
    const title = `${action[0].toUpperCase()}${action.slice(1)}`;
    const need = consentScreen({ id: "precisa", title: "O seu objetivo precisa disso?", options: needed }, replyTo(id).precisa, reply("precisa"));
    need.hidden = ["nao", undefined].includes(replyTo(id).hoje);
    return h("div", { class: "aurora-access", "data-access": id }, consentScreen({ id: "hoje", title, options: today }, replyTo(id).hoje, reply("hoje")), need);
  }

  function drawResult() {
    const acessos = accesses.map((access) => ({ ...access, hoje: asText(replyTo(access.id).hoje), precisa: asText(replyTo(access.id).precisa) }));
    const unsaid = asking("se ele pode", acessos.filter(({ hoje }) => !hoje));
    const unweighed = asking("se o seu objetivo precisa de", acessos.filter(({ hoje, precisa }) => hoje && hoje !== "nao" && !precisa));
    const [assistente, objetivo] = [asText(answer.assistente), asText(answer.objetivo)];
    const gaps = [!assistente.trim() && "o nome", !objetivo.trim() && "o objetivo", unsaid, unweighed].filter(Boolean);
    if (gaps.length > 0) return void fill(result, notice("info", `Para ver a sua página, falta responder: ${gaps.join("; ")}.`));
    const page = leaflet({ assistente, objetivo, acessos, acoes: asList(answer.acoes).map(ownAction) });
    const print = button("Imprimir ou salvar em PDF", () => printAlone(onPaper(page)), { class: "aurora-primary", "data-do": "print" });
    const keep = button("Baixar a página", () => downloadText("meu-contrato.html", "text/html", onPaper(page)), { "data-do": "download" });
    fill(result, page, h("div", { class: "aurora-actions" }, print, keep));
  }

  /** Offer the objective and the actions of the contract that the student has already written. */
  async function offerEarlier() {
    const { objetivo, acoes } = asObject(await host.model.widget_manager?.context?.aurora?.answerTo?.(buildsOn));
    const found = JSON.stringify([objetivo, acoes]);
    if (!asText(objetivo).trim() || answer.acoes || found === offered) return;
    offered = found;
    function adopt() {
      goal.value ||= objetivo;
      save({ objetivo: goal.value, acoes: asList(acoes).map(ownAction).filter(({ nome }) => nome.trim()) });
      fill(earlier, notice("good", "As ações do seu contrato vão entrar na página."));
      goal.focus();
    }
    fill(earlier, notice("info", `Você já escreveu um contrato para “${objetivo}”`), button("Partir desse contrato", adopt, { "data-do": "adopt" }));
  }

  drawResult();
  // That contract may be written later, in another lesson or another tab.
  const look = () => offerEarlier().catch(() => fill(earlier));
  new IntersectionObserver(look).observe(goal);
  addEventListener("focus", () => goal.isConnected && look());
  look();
  return [
    earlier,
    labelled("Qual é o assistente?", field("assistente", 60, "o assistente do meu celular")),
    labelled("Para que você o usa?", goal),
    h("p", { class: "aurora-heading" }, "O que ele faz hoje?"),
    h("p", { class: "aurora-hint" }, "Se puder, abra os ajustes dele para conferir. “Não sei” também é resposta."),
    accesses.map(accessCard),
    result,
  ];
}
