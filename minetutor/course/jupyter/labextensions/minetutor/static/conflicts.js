// When another tab or program has changed an open file, JupyterLab asks whether to overwrite it or
// to revert to it. Either answer throws a version away, so both are put in backups/ first.

const BACKUPS = "backups";

/** Back up the file that is at this path, and the version that was about to be saved over it. */
async function backUpBoth(contents, path, unsaved) {
  await contents.get(BACKUPS, { content: false }).catch(() => {
    return contents.save(BACKUPS, { type: "directory" });
  });
  const time = new Date().toISOString().replaceAll(":", "-");
  const name = path.split("/").at(-1);
  await contents.save(`${BACKUPS}/${time} unsaved ${name}`, unsaved);
  const copy = await contents.copy(path, BACKUPS);
  await contents.rename(copy.path, `${BACKUPS}/${time} ${name}`);
}

export function activate(app) {
  /** JupyterLab has no signal for a conflict, so the method that asks about one is wrapped. */
  function createNew(_view, context) {
    const { _raiseConflict: ask } = Object.getPrototypeOf(context);
    context._raiseConflict = async (onDisk, unsaved) => {
      await backUpBoth(app.serviceManager.contents, context.path, unsaved);
      return ask.call(context, onDisk, unsaved);
    };
  }

  app.docRegistry.addWidgetExtension("Notebook", { createNew });
  app.docRegistry.addWidgetExtension("Editor", { createNew });
}
