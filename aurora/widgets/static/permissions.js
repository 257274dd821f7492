// @ts-check
// The three things that a contract can say of an action.
import { radios } from "./dom.js";

/**
 * @param {string} legend
 * @param {unknown} chosen
 * @param {(permission: string) => void} onpick
 */
export function permissionRadios(legend, chosen, onpick) {
  const options = ["permitida", "exige aprovação", "proibida"].map((id) => ({ id, text: id }));
  return radios(legend, options, chosen, onpick, { "data-field": "permissao" });
}
