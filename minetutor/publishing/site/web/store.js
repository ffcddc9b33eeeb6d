// A student's files in this browser. They are JupyterLite's, which keeps them in IndexedDB under the site's path.
// Here a file is [its bytes in base64, the time it was saved in seconds].

const DATABASE = `JupyterLite Storage - ${ROOT.pathname}`;

function toBase64(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(text);
}
const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const textOf = (base64) => new TextDecoder().decode(fromBase64(base64));

function base64Of({ format, content }) {
  if (format === "base64" && /[^A-Za-z0-9+/=]/.test(content ?? "")) return btoa(content); // JupyterLite stores half an upload so.
  if (!content || format === "base64") return content ?? "";
  return toBase64(new TextEncoder().encode(format === "json" ? JSON.stringify(content) : content));
}

const outcome = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

// Use the files in one transaction, which no other tab can come between.
async function withFiles(mode, use, version) {
  const opening = indexedDB.open(DATABASE, version);
  opening.onupgradeneeded = () => opening.result.objectStoreNames.contains("files") || opening.result.createObjectStore("files");
  const database = await outcome(opening);
  if (!database.objectStoreNames.contains("files")) {
    database.close();
    return withFiles(mode, use, database.version + 1);
  }
  const transaction = database.transaction("files", mode);
  database.close(); // once the transaction ends
  const done = new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
  return (await Promise.all([use(transaction.objectStore("files")), done]))[0];
}

const storedModel = (path) => withFiles("readonly", (files) => outcome(files.get(path)));
const storedModels = async () => (await withFiles("readonly", (files) => outcome(files.getAll()))).filter(({ type }) => type !== "directory");

const isWork = (path) => !/(^|\/)(\.|__pycache__)/.test(path);
const savedTime = (model) => Date.parse(model.last_modified) / 1000;

async function storedFiles() {
  const models = (await storedModels()).filter(({ path }) => isWork(path));
  return Object.fromEntries(models.map((model) => [model.path, [base64Of(model), savedTime(model)]]));
}

function put(files, path, model, time = Date.now() / 1000) {
  const [name, when] = [path.split("/").at(-1), new Date(time * 1000).toISOString()];
  files.put({ name, path, created: when, last_modified: when, writable: true, mimetype: "", size: 0, ...model }, path);
  if (name !== path) put(files, path.slice(0, -name.length - 1), { type: "directory", format: "json", content: null });
}

function modelOf(path, content) {
  const size = fromBase64(content).length;
  return { type: path.endsWith(".ipynb") ? "notebook" : "file", format: "base64", content, size };
}

// The record only grows: whoever writes it adds their lines to those that are there.
async function addLines(files, text) {
  const stored = textOf(base64Of((await outcome(files.get(SITE.record))) ?? {}));
  const timeOf = (line) => Date.parse(line.match(/"time": ?"(.*?)"/)?.[1]) || 0;
  const lines = [...new Set(`${stored}\n${text}`.split(/\r?\n/))].filter(Boolean).sort((a, b) => timeOf(a) - timeOf(b));
  put(files, SITE.record, modelOf(SITE.record, base64Of({ content: lines.map((line) => `${line}\n`).join("") })));
}

const storeFiles = (changed) =>
  withFiles("readwrite", async (files) => {
    for (const [path, file] of Object.entries(changed)) {
      const [content, time] = file ?? [];
      if (!file) files.delete(path);
      else if (path === SITE.record) await addLines(files, textOf(content));
      else put(files, path, modelOf(path, content), time);
    }
  });

async function recorded() {
  const lines = textOf(base64Of((await storedModel(SITE.record)) ?? {})).split("\n");
  return lines.flatMap((line) => {
    try {
      return [JSON.parse(line) ?? {}];
    } catch {
      return [];
    }
  });
}

// Unless asked, a browser may clear a site's storage, and Safari does after a week without a visit.
const askToKeep = () => navigator.storage?.persist?.().catch(() => false);

// Only one tab may have a file. It is asked for the file, and has this long to save it and let go.
const HANDOVER = 10_000; // milliseconds

// Returns a function that lets go. `onAsked` is called when another tab wants the file, and `onLost` if that took it.
async function take(path, onAsked = () => {}, onLost = () => {}) {
  const name = `${DATABASE}: ${path}`;
  const channel = new BroadcastChannel(name);
  const hold = (options) =>
    new Promise((granted, refused) => {
      const held = () => new Promise((letGo) => granted(letGo));
      navigator.locks.request(name, options, held).catch((error) => (channel.onmessage ? onLost() : refused(error)));
    });
  const asking = setInterval(() => channel.postMessage("wanted"), 200);
  const letGo = await hold({ signal: AbortSignal.timeout(HANDOVER) }).catch(() => hold({ steal: true }));
  clearInterval(asking);
  channel.onmessage = onAsked;
  return () => {
    channel.close();
    letGo();
  };
}
