// A JupyterLab extension that makes a notebook's saves take turns. Otherwise Ctrl+S during an automatic save takes
// that save for another program's change, and asks whether to overwrite it or to throw away what was typed.

(globalThis._JUPYTERLAB ??= {}).minetutor = (() => {
  function takeTurns(panel, context) {
    const save = context.save.bind(context);
    let running = Promise.resolve();
    let waiting = null;
    context.save = () =>
      (waiting ??= running.then(() => {
        const saving = save();
        [running, waiting] = [saving.catch(() => {}), null];
        return saving;
      }));
  }
  const dating = import(new URL("edit_dates.js", document.currentScript.src));
  const activate = (app) => void app.docRegistry.addWidgetExtension("Notebook", { createNew: takeTurns });
  async function get() {
    const plugins = [
      { id: "minetutor:saving", autoStart: true, activate },
      { id: "minetutor:edit-dates", autoStart: true, activate: (await dating).activate },
    ];
    return () => ({ __esModule: true, default: plugins });
  }
  return { init() {}, get }; // All that JupyterLab asks of a built extension.
})();
