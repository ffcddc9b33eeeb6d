// The JupyterLab extension that keeps a student's work. Each of its plugins is a module beside this file.

(globalThis._JUPYTERLAB ??= {}).minetutor = (() => {
  const MODULES = ["autosave", "conflicts", "edit_dates", "leaving"];
  const here = new URL(document.currentScript.src);
  let shared; // JupyterLab's own packages

  /** One of JupyterLab's packages. */
  async function packageCalled(name) {
    const [version] = Object.values(shared[name]);
    const factory = await version.get();
    return factory();
  }

  /** The plugin in a module. On the site, the query keeps a browser from using an earlier build's. */
  async function pluginIn(name) {
    const { activate } = await import(new URL(`${name}.js${here.search}`, here));
    return { id: `minetutor:${name}`, autoStart: true, activate: (app) => activate(app, packageCalled) };
  }

  async function get() {
    const plugins = await Promise.all(MODULES.map(pluginIn));
    return () => ({ __esModule: true, default: plugins });
  }

  return { init: (scope) => (shared = scope), get }; // All that JupyterLab asks of a built extension.
})();
