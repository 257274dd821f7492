// Saving for the teacher's pages: in order, again after a failure, and once more as the page closes.

const RETRY_MS = 2000;
const PAUSE_MS = 400;
const PATIENCE_MS = 60_000;
const KEEPALIVE_BYTES = 16_000; // browsers allow 64 kB for all such requests together

/** The server said no, and asking again won't help. */
export class Refusal extends Error {}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${selector}`);
}

/**
 * Ask the server, and throw its message if it says no.
 * @param {string} address
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
export async function call(address, options) {
  const headers = {
    Accept: "application/json",
    "X-XSRFToken": decodeURIComponent(document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? ""),
    "X-Aurora-Curso": document.body.dataset.course ?? "",
  };
  const response = await fetch(address, { cache: "no-store", headers, ...options }).catch(() => {
    throw new Error("Sem resposta. Veja se o painel ainda está aberto no terminal.");
  });
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  const message = reply?.message ?? "Abra de novo o endereço que aparece no terminal.";
  throw [400, 404, 409].includes(response.status) ? new Refusal(message) : new Error(message);
}

/**
 * @param {string} method
 * @param {string} address
 * @param {object} [content]
 */
export function request(method, address, content) {
  const body = content && JSON.stringify(content);
  const keepalive = method !== "GET" && (body?.length ?? 0) < KEEPALIVE_BYTES;
  return call(address, { method, body, keepalive, signal: AbortSignal.timeout(PATIENCE_MS) });
}

export class Outbox {
  /** @type {Map<string, () => Promise<void>>} */
  #jobs = new Map();
  /** @type {Promise<boolean> | null} */
  #running = null;
  #timer = 0;
  #failed = false;
  #status = find("#saving", HTMLElement);
  /** Goes up with each change, so that a reading begun before it can be thrown away. */
  changes = 0;
  /** Whether the page is going away, and a job has time for just one request. */
  closing = false;

  constructor() {
    addEventListener("pageshow", () => (this.closing = false));
    addEventListener("pagehide", () => {
      this.closing = true;
      for (const job of this.#jobs.values()) job().catch(() => {});
    });
    addEventListener("beforeunload", (event) => {
      if (this.idle) return;
      if (this.#failed) event.preventDefault();
      this.flush(); // ahead of the next page's reading
    });
    document.addEventListener("click", (event) => {
      const link = event.target instanceof Element && event.target.closest("a");
      if (!link || this.idle || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.flush().then((saved) => saved && location.assign(link.href));
    });
  }

  get idle() {
    return this.#jobs.size === 0;
  }

  /**
   * Queue a job in place of any that has the same key. Running a job twice must do no harm.
   * @param {string} key
   * @param {() => Promise<void>} job
   * @param {number} delay
   */
  put(key, job, delay = 0) {
    this.changes += 1;
    this.#jobs.set(key, () => job());
    if (!this.#failed) this.#show("Salvando…");
    this.#later(delay);
  }

  /** Run the jobs now, and tell whether all were saved. */
  flush() {
    clearTimeout(this.#timer);
    this.#running ??= this.#run().finally(() => (this.#running = null));
    return this.#running;
  }

  async #run() {
    let refusal = "";
    for (let [next] = this.#jobs; next; [next] = this.#jobs) {
      const [key, job] = next;
      try {
        await job();
      } catch (error) {
        const { message } = /** @type {Error} */ (error);
        if (!(error instanceof Refusal)) {
          this.#show(`NÃO SALVO. ${message} Esta página continua tentando.`, true);
          this.#later(RETRY_MS);
          return false;
        }
        refusal = message;
      }
      if (this.#jobs.get(key) === job) this.#jobs.delete(key);
      this.changes += 1;
      this.#show(refusal ? `NÃO SALVO. ${refusal}` : this.idle ? "Salvo" : "Salvando…", !!refusal);
    }
    document.dispatchEvent(new Event("saved"));
    return !refusal;
  }

  /** @param {number} delay */
  #later(delay) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.flush(), delay);
  }

  /** @param {string} text */
  #show(text, failed = false) {
    this.#failed = failed;
    if (this.#status.textContent !== text) this.#status.textContent = text;
    this.#status.classList.toggle("failed", failed);
  }
}

/**
 * Save a comment as it is typed. The server may answer with another tab's words added to it.
 * @param {Outbox} outbox
 * @param {HTMLTextAreaElement} box
 * @param {{key: string, text: string, seen: string}} comment
 */
export function saveComment(outbox, box, comment) {
  comment.text = box.value;
  const job = async () => {
    const sent = comment.text;
    const address = `${document.body.dataset.api}/comment/${encodeURIComponent(comment.key)}`;
    const saved = (await request("PUT", address, { manual_comment: sent, seen: comment.seen })).manual_comment ?? "";
    if (saved.trim() === sent.trim()) comment.seen = saved;
    else if (comment.text === sent) box.value = comment.text = comment.seen = saved;
  };
  outbox.put(comment.key, job, PAUSE_MS);
}

/**
 * Add a line to a comment, unless it is there.
 * @param {HTMLTextAreaElement} box
 * @param {string} remark
 */
export function reuse(box, remark) {
  if (`\n${box.value}\n`.includes(`\n${remark}\n`)) return;
  box.value = `${box.value.trim()}\n${remark}`.trim();
  box.dispatchEvent(new Event("input"));
}

/**
 * Draw an exercise's saved comments, each under its own number, and the way to save one more.
 * @param {HTMLElement} place
 * @param {Record<string, string>} shortcuts kept up to date here
 * @param {() => {box: HTMLTextAreaElement, answer: string}} target the comment being written
 */
export function drawShortcuts(place, shortcuts, target) {
  /** @type {(label: string, onclick: () => void, more?: object) => HTMLButtonElement} */
  const button = (label, onclick, more) => Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick }, more);
  /** @type {(method: string, content: object) => Promise<void>} */
  const change = async (method, content) => {
    const reply = await request(method, "/revisao/api/prontos", { answer: target().answer, ...content }).catch((error) => error);
    for (const number of reply.shortcuts ? Object.keys(shortcuts) : []) delete shortcuts[number];
    drawShortcuts(place, Object.assign(shortcuts, reply.shortcuts), target);
    if (reply instanceof Error) place.append(Object.assign(document.createElement("strong"), { role: "alert", textContent: reply.message }));
  };
  const saved = Object.entries(shortcuts).map(([number, text]) => {
    const [both, use] = [document.createElement("span"), button(text, () => reuse(target().box, text))];
    use.prepend(Object.assign(document.createElement("kbd"), { textContent: number }));
    both.append(use, button("✕", () => change("DELETE", { number: Number(number) }), { ariaLabel: `Apagar o comentário pronto ${number}` }));
    return both;
  });
  place.replaceChildren(...saved, button("+ Guardar como comentário pronto", () => change("POST", { text: target().box.value }), { className: "keep" }));
}

/**
 * Call back when the teacher returns from another tab, window or page.
 * @param {() => void} refresh
 */
export function onReturn(refresh) {
  addEventListener("focus", refresh);
  window.addEventListener("pageshow", (event) => event.persisted && refresh());
}
