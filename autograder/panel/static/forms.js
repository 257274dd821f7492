// Sending a form without leaving it, so that a refusal shows beside what the teacher typed.

import { call } from "./saving.js";

const LARGEST = Number(document.body.dataset.largest);

/** @type {Set<HTMLFormElement>} */
const edited = new Set();

/**
 * @param {HTMLFormElement} form
 * @param {string} text
 * @param {string} tone
 */
function tell(form, text, tone = "") {
  form.querySelector(":scope > [data-told]")?.remove();
  if (!text) return;
  const notice = Object.assign(document.createElement("p"), { className: `notice ${tone}`, textContent: text });
  notice.dataset.told = "";
  notice.setAttribute("role", tone ? "alert" : "status");
  form.append(notice);
  notice.scrollIntoView({ block: "nearest" });
}

/**
 * Send each chosen file with its own time, which orders hand-ins. Return the batch's name.
 * @param {HTMLFormElement} form
 * @param {File[]} files
 */
async function upload(form, files) {
  const large = files.find(({ size }) => size > LARGEST);
  if (large) throw new Error(`“${large.name}” passa do limite de ${LARGEST / 2 ** 30} GB. Divida-o em zips menores.`);
  const lote = `${new Date().toISOString().slice(0, 10)}-${crypto.randomUUID().slice(0, 8)}`;
  for (const [n, file] of files.entries()) {
    tell(form, `Enviando “${file.name}” (${n + 1} de ${files.length})…`);
    await file.slice(0, 1).arrayBuffer().catch(() => {
      throw new Error(`Não consegui ler “${file.name}”. Se é uma pasta, compacte-a em um zip.`);
    });
    const query = new URLSearchParams({ lote, numero: `${n + 1}`, nome: file.name, data: `${file.lastModified}` });
    await call(`/api/arquivo?${query}`, { method: "PUT", body: file });
  }
  return lote;
}

/** @param {string} address */
function go(address) {
  const next = new URL(address, location.href);
  if (next.pathname !== location.pathname) return location.assign(next);
  if (!next.hash && !document.querySelector(".case")) sessionStorage.setItem("scroll", String(scrollY));
  history.replaceState(null, "", next);
  history.scrollRestoration = "manual";
  location.reload();
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
  const body = new URLSearchParams([...new FormData(form, button)].map(([name, value]) => [name, String(value)]));
  const chooser = form.querySelector("input[type=file]");
  const slow = setTimeout(() => chooser || tell(form, "Salvando…"), 700);
  form.ariaBusy = "true";
  tell(form, "");
  try {
    if (chooser instanceof HTMLInputElement) body.set("lote", await upload(form, [...(chooser.files ?? [])]));
    const reply = await call(button?.getAttribute("formaction") ?? form.action, { method: "POST", body });
    edited.delete(form);
    if (reply.go) go(reply.go);
    if (reply.go && !edited.size) return; // else the teacher may stay, to save another form
    tell(form, reply.go ? "Salvo." : "");
    for (const output of reply.html ? form.querySelectorAll("output") : []) output.innerHTML = reply.html;
  } catch (error) {
    tell(form, /** @type {Error} */ (error).message, "bad");
    if (chooser instanceof HTMLInputElement && "send" in chooser.dataset) chooser.value = "";
  } finally {
    clearTimeout(slow);
  }
  form.ariaBusy = null;
}

/**
 * Show the parts of a form that go with what is chosen in it: `data-when="name=value"`.
 * @param {HTMLFormElement} form
 */
function reveal(form) {
  const values = new FormData(form);
  for (const part of form.querySelectorAll("[data-when], [data-unless]")) {
    const when = part.getAttribute("data-when");
    const [name = "", value] = (when ?? part.getAttribute("data-unless") ?? "").split("=");
    if (values.has(name)) part.toggleAttribute("hidden", (values.get(name) === value) === (when === null));
  }
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  event.preventDefault();
  const question = submitter?.dataset.confirm;
  if (!document.querySelector("form[aria-busy]") && (!question || confirm(question))) send(form, submitter);
});
// The second click of a double click could land on the next page, and decide what nobody has read.
document.addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest("form button");
  if (button && event.detail > 1) event.preventDefault();
});
document.addEventListener("input", ({ target }) => {
  const form = target instanceof Element && target.closest("form");
  if (!form) return;
  if (form.matches(".guarded")) edited.add(form);
  reveal(form);
});
document.addEventListener("change", ({ target }) => {
  if (target instanceof Element && target.matches("[data-send], .filters :is(select, [type=checkbox])")) {
    target.closest("form")?.requestSubmit();
  }
});
for (const button of document.querySelectorAll("[data-add]")) {
  const template = button.closest("section")?.querySelector("template");
  button.addEventListener("click", () => {
    template?.before(template.content.cloneNode(true));
    template?.previousElementSibling?.querySelector("textarea")?.focus();
  });
}
addEventListener("beforeunload", (event) => edited.size && event.preventDefault());
for (const form of document.forms) reveal(form);

const scrolled = sessionStorage.getItem("scroll");
sessionStorage.removeItem("scroll");
if (scrolled) scrollTo(0, Number(scrolled));
history.scrollRestoration = "auto";
