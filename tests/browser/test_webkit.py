"""A game, a question, an exercise and coming back, on the site in WebKitGTK. `.ci/webkit` runs this."""

import os
import shutil
from importlib.util import find_spec

import pytest
from PIL import ImageGrab

from tests.browser.site import Site, course_of, serve_files
from tests.browser.test_coming_back import TOTAL
from tests.support import missing

pytestmark = [pytest.mark.slow, pytest.mark.exhaustive]

COLORS = {  # of the page and of a hidden cell
    "Adwaita": ["rgb(255, 255, 255)", "rgb(157, 178, 204)"],
    "Adwaita:dark": ["rgb(22, 25, 30)", "rgb(115, 137, 168)"],
}


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    if not (find_spec("selenium") and shutil.which("WebKitWebDriver") and os.getenv("DISPLAY")):
        missing("needs WebKitGTK and a screen: .ci/webkit")
    folder = tmp_path_factory.mktemp("webkit")
    with serve_files(folder / "www") as server:
        site = Site(folder, *server, playwright=None)
        site.build("--lessons", course_of(folder / "own", "00-play", "01-counting"))
        yield site.url


@pytest.fixture
def theme():
    return "Adwaita"


@pytest.fixture
def window(url, theme, tmp_path, monkeypatch):
    from tests.browser.webkit import webkit

    monkeypatch.setenv("GTK_THEME", theme)
    with webkit() as window:
        window.driver.get(url)
        yield window
        ImageGrab.grab().save(tmp_path / "last.png")  # The driver's own screenshot can hang.


def play(window, board):
    """Reveal, flag with the mouse, and take the flag off with a key."""
    window.click(window.cell(board, 4, 4))
    window.find('[data-symbol="1"]', within=board)
    window.right_click(window.find('[data-symbol="-"]', within=board))
    window.find('[data-symbol="F"]', within=board)
    window.press("xddf")
    window.until(lambda: not window.shown('[data-symbol="F"]', within=board))


def answer(window, question):
    for row, col in (0, 2), (1, 3):
        window.click(window.cell(question, row, col))
    window.click(window.find("button", "Answer", question))
    window.find("[role=status]", "corners do not count", question)


@pytest.mark.parametrize("theme", COLORS)
def test_the_front_pages_game_plays_in_its_colors(window, theme):
    board = window.find(".minelib-board")
    nodes = window.find("body"), window.find('[data-symbol="-"]')
    script = "return [...arguments].map((node) => getComputedStyle(node).backgroundColor)"
    assert window.driver.execute_script(script, *nodes) == COLORS[theme]
    play(window, board)


def test_a_reading_page_remembers_an_answer(window):
    window.click(window.find('[aria-label^="Read 01"]'))
    answer(window, window.find(".minelib", "Answer"))
    window.driver.refresh()
    window.find("[role=status]", "corners do not count")


def test_a_notebooks_game_keeps_its_keys_and_comes_back_as_a_picture(window):
    window.click(window.find('[aria-label^="Work on 00"]'))
    window.wait_for_kernel()
    cell = window.run(0)
    play(window, window.find(".minelib-board", within=cell))
    assert window.code_cell(0) == cell and not window.shown(".minelib-still")
    window.until(lambda: not window.shown(".jp-mod-dirty"))

    window.driver.refresh()
    window.wait_for_kernel()
    window.find(".minelib-still", "To make it live")
    assert not window.shown(".jp-OutputArea-child", "Error displaying widget")


def test_a_question_and_an_exercise_are_remembered(window, url):
    window.click(window.find('[aria-label^="Work on 01"]'))
    window.wait_for_kernel()
    window.find("img", within=window.run(0))
    answer(window, window.find(".minelib", within=window.run(1)))
    window.find("button", "Hint", window.run(4, TOTAL.replace("'m'", "'_'")))
    window.find(".jp-OutputArea", "total_mines: right.", window.run(4, TOTAL))
    window.until(lambda: not window.shown(".jp-mod-dirty"))

    window.driver.get(url)
    window.find("#next", "Continue with 01 · Counting")
    window.find('[data-notebook^="01"] small', "1 of")
    window.click(window.find("#work"))
    window.wait_for_kernel()
    window.find("img", within=window.run(0))
    window.find(".minelib [role=status]", "corners do not count", window.run(1))
    window.find(".cm-content", "row.count('m')", window.run(4))
