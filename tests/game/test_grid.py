import numpy as np
import pytest

from minelib import CARDINAL, EIGHT, KNIGHT, neighbors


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
        (((0, 0), (3, 4), EIGHT + KNIGHT), ValueError, "at most 8"),
    ],
)
def test_bad_arguments_are_named(arguments, error, words):
    with pytest.raises(error, match=words):
        neighbors(*arguments)
