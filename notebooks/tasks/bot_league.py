"""The project of the bot league."""

from collections.abc import Iterator
from itertools import combinations, product
from math import comb
from typing import Any

from minelib.grid import EIGHT, Cell, Grid, all_cells, neighbors, shape_of
from minelib.solver.chances import mine_probabilities, settle
from minelib.solver.position import Position
from minetutor.checking import cases
from minetutor.checking.exercise import Exercise
from minetutor.checking.misses import Broken, Miss
from minetutor.checking.trials import Args
from mineview.values import frozen
from mineview.wording import some

from .deduction import clues, fits, games, has_a_clue, sure_mines
from .rules import these


def safe_cells(view: Grid) -> set[Cell]:
    shape, near = (len(view), len(view[0])), []
    for row in range(len(view)):
        for col in range(len(view[0])):
            hidden = {(r, c) for r, c in neighbors((row, col), shape) if view[r][c] is None}
            if view[row][col] is not None:
                near.append((hidden, view[row][col]))
    mines, safe = set(), set()
    for hidden, number in near:
        if len(hidden) == number:
            mines |= hidden
    for hidden, number in near:
        if len(hidden & mines) == number:
            safe |= hidden - mines
    return safe


def of_safety(miss: Miss, view: Grid) -> Broken:
    cell, mines = miss.place, sure_mines(view)
    for number, cells, need in clues(view):
        if cell in cells - mines and len(cells & mines) == need:
            has = f"has its {these(cells & mines, 'sure mine')}" if need else "needs no mine"
            return "safe_missed", f"The {need} at {number} {has}, so its hidden neighbor {cell} is safe"
    if cell not in cases.holding(view, None):
        return "not_hidden", f"{cell} is not a hidden cell"
    if cell in mines:
        return "mines_too", f"{cell} is a sure mine, so it is not safe"
    if settle(Position(view, EIGHT)).get(cell) == 0:
        return "goes_further", f"{cell} is safe, but proving it takes more than using each rule once"
    return "not_proved", f"No number beside {cell} has as many sure mines as it says, so it is not known to be safe"


def one_pass(view: Grid) -> set[Cell]:
    """It misses a cell that needs a sure mine from further on. Are all the mines found before any safe cell?"""
    mines: set[Cell] = set()
    safe: set[Cell] = set()
    for _, cells, need in clues(view):
        mines |= cells if len(cells) == need else set()
        safe |= cells - mines if len(cells & mines) == need else set()
    return safe


def my_bot(view: Grid, mines: int) -> Cell:
    chances = mine_probabilities(view, mines)
    return min(sorted(chances), key=lambda cell: chances[cell])


def positions(seed: int = 0) -> Iterator[Args]:
    """(view, mines), for games that are not over, and a first move."""
    yield [[None, None], [None, None]], 1
    for view, mines in filter(has_a_clue, games(seed)):
        if len(cases.holding(view, None)) > len(mines):
            yield view, len(mines)


def fault_in_move(move: Any, view: Grid, mines: int) -> str | None:
    chances, cell = mine_probabilities(view, mines), frozen(move)
    safe = [cell for cell in sorted(chances) if chances[cell] == 0]
    if cell not in chances:
        return "A move must be one `(row, col)` cell that is still hidden."
    if safe and cell not in safe:
        return f"It takes a risk at {cell}, when {safe[0]} is sure to be safe."
    return f"{cell} is sure to be a mine." if chances[cell] == 1 else None


def outcomes(layouts: list[set[Cell]], cell: Cell, shape: Cell) -> dict[int, int]:
    tally: dict[int, int] = {}
    for layout in layouts:
        number = 9 if cell in layout else len(layout & set(neighbors(cell, shape)))
        tally[number] = tally.get(number, 0) + 1
    return tally


def of_tallying(miss: Miss, layouts: list[set[Cell]], cell: Cell, shape: Cell) -> Broken:
    if miss.got == 0 and not miss.wanted:
        return "never_shown", f"{cell} never shows {miss.place!r}, so that should be left out"
    count, mined = some(miss.wanted or 0, "layout"), sum(cell in layout for layout in layouts)
    if miss.place == 9 or not mined:
        return "miscounted", f"{cell} shows {miss.place!r} in {count}"
    return "miscounted", f"{cell} shows {miss.place!r} in {count}, and in {mined} it is a mine, which shows only 9"


