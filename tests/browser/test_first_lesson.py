import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Student
from tests.refresh import NOTEBOOKS
from tests.support import cells_of, first_board

UNKIND_GAME = 'play(Game.new(9, 9, 10, seed=17, first_click="any"))'


@pytest.mark.slow
def test_win_and_lose_in_the_first_lesson(lab):
    shutil.copy(NOTEBOOKS / "00-play.ipynb", lab.folder)
    lab.open("00-play.ipynb")
    student = Student(lab.page)
    student.run_all()
    board, layout = student.board("play(game)"), first_board()
    board.cell(4, 4).click()
    board.cell(2, 1).click(button="right")
    expect(board.root).to_contain_text("Mines left: 9")
    expect(lab.page.locator(".lm-Menu")).to_have_count(0)
    board.cell(1, 0).click()  # a chord
    expect(board.cell(2, 0)).to_have_text("1")
    for cell in cells_of(9, 9):
        if cell not in layout.mines and board.cell(*cell).get_attribute("data-symbol") == "-":
            board.cell(*cell).click()
    expect(board.status).to_contain_text("You won")
    expect(board.showing("F")).to_have_count(10)

    student.run("losses = 0", UNKIND_GAME)
    unkind = student.board("losses = 0")
    unkind.cell(4, 4).click()
    expect(unkind.status).to_contain_text("You lost")
    expect(unkind.showing("*")).to_have_count(9)
    unkind.button("Undo").click()
    expect(unkind.showing("-")).to_have_count(81)
