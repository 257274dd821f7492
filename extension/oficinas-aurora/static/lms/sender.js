// Keeping the LMS up to date with this device. Work counts as saved there only once it was seen there.
import { config, course } from "../home/page.js";
import { Signal } from "../site/document.js";
import { desk } from "../work/desk.js";
import { hasUnsavedWork, onWork, openStore } from "../work/store.js";
import { opened, parcelOf, storeDrafts, takeIn } from "./parcel.js";
import { Unsent } from "./scorm.js";

/** @import { Lms } from "./scorm.js" */

const GAP_MS = 4000; // between two sendings, since a whole class may be typing at once
const RETRY_MS = [3000, 5000, 10_000, 20_000];
const MOST_TRIES = 3;
const FRESH_MS = GAP_MS + 1000; // after this, a closing tab could overwrite what another device sent
const PASSING = ["offline", "unconfirmed", "storage"];

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, Math.max(0, ms)));

export class Sender {
  changed = new Signal();
  /** Why the work isn't reaching the LMS: a key of status.js's wording, or "". */
  problem = "";
  #lms;
  #store;
  /** @type {Awaited<ReturnType<typeof parcelOf>> | null} */
  #parcel = null;
  #queue = Promise.resolve();
  /** Count the changes on this device, and how many of them the parcel holds. */
  #edits = 0;
  #packed = 0;
  /** The `text` of the last parcel that was sent, and of the last that was seen on the server. */
  #sent = "";
  #confirmed = "";
  #sentAt = 0;
  #heardAt = 0;
  #running = false;
  #again = false;
  #failures = 0;
  #retry = 0;

  /** @param {Lms} lms */
  constructor(lms) {
    this.#lms = lms;
    desk.learner = lms.learner;
    // Moodle's address has the activity's number, and then one that changes at each upload.
    const activity = /^.*\/mod_scorm\/content\//.exec(location.pathname)?.[0];
    desk.activity = `${activity ?? `${course.name}/`}${encodeURIComponent(lms.learner.id)}/`;
    this.#store = openStore(config);
  }

  get saved() {
    return this.#confirmed === this.#parcel?.text && this.#packed === this.#edits && !hasUnsavedWork();
  }

  /** Resolves once what the LMS had at launch is on this device. */
  async start() {
    if (typeof CompressionStream !== "function") return this.#fail(new Unsent("old"));
    onWork((/** @type {boolean} */ stored) => (stored ? this.#noteEdit() : this.changed.emit()));
    this.#store.watch(() => this.#noteEdit());
    window.addEventListener("online", () => this.send());
    window.addEventListener("beforeunload", (event) => this.#edits && !this.saved && event.preventDefault());
    window.addEventListener("pageshow", (event) => event.persisted && parent.location.reload());
    this.#lms.onLeaving(() => {
      const due = this.#parcel?.text !== this.#confirmed && !this.problem && Date.now() - this.#heardAt < FRESH_MS;
      return due ? this.#parcel : null;
    });
    try {
      await storeDrafts(this.#store);
      await takeIn(this.#store, (await opened(this.#lms.atLaunch.work))?.entries ?? {});
    } catch (error) {
      this.#fail(error);
    }
    if (this.problem !== "undecided") this.send();
  }

  async send() {
    this.#again = true;
    if (this.#running || this.problem === "old") return;
    this.#running = true;
    clearTimeout(this.#retry);
    try {
      await this.#exchange();
      [this.problem, this.#failures] = ["", 0];
    } catch (error) {
      this.#fail(error);
    }
    this.#running = false;
    this.changed.emit();
  }

  #noteEdit() {
    this.#edits += 1;
    this.changed.emit();
    this.#pack({}).catch(() => {}); // so that it is ready if the tab is closed
    // Once the login has expired, asking again would only change where the next login lands.
    if (this.problem !== "expired") this.send();
  }

  /** Take in what the server has, and send it what it lacks, until it is seen to have everything. */
  async #exchange() {
    for (let tries = 0; ; ) {
      if (this.#again && !document.hidden) await pause(this.#sentAt + GAP_MS - Date.now());
      this.#again = false;
      const { work, whole } = await this.#lms.held();
      const theirs = await opened(work);
      const { parcel, empty } = await this.#pack(theirs?.entries ?? {});
      if (!theirs && empty) throw new Unsent("damaged"); // its hand-ins may still be good
      this.#heardAt = Date.now();
      const there = whole && theirs?.text === parcel.text;
      if (there && this.#lms.committed) {
        this.#confirmed = parcel.text;
        if (!this.#again) return;
        continue;
      }
      tries = parcel.text === this.#sent ? tries + 1 : 0;
      if (tries >= MOST_TRIES) throw new Unsent("unconfirmed");
      [this.#sent, this.#confirmed] = [parcel.text, ""];
      await this.#lms.send(there ? null : parcel);
      if (this.#edits) this.#sentAt = Date.now();
      await pause(tries * 1000); // Moodle may send in the background
    }
  }

  /** @param {import("./ledger.js").Entries} others */
  #pack(others) {
    const packing = this.#queue.then(async () => {
      const edits = this.#edits;
      const entries = await takeIn(this.#store, others);
      const parcel = await parcelOf(this.#store, entries);
      [this.#parcel, this.#packed] = [parcel, edits];
      this.changed.emit();
      return { parcel, empty: !Object.keys(entries).length };
    });
    this.#queue = packing.then(() => {}, () => {});
    return packing;
  }

  /** @param {unknown} error */
  #fail(error) {
    this.problem = error instanceof Unsent ? error.message : "storage";
    const wait = RETRY_MS[this.#failures++] ?? RETRY_MS.at(-1);
    if (PASSING.includes(this.problem)) this.#retry = window.setTimeout(() => this.send(), wait);
    this.changed.emit();
  }
}
