// Runs before all else, in syntax that any browser reads: it fills in what Safari 16 to 17.3 lack,
// and says so when the course can't work here. Pages include its text, so that it can't be lost.
(function () {
  var OLD =
    "Este navegador é antigo demais para o curso. Atualize-o, ou use outro aparelho: o curso pede " +
    "iPhone ou iPad com iOS 16, Safari 16, Chrome ou Edge 105, ou Firefox 121.";
  var FRAMED =
    "O curso está dentro de outro site, e aqui o navegador pode apagar as suas respostas. Se você já " +
    "respondeu aqui, baixe o arquivo de entrega para restaurá-lo na outra aba. ";
  var DROPPED = "A conexão caiu antes de o curso chegar. Ele tenta de novo sozinho.";
  var RETRY_MS = 3000;

  if (typeof AbortSignal === "function" && !AbortSignal.any) {
    AbortSignal.any = function (signals) {
      var any = new AbortController();
      Array.from(signals).forEach(function (signal) {
        var abort = function () {
          any.abort(signal.reason);
        };
        if (signal.aborted) abort();
        else signal.addEventListener("abort", abort, { signal: any.signal });
      });
      return any.signal;
    };
  }

  function isSupported() {
    return (
      typeof HTMLDialogElement === "function" &&
      typeof AbortSignal.timeout === "function" &&
      CSS.supports("selector(:has(a))") &&
      CSS.supports("container-type: inline-size")
    );
  }

  function isInAnotherSite() {
    try {
      return (window.top || window).location.origin !== location.origin;
    } catch (refusal) {
      return Boolean(refusal);
    }
  }

  /** @param {string} text */
  function notice(text) {
    var node = document.createElement("p");
    node.className = "course-notice";
    node.setAttribute("role", "alert");
    node.style.cssText = "margin:0;padding:12px 16px;background:#fff3d6;color:#221f35;font:16px/1.4 sans-serif";
    node.textContent = text;
    var show = function () {
      document.body.insertAdjacentElement("afterbegin", node);
    };
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", show);
    else show();
    return node;
  }

  /** Load the page again as soon as its host answers: any sooner would leave the browser's error. */
  function reloadWhenPossible() {
    setTimeout(function () {
      fetch(location.href, { cache: "no-cache" }).then(function (response) {
        if (response.ok) location.reload();
        else reloadWhenPossible();
      }, reloadWhenPossible);
    }, RETRY_MS);
  }

  var dropped = false;
  /** @param {Event} event */
  function onError(event) {
    if (dropped || !(event.target instanceof Element && event.target.hasAttribute("data-needed"))) return;
    dropped = true;
    notice(DROPPED);
    reloadWhenPossible();
  }

  if (isSupported()) window.addEventListener("error", onError, true);
  else notice(OLD);
  if (document.currentScript && document.currentScript.hasAttribute("data-site") && isInAnotherSite()) {
    var link = notice(FRAMED).appendChild(document.createElement("a"));
    link.textContent = "Abrir o curso em uma aba própria";
    link.href = location.href;
    link.target = "_blank";
    link.rel = "noopener";
    link.style.cssText = "color:#4a35a8;font-weight:700";
    link.onpointerdown = link.onfocus = function () {
      link.href = location.href;
    };
  }
})();
