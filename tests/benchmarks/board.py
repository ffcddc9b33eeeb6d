"""How soon a board appears in JupyterLab, beside a grid of ipywidgets Buttons."""

import tempfile
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.lab import QUIET, Lab, find_chromium, serve

SETUP = """
import ipywidgets as w
from minelib import Board, Game, play

def buttons(rows, cols, shared=None):
    cells = [w.Button(layout=shared or {"width": "30px"}, _dom_classes=["cell"]) for _ in range(rows * cols)]
    return w.GridBox(cells, layout={"grid_template_columns": f"repeat({cols}, 32px)"})

display(buttons(1, 1), play(Game.new(1, 1, 0)))  # Both load their code before the clock starts.
"""
# Seconds from doing something until the page has painted this many matching elements.
UNTIL = """async ([selector, count, click]) => {
  const notebook = jupyterapp.shell.currentWidget.content, frame = () => new Promise(requestAnimationFrame);
  notebook.activeCellIndex = 1;
  await new Promise(resolve => setTimeout(resolve, 500));
  const start = performance.now();
  if (click) notebook.activeCell.node.querySelector(click).click();
  else jupyterapp.commands.execute("notebook:run-cell");
  while (notebook.activeCell.node.querySelectorAll(selector).length < count) await frame();
  await frame();
  await frame();
  return (performance.now() - start) / 1000;
}"""


def measure(repeats=5):
    """Median seconds for each measurement, every run in a new page and kernel."""
    work = {
        "buttons": ("buttons(16, 30)", ".cell", 480),
        "lean buttons": ("buttons(16, 30, w.Layout(width='30px'))", ".cell", 480),
        "expert": ("play(Game.new(16, 30, 99))", "[role=gridcell]", 480),
        "largest": ("play(Board((100, 100), [(0, 1), (1, 0), (1, 1)]))", "[role=gridcell]", 10_000),
    }
    times = {name: [] for name in [*work, "cascade"]}
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        serve(folder) as server,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)
        for _ in range(repeats):
            for name, (source, selector, count) in work.items():
                lab = Lab(
                    browser.new_context(viewport={"width": 1280, "height": 900}).new_page(),
                    folder,
                    *server,
                )
                lab.start(SETUP, source)
                lab.board()
                lab.page.wait_for_timeout(1000)
                times[name].append(lab.page.evaluate(UNTIL, [selector, count, None]))
                if name == "largest":
                    click = '[aria-label^="row 5, column 5:"]'
                    times["cascade"].append(
                        lab.page.evaluate(UNTIL, ['[data-symbol="_"]', 9991, click])
                    )
                lab.close()
    return {name: median(runs) for name, runs in times.items()}
