// Keeping the whole course on this device, saying how far that has got, and the home screen's icon.
import { config } from "../home/page.js";
import { Outdated, addressOf, file, isKept, keep, switchOver } from "./files.js";

const SLASHLESS = config.baseUrl.slice(0, -1);
const STATES = {
  keeping: "Guardando o curso neste aparelho, para usar sem internet…",
  ready: "✓ Pronto para usar sem internet.",
  unable: "Aqui o curso precisa de internet: este navegador não o deixa guardado.",
  outdated: "Há uma versão nova do curso. Recarregue a página: as suas respostas continuam aqui.",
};

/** @param {keyof typeof STATES} state */
function show(state) {
  const status = /** @type {HTMLElement} */ (document.getElementById("offline"));
  if (status.dataset.state !== state) [status.dataset.state, status.textContent] = [state, STATES[state]];
  return status;
}

/**
 * Download what this device still lacks: the lessons first, and then Python.
 * @param {Promise<unknown>} quiet Resolves when the student is waiting for nothing else.
 */
export async function keepCourse(quiet) {
  try {
    show("keeping");
    const serving = await registered();
    const kept = serving && ((await isKept()) || (await quiet.then(download)));
    show(kept ? "ready" : "unable");
  } catch (error) {
    show(error instanceof Outdated ? "outdated" : "unable");
  }
}

/**
 * Inside an LMS, get the lessons for this visit, so that it goes on if the connection drops.
 * @param {Promise<unknown>} quiet
 */
export async function fetchLessons(quiet) {
  await quiet;
  const names = Object.keys(config.files).filter((name) => name.startsWith(config.folders.lessons) && !/(\.ipynb|\/notebooks\.json)$/.test(name));
  for (const name of names) await file(name).catch(() => {});
}

async function download() {
  const names = Object.keys(config.files);
  const isPython = (/** @type {string} */ name) => name.startsWith(config.folders.python);
  const total = Object.values(config.files).reduce((sum, size) => sum + size, 0);
  let done = 0;
  const count = (/** @type {string} */ name) => {
    done += config.files[name];
    show("keeping").style.setProperty("--done", `${(100 * done) / total}%`);
  };
  const lessons = await keep(names.filter((name) => !isPython(name)), count);
  return lessons && (await keep(names.filter(isPython), count)) && switchOver();
}

/** Whether a service worker stands ready to open the course with no connection. */
async function registered() {
  const { serviceWorker } = navigator;
  if (!serviceWorker) return false;
  const script = addressOf("service-worker.js");
  for (let tries = 0; ; tries += 1) {
    try {
      const { scope = "" } = (await serviceWorker.getRegistration(config.baseUrl)) ?? {};
      if (![config.baseUrl, SLASHLESS].includes(scope)) await serviceWorker.register(script, { scope: await widestScope(script) });
      return Boolean(await serviceWorker.ready);
    } catch (error) {
      if (!(error instanceof TypeError)) return false; // refused, and not just cut off
      await new Promise((resolve) => setTimeout(resolve, Math.min(30_000, 1000 * (tries + 1))));
    }
  }
}

/**
 * The site's address without its last slash is beyond a service worker, unless the host allows it.
 * Elsewhere, asking for it once lets the browser remember the host's redirection.
 * @param {string} script
 */
async function widestScope(script) {
  const allowed = (await fetch(script, { method: "HEAD" })).headers.get("Service-Worker-Allowed");
  if (allowed && SLASHLESS.startsWith(new URL(allowed, script).href)) return SLASHLESS;
  fetch(SLASHLESS).catch(() => {});
  return config.baseUrl;
}

/** Offer the browser's own "add to home screen", where it has one. */
export function offerIcon() {
  const section = /** @type {HTMLElement} */ (document.getElementById("install"));
  const button = /** @type {HTMLElement} */ (section.querySelector("button"));
  section.hidden = matchMedia("(display-mode: standalone)").matches;
  window.addEventListener("appinstalled", () => (section.hidden = true));
  window.addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault(); // or its banner would cover a lesson
    button.hidden = false;
    button.onclick = () => {
      button.hidden = true;
      /** @type {Event & {prompt(): void}} */ (event).prompt();
    };
  });
}
