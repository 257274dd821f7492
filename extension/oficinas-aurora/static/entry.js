// A module-federation container, written by hand so that the extension needs no build step.
(() => {
  const here = document.currentScript.src;
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  let scope;

  /** Load one of the packages that the application shares with its extensions. */
  async function shared(name) {
    const [version] = Object.values(scope[name]);
    return (await version.get())();
  }

  async function plugins() {
    // Only a student's server or site sets this. Where a teacher opens submissions, nothing loads.
    if (!config.auroraStudent) return [];
    const [{ studentPlugin, orderSettings }, { INotebookTracker }, { ISettingRegistry }] = await Promise.all([
      import(new URL(`${config.baseUrl}aurora/lesson.js`, location.href)),
      shared("@jupyterlab/notebook"),
      shared("@jupyterlab/settingregistry"),
      import(new URL("support.js", here)),
    ]);
    const settings = { id: "oficinas-aurora:settings", autoStart: true, requires: [ISettingRegistry] };
    return [{ ...settings, activate: orderSettings }, studentPlugin(INotebookTracker, config, here)];
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["oficinas-aurora"] = {
    init(sharedScope) {
      scope = sharedScope;
    },
    async get() {
      const module = { __esModule: true, default: await plugins() };
      return () => module;
    },
  };
})();
