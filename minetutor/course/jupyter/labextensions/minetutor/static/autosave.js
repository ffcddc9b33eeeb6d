// Saves a document a moment after it changes. JupyterLab's own timer waits ten times as long as the
// last save took, which can be minutes.
//
// These saves open no dialog, since the student is typing, and the next Enter would answer it.
// A notice stays in the corner for as long as they fail.

const SAVE_AFTER = 250; // milliseconds
const RETRY_AFTER = 5000;
const CONFLICT = "ModalCancelError"; // JupyterLab's name for not saving over a file that has changed

/** Stands in for JupyterLab's question about a file that has changed, and answers Cancel. */
async function declineToOverwrite() {
  const error = new Error("The file has changed.");
  error.name = CONFLICT;
  throw error;
}

/** Makes all the saves of one open document. It leaves alone a model that is set to `readOnly`. */
class Saver {
  constructor(context, notifications) {
    this.context = context;
    this.notifications = notifications;
    this.plainSave = context.save.bind(context);
    this.lastTurn = Promise.resolve();
    this.timer = null; // is set until the save that it starts has ended
    this.changes = 0;
    this.trouble = null; // the message and the id of the notice that is showing

    context.save = () => this.inTurn(() => this.save());
    context.model.contentChanged.connect(() => this.noteChange());
    context.model.stateChanged.connect(() => this.schedule());
    context.fileChanged.connect(() => this.clearTrouble());
    context.disposed.connect(() => this.clearTrouble());
    context.ready.then(() => this.schedule());
  }

  get needsSaving() {
    const { isDisposed, isReady, contentsModel, model } = this.context;
    return !isDisposed && isReady && contentsModel.writable && model.dirty && !model.readOnly;
  }

  /** Run a save after those before it. Otherwise it takes their work for another program's. */
  inTurn(save) {
    const turn = this.lastTurn.then(save);
    this.lastTurn = turn.catch(() => {});
    return turn;
  }

  noteChange() {
    this.changes += 1;
    this.schedule();
  }

  /** Have a save made soon. While saves are failing, it is left to the next retry. */
  schedule() {
    if (!this.trouble) {
      this.timer ??= setTimeout(() => this.saveOrRetry(), SAVE_AFTER);
    }
  }

  async saveOrRetry() {
    try {
      await this.inTurn(() => this.saveWithoutDialogs());
      this.clearTrouble(); // There may have been nothing left to save.
    } catch (error) {
      await this.showTrouble(error);
      setTimeout(() => this.saveOrRetry(), RETRY_AFTER);
    }
    this.timer = null;
    if (this.needsSaving) {
      this.schedule();
    }
  }

  async save() {
    const changesBefore = this.changes;
    await this.plainSave();
    this.clearTrouble();
    // JupyterLab 4.5 calls a document saved even if it was changed during the save.
    if (this.changes !== changesBefore && !this.context.isDisposed) {
      this.context.model.dirty = true;
    }
  }

  /** JupyterLab has no option for this, so the two methods that open its dialogs are swapped out. */
  async saveWithoutDialogs() {
    if (!this.needsSaving) {
      return;
    }
    const { _handleError, _raiseConflict } = this.context;
    Object.assign(this.context, { _handleError() {}, _raiseConflict: declineToOverwrite });
    try {
      await this.save();
    } finally {
      Object.assign(this.context, { _handleError, _raiseConflict });
    }
  }

  /** Say why the document is not saved, unless that has been said already. */
  async showTrouble(error) {
    const Notification = await this.notifications;
    const { path, isDisposed } = this.context;
    let message = `${path} is not saved, so keep this tab open. ${error.message}`;
    const actions = [];
    if (error.name === CONFLICT) {
      message = `${path} is not saved: another tab or program has changed it.`;
      actions.push({ label: "Choose a version", callback: (click) => this.choose(click) });
    }
    if (isDisposed || message === this.trouble?.message) {
      return;
    }
    this.clearTrouble();
    const id = Notification.error(message, { autoClose: false, actions });
    this.trouble = { message, id };
  }

  /** Let JupyterLab ask which version to keep. After Cancel, the notice is still there. */
  choose(click) {
    click.preventDefault();
    this.context.save().catch(() => {});
  }

  clearTrouble() {
    const { trouble } = this;
    this.trouble = null;
    if (trouble) {
      this.notifications.then((Notification) => Notification.dismiss(trouble.id));
    }
  }
}

export function activate(app, packageCalled) {
  const notifications = packageCalled("@jupyterlab/apputils").then((utils) => utils.Notification);
  const savers = new WeakMap();

  /** A document may have several views, and has one saver. */
  function createNew(_view, context) {
    if (!savers.has(context)) {
      savers.set(context, new Saver(context, notifications));
    }
  }

  app.docRegistry.addWidgetExtension("Notebook", { createNew });
  app.docRegistry.addWidgetExtension("Editor", { createNew });
}
