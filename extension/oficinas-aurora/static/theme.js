// Pages outside Jupyter follow the device's theme, and mark it as Jupyter does.
(() => {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => (document.body.dataset.jpThemeLight = String(!dark.matches));
  dark.addEventListener("change", apply);
  apply();
})();
