// Following a link to an exercise: the cells above it are run, and any with an error is named.

const RUN_ON_AFTER_AN_ERROR = { tags: ["raises-exception"] }; // JupyterLab's own word for it
const MOST_QUOTED = 60; // characters of a cell's first line
const OUTPUTS_SETTLE = 1000; // milliseconds for outputs to take up their room

// Make a cell the current one, and bring it into sight.
async function showCell(notebook, cell) {
  const index = notebook.widgets.indexOf(cell);
  if (index < 0) return; // It has been deleted.
  notebook.activeCellIndex = index;
  await notebook.scrollToItem(index, "center");
}

// The name of the error that a cell shows, if it shows one.
function errorIn(cell) {
  if (cell.isDisposed) return undefined;
  const outputs = cell.model.outputs.toJSON();
  const error = outputs.find((output) => output.output_type === "error");
  return error?.ename.replace(/^<class '(.*)'>$/, "$1");
}

// A cell as a student knows it: by its exercise, or else by its first line.
function nameOfCell({ model }) {
  const exercise = model.getMetadata("exercise");
  if (exercise) return `The cell of ${exercise}`;
  const [firstLine] = model.sharedModel.getSource().trim().split("\n");
  const ending = firstLine.length > MOST_QUOTED ? "…" : "";
  return `The cell that begins “${firstLine.slice(0, MOST_QUOTED)}${ending}”`;
}

// Name the cells that have errors, in a notice at the top of the notebook.
async function nameBrokenCells(view, exerciseCell, brokenCells) {
  const notebook = view.content;
  const lines = brokenCells.map((cell) => {
    const button = noticeButton("Show that cell", () => showCell(notebook, cell));
    return noticeLine(`${nameOfCell(cell)} has an error (${errorIn(cell)}). `, button);
  });
  const runAgain = () => {
    notice.dispose();
    runCellsAbove(view, exerciseCell);
  };
  const advice = noticeLine(
    "The other cells above this exercise were run. If yours needs one named here, mend that first.",
  );
  const buttons = noticeLine(
    noticeButton("Run the cells above again", runAgain),
    noticeButton("Close", () => notice.dispose()),
  );
  const notice = await newNotice([...lines, advice, buttons]);
  view.contentHeader.addWidget(notice);
}

async function runCellsAbove(view, exerciseCell) {
  const { content: notebook, sessionContext } = view;
  await showCell(notebook, exerciseCell);
  tell("Running the cells above this exercise, which it needs.", 10_000);
  const { CodeCell } = await packageCalled("@jupyterlab/cells");
  await sessionContext.ready;

  const index = Math.max(0, notebook.widgets.indexOf(exerciseCell));
  const above = notebook.widgets.slice(0, index).filter(({ model }) => model.type === "code");
  // They are all sent at once, so that an answer which is run meanwhile waits for them.
  const runs = above.map((cell) => CodeCell.execute(cell, sessionContext, RUN_ON_AFTER_AN_ERROR));
  await Promise.allSettled(runs); // Stop cancels those that are left.
  if (view.isDisposed) return;

  const brokenCells = above.filter(errorIn);
  if (brokenCells.length) await nameBrokenCells(view, exerciseCell, brokenCells);
  await new Promise((resolve) => setTimeout(resolve, OUTPUTS_SETTLE));
  if (notebook.activeCell === exerciseCell) showCell(notebook, exerciseCell);
}

// Go to the exercise whose cell has this id.
// oxlint-disable-next-line no-unused-vars -- Another script calls it.
async function goTo(view, id) {
  wanted.delete("cell");
  await view.revealed;
  const exerciseCell = view.content.widgets.find(({ model }) => model.id === id);
  if (exerciseCell) await runCellsAbove(view, exerciseCell);
}
