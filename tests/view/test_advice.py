import re

import nbformat
import pytest

import minelib
from minelib import Board, Game, mine_probabilities, play, show
from minelib.solver.chances import percent
from mineview.widgets.controller import advice_for
from tests.refresh import NOTEBOOKS
from tests.support import NEIGHBORHOODS, cells_of
from tests.view.test_player import send


def opened(rows, *cells):
    game = Game(Board.parse(rows))
    for cell in cells:
        game.reveal(*cell)
    return game


def test_one_number_is_the_simplest_reason():
    assert advice_for(opened(["_m__m"], (0, 0), (0, 2))).text == (
        "(0, 3) is safe. The 1 at (0, 0) has only as many hidden neighbors as mines, so (0, 1) is a mine. "
        "So the 1 at (0, 2) has all its mines already."
    )


def test_two_numbers():
    game = opened(["m___", "____"], (1, 0), (1, 1))
    game.flag(0, 2)
    assert send(play(game), ("hint", 0, 0))["message"] == (
        "(0, 2) is safe. The 1 at (1, 0) needs 1 more, so it must have 1 among (0, 0) and (0, 1). "
        "The 1 at (1, 1) touches those too, and needs no others. Take its flag off first."
    )


def test_counting_and_guessing():
    assert "not one has a mine" in advice_for(opened(["m___"], (0, 1))).text
    assert advice_for(opened(["m__m"], (0, 1), (0, 2))).text.startswith("The game is over")
    assert advice_for(opened(["m_", "__"], (1, 1))).text.endswith(
        "The least risky is (0, 0), at 33%."
    )
    assert advice_for(Game.new(2, 2, 1)).text.startswith("Any cell is safe")


@pytest.mark.parametrize("neighborhood", NEIGHBORHOODS)
def test_advice_says_safe_exactly_when_some_cell_is_and_names_only_real_mines(neighborhood):
    for seed in range(15):
        game = Game.new(7, 8, 10, seed=seed, neighborhood=neighborhood)
        game.reveal(0, 0)
        while game.status == "playing":
            advice, chances = advice_for(game), mine_probabilities(game.view(), 10, neighborhood)
            assert chances[advice.cell] == min(chances.values())
            assert (f"{advice.cell} is safe" in advice.text) == (chances[advice.cell] == 0)
            assert all(
                chances[int(r), int(c)] == 1
                for r, c in re.findall(r"(\d), (\d)\) is a mine", advice.text)
            )
            game.reveal(*advice.cell)


def test_a_hint_lasts_until_the_next_move_and_odds_follow_the_game():
    player = play(opened(["_m__m_"], (0, 0), (0, 2)))
    assert send(player, ("hint", 0, 0))["safe"] == [(0, 3)]
    send(player, ("odds", {}), first=2)
    assert sorted(player.grid.frame["odds"])[:3] == [
        [0, 1, "100", 1],
        [0, 3, "0", 0],
        [0, 4, "50", 0.5],
    ]
    frame = send(player, ("click", 0, 3), first=3)
    assert frame["safe"] == [] and [0, 5, "0", 0] in frame["odds"]


def test_a_hint_stays_while_its_flag_is_taken_off():
    player = play(opened(["_m__m_"], (0, 0), (0, 2)))
    frame = send(player, ("flag", 0, 3), ("hint", 0, 0))
    assert frame["safe"] == [(0, 3)] and frame["message"].endswith("Take its flag off first.")
    frame = send(player, ("flag", 0, 3), first=3)
    assert frame["safe"] == [(0, 3)] and frame["message"].endswith("all its mines already.")


def test_odds_give_their_reason_before_the_first_click_and_after_the_last():
    player = play(Game.new(1, 2, 1))
    frame = send(player, ("odds", {}))
    assert frame["odds"] == [[0, 0, "0", 0], [0, 1, "0", 0]]
    assert "The mines are placed after it" in frame["message"]
    frame = send(player, ("click", 0, 0), first=2)
    assert frame["odds"] == [] and frame["note"] == "No odds, since the game is over."


def test_only_certainty_is_written_as_0_or_100():
    assert [percent(x) for x in (0, 0.001, 0.5, 0.999, 1)] == ["0", "<1", "50", ">99", "100"]
    assert repr(show([[None, 1]], chances={(0, 0): 1})).endswith("100% 1")


@pytest.mark.parametrize(("lesson", "fewest"), [("00-play", 10), ("02-neighborhoods", 7)])
def test_a_lessons_game_is_won_by_reasoning_from_any_first_click_and_is_not_over_at_once(
    lesson, fewest
):
    code = "\n".join(cell.source for cell in nbformat.read(NOTEBOOKS / f"{lesson}.ipynb", 4).cells)
    call = re.search(r"Game\.new\(.*?\)", code, re.S)[0]
    for first in cells_of(*eval(call, vars(minelib).copy()).shape):
        game, clicks = eval(call, vars(minelib).copy()), 1
        game.reveal(*first)
        while game.status == "playing":
            advice = advice_for(game)
            assert not advice.is_guess
            game.reveal(*advice.cell)
            clicks += 1
        assert game.status == "won" and clicks >= fewest
