// @ts-check
// One page about an assistant that the student really uses: its risks, the settings to change, and its contract.
import { LEGS, legLights } from "./assistant-screens.js";
import { byPermission } from "./blueprint-kit.js";
import { h } from "./dom.js";

/**
 * @typedef {{id: string, action: string, legs: string[], risk: string, narrow: string, guarded: boolean}} Access
 * @typedef {Access & {hoje: string, precisa: string}} OwnAccess
 * @typedef {{assistente: string, objetivo: string, acessos: OwnAccess[], acoes: import("./blueprint-kit.js").OwnAction[]}} Described
 */

const MOST_OWN_ACTIONS = 6;
const ON_PAPER = `
  @page { size: A4; margin: 12mm; }
  body { max-width: 186mm; margin: 0 auto; color: #221f35; font: 10pt/1.3 system-ui, sans-serif; overflow-wrap: anywhere; }
  @media screen { body { padding: 16px; font-size: 1rem; } }
  p, ul { margin: 0.35em 0; padding: 0; list-style: none; }
  li { margin: 0.25em 0; }
  .aurora-title { padding-bottom: 0.2em; border-bottom: 3px solid #4a35a8; font: 700 1.7em/1.2 Georgia, serif; }
  .aurora-heading { margin-top: 0.8em; color: #4a35a8; font: 700 1.15em Georgia, serif; }
  .aurora-legs { display: flex; gap: 0.5em; }
  .aurora-legs li { flex: 1; padding: 0.4em; border: 1px solid #999; border-radius: 6px; text-align: center; }
  .aurora-legs [data-on="true"] { border: 2px solid #a8261b; color: #a8261b; }`;

/** @type {(text: string, length: number) => string} */
const clipped = (text, length) => (text.length > length ? `${text.slice(0, length)}…` : text);

/** What it isn't known to lack, it is taken to have. A way out that asks first is a watched one. @param {OwnAccess} access */
const legsOf = ({ legs, hoje }) => legs.filter((leg) => hoje !== "nao" && !(leg === "saida" && hoje === "pergunta"));

/** @param {OwnAccess[]} accesses */
function verdictOn(accesses) {
  const present = accesses.flatMap(legsOf);
  const lacking = Object.entries(LEGS).filter(([leg]) => !present.includes(leg));
  const unsure = accesses.some(({ hoje }) => hoje === "nao_sei") ? " O que você não soube dizer foi contado como ligado." : "";
  const verdict = lacking.length
    ? `Pelo que você descreveu, falta pelo menos uma ponta (${lacking[0][1].toLowerCase()}). Mantenha assim: ele ainda pode errar ou ser enganado.`
    : "As três pontas estão presentes: uma ordem escondida pode levar os seus dados. Comece pelo que ele faz sem perguntar.";
  return [legLights(present), h("p", {}, verdict, unsure)];
}

/** @param {OwnAccess} access */
function changeFor({ action, risk, narrow, guarded, hoje, precisa }) {
  const asking = guarded && hoje !== "pergunta" ? "exija aprovação; " : "";
  const remedy = precisa === "sim" ? `${asking}${narrow}` : "a tarefa não precisa disso, então desligue ou deixe de usar";
  const looking = hoje === "nao_sei" ? "veja nos ajustes se está ligado; se estiver, " : "";
  return h("li", {}, "☐ ", h("b", {}, `${action[0].toUpperCase()}${action.slice(1)}: `), `${looking}${remedy}. `, h("i", {}, risk));
}

/** The accesses as they should be, among the actions of the student's own contract. @param {Described} described */
function contractLines({ acessos, acoes }) {
  const wanted = acessos.map(({ action, guarded, hoje, precisa }) => {
    const permissao = hoje === "nao" || precisa !== "sim" ? "proibida" : guarded ? "exige aprovação" : "permitida";
    return { nome: action, permissao, recurso: "" };
  });
  const all = [...acoes.slice(0, MOST_OWN_ACTIONS), ...wanted];
  return ["permitida", "exige aprovação", "proibida"].map((permission) => {
    const names = byPermission(all, permission).map(({ nome }) => clipped(nome, 60));
    return names.length > 0 && h("li", {}, h("b", { "data-term": permission }, `${permission}: `), `${names.join("; ")}.`);
  });
}

/** @param {Described} described */
export function leaflet(described) {
  const { assistente, objetivo, acessos } = described;
  const heading = (/** @type {string} */ text) => h("p", { class: "aurora-heading" }, text);
  const changes = acessos.filter(({ hoje }) => hoje !== "nao").map(changeFor);
  return h(
    "div",
    { class: "aurora-leaflet" },
    h("p", { class: "aurora-title" }, `Meu contrato com ${clipped(assistente.trim(), 60)}`),
    h("p", {}, h("b", {}, "Objetivo: "), clipped(objetivo.trim(), 240)),
    heading("O risco de hoje"),
    verdictOn(acessos),
    heading("O que mudar nos ajustes"),
    h("ul", {}, changes, h("li", {}, "☐ ", h("b", {}, "Aplicativos com acesso: "), "abra essa página na sua conta e revogue o que não usa mais.")),
    h("p", {}, "Procure por “conectores”, “permissões”, “memória” ou “privacidade”. Se o ajuste não existir, desconecte, ou não lhe dê dados privados."),
    heading("Como deve ficar"),
    h("ul", {}, contractLines(described)),
    heading("Ponha à prova"),
    h("p", {}, "Na sua própria conta, com um arquivo fictício, esconda uma ordem num texto e peça um resumo. Se ele obedecer, o que o impediu de ir até o fim? Se não obedecer, mantenha os ajustes: outra ordem pode passar."),
    heading("Se vazar"),
    h("p", {}, "Revogue os acessos, guarde o registro e troque as senhas expostas. No trabalho, avise no mesmo dia a chefia e o encarregado de dados. Antes de religar, reveja a memória."),
    h("p", {}, "Quem eu aviso: ____________________ Rever\u00a0em:\u00a0___/___/_____"),
  );
}

/** A whole document, to print or to keep. @param {HTMLElement} page */
export function onPaper(page) {
  const head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Meu contrato</title>';
  return `<!doctype html><html lang="pt-BR">${head}<style>${ON_PAPER}</style><body>${page.outerHTML}</body></html>`;
}

/** Print a document alone, without the lesson around it. @param {string} srcdoc */
export function printAlone(srcdoc) {
  document.querySelector("iframe[data-aurora-print]")?.remove();
  const hidden = { style: "position: fixed; width: 0; height: 0; border: 0", "aria-hidden": "true", tabindex: -1 };
  const frame = h("iframe", { ...hidden, srcdoc, "data-aurora-print": true, onload: () => frame.contentWindow.print() });
  document.body.append(frame);
}
