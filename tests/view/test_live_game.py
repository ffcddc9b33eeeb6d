"""Play again, Last game, and one game on two live boards."""

import itertools

import pytest

from minelib import Board, Game, cascade, play
from tests.view.test_player import choose, send, settings

BOARD = Board.parse(["m___", "____", "___m"])
HIDDEN_ROWS = ["----"] * 3
MOVE_NUMBERS = itertools.count(1)


def press(player, *move):
    """Make one move, numbered after those that any board of the game has made."""
    return send(player, move, first=next(MOVE_NUMBERS))


def rows(player):
    return ["".join(row) for row in player.grid.frame["symbols"]]


def sevens(B):
    return [[7] * len(row) for row in B]


def broken(B):
    return 1 / 0


def test_play_again_clears_the_same_board_and_tells_the_watchers_once():
    game = Game.new(5, 5, 4, seed=1)
    player = play(game)
    press(player, "flag", 4, 4)
    press(player, "click", 0, 0)
    board, calls = game.board, []
    game.watchers.append(lambda: calls.append(str(game)))
    frame = press(player, "again", {})
    assert game.board is board and not game.revealed and not game.flags
    assert calls == [str(Game(board))]
    assert frame["message"].endswith("Undo brings back your last game.")


def test_play_again_before_any_move_puts_nothing_away():
    frame = press(play(BOARD), "again", {})
    assert "last" not in dict(frame["buttons"]) and "Undo" not in frame["message"]


def test_play_again_before_the_first_click_leaves_that_click_safe():
    game = Game.new(2, 2, 3, seed=1)
    player = play(game)
    press(player, "flag", 0, 0)
    press(player, "again", {})
    assert (game.board, game.flags) == (None, set())
    assert press(player, "click", 0, 0)["status"] == "won"


def test_last_game_swaps_two_games_and_each_keeps_its_own_moves():
    player = play(BOARD)
    press(player, "click", 0, 1)
    press(player, "flag", 0, 0)
    press(player, "again", {})
    press(player, "click", 2, 2)
    press(player, "last", {})
    assert rows(player) == ["F1--", "----", "----"]
    press(player, "undo", 0, 0)
    press(player, "last", {})
    assert rows(player) == ["----", "----", "--1-"]
    press(player, "undo", 0, 0)
    assert rows(player) == HIDDEN_ROWS
    press(player, "last", {})
    assert rows(player) == ["-1--", "----", "----"]


def test_last_game_brings_back_its_seed_and_mines_that_still_wait():
    player = play(BOARD)
    choose(player, Level="Beginner", Seed="7")
    press(player, "flag", 8, 8)
    choose(player, Level="Expert", Seed="8")
    press(player, "click", 0, 0)
    press(player, "last", {})
    assert (settings(player)["Level"], settings(player)["Seed"]) == ("Beginner", "7")
    assert (player.game.board, player.game.flags) == (None, {(8, 8)})
    press(player, "click", 0, 0)
    expected = Game.new(9, 9, 10, seed=7)
    expected.reveal(0, 0)
    assert player.game.board == expected.board


@pytest.mark.parametrize("is_newest", [True, False])
@pytest.mark.parametrize("restart", ["again", "settings"])
def test_each_board_shows_its_own_numbers_after_last_game(is_newest, restart):
    game = Game(BOARD)
    if is_newest:
        library, student = play(game), play(game, count=sevens)
    else:
        student, library = play(game, count=sevens), play(game)
    press(student, "click", 0, 1)
    press(student, restart, settings(student))
    assert rows(student) == rows(library) == HIDDEN_ROWS
    press(student, "last", {})
    assert (rows(student)[0], rows(library)[0]) == ("-7--", "-1--")
    assert game.view()[0][1] == (7 if is_newest else 1)  # Code follows the newest board.


def test_only_the_board_that_put_a_game_away_can_bring_it_back():
    first = play(BOARD)
    second = play(first.game)
    press(first, "click", 0, 1)
    press(first, "again", {})
    assert "last" not in dict(second.grid.frame["buttons"])
    press(second, "undo", 0, 0)
    assert rows(first) == HIDDEN_ROWS
    press(first, "undo", 0, 0)
    assert rows(second)[0] == "-1--"


def test_a_students_cascade_stops_at_the_flags_of_the_game_in_play():
    player = play(Board.parse(["_____m"]), reveal=cascade)
    press(player, "flag", 0, 2)
    press(player, "again", {})
    assert press(player, "click", 0, 0)["status"] == "won"
    press(player, "last", {})
    press(player, "click", 0, 0)
    assert rows(player) == ["__F---"]


def test_play_again_needs_no_count():
    player = play(BOARD, count=broken)
    press(player, "flag", 0, 0)
    assert press(player, "again", {})["error"] == "" and rows(player) == HIDDEN_ROWS
    assert "ZeroDivisionError" in press(player, "click", 0, 1)["error"]


def test_the_other_board_follows_last_game_even_if_this_boards_count_fails():
    game = Game(BOARD)
    student, library = play(game, count=broken), play(game)
    press(library, "click", 0, 1)
    press(student, "again", {})
    assert "ZeroDivisionError" in press(student, "last", {})["error"]
    assert rows(library)[0] == "-1--"
