// What every page of the panel does: its forms, "Ocultar nomes", and following the server's state.

import "./forms.js";
import { find, onReturn, Refusal, request } from "./saving.js";

const WORKING_MS = 400;
const LAGGING_MS = 1500;

/** @typedef {{id: string, title: string, stage: string, done: number, total: number | null}} Job */

const followed = document.querySelector("#job");
let timer = 0;

/**
 * Show a job's progress. Once it has ended, its address has the outcome.
 * @param {Job | undefined} job
 */
function drawJob(job) {
  if (!job) return location.reload();
  const [stage, bar] = [find("#stage", HTMLElement), find("progress", HTMLProgressElement)];
  if (stage.textContent !== job.stage) stage.textContent = job.stage;
  if (job.total) Object.assign(bar, { max: job.total, value: job.done });
  else bar.removeAttribute("value");
  find("#amount", HTMLElement).textContent = job.total ? `${job.done} de ${job.total}` : job.done ? `${job.done} até agora` : "";
}

async function follow() {
  /** @type {{waiting: number, status: string, lagging: boolean, jobs: Job[]} | false | null} */
  const state = await request("GET", "/api/estado").catch((error) => (error instanceof Refusal ? false : null));
  clearTimeout(timer);
  if (state === false && followed) return location.reload(); // the job has opened another course
  if (!state) {
    if (followed) find("#stage", HTMLElement).textContent = "Sem resposta. Veja se o painel ainda está aberto no terminal.";
    if (followed) timer = window.setTimeout(follow, LAGGING_MS);
    return;
  }
  const [lag, waiting] = [find("#lag", HTMLElement), document.querySelector("#waiting")];
  const [running] = followed ? [] : state.jobs;
  const link = running && Object.assign(document.createElement("a"), { href: `/andamento/${running.id}` });
  link?.append(`${running?.title}…`);
  if (lag.textContent !== (link?.textContent ?? state.status)) lag.replaceChildren(link ?? state.status);
  lag.classList.toggle("failed", !!state.status && !state.lagging);
  if (waiting) Object.assign(waiting, { textContent: state.waiting, hidden: !state.waiting });
  const job = state.jobs.find(({ id }) => id === followed?.getAttribute("data-job"));
  if (followed) drawJob(job);
  if (job || running || state.lagging) timer = window.setTimeout(follow, job ? WORKING_MS : LAGGING_MS);
}

/** Redraw the totals after a mark or a comment was saved. */
async function redraw() {
  if (!document.querySelector("[data-live]")) return;
  const response = await fetch(location.href).catch(() => null);
  const fresh = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  for (const part of fresh.querySelectorAll("[data-live]")) document.getElementById(part.id)?.replaceWith(part);
}

const address = new URL(location.href);
for (const name of ["token", "feito", "editado", "aviso"]) address.searchParams.delete(name);
if (address.search !== location.search) history.replaceState(null, "", address);

document.querySelector("#nameless")?.addEventListener("change", ({ target }) => {
  const hidden = target instanceof HTMLInputElement && target.checked;
  document.cookie = `aurora-nameless=${Number(hidden)}; path=/; max-age=31536000; samesite=strict`;
  location.reload();
});
document.querySelector(".toast .close")?.addEventListener("click", () => document.querySelector(".toast")?.remove());
document.addEventListener("saved", () => {
  clearTimeout(timer);
  timer = window.setTimeout(() => Promise.all([redraw(), follow()]), WORKING_MS);
});
// A file dropped beside its place would open in the tab, over the panel.
for (const name of ["dragover", "drop"]) {
  document.addEventListener(name, (event) => event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement || event.preventDefault());
}
onReturn(follow);
follow();
