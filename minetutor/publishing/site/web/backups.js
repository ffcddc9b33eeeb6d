// The backups folder, which has each of a student's files as it was before it was replaced.

const BACKUPS = "backups";

const isWithin = (path, place) => path === place || path.startsWith(`${place}/`);
const inBackups = (path) => (isWithin(path, BACKUPS) ? path : `${BACKUPS}/${path}`);

function localDate() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

// Where today's backup of a file goes, if it has this number. This follows `files.backup_place`.
function backupPlace(path, number) {
  const suffix = path.match(/[^/](\.[^./]+)$/)?.[1] ?? "";
  const stem = path.slice(0, path.length - suffix.length);
  const numbering = number > 1 ? ` (${number})` : "";
  return inBackups(`${stem} ${localDate()}${numbering}${suffix}`);
}

// Put a file in the backups, unless today's have it already. Returns its path there.
function backUp(path, content, time) {
  return withFiles("readwrite", async (files) => {
    for (let number = 1; ; number++) {
      const place = backupPlace(path, number);
      const there = await outcome(files.get(place));
      if (!there) put(files, place, modelOf(place, content), time);
      if (!there || base64Of(there) === content) return place;
    }
  });
}

// Back up a stored file. Returns its path in the backups, or null if there is nothing to keep.
async function backUpStored(path) {
  const model = await storedModel(path);
  if (!model?.content || model.type === "directory" || !isWork(path)) return null;
  try {
    return await backUp(path, base64Of(model), savedTime(model));
  } catch (error) {
    const advice = `If this browser's storage is full, delete something in ${BACKUPS}/.`;
    throw new Error(`${path} was left alone, since no backup could be made. ${advice}`, {
      cause: error,
    });
  }
}

// Back up these stored files, which are one file or are in one folder, and say where they are.
// oxlint-disable-next-line no-unused-vars -- Another script calls it.
async function backUpAndTell(paths, fileOrFolder) {
  const kept = [];
  for (const path of paths) {
    const place = await backUpStored(path);
    if (place) kept.push({ path, place });
  }
  if (kept.length === 1) {
    tell(`The earlier ${kept[0].path} is now ${kept[0].place}.`);
  } else if (kept.length > 1) {
    const folder = inBackups(fileOrFolder);
    tell(`The ${kept.length} earlier files of ${fileOrFolder} are now in ${folder}/.`);
  }
}
