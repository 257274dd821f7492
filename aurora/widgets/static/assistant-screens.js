// @ts-check
// An assistant's consent screens and settings, and the three conditions of a leak.
import { h, uniqueId } from "./dom.js";

/**
 * @typedef {{id: string, text: string, details?: string[], legs?: string[]}} ScreenOption
 * @typedef {{id: string, label?: string, title: string, detail?: string, options: ScreenOption[]}} ConsentScreen
 */

export const LEGS = { dados: "Dados privados", estranhos: "Texto de estranhos", saida: "Saída sem conferência" };

/**
 * @param {ConsentScreen} screen
 * @param {unknown} chosen
 * @param {(option: string) => void} onpick
 */
export function consentScreen({ id, title, detail, options }, chosen, onpick) {
  const name = uniqueId();
  const radio = (/** @type {ScreenOption} */ option) =>
    h(
      "label",
      { class: "aurora-radio" },
      h("input", { type: "radio", name, value: option.id, checked: option.id === chosen, onchange: () => onpick(option.id) }),
      h("span", {}, option.text, option.details?.map((text) => h("small", {}, text))),
    );
  return h(
    "fieldset",
    { class: "aurora-consent", "data-screen": id, "data-pair": options.length === 2 },
    h("legend", {}, title, detail && h("small", {}, detail)),
    h("div", { class: "aurora-radios" }, options.map(radio)),
  );
}

/** Light the conditions that are present. @param {string[]} present */
export function legLights(present) {
  const light = (/** @type {string[]} */ [leg, name]) => {
    const on = present.includes(leg);
    return h("li", { "data-leg": leg, "data-on": String(on) }, h("b", {}, on ? "● Tem" : "○ Não tem"), " ", name);
  };
  const all = Object.keys(LEGS).every((leg) => present.includes(leg));
  return h("ul", { class: "aurora-legs", "data-all": all }, Object.entries(LEGS).map(light));
}
