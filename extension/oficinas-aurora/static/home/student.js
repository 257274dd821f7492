// The student's name and id, which are stamped on every notebook so that they travel with the work.
import { canonical } from "../work/cells.js";

const ID = /^[\p{L}\p{N}][\p{L}\p{N}._@/-]{0,63}$/u;

export function studentOf(notebook) {
  const { name, id } = notebook?.metadata?.aurora?.student ?? {};
  return typeof name === "string" && typeof id === "string" && name && id ? { name, id } : null;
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
  return store.exclusively(path, async () => {
    const notebook = await store.read(path);
    if (!notebook) throw new Error(`O arquivo ${path} não está mais na pasta do curso.`);
    const before = canonical(notebook);
    change(notebook);
    if (canonical(notebook) !== before) await store.write(path, notebook);
  });
}

export async function stamp(store, units, student) {
  const lessons = units.flatMap((unit) => unit.lessons);
  const readable = lessons.filter((lesson) => lesson.notebook);
  if (!readable.length) throw new Error(lessons[0].problem);
  const sign = ({ metadata }) => (metadata.aurora = { ...metadata.aurora, student });
  await Promise.all(readable.map((lesson) => update(store, lesson.path, sign)));
}
