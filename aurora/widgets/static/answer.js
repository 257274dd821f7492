// @ts-check
// The answer cell's grammar, for the widgets and the course's pages. Python's is aurora/notebook/cells.py.

const NAMED_IN_CALL = /aurora\s*\.\s*answer\s*\(\s*["'“”‘’]([\w-]{1,80})/;
const NAMED_IN_COMMENT = /^# Exerc\S{1,4}cio ([\w-]{1,80}): responda/m;
const WHOLE_CALL = /^aurora\.answer\(\s*"[\w-]+",\s*1,\s*([^]*)\)\s*$/m;

/**
 * The text of the cell that holds an answer.
 * @param {string} exercise
 * @param {number} format
 * @param {unknown} value
 */
export function cellSource(exercise, format, value) {
  const wellFormed = (/** @type {unknown} */ part) => (typeof part === "string" ? part.replace(/\p{Surrogate}/gu, "\ufffd") : part);
  const escape = (/** @type {string} */ character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const literal = value == null ? "None" : JSON.stringify(value, (_, part) => wellFormed(part ?? ""), 2);
  return [
    `# Exercício ${exercise}: responda no quadro abaixo.`,
    "import aurora",
    `aurora.answer("${exercise}", ${format}, ${literal.replace(/[\x85\u2028\u2029]/g, escape)})`,
  ].join("\n");
}

/**
 * The exercise that a cell's text answers, even if the text is damaged.
 * @param {string} source
 */
export function exerciseIn(source) {
  return (NAMED_IN_CALL.exec(source) ?? NAMED_IN_COMMENT.exec(source))?.[1] ?? null;
}

/**
 * Tell an answer cell that was turned into Markdown from prose that quotes one.
 * @param {string} source
 */
export function opensAsAnswer(source) {
  return source.search(NAMED_IN_COMMENT) === 0;
}

/**
 * The answer in a cell's text: null when there is none, undefined when the text is damaged.
 * @param {string} source
 * @returns {any}
 */
export function answerIn(source) {
  const literal = WHOLE_CALL.exec(source)?.[1].trim() ?? "";
  try {
    return literal === "None" ? null : JSON.parse(literal);
  } catch {
    return undefined;
  }
}
