// Whose work a file is. Nobody's answers take another's name, or give them theirs, unasked.
import { ask, element } from "../dom.js";
import { named } from "./student.js";

/** @import { Student } from "../work/course.js" */

/**
 * Name a file's owner, who is unknown or isn't the student here, and ask whether to go on.
 * @param {Student | null} owner
 * @param {Student | null} current
 */
export async function confirmOwner(owner, current) {
  const sentences = [
    owner ? `O arquivo é de ${named(owner)}.` : "O arquivo não diz de quem é.",
    current ? `Aqui quem estuda é ${named(current)}.` : "Aqui ainda não há um nome guardado.",
  ];
  const signer = current?.login ? current : (owner ?? current);
  const outcome = signer
    ? `Se você continuar, tudo o que for entregue daqui sairá em nome de ${signer.name}.`
    : "Se você continuar, as respostas dele passam a contar como suas.";
  const body = [element("p", {}, sentences.join(" ")), element("p", {}, element("b", {}, outcome))];
  const choices = { cancel: "Cancelar", go: "É meu, continuar" };
  return (await ask("Este arquivo é seu?", body, choices)) === "go";
}

/**
 * Ask about the answers that are here under another name, or under none. Gives "theirs", "mine" or null.
 * @param {Student | null} current
 * @param {string[]} titles Of the exercises whose answers here aren't in the file.
 * @param {boolean} apart Whether they can stay where they are, for their owner.
 */
export async function askAboutLeftovers(current, titles, apart) {
  const body = [
    element("p", {}, `Estas respostas estão aqui ${current ? `em nome de ${named(current)}` : "sem nome"}, e não são as do arquivo:`),
    element("ul", {}, titles.map((title) => element("li", {}, title))),
    element("p", {}, apart ? "Se não são suas, elas ficam guardadas à parte." : "Se você as tirar por engano, toque em “Desfazer a restauração”."),
  ];
  const choices = { theirs: "Não são minhas: ficar só com o arquivo", mine: "Também são minhas", cancel: "Cancelar" };
  const choice = await ask("E as respostas que já estão aqui?", body, choices);
  return choice === "cancel" ? null : choice;
}

/**
 * Ask before a name replaces the one that the answers here were given under.
 * @param {Student} current
 * @param {Student} typed
 * @param {boolean} apart Whether someone else can start apart here.
 * @returns {Promise<string | null>} "mine" or "theirs", if not called off.
 */
export async function askAboutNewName(current, typed, apart) {
  const body = [
    element("p", {}, `As respostas que estão aqui são de ${named(current)}, e você escreveu ${named(typed)}.`),
    element("p", {}, `Se você é outra pessoa, ${apart ? "comece à parte: elas ficam como estão" : "cancele e abra o curso em outra pasta"}.`),
  ];
  const choices = {
    ...(apart && { theirs: "Sou outra pessoa: começar à parte" }),
    mine: "São minhas: só estou corrigindo os meus dados",
    cancel: "Cancelar",
  };
  return ask("Estas respostas são suas?", body, choices);
}

/**
 * Ask about a file that comes from another course, or was made for another task.
 * @param {string} origin
 */
export async function confirmOrigin(origin) {
  const text = `${origin} Os exercícios podem ter o mesmo nome e ser diferentes.`;
  const choices = { cancel: "Cancelar", go: "Trazer as respostas assim mesmo" };
  return (await ask("Este arquivo é daqui?", element("p", {}, text), choices)) === "go";
}

/**
 * @param {number} count Of the answers that the restore changed.
 * @param {Student | null | false} before The name to go back to, or false if it stays.
 */
export async function confirmUndo(count, before) {
  const sentences = [
    count > 0 && `${count === 1 ? "A resposta que veio do arquivo volta" : `As ${count} respostas que vieram do arquivo voltam`} a ser como antes, até em branco.`,
    before !== false && (before ? `O nome volta a ser ${named(before)}.` : "O nome do arquivo sai daqui."),
    "O que você respondeu depois fica. Se mudar de ideia, toque em “Refazer a restauração”.",
  ];
  const body = element("p", {}, sentences.filter(Boolean).join(" "));
  return (await ask("Desfazer a restauração?", body, { cancel: "Cancelar", undo: "Sim, desfazer" })) === "undo";
}
