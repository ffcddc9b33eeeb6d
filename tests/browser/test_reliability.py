"""No click is lost, and the board says so when Python is not there."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

START = "from minelib import *\ngame = Game.new(9, 9, 10, seed=49)\n"
COUNT_UPDATES = """() => {
  window.updates = 0;
  jupyterapp.shell.currentWidget.sessionContext.session.kernel.iopubMessage.connect((_, message) => {
    if (message.header.msg_type === "comm_msg") window.updates++;
  });
}"""


@pytest.mark.exhaustive
def test_200_fast_clicks_arrive_in_order_through_two_views(lab):
    lab.start(
        "from minelib import *\ngame = Game.new(10, 20, 5)\nlog, flag = [], game.flag\n"
        "game.flag = lambda row, col: (log.append(row * 20 + col), flag(row, col))\n"
        "first = play(game)\ndisplay(first, first, play(game))",
        "log == list(range(200))",
    )
    boards = [lab.board(n) for n in range(3)]
    lab.page.evaluate("""async () => {
      const views = [...document.querySelectorAll("[role=grid]")].map(g => g.querySelectorAll("[role=gridcell]"));
      for (let n = 0; n < 200; n++) {
        views[n % 3][n].dispatchEvent(new MouseEvent("contextmenu", { bubbles: true }));
        if (n % 7 === 0) await new Promise(resolve => setTimeout(resolve));
      }
    }""")
    for board in boards:
        expect(board.showing("F")).to_have_count(200)
    expect(lab.run(1)).to_contain_text("True")


def test_two_boards_share_nothing_and_code_moves_the_right_one(lab):
    flood = "for _ in range(3001):\n    game.flag(8, 8)"
    lab.start(START + "display(play(game), play(Game.new(9, 9, 10, seed=49)))", flood)
    first, second = lab.board(0), lab.board(1)
    first.button("Flag mode: off").click()
    first.root.get_by_label("Size").select_option("Small")
    second.cell(4, 4).click()
    lab.run(1)
    expect(first.root).to_contain_text("Mines left: 9")
    expect(first.showing("-")).to_have_count(80)
    expect(second.status).to_have_text("15 clear cells to go.")
    expect(second.showing("F")).to_have_count(0)
    expect(second.cell(0, 0)).to_have_css("width", "30px")


def test_a_cascade_over_the_largest_board_is_one_update(lab):
    lab.start(
        "from minelib import *\nplay(Board((100, 100), [(0, 1), (1, 0), (1, 1)]))",
        "play(Game.new(101, 100, 1))",
    )
    board = lab.board()
    lab.wait_until_idle()
    lab.page.evaluate(COUNT_UPDATES)
    board.cell(5, 5).click()
    expect(board.status).to_have_text("1 clear cell to go.")
    assert lab.page.evaluate("window.updates") == 1
    expect(lab.run(1)).to_contain_text("Use show(...)")


def test_a_reload_keeps_the_game(lab):
    lab.start(START + "play(game)")
    lab.command("docmanager:save")
    lab.board().cell(4, 4).click()
    expect(lab.board().status).to_have_text("15 clear cells to go.")
    lab.page.wait_for_timeout(1500)  # JupyterLab records which notebooks are open a moment later.
    lab.page.reload()
    board = lab.board()
    expect(board.status).to_have_text("15 clear cells to go.")
    board.cell(0, 0).click()
    expect(board.status).to_have_text("14 clear cells to go.")


def test_after_a_restart_the_board_says_to_run_the_cell_again(lab):
    lab.start(START + "play(game)")
    board = lab.board()
    lab.page.evaluate(
        "async () => { await jupyterapp.shell.currentWidget.sessionContext.restartKernel(); }"
    )
    expect(board.error).to_contain_text("Run the cells again")
    lab.wait_until_idle()
    lab.run(0)
    expect(board.error).to_be_hidden()
    board.cell(4, 4).click()
    expect(board.status).to_have_text("15 clear cells to go.")


def test_an_error_in_python_shows_on_the_board_as_text(lab):
    lab.start(START + "game.flag = lambda row, col: {}['<b>bold</b>']\nplay(game)")
    board = lab.board()
    board.cell(0, 0).click(button="right")
    expect(board.root.get_by_role("alert")).to_have_text("KeyError: '<b>bold</b>'")
    board.cell(4, 4).click()
    expect(board.status).to_have_text("15 clear cells to go.")
