// Review by criterion: a key press decides at once, and the outbox saves behind it.

import { drawCase, drawComments, drawCriterion, drawSettlement, part, say } from "./drawing.js";
import { Pile } from "./pile.js";
import { drawShortcuts, find, onReturn, Outbox, request, reuse, saveComment } from "./saving.js";

const asked = new URLSearchParams(location.search);
asked.set("tarefa", part("loading").dataset.task ?? "");
const sample = asked.has("amostra");
const outbox = new Outbox();
const pile = new Pile();

/** @type {Record<string, import("./drawing.js").Criterion>} */
let criteria = {};
/** @type {Record<string, import("./drawing.js").Writers>} */
let texts = {};
/** @type {Record<string, Record<string, string>>} */
let shortcuts = {};
/** @type {Record<string, import("./drawing.js").Offer | null>} */
const offers = {};
/** @type {import("./pile.js").Decision[]} */
const unsent = [];
/** @type {string[]} */
let refused = [];
/** @type {import("./pile.js").Case | undefined} */
let drawn;
let loaded = false;
let advising = false;
let undoable = false;
/** @type {Promise<void> | null} */
let undoing = null;

/**
 * @param {string} path
 * @param {Record<string, string>} more
 */
const address = (path, more = {}) => `/revisao/api/${path}?${new URLSearchParams({ ...Object.fromEntries(asked), ...more })}`;
const boxes = () => [...part("comments").querySelectorAll("textarea")];
const firstBox = () => find("#comment-0", HTMLTextAreaElement);
const ownShortcuts = () => shortcuts[criteria[pile.current?.criterion ?? ""]?.exercise ?? ""] ?? {};

/** @param {string} [wanted] a case to show, even if it is in no queue */
async function load(wanted) {
  const changes = outbox.changes;
  if (!outbox.idle) return;
  const sheet = await request("GET", address("decisoes", wanted ? { resposta: wanted } : {}));
  if (changes !== outbox.changes) return;
  const typing = boxes().findIndex((box) => box === document.activeElement);
  ({ criteria, texts, shortcuts, undoable } = sheet);
  pile.replace(sheet.cases);
  pile.current = pile.find(wanted) ?? pile.current;
  if (!loaded) {
    const chosen = asked.get("criterio");
    const first = pile.waiting(chosen)[0] ?? pile.cases.find(({ criterion }) => criterion === chosen);
    pile.current = pile.find(asked.get("resposta")) ?? first ?? pile.current;
  }
  loaded = true;
  draw();
  boxes()[typing]?.focus();
  advise();
}

function refresh() {
  return load().catch((error) => say("message", `Não consegui ler as respostas. ${error.message}`));
}

function draw() {
  const { current } = pile;
  const [criterion, writers] = [criteria[current?.criterion ?? ""], texts[current?.text ?? ""]];
  part("loading").hidden = true;
  part("keys").hidden = false;
  part("done").hidden = !!current;
  part("case").hidden = part("aids").hidden = !current;
  for (const id of ["yes", "no", "skip"]) find(`#${id}`, HTMLButtonElement).disabled = !current;
  find("#undo", HTMLButtonElement).disabled = !undoable;
  const left = `${pile.waiting(current?.criterion).length} neste critério, ${pile.waiting().length} ao todo`;
  say("progress", current ? `Por decidir: ${left}` : "");
  if (!current || !criterion || !writers) return;
  if (drawn?.id !== current.id) {
    part("fresh").hidden = !drawn || drawn.criterion === current.criterion;
    scrollTo(0, 0);
  }
  drawn = current;
  drawCriterion(criterion);
  drawCase(current, criterion, writers, sample);
  drawComments(writers.authors, (box, author) => saveComment(outbox, box, author));
  drawShortcuts(part("remarks"), ownShortcuts(), () => ({ box: firstBox(), answer: writers.authors[0]?.key ?? "" }));
  drawOffer();
}

function drawOffer() {
  const key = pile.current?.criterion ?? "";
  drawSettlement(offers[key], pile.cases.filter((found) => found.settled && found.criterion === key).length);
}

