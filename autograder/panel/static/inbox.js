// The inbox's keys. Each presses the control that bears it, on the case in focus or on the page.

const cases = [...document.querySelectorAll(".case")];
// An address keeps its place in a kind. Once that kind is cleared, the next starts from its top.
const sameKind = document.querySelector(".kinds")?.getAttribute("data-kind") === new URLSearchParams(location.search).get("tipo");
const place = sameKind ? Number(location.hash.replace("#n", "")) || 1 : 1;
let current = cases[place - 1] ?? cases.at(-1);

/** @param {Element | undefined} next */
function choose(next) {
  current = next ?? current;
  for (const one of cases) one.classList.toggle("current", one === current);
}

/** @param {number} step */
function move(step) {
  choose(cases[cases.findIndex((one) => one === current) + step]);
  if (current instanceof HTMLElement) current.focus({ preventScroll: true });
  current?.scrollIntoView();
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = event.key.toLowerCase();
  if (target instanceof HTMLInputElement && target.type !== "checkbox") {
    if (key === "escape") target.blur();
    return;
  }
  if (event.repeat || event.altKey || event.ctrlKey || event.metaKey || !/^\w$/.test(key)) return;
  if (key === "j" || key === "k") return move(key === "j" ? 1 : -1);
  const control = current?.querySelector(`[data-key="${key}"]`) ?? document.querySelector(`[data-key="${key}"]:not(.case *)`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  if (control instanceof HTMLInputElement) control.focus();
  else control.click();
});
for (const one of cases) {
  // Not at a mouse's press: showing the keys would move the button before the release.
  one.addEventListener("focusin", () => one.querySelector(":focus-visible") && choose(one));
  one.addEventListener("click", () => choose(one));
}
choose(current);
if (current !== cases[0]) current?.scrollIntoView();
