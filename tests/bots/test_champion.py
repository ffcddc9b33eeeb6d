"""The champion bot, held against brute force on boards that are small enough for it."""

from copy import deepcopy
from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from minelib import Game, mine_probabilities
from minelib.grid import EIGHT
from minelib.solver.chances import TooTangled
from minelib.solver.position import Position
from minetutor.bots import endgame
from minetutor.bots.lookahead import champion, expected_next_safety, layout_count, twin

_ = None


def number(cell, layout):
    return sum(max(abs(row - cell[0]), abs(col - cell[1])) == 1 for row, col in layout)


def fitting(view, mines):
    """The hidden cells, and every layout that fits the view."""
    shown = {
        (row, col): value for row, values in enumerate(view) for col, value in enumerate(values)
    }
    hidden = frozenset(cell for cell in shown if shown[cell] is None)
    layouts = map(frozenset, combinations(hidden, mines))
    return hidden, [
        x for x in layouts if all(number(cell, x) == shown[cell] for cell in shown.keys() - hidden)
    ]


def win_chances(view, mines):
    """Each cell's chance of winning if it is revealed first, from trying every move in every order."""

    @cache
    def wins(hidden, layouts):
        return (
            1 if len(hidden) == mines else max(wins_after(cell, hidden, layouts) for cell in hidden)
        )

    def wins_after(cell, hidden, layouts):
        shows = {layout: number(cell, layout) for layout in layouts if cell not in layout}
        return sum(
            wins(hidden - {cell}, frozenset(x for x in shows if shows[x] == n))
            for n in set(shows.values())
        )

    hidden, layouts = fitting(view, mines)
    return {cell: wins_after(cell, hidden, layouts) / len(layouts) for cell in hidden}


def tiny_position(seed):
    """A view with a few cells revealed at random, and its number of mines."""
    rng = Random(seed)
    rows, cols = rng.choice([(1, 8), (2, 4), (2, 5), (3, 3)])
    mines = rng.randint(2, 4)
    cells = rng.sample(list(product(range(rows), range(cols))), rows * cols)
    layout, shown = cells[:mines], cells[-rng.randint(1, 2) :]
    return [
        [number((r, c), layout) if (r, c) in shown else None for c in range(cols)]
        for r in range(rows)
    ], mines


@pytest.mark.parametrize("seed", range(40))
def test_the_endgame_agrees_with_brute_force(seed):
    view, mines = tiny_position(seed)
    position, chances = Position(view, EIGHT), win_chances(view, mines)
    layouts = fitting(view, mines)[1]
    assert sorted(map(sorted, endgame.placements(position, mines))) == sorted(map(sorted, layouts))
    assert layout_count(position, mines) == len(layouts)
    chance, cell = endgame.solve(position, mines)
    assert chance == chances[cell] == chances[champion(view, mines)] == max(chances.values())


def test_a_riskier_cell_can_win_more_often():
    view, mines = [[_, 2, _, _], [_, _, _, _]], 3
    risks, chances, cell = (
        mine_probabilities(view, mines),
        win_chances(view, mines),
        champion(view, mines),
    )
    assert (risks[cell], chances[cell]) == (0.5, 0.25)
    assert min(risks.values()) == 0.4
    assert max(chances[other] for other in risks if risks[other] == 0.4) == 0.2


def test_the_expected_next_safety_agrees_with_revealing_each_number():
    view, mines = [[1, _, _, _], [_, _, _, _], [_, _, 2, _]], 3
    hidden, layouts = fitting(view, mines)
    for row, col in hidden:
        shows = [number((row, col), layout) for layout in layouts if (row, col) not in layout]
        expected = 0
        for shown in set(shows):
            future = deepcopy(view)
            future[row][col] = shown
            first, second = sorted(mine_probabilities(future, mines).values())[:2]
            expected += shows.count(shown) / len(shows) * (1 - 0.8 * first - 0.2 * second)
        assert expected_next_safety(Position(view, EIGHT), mines, (row, col)) == pytest.approx(
            expected
        )


def test_a_cell_that_can_tell_nothing_scores_nothing():
    assert expected_next_safety(Position([[_, 1, _, _, _, _]], EIGHT), 2, (0, 0)) == 0


def test_a_coin_toss_that_cannot_be_avoided_is_taken_at_once():
    view = [[_, 1, 0, 1, _] + [_] * 40, [_, 1, 0, 1, _] + [_] * 40]
    assert min(mine_probabilities(view, 12).values()) < 0.2
    assert champion(view, 12) == (0, 0)


def test_cells_are_not_twins_if_a_number_could_tell_them_apart_or_both_could_be_mines():
    assert twin(Position([[1, _, _], [_, _, _], [_, _, _]], EIGHT)) is None
    assert twin(Position([[_, 2, _, _], [_, 2, _, _]], EIGHT)) is None


@pytest.mark.parametrize(
    ("rows", "cols", "mines"),
    [(1, 1, 0), (1, 2, 1), (1, 12, 3), (7, 2, 4), (3, 3, 8), (5, 5, 18), (9, 9, 16)],
)
def test_every_move_is_legal_repeatable_and_safe_if_it_can_be(rows, cols, mines):
    for seed in range(4):
        game = Game.new(rows, cols, mines, seed=seed)
        while game.status == "playing":
            view = game.view()
            cell = champion(view, mines)
            assert view == game.view()
            assert cell == champion(view, mines)
            risks = mine_probabilities(view, mines)
            assert risks[cell] == 0 if 0 in risks.values() else risks[cell] < 1
            game.reveal(*cell)


def test_a_position_too_tangled_to_count_still_gets_a_move():
    view = [[3 if row % 2 and col % 2 else None for col in range(21)] for row in range(21)]
    with pytest.raises(TooTangled):
        mine_probabilities(view, 130)
    row, col = champion(view, 130)
    assert view[row][col] is None


def test_an_endgame_too_deep_to_search_still_gets_a_move(monkeypatch):
    monkeypatch.setattr(endgame, "SEARCH_BUDGET", 0)
    view = [[1, _, _], [_, _, _], [_, _, _]]
    with pytest.raises(endgame.TooDeep):
        endgame.solve(Position(view, EIGHT), 3)
    row, col = champion(view, 3)
    assert view[row][col] is None