/** On a question of the teacher's own, ask what to show next and whether the rest can be settled. */
async function advise() {
  const [criterio, changes] = [pile.current?.criterion ?? "", outbox.changes];
  if (sample || advising || !criteria[criterio]?.learns) return;
  advising = true;
  const advice = await request("GET", address("restante", { criterio })).catch(() => null);
  advising = false;
  if (!advice) return;
  pile.reorder(advice.queue);
  offers[criterio] = advice.offer;
  drawOffer();
  if (outbox.idle && (changes !== outbox.changes || criterio !== pile.current?.criterion)) advise();
}

async function send() {
  const decisions = [...unsent];
  const reply = await request("POST", address("decisoes"), { decisions });
  if (unsent[0] === decisions[0]) unsent.splice(0, decisions.length);
  refused.push(...reply.refused);
  if (reply.warning) say("message", reply.warning);
}

/** @param {boolean} met */
async function decide(met) {
  if (undoing) return; // the answer on screen is about to change
  const decision = pile.decide(met);
  undoable ||= !!decision;
  say("message", "");
  if (loaded) draw();
  if (!decision) return;
  unsent.push(decision);
  outbox.put("decisions", send);
  if (location.search.includes("resposta=")) {
    const query = new URLSearchParams(asked);
    query.delete("resposta");
    history.replaceState(null, "", `?${query}`);
  }
  await outbox.flush();
  if (refused.length) {
    refused = [];
    say("message", "Uma resposta já tinha sido decidida em outra aba, ou mudou. Mantive o que estava salvo.");
    await refresh();
  } else advise();
}

/** The server knows the verdict before, and whose it is, whichever page gave the last one. */
async function takeBack() {
  try {
    if (!(await outbox.flush())) return;
    const { id, message } = await request("POST", address("desfazer"));
    await load(id);
    say("message", message);
    document.dispatchEvent(new Event("saved"));
  } catch (error) {
    say("message", /** @type {Error} */ (error).message);
  }
}

function undo() {
  const turn = (undoing ?? Promise.resolve()).then(takeBack).then(() => {
    if (undoing === turn) undoing = null;
  });
  undoing = turn;
}

/** @param {"POST" | "DELETE"} method */
async function settle(method) {
  const criterio = pile.current?.criterion ?? "";
  offers[criterio] = null;
  drawOffer();
  try {
    if (!(await outbox.flush())) return;
    const { count } = await request(method, address("restante", { criterio }));
    await load();
    const done = method === "POST" ? "Respostas completadas" : "Respostas de volta à fila";
    say("message", count ? `${done}: ${count}.` : "Ainda não dá para completar com segurança. Decida mais algumas.");
  } catch (error) {
    say("message", `Não deu certo. ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {number} step */
function move(step) {
  pile.move(step);
  if (loaded) draw();
  advise();
}

/** @type {Record<string, () => unknown>} */
const actions = {
  yes: () => decide(true),
  no: () => decide(false),
  undo,
  back: () => move(-1),
  skip: () => move(1),
  settle: () => settle("POST"),
  unsettle: () => settle("DELETE"),
};
/** @type {Record<string, (() => unknown) | undefined>} */
const keys = {
  s: actions.yes,
  n: actions.no,
  z: actions.undo,
  arrowleft: actions.back,
  arrowright: actions.skip,
  c: () => boxes()[0]?.focus(),
};

for (const [id, action] of Object.entries(actions)) {
  // The second click of a double click would decide an answer that nobody has read.
  part(id).addEventListener("click", ({ detail, timeStamp }) => {
    const since = timeStamp - Number(part(id).dataset.clicked ?? -Infinity);
    part(id).dataset.clicked = String(timeStamp);
    if (detail < 2 || since > 400 || id === "back" || id === "skip") action();
  });
}
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (event.target instanceof HTMLTextAreaElement) {
    if (key === "escape") event.target.blur();
    return;
  }
  if (event.repeat || event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z")) return;
  const remark = /^[1-9]$/.test(key) && ownShortcuts()[key];
  const action = remark ? () => reuse(firstBox(), remark) : keys[key];
  if (!action) return;
  event.preventDefault();
  action();
});
onReturn(refresh);
refresh();
