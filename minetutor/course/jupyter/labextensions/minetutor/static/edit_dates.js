// Dates each edit in a course's notebook, so that a merge can tell which version of a cell is later.
// The date has the cell's text beside it. If another program then changes the cell, the two differ.

/** Date a cell whose text has changed. Loading a notebook makes new cells, and changes none. */
function dateEdit(cell, change) {
  if (!change.sourceChange || !("minelib" in cell.notebook.metadata)) {
    return;
  }
  // JupyterLab keeps metadata out of the history that Undo goes through.
  cell.setMetadata("edited", { time: new Date().toISOString(), text: cell.getSource() });
}

/** Listen to every cell of a notebook. Connecting to a cell a second time does nothing. */
function watchCells(cells) {
  for (const cell of cells) {
    cell.sharedModel.changed.connect(dateEdit);
  }
}

/** Listen to the cells that a notebook has now, and to those that it gets later. */
function watchNotebook(_panel, context) {
  watchCells(context.model.cells);
  context.model.cells.changed.connect(watchCells);
}

export function activate(app) {
  app.docRegistry.addWidgetExtension("Notebook", { createNew: watchNotebook });
}
