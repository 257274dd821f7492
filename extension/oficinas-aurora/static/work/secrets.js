// A key to a paid model that a student pastes into a cell stays in the open tab: it is taken out of
// all that is stored, sent or downloaded.

const PREFIXED = /(^|[^\w+/-])(?:sk-|gsk_|hf_|xai-|pplx-|nvapi-|csk-|gh[pous]_|github_pat_|AIza)[\w-]{16,}/g;
// Other providers' keys have no prefix, and are known by what they are given to.
const ASSIGNED = /((?:api_?key|token|secret|chave)\w*["'\]\s]*[=:,]\s*["']?|Bearer )(?=[\w.-]*\d)(?=[\w.-]*[a-z])[a-z\d.-]{30,}/gi;
const REMOVED = "$1CHAVE_REMOVIDA";

/** @param {string} text */
function cleaned(text) {
  return text.replace(PREFIXED, REMOVED).replace(ASSIGNED, REMOVED);
}

/** @param {string} text */
export function holdsSecret(text) {
  return cleaned(text) !== text;
}

/**
 * A copy of a notebook, or of any part of one.
 * @template T
 * @param {T} value
 * @returns {T}
 */
export function withoutSecrets(value) {
  return JSON.parse(JSON.stringify(value, (_, part) => (typeof part === "string" ? cleaned(part) : part)));
}
