// The modes "play" and "edit": clicks and keys go to Python, and frames come back.

const PATIENCE = 4000; // milliseconds without an answer before the board says so
const KEYS = { enter: "click", " ": "click", f: "flag", u: "undo", h: "hint" };
const DEAD = "The kernel has restarted, so this board is no longer live. Run the cells again, down to this one.";
const SILENT = "Python has not answered yet. If a cell is running, wait for it; otherwise run this cell again.";

function renderBoard(model, root, footer) {
  const editing = model.get("mode") === "edit";
  const label = editing
    ? "Board editor. Arrow keys move, Enter puts or removes a mine, Escape leaves."
    : "Minesweeper board. Arrow keys move, Enter reveals, F flags, U undoes, H hints, Escape leaves.";
  const grid = new Grid(root, label);
  root.append(footer);
  const message = element(footer, "span", "minelib-message", { role: "status" });
  const note = element(footer, "span", "minelib-note");
  const error = element(root, "pre", "minelib-error", { role: "alert" });
  let pointed = null;
  let timer = null;

  function draw() {
    const frame = model.get("frame");
    acknowledge(model);
    grid.paint(frame.faces);
    grid.annotate(frame.odds ?? []);
    grid.layer("current", frame.suggested ?? []);
    grid.layer("reason", frame.reasons ?? []);
    fit(root, [frame.faces]);
    light(pointed);
    root.dataset.status = frame.status;
    root.classList.remove("is-dead");
    write(message, frame.message.replace(/(\d,) (\d)/g, "$1\u00a0$2")); // A cell's name stays on one line.
    write(note, frame.note);
    write(error, frame.error);
  }

  // Outline the neighbors of a number; in the editor, of any cell.
  function light(cell) {
    pointed = cell?.isConnected ? cell : null;
    const steps = pointed && (editing || /^[1-8]$/.test(cell.face)) ? model.get("frame").neighborhood : [];
    grid.layer("neighbor", steps.map(([dr, dc]) => [cell.row + dr, cell.col + dc]));
  }

  function act(action, cell) {
    if (!cell || root.classList.contains("is-dead")) return;
    grid.origin = cell;
    post(model, action === "click" && model.get("flagging") ? "flag or chord" : action, cell.row, cell.col);
    clearTimeout(timer);
    timer = setTimeout(() => resend(model) && write(error, SILENT), PATIENCE);
  }

  grid.node.addEventListener("click", (event) => act("click", grid.cellOf(event)));
  grid.node.addEventListener("contextmenu", (event) => {
    event.preventDefault(); // the browser's menu
    event.stopPropagation(); // JupyterLab's menu
    act("flag", grid.cellOf(event));
  });
  grid.node.addEventListener("keydown", (event) => {
    const action = KEYS[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && action === "click")) return;
    event.preventDefault();
    act(action, grid.cellOf(event));
  });
  for (const type of ["pointerover", "focusin"]) grid.node.addEventListener(type, (e) => light(grid.cellOf(e)));
  for (const type of ["pointerleave", "focusout"]) grid.node.addEventListener(type, () => light(null));

  model.on("change:frame", draw);
  model.on("change:flagging", () => root.classList.toggle("is-flagging", model.get("flagging")));
  model.on("comm_live_update", () => {
    clearTimeout(timer);
    root.classList.add("is-dead");
    write(error, DEAD);
  });
  draw();
  return () => clearTimeout(timer);
}
