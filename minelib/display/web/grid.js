// A grid of cells on the page. It draws faces (see faces.py) and knows nothing of the game.

const SPOKEN = { "-": "hidden", _: "empty", F: "flag", "*": "mine", X: "exploded mine", "!": "wrong flag" };
const MOST_ANIMATED = 1000; // cells

function element(parent, tag, className, attributes = {}) {
  const child = document.createElement(tag);
  if (className) child.className = className;
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
  parent.append(child);
  return child;
}

class Grid {
  constructor(parent, label) {
    this.scroller = element(parent, "div", "minelib-scroller", { tabindex: -1 });
    this.node = element(this.scroller, "div", "minelib-grid", { role: "grid", "aria-label": label });
    this.cells = [];
    this.lit = [];
    this.origin = null; // the cell last clicked, from which changes ripple out
  }

  at(row, col) {
    return this.cells[row]?.[col];
  }

  // The cell that an event happened in, if any.
  cellOf(event) {
    return event.target.closest?.("[role=gridcell]");
  }

  build(rows, cols) {
    this.node.replaceChildren();
    this.node.style.setProperty("--rows", rows);
    this.node.style.setProperty("--cols", cols);
    this.node.classList.toggle("is-small", rows * cols <= MOST_ANIMATED);
    this.origin = null;
    this.cells = Array.from({ length: rows }, (_, row) => {
      const line = element(this.node, "div", "", { role: "row", "data-row": row });
      return Array.from({ length: cols }, (_, col) => {
        const cell = element(line, "div", "", { role: "gridcell" });
        if (row === 0) cell.dataset.col = col;
        return Object.assign(cell, { row, col });
      });
    });
  }

  paint(faces) {
    if (faces.length !== this.cells.length || faces[0].length !== this.cells[0].length) {
      this.build(faces.length, faces[0].length);
    }
    faces.forEach((line, row) => line.forEach((face, col) => this.paintCell(this.cells[row][col], face)));
  }

  paintCell(cell, face) {
    if (cell.face === face) return;
    const symbol = Object.hasOwn(SPOKEN, face);
    if (cell.face === "-" && this.origin) {
      const distance = Math.hypot(cell.row - this.origin.row, cell.col - this.origin.col);
      cell.style.setProperty("--wait", `${Math.min(distance * 14, 280)}ms`);
    }
    cell.classList.toggle("is-new", cell.face === "-" && face !== "F");
    cell.classList.toggle("is-long", face.length > 2);
    cell.face = cell.dataset.face = face;
    cell.textContent = symbol ? "" : face;
    cell.setAttribute("aria-label", `row ${cell.row}, column ${cell.col}: ${symbol ? SPOKEN[face] : face}`);
  }

  // Outline the neighbors of a cell, or of none.
  light(cell, neighborhood) {
    for (const old of this.lit) old.classList.remove("is-neighbor");
    this.lit = cell ? neighborhood.map(([dr, dc]) => this.at(cell.row + dr, cell.col + dc)).filter(Boolean) : [];
    for (const neighbor of this.lit) neighbor.classList.add("is-neighbor");
  }
}
