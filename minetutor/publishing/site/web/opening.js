// Before a lesson is read, it gets its corrections and the student's latest work.
// Python decides what that is, but takes seconds to start. So it is asked only if there is a sign
// that something may have to change, and only once for each sign.

const SEEN_SIGNS = `${DATABASE}: settled`;
const MOST_SIGNS = 500; // that are remembered

const cellsOf = (copy) => copy?.notebook?.cells ?? [];
const sourceOf = (cell) => [cell.source].flat().join("").trim();
const stampOf = (notebook) => JSON.stringify(notebook?.metadata?.minelib?.cells);

// Whether a cell seems to be the one for an exercise.
function isCellFor(key, cell) {
  const name = key.split(":").at(-1);
  const calls = [`check("${name}"`, `check('${name}'`, `check("${key}"`, `check(${name}`];
  return cell.metadata?.exercise === name || calls.some((call) => sourceOf(cell).includes(call));
}

// Whether the last thing that was done with an exercise is an attempt that this copy lacks.
function isUnsavedAttempt(entry, copy) {
  if (entry?.event !== "attempt") return false;
  return !cellsOf(copy).some((cell) => {
    const isEditedSince = Date.parse(cell.metadata?.edited?.time) > Date.parse(entry.time);
    const isSaved = sourceOf(cell) === entry.cell?.trim();
    return isSaved || (isEditedSince && isCellFor(entry.exercise, cell));
  });
}

// A line of text for each sign that a lesson lacks some work, or that a file is out of place.
async function signsFor(path, copies) {
  const part = SITE.course.parts.find(({ notebook }) => notebook === path);
  const keys = [...part.exercises, ...part.declared.map((name) => `notebook:${name}`)];
  const resident = copies.find((copy) => copy.path === path);
  const signs = [];

  for (const copy of copies.filter((other) => other !== resident)) {
    const hasExercise = (key) => cellsOf(copy).some((cell) => isCellFor(key, cell));
    if (SITE.notebooks.includes(copy.path)) {
      if (keys.some(hasExercise)) signs.push(`${copy.path} ${copy.model.last_modified} ${path}`);
    } else if (isLessonCopy(copy) || keys.some(hasExercise)) {
      signs.push(`${copy.path} ${copy.model.created} ${SITE.kit}`); // It may have been dropped.
    }
  }

  const done = (await entries()).filter(({ event }) => event === "attempt" || event === "fresh");
  for (const key of keys) {
    const last = done.findLast(({ exercise }) => exercise === key);
    if (isUnsavedAttempt(last, resident)) signs.push(`${key} ${last.time} ${path}`);
  }
  return signs;
}

async function isOutdated(copy) {
  const lesson = copy?.notebook && (await served(copy.path));
  return Boolean(lesson) && stampOf(JSON.parse(textOf(lesson))) !== stampOf(copy.notebook);
}

// oxlint-disable-next-line no-unused-vars -- Another script calls it.
async function settleLesson(path) {
  if (!SITE.notebooks.includes(path)) return;
  const copies = await storedNotebooks();
  const resident = copies.find((copy) => copy.path === path);
  const signs = await signsFor(path, copies);
  const seen = JSON.parse(localStorage.getItem(SEEN_SIGNS)) ?? [];
  if (signs.every((sign) => seen.includes(sign)) && !(await isOutdated(resident))) return;

  tell(`Getting ${path} ready, with your latest work…`, 5000);
  // Two lessons that opened together could each wait for the other's file, so they take turns.
  const news = await navigator.locks.request(SEEN_SIGNS, () => changeWork({}, path));
  const allSeen = [...new Set([...seen, ...signs])];
  localStorage.setItem(SEEN_SIGNS, JSON.stringify(allSeen.slice(-MOST_SIGNS)));
  if (news.length) tell(news.join("\n"));
}
