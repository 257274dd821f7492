// The LMS, through its SCORM 1.2 API. It keeps two things for a student: their work, which it gives
// back at the next launch, and their hand-ins, which only the teacher's report shows.
import { randomId } from "../work/desk.js";
import { cut, gathered } from "./pieces.js";

/**
 * @typedef {Record<"LMSInitialize" | "LMSFinish" | "LMSCommit" | "LMSGetValue", (name: string) => unknown>
 *   & {LMSSetValue: (name: string, value: string) => unknown}} Api
 * @typedef {{work: string, handIns: string}} Parcel Both are packed.
 * @typedef {{work: string | null, whole: boolean}} Held `work` is "" if it is there but damaged.
 */

const WORK = "work";
const HAND_INS = "aurora";
const LARGEST = { suspended: 64_000, response: 30_000 }; // Excel cuts a cell at 32,767
const STANDARD = 255; // what every LMS takes in a response, and in an objective's id
const TIMEOUT_MS = 20_000;

/** Why the LMS doesn't have the work. The message is a key of status.js's wording. */
export class Unsent extends Error {}

/** Start talking to the LMS that opened this page. Gives null if there is none. */
export function connect() {
  const player = findPlayer(window) ?? findPlayer(window.top?.opener);
  const isOpen = () => Boolean(player?.API.LMSGetValue("cmi.core.student_id"));
  // Moodle's API can be started only once, and this frame may be loaded in it again. So it is
  // started if it isn't yet, and ended only with the player's own page.
  if (!isOpen()) player?.API.LMSInitialize("");
  return player && isOpen() ? new Lms(player) : null;
}

/**
 * @param {any} frame
 * @returns {(Window & {API: Api}) | null}
 */
function findPlayer(frame) {
  try {
    return frame.API?.LMSInitialize ? frame : frame.parent === frame ? null : findPlayer(frame.parent);
  } catch {
    return null; // there is no such window, or it is another site's
  }
}

export class Lms {
  #host;
  #api;
  #committed = false;
  #expired = false;
  /** Moodle's player, which shows what the server has now. The API knows only what it had at launch. */
  #player = playerAddress();
  /** @type {Held} */
  #believed;

