import copy

import numpy as np
import pytest
from hypothesis import given

from minelib import CARDINAL, count_mines
from tests.support import REFERENCE, boards, mask_of, scipy_numbers


@pytest.mark.parametrize("case", REFERENCE["cardinal"])
def test_cardinal_reference_boards(case):
    B = copy.deepcopy(case["B"])
    assert count_mines(B, CARDINAL, mine="m") == case["expected"]
    assert case["B"] == B


def test_classic_reference_board():
    grid = [[int(n) for n in line.split()] for line in REFERENCE["classic"]["grid"]]
    assert count_mines([["m" if n == 9 else "_" for n in row] for row in grid]) == grid


@given(boards())
def test_counts_equal_a_convolution(board):
    B = np.where(mask_of(board), "m", "_").tolist()
    assert count_mines(B, board.neighborhood) == board.numbers() == scipy_numbers(board).tolist()


def test_smallest_boards():
    assert [count_mines(B) for B in (["_"], ["m"], ["m_m"], ["m", "_"])] == [
        [[0]],
        [[9]],
        [[9, 2, 9]],
        [[9], [1]],
    ]


@pytest.mark.parametrize(
    ("B", "error", "words"),
    [
        ([], ValueError, "no cells"),
        ([[]], ValueError, "no cells"),
        (["m_", "_"], ValueError, "row 1 has length 1"),
        ([["m", "x"]], ValueError, r"B\[0\]\[1\] is 'x'"),
        ("m_", TypeError, "list of rows"),
        ([1, 2], TypeError, r"B\[0\] is 1"),
    ],
)
def test_bad_boards_are_named(B, error, words):
    with pytest.raises(error, match=words):
        count_mines(B)
