// What a page reads from the record, and adds to it. student/record.py describes the entries.

const KEYS_NOW = SITE.course.parts.flatMap((part) => [...part.exercises, ...part.questions]);

// As Outline.key_now: what was done with an instructor's exercise counts after it moves to another module.
function keyNow(key = "") {
  const name = key.match(/^(?!notebook:)[^:]+(?<!\.ipynb)(:.+)$/)?.[1];
  const namesakes = [...new Set(KEYS_NOW)].filter((other) => name && other.endsWith(name));
  return namesakes.length === 1 && !KEYS_NOW.includes(key) ? namesakes[0] : key;
}

const entries = async () => (await recorded().catch(() => [])).map((entry) => ({ ...entry, exercise: keyNow(entry.exercise) }));
const isPass = ({ event, verdict }) => event === "attempt" && verdict === "right";
const passed = (all) => new Set(all.filter(isPass).map(({ exercise }) => exercise));

// As History.state: the words for an exercise that is passed, with the most help that came before.
function howPassed(key, all) {
  const own = all.filter(({ exercise }) => exercise === key);
  own.sort((one, other) => Date.parse(one.time) - Date.parse(other.time));
  const before = own.slice(0, own.findIndex(isPass)).map(({ event }) => event);
  if (before.includes("solution")) return "passed after the solution";
  if (before.includes("lines") || before.includes("lines help")) return "passed after the lines";
  return "passed";
}

async function addEntries(added) {
  const start = (await entries()).some(({ event }) => event === "start") ? [] : [{ event: "start", course: SITE.course }];
  const time = new Date().toISOString().replace("Z", "+00:00");
  const lines = [...start, ...added].map((fields) => JSON.stringify({ minelib: 1, ...fields, time }));
  await withFiles("readwrite", (files) => addLines(files, lines.join("\n")));
  askToKeep();
}
const addEntry = (entry) => addEntries([entry]);

// Call this now, and whenever the reader comes back to this page from another.
function onReturn(draw) {
  addEventListener("pageshow", ({ persisted }) => persisted && draw());
  document.addEventListener("visibilitychange", () => document.hidden || draw());
  draw();
}
