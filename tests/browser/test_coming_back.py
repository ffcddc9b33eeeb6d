"""Several days of a student's course, each begun with the README's command."""

import re

import pytest
from playwright.sync_api import expect

from tests.tasks.answers import QUEUE

pytestmark = pytest.mark.slow

TOTAL = (
    "def total_mines(B): return sum(row.count('m') for row in B)\ncheck('total_mines', total_mines)"
)
REVEAL = f"import itertools\nfrom collections import deque\n{QUEUE}\ncheck('reveal', f)"


def expect_widgets(student, live, pictures):
    """Each widget is in just one of the two states, and there is no error in sight."""
    notebook = student.notebook
    for output in notebook.locator(".jp-OutputArea:has(.minelib-still)").all():
        output.scroll_into_view_if_needed()
        if not output.locator(".minelib").count() and pictures and not student.is_on_site:
            expect(output).not_to_contain_text("Loading widget...")
    expect(notebook.locator(".minelib:visible")).to_have_count(live)
    expect(
        notebook.locator(".minelib-still:visible", has_text="To make it live, run the cells")
    ).to_have_count(pictures)
    for still in notebook.locator(".minelib-still:visible", has_text="To make it live").all():
        expect(still.locator("img, summary").first).to_be_visible()
    expect(
        notebook.get_by_text(re.compile("Error displaying widget|No renderer")).filter(visible=True)
    ).to_have_count(0)


def reload(student):
    student.page.reload()
    student.wait_for_kernel()


def test_a_lesson_survives_reloads_restarts_and_shutdowns(day, tmp_path):
    with day() as student:
        expect(student.tab).to_have_text("00-play.ipynb")
        for text in "play(game)", "import Board", "editor = edit(":
            student.run(text)
        student.board("play(game)").cell(4, 4).click()
        student.board("editor = edit(").cell(3, 3).click()
        expect(student.board("editor = edit(").status).to_have_text("2 mines.")
        student.save()
        reload(student)
        expect(student.board("play(game)").status).to_have_text("23 clear cells to go.")
        expect(student.board("editor = edit(").status).to_have_text("2 mines.")
        expect_widgets(student, live=2, pictures=0)

        student.menu("Kernel", "Restart Kernel…")
        student.page.get_by_role("dialog").get_by_role("button", name="Confirm").click()
        expect(student.board("play(game)").error).to_contain_text("Run the cells again")
        reload(student)
        expect_widgets(student, live=0, pictures=2)
        student.save()

    with day() as student:
        expect_widgets(student, live=0, pictures=2)
        student.save()
        student.run("play(game)")
        student.board("play(game)").cell(4, 4).click()
        student.save()
        reload(student)
        expect(student.board("play(game)").status).to_have_text("23 clear cells to go.")
        expect_widgets(student, live=1, pictures=1)
        student.run_all()
        expect_widgets(student, live=8, pictures=0)
        student.save()
        student.menu("Kernel", "Shut Down Kernel")
        reload(student)
        expect_widgets(student, live=0, pictures=8)

    (
        tmp_path / "home" / "nbsignatures.db"
    ).unlink()  # Another computer does not trust the notebook.
    with day() as student:
        expect_widgets(student, live=0, pictures=8)


def test_answers_and_progress_come_back_on_another_day(day):
    with day() as student:
        student.open("04-cascade.ipynb")
        student.run("from minetutor import")
        expect(student.run('check("reveal"', REVEAL)).to_contain_text("reveal: right.")
        student.save()
        student.open("01-counting.ipynb")
        student.run_all()
        expect(student.run('check("total_mines"', TOTAL)).to_contain_text("total_mines: right.")
        student.save()

    with day() as student:
        expect(student.tab).to_have_text("01-counting.ipynb")
        expect_widgets(student, live=0, pictures=6)  # three questions, a replay, a game, a watch
        student.run("from minetutor import")
        overview = student.run("progress()")
        expect(overview).to_contain_text(
            re.compile(r"You have passed 2 of \d+ exercises .* Next: count_around")
        )
        overview.get_by_role("link", name="Your game").click()
        expect(student.tab).to_have_text("05-your-game.ipynb")
        student.wait_for_kernel()
        student.run_all()
        expect(student.cell("def main")).to_contain_text(
            "Using our count_eight, until yours has passed"
        )
        expect(student.cell('yours("reveal")').locator(".jp-OutputArea")).to_contain_text(
            "Using your reveal."
        )
        board = student.board("count=count_eight")
        board.cell(4, 4).click()
        expect(board.status).to_have_text("38 clear cells to go.")
        expect(board.root).to_contain_text("runs on count_eight, place_mines, f")


def test_saving_by_hand_during_an_automatic_save_asks_nothing(day):
    with day() as student:
        page, held = student.page, []

        def answer_the_first_save_late(route):
            if route.request.method == "PUT" and not held:
                held.append((route, route.fetch()))
            else:
                route.continue_()

        page.route("**/api/contents/*.ipynb*", answer_the_first_save_late)
        with page.expect_request(lambda request: request.method == "PUT"):
            student.run("import Board", "# typed first")
        while not held:
            page.wait_for_timeout(100)
        page.keyboard.press("ControlOrMeta+s")
        page.wait_for_timeout(1000)
        held[0][0].fulfill(response=held[0][1])
        expect(page.get_by_role("dialog")).to_have_count(0)
        student.run("play(game)", "# typed second")
        student.save()
        reload(student)
        expect(student.cell("play(game)")).to_contain_text("# typed second")
