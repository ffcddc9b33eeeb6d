import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from minelib import CARDINAL, EIGHT, Board, Game, arrays, cascade
from tests.support import NEIGHBORHOODS, boards, cells_of, mask_of, uniformity

ODD = [((0, 1), (0, -1)), ((1, 1), (-1, -1)), ((3, 0), (-3, 0), (0, 50), (0, -50)), ()]


def cells_in(mask):
    return set(map(tuple, np.argwhere(mask).tolist()))


def clicks_by_playing(board):
    game, grid, clicks = Game(board), board.numbers(), 0
    for r, c in sorted(
        set(cells_of(*board.shape)) - board.mines, key=lambda cell: grid[cell[0]][cell[1]]
    ):
        clicks += game.view()[r][c] is None
        game.reveal(r, c)
    return clicks


@given(boards(), st.data())
def test_counts_and_cascades_equal_the_plain_code(board, data):
    board = Board(board.shape, board.mines, data.draw(st.sampled_from(NEIGHBORHOODS + ODD)))
    numbers = arrays.count_mines(mask_of(board), board.neighborhood)
    assert numbers.dtype == np.uint8 and numbers.tolist() == board.numbers()
    click = data.draw(st.sampled_from(cells_of(*board.shape)))
    seen = arrays.cascade(numbers, *click, board.neighborhood)
    assert seen.dtype == bool and cells_in(seen) == set(
        cascade(board.numbers(), *click, board.neighborhood)
    )


@pytest.mark.parametrize("neighborhood", NEIGHBORHOODS + ODD)
@pytest.mark.parametrize(
    "size", [(1, 1, 0), (1, 1, 1), (1, 9, 2), (9, 1, 2), (2, 2, 4), (5, 7, 4), (6, 4, 9)]
)
def test_a_stack_equals_its_boards_played_one_by_one(size, neighborhood, monkeypatch):
    monkeypatch.setattr(arrays, "BATCH", 200)
    stack = arrays.place_mines(*size, np.random.default_rng(0), boards=12)
    plain = [Board(size[:2], cells_in(mask), neighborhood) for mask in stack]
    assert {len(board.mines) for board in plain} == {size[2]}
    assert arrays.count_mines(stack, neighborhood).tolist() == [board.numbers() for board in plain]
    assert arrays.min_clicks(stack, neighborhood).tolist() == list(map(clicks_by_playing, plain))
    assert arrays.min_clicks(stack[0], neighborhood) == clicks_by_playing(plain[0])


@pytest.mark.parametrize("mines", [2, 3, 4])
def test_whole_layouts_are_uniform(mines):
    rng = np.random.default_rng(1)
    for masks in (
        arrays.place_mines(2, 3, mines, rng, 4000),
        [arrays.place_mines(2, 3, mines, rng) for _ in range(4000)],
    ):
        assert uniformity(map(cells_in, masks), cells_of(2, 3), mines) > 0.001


@pytest.mark.parametrize(
    ("size", "mean"), [((9, 9, 10), 15.6), ((16, 16, 40), 64.9), ((16, 30, 99), 173.5)]
)
def test_mean_3bv(size, mean):
    stack = arrays.place_mines(*size, np.random.default_rng(0), 20_000)
    assert arrays.min_clicks(stack, EIGHT).mean() == pytest.approx(mean, abs=0.4)


def test_an_empty_stack():
    assert arrays.min_clicks(
        arrays.place_mines(2, 2, 1, np.random.default_rng(0), boards=0)
    ).shape == (0,)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: arrays.place_mines(2, 2, 5, np.random.default_rng()), "do not fit"),
        (lambda: arrays.place_mines(2, 2, 1, 7), "NumPy generator"),
        (lambda: arrays.count_mines([["m", "_"]]), "== 'm'"),
        (lambda: arrays.count_mines([[9, 1]]), "only True and False"),
        (lambda: arrays.min_clicks([True]), "must have the shape"),
        (lambda: arrays.cascade([[0]], -1, 0), "not on this"),
        (lambda: arrays.cascade([[True]], 0, 0), "grid of ints"),
        (
            lambda: arrays.cascade(arrays.count_mines([[0, 0], [0, 1]], CARDINAL), 0, 0),
            r"mine at \(1, 1\)",
        ),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call()
