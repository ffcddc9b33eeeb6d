"""The board from the keyboard, by touch, to a screen reader, and on other screens."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_lines import DECLARE, WRONG, opened

pytestmark = pytest.mark.slow

SMALL = "from minelib import *\nboard = Board.parse(['m___', '____', '___m'])\n"
NOTEBOOK = "jupyterapp.shell.currentWidget.content.model.toJSON().cells"
NOTEBOOK += ".map(c => [c.cell_type, c.source, c.execution_count])"


def press(lab, keys):
    for key in keys.split():
        lab.page.keyboard.press(key)


def listen_as_vs_code(lab):
    """Note each key that bubbles up to the window, where VS Code looks for its shortcuts."""
    lab.page.evaluate("window.heard = []; addEventListener('keydown', (e) => heard.push(e.key))")


def style(locator, name):
    return locator.evaluate("(node, name) => getComputedStyle(node)[name]", name)


def test_a_whole_game_from_the_keyboard(lab):
    lab.start(SMALL + "play(board)")
    board = lab.board()
    board.button("New game").focus()
    for _ in range(9):
        if not board.root.locator("[role=gridcell]:focus").count():
            press(lab, "Tab")
    expect(board.cell(0, 0)).to_be_focused()
    assert (
        style(board.cell(0, 0), "outlineStyle")
        == "solid"
        != style(board.cell(2, 2), "outlineStyle")
    )
    press(lab, "Enter")
    expect(board.status).to_contain_text("You lost")
    press(lab, "u f ArrowRight Space Enter")  # undo, flag, reveal, chord
    expect(board.status).to_have_text("3 clear cells to go.")
    press(lab, "PageDown Home ArrowLeft Enter")
    expect(board.status).to_contain_text("You won")
    press(lab, "Shift+Tab Shift+Tab")
    for _ in range(8):
        if not board.button("New game").evaluate("button => button === document.activeElement"):
            press(lab, "Shift+Tab")
    expect(board.button("New game")).to_be_focused()
    press(lab, "Enter")
    expect(board.showing("-")).to_have_count(12)


@pytest.mark.parametrize("call", ["play(board)", "edit(board)", "replay(board)"])
def test_no_key_edits_the_notebook(lab, call):
    lab.start(SMALL + call, "1")
    board, before = lab.board(), lab.page.evaluate(NOTEBOOK)
    last_button = board.root.get_by_role("button").last
    listen_as_vs_code(lab)
    for reach in (
        board.cell(1, 1).click,
        board.root.locator(".minelib-board").focus,
        last_button.focus,
    ):
        reach()
        press(lab, "x d d a b m r 1 v z Shift+M Control+Shift+ArrowDown")
        assert lab.page.evaluate(NOTEBOOK) == before
    board.cell(1, 1).click()
    press(lab, "ArrowUp Control+Home")
    assert set(lab.page.evaluate("heard")) <= {"Control", "Shift", "ArrowDown"}  # as one chord
    press(lab, "Shift+Enter Control+Enter Alt+Enter")
    assert lab.page.evaluate(NOTEBOOK) == before
    press(lab, "Escape b")  # After Escape, keys are the notebook's again.
    expect(lab.page.locator(".jp-Notebook .jp-Cell")).to_have_count(3)


@pytest.mark.exhaustive
def test_a_question_a_watch_and_the_lines_keep_their_keys_from_vs_code(lab):
    lab.start(DECLARE, "ask('01-by-hand')", "watch(model, 'ab')", WRONG)
    listen_as_vs_code(lab)
    keys = "f x d d ArrowDown ArrowRight"
    lab.run(1).get_by_role("gridcell").last.click()
    press(lab, keys)
    lab.run(2).get_by_role("button", name="Step forward").click()
    press(lab, keys)
    opened(lab.run(3)).card("count = 0").click()
    press(lab, keys)
    assert lab.page.evaluate("heard") == []
    press(lab, "Control+c")
    assert lab.page.evaluate("heard") == ["Control", "c"]


def test_cells_are_labeled_and_each_state_has_its_own_shape(lab):
    lab.start(
        "from minelib import *\ng = Game(Board.parse(['mmm___']))\ng.flag(0, 0); g.flag(0, 5)\nplay(g)"
    )
    board = lab.board()
    board.cell(0, 3).click()
    board.cell(0, 1).click()
    expect(board.root.get_by_role("status")).to_contain_text("You lost: row 0, column 1")
    for col, words in enumerate(["flag", "exploded mine", "mine", "1", "hidden", "wrong flag"]):
        expect(
            board.root.get_by_role("gridcell", name=f"row 0, column {col}: {words}", exact=True)
        ).to_be_visible()
    assert len({style(board.cell(0, col), "backgroundImage") for col in (0, 1, 2, 4, 5)}) == 5
    assert style(board.cell(0, 4), "boxShadow") != style(board.cell(0, 3), "boxShadow")


def test_flag_mode_serves_touch(lab):
    lab.start(SMALL + "play(board)")
    board = lab.board()
    board.cell(0, 1).tap()
    board.button("Flag mode: off").tap()
    board.cell(0, 0).tap()
    board.cell(0, 1).tap()  # A number still chords.
    expect(board.status).to_have_text("3 clear cells to go.")
    expect(board.button("Flag mode: on")).to_be_visible()
    assert board.symbols()[0] == "F 1 _ _"


def luminance(color):
    levels = [int(n) / 255 for n in re.findall(r"\d+", color)[:3]]
    linear = [x / 12.92 if x < 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in levels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_numbers_are_legible_in_both_themes(lab):
    lab.start("from minelib import *\nreplay([list(range(1, 9))], [(0, col) for col in range(8)])")
    board, backgrounds = lab.board(), []
    board.root.get_by_label("Step", exact=True).fill("8")
    for theme in "JupyterLab Dark", "JupyterLab Light":
        lab.command("apputils:change-theme", theme=theme)
        expect(lab.page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
        expect(board.cell(0, 0)).to_have_css(
            "color", "rgb(130, 180, 255)" if "Dark" in theme else "rgb(21, 89, 196)"
        )
        for col in range(8):
            ink, paper = (
                luminance(style(board.cell(0, col), name)) + 0.05
                for name in ("color", "backgroundColor")
            )
            assert max(ink / paper, paper / ink) >= 4.5
        backgrounds.append(paper)
    assert backgrounds[0] < 0.2 < backgrounds[1]


def test_a_board_grows_for_a_projector_and_a_wide_one_shrinks_then_scrolls(lab):
    lab.start(SMALL + "play(board)", "play(Game.new(2, 40, 1))", "play(Game.new(2, 200, 1))")
    lab.board().root.get_by_label("Size").select_option("Projector")
    expect(lab.board().cell(0, 0)).to_have_css("width", "58px")
    lab.run(1), lab.run(2)
    expect(lab.board(1).cell(0, 39)).to_be_in_viewport(ratio=1)
    assert 18 < lab.board(1).cell(0, 0).bounding_box()["width"] < 30
    far = lab.board(2).cell(1, 199)
    lab.board(2).cell(1, 0).focus()
    press(lab, "End f")
    expect(far).to_be_in_viewport(ratio=0.9)
    expect(far).to_have_attribute("data-symbol", "F")


def test_code_in_a_sentence_grows_with_it_for_a_projector(lab):
    source = "from minetutor import *\ndef f(n):\n    return n\n"
    lab.start(
        source + "display(watch(f, 1, size=60), ask(Question('q', 'What is `n`?', 1), size=60))"
    )
    for sentence in ".minelib-told", ".minelib-prompt":
        words, code = (
            style(lab.page.locator(part).first, "fontSize")
            for part in (sentence, f"{sentence} code")
        )
        assert 20 < float(code[:-2]) == pytest.approx(float(words[:-2]), 0.1)
