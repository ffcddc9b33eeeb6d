"""A board that is drawn on a reading page is one of the student's files."""

import os
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from minelib import CARDINAL, HEX, Board
from tests.browser.lab import IS_FIREFOX, LiveBoard
from tests.browser.site import Site, bring, course_of, download, serve_files, small_pyodide
from tests.course.words import write_notebook
from tests.support import released

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("site drawings")]

OWN = [
    "# Two boards",
    "from minelib import *",
    "edit(Board((3, 3), []))",
    "edit(Board((2, 2), [], HEX), file='boards/square.txt')",
]
LESSON = "read/00-play.html"
OWN_PAGE = "read/my%20boards.html"
LOADING = 60_000


@pytest.fixture(scope="module")
def site(tmp_path_factory, browser, playwright):
    """A site that version 3 built, where "veteran" drew, and that has since been built again."""
    folder = tmp_path_factory.mktemp("site")
    own = course_of(folder / "own", "00-play", projects=["my boards"])
    write_notebook(own / "projects" / "my boards.ipynb", OWN)
    with serve_files(folder / "www") as server:
        site = Site(folder, *server, playwright)
        build_version_3(site, own)
        with site.visit("veteran", LESSON) as student:
            editor = editor_on(student.page)
            editor.cell(0, 0).click()
            editor.root.get_by_label("Neighbors").select_option("Hex")
            editor.button("Play this board").click()
            editor.cell(4, 4).click()
            expect(editor.button("Edit this board")).to_be_visible(timeout=LOADING)
            student.page.goto(site.url + OWN_PAGE)
            editor_on(student.page, 0).cell(2, 2).click()
            editor_on(student.page, 1).cell(1, 1).click()
        site.build("--lessons", own)
        yield site


def build_version_3(site, lessons):
    kit = released(3, site.folder / "kit")
    command = [sys.executable, "-c", "from minetutor.cli import main; main()", "site", site.files]
    command += ["--pyodide", small_pyodide(), "--lessons", lessons]
    subprocess.run(command, cwd=kit, env=os.environ | {"PYTHONPATH": str(kit)}, check=True)


def editor_on(page, index=0):
    return LiveBoard(page.locator('[data-widget="edit"] > .minelib').nth(index))


def expect_mines(editor, text):
    expect(editor.root.locator(".minelib-message")).to_have_text(text, timeout=LOADING)


def drawings_in(path):
    with zipfile.ZipFile(path) as work:
        names = [name for name in work.namelist() if name.endswith(".txt")]
        return {name: Board.parse(work.read(name).decode()) for name in names}


def test_drawings_that_version_3_kept_show_on_their_page_and_are_in_the_download(site, tmp_path):
    with site.visit("veteran", LESSON) as student:
        page = student.page
        expect_mines(editor_on(page), "2 mines.")
        editor_on(page).cell(0, 1).click()
        expect_mines(editor_on(page), "3 mines.")
        for visit in "first", "second":  # The other page is not opened again.
            page.goto(site.url)
            assert drawings_in(download(page, tmp_path / visit)) == {
                "my-board.txt": Board((5, 8), [(0, 0), (0, 1), (1, 1)], HEX),
                "projects/my boards-drawing-cell-2.txt": Board((3, 3), [(2, 2)]),
                "projects/boards/square.txt": Board((2, 2), [(1, 1)], HEX),
            }


def test_page_notebook_and_another_computer_have_one_drawing(site, tmp_path):
    with site.visit("home", LESSON) as student:
        editor_on(student.page).cell(0, 0).click()
        expect_mines(editor_on(student.page), "2 mines.")
        student.page.get_by_role("link", name="Minesweeper in Jupyter").click()
        work = download(student.page, tmp_path / "home")

    with site.visit("school") as student:
        page = student.page
        expect(bring(page, work)).to_contain_text("Brought my-board.txt", timeout=LOADING)
        reading = page.context.new_page()
        reading.goto(site.url + LESSON)
        on_page = editor_on(reading)
        expect_mines(on_page, "2 mines.")

        page.bring_to_front()
        page.locator("#work").click()
        student.wait_for_kernel()
        student.run("import Board")
        student.run("editor = edit(")
        in_notebook = student.board("editor = edit(")
        expect_mines(in_notebook, "2 mines.")
        in_notebook.root.get_by_label("Rows").fill("3")
        page.keyboard.press("Enter")
        in_notebook.cell(2, 2).click()
        expect_mines(in_notebook, "3 mines.")

        reading.bring_to_front()
        on_page.cell(0, 7).click()
        expect_mines(on_page, "4 mines.")
        expect(on_page.root.get_by_label("Rows")).to_have_value("3")
        page.bring_to_front()
        in_notebook.root.get_by_label("Neighbors").select_option("Cardinal")
        expect_mines(in_notebook, "4 mines.")

        reading.goto(site.url)
        drawn = Board((3, 8), [(0, 0), (0, 7), (1, 1), (2, 2)], CARDINAL)
        assert drawings_in(download(reading, tmp_path / "school")) == {"my-board.txt": drawn}


@pytest.mark.skipif(IS_FIREFOX, reason="needs controls that only Chromium has")
def test_clicks_are_kept_if_the_page_is_left_while_python_loads(site, tmp_path):
    with site.visit("hasty", LESSON) as student:
        page = student.page
        editor = editor_on(page)
        editor.root.get_by_label("Rows").fill("7")
        page.keyboard.press("Enter")
        editor.cell(6, 0).click(timeout=LOADING)
        expect_mines(editor, "2 mines.")

        page.context.route("**/pyodide.asm.wasm", lambda route: None)  # a very slow connection
        page.reload()
        editor.cell(0, 0).click()
        editor.root.get_by_label("Neighbors").select_option("Hex")
        expect(editor.root.locator(".loading")).to_contain_text("Your clicks are kept")

    with site.visit("hasty") as student:
        drawn = Board((7, 8), [(0, 0), (1, 1), (6, 0)], HEX)
        assert drawings_in(download(student.page, tmp_path)) == {"my-board.txt": drawn}
