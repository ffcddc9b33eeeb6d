"""From a failing verdict to `watch`, in a student's copy of a lesson."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import LiveBoard, middle
from tests.tasks.answers import FOUR_IFS, but

pytestmark = pytest.mark.slow

ANSWER = but(FOUR_IFS, "def f", "def count_cardinal") + '\ncheck("count_cardinal", count_cardinal)'


def watch_the_failure(student, source, name="count_cardinal"):
    """Check a wrong answer, and paste what the verdict offers into a new cell."""
    verdict = student.run(f"def {name}", source)
    expect(verdict).to_contain_text("run this in a new cell")
    line = verdict.locator("pre").last.inner_text()
    student.page.keyboard.press("Escape")
    student.page.keyboard.press("b")
    student.page.keyboard.press("Enter")
    expect(student.notebook.locator(".jp-mod-active .cm-content")).to_be_focused()
    student.page.keyboard.insert_text(line)
    student.page.keyboard.press("ControlOrMeta+Enter")
    return LiveBoard(student.notebook.locator(".jp-mod-active .minelib"))


def step_through_a_wrap(student):
    board, keys = watch_the_failure(student, but(ANSWER, "c > 0 and ", "")), student.page.keyboard
    marked, mine = board.root.locator("[aria-current=step]"), board.cell(0, 1).first
    tag = board.root.locator(".minelib-tag")
    expect(marked).to_contain_text("def count_cardinal")
    mine.click()
    expect(board.status).to_contain_text("B[0][-1] wraps around to (0, 1)")
    expect(tag).to_have_text("[0][-1]")
    assert (
        middle(tag)[0] == pytest.approx(middle(mine)[0], abs=1) and middle(tag)[1] > middle(mine)[1]
    )
    expect(marked).to_contain_text("B[r][c - 1]")
    expect(board.root.get_by_label("Variables")).to_contain_text("n = 1")
    board.button("Step back").click()
    expect(tag).to_have_count(0)
    keys.press("ArrowRight")
    expect(tag).to_have_text("[0][-1]")
    keys.press("End")
    expect(board.status).to_contain_text("count_cardinal returns out")
    assert board.symbols() == ["_ *", "2 *"]
    return board


def test_a_verdict_leads_to_the_step_that_shows_the_fault_and_does_so_again(day):
    with day() as student:
        student.open("01-counting.ipynb")
        student.run("from minetutor import")
        board, keys = step_through_a_wrap(student), student.page.keyboard
        keys.press("Home")
        board.root.get_by_label("Speed").select_option("100 a second")
        board.button("Play").click()
        expect(board.status).to_contain_text("returns out")
        # a laptop's window, less JupyterLab's bars
        assert board.root.bounding_box()["height"] < 650 - 110

        board = watch_the_failure(
            student, but(ANSWER, "r < rows - 1 and ", "", "n = 0", "n = 0; print('<b>', r)")
        )
        expect(board.root).to_contain_text("It crashes with IndexError")
        board.button("Play").focus()
        for key in "End", "x", "d", "d":
            keys.press(key)
        expect(board.root.locator(".is-missed")).to_have_attribute(
            "aria-label", "row 1, column 0: no cell"
        )
        expect(board.root.get_by_label("Printed")).to_contain_text("<b> 0")
        for key in ["Tab"] * 7 + ["Enter"]:  # past the controls and the code, to the first cell
            keys.press(key)
        expect(board.status).to_contain_text("B[0][0] is '_'")

        student.menu("Kernel", "Shut Down Kernel")
        expect(board.error).to_contain_text("still plays")
        board.root.get_by_text("rows, cols =").click()
        expect(board.status).to_contain_text("rows is 1")
