"""A Board reads as its numbers, and never changes."""

import copy
import pickle

import numpy as np
import pytest
from hypothesis import given

from minelib import CARDINAL, EIGHT, Board, arrays, cascade, count_mines, mine_probabilities
from tests.support import boards, cells_of, mask_of

# Board((2, 3), [(0, 0)], CARDINAL), as a record of release aae2061 holds it
PICKLED = (
    b"\x80\x04\x95r\x00\x00\x00\x00\x00\x00\x00\x8c\rminelib.board\x94\x8c\x05Boa"
    b"rd\x94\x93\x94)\x81\x94}\x94(\x8c\x05shape\x94K\x02K\x03\x86\x94\x8c\x05mines"
    b"\x94(K\x00K\x00\x86\x94\x91\x94\x8c\x0cneighborhood\x94(J\xff\xff\xff\xffK"
    b"\x00\x86\x94K\x00K\x01\x86\x94K\x01K\x00\x86\x94K\x00J\xff\xff\xff\xff\x86\x94t\x94ub."
)


@given(boards())
def test_it_reads_as_its_numbers(board):
    grid = board.numbers()
    assert list(board) == board[:] == np.array(board).tolist() == grid
    assert (len(board), len(board[0])) == board.shape
    assert list(reversed(board)) == grid[::-1] and grid[0] in board
    for row, col in cells_of(*board.shape):
        assert board[row][col] == board[row, col] == board[np.int8(row)][col] == grid[row][col]


@given(boards())
def test_the_library_takes_it_with_its_own_neighborhood(board):
    grid, steps = board.numbers(), board.neighborhood
    assert cascade(board, 0, 0) == cascade(grid, 0, 0, steps)
    assert count_mines(board) == count_mines(board.letters(), steps) == grid
    assert mine_probabilities(board, len(board.mines)) == {}
    assert arrays.count_mines(board).tolist() == grid
    assert (arrays.cascade(board, 0, 0) == arrays.cascade(grid, 0, 0, steps)).all()
    assert arrays.min_clicks(board) == arrays.min_clicks(mask_of(board), steps)
    assert Board.parse(board) == board


def test_a_neighborhood_that_is_given_comes_first():
    board = Board((2, 2), [(1, 1)], CARDINAL)
    assert count_mines(board, EIGHT, mine="m") == [[1, 1], [1, "m"]]
    assert Board.parse(board, EIGHT) == Board((2, 2), [(1, 1)])
    with pytest.raises(ValueError, match="touches the mine"):
        cascade(board, 0, 0, EIGHT)


@pytest.mark.parametrize(
    "change",
    [
        "board[0][0] = 9",
        "board[0, 0] = 9",
        "board[0][1] += 1",
        "board[0] = [9, 9]",
        "board[0][:] = []",
        "del board[0][0]",
        "board[0].append(1)",
        "board[0].sort(reverse=True)",
        "row = board[0]; row += [1]",
        "for row in board: row[0] = 9",
        "board[:][0][0] = 9",
    ],
)
def test_a_change_is_refused_with_what_to_write(change):
    board = Board((1, 2), [])
    with pytest.raises(TypeError, match=r"grid = board\.numbers\(\)"):
        exec(change, {"board": board})
    assert list(board) == [[0, 0]]


def test_a_copy_of_a_row_can_be_changed():
    row = Board((1, 2), [])[0]
    for copied in row[:], row.copy(), list(row), copy.copy(row), copy.deepcopy(row):
        copied[0] = 9
        assert (copied, row) == ([9, 0], [0, 0])


@pytest.mark.parametrize(
    ("code", "error", "words"),
    [
        ("board[-1]", IndexError, "no row -1: the first is 0, and the last is 1"),
        ("board[0][-1]", IndexError, "no column -1"),
        ("board[0, 3]", IndexError, "no column 3: the first is 0, and the last is 2"),
        ("board[0.5]", TypeError, "A row must be a whole number"),
        ("(0, 0) in board", TypeError, r"in board\.mines"),
        ("count_mines(board.numbers())", ValueError, r"count_mines\(Board\.parse\(B\)\)"),
    ],
)
def test_a_slip_is_named(code, error, words):
    with pytest.raises(error, match=words):
        eval(code, {"board": Board((2, 3), [(0, 0)]), "count_mines": count_mines})


def test_the_numbers_are_worked_out_once_and_are_no_part_of_its_value():
    board = Board((2, 3), [(0, 0)], CARDINAL)
    assert board[0] is board[0]
    stored = pickle.loads(PICKLED)
    assert stored == board and hash(stored) == hash(board) and stored[0] == [9, 1, 0]
    assert pickle.dumps(board, protocol=4) == PICKLED
