"""Notebooks on a site whose Pyodide has NumPy and tqdm, but neither matplotlib nor SciPy."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.site import course_of
from tests.browser.test_site import ERRORS, follow
from tests.refresh import NOTEBOOKS

pytestmark = pytest.mark.slow

PROGRESS_BAR = "import sys, tqdm; list(tqdm.tqdm(range(7), file=sys.stdout))"
OWN_PLOT = "from minelib.display import plot; plot('Rising', 'x', 'y', theory={'a': {1: 1}})"


def test_a_lesson_keeps_its_numbers_without_its_plots_and_a_progress_bar_is_quiet(site, tmp_path):
    site.build("--lessons", course_of(tmp_path / "own", "06-fairness"))
    with site.visit() as student:
        follow(student, "06 · Fairness")
        bar = student.run("def share_with", PROGRESS_BAR)
        expect(bar).to_contain_text("[0, 1, 2, 3, 4, 5, 6]")
        expect(bar).to_contain_text("7/7")
        expect(bar).not_to_contain_text("Warning")

        assert not site.has_sent("matplotlib-3")
        expect(student.run("def restless_orders", OWN_PLOT)).to_contain_text("given in words")
        assert site.has_sent("matplotlib-3")

        student.run_all()
        expect(student.notebook.locator(ERRORS)).to_have_count(0)
        for cell in nbformat.read(NOTEBOOKS / "06-fairness.ipynb", 4).cells:
            if cell.cell_type != "code":
                continue
            output = student.cell(cell.source).locator(".jp-OutputArea")
            if "plt." in cell.source:
                expect(output).to_contain_text("This cell was skipped")
            elif "print(" in cell.source:
                expect(output).to_contain_text(cell.outputs[0].text)


@pytest.mark.exhaustive
def test_the_lesson_on_arrays_reaches_its_game_with_numpy_alone(site, tmp_path):
    site.build("--lessons", course_of(tmp_path / "own", "08-at-scale"))
    with site.visit() as student:
        follow(student, "08 · At scale")
        student.run_all()
        expect(student.notebook.locator(ERRORS)).to_have_count(0)
        expect(student.cell("def largest_opening")).to_contain_text("it needs SciPy")
        expect(student.cell("formula =")).to_contain_text("181,269")
        board = student.board("play(Board(")
        board.cell(15, 15).click()
        expect(board.cell(15, 15)).not_to_have_attribute("data-symbol", "-")
