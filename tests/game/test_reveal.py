import pytest
from hypothesis import given
from hypothesis import strategies as st

from minelib import CARDINAL, Board, cascade
from tests.support import REFERENCE, boards, cells_of, scipy_cascade


def test_reference_click():
    case = REFERENCE["classic"]
    grid = [[int(n) for n in line.split()] for line in case["grid"]]
    seen = cascade(grid, *case["click"])
    rows = [
        " ".join(str(n) if (r, c) in seen else "-" for c, n in enumerate(row))
        for r, row in enumerate(grid)
    ]
    assert rows == case["seen"]


@given(boards(), st.data())
def test_cascades_equal_scipys(board, data):
    click = data.draw(st.sampled_from(cells_of(*board.shape)))
    order = cascade(board.numbers(), *click, board.neighborhood)
    assert order[0] == click
    assert sorted(order) == sorted(scipy_cascade(board, click))


def test_order_is_breadth_first():
    distances = [max(abs(row - 3), abs(col - 2)) for row, col in cascade([[0] * 8] * 8, 3, 2)]
    assert distances == sorted(distances)


@pytest.mark.slow
def test_an_empty_board_of_a_million_cells():
    assert len(cascade([[0] * 1000] * 1000, 500, 500)) == 1_000_000


@pytest.mark.parametrize("mine", [9, "m"])
def test_a_zero_that_touches_a_mine_is_an_error(mine):
    grid = Board((2, 2), [(1, 1)], CARDINAL).numbers(mine)
    assert cascade(grid, 0, 0, CARDINAL) == [(0, 0), (0, 1), (1, 0)]
    with pytest.raises(ValueError, match=r"0 at \(0, 0\) touches the mine at \(1, 1\)"):
        cascade(grid, 0, 0)


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="not on this"):
        cascade([[0, 0]], 0, -1)
    with pytest.raises(ValueError, match=r"grid\[0\]\[0\] is '0'"):
        cascade([["0"]], 0, 0)
