"""The exercises of the project "Honeycomb"."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from minelib.board import Board
from minelib.counting import count_mines
from minelib.grid import EIGHT, HEX, MINE, Cell, Grid, all_cells, neighbors
from minelib.reveal import cascade, cascade_to_flags
from minetutor.checking import cases
from minetutor.checking.exercise import Exercise
from minetutor.checking.misses import BrokenRule, Miss
from minetutor.checking.shortcuts import not_from
from minetutor.checking.trials import Args, Subject
from minetutor.checking.verdict import Verdict
from mineview.cell_shapes import HEXAGON
from mineview.wording import some

from . import large_boards
from .checks.large_cases import LargeBoardExercise
from .rules import cascade_rules, counting_rules

MIRRORED = tuple((dr, -dc) for dr, dc in HEX)  # the steps if each row were slid to the left
LONGEST_WAY = 5  # cells, of a way that a sentence writes out


class OnHexagons(LargeBoardExercise):
    """An exercise whose failing boards are drawn as honeycombs, in the verdict and by `watch`."""

    def verdict_on(self, subject: Subject) -> Verdict:
        verdict = super().verdict_on(subject)
        for table in verdict.tables:
            table.cell_shape = HEXAGON
        if verdict.failing_call:
            verdict.failing_call.hexagons = True
            verdict.call = verdict.call.removesuffix(")") + ", hexagons=True)"
        return verdict


# hex_distance: the fewest steps from one hexagon to another


def hex_distance(a: Cell, b: Cell) -> int:
    dr = b[0] - a[0]
    dc = b[1] - a[1]
    return max(abs(dr), abs(dc), abs(dr + dc))


def hex_distance_cases(seed: int = 0) -> list[Args]:
    """(a, b): pairs on a small board and random pairs, those with the smallest gaps first."""
    small_pairs = product([(3, 3), (0, 5)], all_cells((7, 7)))
    random_pairs = product(cases.cells(4, seed), cases.cells(6, seed))
    pairs: list[Args] = [*small_pairs, *random_pairs]
    return sorted(pairs, key=lambda pair: no_diagonal(*pair))


def shortest_way(start: Cell, goal: Cell) -> list[Cell]:
    """The cells along one of the shortest ways between two hexagons, with both ends."""
    way = [start]
    while way[-1] != goal:
        row, col = way[-1]
        nearby = [(row + dr, col + dc) for dr, dc in HEX]
        nearest = min(nearby, key=lambda cell: hex_distance(cell, goal))
        way.append(nearest)
    return way


def hex_distance_rules(miss: Miss, a: Cell, b: Cell) -> BrokenRule:
    """Write out a shortest way, or the ends of a long one."""
    cells = [str(cell) for cell in shortest_way(a, b)]
    if len(cells) > LONGEST_WAY:
        cells = [*cells[:2], "…", cells[-1]]
    way = " → ".join(cells)
    return "wrong_distance", (
        f"A shortest way by `HEX` is {way}, which takes {some(miss.wanted, 'step')}"
    )


def as_on_squares(a: Cell, b: Cell) -> int:
    """It lets one step go to any of eight cells. Which two of those does a hexagon not touch?"""
    return max(abs(b[0] - a[0]), abs(b[1] - a[1]))


def other_diagonal(a: Cell, b: Cell) -> int:
    """It has the wrong diagonal: it takes (1, 1) for one step, and (1, -1) for two.
    Which of them is in `HEX`?
    """
    return hex_distance((a[0], -a[1]), (b[0], -b[1]))


def no_diagonal(a: Cell, b: Cell) -> int:
    """It changes the row and the column in separate steps.
    Two steps of `HEX` change both at once.
    """
    return abs(b[0] - a[0]) + abs(b[1] - a[1])


Exercise(
    "hex_distance",
    hex_distance,
    cases=hex_distance_cases,
    rules=hex_distance_rules,
    mistakes=[as_on_squares, other_diagonal, no_diagonal],
    hints=[
        (
            "Work out `dr` and `dc`, the whole change in the row and in the column. "
            "Then try a few by hand."
        ),
        "One step can change both, but only in opposite directions.",
        (
            "With opposite signs, the larger of `abs(dr)` and `abs(dc)` is enough. "
            "Otherwise you need both."
        ),
    ],
    reasoning=(
        "A honeycomb has three axes. The third coordinate is `row + col`, "
        "each step changes two of the three by one, and the distance is the largest change."
    ),
)


# count_hex: the numbers, where a cell has six neighbors


def count_hex(B: Grid) -> list[list[int]]:
    shape = (len(B), len(B[0]))
    result = []
    for row in range(len(B)):
        line = []
        for col in range(len(B[0])):
            count = 0
            for r, c in neighbors((row, col), shape, HEX):
                if B[r][c] == "m":
                    count += 1
            if B[row][col] == "m":
                line.append(9)
            else:
                line.append(count)
        result.append(line)
    return result


def counts_eight(B: Grid) -> Grid:
    """It counts eight neighbors.
    `neighbors` does that too, unless it is told which steps to take.
    """
    return count_mines(B, EIGHT)


def leans_left(B: Grid) -> Grid:
    """It has the wrong two diagonals. Each row is slid to the right of the one above."""
    return count_mines(B, MIRRORED)


NO_LIBRARY_COUNT = not_from([count_mines, Board.numbers], [["m", "_"]])

OnHexagons(
    "count_hex",
    count_hex,
    large_cases=large_boards.layouts,
    rules=partial(counting_rules, HEX),
    mistakes=[counts_eight, leans_left, NO_LIBRARY_COUNT],
    hints=[
        "Start from your `count_eight`. Which part of it knows what a neighbor is?",
        "`neighbors` takes a table of steps as its third argument.",
        "Use `neighbors((row, col), shape, HEX)`, and change nothing else.",
    ],
    reasoning="Only the table changed. That is the reward for having put the steps in a table.",
)


# reveal_hex: the cascade, where a cell has six neighbors


def reveal_hex(grid: Grid, row: int, col: int) -> set[Cell]:
    shape = (len(grid), len(grid[0]))
    seen = {(row, col)}
    frontier = [(row, col)]
    while frontier:
        r, c = frontier.pop()
        if grid[r][c] == 0:
            for neighbor in neighbors((r, c), shape, HEX):
                if neighbor not in seen:
                    seen.add(neighbor)
                    frontier.append(neighbor)
    return seen


def reveal_hex_cases(seed: int = 0) -> Iterator[Args]:
    """(grid, row, col), for each board's first and last zero, other number and mine."""
    for board in cases.boards(seed):
        grid = Board(board.shape, board.mines, HEX).numbers()
        zeros = cases.holding(grid, 0)
        numbers = cases.holding(grid, *range(1, MINE))
        mines = cases.holding(grid, MINE)
        for cells in (zeros, numbers, mines):
            if cells:
                first_and_last = {min(cells), max(cells)}
                for row, col in sorted(first_and_last):
                    yield grid, row, col


