import numpy as np
import pytest

from minelib import (
    CARDINAL,
    EIGHT,
    KNIGHT,
    Board,
    Game,
    arrays,
    cascade,
    count_mines,
    mine_probabilities,
    neighbors,
    show,
)
from tests.support import cells_of


def within(reach):
    steps = [(r - reach, c - reach) for r, c in cells_of(2 * reach + 1, 2 * reach + 1)]
    return [step for step in steps if step != (0, 0)]


@pytest.mark.parametrize("reach", [2, 7])
def test_more_than_eight_steps_work_where_no_9_means_a_mine(reach):
    steps, side = within(reach), 4 * reach + 3
    assert len(neighbors((reach, reach), (side, side), steps)) == len(steps)
    B = [["m" if col < 2 * reach else "_" for col in range(side)] for _ in range(side)]
    mask = np.array(B) == "m"
    grid = count_mines(B, steps, mine="m")
    assert grid[reach][2 * reach] == reach * (2 * reach + 1)
    clear = {(r, c) for r, c in cells_of(side, side) if not mask[r, c]}
    assert set(cascade(grid, 0, side - 1, steps)) == clear
    assert (arrays.cascade(count_mines(B, steps, mine=-1), 0, side - 1, steps) == ~mask).all()
    assert arrays.min_clicks(mask, steps) == 1


def test_a_count_of_nine_is_no_mine():
    steps, B = within(3), ["mmm______"] * 3
    grid = count_mines(B, steps, mine="m")
    assert len(cascade(grid, 0, 8, steps)) == 18
    assert arrays.cascade(count_mines(B, steps, mine=-1), 0, 8, steps).sum() == 18
    assert repr(show(grid)).endswith("* * * 9 6 3 0 0 0")


@pytest.mark.parametrize(
    "call",
    [
        lambda steps: count_mines(["m_"], steps),
        lambda steps: count_mines(["m_"], steps, mine=16),
        lambda steps: Board((2, 2), [], steps),
        lambda steps: Board.parse("m_", steps),
        lambda steps: Game.new(2, 2, 1, neighborhood=steps),
        lambda steps: mine_probabilities([[None]], 1, steps),
        lambda steps: arrays.count_mines([[True]], steps),
    ],
)
def test_what_needs_the_9_says_what_to_write(call):
    with pytest.raises(ValueError, match=r"this has 16\. .* count_mines\(B, steps, mine='m'\)"):
        call(EIGHT + KNIGHT)


def test_neighbors_stop_at_the_edges():
    assert neighbors((0, 0), (3, 3)) == [(0, 1), (1, 0), (1, 1)]
    assert neighbors((1, 1), (3, 3), CARDINAL) == [(0, 1), (1, 2), (2, 1), (1, 0)]
    assert neighbors((0, 0), (3, 3), KNIGHT) == [(1, 2), (2, 1)]
    assert neighbors((0, 0), (1, 1)) == []


def test_float_steps_are_refused_even_after_the_same_ints_were_accepted():
    assert neighbors((0, 0), (1, 2), ((0, 1), (0, -1))) == [(0, 1)]
    for steps in ((0, 1.0), (0, -1.0)), ((False, True), (0, -1)):
        with pytest.raises(TypeError, match="must be a whole number"):
            neighbors((0, 0), (1, 2), steps)


def test_lists_and_numpy_integers_are_accepted():
    assert neighbors(np.array([0, 0]), [1, 2], [[0, 1], [0, -1]]) == [(0, 1)]


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        (
            ((-1, 0), (3, 4)),
            ValueError,
            r"\(-1, 0\) is not on this 3×4 board: rows run from 0 to 2",
        ),
        (((0, 4), (3, 4)), ValueError, "columns from 0 to 3"),
        (((0.0, 1), (3, 4)), TypeError, "row must be a whole number, but it is 0.0"),
        (((True, 1), (3, 4)), TypeError, "whole number"),
        ((3, (3, 4)), TypeError, r"pair \(row, col\)"),
        (((0, 0), (0, 4)), ValueError, "rows must be at least 1"),
        (((0, 0), (3, 4), "EIGHT"), TypeError, "without quotes"),
        (((0, 0), (3, 4), 8), TypeError, "such as EIGHT"),
        (((0, 0), (3, 4), [(0, 1)]), ValueError, r"way back, \(0, -1\)"),
        (((0, 0), (3, 4), [(0, 0)]), ValueError, "its own neighbor"),
        (((0, 0), (3, 4), CARDINAL * 2), ValueError, "twice"),
        (((0, 0), (3, 4), within(8)), ValueError, "at most 250"),
    ],
)
def test_bad_arguments_are_named(arguments, error, words):
    with pytest.raises(error, match=words):
        neighbors(*arguments)
