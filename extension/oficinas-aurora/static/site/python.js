// The one Python of a visit, which all the lessons share. See autograder/editions/site/kernel.py.
import { config } from "../home/page.js";
import { Signal } from "./document.js";
import { Outdated, file } from "./files.js";

/**
 * @typedef {{script: string | number, style: string | number, state: Record<string, any>,
 *   verdicts?: import("./verdicts.js").Verdicts}} Widget
 * @typedef {{text?: string, html?: string, widget?: Widget}} Output
 * @typedef {import("../notebook/tinker.js").Failure & {details: string}} Failure
 * @typedef {{failure?: Failure, replies?: object[], stopped?: boolean}} Reply
 * @typedef {{do: string, lesson: string, setup: string[], cell?: string, source?: string, widget?: number, content?: object}} Request
 * @typedef {{request?: Request, onOutput?: (output: Output) => void, resolve: (reply: Reply) => void, reject: (error: Error) => void}} Job
 */

const UNABLE =
  "O Python não funcionou neste navegador. Você pode responder e entregar assim mesmo. Para usar " +
  "esta parte, recarregue a página ou atualize o navegador.";

class Python {
  /** @type {"starting" | "ready" | "stopped"} */
  state = "starting";
  stateChanged = new Signal();
  /** @type {Promise<Record<string, Blob>> | undefined} */
  #files;
  /** @type {Promise<Worker> | undefined} */
  #started;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, Job>} */
  #jobs = new Map();
  #count = 0;
  /** Goes up when all runs are stopped, so that one still waiting for Python never starts. */
  #stops = 0;

  /**
   * Send a request, starting Python if need be. Rejects with a message for the student.
   * @param {Request} request
   * @param {(output: Output) => void} [onOutput]
   * @returns {Promise<Reply>}
   */
  async request(request, onOutput) {
    const stops = this.#stops;
    const worker = await (this.#started ??= this.#start());
    if (request.do === "run" && stops !== this.#stops) return { stopped: true };
    if (worker !== this.#worker) return this.request(request, onOutput);
    return this.#post(worker, { request: JSON.stringify(request) }, { request, onOutput });
  }

  /** End any of the student's code that is running, which takes a new Python. The rest is asked again. */
  stopRuns() {
    this.#stops += 1;
    const jobs = [...this.#jobs.values()];
    if (!jobs.some((job) => job.request?.do === "run")) return;
    this.#end("starting");
    for (const { request, onOutput, resolve, reject } of jobs) {
      if (!request || request.do === "run") resolve({ stopped: true });
      else this.request(request, onOutput).then(resolve, reject);
    }
    (this.#started ??= this.#start()).catch(() => {});
  }

  async #start() {
    this.#set("starting");
    try {
      const files = await (this.#files ??= download());
      const script = new Blob([files["python-worker.js"]], { type: "text/javascript" });
      const worker = (this.#worker = new Worker(URL.createObjectURL(script), { type: "module" }));
      worker.onmessage = ({ data }) => this.#receive(data);
      worker.onerror = () => this.#crash();
      await this.#post(worker, { files }, {});
      this.#set("ready");
      return worker;
    } catch (error) {
      this.#end("stopped");
      throw error instanceof Outdated ? error : new Error(UNABLE, { cause: error });
    }
  }

  /**
   * @param {Worker} worker
   * @param {object} message
   * @param {Pick<Job, "request" | "onOutput">} job
   * @returns {Promise<Reply>}
   */
  #post(worker, message, job) {
    return new Promise((resolve, reject) => {
      this.#jobs.set(++this.#count, { ...job, resolve, reject });
      worker.postMessage({ ...message, id: this.#count });
    });
  }

  /** @param {{id: number, output?: string, reply?: string, crash?: string}} message */
  #receive({ id, output, reply, crash }) {
    const job = this.#jobs.get(id);
    if (output) return job?.onOutput?.(JSON.parse(output));
    if (!reply) return this.#crash(crash);
    this.#jobs.delete(id);
    job?.resolve(JSON.parse(reply));
  }

  /**
   * Python itself has failed, as when memory runs out. The next request starts another.
   * @param {string} [cause]
   */
  #crash(cause) {
    console.warn("Python stopped.", cause);
    for (const job of this.#jobs.values()) job.reject(new Error(UNABLE));
    this.#end("stopped");
  }

  /** @param {"starting" | "stopped"} state */
  #end(state) {
    this.#worker?.terminate();
    this.#worker = this.#started = undefined;
    this.#jobs.clear();
    this.#set(state);
  }

  /** @param {Python["state"]} state */
  #set(state) {
    this.state = state;
    this.stateChanged.emit(state);
  }
}

async function download() {
  const { app, course, python } = config.folders;
  const names = Object.keys(config.files).filter((name) => name.startsWith(course) || name.startsWith(python));
  const entry = async (/** @type {string} */ name) => [name.split("/").at(-1), await file(name)];
  return Object.fromEntries(await Promise.all([...names, `${app}site/python-worker.js`].map(entry)));
}

export const python = new Python();
