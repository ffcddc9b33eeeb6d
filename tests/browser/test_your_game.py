"""Lessons 05 and 05b with real keys and clicks, in JupyterLab and on the site."""

import re
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.site import course_of, download
from tests.browser.test_site import follow
from tests.tasks.your_game import answered, code_cells

pytestmark = pytest.mark.slow

GAME = "05-your-game"
BOARD = "05b-your-board"
SAVE = "save_answers("
MAIN = "def main"
FILE = "minesweeper.py"
PROMPT = ".jp-OutputArea-stdin-item:not(.jp-OutputArea-stdin-hiding) .jp-Stdin-input"


def source_with(lesson, text):
    return next(cell.source for cell in code_cells(lesson) if text in cell.source)


def answer(student, lesson, name):
    [cell] = [cell for cell in code_cells(lesson) if cell.metadata.get("exercise") == name]
    verdict = student.run(f'check("{name}"', answered(cell))
    expect(verdict).to_contain_text(f"{name}: right.", timeout=90_000)


def write_the_loop_and_play_it(student):
    student.run_all()
    expect(student.cell(SAVE)).to_contain_text(f"Saved {FILE}.")
    answer(student, GAME, "game_loop")
    source = source_with(GAME, MAIN)
    game = student.run(MAIN, source.replace("# main()", "main()"))
    for move, reply in (
        ("one two", "Type a row and a column of"),
        ("f 0 7", "F"),
        ("q", "You quit."),
    ):
        expect(game.locator(PROMPT)).to_be_focused(timeout=30_000)
        student.page.keyboard.type(move)
        student.page.keyboard.press("Enter")
        expect(game).to_contain_text(reply)
    expect(game).to_contain_text(re.compile(r"0 \|(\s+-){7}\s+F"))
    student.run(MAIN, source)
    expect(student.run(SAVE)).to_contain_text("Yours: game_loop.")


def edit_the_file_and_save_again(student):
    page = student.page
    page.locator(".jp-DirListing-itemText", has_text=FILE).dblclick(timeout=30_000)
    editor = page.locator(".jp-FileEditor .cm-content")
    editor.get_by_text("from random import Random").click()
    page.keyboard.press("End")
    page.keyboard.type("  # my own note")
    page.keyboard.press("ControlOrMeta+s")
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty", has_text=FILE)).to_have_count(0)
    page.locator(".lm-TabBar-tab", has_text=GAME).click()
    expect(student.run(SAVE)).to_contain_text(f"{FILE} is left as it is")


def assert_it_is_their_game(path):
    assert "# they gave up" in path.read_text() and "# my own note" in path.read_text()
    said = subprocess.check_output([sys.executable, "-S", "-E", path], input="q\n", text=True)
    assert "You quit." in said


def press(output, name):
    output.get_by_role("button", name=name, exact=True).click()


def meet_the_two_traps(student):
    output = student.cell("HBox([press_me")
    press(output, "Press me")
    press(output, "Press me")
    expect(output).to_contain_text("Presses: 2")
    for text, said in ("HBox(shared)", "You pressed 2"), ("HBox(separate)", "You pressed 0"):
        output = student.cell(text).locator(".jp-Cell-outputArea")
        press(output, "0")
        expect(output).to_contain_text(said)
    output = student.cell("def fail_unseen").locator(".jp-Cell-outputArea")
    press(output, "Unseen")
    press(output, "In sight")
    expect(output.get_by_text("IndexError").first).to_be_visible()
    expect(output).to_contain_text("fail_in_sight")
    expect(output).not_to_contain_text("fail_unseen")


def board_in(output):
    """The status line, and a function that gives a cell's button."""
    rows = output.locator(".widget-hbox")
    status = rows.first.locator(".widget-label")
    return status, lambda row, col: rows.nth(row + 1).get_by_role("button").nth(col)


def win_then_lose_then_break_it(student):
    answer(student, BOARD, "after_press")
    expect(student.run("def paint")).to_contain_text("Using your after_press.")
    output = student.run("def make_board")
    status, button = board_in(output)
    button(0, 2).click()
    expect(button(3, 1)).to_have_text("1")
    press(output, "Flag mode")
    button(2, 0).click()
    expect(button(2, 0)).to_have_text("F")
    press(output, "Flag mode")
    for cell in (2, 0), (3, 0), (1, 5), (2, 5), (3, 5):
        button(*cell).click()
    expect(status).to_have_text("Status: won")
    expect(output.locator(".minelib-still")).to_be_hidden()

    student.run("def make_board")
    expect(status).to_have_text("Status: playing")
    button(2, 0).click()
    expect(status).to_have_text("Status: lost")

    student.run("def paint", source_with(BOARD, "def paint").replace('"danger"', '"red"'))
    student.run("def make_board")
    expect(status).to_have_text("Status: playing")
    button(2, 0).click()
    expect(output.get_by_text("TraitError").first).to_be_visible()


def work_through_the_board(student):
    student.run_all()
    meet_the_two_traps(student)
    student.cell("many_widgets = ")
    status, button = board_in(student.notebook.locator(".jp-CodeCell").nth(-3))
    button(0, 0).click()
    expect(status).to_have_text("Status: won")
    expect(button(19, 19)).to_have_text("0")
    win_then_lose_then_break_it(student)


def test_in_jupyterlab_the_game_is_played_and_saved_and_the_buttons_work(day, tmp_path):
    with day() as student:
        student.open(f"{GAME}.ipynb")
        write_the_loop_and_play_it(student)
        edit_the_file_and_save_again(student)
        student.open(f"{BOARD}.ipynb")
        work_through_the_board(student)
        student.save()
    assert_it_is_their_game(tmp_path / "my-course" / FILE)

    with day() as student:
        student.open(f"{BOARD}.ipynb")
        output = student.cell("def make_board").locator(".jp-Cell-outputArea")
        expect(output.get_by_role("img", name="[Flag mode] Status: playing")).to_be_visible()
        expect(output.get_by_text("Error displaying widget")).to_be_hidden()


def test_on_the_site_the_game_is_in_the_download_and_the_buttons_work(site, tmp_path):
    site.build("--lessons", course_of(tmp_path / "own", GAME, BOARD))
    with site.visit(page=f"read/{BOARD}.html") as student:
        page = student.page
        expect(page.get_by_role("img", name="[Flag mode] Status: playing")).to_have_count(3)
        page.goto(site.url)
        follow(student, "05 · Your game")
        write_the_loop_and_play_it(student)
        edit_the_file_and_save_again(student)
        student.save()
        page.goto(site.url)
        with zipfile.ZipFile(download(page, tmp_path / "downloads")) as work:
            assert not [name for name in work.namelist() if name.startswith("backups/")]
            work.extract(FILE, tmp_path)
        assert_it_is_their_game(tmp_path / FILE)
        follow(student, "05b · Your board")
        work_through_the_board(student)
