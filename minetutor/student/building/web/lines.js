// The mode "lines": a puzzle with its buttons, its verdict and, at the end, the code to copy.

const HOW_TO = "Drag a line into your program, or tap it. Drag it sideways to indent it.";
const HOW_TO_BY_KEYS =
  "By keyboard: ↑ ↓ choose a line, and Enter adds it. " +
  "In your program, Shift+↑ ↓ move it, ← → indent it, and Delete puts it back.";
const SOLVED =
  "You have built it. To pass, put this in your cell in place of your function, and run the cell.";

function addButton(parent, text, act, className = "") {
  const button = element(parent, "button", className);
  button.textContent = text;
  button.onclick = act;
  return button;
}

// Copy a node's text. Returns whether the browser allowed that. If not, the text is left selected.
async function copyText(node) {
  try {
    await navigator.clipboard.writeText(node.textContent);
    return true;
  } catch {
    getSelection().selectAllChildren(node);
    return document.execCommand("copy");
  }
}

class Builder {
  constructor(model, root, error) {
    this.model = model;
    this.root = root;
    this.error = error;
    this.timer = null;
    this.isAwaitingResult = false;

    const attributes = { role: "group", "aria-label": "Build it from lines" };
    const box = element(root, "div", "minelib-builder", attributes);
    this.task = element(box, "p", "minelib-lines-task");
    const howTo = element(box, "p", "minelib-note");
    element(howTo, "span").textContent = HOW_TO;
    element(howTo, "span", "minelib-by-keys").textContent = ` ${HOW_TO_BY_KEYS}`;
    this.spoken = element(box, "div", "minelib-spoken", { "aria-live": "polite" });
    const onChange = (program) => this.arrange(program);
    this.cards = new Cards(box, onChange, (text) => write(this.spoken, text));
    allowDragging(this.cards);

    const bar = element(box, "div", "minelib-toolbar");
    addButton(bar, "Check", () => this.send("check", "Checking…"), "minelib-go");
    this.takeAway = addButton(bar, "Take a wrong line away", () => this.send("take away"));
    addButton(bar, "Fix a line in place", () => this.send("fix"));
    this.message = element(box, "p", "minelib-lines-message", { role: "status" });
    box.append(error);
    this.addResults(box);
  }

  addResults(box) {
    this.oldNote = element(box, "p", "minelib-note");
    this.oldNote.textContent = "The lines have changed since this check.";
    this.verdict = element(box, "div", "minelib-lines-verdict", { "aria-live": "polite" });
    this.step = addButton(box, "Step through your program", () => this.send("step"));

    this.ending = element(box, "div", "minelib-lines-ending");
    element(this.ending, "p", "minelib-lines-task").textContent = SOLVED;
    this.code = element(this.ending, "pre", "", { tabindex: 0 }); // so that keys can scroll it
    const bar = element(this.ending, "div", "minelib-toolbar");
    addButton(bar, "Copy", () => this.copy(), "minelib-go");
    this.copied = element(bar, "span", "", { role: "status" });
  }

  async copy() {
    const isCopied = await copyText(this.code);
    write(this.copied, isCopied ? "Copied." : "The code is selected, for you to copy.");
  }

  arrange(program) {
    post(this.model, "arrange", program);
    this.wait("");
  }

  send(action, meanwhile = "") {
    post(this.model, action);
    this.isAwaitingResult = true;
    this.wait(meanwhile);
  }

  wait(meanwhile) {
    this.say(meanwhile);
    clearTimeout(this.timer);
    this.timer = sayIfUnanswered(this.model, this.message);
  }

  say(text) {
    this.message.prose = null; // `sayIfUnanswered` may have written over it.
    writeProse(this.message, text);
  }

  draw() {
    acknowledge(this.model);
    const frame = this.model.get("frame");
    const isAhead = outboxFor(this.model).moves.length > 0; // Then another frame is on its way.
    if (isAhead && this.cards.frame) return;

    this.cards.show(frame, frame.program);
    write(this.task, frame.task);
    this.takeAway.setAttribute("aria-disabled", !frame.has_decoys);
    this.say(frame.message);
    if (!isDead(this.root)) write(this.error, frame.error);

    // Python has escaped all the text in this HTML.
    if (this.verdictHtml !== frame.verdict) this.verdict.innerHTML = frame.verdict;
    this.verdictHtml = frame.verdict;
    this.oldNote.hidden = !frame.verdict || !frame.is_verdict_old;
    this.step.hidden = !frame.can_step;
    this.step.setAttribute("aria-expanded", frame.is_stepping);

    if (this.code.textContent !== frame.code) {
      write(this.copied, "");
      if (frame.code) write(this.spoken, SOLVED);
    }
    write(this.code, frame.code);
    this.ending.hidden = !frame.code;
    if (this.isAwaitingResult) this.scrollToResult();
  }

  // What a button gives comes below it, where it may be off the screen.
  scrollToResult() {
    this.isAwaitingResult = false;
    const results = [this.ending, this.message, this.verdict];
    const shown = results.find((node) => !node.hidden && node.textContent);
    shown?.scrollIntoView({ block: "nearest" });
  }
}

MODES.lines = (model, root, footer, error) => {
  footer.hidden = true;
  const builder = new Builder(model, root, error);
  model.on("change:frame", () => builder.draw());
  builder.draw();
  return () => clearTimeout(builder.timer);
};
