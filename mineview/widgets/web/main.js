// What the modes share: their size, keeping keys away from the notebook, and noticing when Python has gone.

const SIZES = { Small: 24, Normal: CELL_SIZE, Large: 44, Projector: 60 }; // pixels for a cell
const SUPPRESS = "data-lm-suppress-shortcuts";
const DEAD = "Python has stopped or restarted, so this is no longer live. Run the cells again, down to this one.";
const OUTLIVED = "Python has stopped or restarted. This still plays, but it shows the earlier run.";

// Tell the style sheet how many cells must fit, for these boards side by side.
function fit(root, boards) {
  const width = ({ symbols, cell_shape }) => symbols[0].length + (symbols.length - 1) * cell_shape.slide;
  root.style.setProperty("--boards", boards.length);
  root.style.setProperty("--rows", Math.max(...boards.map((board) => board.symbols.length)));
  root.style.setProperty("--cols", boards.reduce((sum, board) => sum + width(board), 0));
}

function sizeMenu(model, parent, root) {
  const label = element(parent, "label", "minelib-size");
  label.append("Size ");
  const menu = element(label, "select", "", { "aria-label": "Size" });
  for (const [name, size] of Object.entries(SIZES)) menu.add(new Option(name, size));
  const resize = () => {
    const size = model.get("size");
    if (![...menu.options].some((option) => Number(option.value) === size)) menu.add(new Option(`${size} px`, size));
    menu.value = size;
    root.style.setProperty("--size", `${size}px`);
  };
  menu.onchange = () => {
    model.set("size", Number(menu.value));
    model.save_changes();
  };
  model.on("change:size", resize);
  resize();
}

// VS Code takes any key that bubbles up to the window: F, X, D D and the arrows are among its shortcuts.
// It may have Escape, and those with Ctrl or Cmd that the widget did not use, such as for saving and pasting.
function keepKey(event) {
  const isCommand = event.ctrlKey || event.metaKey || event.key === "Escape";
  if (event.defaultPrevented || !isCommand) event.stopPropagation();
}

// In JupyterLab, X cuts a cell and D D deletes it, unless the element with the key says otherwise. Only saving gets by.
function shield(event) {
  const widget = event.target.closest?.(".minelib");
  if (!widget) return;
  widget.addEventListener("keydown", keepKey); // It is added only once, and in time for this key.
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s") {
    for (const node of widget.querySelectorAll(`[${SUPPRESS}]`)) node.removeAttribute(SUPPRESS);
  } else event.target.setAttribute(SUPPRESS, "true");
  if (event.key === "Escape") widget.closest(".jp-Cell")?.focus();
}

const kernelOf = (model) => model.widget_manager?.kernel;
const isDead = (root) => root.classList.contains("is-dead");

// Call `die` when the kernel restarts, dies or is shut down. Returns a function that stops watching.
function watchKernel(model, die) {
  const kernel = kernelOf(model);
  const onStatus = () => ["dead", "restarting", "autorestarting"].includes(kernel.status) && die();
  model.on("comm_live_update", die);
  kernel?.statusChanged?.connect(onStatus);
  kernel?.disposed?.connect(die);
  return () => {
    kernel?.statusChanged?.disconnect(onStatus);
    kernel?.disposed?.disconnect(die);
  };
}

// anywidget gives this module two seconds to load. If a busy page takes longer, it draws the widget all the same, but
// drops every message from Python for good. So take those past it, and ask for what was missed.
async function reconnect(model) {
  const real = await model.widget_manager?.get_model?.(model.get("own_id"));
  await real?._handle_comm_msg?.({ content: { data: {} } })?.catch(() => {
    const usual = Object.getPrototypeOf(Object.getPrototypeOf(real))._handle_comm_msg;
    real.comm.on_msg(usual.bind(real));
    real.comm.send({ method: "request_state" }, {});
  });
}

function render({ model, el }) {
  reconnect(model).catch(console.warn);
  const mode = model.get("mode");
  const fold = model.get("summary") && element(el, "details", "minelib-fold");
  if (fold) element(fold, "summary").textContent = model.get("summary");
  const root = element(fold || el, "div", "minelib-board", { tabindex: -1, "data-mode": mode });
  const error = element(root, "pre", "minelib-error", { role: "alert" });
  const cleanUps = [];
  if (mode !== "notice") {
    const footer = element(root, "div", "minelib-footer");
    cleanUps.push(MODES[mode](model, root, footer, error));
    sizeMenu(model, footer, root);
  }
  cleanUps.push(
    watchKernel(model, () => {
      const needsPython = !root.querySelector(".minelib-transport");
      write(error, needsPython ? DEAD : OUTLIVED);
      if (!needsPython) return;
      root.classList.add("is-dead");
      for (const node of root.querySelectorAll("button, input, select")) node.disabled = true;
      for (const node of root.closest(".minelib")?.children ?? []) node.inert = !node.contains(root);
    }),
  );
  globalThis.minelibShield ??= shield; // Each widget loads its own copy of this code.
  addEventListener("keydown", globalThis.minelibShield, true);
  return () => cleanUps.forEach((cleanUp) => cleanUp());
}

export default { render };
