import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from minelib import Board
from tests.refresh import NOTEBOOKS
from tests.support import sampled

pytestmark = pytest.mark.slow


def test_the_controls_start_the_game_that_code_sees(lab):
    lab.start(
        "from minelib import *\ngame = Game.new(9, 9, 10)\nplay(game)", "print(repr(game.board))"
    )
    board = lab.board()
    board.root.get_by_label("Level").select_option("Expert")
    expect(board.showing("-")).to_have_count(480)
    board.root.get_by_label("Neighbors").select_option("Cardinal")
    board.root.get_by_label("Level").select_option("Custom")
    for name, value in {"Rows": "4", "Columns": "5", "Mines": "4", "Seed": "0"}.items():
        board.root.get_by_label(name, exact=True).fill(value)
    board.button("New game").click()
    expect(board.showing("-")).to_have_count(20)
    board.cell(0, 0).click()
    expect(board.cell(0, 0)).not_to_have_attribute("data-symbol", "-")
    expect(lab.run(1)).to_contain_text(
        f"Board((4, 5), {sorted(Board.random(4, 5, 4, seed=0).mines)}, CARDINAL)"
    )


@pytest.mark.parametrize(
    "path", sampled(sorted(NOTEBOOKS.glob("*.ipynb")), 3), ids=lambda path: path.stem
)
def test_a_lesson_shows_all_its_pictures_with_no_kernel(lab, path):
    shutil.copy(path, lab.folder / f"unrun-{path.name}")
    lab.open(f"unrun-{path.name}", kernel=False)
    outputs = [
        output
        for cell in nbformat.read(path, as_version=4).cells
        for output in cell.get("outputs", [])
    ]
    pictures = lab.page.locator(".jp-OutputArea img[alt]")
    expect(pictures).to_have_count(
        sum(output.get("data", {}).get("text/html", "").count("<img") for output in outputs)
    )
    widths = pictures.evaluate_all(
        "images => Promise.all(images.map(i => i.decode().then(() => i.naturalWidth)))"
    )
    assert min(widths) > 0
    assert set(pictures.evaluate_all("images => images.map(i => getComputedStyle(i).display)")) == {
        "inline-block"
    }
    expect(lab.page.locator(".jp-Notebook .jupyter-widgets")).to_have_count(0)


def test_a_students_endless_loop_shows_under_a_board_that_lives_on(lab):
    source = "def spin(grid, row, col):\n while row == 0:\n  try: print(row)\n  except: pass\n return [(row, col)]"
    lab.start(
        f"from minelib import *\n{source}\nplay(Board.parse(['m__', '___']), reveal=spin)",
        "from minetutor import check\ncheck('reveal', spin)",
    )
    board = lab.board()
    board.cell(0, 2).click()
    expect(board.error).to_contain_text("It was stopped")
    board.cell(1, 2).click()
    expect(board.status).to_have_text("4 clear cells to go.")
    expect(board.error).to_be_hidden()
    expect(lab.run(1)).to_contain_text("too slow")


def test_hints_win_a_game_that_needs_no_guess(lab):
    lab.start("from minelib import *\nplay(Game.new(5, 5, 4))")
    board = lab.board()
    board.root.get_by_label("Seed").fill("3")
    board.root.get_by_label("No guessing").check()
    expect(board.root).to_contain_text("Seed 3")
    board.button("Odds: off").click()
    sure_cells = board.root.get_by_role("gridcell", name="hidden, 0 percent chance")
    expect(sure_cells).to_have_count(25)
    expect(board.status).to_contain_text("every cell's chance is 0%")
    board.cell(0, 0).click()
    expect(board.status).to_contain_text("to go")
    expect(sure_cells.first).to_be_visible()
    for turn in range(25):  # one for each cell
        if "to go" not in board.status.inner_text():
            break
        board.button("Hint").click()
        expect(board.status).to_contain_text("is safe")
        hinted = board.root.locator(".is-safe")
        if turn == 0:  # On a flag, the hint's sign is small, and it stays when the flag goes.
            hinted.click(button="right")
            expect(board.status).to_contain_text("Take its flag off first.")
            sign = "cell => parseFloat(getComputedStyle(cell, '::after').width) / cell.offsetWidth"
            assert hinted.evaluate(sign) < 0.5
            hinted.click(button="right")
            expect(hinted).to_have_attribute("data-symbol", "-")
        hinted.click()
        expect(board.status).not_to_contain_text("is safe")
    expect(board.status).to_contain_text("You won")
