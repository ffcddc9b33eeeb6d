"""The exercises of the project "The bot league"."""

from collections.abc import Iterator
from itertools import combinations, product
from math import comb
from typing import Any

from minelib.grid import EIGHT, MINE, Cell, Grid, Shape, all_cells, neighbors, shape_of
from minelib.solver.chances import mine_probabilities, settle
from minelib.solver.position import Position
from minetutor.checking import cases
from minetutor.checking.exercise import Exercise
from minetutor.checking.misses import BrokenRule, Miss
from minetutor.checking.trials import Args
from mineview.values import frozen
from mineview.wording import some

from .checks.large_cases import LargeBoardExercise
from .deduction import (
    View,
    clues_in,
    fitting,
    games_with_clues,
    hidden_in,
    large_games,
    large_views,
    sure_mines,
    views,
)
from .large_boards import EXPERT_SHAPE, TWINS
from .rules import describe_cells

MOST_HIDDEN = 6  # cells in a view whose layouts are all listed in a case


# safe_cells: the cells that lesson 07's two rules prove safe, each used once


def safe_cells(view: Grid) -> set[Cell]:
    shape = (len(view), len(view[0]))
    clues = []
    for row in range(len(view)):
        for col in range(len(view[0])):
            if view[row][col] is not None:
                hidden = set()
                for r, c in neighbors((row, col), shape):
                    if view[r][c] is None:
                        hidden.add((r, c))
                clues.append((hidden, view[row][col]))
    mines: set[Cell] = set()
    for hidden, number in clues:
        if len(hidden) == number:
            mines = mines | hidden
    safe: set[Cell] = set()
    for hidden, number in clues:
        if len(hidden & mines) == number:
            safe = safe | hidden
    return safe - mines


def safe_cells_rules(miss: Miss, view: Grid) -> BrokenRule:
    """Say which clue proves that the cell is safe, or else why none does."""
    cell = miss.place
    mines = sure_mines(view)
    for clue in clues_in(view):
        clue_mines = clue.hidden & mines
        if cell in clue.hidden - mines and len(clue_mines) == clue.number:
            if clue.number == 0:
                reason = "needs no mine"
            else:
                reason = f"has its {describe_cells(clue_mines, 'sure mine')}"
            return "safe_missed", (
                f"The {clue.number} at {clue.cell} {reason}, so its neighbor {cell} is safe"
            )

    if cell not in hidden_in(view):
        return "not_hidden", f"{cell} is not a hidden cell"
    if cell in mines:
        return "mines_too", f"{cell} is a sure mine, so it is not safe"
    settled = settle(Position(view, EIGHT))
    if settled.get(cell) == 0:
        return "goes_further", (
            f"{cell} is safe, but proving it takes more than using each rule once"
        )
    return "not_proved", (
        f"No number beside {cell} has as many sure mines as it says, so it is not known to be safe"
    )


def one_pass(view: Grid) -> set[Cell]:
    """It misses a cell that needs a sure mine from further on.
    Are all the mines found before any safe cell?
    """
    mines: set[Cell] = set()
    safe: set[Cell] = set()
    for clue in clues_in(view):
        if len(clue.hidden) == clue.number:
            mines |= clue.hidden
        if len(clue.hidden & mines) == clue.number:
            safe |= clue.hidden - mines
    return safe


LargeBoardExercise(
    "safe_cells",
    safe_cells,
    cases=views,
    large_cases=large_views,
    rules=safe_cells_rules,
    mistakes=[one_pass],
    hints=[
        "Go over the numbers twice: once for the mines, and once for the safe cells.",
        "For each number, make the set of its hidden neighbors. Remember that 0 is a number too.",
        "If `len(hidden & mines)` equals the number, every cell of `hidden - mines` is safe.",
    ],
    reasoning=(
        "These are lesson 07's two rules, each used once. "
        "Going round again until nothing changes finds more, and that is all that `rules_bot` adds."
    ),
)


# my_bot: the next cell to click


def my_bot(view: Grid, mines: int) -> Cell:
    chances = mine_probabilities(view, mines)
    return min(chances, key=lambda cell: chances[cell])


def my_bot_cases(seed: int = 0) -> Iterator[Args]:
    """(view, mines), for a first move and for games that are not over."""
    yield [[None, None], [None, None]], 1
    for view, mines in games_with_clues(seed):
        if len(hidden_in(view)) > len(mines):
            yield view, len(mines)


def large_positions() -> Iterator[Args]:
    """(view, mines): large games, an expert's first move, and risks that are tiny but not zero."""
    for view, mines in large_games():
        yield view, len(mines)

    rows, cols = EXPERT_SHAPE
    yield [[None] * cols for _ in range(rows)], 99

    one_zero: View = [[None] * cols for _ in range(rows)]
    one_zero[11][11] = 0
    yield one_zero, 1


def fault_in_move(move: Any, view: Grid, mines: int) -> str | None:
    """What is wrong with a bot's move, or None. It may take a risk only if no cell is safe."""
    cell = frozen(move)
    chances = mine_probabilities(view, mines)
    if cell not in chances:
        return "A move must be one `(row, col)` cell that is still hidden."
    safe = [hidden for hidden, chance in chances.items() if chance == 0]
    if safe and cell not in safe:
        return f"It takes a risk at {cell}, when {min(safe)} is sure to be safe."
    if chances[cell] == 1:
        return f"{cell} is sure to be a mine."
    return None


