from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minelib import CARDINAL, KNIGHT, Board, Game, dealing, mine_probabilities, neighbors
from tests.support import NEIGHBORHOODS, cells_of

_ = None


def brute_force(view, mines, neighborhood):
    """The chances by listing every layout, or None if none fits."""
    shape = len(view), len(view[0])
    hidden = [(r, c) for r, c in cells_of(*shape) if view[r][c] is None]
    numbers = [
        (set(neighbors((r, c), shape, neighborhood)), view[r][c]) for r, c in cells_of(*shape)
    ]
    numbers = [(nearby, number) for nearby, number in numbers if number is not None]
    layouts = [
        x
        for x in combinations(hidden, mines)
        if all(len(near.intersection(x)) == n for near, n in numbers)
    ]
    return (
        {cell: float(Fraction(sum(cell in x for x in layouts), len(layouts))) for cell in hidden}
        if layouts
        else None
    )


@st.composite
def positions(draw):
    rows, cols, rng = (
        draw(st.integers(1, 4)),
        draw(st.integers(1, 5)),
        draw(st.randoms(use_true_random=True)),
    )
    mines, neighborhood = rng.randint(0, min(6, rows * cols)), draw(st.sampled_from(NEIGHBORHOODS))
    grid = Board.random(
        rows, cols, mines, seed=rng.randrange(10**6), neighborhood=neighborhood
    ).numbers()
    return (
        [[n if n != 9 and rng.random() < 0.4 else None for n in row] for row in grid],
        mines,
        neighborhood,
    )


@pytest.mark.parametrize("neighborhood", NEIGHBORHOODS)
def test_chances_equal_brute_force(neighborhood):
    for seed in range(60):
        grid = Board.random(4, 5, 2 + seed % 4, seed=seed, neighborhood=neighborhood).numbers()
        shown = Board.random(4, 5, 4 + seed % 5, seed=1000 + seed).mines
        view = [
            [n if n != 9 and (r, c) in shown else None for c, n in enumerate(row)]
            for r, row in enumerate(grid)
        ]
        assert mine_probabilities(view, 2 + seed % 4, neighborhood) == brute_force(
            view, 2 + seed % 4, neighborhood
        )


@given(positions(), st.data())
def test_a_position_is_refused_exactly_when_no_layout_fits(position, data):
    view, mines, neighborhood = position
    row, col = data.draw(st.sampled_from(cells_of(len(view), len(view[0]))))
    view[row][col] = data.draw(st.sampled_from([None, 0, 1, 2, 3]))
    if (expected := brute_force(view, mines, neighborhood)) is None:
        with pytest.raises(ValueError, match="contradictory"):
            mine_probabilities(view, mines, neighborhood)
    else:
        assert mine_probabilities(view, mines, neighborhood) == expected


def test_the_total_matters():
    assert list(map(mine_probabilities([[_, 1, _, 1, _]], 1).get, [(0, 0), (0, 2)])) == [0, 1]
    assert list(map(mine_probabilities([[_, 1, _, 1, _]], 2).get, [(0, 0), (0, 2)])) == [1, 0]


def test_flags_are_ignored_and_a_revealed_mine_counts():
    assert mine_probabilities([["F", 1, "-"]], 1) == {(0, 0): 0.5, (0, 2): 0.5}
    assert mine_probabilities([[9, 1, _, _]], 2) == {(0, 2): 0, (0, 3): 1}


def test_contradictions_and_bad_values_are_named():
    with pytest.raises(ValueError, match=r"number at \(0, 1\) has no room"):
        mine_probabilities([[_, 3, _]], 2)
    with pytest.raises(ValueError, match="no layout with 3 in all"):
        mine_probabilities([[_, 1, _]], 3)
    with pytest.raises(
        ValueError, match=r"view\[0\]\[1\] is '1', but that is text.*write 1 without the quotes"
    ):
        mine_probabilities([["F", "1", "-"]], 1)
    with pytest.raises(ValueError, match="is 'x', but it must be from 0 to 9"):
        mine_probabilities([[_, "x"]], 1)


def test_a_tangled_position_is_refused():
    grid = Board.random(40, 40, 500, seed=1).numbers()
    view = [
        [n if n != 9 and r % 2 == c % 2 == 0 else None for c, n in enumerate(row)]
        for r, row in enumerate(grid)
    ]
    with pytest.raises(ValueError, match="too tangled"):
        mine_probabilities(view, 500)


def test_a_large_board_with_a_small_frontier():
    view = [[None] * 300 for row in range(300)]
    view[0][0] = 1
    chances = mine_probabilities(view, 20_000)
    assert (chances[0, 1], chances[9, 9]) == (1 / 3, 19_999 / 89_996)


@pytest.mark.parametrize(
    ("size", "options"),
    [
        ((9, 9, 10), {}),
        ((16, 30, 99), {"first_click": "opening"}),
        ((6, 6, 5), {"neighborhood": KNIGHT}),
    ],
)
def test_a_no_guess_game_is_won_by_certainty_alone(size, options):
    for seed in range(3):
        game = Game.new(*size, seed=seed, no_guess=True, **options)
        game.reveal(3, 3)
        while game.status == "playing":
            chances = mine_probabilities(game.view(), size[2], game.board.neighborhood)
            game.reveal(*next(cell for cell in chances if chances[cell] == 0))
        assert game.status == "won"


def test_a_no_guess_seed_gives_the_same_game_in_every_release():
    game = Game.new(5, 5, 5, seed=1, no_guess=True, neighborhood=CARDINAL)
    game.reveal(0, 0)
    assert sorted(game.board.mines) == [(3, 0), (3, 1), (3, 2), (4, 3), (4, 4)]


def test_no_guess_is_refused_when_there_is_no_such_board(monkeypatch):
    monkeypatch.setattr(dealing, "NO_GUESS_BUDGET", 100_000)
    game = Game.new(2, 2, 1, no_guess=True)
    with pytest.raises(ValueError, match="No board that needs no guess was found"):
        game.reveal(0, 0)
    assert game.board is None
    with pytest.raises(ValueError, match="is a guess"):
        Game.new(9, 9, 10, no_guess=True, first_click="any")
