// Dresses a lesson's text: the course's marks on permissions and states, and labels for narrow tables.

// A lesson may spell the mark out, for those who read its notebook elsewhere.
const MARK = /^\s*\p{S}\s+/u;
const TERM = /^(permitida|proibida|exige aprovação|em andamento|encerrado: [^.;]+)(;|$)/;

/** @param {Element} text */
export function dressText(text) {
  for (const cell of text.querySelectorAll("td")) {
    if (cell.hasAttribute("data-label")) continue;
    cell.dataset.label = cell.closest("table")?.tHead?.rows[0].cells[cell.cellIndex]?.textContent ?? "";
    if (termOf(cell)) cell.appendChild(document.createElement("span")).append(...[...cell.childNodes].slice(0, -1));
  }
  for (const node of text.querySelectorAll("td > span, strong, em")) {
    const term = termOf(node);
    if (!term || node.closest("[data-term]")) continue;
    node.setAttribute("data-term", term);
    if (node.firstChild instanceof Text) node.firstChild.data = node.firstChild.data.replace(MARK, "");
  }
}

/** @param {Element} node */
function termOf(node) {
  return TERM.exec(node.textContent.replace(MARK, "").trim().toLowerCase())?.[1];
}
