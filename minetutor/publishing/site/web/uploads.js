// What is saved or uploaded, before it reaches the browser's storage.

const FIRST_PIECE = 1;
const LAST_PIECE = -1;
const BASE64_GROUP = 4; // letters that can be decoded by themselves

// Of all that is saved, only an upload comes with its name.
const isUpload = (model) => Boolean(model?.name);

// A large upload comes in pieces. It is saved once it is whole, so half an upload changes nothing.
// oxlint-disable-next-line no-unused-vars -- Another script calls it.
function joinUploadedPieces(contents) {
  const save = contents.save.bind(contents);
  const piecesByPath = new Map();
  contents.save = async (path, model) => {
    if (!model?.chunk) return save(path, model);
    if (model.chunk === FIRST_PIECE) piecesByPath.set(path, []);
    const pieces = piecesByPath.get(path);
    pieces.push(atob(model.content));
    if (model.chunk !== LAST_PIECE) return { ...model, path };
    piecesByPath.delete(path);
    return save(path, { ...model, chunk: undefined, content: btoa(pieces.join("")) });
  };
}

// A kernel writes each new line of the record to this file, which stays empty.
const inboxPath = () => `.inbox/${SITE.record}`;

// oxlint-disable-next-line no-unused-vars -- Another script calls it.
function makeInbox() {
  return withFiles("readwrite", (files) => put(files, inboxPath(), modelOf(inboxPath(), "")));
}

// Add new lines, given as a string of bytes, to the record. Only its last few bytes are decoded.
async function addToTheEnd(files, lines) {
  if (!lines) return;
  const stored = base64Of((await outcome(files.get(SITE.record))) ?? {});
  const start = stored.slice(0, -BASE64_GROUP);
  let end = atob(stored.slice(-BASE64_GROUP));
  if (end && !end.endsWith("\n")) end += "\n";
  end += lines;
  const size = (start.length / BASE64_GROUP) * 3 + end.length;
  put(files, SITE.record, { type: "file", format: "base64", content: start + btoa(end), size });
}

// Whoever saves a record, be it a kernel in any tab or an upload, only adds to the one here.
// oxlint-disable-next-line no-unused-vars -- Another script calls it.
function onlyAddToTheRecord(contents) {
  const save = contents.save.bind(contents);
  contents.save = async (path, model) => {
    const name = path.split("/").at(-1);
    if (name.startsWith(SITE.work.replace(".zip", ""))) {
      tell("To merge that with your work, go to the front page and choose Bring my work here.");
    }
    const isRecord = name.startsWith(SITE.record.replace(".jsonl", "")) && name.endsWith(".jsonl");
    if (!isRecord) return save(path, model);
    if (path.endsWith(inboxPath())) {
      await withFiles("readwrite", (files) => addToTheEnd(files, atob(base64Of(model))));
      return { ...model, path };
    }
    await storeFiles({ [SITE.record]: [base64Of(model)] });
    if (isUpload(model)) tell(`Added ${name} to your record.`, 10_000);
    return storedModel(SITE.record);
  };
}
