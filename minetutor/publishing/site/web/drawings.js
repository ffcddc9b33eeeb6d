// A board that is drawn on a reading page is one of the student's files, as it is in a notebook.
// Python makes the moves and writes the text. SITE.editors has each editor's page, file and start.

const WAITING_MOVES = `${DATABASE}: moves `; // begins a key of localStorage
const DRAWING_LEFT_OUT = "A board that you drew on a reading page is not among your files yet.";

function textInModel(model) {
  return textOf(base64Of(model ?? {}));
}

// Store a file's new text, unless another tab has changed the file since it had the old text.
function replaceText(path, oldText, newText) {
  return withFiles("readwrite", async (files) => {
    const model = await outcome(files.get(path));
    if (textInModel(model) === oldText) {
      put(files, path, modelOf(path, base64Of({ content: newText })));
    }
  });
}

// "Bring my work here" and the class report know a student's zip by its record.
async function beginRecord() {
  const record = await entries();
  if (record.length === 0) await addEntry({ event: "start", course: SITE.course });
}

// Make a message's moves on an editor, and bring it and its file into step.
// Returns its frame, and any trouble in storing it.
async function drawAndStore(editor, message) {
  const moveError = await python("draw", editor, message);
  let isRefused = false;
  // Python is shown the file again after each write, until it finds nothing missing there.
  for (;;) {
    const model = await storedModel(editor.file).catch(() => null);
    const text = textInModel(model);
    const merged = await python("merge_drawing", editor.name, text, isRefused);
    if (!merged.new_text) {
      const frame = { ...merged.frame, error: merged.trouble || moveError };
      return { frame, trouble: merged.trouble };
    }
    try {
      await replaceText(editor.file, text, merged.new_text);
      await beginRecord();
    } catch {
      isRefused = true;
    }
  }
}

// A browser may refuse localStorage, or have filled it. The moves are then only on the page.
function withLocalStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function localKeys(beginning) {
  const keys = withLocalStorage(Object.keys) ?? [];
  return keys.filter((key) => key.startsWith(beginning));
}

// Returns what answers an editor's messages with frames. With no message, it looks at the file.
// Until its first save, the moves also wait in localStorage, in case the page is left before then.
export function drawerFor(editor) {
  const key = WAITING_MOVES + editor.name;
  const moves = [];
  let latest = null; // Each message has all the moves that have not been answered.
  let hasSaved = false;
  let queue = earlierDrawings;

  async function answer() {
    // The moves made while Python loads were meant for the board on show, so they all come first.
    await python("ready");
    const { frame, trouble } = await drawAndStore(editor, latest);
    const lastMade = Math.max(0, ...Object.values(frame.made));
    if (!trouble && lastMade >= moves.length) {
      hasSaved = true;
      withLocalStorage((storage) => storage.removeItem(key));
    }
    return frame;
  }

  return (message) => {
    latest = message ?? latest;
    if (message && !hasSaved) {
      for (const move of message.moves) moves[move[0] - 1] = move;
      withLocalStorage((storage) => storage.setItem(key, JSON.stringify({ editor, moves })));
    }
    const frame = queue.then(answer);
    queue = frame.catch(() => {});
    return frame;
  };
}

// Make the moves that a page was left with, before its Python had saved them.
async function storeWaitingMoves(key) {
  const { editor, moves } = JSON.parse(localStorage.getItem(key));
  const { trouble } = await drawAndStore(editor, { page: key, moves });
  if (trouble) throw new Error(trouble);
  return [];
}

// Version 3 of the site kept only a drawing's moves, under its page's path and its pickled start.
async function storeVersion3Drawing(key) {
  const [path, start] = key.slice(ROOT.pathname.length).split(" ");
  const moves = JSON.parse(localStorage.getItem(key));
  await python("ready"); // The files may change while Python loads, so they are read afterward.
  const old = { page: decodeURIComponent(path), start, moves };
  const [changed, news] = await python("replay_drawing", old, SITE.editors, await storedFiles());
  await storeFiles(changed);
  if (Object.keys(changed).length > 0) await beginRecord();
  return news;
}

// Turn the moves under each of these keys into a file. Returns the messages for the student.
async function storeEach(keys, store) {
  const news = [];
  for (const key of keys) {
    try {
      news.push(...(await store(key)));
      localStorage.removeItem(key);
    } catch (error) {
      const isDoneElsewhere = localStorage.getItem(key) === null;
      if (!isDoneElsewhere) news.push(`${DRAWING_LEFT_OUT} ${error.message}`);
    }
  }
  return news;
}

// Store the drawings that are still moves in localStorage: a reading page's own, or else them all.
async function storeEarlierDrawings() {
  const readingPages = `${ROOT.pathname}read/`;
  const isReadingPage = location.pathname.startsWith(readingPages);
  if (isReadingPage && SITE.editors.length === 0) return [];
  const ownPage = location.pathname.replace(/\.html$/, "");
  const version3Keys = localKeys(readingPages).filter((key) => {
    const [path] = key.split(" ");
    return !isReadingPage || path.replace(/\.html$/, "") === ownPage;
  });
  const waitingKeys = localKeys(WAITING_MOVES);
  const news = await storeEach(version3Keys, storeVersion3Drawing);
  news.push(...(await storeEach(waitingKeys, storeWaitingMoves)));
  return [...new Set(news)];
}

export const earlierDrawings = storeEarlierDrawings();
