// Changing a student's files with course/work/, which runs in the page's own Python.

const isLessonCopy = ({ notebook }) => Boolean(notebook?.metadata?.minelib);

function notebookIn(model) {
  try {
    return model.format === "json" ? model.content : JSON.parse(textOf(base64Of(model)));
  } catch {
    return null;
  }
}

// Each stored notebook outside the backups, with its model.
async function storedNotebooks() {
  const models = await storedModels();
  return models
    .filter(({ path }) => path.endsWith(".ipynb") && !path.startsWith("backups/"))
    .map((model) => ({ path: model.path, model, notebook: notebookIn(model) }));
}

// The lessons as the site now has them. It may have some that are newer than this page.
async function servedLessons() {
  const copies = (await storedNotebooks()).filter(isLessonCopy);
  const paths = new Set([...SITE.notebooks, ...copies.map(({ path }) => path)]);
  const pairs = [...paths].map(async (path) => [path, await served(path)]);
  return Object.fromEntries(await Promise.all(pairs));
}

// Bring in the chosen files or, if there are none, settle the lesson that is being opened.
// Returns the messages for the student.
// oxlint-disable-next-line no-unused-vars -- Another script calls it.
async function changeWork(chosen, opening) {
  const lessons = await servedLessons();
  const held = new Map();
  try {
    for (;;) {
      const before = await storedFiles();
      const [changed, news] = await python("change", before, lessons, SITE.course, chosen, opening);

      // A tab that has one of these files saves it as it lets go, and then the work is done again.
      const paths = Object.keys(changed).filter((path) => path !== SITE.record);
      const toTake = paths.filter((path) => !held.has(path));
      await Promise.all(toTake.map(async (path) => held.set(path, await take(path))));
      const now = await storedFiles();
      if (paths.every((path) => now[path]?.[0] === before[path]?.[0])) {
        await storeFiles(changed);
        return news;
      }
    }
  } finally {
    for (const letGo of held.values()) letGo();
  }
}
