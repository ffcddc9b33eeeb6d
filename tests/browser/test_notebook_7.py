"""A game, a question, an exercise and coming back, in Notebook 7. `.ci/notebook7` runs this."""

import secrets
import sys
import time
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import PurePosixPath
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from minetutor.course.launching import JUPYTER_FILES
from tests.browser.lab import Student, answers, free_port, is_save, own_settings, running
from tests.browser.test_asking import answer_by_clicking, expect_both_boards
from tests.browser.test_coming_back import TOTAL, expect_widgets, reload
from tests.browser.test_watch import step_through_a_wrap
from tests.support import missing

pytestmark = [pytest.mark.slow, pytest.mark.exhaustive]


class NotebookStudent(Student):
    """Notebook 7 has one notebook on a page, with no tabs and no status bar."""

    def __init__(self, page):
        self.page = page
        self.tab = SimpleNamespace(inner_text=lambda: PurePosixPath(urlsplit(page.url).path).name)

    @property
    def notebook(self):
        return self.page.locator(".jp-NotebookPanel")

    def wait_for_kernel(self):
        expect(self.notebook.locator(".jp-Cell").first).to_be_visible(timeout=60_000)
        indicator = self.page.locator(".jp-Notebook-ExecutionIndicator")
        expect(indicator).to_have_attribute("data-status", "idle", timeout=60_000)

    def save(self):
        self.page.keyboard.press("Escape")
        with self.page.expect_response(is_save):
            self.page.keyboard.press("ControlOrMeta+s")


@pytest.fixture
def notebook_day(course_folder, tmp_path, new_student):
    """Runs `jupyter notebook` in a course folder, and opens one lesson."""
    if not find_spec("notebook"):
        missing("needs Notebook 7: .ci/notebook7")

    @contextmanager
    def session(lesson, **variables):
        port, token, home = free_port(), secrets.token_hex(16), tmp_path / "home"
        command = [sys.executable, "-m", "notebook", "--no-browser", "--allow-root"]
        command += ["--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"]
        url, env = f"http://127.0.0.1:{port}", own_settings(home) | variables
        with running(command, course_folder, env, home / "log", lambda: answers(f"{url}/api")):
            student = NotebookStudent(new_student().page)
            student.visit(f"{url}/notebooks/{lesson}?token={token}")
            try:
                yield student
            finally:
                student.page.screenshot(path=tmp_path / f"{port}.png")
                student.page.close()

    return session


def test_a_game_keeps_its_keys_and_comes_back_live_or_as_a_picture(notebook_day):
    with notebook_day("00-play.ipynb") as student:
        student.run("play(game)")
        board, cells = student.board("play(game)"), student.notebook.locator(".jp-Cell")
        board.cell(4, 4).click()
        expect(board.status).to_have_text("23 clear cells to go.")
        board.showing("-").first.click(button="right")
        expect(board.showing("F")).to_have_count(1)
        expect(student.page.locator(".lm-Menu")).to_have_count(0)
        count = cells.count()
        for key in "x", "d", "d", "b", "f":
            student.page.keyboard.press(key)
        expect(board.showing("F")).to_have_count(0)
        assert cells.count() == count
        expect_widgets(student, live=1, pictures=0)
        student.save()
        reload(student)
        expect(student.board("play(game)").status).to_have_text("23 clear cells to go.")
        expect_widgets(student, live=1, pictures=0)

    with notebook_day("00-play.ipynb") as student:
        expect_widgets(student, live=0, pictures=1)


def test_a_question_and_an_exercise_are_remembered(notebook_day):
    with notebook_day("01-counting.ipynb") as student:
        student.run_all()
        answer_by_clicking(student)
        expect(student.run('check("total_mines"', TOTAL)).to_contain_text("total_mines: right.")
        student.save()

    with notebook_day("01-counting.ipynb") as student:
        expect_widgets(student, live=0, pictures=6)
        student.run_all()
        expect_both_boards(student)
        expect(student.cell("progress()")).to_contain_text("You have passed 1 of")
        with student.page.context.expect_page() as opened:
            student.cell("progress()").get_by_role("link", name="Your game").click()
        expect(opened.value.get_by_role("heading", name="05 · Your game")).to_be_visible()
        step_through_a_wrap(student)


def test_the_kits_extension_saves_what_is_typed(notebook_day, course_folder):
    with notebook_day("00-play.ipynb", JUPYTER_PATH=str(JUPYTER_FILES)) as student:
        student.run("play(game)", "# typed")
        deadline = time.monotonic() + 20  # Notebook's own timer waits two minutes.
        while b"# typed" not in (course_folder / "00-play.ipynb").read_bytes():
            assert time.monotonic() < deadline
            student.page.wait_for_timeout(200)
