// A grid of cells on the page. It draws symbols (see cell_symbols.py) and knows nothing of the game.

const SPOKEN = new Map(Object.entries({ "-": "hidden", _: "empty", F: "flag", "*": "mine", X: "exploded mine", "!": "wrong flag", " ": "no cell" }));
const MOST_ANIMATED = 1000; // cells

function element(parent, tag, className, attributes = {}) {
  const child = document.createElement(tag);
  if (className) child.className = className;
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
  parent.append(child);
  return child;
}

// Write text in which `this` is code.
function writeProse(node, text) {
  if (node.prose === text) return;
  node.prose = text;
  node.replaceChildren();
  text.split("`").forEach((part, n) => (element(node, n % 2 ? "code" : "span").textContent = part));
}

// Screen readers announce a live region whenever it is written, so write it only when it changes.
function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Dark text on a light color such as "#56b4e9", and white on a dark one.
const inkOn = (color) => (color.match(/\w\w/g).reduce((sum, part) => sum + parseInt(part, 16), 0) > 370 ? "#1f2933" : "white");

class Grid {
  constructor(parent, label) {
    const scroller = element(parent, "div", "minelib-scroller");
    this.node = element(scroller, "div", "minelib-grid", { role: "grid", "aria-label": label });
    this.cells = [];
    this.layers = {}; // for each layer's name, the cells that are in it
    this.current = null; // the one cell that Tab stops at
    this.origin = null; // the cell last clicked, from which changes ripple out
    this.node.addEventListener("focusin", (event) => this.makeCurrent(this.cellOf(event)));
    this.node.addEventListener("keydown", (event) => this.navigate(event));
    this.node.addEventListener("pointerdown", () => this.node.classList.remove("shows-cursor"));
  }

  at(row, col) {
    return this.cells[row]?.[col];
  }

  // The cell that an event happened in, if any.
  cellOf(event) {
    return event.target.closest("[role=gridcell]");
  }

  // Call this with each cell that is clicked, or that has the focus when Enter or Space is pressed.
  onPick(pick) {
    this.node.addEventListener("click", (event) => this.cellOf(event) && pick(this.cellOf(event)));
    this.node.addEventListener("keydown", (event) => {
      if (!["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      event.target.click();
    });
  }

  build(rows, cols, cellShape) {
    const hadFocus = this.node.contains(document.activeElement);
    this.node.replaceChildren();
    this.node.dataset.shape = cellShape.name;
    this.node.classList.toggle("is-small", rows * cols <= MOST_ANIMATED);
    const ruler = element(this.node, "div", "minelib-ruler", { "aria-hidden": true });
    for (let col = 0; col < cols; col++) element(ruler, "span").textContent = col;
    this.origin = null;
    this.cells = Array.from({ length: rows }, (_, row) => {
      const line = element(this.node, "div", "", { role: "row", "data-row": row });
      line.style.marginLeft = `calc(var(--minelib-cell) * ${row * cellShape.slide})`;
      const cell = () => element(line, "div", "", { role: "gridcell", tabindex: -1 });
      return Array.from({ length: cols }, (_, col) => Object.assign(cell(), { row, col }));
    });
    this.makeCurrent(this.at(0, 0));
    if (hadFocus) this.current.focus();
  }

  makeCurrent(cell) {
    if (!cell) return;
    if (this.current) this.current.tabIndex = -1;
    this.current = cell;
    cell.tabIndex = 0;
  }

  navigate(event) {
    const { row, col } = this.current;
    const [lastRow, lastCol] = [this.cells.length - 1, this.cells[0].length - 1];
    const toCorner = event.ctrlKey || event.metaKey;
    const target = {
      ArrowUp: [row - 1, col],
      ArrowDown: [row + 1, col],
      ArrowLeft: [row, col - 1],
      ArrowRight: [row, col + 1],
      Home: [toCorner ? 0 : row, 0],
      End: [toCorner ? lastRow : row, lastCol],
      PageUp: [0, col],
      PageDown: [lastRow, col],
    }[event.key];
    if (!target || event.altKey || (event.metaKey && event.key.startsWith("Arrow"))) return;
    event.preventDefault();
    this.node.classList.add("shows-cursor"); // After a click, a browser may not take Ctrl+End for the keyboard.
    (this.at(...target) ?? this.current).focus();
  }

  // `paints` gives a color and a label for each symbol that is the value of some other grid (see colors.py).
  paint({ symbols, cell_shape: cellShape, paints = {} }) {
    const [rows, cols] = [symbols.length, symbols[0].length];
    if (rows !== this.cells.length || cols !== this.cells[0].length || cellShape.name !== this.node.dataset.shape) {
      this.build(rows, cols, cellShape);
    }
    symbols.forEach((line, row) => line.forEach((symbol, col) => this.paintCell(this.cells[row][col], symbol, paints)));
  }

  paintCell(cell, symbol, paints) {
    if (cell.symbol === symbol) return;
    const [color, text] = Object.hasOwn(paints, symbol) ? paints[symbol] : ["", SPOKEN.has(symbol) ? "" : symbol];
    if (cell.symbol === "-" && this.origin) {
      const distance = Math.hypot(cell.row - this.origin.row, cell.col - this.origin.col);
      cell.style.setProperty("--wait", `${Math.min(distance * 14, 280)}ms`);
    }
    if (color || cell.style.color) Object.assign(cell.style, { backgroundColor: color, color: color && inkOn(color) });
    cell.classList.toggle("is-new", !color && cell.symbol === "-" && symbol !== "F");
    cell.classList.toggle("is-long", text.length > 2);
    cell.dataset.symbol = color ? "" : symbol;
    Object.assign(cell, { symbol, textContent: text });
    this.label(cell);
  }

  label(cell) {
    const symbol = SPOKEN.get(cell.dataset.symbol) ?? cell.symbol;
    const odds = cell.dataset.odds ? `, ${cell.dataset.odds} percent chance of a mine` : "";
    cell.setAttribute("aria-label", `row ${cell.row}, column ${cell.col}: ${symbol}${odds}`);
  }

  // Write the chance of a mine on these cells, and on no others. Each is [row, col, text, chance].
  annotate(odds) {
    const old = this.layers.odds ?? [];
    for (const cell of old) delete cell.dataset.odds;
    this.layers.odds = odds.map(([row, col, text, chance]) => {
      const cell = this.at(row, col);
      cell.dataset.odds = text;
      cell.style.setProperty("--chance", chance);
      return cell;
    });
    for (const cell of [...old, ...this.layers.odds]) this.label(cell);
  }

  // Give these [row, col] places, and no others, the class `is-NAME`.
  layer(name, places) {
    for (const cell of this.layers[name] ?? []) cell.classList.remove(`is-${name}`);
    this.layers[name] = places.map((place) => this.at(...place)).filter(Boolean);
    for (const cell of this.layers[name]) cell.classList.add(`is-${name}`);
  }
}