def spreads_eight_ways(grid: Grid, row: int, col: int) -> set[Cell]:
    """It spreads to eight neighbors, but a zero here vouches for only six."""
    return cascade_to_flags(grid, (row, col), EIGHT, flags=set())


NO_LIBRARY_CASCADE = not_from([cascade], [[0, 0]], 0, 0)

OnHexagons(
    "reveal_hex",
    reveal_hex,
    cases=reveal_hex_cases,
    large_cases=partial(large_boards.clicks, HEX),
    rules=partial(cascade_rules, HEX),
    mistakes=[spreads_eight_ways, NO_LIBRARY_CASCADE],
    hints=[
        "Start from your `reveal`. Which part of it knows what a neighbor is?",
        "A cascade must use the neighborhood that the numbers used.",
        "Where you called `around`, use `neighbors((r, c), shape, HEX)`.",
    ],
    reasoning=(
        "A search needs only a way to list a cell's neighbors. "
        "It never knew that the cells were square."
    ),
)


# zero_chance: the chance that a clear cell with k neighbors is a zero


def zero_chance(cells: int, mines: int, k: int) -> float:
    others = cells - 1
    clear = others - mines
    if clear < k:
        return 0.0
    chance: float = 1
    for i in range(k):
        chance = chance * (clear - i) / (others - i)
    return chance


def zero_chance_cases() -> Iterator[Args]:
    """(cells, mines, k), where the other cells have room for the mines and for the neighbors."""
    cell_counts = (4, 5, 3, 7, 12, 81, 480)
    mine_counts = (1, 2, 0, 3, 10, 32, 72, 80, 99)
    neighbor_counts = (2, 1, 3, 6, 8, 0, 12)
    for cells, mines, k in product(cell_counts, mine_counts, neighbor_counts):
        if mines < cells and k < cells:
            yield cells, mines, k


def zero_chance_rules(miss: Miss, cells: int, mines: int, k: int) -> BrokenRule:
    """Say which cells the mines are among, and what chance that gives."""
    others = cells - 1
    return "wrong_chance", (
        f"The other {others} cells hold {some(mines, 'mine')}, so the chance of no mine "
        f"among {some(k, 'neighbor')} is {miss.wanted:.4g}"
    )


def independent(cells: int, mines: int, k: int) -> float:
    """It gives every neighbor the same chance.
    Once one is known to be clear, what is left for the next?
    """
    return (1 - mines / (cells - 1)) ** k


def itself_included(cells: int, mines: int, k: int) -> float:
    """It leaves the cell itself among those that could hold a mine,
    but that one is known to be clear.
    """
    return zero_chance(cells + 1, mines, k)


def from_the_density(cells: int, mines: int, k: int) -> float:
    """It gives every neighbor the whole board's chance.
    But this cell is clear, and so is each neighbor so far.
    """
    return (1 - mines / cells) ** k


Exercise(
    "zero_chance",
    zero_chance,
    cases=zero_chance_cases,
    rules=zero_chance_rules,
    mistakes=[independent, itself_included, from_the_density],
    hints=[
        "Look at the neighbors one at a time. What is the chance that the first is clear?",
        "There are `cells - 1` other cells, and `cells - 1 - mines` of them are clear.",
        "Each clear neighbor uses up one cell and one clear cell. Multiply the `k` chances.",
    ],
    reasoning=(
        "It is lesson 03's chance of no collision again: a product of chances, "
        "each given those before."
    ),
)
