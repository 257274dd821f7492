// The site is one page: it swaps the start page and the lessons in place, so Python starts only once.
import { dismiss, element, shield } from "../dom.js";
import { refresh, startHome } from "../home/home.js";
import { config, course } from "../home/page.js";
import { welcome } from "../home/people.js";
import { connect } from "../lms/scorm.js";
import { Sender } from "../lms/sender.js";
import { missingView, statusView } from "../lms/status.js";
import { lessonsOf } from "../work/course.js";
import { onMove } from "../work/desk.js";
import { openStore } from "../work/store.js";
import { Outdated, file, isOutdated } from "./files.js";
import { openLesson } from "./lesson.js";
import { fetchLessons, keepCourse, offerIcon } from "./offline.js";
import { python } from "./python.js";

/** @typedef {Awaited<ReturnType<typeof openLesson>>} OpenLesson */

const QUIET_MS = 1500;
const SLOW_MS = 2500;
const SLOW = "A lição está demorando. Confira a sua conexão: o curso continua tentando sozinho.";

const lms = config.lms ? connect() : null;
const sender = lms && new Sender(lms);
const sentView = sender ? () => statusView(sender) : config.lms ? missingView : undefined;
/** @type {import("../work/course.js").Store} */
let store;
const home = /** @type {HTMLElement} */ (document.getElementById("home"));
/** @type {Map<string, Promise<OpenLesson>>} */
const opened = new Map();
/** @type {OpenLesson[]} */
const lessons = [];
/** @type {OpenLesson | null} */
let current = null;
let shown = element("div");
let homeScroll = 0;
let turn = 0;
let outdated = false;
/** Lets the large downloads begin. They wait until the student has something to read. */
let settle = () => {};

/**
 * The lesson that an address names: null for the start page, undefined if it isn't this site's.
 * @param {URL | Location} address
 */
function lessonAt({ origin, pathname, search }) {
  if (!(origin + pathname).startsWith(config.baseUrl)) return undefined;
  const page = (origin + pathname).slice(config.baseUrl.length).replace(/index(\.html)?$/, "");
  const path = new URLSearchParams(search).get("path")?.replace(/^\//, "");
  if (page === "notebooks/") return lessonsOf(course).find((lesson) => lesson.path === path) ?? null;
  return page === "" ? null : undefined;
}

/** @param {HTMLElement} node */
function display(node) {
  shown.remove();
  home.hidden = node !== home;
  if (node !== home) home.after((shown = node));
}

/**
 * Show what the page's address names.
 * @param {boolean} [returning] Whether by Back or Forward. On loading, the browser says.
 */
async function route(returning) {
  const mine = ++turn;
  const lesson = lessonAt(location);
  if (returning !== undefined) dismiss();
  if (current) current.places.leave();
  else if (!home.hidden) homeScroll = scrollY;
  if (current?.context.model.dirty) current.context.save().catch(() => {});
  if (current && current.context.path !== lesson?.path) python.stopRuns();
  if (outdated && !lessons.some(isUnsaved)) return location.reload();
  current = null;
  document.title = lesson ? `${lesson.title} · ${course.name}` : course.name;
  if (lesson) await showLesson(lesson, mine, returning);
  else await showHome(returning);
  setTimeout(() => {
    if (mine !== turn) return;
    settle();
    /** @type {OpenLesson | null} */ (current)?.warmUp();
  }, QUIET_MS);
}

/** @param {boolean} [returning] */
async function showHome(returning) {
  if (location.pathname.includes("/notebooks/", new URL(config.baseUrl).pathname.length - 1)) {
    history.replaceState(null, "", store.home); // a link to a lesson that the course no longer has
  }
  if (!home.hidden) return;
  delete document.body.dataset.ready;
  display(home);
  scrollTo(0, returning ? homeScroll : 0);
  home.querySelector("h1")?.focus({ preventScroll: true });
  await Promise.allSettled(lessons.filter(isUnsaved).map((lesson) => lesson.saver.pull()));
  await refresh();
}

/**
 * @param {import("../work/course.js").Lesson} lesson
 * @param {number} mine
 * @param {boolean} [returning]
 */
async function showLesson({ path, title }, mine, returning) {
  const status = element("p", { role: "status" }, "Abrindo a lição…");
  const back = element("a", { class: "course-button", href: store.home }, "← Início");
  display(element("main", { class: "course-text course-opening-lesson" }, element("h1", {}, title), status, back));
  setTimeout(() => (status.textContent = SLOW), SLOW_MS);
  const opening = opened.get(path) ?? openLesson(path, sentView).then((lesson) => (lessons.push(lesson), lesson));
  opened.set(path, opening);
  try {
    const lesson = await opening;
    if (mine !== turn) return;
    display((current = lesson).node);
    scrollTo(0, 0);
    lesson.places.take(location.hash, returning);
    if (location.hash) shield(lesson.content);
    if (returning !== undefined) lesson.content.focus({ preventScroll: true });
    store.visit(path);
  } catch (error) {
    opened.delete(path);
    if (!(error instanceof Outdated)) throw error;
    if (mine === turn) location.reload();
  }
}

/** @param {OpenLesson} lesson */
function isUnsaved({ context, saver }) {
  return !context.isDisposed && saver.unsaved;
}

/** @param {MouseEvent} event */
function follow(event) {
  const link = event.target instanceof Element && event.target.closest("a[href]:not([download], [target])");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const address = new URL(link.href);
  const lesson = lessonAt(address);
  if (lesson === undefined || (!lesson && !home.hidden)) return;
  event.preventDefault();
  history.pushState(null, "", address);
  route(false);
}

async function lookForUpdate() {
  outdated ||= await isOutdated();
}

function useStore() {
  const own = (store = openStore(config));
  own.onErased(() => {
    if (own !== store) return;
    opened.clear();
    if (!home.hidden) return;
    history.replaceState(null, "", store.home);
    route(false);
  });
}

async function start() {
  const quiet = new Promise((resolve) => (settle = () => resolve(null)));
  if (sentView) {
    const { status, warning } = sentView();
    document.getElementById("sent")?.append(status, warning);
    fetchLessons(quiet);
  } else {
    offerIcon();
    keepCourse(quiet);
  }
  const askWho = await (sender ? sender.start() : welcome());
  useStore();
  startHome();
  // The lessons of whoever was here go on saving, out of sight, to that person's own desk.
  onMove(() => {
    useStore();
    opened.clear();
    if (home.hidden) route(false);
  });
  document.addEventListener("click", follow);
  window.addEventListener("popstate", () => route(true));
  route();
  askWho?.();
  const likely = lessonsOf(course).find(({ path }) => path === store.lastVisited()) ?? lessonsOf(course)[0];
  if (!home.hidden) file(`${config.folders.lessons}${likely.path}.json`).catch(() => {});
}

// These were written from the page's first address, and some browsers read them again later.
for (const link of document.querySelectorAll("link")) if (/icon|manifest/.test(link.rel)) link.setAttribute("href", link.href);
history.scrollRestoration = "manual";
window.addEventListener("beforeunload", (event) => lessons.some(isUnsaved) && event.preventDefault());
document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
document.body.toggleAttribute("data-lms", Boolean(lms));
start();
