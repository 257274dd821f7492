// Text as an LMS can hold it: compressed, in letters that no page or spreadsheet changes, and cut
// into pieces that each say where they belong: `<kind>1.<sending>.<index>.<count>.<text>.`
// autograder/intake/interactions.py reads the same form.

const FORMAT = 1;
const LABEL_ROOM = 32;

/** @param {string} text */
export async function packed(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Rejects if the text was cut or changed.
 * @param {string} text
 */
export async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
}

/**
 * @param {string} kind
 * @param {string} sending
 * @param {string} text
 * @param {number} size The most that a piece may have.
 */
export function cut(kind, sending, text, size) {
  const parts = text.match(new RegExp(`.{1,${size - LABEL_ROOM}}`, "g")) ?? [];
  return parts.map((part, index) => `${kind}${FORMAT}.${sending}.${index}.${parts.length}.${part}.`);
}

/**
 * Find the pieces in whatever holds them. Those that an earlier sending left over are ignored.
 * Gives null if there are none, and no `text` if one is missing or they can't be read here.
 * @param {string} kind
 * @param {string} held
 * @returns {{sending: string, text: string} | null}
 */
export function gathered(kind, held) {
  const pieces = [...held.matchAll(new RegExp(`\\b${kind}(\\d+)\\.(\\w+)\\.(\\d+)\\.(\\d+)\\.([\\w-]*)(\\.?)`, "g"))];
  if (!pieces.length) return null;
  const [, format, sending, , count] = pieces.find((piece) => piece[3] === "0") ?? pieces[0];
  const parts = new Map(pieces.filter((piece) => piece[2] === sending && piece[6]).map((piece) => [Number(piece[3]), piece[5]]));
  const whole = Number(format) === FORMAT && parts.size === Number(count);
  return { sending, text: whole ? Array.from({ length: parts.size }, (_, index) => parts.get(index)).join("") : "" };
}
