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
 * @param {string} method
 * @param {string} address
 * @param {object} [content]
 * @returns {Promise<any>}
 */
export async function request(method, address, content) {
  const body = content && JSON.stringify(content);
  const response = await fetch(address, {
    method,
    body,
    cache: "no-store",
    keepalive: method !== "GET" && (body?.length ?? 0) < KEEPALIVE_BYTES,
    signal: AbortSignal.timeout(PATIENCE_MS),
    headers: { "X-XSRFToken": decodeURIComponent(document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "") },
  }).catch(() => {
    throw new Error("Veja se a revisão ainda está aberta no terminal.");
  });
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  const message = reply?.message ?? "Abra de novo o endereço que aparece no terminal.";
  throw [400, 404, 409].includes(response.status) ? new Refusal(message) : new Error(message);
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
      if (this.#failed && !this.idle) event.preventDefault();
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
 * @param {(text: string, seen: string) => Promise<string>} send
 */
export function saveComment(outbox, box, comment, send) {
  comment.text = box.value;
  const job = async () => {
    const sent = comment.text;
    const saved = await send(sent, comment.seen);
    if (saved === sent) comment.seen = saved;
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
  if (box.value.split("\n").includes(remark)) return;
  box.value = `${box.value.trim()}\n${remark}`.trim();
  box.dispatchEvent(new Event("input"));
}

/**
 * Call back when the teacher returns from another tab, window or page.
 * @param {() => void} refresh
 */
export function onReturn(refresh) {
  addEventListener("focus", refresh);
  window.addEventListener("pageshow", (event) => event.persisted && refresh());
}
