// The widgets' own front ends on a plain page, each with a stand-in for its kernel. capturing.py makes their data.

const LOADING = "Python is loading. Your clicks are kept.";
const PASSING_THROUGH = 2000; // milliseconds. Someone on their way to a notebook should not fetch Python twice.
const NOT_KEPT = "This browser would not store your answer, so it is not in your record.";

function modelFor(data) {
  const listeners = {};
  const state = { ...data, inbox_name: String(Math.random()) };
  return {
    get: (name) => state[name],
    on: (event, listener) => (listeners[event] ??= []).push(listener),
    save_changes() {},
    set(name, value) {
      state[name] = value;
      for (const listener of listeners[`change:${name}`] ?? []) listener();
    },
  };
}

// Python makes the moves. It starts when the reader reaches for the board, or soon by itself if `is_eager`.
function playInWorker(model, node, { is_eager: isEager }, frameAfter) {
  const line = element(node, "p", "loading", { role: "status" });
  node.querySelector(".minelib-scroller").after(line);
  model.isLoading = true;
  async function ask(call) {
    if (model.isLoading) write(line, LOADING);
    try {
      const frame = await call();
      model.isLoading = false;
      write(line, "");
      if (frame.made) model.set("frame", frame);
    } catch (error) {
      write(line, error.message);
    }
  }
  const getReady = () => ask(() => python("ready"));
  model.send = (message) => ask(() => frameAfter(message));
  for (const type of ["pointerdown", "focusin"]) node.addEventListener(type, getReady, { once: true });
  if (isEager) setTimeout(getReady, PASSING_THROUGH);
}

function playGame(model, node, data) {
  playInWorker(model, node, data, (message) => python("play", model.get("inbox_name"), data.start, model.get("frame"), message));
}

// An editor shows its file, which a notebook or another tab may have changed whenever the reader comes back.
async function keepDrawing(model, node, data) {
  const { file, start } = data;
  playInWorker(model, node, data, drawerFor({ name: model.get("inbox_name"), file, start }));
  const line = node.querySelector(".loading");
  write(line, LOADING);
  const news = await earlierDrawings;
  write(line, "");
  if (news.length) element(node, "p", "warning", { role: "status" }).textContent = news.join(" ");
  const showFile = async () => (await storedModel(file).catch(() => null)) && model.send(null);
  onReturn(showFile);
  addEventListener("focus", showFile);
}

// The first answer stands, wherever it was given.
function answerHere(model, node, { frame: question, marking, then }) {
  const fitting = (given) => {
    try {
      return [answerIn(question, given)];
    } catch {
      return [];
    }
  };
  const earlier = async () => (await entries()).flatMap((entry) => (entry.event === "answer" && entry.exercise === marking.key ? fitting(entry.answer) : []));
  function show(result) {
    if (model.get("frame").result) return;
    model.set("frame", { ...model.get("frame"), error: "", result });
    for (const part of then) {
      const place = element(node, "div", part.html ? "minelib-then" : "");
      part.html ? (place.innerHTML = part.html) : mount(place, part);
    }
  }
  let queue = Promise.resolve();
  async function take({ page, moves }) {
    const [number, , given] = moves.at(-1);
    const acknowledged = (error) => model.set("frame", { ...model.get("frame"), error, made: { [page]: number } });
    try {
      const [first, theirs] = [(await earlier())[0], answerIn(question, given)];
      const [result, entry] = judged(question, marking, first ?? theirs);
      if (first === undefined) await addEntry(entry).catch(() => result.texts.push(NOT_KEPT));
      acknowledged("");
      show(result);
    } catch (error) {
      acknowledged(error.message);
    }
  }
  model.send = (message) => (queue = queue.then(() => take(message)));
  onReturn(async () => (await earlier()).slice(0, 1).forEach((theirs) => show(judged(question, marking, theirs)[0])));
}

// Practice goes through the questions that came with the page, from a random place.
function practiceHere(model, { rounds }) {
  let round = Math.floor(Math.random() * rounds.length);
  const show = (changes) => model.set("frame", { ...rounds[round % rounds.length].frame, round, ...changes });
  model.send = ({ page, moves }) => {
    const [number, action, given] = moves.at(-1);
    const { frame, marking } = rounds[round % rounds.length];
    const made = { [page]: number };
    if (action === "another") round++;
    try {
      show({ made, result: action === "answer" ? judged(frame, marking, answerIn(frame, given))[0] : null });
    } catch (error) {
      show({ made, error: error.message });
    }
  };
  show();
}

function slide(node, { label, values, start, pictures, summary }) {
  if (summary) element((node = element(node, "details")), "summary").textContent = summary;
  const bar = element(node, "label", "slider");
  bar.append(label);
  const input = element(bar, "input", "", { type: "range", min: 0, max: values.length - 1, value: start, "aria-label": label });
  const [readout, shown] = [element(bar, "output", "", { role: "none" }), element(node, "div")];
  input.oninput = async () => {
    const [at, next] = [input.value, document.createElement("div")];
    write(readout, values[at]);
    input.setAttribute("aria-valuetext", values[at]);
    next.innerHTML = pictures[at];
    await Promise.allSettled([...next.querySelectorAll("img")].map((picture) => picture.decode()));
    if (at === input.value) shown.replaceChildren(next);
  };
  input.oninput();
}

function mount(node, data) {
  node.classList.add("minelib");
  if (data.mode === "slider") return slide(node, data);
  const model = modelFor(data);
  render({ model, el: element(node, "div") });
  if (data.mode === "edit") keepDrawing(model, node, data).catch(console.warn);
  else if (data.start) playGame(model, node, data);
  if (data.marking) answerHere(model, node, data);
  if (data.rounds) practiceHere(model, data);
}

const mounted = [...document.querySelectorAll("script.widget")].map(async (source) => {
  const data = new Blob([fromBase64(source.textContent)]).stream().pipeThrough(new DecompressionStream("gzip"));
  const [live, widget] = [source.parentNode, await new Response(data).json()];
  mount(element(live, "div"), widget);
  live.classList.add("is-live");
});
// The widgets have moved the heading that a link led to, and not every browser follows it.
Promise.all(mounted).then(() => performance.getEntriesByType("navigation")[0]?.type === "navigate" && document.querySelector(":target")?.scrollIntoView());