def guesses(seed: int = 0) -> Iterator[Args]:
    for view, mines in filter(has_a_clue, games(seed)):
        hidden = sorted(cases.holding(view, None))
        if len(hidden) <= 6:
            layouts = [set(cells) for cells in combinations(hidden, len(mines)) if fits(view, set(cells))]
            yield from ((layouts, cell, shape_of(view)) for cell in hidden[:2] + hidden[2:][-1:])
    yield [set(pair) for pair in combinations(all_cells((3, 3)), 2)], (0, 1), (3, 3)


def luck(a: int, b: int) -> float:
    ways = 0
    for heads in range(a + b + 1):
        if abs(heads - (a + b - heads)) >= abs(a - b):
            ways += comb(a + b, heads)
    return float(ways / 2 ** (a + b))


def of_tossing(miss: Miss, a: int, b: int) -> Broken:
    low, ways = min(a, b), 2 ** (a + b)
    heads = "every split is" if abs(a - b) < 2 else f"results with at most {low} heads or at most {low} tails are"
    share = f"which is {round(miss.wanted * ways):,} of the {some(ways, 'way')}"
    return "wrong_chance", f"With {some(a + b, 'coin')}, {heads} at least as uneven as {a} to {b}, {share}"


def exact_split(a: int, b: int) -> float:
    """It gives the chance of exactly that split. Which other splits are at least as uneven?"""
    return float(comb(a + b, a) / 2 ** (a + b))


def one_side(a: int, b: int) -> float:
    """It counts uneven splits in one direction only. Could luck have favored the other bot?"""
    return float(sum(comb(a + b, heads) for heads in range(max(a, b), a + b + 1)) / 2 ** (a + b))


def tie_twice(a: int, b: int) -> float:
    """For a tie it is more than 1. How many times is the even split counted?"""
    return 2 * one_side(a, b)


Exercise(
    "safe_cells",
    safe_cells,
    cases=lambda seed=0: ((view,) for view, _ in games(seed)),
    rules=of_safety,
    mistakes=[one_pass],
    hints=[
        "Go over the numbers twice: once for the mines, and once for the safe cells.",
        "For each number, make the set of its hidden neighbors. Remember that 0 is a number too.",
        "If `len(hidden & mines)` equals the number, every cell of `hidden - mines` is safe.",
    ],
    reasoning="These are lesson 07's two rules, each used once. Going round again until nothing changes finds "
    "more, and that is all that `rules_bot` adds.",
)
Exercise(
    "my_bot",
    my_bot,
    cases=positions,
    judge=fault_in_move,
    hints=[
        "`safe_cells` misses some safe cells, so it is not enough. What is the risk of a safe cell?",
        "`mine_probabilities(view, mines)` is a dictionary from each hidden cell to its risk.",
        "Return the key whose value is smallest.",
    ],
    reasoning="This never misses a safe cell, so all that is left to improve is its guesses.",
)
Exercise(
    "outcomes",
    outcomes,
    cases=guesses,
    rules=of_tallying,
    hints=[
        "Take one layout. What would the cell show?",
        "It shows 9 if it is in the layout, and otherwise how many of `neighbors(cell, shape)` are.",
        "`tally[number] = tally.get(number, 0) + 1` counts one more.",
    ],
    reasoning="A guess splits the layouts into groups, and you learn which group you are in. A cell with one "
    "outcome besides 9 tells you nothing but that you survived.",
)
Exercise(
    "luck",
    luck,
    cases=lambda seed=0: [
        (3, 0),
        *sorted(product(range(5), repeat=2), key=sum)[1:],
        (0, 0),
        *cases.cells(12, seed, 70),
    ],
    rules=of_tossing,
    mistakes=[exact_split, one_side, tie_twice],
    hints=[
        "There are `2 ** (a + b)` equally likely ways for the coins to fall.",
        "`comb(a + b, heads)` of them have that many heads.",
        "Add up the ways whose heads and tails differ by at least `abs(a - b)`.",
    ],
    reasoning="This is the sign test. Boards that both bots won, or both lost, say nothing about which is "
    "better, so leaving them out removes most of the noise.",
)
