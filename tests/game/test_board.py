import pytest
from hypothesis import given

from minelib import CARDINAL, EIGHT, KNIGHT, Board
from tests.support import boards


def test_a_board_is_an_immutable_value():
    board = Board([2, 3], [[0, 1]])
    assert (board.shape, board.mines, board.neighborhood) == ((2, 3), frozenset({(0, 1)}), EIGHT)
    assert len({board, Board((2, 3), {(0, 1)}), Board((2, 3), {(0, 1)}, CARDINAL)}) == 2
    with pytest.raises(AttributeError):
        board.shape = (1, 1)
    board.numbers()[0][0] = 7
    assert str(board) == "1 9 1\n1 1 1"
    assert repr(board) == "Board((2, 3), [(0, 1)], EIGHT)"


@given(boards())
def test_every_board_survives_str_and_parse(board):
    assert Board.parse(str(board), board.neighborhood) == board


def test_seeds_give_the_same_boards_in_every_release():
    assert sorted(Board.random(4, 5, 4, seed=0).mines) == [(0, 3), (2, 1), (2, 2), (2, 4)]
    assert sorted(Board.random(9, 9, 10, seed=2026).mines) == [
        (1, 6),
        (1, 8),
        (3, 6),
        (4, 5),
        (6, 6),
        (7, 3),
        (7, 5),
        (7, 8),
        (8, 5),
        (8, 6),
    ]
    assert sorted(Board.random(1, 100, 3, seed=10**20, neighborhood=KNIGHT).mines) == [
        (0, 2),
        (0, 58),
        (0, 71),
    ]


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match=r"Board\.random"):
        Board((9, 9), 10)
    with pytest.raises(ValueError, match=r"\(2, 0\) is not on this 2×2 board"):
        Board((2, 2), [(2, 0)])
    with pytest.raises(TypeError, match="seed must be a whole number"):
        Board.random(2, 2, 1, seed=1.5)
