"""The board never shows one thing and does another. These use the lessons, and only the mouse and the keyboard."""

import re
import secrets
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Student, is_save
from tests.browser.test_access import style
from tests.browser.test_first_lesson import UNKIND_GAME
from tests.refresh import NOTEBOOKS

pytestmark = pytest.mark.slow

GAME, BOARD, EDITOR = "play(game)", "import Board", "editor = edit("
EXPERIMENT = "losses = 0"  # a cell to type over
SLIDER = "from minelib.display import slider\nslider(lambda n: show([[n]]), 'n', range(9))"


@pytest.fixture
def lesson(lab):
    """Opens a fresh copy of a lesson, and runs the cells that have these texts."""

    def start(name, *texts):
        folder = secrets.token_hex(4)
        (lab.folder / folder).mkdir()
        shutil.copy(NOTEBOOKS / name, lab.folder / folder)
        student = Student(lab.page)
        student.visit(f"{lab.url}/lab/workspaces/{folder}/tree/{folder}/{name}?token={lab.token}")
        for text in texts:
            student.run(text)
        return student

    return start


def playing(lesson, *more):
    student = lesson("00-play.ipynb", GAME, *more)
    return student, student.board(GAME), student.page.keyboard


def retype(board, keyboard, label, text):
    board.root.get_by_label(label, exact=True).click()
    keyboard.press("ControlOrMeta+a")
    keyboard.type(text, delay=30)


def test_the_game_is_the_one_that_the_controls_show(lesson):
    student, board, keyboard = playing(lesson, BOARD, EDITOR)
    for seed, start in (
        ("2024", board.button("New game").click),
        ("31337", lambda: keyboard.press("Enter")),
    ):
        student.run(EXPERIMENT, "import time; time.sleep(3)")
        retype(board, keyboard, "Seed", seed)
        start()
        expect(board.root).to_contain_text(f"Seed {seed}")

    retype(board, keyboard, "Seed", "abc")
    board.root.get_by_label("Neighbors").select_option("Knight")
    expect(board.error).to_contain_text("but it is 'abc'")
    for label, value in {"Neighbors": "Eight", "Level": "Beginner", "Seed": "31337"}.items():
        expect(board.root.get_by_label(label)).to_have_value(value)
    editor = student.board(EDITOR)
    retype(editor, keyboard, "Rows", "0")
    keyboard.press("Enter")
    expect(editor.error).to_contain_text("at least 1")
    expect(editor.root.get_by_label("Rows")).to_have_value("5")


def test_nothing_is_lost_by_accident(lesson):
    _, board, keyboard = playing(lesson)
    board.cell(4, 4).click()
    expect(board.status).to_have_text("23 clear cells to go.")
    before = board.symbols()
    for way_back in "Undo", "Last game":
        board.root.get_by_label("Level").press("ArrowDown")
        keyboard.press("ArrowDown")
        expect(board.showing("-")).to_have_count(480)
        board.button(way_back).click()
        expect(board.root.get_by_label("Level")).to_have_value("Beginner")
        assert board.symbols() == before
    board.button("Play again").click()
    expect(board.showing("-")).to_have_count(81)
    board.cell(0, 0).click()
    expect(board.status).to_have_text("23 clear cells to go.")
    assert board.symbols() == before


def sign(cell):
    return cell.evaluate(
        "node => ['content', 'backgroundColor'].map(name => getComputedStyle(node, '::after')[name])"
    )


