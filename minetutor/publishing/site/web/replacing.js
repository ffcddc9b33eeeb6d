// JupyterLite deletes a file, or puts another in its place, for good and even while it is open.
// Here the file is first saved and closed in every tab, and is then backed up.

let lastChange = Promise.resolve();
let savesAs = 0; // how many of Save As are under way

// Make changes one at a time, so that deleting the backups cannot take one that is being made.
function inTurn(change) {
  const done = lastChange.then(change);
  lastChange = done.catch(() => {});
  return done;
}

// Save As deletes the file that it replaces, but the student has not asked for a deletion.
// oxlint-disable-next-line no-unused-vars -- Another script calls it.
function noteSaveAs(context) {
  const saveAs = context.saveAs.bind(context);
  context.saveAs = () => {
    savesAs += 1;
    return saveAs().finally(() => {
      savesAs -= 1;
    });
  };
}

// The path under which JupyterLite stores a file that it is asked to save or delete.
const storedPath = (contents, path) => decodeURIComponent(contents.normalize(path));

// A place, and all in it that is stored or may be open in some tab.
async function pathsWithin(place) {
  const stored = await withFiles("readonly", (files) => outcome(files.getAllKeys()));
  const open = [...contexts].map(({ path }) => path);
  const known = new Set([place, ...stored, ...open, ...SITE.notebooks]);
  return [...known].filter((path) => isWithin(path, place));
}

// Whether there is a "directory", a "notebook" or a "file" at a path, or else null.
async function typeAt(contents, path) {
  const model = await contents.get(path, { content: false }).catch(() => null);
  return model?.type ?? null;
}

// A file in a folder's place would hide all that is in the folder.
async function refuseToReplaceFolder(contents, path) {
  if (path === BACKUPS || (await typeAt(contents, path)) === "directory") {
    throw new Error(`${path} is the name of a folder. Give the file another name.`);
  }
}

// Make a change while no tab has these files open. Returns those that this tab had to close.
async function whileClosed(paths, change) {
  const open = [...contexts].filter(({ path }) => paths.includes(path));
  for (const context of open) {
    await context.saveAndClose();
    if (!context.isDisposed) {
      throw new Error(`${context.path} was left alone, since it could not be saved first.`);
    }
  }
  const held = await Promise.all(paths.map((path) => take(path)));
  try {
    const model = await change();
    return { model, closed: open.map(({ path }) => path) };
  } finally {
    for (const letGo of held) letGo();
  }
}

// As whileClosed, but this tab then shows the files again. Returns what the change returns.
async function replaceAndReopen(app, paths, change) {
  const { model, closed } = await whileClosed(paths, change);
  for (const path of closed) app.commands.execute("docmanager:open", { path });
  return model;
}

// Note in the record that a file or folder has gone. A student who deletes or renames a lesson
// wants a fresh copy, without their answers. If the record itself has gone, a new one is begun.
async function noteRemoval(place, newPlace) {
  const lessons = SITE.notebooks.filter((path) => isWithin(path, place));
  const parts = SITE.course.parts.filter(({ notebook }) => lessons.includes(notebook));
  const keys = parts.flatMap(({ exercises, declared }) => [
    ...exercises,
    ...declared.map((name) => `notebook:${name}`),
  ]);
  if (keys.length || place === SITE.record) {
    await addEntries(keys.map((exercise) => ({ event: "fresh", exercise })));
  }
  const whereNow = newPlace ? ` Your work is in ${newPlace}.` : "";
  if (lessons.length) tell(`The course's links will open a fresh ${place}.${whereNow}`);
}

async function uploadWithCare(app, path, content, save) {
  await refuseToReplaceFolder(app.serviceManager.contents, path);
  return replaceAndReopen(app, [path], async () => {
    const stored = await storedModel(path);
    if (stored && base64Of(stored) !== content) await backUpAndTell([path], path);
    return save();
  });
}

async function deleteWithCare(place, isReplaced, remove) {
  const paths = await pathsWithin(place);
  await whileClosed(paths, async () => {
    if (isReplaced || !isWithin(place, BACKUPS)) await backUpAndTell(paths, place);
    await remove();
    if (!isReplaced) await noteRemoval(place);
  });
}

// The files that a rename would replace. One folder is renamed to another by merging into it.
async function replacedByRename(contents, from, to) {
  const replaced = [];
  for (const path of await pathsWithin(to)) {
    const source = from + path.slice(to.length);
    if (await typeAt(contents, source)) replaced.push(path);
  }
  return replaced;
}

async function renameWithCare(app, from, to, rename) {
  const { contents } = app.serviceManager;
  if (from === to) return contents.get(from, { content: false });
  if ((await typeAt(contents, from)) !== "directory") await refuseToReplaceFolder(contents, to);

  // What is open in this tab stays open under its new name.
  const following = [...contexts].filter(({ path }) => isWithin(path, from));
  await Promise.all(following.filter(isUnsaved).map((open) => open.save()));
  const isElsewhere = (path) => !following.some((open) => open.path === path);
  const moved = (await pathsWithin(from)).filter(isElsewhere);
  const replaced = await replacedByRename(contents, from, to);
  return replaceAndReopen(app, [...new Set([...moved, ...replaced])], async () => {
    await backUpAndTell(replaced, to);
    const model = await rename();
    await noteRemoval(from, to);
    return model;
  });
}

// Have each way of losing a file keep a backup: upload, delete, Save As, rename and revert.
// oxlint-disable-next-line no-unused-vars -- Another script calls it.
function keepWhatIsReplaced(app) {
  const { contents } = app.serviceManager;
  const save = contents.save.bind(contents);
  const remove = contents.delete.bind(contents);
  const rename = contents.rename.bind(contents);
  const revert = contents.restoreCheckpoint.bind(contents);

  contents.save = (path, model) => {
    if (!isUpload(model)) return save(path, model);
    const saveIt = () => save(path, model);
    return inTurn(() => uploadWithCare(app, storedPath(contents, path), model.content, saveIt));
  };
  contents.delete = (path) => {
    const isReplaced = savesAs > 0;
    const removeIt = () => remove(path);
    return inTurn(() => deleteWithCare(storedPath(contents, path), isReplaced, removeIt));
  };
  contents.rename = (from, to) => {
    const [source, target] = [storedPath(contents, from), contents.normalize(to)];
    return inTurn(() => renameWithCare(app, source, target, () => rename(from, to)));
  };
  contents.restoreCheckpoint = async (path, checkpoint) => {
    await saveAll();
    await backUpAndTell([storedPath(contents, path)], path);
    return revert(path, checkpoint);
  };
}
