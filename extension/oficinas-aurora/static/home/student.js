// The student's name and id, which are stamped on every notebook so that they travel with the work.
import { canonical } from "../work/cells.js";
import { lessonsOf } from "../work/course.js";

const ID = /^[\p{L}\p{N}][\p{L}\p{N}._@/-]{0,63}$/u;

export function studentOf(notebook) {
  const { name, id, login } = notebook?.metadata?.aurora?.student ?? {};
  return typeof name === "string" && typeof id === "string" && name && id ? { name, id, ...(login === true && { login }) } : null;
}

export function named({ name, id, login = false }) {
  return `${name} (${login ? "usuário" : "matrícula"} ${id})`;
}

/** Whether two names and ids differ in no more than capitals, accents and punctuation. */
export function samePerson(one, other) {
  if (!one || !other) return !one && !other;
  return loosely(one.id) === loosely(other.id) && loosely(one.name) === loosely(other.name);
}

export function loosely(text) {
  return String(text).normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** Tidy what was typed. Gives `{student}`, or the `field` at fault and a `message`. */
export function validate(name, id) {
  const tidy = (text) => text.normalize("NFC").replace(/\p{Cf}/gu, "").replace(/\s+/g, " ").trim();
  const student = { name: tidy(name), id: tidy(id) };
  if (!/\p{L}/u.test(student.name)) return { field: "name", message: "Escreva o seu nome." };
  if (!student.id) return { field: "id", message: "Escreva a sua matrícula." };
  if (!ID.test(student.id)) {
    const message = "Escreva a matrícula sem espaços, só com letras, números, ponto ou hífen.";
    return { field: "id", message };
  }
  return { student };
}

/** Read, change and store one notebook, while no other tab can. */
export function update(store, path, change) {
  return store.exclusively(async () => {
    const notebook = await store.read(path);
    if (!notebook) throw new Error(`O arquivo ${path} não está mais na pasta do curso.`);
    const before = canonical(notebook);
    change(notebook);
    if (canonical(notebook) !== before) await store.write(path, notebook);
  });
}

/** Put a student's name on every lesson that can be read or, given null, take it off. */
export async function stamp(store, course, student) {
  const signing = lessonsOf(course).map(async ({ path }) => {
    let read = false;
    const sign = ({ metadata }) => {
      read = true;
      metadata.aurora = { ...metadata.aurora, student: student ?? undefined };
    };
    return update(store, path, sign).catch((error) => (read ? Promise.reject(error) : error));
  });
  const unreadable = await Promise.all(signing);
  if (unreadable.every(Boolean)) throw unreadable[0] ?? new Error("Não há cadernos na pasta do curso.");
}