def test_a_guess_a_safe_cell_and_the_cursor_differ_and_the_warning_is_in_view(lesson):
    student, board, keyboard = playing(lesson)
    student.run(EXPERIMENT, UNKIND_GAME)
    student.page.set_viewport_size({"width": 1366, "height": 650})
    board.cell(4, 4).click()
    unkind = student.board(EXPERIMENT)
    unkind.root.get_by_label("Level").select_option("Expert")
    expect(unkind.showing("-")).to_have_count(480)
    for theme in "JupyterLab Dark", "JupyterLab Light":
        student.menu("Settings", "Theme")
        student.page.locator(".lm-Menu").get_by_text(theme, exact=True).click()
        expect(student.page.locator("#jupyterlab-splash")).to_have_count(0)
        expect(student.page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
        board.button("Hint").click()
        # A person scrolls to the board, and does not stop with its buttons on the last line.
        unkind.button("Hint").evaluate("button => button.scrollIntoView({block: 'center'})")
        unkind.button("Hint").click()
        expect(unkind.status).to_contain_text("this is a guess")
        expect(unkind.status).to_be_in_viewport(ratio=1)
        keyboard.press("Control+End")
        expect(cursor := unkind.cell(15, 29)).to_be_focused()
        safe, guess = board.root.locator(".is-safe"), unkind.root.locator(".is-guess")
        assert all(len(set(looks)) == 3 for looks in zip(*map(sign, [safe, guess, cursor])))
        assert [style(cell, "outlineStyle") for cell in (safe, guess, cursor)] == [
            "none",
            "none",
            "solid",
        ]
    width = unkind.cell(0, 0).bounding_box()["width"]
    unkind.root.get_by_label("Size").select_option("Projector")
    expect(unkind.cell(0, 0)).to_have_css("width", "42px")
    assert width < 30


def test_keys(lesson):
    student, board, keyboard = playing(lesson)
    for flags, button in enumerate(["Hint", "Odds: off"], 1):
        board.button(button).click()
        for key in "Control+End", "Control+Home", *["ArrowDown"] * flags, "f":
            keyboard.press(key)
        expect(board.cell(flags, 0)).to_have_attribute("data-symbol", "F")
        with student.page.expect_response(is_save):
            keyboard.press("ControlOrMeta+s")
    board.cell(1, 0).click(button="right")
    board.cell(1, 0).click(modifiers=["Control"])  # Safari sends both for one Ctrl+click.
    board.cell(8, 8).click(button="right")
    expect(board.cell(8, 8)).to_have_attribute("data-symbol", "F")
    expect(board.showing("-")).to_have_count(79)


def test_forced_colors_keep_covered_and_empty_cells_apart(lesson):
    student, board, _ = playing(lesson)
    student.page.emulate_media(forced_colors="active")
    board.cell(4, 4).click()
    expect(board.status).to_have_text("23 clear cells to go.")
    student.page.wait_for_timeout(600)  # for the cells to finish opening
    assert style(board.cell(0, 0), "backgroundColor") != style(board.cell(0, 8), "backgroundColor")


@pytest.mark.parametrize("item", ["Shut Down Kernel", "Restart Kernel…"])
def test_every_widget_says_when_python_has_gone(lesson, item):
    student = lesson("03b-shuffle.ipynb", "tree_of_picks(", "side_by_side(")
    student.run("from random import", "from minelib import *\ndisplay(play(), edit())")
    expect(student.board("from random import").status).to_be_visible()
    student.run("def deal(", SLIDER)
    expect(student.cell("def deal(").locator(".widget-slider")).to_be_visible()
    replay = student.board("side_by_side(")
    replay.button("Step forward").click()
    with student.page.expect_response(is_save):
        student.page.keyboard.press("ControlOrMeta+s")
    student.menu("Kernel", item)
    if "Restart" in item:
        student.page.get_by_role("dialog").get_by_role("button", name="Confirm").click()
    for text in "from random import", "def deal(", "side_by_side(":
        widgets = student.cell(text).locator(".minelib")
        expect(widgets.first).to_be_visible()
        for widget in widgets.all():
            expect(widget.locator(".minelib-error").first).to_contain_text(
                "Python has stopped or restarted"
            )
    expect(student.cell("def deal(").locator(".widget-slider")).to_have_attribute("inert", "")
    replay.button("Step forward").click()
    expect(replay.root).to_contain_text("Step 2 of")


def test_a_slow_search_says_that_it_is_searching(lesson):
    _, board, keyboard = playing(lesson)
    board.root.get_by_label("Level").select_option("Custom")
    retype(board, keyboard, "Mines", "60")
    retype(board, keyboard, "Seed", "1")  # Some seeds do find a board.
    keyboard.press("Enter")
    expect(board.root).to_contain_text("Mines left: 60")
    board.cell(4, 4).click()
    expect(board.status).to_contain_text("Looking for a board")
    expect(board.error).to_contain_text(re.compile("No board that needs no guess"), timeout=120_000)
    expect(board.status).to_contain_text("Click a cell")
