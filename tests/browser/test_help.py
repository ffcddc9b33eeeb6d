"""Help on a verdict, and the ways in which a student's work might be lost."""

import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from minetutor.course import notebook_files

pytestmark = pytest.mark.slow

WRONG = "def total_mines(B):\n    return B[0].count('m')\n\ncheck('total_mines', total_mines)"


def press(output, name):
    output.get_by_role("button", name=name, exact=True).click()


def test_help_opens_in_place_and_an_update_waits_for_the_open_lesson(day, tmp_path):
    lesson = tmp_path / "my-course" / "01-counting.ipynb"
    with day() as student:
        old = nbformat.read(lesson, 4)  # as it was handed out last week
        old.cells[0].source += " A slip."
        next(
            cell for cell in old.cells if cell.metadata.get("exercise") == "total_mines"
        ).source += "  # old"
        lesson.write_bytes(notebook_files.as_bytes(notebook_files.students_copy(old)))
        student.open("01-counting.ipynb")
        student.run("from minetutor import")
        output = student.run('check("total_mines"', WRONG)
        press(output, "Hint"), press(output, "Next hint")
        expect(output).to_contain_text("Hint 2 of 3.")
        press(output, "Step through it"), press(output, "Step forward")
        expect(output.locator(".minelib-told")).to_contain_text("total_mines returns 0")
        press(output, "Solution")
        expect(output).to_contain_text("a loop inside a loop meets every cell once")
        expect(output.get_by_text("run this in a new cell")).to_be_hidden()

        update = [sys.executable, "-c", "from minetutor.cli import main; main()", "update"]
        assert "01-counting.ipynb is open" in subprocess.check_output(
            update, cwd=tmp_path, text=True
        )
        student.save()

    with day() as student:
        text = lesson.read_text("utf-8")
        assert (
            "B[0].count('m')" in text
            and "A slip" not in text
            and "has been corrected since you answered" in text
        )
        student.run("from minetutor import")
        output = student.run('check("total_mines"')
        expect(output).to_contain_text("Hint 2 of 3.")
        output = student.run('check("total_mines"', WRONG.replace("B[0]", "str(B)"))
        press(output, "Our version")
        expect(output).to_contain_text("a loop inside a loop meets every cell once")


def test_the_button_steps_through_a_call_that_is_given_a_function(lab):
    lab.start(
        "from minetutor import check\n"
        "def cells_where(B, test):\n"
        "    return [] if test(B[0][0]) else [(0, 0)]\n"
        "check('cells_where', cells_where)"
    )
    press(lab.page, "Step through it"), press(lab.page, "Step forward")
    expect(lab.page.locator(".minelib-told")).to_contain_text("cells_where returns [(0, 0)]")


def test_an_unsaved_board_outlives_a_reload_and_a_drawing_outlives_its_kernel(day):
    with day() as student:
        for text in "play(game)", "import Board", "editor = edit(":
            student.run(text)
        student.board("play(game)").cell(4, 4).click()
        student.board("editor = edit(").cell(3, 3).click()
        expect(student.board("editor = edit(").status).to_have_text("2 mines.")
        time.sleep(3)
        expect(student.page.locator(".jp-mod-dirty")).to_have_count(0, timeout=5000)
        student.page.reload()
        student.wait_for_kernel()
        expect(student.board("play(game)").status).to_have_text("23 clear cells to go.")

    with day() as student:
        for text in "import Board", "editor = edit(":
            student.run(text)
        expect((editor := student.board("editor = edit(")).status).to_have_text("2 mines.")
        press(editor.root, "Show as code")
        expect(editor.root).to_contain_text("edit(Board((5, 8), [(1, 1), (3, 3)], EIGHT))")


def test_boards_that_load_slowly_still_answer(lab):
    """Each widget takes three seconds to load, as it may on a slow computer under Run All."""
    lab.page.add_init_script("""
        const usual = URL.createObjectURL;
        const wait = "await new Promise((go) => setTimeout(go, 3000));";
        URL.createObjectURL = (blob) => usual(blob.type.includes("javascript") ? new Blob([wait, blob], blob) : blob);
    """)
    lab.start(
        "from minelib import *\ngame = Game(Board.parse('m_m__'))\ndisplay(play(game))\ngame.flag(0, 0)"
    )
    expect((board := lab.board()).root).to_contain_text("Mines left: 1")
    board.cell(0, 1).click()
    expect(board.status).to_have_text("2 clear cells to go.")
