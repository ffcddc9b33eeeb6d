"""A notebook's own plots and ipywidgets are stored with words, which nbval compares."""

import os
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tests.refresh import clean, run
from tests.support import ROOT

SETUP = "import matplotlib.pyplot as plt\nimport random\nimport minetutor"
PICKS = """
plt.plot([1, 2, 3], [1, 4, 9], "o", label="retry")
plt.xlabel("mines")
plt.ylabel("picks")
plt.title("Picks grow")
plt.show()
"""
TIMES = """
plt.bar(["set", "list"], [random.random(), random.random()])
plt.ylabel("seconds")
plt.show()
"""
BOX = """
from ipywidgets import IntSlider, Label, VBox

VBox([IntSlider(20, description="Density:"), Label("2,231 picks")])
"""


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    cells = [new_code_cell(source) for source in (SETUP, PICKS, TIMES, BOX)]
    notebook = new_notebook(cells=cells)
    return clean(run(notebook, tmp_path_factory.mktemp("plots")))


def nbval_on(notebook, folder):
    nbformat.write(notebook, folder / "plots.ipynb")
    options = ["--nbval", "--nbval-current-env", f"--nbval-sanitize-with={ROOT}/tests/nbval.cfg"]
    command = [sys.executable, "-m", "pytest", "--rootdir=.", "-p", "no:xdist", *options]
    command += ["-c", os.devnull, "plots.ipynb"]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8").stdout


def test_a_plot_is_stored_once_with_its_alternative_text(stored):
    [output] = stored.cells[1].outputs
    words = "A plot. Picks grow. picks against mines. retry, dots: 1 at 1, 4 at 2, 9 at 3"
    assert output.data["text/plain"] == words
    assert output.data["text/html"].startswith(f'<img alt="{words}" src="data:image/png')


def test_a_box_of_widgets_is_stored_as_what_it_first_says(stored):
    [output] = stored.cells[3].outputs
    assert output.data["text/plain"].splitlines() == ["Density: 20", "2,231 picks"]
    assert "Density: 20<br>2,231 picks" in output.data["text/html"]
    assert "To make it live" in output.data["text/html"]


@pytest.mark.slow
def test_nbval_compares_a_plots_points_unless_they_are_seconds(stored, tmp_path):
    assert "4 passed" in nbval_on(stored, tmp_path)
    changed = nbformat.reads(nbformat.writes(stored).replace("[1, 4, 9]", "[1, 4, 8]"), 4)
    said = nbval_on(changed, tmp_path)
    assert "Cell 1: Cell outputs differ" in said and "1 failed, 3 passed" in said
