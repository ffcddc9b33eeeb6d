// Saves before a student leaves. These commands of JupyterLab's do not, and some do not even ask.
// If a save fails, JupyterLab says why, and the command is not run.

const LEAVE_ALL = ["filemenu:shutdown", "filemenu:logout", "hub:logout"];
const LEAVE_ONE = "notebook:close-and-shutdown";

/** What has been typed in a document. A notebook's outputs are left out, since they may never end. */
function textIn({ sharedModel }) {
  const parts = sharedModel.cells ?? [sharedModel];
  return JSON.stringify(parts.map((part) => part.getSource()));
}

/** Save a document, and again if the student went on typing meanwhile. */
async function saveToTheEnd(context) {
  let savedText = null;
  while (!context.isDisposed && context.model.dirty && textIn(context.model) !== savedText) {
    savedText = textIn(context.model);
    await context.save();
  }
}

/** Save the documents that these tabs show. Returns whether that could be done. */
async function saveTabs(tabs) {
  const contexts = new Set(tabs.map((tab) => tab?.context));
  const toSave = [...contexts].filter((context) => context?.isReady && !context.model.readOnly);
  const results = await Promise.allSettled(toSave.map(saveToTheEnd));
  return results.every((result) => result.status === "fulfilled");
}

export function activate({ commands, shell }) {
  const execute = commands.execute.bind(commands);
  const allTabs = () => [...shell.widgets("main")];

  async function saveAndExecute(tabs, id, options) {
    if (await saveTabs(tabs)) {
      return execute(id, options);
    }
  }

  commands.execute = (id, options) => {
    if (LEAVE_ALL.includes(id)) {
      return saveAndExecute(allTabs(), id, options);
    }
    if (id === LEAVE_ONE) {
      return saveAndExecute([shell.currentWidget], id, options);
    }
    return execute(id, options);
  };

  // A page cannot wait for this. While anything is unsaved, JupyterLab has the browser ask first.
  addEventListener("beforeunload", () => void saveTabs(allTabs()));
}
