// What the modes share: their size, and keeping keys away from the notebook.

const SIZES = { Small: 24, Normal: CELL_SIZE, Large: 44, Projector: 60 }; // pixels for a cell

// Tell the style sheet how many cells must fit, for these boards side by side.
function fit(root, boards) {
  root.style.setProperty("--boards", boards.length);
  root.style.setProperty("--rows", Math.max(...boards.map((faces) => faces.length)));
  root.style.setProperty("--cols", boards.reduce((sum, faces) => sum + faces[0].length, 0));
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
    for (const node of [root, root.closest(".minelib")]) node?.style.setProperty("--size", `${size}px`);
  };
  menu.onchange = () => {
    model.set("size", Number(menu.value));
    model.save_changes();
  };
  model.on("change:size", resize);
  resize();
  return resize;
}

// In JupyterLab, X cuts a cell and D D deletes it, unless the focused element itself says otherwise.
function shield(node) {
  node.addEventListener("focusin", (event) => event.target.setAttribute("data-lm-suppress-shortcuts", "true"));
  node.addEventListener("keydown", (event) => {
    if (event.key === "Escape") node.closest(".jp-Cell")?.focus();
  });
}

function render({ model, el }) {
  const root = element(el, "div", "minelib-board", { tabindex: -1, "data-mode": model.get("mode") });
  const footer = element(root, "div", "minelib-footer");
  const cleanUp = (model.get("mode") === "replay" ? renderReplay : renderBoard)(model, root, footer);
  const resize = sizeMenu(model, footer, root);
  shield(root);
  // The controls around the board can be reached only once the board is on the page.
  const arrival = new ResizeObserver(() => {
    const outer = root.closest(".minelib");
    if (!outer) return;
    arrival.disconnect();
    shield(outer);
    requestAnimationFrame(resize);
  });
  arrival.observe(root);
  return () => {
    arrival.disconnect();
    cleanUp();
  };
}

export default { render };
