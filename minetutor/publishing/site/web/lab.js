// The site's JupyterLab extension. It keeps a student's work, and gives them a way to stop and a way back.

const FRONT = new URL("index.html", ROOT);
const wanted = new URLSearchParams(location.search); // JupyterLite is about to rewrite the address.
const contexts = new Set();
let shared; // JupyterLab's own packages

const packageCalled = async (name) => (await Object.values(shared[name])[0].get())();
const isUnsaved = (context) => context.isReady && context.model.dirty; // Saving one that could not be read never ends.
const saveAll = () => Promise.all([...contexts].filter(isUnsaved).map((context) => context.save()));
const tell = async (message, autoClose = false) => {
  const { Notification } = await packageCalled("@jupyterlab/apputils");
  for (const line of message.split(/\n|(?<=\.) (?=The old|Put |You changed|\S+ now has)/)) Notification.info(line, { autoClose });
};

// Python's files reach the browser's storage only through a service worker. A forced reload goes around that.
async function requireStorage(app) {
  const { serviceWorker } = navigator;
  const manager = await app.resolveOptionalService((await packageCalled("@jupyterlite/apputils")).IServiceWorkerManager);
  // JupyterLite must make its database first, or else it finds a version that it did not expect, and hangs.
  const canStore = app.serviceManager.contents.get("").then(() => withFiles("readwrite", () => {}));
  const isServed = await Promise.all([manager.ready, canStore]).catch(() => false);
  for (let n = 0; isServed && !serviceWorker.controller && n < 50; n++) await new Promise((resolve) => setTimeout(resolve, 100));
  if (isServed && serviceWorker.controller) return sessionStorage.removeItem(DATABASE);
  const canRetry = isServed && !sessionStorage.getItem(DATABASE);
  if (canRetry) sessionStorage.setItem(DATABASE, "reloaded");
  location.replace(canRetry ? `${location.pathname}?${wanted}` : `${FRONT}#cannot-keep`);
  await new Promise(() => {});
}

async function offerToTakeBack(app, path) {
  const { Widget } = await packageCalled("@lumino/widgets");
  const notice = new Widget();
  Object.assign(notice, { id: `minetutor-${crypto.randomUUID()}` }).node.style.cssText = "padding: 2em; font-size: 16px; color: var(--jp-ui-font-color1); background: var(--jp-layout-color1)";
  Object.assign(notice.title, { label: "In another tab", closable: true });
  notice.node.innerHTML = '<p></p><button class="jp-mod-styled jp-mod-accept">Work on it here</button>';
  notice.node.firstChild.textContent = `Another tab has taken ${path}, with all your work in it.`;
  notice.node.lastChild.onclick = () => app.commands.execute("docmanager:open", { path }).then(() => notice.dispose());
  app.shell.add(notice, "main");
}

// A document is open in one tab at a time, and a lesson is settled before it is read.
function lookAfter(app, storage, view, context) {
  (context.views ??= []).push(view);
  if (contexts.has(context)) return;
  contexts.add(context);
  let [holding, opening, isLeaving] = [null, null, false];
  const setLeaving = (value) => context.views.forEach(({ node }) => (node.inert = context.model.readOnly = isLeaving = value));
  const leave = async (keep, afterward = offerToTakeBack) => {
    if (isLeaving) return;
    setLeaving(true);
    try {
      await Promise.allSettled([opening]);
      if (isUnsaved(context)) await keep();
    } catch {
      return setLeaving(false); // What could not be saved stays on the screen.
    }
    const { path } = context;
    for (const thing of [...context.views, context]) thing.dispose();
    afterward(app, path);
  };
  context.saveAndClose = () => leave(() => context.save(), () => {});
  noteSaveAs(context);
  const saveAside = async () => tell(`What this tab had not saved is in ${await backUp(context.path, base64Of({ content: context.model.toString() }))}.`);
  const hold = () => {
    holding?.then((letGo) => letGo());
    return (holding = take(context.path, () => leave(() => context.save()), () => leave(saveAside)));
  };
  const initialize = context.initialize.bind(context);
  const open = async (isNew) => {
    await storage;
    await settleLesson(context.path).catch((error) => tell(`${context.path} is as you left it, and any update must wait. ${error.message}`));
    await hold();
    await initialize(isNew);
    const cell = context.path === wanted.get("path") && wanted.get("cell");
    if (cell) goTo(view, cell);
  };
  context.initialize = (isNew) => (opening = open(isNew));
  context.pathChanged.connect(hold);
  context.disposed.connect(() => contexts.delete(context) && holding?.then((letGo) => letGo()));
}

// A browser cannot interrupt Python, but it can end it.
async function stop(session) {
  const status = session?.session?.kernel?.status ?? "idle";
  if (status === "unknown" && hasNoPython()) return tell(NO_PYTHON, 5000);
  if (status !== "busy") return tell(status === "idle" ? "Nothing is running." : "Python is still starting.", 5000);
  tell("Stopped. That restarts Python here: your code is kept, so mend it, then choose Run > Run All Cells.", 20_000);
  await session.restartKernel();
}

async function activate(app) {
  const storage = Promise.all([requireStorage(app), adaptKernels(app)]);
  storage.then(makeInbox).catch(console.error);
  askToKeep();
  keepWhatIsReplaced(app); // Each of these three sees a save before the one above it does.
  onlyAddToTheRecord(app.serviceManager.contents);
  joinUploadedPieces(app.serviceManager.contents);
  history.pushState = history.replaceState; // JupyterLite's own entry would trap the Back button.
  for (const kind of ["Notebook", "Editor"]) {
    app.docRegistry.addWidgetExtension(kind, { createNew: (view, context) => void lookAfter(app, storage, view, context) });
  }
  app.commands.commandExecuted.connect((_, { id, result }) => {
    if (["kernelmenu:interrupt", "notebook:interrupt-kernel"].includes(id)) stop(app.shell.currentWidget?.sessionContext);
    if (id === "docmanager:show-in-file-browser" && innerWidth < 800) result.then(() => app.shell.collapseLeft());
  });

  const { Widget } = await packageCalled("@lumino/widgets");
  const home = Object.assign(document.createElement("a"), { href: FRONT, textContent: "← Front page" });
  home.style.cssText = "flex: none; padding: 0 10px; font: 700 13px/27px var(--jp-ui-font-family); color: var(--jp-content-link-color)";
  home.onclick = async (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    await saveAll();
    location.assign(FRONT);
  };
  app.shell.add(Object.assign(new Widget({ node: home }), { id: "minetutor-home" }), "top", { rank: 50 });
}

const module = { __esModule: true, default: { id: "minetutor:site", autoStart: true, activate } };
(globalThis._JUPYTERLAB ??= {})["minetutor-site"] = { init: (scope) => (shared = scope), get: async () => () => module };
