// @ts-check
// The second half of a double tap must not press whatever the first half brought under the finger.

const DOUBLE_TAP_MS = 400;
const FINGER_PX = 48;

/**
 * Cover the spot where a button or an option was pressed, for as long as a double tap lasts.
 * @param {MouseEvent} click
 */
export function absorbSecondTap(click) {
  const byPointer = click.detail > 0;
  if (!byPointer || !(click.target instanceof Element) || !click.target.closest("button, .aurora-radio")) return;
  const cover = document.createElement("div");
  cover.style.cssText = `position: fixed; z-index: 1000; cursor: pointer; touch-action: manipulation;
    left: ${click.clientX - FINGER_PX / 2}px; top: ${click.clientY - FINGER_PX / 2}px;
    width: ${FINGER_PX}px; height: ${FINGER_PX}px; -webkit-tap-highlight-color: transparent`;
  cover.addEventListener("mousedown", (press) => press.preventDefault()); // keeps the focus where it is
  (document.querySelector("dialog[open]") ?? document.body).append(cover);
  setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
}
