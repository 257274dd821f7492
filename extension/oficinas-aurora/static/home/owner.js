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
  const signer = owner ?? current;
  const outcome = signer
    ? `Se você continuar, tudo o que for entregue daqui sairá em nome de ${signer.name}.`
    : "Se você continuar, as respostas dele passam a contar como suas.";
  const body = [element("p", {}, sentences.join(" ")), element("p", {}, element("b", {}, outcome))];
  const choices = { cancel: "Cancelar", go: "É meu, continuar" };
  return (await ask("Este arquivo é seu?", body, choices)) === "go";
}

/**
 * Ask about the answers that are here under another name. Gives "theirs", "mine" or null.
 * @param {Student} current
 * @param {string[]} titles Of the exercises whose answers here aren't in the file.
 */
export async function askAboutLeftovers(current, titles) {
  const body = [
    element("p", {}, `Estas respostas estão aqui em nome de ${named(current)}, e não são as do arquivo:`),
    element("ul", {}, titles.map((title) => element("li", {}, title))),
    element("p", {}, "Se você as tirar por engano, toque em “Desfazer a restauração”."),
  ];
  const choices = { theirs: "Não são minhas: ficar só com o arquivo", mine: "Também são minhas", cancel: "Cancelar" };
  const choice = await ask("E as respostas que já estão aqui?", body, choices);
  return choice === "cancel" ? null : choice;
}

/**
 * Ask before undoing a restore that changed the name, since answers given after it stay.
 * @param {Student} before
 */
export async function confirmReturn(before) {
  const text =
    `As respostas voltam a ser as de antes, e o nome volta a ser ${named(before)}. ` +
    "O que foi respondido depois da restauração fica, e também sairá com esse nome.";
  const choices = { cancel: "Cancelar", undo: "Desfazer e voltar a esse nome" };
  return (await ask("Voltar ao nome anterior?", element("p", {}, text), choices)) === "undo";
}