  /** @param {Window & {API: Api}} host */
  constructor(host) {
    this.#host = host;
    this.#api = host.API;
    // Where SCORM's own limits are on, Moodle writes "Surname, Name".
    const name = this.#get("cmi.core.student_name").split(", ").reverse().join(" ").trim();
    const id = this.#get("cmi.core.student_id");
    this.learner = { name: name || id, id, login: true };
    const spilled = Array.from({ length: Number(this.#get("cmi.objectives._count")) }, (_, n) => this.#get(`cmi.objectives.${n}.id`));
    const work = gathered(WORK, [this.#get("cmi.suspend_data"), ...spilled].join(" "))?.text ?? null;
    this.atLaunch = this.#believed = { work, whole: true };
  }

  /** Whether this visit has committed. Moodle's first commit sends back all that it had at launch. */
  get committed() {
    return this.#committed;
  }

  /**
   * What the server holds. Rejects with Unsent if it can't be reached as this student.
   * @returns {Promise<Held>}
   */
  async held() {
    try {
      this.#expired = false;
      return await this.#read();
    } catch (error) {
      this.#expired = /** @type {Error} */ (error).message === "expired";
      throw error;
    }
  }

  async #read() {
    if (!this.#player) return reach(location.href).then(() => this.#believed);
    const page = await reach(this.#player);
    const login = /"cmi\.core\.student_id":("[^"]*")/.exec(page)?.[1];
    if (login && JSON.parse(login) !== this.learner.id) throw new Unsent("expired");
    if (!login && this.#committed) throw new Unsent("closed");
    // Another version's page, or an activity that starts blank at each launch, can confirm nothing.
    if (!login || /\battempt=(\d+)/.exec(page)?.[1] !== this.#player.searchParams.get("attempt")) {
      this.#player = null;
      return this.#believed;
    }
    const [work, handIns] = [gathered(WORK, page), gathered(HAND_INS, page)];
    return { work: work?.text ?? null, whole: Boolean(handIns?.text) && handIns?.sending === work?.sending };
  }

  /**
   * Send a parcel or, given none, only make this visit's first commit.
   * @param {Parcel | null} parcel
   */
  async send(parcel) {
    if (parcel) this.#believed = { ...this.#believed, whole: false };
    const taken = this.#commit(parcel);
    if (this.#player) return;
    await reach(location.href); // with no connection, an LMS may still say that it took the commit
    if (parcel && taken) this.#believed = { work: parcel.work, whole: true };
  }

  /** @param {() => Parcel | null} due What is still to be sent, when the student leaves. */
  onLeaving(due) {
    let ended = false;
    const leave = (/** @type {Event} */ { currentTarget }) => {
      // With no login, a last request would only become the page that the next login lands on.
      if (ended || !this.#committed || this.#expired) return;
      const parcel = due();
      if (parcel) this.#commit(parcel);
      if ((ended = currentTarget === this.#host)) this.#api.LMSFinish("");
    };
    for (const each of [window, this.#host]) each.addEventListener("pagehide", leave);
  }

  /** @param {Parcel | null} parcel */
  #commit(parcel) {
    // Any other status lets the LMS start a new, blank attempt.
    this.#set("cmi.core.lesson_status", "incomplete");
    this.#set("cmi.core.exit", "suspend");
    if (parcel) this.#write(parcel);
    this.#committed = true;
    return String(this.#api.LMSCommit("")) === "true";
  }

  /**
   * Moodle sends only what changed since its last try, even a failed one. So each value has this
   * sending's own mark, and all of them go again.
   * @param {Parcel} parcel
   */
  #write({ work, handIns }) {
    const sending = randomId();
    const respond = (/** @type {string} */ piece, /** @type {number} */ n) =>
      this.#set(`cmi.interactions.${n}.id`, `entrega-${sending}-${n}`) &&
      this.#set(`cmi.interactions.${n}.type`, "fill-in") &&
      this.#set(`cmi.interactions.${n}.student_response`, piece);
    // Work that is too long for its own place goes on in objectives, which can be read back too.
    const keep = (/** @type {string} */ piece, /** @type {number} */ n) =>
      this.#set(n ? `cmi.objectives.${n - 1}.id` : "cmi.suspend_data", piece);
    const kept = [LARGEST.suspended, STANDARD].some((size) => cut(WORK, sending, work, size).every(keep));
    const responded = [LARGEST.response, STANDARD].some((size) => cut(HAND_INS, sending, handIns, size).every(respond));
    if (!kept || !responded) throw new Unsent("refused");
  }

  /** @param {string} name */
  #get(name) {
    return String(this.#api.LMSGetValue(name) ?? "");
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #set(name, value) {
    return String(this.#api.LMSSetValue(name, value)) === "true";
  }
}

function playerAddress() {
  const launch = frameElement?.getAttribute("src") ?? "";
  if (!launch.includes("/mod/scorm/loadSCO.php?")) return null;
  const player = new URL(launch.replace("/loadSCO.php?", "/player.php?"), location.href);
  player.searchParams.set("display", "popup"); // the page without Moodle's menus
  return player;
}

/**
 * Get one of the LMS's pages, which it gives only to someone who is logged in.
 * @param {URL | string} address
 */
async function reach(address) {
  const offline = () => Promise.reject(new Unsent("offline"));
  const response = await fetch(address, { cache: "no-store", redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(offline);
  if (response.type === "opaqueredirect" || [401, 403].includes(response.status)) throw new Unsent("expired");
  return response.ok || response.status === 404 ? response.text().catch(offline) : offline();
}
