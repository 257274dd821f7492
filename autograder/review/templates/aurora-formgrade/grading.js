// Additions to formgrader's own scripts: the save status, "Confirmar", and Portuguese.

// formgrade.js expects MathJax, which would come from the web and typeset students' text.
window.MathJax = { Hub: { Startup: { signal: { Interest() {} } } } };

// Enter belongs to the button or the link that has the focus.
FormGrader.prototype.focusInput = () => {};
// Scrolling to each field that takes the focus would move a button from under the pointer.
FormGrader.prototype.scrollToLastSelected = FormGrader.prototype.setCurrentIndex;

let failed = false;

function showStatus(text) {
  $("#saving").text(text).toggleClass("failed", failed);
}

function whenSaved(action) {
  const unlessFailed = () => failed || action();
  if ($.active) $(document).one("ajaxStop", unlessFailed);
  else unlessFailed();
}

$(document)
  .on("ajaxSend", (_event, _request, { type }) => {
    if (type === "GET") return;
    if ($.active <= 1) failed = false;
    showStatus("Salvando…");
  })
  .on("ajaxError", () => {
    failed = true;
    showStatus("NÃO SALVO. Veja se a revisão ainda está aberta no terminal e tente de novo.");
  })
  .on("ajaxStop", () => {
    if (!failed && $("#saving").text()) showStatus("Salvo");
    if (!failed) showPending();
    $(".comment").attr("placeholder", "");
  })
  .on("click", "nav a, a.onward", function (event) {
    if (!$.active) return;
    event.preventDefault();
    whenSaved(() => location.assign(this.href));
  })
  .on("click", ".confirm", function () {
    const card = $(this).closest(".card");
    const score = card.find(".score");
    if (score.attr("placeholder") === undefined) return; // the grades haven't arrived yet
    if (failed) card.find(".comment").trigger("change");
    score.val(score.val() || score.attr("placeholder")).trigger("change");
    whenSaved(() => goOn(card));
  });

function showPending() {
  for (const card of document.querySelectorAll(".card")) {
    card.querySelector(".pending").hidden = !card.querySelector(".needs_manual_grade");
  }
}

function goOn(card) {
  const below = card.nextAll(".card").has(".needs_manual_grade")[0];
  const onward = card.find("a.onward")[0];
  if (below) below.scrollIntoView();
  else if (onward) location.assign(onward.href);
}
