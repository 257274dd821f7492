// @ts-check
// A student's own assistant: the boss's note, the screens to answer and, in self-study, the day that tests them.
import { consentScreen } from "./assistant-screens.js";
import { dayTester } from "./contract-day.js";
import { fill, h } from "./dom.js";
import { openDrawn } from "./drawn.js";
import { bossNote, noteDialog, partHeading, progressLine } from "./sheet.js";
import { asObject } from "./values.js";

/**
 * @typedef {{title: string, advice: string, screens: import("./assistant-screens.js").ConsentScreen[]}} SettingsPage
 * @typedef {import("./sheet.js").SignedNote & {place: string, pages: SettingsPage[]}} AssistantBrief
 */

/** @type {(brief: AssistantBrief, settings: Record<string, string>) => string[]} */
function unanswered({ pages }, settings) {
  const open = pages.flatMap(({ screens }) => screens).filter(({ id }) => !settings[id]);
  return open.length > 4 ? [`${open.length} ajustes`] : open.map(({ label = "" }) => label);
}

/**
 * @param {{checkable: boolean}} exercise
 * @param {unknown} stored
 * @param {(answer: object) => void} change
 * @param {(text: string) => void} announce
 * @param {import("./drawn.js").DrawnHost} host
 */
export function assistantForm({ checkable: studying }, stored, change, announce, host) {
  const root = h("div", { tabindex: -1 });
  openDrawn(root, { studying, stored, change, host }, (/** @type {AssistantBrief} */ brief, desk) => {
    const settings = () => asObject(desk.work().ajustes);
    const progress = progressLine(studying, () => unanswered(brief, settings()));
    const tester = dayTester(desk, host, announce, "Você mudou os ajustes. O dia abaixo é o dos anteriores: teste de novo.");
    const { dialog, opener } = noteDialog(brief);

    /** @type {(screen: string, option: string) => void} */
    function choose(screen, option) {
      const ajustes = { ...settings(), [screen]: option };
      const left = unanswered(brief, ajustes);
      desk.write({ ajustes, falta: left.length > 0 ? left : undefined });
      progress.draw();
      tester.outdate();
    }

    /** @type {(page: SettingsPage, n: number) => unknown} */
    const page = ({ title, advice, screens }, n) => [
      partHeading(n + 1, title, advice),
      screens.map((screen) => consentScreen(screen, settings()[screen.id], (option) => choose(screen.id, option))),
      opener(),
    ];
    const place = h("p", { class: "aurora-workplace" }, brief.place);
    fill(root, desk.owner, place, bossNote(brief), brief.pages.map(page), dialog, progress.node, studying && tester.nodes);
    if (desk.moved) root.focus();
  });
  return root;
}
