// The modes "play" and "edit": clicks and keys go to Python, and frames come back.

const LONG_TOUCH = 400; // milliseconds
const KEYS = { enter: "click", " ": "click", f: "flag", u: "undo", h: "hint" };
const SEARCHING = "Looking for a board that needs no guess. On a large or crowded one, that takes a while.";
const CUT_OFF = "The connection to Python is lost. Is Jupyter still running?";
const PLAYING = "Minesweeper board. Arrow keys move, Enter reveals, F flags, U undoes, H hints, Escape leaves.";
const EDITING = "Board editor. Arrow keys move, Enter puts or removes a mine, Escape leaves.";

function renderBoard(model, root, footer, error) {
  const controls = new Controls(root, send, () => {
    grid.current.focus({ preventScroll: true });
    light(null);
  });
  const messages = element(root, "div", "minelib-messages");
  const message = element(messages, "div", "minelib-message", { role: "status" });
  messages.append(error);
  const grid = new Grid(root, PLAYING);
  root.append(footer);
  const note = element(footer, "span", "minelib-note");
  const printed = element(root, "pre", "minelib-printed");
  let pointed = null;
  let timer = null;

  function draw() {
    const frame = model.get("frame");
    // The room for messages never shrinks, or else the cells would jump under the pointer after a long one.
    if (messages.isConnected) messages.style.setProperty("--room", `${messages.offsetHeight}px`);
    acknowledge(model);
    controls.draw(frame, outboxFor(model).moves.length > 0);
    grid.node.setAttribute("aria-label", frame.status === "editing" ? EDITING : PLAYING);
    grid.paint(frame);
    grid.annotate(frame.odds ?? []);
    for (const [layer, cells] of Object.entries({ safe: frame.safe, guess: frame.guess, reason: frame.reasons })) {
      grid.layer(layer, cells ?? []);
    }
    showWaiting();
    fit(root, [frame]);
    light(pointed);
    root.dataset.status = frame.status;
    message.classList.toggle("is-warning", Boolean(frame.guess));
    write(message, frame.message.replace(/(\d,) (\d)/g, "$1\u00a0$2")); // A cell's name stays on one line.
    write(note, frame.note);
    write(printed, frame.printed ?? "");
    if (!isDead(root)) write(error, frame.error);
  }

  // Mark the cells whose moves Python has yet to make.
  function showWaiting() {
    grid.layer("waiting", outboxFor(model).moves.map(([, , ...cell]) => cell));
  }

  // Outline the neighbors of a number; in the editor, of any cell.
  function light(cell) {
    const { status, neighborhood } = model.get("frame");
    pointed = cell?.isConnected ? cell : null;
    const steps = pointed && (status === "editing" || /^[1-8]$/.test(cell.symbol)) ? neighborhood : [];
    grid.layer("neighbor", steps.map(([dr, dc]) => [cell.row + dr, cell.col + dc]));
  }

  function send(action, ...details) {
    if (isDead(root)) return;
    const searches = action === "click" && model.get("frame").searches;
    post(model, action, ...details);
    showWaiting();
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (isDead(root) || !resend(model)) return;
      const isCutOff = (kernelOf(model)?.connectionStatus ?? "connected") !== "connected";
      if (!model.isLoading) write(message, isCutOff ? CUT_OFF : searches ? SEARCHING : SILENT);
    }, searches ? PATIENCE / 8 : PATIENCE);
  }

  function act(action, cell) {
    if (!cell) return;
    grid.origin = cell;
    send(action === "click" && controls.flagging ? "flag or chord" : action, cell.row, cell.col);
  }

  // A long touch flags. Some browsers then send a context menu or a click as well, and others send neither.
  let [press, isHeld] = [null, false];
  grid.node.addEventListener("pointerdown", (event) => {
    isHeld = false;
    clearTimeout(press);
    if (event.pointerType === "touch") press = setTimeout(() => flagOnce(event), LONG_TOUCH);
  });
  for (const type of ["pointerup", "pointercancel"]) grid.node.addEventListener(type, () => clearTimeout(press));
  function flagOnce(event) {
    if (!isHeld) act("flag", grid.cellOf(event));
    isHeld = event.pointerType === "touch";
  }

  // For Ctrl+click, Safari sends a click as well as the context menu.
  grid.node.addEventListener("click", (event) => event.ctrlKey || isHeld || act("click", grid.cellOf(event)));
  grid.node.addEventListener("contextmenu", (event) => {
    event.preventDefault(); // the browser's menu
    event.stopPropagation(); // JupyterLab's menu
    grid.cellOf(event)?.focus({ preventScroll: true }); // Firefox does not, for a right-click.
    flagOnce(event);
  });
  root.addEventListener("keydown", (event) => {
    const [action, cell] = [KEYS[event.key.toLowerCase()], grid.cellOf(event)];
    if (event.target.matches("input, select")) return;
    if (!cell && event.key.startsWith("Arrow")) return grid.navigate(event);
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    if (action === "click" && (event.shiftKey || !cell)) return;
    event.preventDefault();
    act(action, cell ?? grid.current);
  });
  for (const type of ["pointerover", "focusin"]) grid.node.addEventListener(type, (e) => light(grid.cellOf(e)));
  for (const type of ["pointerleave", "focusout"]) grid.node.addEventListener(type, () => light(null));

  model.on("change:frame", draw);
  draw();
  return () => clearTimeout(timer);
}

MODES.play = MODES.edit = renderBoard;
