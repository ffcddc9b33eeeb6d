import copy
import sys
import threading

import pytest

from minelib import CARDINAL, Board, Game, place_naive, play
from mineview.guard import guarded
from tests.tasks.answers import FOUR_IFS, OFFSETS, QUEUE, RETRY, but, function
from tests.view.test_player import send


def test_a_game_on_right_functions_can_be_won():
    game = Game.new(6, 7, 5, seed=1)
    player = play(game, count=function(OFFSETS), place=function(RETRY), reveal=function(QUEUE))
    send(player, ("click", 0, 0))
    clear = [("click", r, c) for r in range(6) for c in range(7) if (r, c) not in game.board.mines]
    frame = send(player, *clear, first=2)
    assert (game.status, frame["error"], frame["note"]) == (
        "won",
        "",
        "Seed 1 · runs on f, f, f",
    )
    assert [field["label"] for field in frame["form"]["fields"] if field.get("disabled")] == [
        "Neighbors"
    ]


def test_m_is_taken_for_a_mine():
    player = play(Board.parse(["m_", "__"], CARDINAL), count=function(FOUR_IFS))
    assert send(player, ("click", 0, 1), ("click", 0, 0))["symbols"] == [["X", "1"], ["-", "-"]]
    assert player.game.view()[0] == [9, 1]


def test_bugs_show_uncorrected():
    board = Board.parse(["___", "__m"])
    wrapped = play(board, count=lambda B: [[12, "1", None], [0, 0, 9]])
    assert send(wrapped, ("click", 0, 0), ("click", 0, 1), ("click", 0, 2))["symbols"][0] == [
        "12",
        "'1'",
        "'None'",
    ]
    # The cascade believed the zeros.
    assert send(wrapped, ("click", 1, 0), first=4)["status"] == "lost"
    rimless = play(
        board, reveal=function(but(QUEUE, "not in seen:", "not in seen and grid[i][j] == 0:"))
    )
    assert send(rimless, ("click", 0, 0))["symbols"] == [list("_--"), list("_--")]
    short = play(Game.new(9, 9, 60, seed=1, first_click="any"), place=place_naive)
    assert short.game.mines_left < 60


@pytest.mark.parametrize(
    ("role", "source", "words"),
    [
        (
            "count",
            "def f(B): return 1 / 0",
            "line 1, in f:  def f(B): return 1 / 0\nZeroDivisionError",
        ),
        ("count", "def f(B): ...", "should return 3 rows of 3, but it returned None"),
        (
            "place",
            "def f(rows, cols, mines, rng): return [(3, 0)]",
            "(3, 0), which is not on this 3×3 board",
        ),
        ("reveal", "def f(grid, row, col): return 5", "should return (row, col) cells"),
        (
            "reveal",
            "def f(grid, row, col):\n while True:\n  try: print(1)\n  except: pass",
            "It was stopped",
        ),
    ],
)
def test_trouble_appears_under_the_board_which_lives_on(role, source, words):
    game = Game.new(3, 3, 0)
    player = play(game, **{role: function(source)})
    assert words in send(player, ("click", 0, 0))["error"]
    assert send(player, ("flag", 1, 1), first=2)["symbols"] == [
        list("---"),
        list("-F-"),
        list("---"),
    ]
    play(game)  # back on the library's functions
    game.reveal(0, 0)
    assert game.view()[0][0] == 0


def test_each_board_keeps_its_own_functions_and_code_follows_the_newest():
    calls = []

    def sevens(B):
        calls.append(B)
        return [[7] * 4]

    game = Game(Board.parse(["___m"]))
    mine, plain = play(game, count=sevens), play(game)
    assert send(mine, ("click", 0, 0))["symbols"] == [list("7---")]  # A 7 does not cascade.
    assert (mine.grid.frame["note"], plain.grid.frame["note"]) == ("runs on sevens", "")
    assert (plain.grid.frame["symbols"], game.view()[0][0]) == ([list("_---")], 0)
    assert send(plain, ("click", 0, 1), first=2)["symbols"] == [list("__1F")]
    assert mine.grid.frame["symbols"] == [list("777F")] and repr(mine).endswith("7 7 7 F")
    assert len(calls) == 1


def test_one_boards_broken_function_does_not_reach_another():
    game = Game(Board.parse(["_m_"]))
    broken, plain = play(game, count=lambda B: 1 / 0), play(game)
    assert send(plain, ("click", 0, 0))["error"] == ""
    assert "ZeroDivisionError" in send(broken, ("click", 0, 2), first=2)["error"]
    assert copy.copy(game).view() == game.view() == [[1, None, None]]


def test_a_count_that_fails_is_never_replaced_by_the_librarys():
    player = play(Board.parse(["m_"]), count=lambda B: 1 / 0)
    assert "ZeroDivisionError" in player.grid.frame["error"]
    frame = send(player, ("click", 0, 1))
    assert "ZeroDivisionError" in frame["error"] and frame["symbols"] == [["-", "-"]]
    assert copy.copy(player.game).status == "playing"


@pytest.mark.parametrize("failure", ["1 / 0", "[]"])
def test_the_click_after_a_failed_first_click_is_safe_too(failure):
    reveal = function(
        f"def f(grid, row, col):\n    print('at', row)\n    return [(row, col)] if row else {failure}"
    )
    player = play(Game.new(2, 2, 3, seed=1), reveal=reveal)
    assert send(player, ("click", 0, 0))["printed"] == "Your reveal function printed:\nat 0\n"
    frame = send(player, ("click", 1, 1), first=2)
    assert (frame["status"], frame["printed"]) == ("won", "Your reveal function printed:\nat 1\n")


def test_a_click_during_a_check_leaves_print_working(capsys):
    before, began, ended, outcomes = (
        (sys.stdout, sys.getrecursionlimit()),
        threading.Event(),
        threading.Event(),
        [],
    )

    def clicked():
        began.set()
        ended.wait(10)
        print("click")

    thread = threading.Thread(target=lambda: outcomes.append(guarded(clicked)))
    check = guarded(lambda: (thread.start(), began.wait(10), print("check")))
    print("between")
    ended.set()
    thread.join()
    assert (check.printed, outcomes[0].printed, capsys.readouterr().out) == (
        "check\n",
        "click\n",
        "between\n",
    )
    assert (sys.stdout, sys.getrecursionlimit()) == before


def test_a_count_may_return_a_board():
    player = play(Board.parse("m__"), count=lambda B: Board.parse(B))
    assert send(player, ("click", 0, 1))["error"] == ""
    assert player.game.view() == [[None, 1, None]]
