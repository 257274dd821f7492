// Keeps the course's cells showing their widgets: on open, after a restart and after Clear Outputs.
// A cell's text goes to the kernel as a string to be parsed, so opening a notebook runs no code of it.
import { isLive, sourceOf } from "../work/cells.js";

const BUSY_MS = 1500;
const INTERRUPT_MS = 3000;

export class LiveCells {
  /** Called with "starting", "running", "ready" or "stopped". */
  onState = () => {};
  #panel;
  #started = false;
  #kernel = null; // the kernel that the widgets on the page belong to, once it answers
  #running = new Map(); // cell → the request that is filling its output
  #tried = new WeakMap(); // cell → outputs that our last request left, so that failure can't loop
  #timer;
  #ready = false;

  constructor(panel) {
    this.#panel = panel;
    // Outputs from an earlier visit refer to widgets that no longer exist.
    for (const cell of this.#cells()) cell.model.clearExecution();
  }

  start() {
    const { sessionContext, model } = this.#panel;
    this.#started = true;
    sessionContext.kernelChanged.connect(() => this.#connect());
    sessionContext.statusChanged.connect((_, status) => {
      if (["restarting", "autorestarting", "dead"].includes(status)) this.#disconnect(status);
      else if (status === "idle" && !this.#kernel) this.#connect();
      else if (status === "idle") this.#soon();
    });
    model.contentChanged.connect(() => this.#soon());
    this.onState("starting");
    sessionContext.ready.then(() => this.#kernel || this.#connect());
    this.#watchForOldRun();
  }

  /** End the code that was left running before this page was loaded. */
  async stopOldRun() {
    const { sessionContext } = this.#panel;
    await sessionContext.session?.kernel?.interrupt();
    await new Promise((resolve) => setTimeout(resolve, INTERRUPT_MS));
    if (!this.#kernel) await sessionContext.restartKernel();
  }

  /** A kernel that is still running code answers nothing, and only the server can say why. */
  async #watchForOldRun() {
    while (!this.#ready && !this.#panel.isDisposed) {
      await new Promise((resolve) => setTimeout(resolve, BUSY_MS));
      const kernel = this.#panel.sessionContext.session?.kernel;
      if (!kernel || this.#kernel) continue;
      const { baseUrl, token } = kernel.serverSettings;
      const headers = token ? { Authorization: `token ${token}` } : {};
      const said = await fetch(`${baseUrl}api/kernels/${kernel.id}`, { headers, cache: "no-store" })
        .then((response) => response.json())
        .catch(() => null);
      if (said?.execution_state === "busy" && !this.#kernel) this.onState("running");
    }
  }

  /** Show a cell again, because its text changed from outside. */
  refresh(id) {
    const cell = this.#cells().find((each) => each.model.id === id);
    cell?.model.clearExecution(); // even with no kernel: the old widget would write its old answer
    if (cell && this.#kernel) this.#run(cell);
  }

  #cells() {
    return this.#panel.content.widgets.filter((cell) => isLive(cell.model.toJSON()));
  }

  #disconnect(status) {
    this.#kernel = null;
    this.#running.clear();
    this.onState(status === "dead" ? "stopped" : "starting");
  }

  async #connect() {
    const kernel = this.#panel.sessionContext.session?.kernel;
    if (!kernel) return this.#disconnect("dead");
    await kernel.info;
    // The widget manager hears of a kernel through the same signals, and must be listening first.
    await new Promise((resolve) => setTimeout(resolve));
    if (this.#kernel === kernel || this.#panel.sessionContext.session?.kernel !== kernel) return;
    this.#kernel = kernel;
    this.#ready = true;
    this.onState("starting");
    await Promise.all(this.#cells().filter(isIdle).map((cell) => this.#run(cell)));
    if (this.#kernel === kernel) this.onState("ready");
  }

  #soon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#revive(), 50);
  }

  /** Fill the cells that Clear Outputs emptied, or that Run All left with an error. */
  #revive() {
    if (!this.#started || !this.#kernel || this.#panel.isDisposed) return;
    for (const cell of this.#cells().filter(isIdle)) {
      const outputs = outputTypes(cell);
      if (this.#running.has(cell) || this.#tried.get(cell) === outputs) continue;
      if (!outputs || outputs.includes("error")) this.#run(cell);
    }
  }

  async #run(cell) {
    const literal = JSON.stringify(sourceOf(cell.model.toJSON())); // also a Python literal
    const code = `import aurora.calls\naurora.calls.run_cell(${literal})`;
    const options = { code, store_history: false, stop_on_error: false, allow_stdin: false };
    let request;
    try {
      request = this.#kernel.requestExecute(options, false);
      this.#running.set(cell, request);
      cell.outputHidden = false;
      cell.outputArea.future = request;
      cell.model.trusted = true; // its old outputs are gone, and the new ones are ours
      await request.done;
      this.#tried.set(cell, outputTypes(cell));
    } catch {
      // A restart or another run of this cell took over, and will fill the output.
    } finally {
      if (this.#running.get(cell) === request) this.#running.delete(cell);
    }
  }
}

function isIdle(cell) {
  return cell.model.executionState !== "running";
}

function outputTypes(cell) {
  return cell.model.outputs.toJSON().map((output) => output.output_type).join();
}
