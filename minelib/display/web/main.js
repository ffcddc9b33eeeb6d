// The widget: a grid, the lines under it, and the mouse.

function render({ model, el }) {
  const root = element(el, "div", "minelib-board");
  const grid = new Grid(root, "Minesweeper board");
  const footer = element(root, "div", "minelib-footer");
  const message = element(footer, "span", "minelib-message", { role: "status" });
  const note = element(footer, "span", "minelib-note");
  const error = element(root, "pre", "minelib-error", { role: "alert" });

  function draw() {
    const frame = model.get("frame");
    acknowledge(model);
    grid.paint(frame.faces);
    root.dataset.status = frame.status;
    message.textContent = frame.message;
    note.textContent = frame.note;
    error.textContent = frame.error;
  }

  function act(action, cell) {
    if (!cell) return;
    grid.origin = cell;
    post(model, action, cell.row, cell.col);
  }

  grid.node.addEventListener("click", (event) => act("click", grid.cellOf(event)));
  grid.node.addEventListener("contextmenu", (event) => {
    event.preventDefault(); // the browser's menu
    event.stopPropagation(); // JupyterLab's menu
    act("flag", grid.cellOf(event));
  });
  grid.node.addEventListener("pointerover", (event) => {
    const cell = grid.cellOf(event);
    grid.light(/^[1-8]$/.test(cell?.face) ? cell : null, model.get("frame").neighborhood);
  });
  grid.node.addEventListener("pointerleave", () => grid.light(null));

  model.on("change:frame", draw);
  draw();
}

export default { render };