LargeBoardExercise(
    "my_bot",
    my_bot,
    cases=my_bot_cases,
    large_cases=large_positions,
    judge=fault_in_move,
    hints=[
        (
            "`safe_cells` misses some safe cells, so it is not enough. "
            "What is the risk of a safe cell?"
        ),
        "`mine_probabilities(view, mines)` is a dictionary from each hidden cell to its risk.",
        "Return the key whose value is smallest.",
    ],
    reasoning="This never misses a safe cell, so all that is left to improve is its guesses.",
)


# outcomes: in how many layouts a cell would show each number


def outcomes(layouts: list[set[Cell]], cell: Cell, shape: Cell) -> dict[int, int]:
    nearby = set(neighbors(cell, shape))
    tally = {}
    for layout in layouts:
        number = len(layout & nearby)
        if cell in layout:
            number = 9
        if number not in tally:
            tally[number] = 0
        tally[number] += 1
    return tally


def outcomes_cases(seed: int = 0) -> Iterator[Args]:
    """(layouts, cell, shape), for the first two hidden cells and the last of each small game."""
    for view, mines in games_with_clues(seed):
        hidden = sorted(hidden_in(view))
        if len(hidden) > MOST_HIDDEN:
            continue
        layouts = fitting(view, set(hidden), len(mines))
        guesses = hidden[:2]
        if len(hidden) > 2:
            guesses.append(hidden[-1])
        for cell in guesses:
            yield layouts, cell, shape_of(view)

    # A first move, where every layout of two mines is still possible.
    shape = (3, 3)
    layouts = [set(pair) for pair in combinations(all_cells(shape), 2)]
    yield layouts, (0, 1), shape

    for board in cases.rings():  # Each number can be shown.
        yield [set(board.mines)], cases.MIDDLE, board.shape

    far_layouts = [{TWINS[0], (14, 28)}, {TWINS[0], (12, 1)}, {TWINS[1], (15, 29)}]
    for cell in *TWINS, (15, 29):
        yield far_layouts, cell, EXPERT_SHAPE


def outcomes_rules(miss: Miss, layouts: list[set[Cell]], cell: Cell, shape: Shape) -> BrokenRule:
    """Say in how many layouts the cell shows the number whose tally is wrong."""
    number = miss.place
    count = miss.wanted or 0  # The model answer leaves out a number that is never shown.
    if miss.got == 0 and count == 0:
        return "never_shown", f"{cell} never shows {number!r}, so that should be left out"

    clause = f"{cell} shows {number!r} in {some(count, 'layout')}"
    times_a_mine = sum(cell in layout for layout in layouts)
    if number != MINE and times_a_mine > 0:
        clause += f", and in {times_a_mine} it is a mine, which shows only 9"
    return "miscounted", clause


Exercise(
    "outcomes",
    outcomes,
    cases=outcomes_cases,
    rules=outcomes_rules,
    hints=[
        "Take one layout. What would the cell show?",
        (
            "It shows 9 if it is in the layout, "
            "and otherwise how many of `neighbors(cell, shape)` are."
        ),
        "If `number not in tally`, start it with `tally[number] = 0`. Then add one to it.",
    ],
    reasoning=(
        "A guess splits the layouts into groups, and you learn which group you are in. "
        "A cell with one outcome besides 9 tells you nothing but that you survived."
    ),
)


# luck: the chance that fair coins split at least as unevenly as a to b


def luck(a: int, b: int) -> float:
    tosses = a + b
    all_ways: int = 2**tosses
    ways = 0
    for heads in range(tosses + 1):
        tails = tosses - heads
        if abs(heads - tails) >= abs(a - b):
            ways += comb(tosses, heads)
    return ways / all_ways


def luck_cases(seed: int = 0) -> Iterator[Args]:
    """(a, b): a plain example, then small splits by their totals, no coins, and large splits."""
    yield 3, 0
    small_splits = product(range(5), repeat=2)
    for split in sorted(small_splits, key=sum):
        if split != (0, 0):
            yield split
    yield 0, 0
    yield from cases.cells(12, seed, size=70)


def large_splits() -> list[Args]:
    """(a, b), as a league of a thousand games might give them."""
    return [(130, 95), (470, 530)]


def luck_rules(miss: Miss, a: int, b: int) -> BrokenRule:
    """Say which splits count, and what their chance is."""
    if abs(a - b) < 2:
        splits = "every split counts"
    else:
        splits = f"the splits with at most {min(a, b)} heads or at most {min(a, b)} tails count"
    return "wrong_chance", (
        f"With {some(a + b, 'coin')}, {splits}, so the chance is {miss.wanted:.4g}"
    )


def exact_split(a: int, b: int) -> float:
    """It gives the chance of exactly that split. Which other splits are at least as uneven?"""
    return float(comb(a + b, a) / 2 ** (a + b))


def one_side(a: int, b: int) -> float:
    """It counts uneven splits in one direction only. Could luck have favored the other bot?"""
    coins = a + b
    ways = sum(comb(coins, heads) for heads in range(max(a, b), coins + 1))
    return float(ways / 2**coins)


def tie_twice(a: int, b: int) -> float:
    """For a tie it is more than 1. How many times is the even split counted?"""
    return 2 * one_side(a, b)


LargeBoardExercise(
    "luck",
    luck,
    cases=luck_cases,
    large_cases=large_splits,
    rules=luck_rules,
    mistakes=[exact_split, one_side, tie_twice],
    hints=[
        "There are `2 ** (a + b)` equally likely ways for the coins to fall.",
        "`comb(a + b, heads)` of them have that many heads.",
        "Add up the ways whose heads and tails differ by at least `abs(a - b)`.",
    ],
    reasoning=(
        "This is the sign test. Boards that both bots won, or both lost, "
        "say nothing about which is better, so leaving them out removes most of the noise."
    ),
)
