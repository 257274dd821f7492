// An explorer: each change of a select asks the kernel what to show.
import { copyButton, fill, frame, h, labelled, notice, select } from "./dom.js";
import { ask } from "./kernel.js";

function render({ model, el }) {
  const { name, title, controls, markup, intro } = model.get("explorer");
  const result = h("div", { class: "aurora-result", role: controls.length > 0 && "status" });
  let choices = Object.fromEntries(controls.map(({ id, options }) => [id, options[0]]));

  /** The markup comes from `aurora.views`, which escapes all text. */
  function show(html) {
    result.innerHTML = html;
    for (const block of result.querySelectorAll("[data-copy]")) block.after(copyButton(block, block.dataset.copy));
  }

  async function choose(id, option) {
    const asked = (choices = { ...choices, [id]: option });
    result.setAttribute("aria-busy", "true");
    const reply = await ask(model, { choices });
    if (asked !== choices) return;
    if (reply.error) fill(result, notice("bad", reply.error));
    else show(reply.markup);
    result.removeAttribute("aria-busy");
  }

  const control = ({ id, label, options }) =>
    labelled(label, select(id, options, options[0], (option) => choose(id, option), null));
  show(markup);
  el.append(
    frame(
      controls.length ? "Experimente" : "Apoio",
      title,
      { "data-explorer": name },
      intro && h("p", {}, intro),
      h("div", { class: "aurora-grid" }, controls.map(control)),
      result,
    ),
  );
}

export default { render };
