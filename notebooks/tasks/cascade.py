"""The exercises of lesson 04, Cascade."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import Any

from minelib import require
from minelib.board import Board
from minelib.grid import CARDINAL, EIGHT, KNIGHT, Cell, Grid, Shape, all_cells, neighbors, shape_of
from minelib.reveal import cascade
from minetutor.checking import cases
from minetutor.checking.exercise import Exercise
from minetutor.checking.kinds import Counterexample
from minetutor.checking.misses import BrokenRule, Miss
from minetutor.checking.shortcuts import not_by_calling
from minetutor.checking.trials import Args
from mineview.values import is_grid

from . import large_boards
from .checks.cascade import CascadeExercise
from .checks.large_cases import LargeBoardExercise, LargeScaffold
from .mistakes.cascade import MISTAKES, NOT_THE_LIBRARYS, spread
from .rules import cascade_rules, describe_cells

reveal_rules = partial(cascade_rules, EIGHT)


class LargeCascade(LargeBoardExercise, CascadeExercise):
    """A cascade that is tried on large boards with mines, after those without."""


# The lesson's own helper, which the model answers call. It is not `minelib.grid.around`.
def around(grid: Grid, cell: Cell) -> list[Cell]:
    return neighbors(cell, (len(grid), len(grid[0])))


# first_ring: one step of a cascade


def first_ring(grid: Grid, row: int, col: int) -> set[Cell]:
    cells = {(row, col)}
    if grid[row][col] == 0:
        for neighbor in around(grid, (row, col)):
            cells.add(neighbor)
    return cells


def first_ring_rules(miss: Miss, grid: Grid, row: int, col: int) -> BrokenRule:
    """Say what a whole cascade's rules say, except that a zero uncovers only its own neighbors."""
    if miss.got and grid[row][col] == 0:
        return "spreads_too_far", f"{miss.place} is not a neighbor of the click at {(row, col)}"
    return reveal_rules(miss, grid, row, col)


LargeScaffold(
    "first_ring",
    first_ring,
    cases=cases.clicks,
    large_cases=large_boards.clicks,
    rules=first_ring_rules,
    hints=[
        "One gap asks what the clicked cell holds. The other lists its neighbors.",
        "`around` takes the grid, and then the cell as one pair.",
        "The gaps are `grid[row][col] == 0` and `around(grid, (row, col))`.",
    ],
    reasoning=(
        "Uncovering a cell is unconditional, and spreading from it is not. "
        "The full cascade is this same step, repeated for each zero that it turns up."
    ),
)


# reveal: the cascade with a to-do list


def reveal(grid: Grid, row: int, col: int) -> set[Cell]:
    seen = {(row, col)}
    frontier = [(row, col)]
    while len(frontier) > 0:
        r, c = frontier.pop(0)
        if grid[r][c] == 0:
            for neighbor in around(grid, (r, c)):
                if neighbor not in seen:
                    seen.add(neighbor)
                    frontier.append(neighbor)
    return seen


def one_ring(grid: Grid, row: int, col: int) -> set[Cell]:
    """It goes no further than the click's own neighbors. Does each new cell join the frontier,
    and does the loop look around the cell that it has just taken?"""
    return first_ring(grid, row, col)


LargeCascade(
    "reveal",
    reveal,
    cases=cases.clicks,
    large_cases=large_boards.clicks,
    rules=reveal_rules,
    mistakes=[
        *MISTAKES,
        one_ring,
        NOT_THE_LIBRARYS,
        not_by_calling(["uncover"], [[0, 0, 1, 9]], 0, 0),
    ],
    hints=[
        "It has the outline of `wet`, but with pairs. The frontier starts as `[(row, col)]`.",
        "Unpack each cell that you take as `r, c`. It passes the click on if `grid[r][c]` is 0.",
        (
            "Its neighbors are `around(grid, (r, c))`, which needs no test of the edges. Put each "
            "that is not in `seen` into both `seen` and the frontier."
        ),
    ],
    reasoning=(
        "A cell enters `seen` when it is first found, so it is listed once and the loop must end. "
        "Every neighbor of a zero is uncovered, but only zeros spread: "
        "that is what leaves a rim of numbers."
    ),
)


# uncover: a cascade that is handed out without its numbers


def uncover(grid: Grid, row: int, col: int) -> set[Cell]:
    seen = {(row, col)}
    frontier = [(row, col)]
    while len(frontier) > 0:
        r, c = frontier.pop()
        if grid[r][c] == 0:
            for neighbor in around(grid, (r, c)):
                if neighbor not in seen:
                    seen.add(neighbor)
                    frontier.append(neighbor)
    return seen


def uncover_as_handed_out(grid: Grid, row: int, col: int) -> set[Cell]:
    seen = {(row, col)}
    frontier = [(row, col)]
    while len(frontier) > 0:
        r, c = frontier.pop()
        if grid[r][c] == 0:
            for nr, nc in around(grid, (r, c)):
                if (nr, nc) not in seen and grid[nr][nc] == 0:
                    seen.add((nr, nc))
                    frontier.append((nr, nc))
    return seen


LargeCascade(
    "uncover",
    uncover,
    cases=cases.clicks,
    large_cases=large_boards.clicks,
    rules=reveal_rules,
    mistakes=[*MISTAKES, NOT_THE_LIBRARYS],
    starter=uncover_as_handed_out,
    hints=[
        "What do all the missing cells have in common?",
        (
            "The code asks whether a cell is a zero in two places. One asks about spreading. "
            "What does the other stop?"
        ),
        (
            "Every neighbor of a zero should be uncovered, whatever its number. "
            "One test can simply go."
        ),
    ],
    reasoning=(
        "The test when a cell is taken off the list already stops numbers from spreading. "
        "Testing again before adding a neighbor kept the numbers from being uncovered at all."
    ),
)


# knight_moves: distances, by a breadth-first search


def knight_moves(shape: Shape, start: Cell) -> dict[Cell, int]:
    moves = {start: 0}
    frontier = deque([start])
    while len(frontier) > 0:
        cell = frontier.popleft()
        for neighbor in neighbors(cell, shape, KNIGHT):
            if neighbor not in moves:
                moves[neighbor] = moves[cell] + 1
                frontier.append(neighbor)
    return moves


def knight_moves_cases() -> Iterator[Args]:
    """(shape, start): from each cell of some small boards, and from one of some larger ones."""
    for shape in (2, 3), (1, 1), (2, 5), (3, 3), (3, 4), (5, 3):
        for start in all_cells(shape):
            yield shape, start
    yield (8, 8), (0, 0)
    yield (12, 13), (11, 10)


def knight_moves_rules(miss: Miss, shape: Shape, start: Cell) -> BrokenRule:
    """Say from which cell a shortest way comes, if the result is right about that cell."""
    cell = miss.place
    if miss.wanted is None:
        return "spreads_too_far", f"No knight's moves lead to {cell}, so it is left out"
    if cell == start:
        return "wrong_distance", f"The knight starts on {start}, so that takes 0 moves"
    fewer = miss.wanted - 1
    for before in neighbors(cell, shape, KNIGHT):
        if miss.expected[before] == fewer == miss.result.get(before):
            return "wrong_distance", (
                f"{cell} is one move from {before}, which takes {fewer}, so it takes {miss.wanted}"
            )
    return None


def takes_the_newest(shape: Shape, start: Cell) -> dict[Cell, int]:
    """Its frontier is a stack, so it may first find a cell by a long way round. Take the oldest."""
    moves = {start: 0}
    frontier = [start]
    while frontier:
        cell = frontier.pop()
        for neighbor in neighbors(cell, shape, KNIGHT):
            if neighbor not in moves:
                moves[neighbor] = moves[cell] + 1
                frontier.append(neighbor)
    return moves


Exercise(
    "knight_moves",
    knight_moves,
    cases=knight_moves_cases,
    rules=knight_moves_rules,
    mistakes=[takes_the_newest],
    hints=[
        "It has the outline of `reveal`, and every cell passes the search on.",
        "The dictionary does the job of `seen`: a cell has been found if it is a key.",
        (
            "Take the oldest `cell` from the frontier. For each neighbor that is not in `moves`, "
            "store `moves[cell] + 1`, and put it in the frontier."
        ),
    ],
    reasoning=(
        "A queue hands out the cells in order of their distance, so the first way that is found "
        "to a cell is a shortest one. With a stack the same cells are found, but by longer ways."
    ),
)


# count_openings: how many connected groups of zeros a grid has


def count_openings(grid: Grid) -> int:
    openings = 0
    seen = set()
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            if grid[row][col] == 0 and (row, col) not in seen:
                openings += 1
                for cell in cascade(grid, row, col):
                    seen.add(cell)
    return openings


def count_openings_rules(miss: Miss, grid: Grid) -> BrokenRule:
    """Say where the first zero of each opening is."""
    zeros = cases.holding(grid, 0)
    first_zeros = set()
    for row, col in zeros:
        opening = zeros.intersection(cascade(grid, row, col))
        first_zeros.add(min(opening))
    return "miscounted", (
        "An opening is a connected group of zeros, "
        f"and this grid has {describe_cells(first_zeros, 'opening')}"
    )


def counts_zeros(grid: Grid) -> int:
    """It counts every zero, but one click reveals all the zeros that are connected."""
    return len(cases.holding(grid, 0))


def four_way(grid: Grid) -> int:
    """Zeros that meet only at a corner belong to one opening too."""
    zeros = cases.holding(grid, 0)
    return len({frozenset(spread(grid, *zero, steps=CARDINAL)) for zero in zeros})


LargeBoardExercise(
    "count_openings",
    count_openings,
    cases=cases.grids,
    large_cases=large_boards.grids,
    rules=count_openings_rules,
    mistakes=[counts_zeros, four_way],
    hints=[
        "Play it out: click a zero that is still hidden, and count the clicks until there is none.",
        (
            "Go through the cells in reading order, "
            "remembering every cell that any click so far has revealed."
        ),
        (
            "For each zero that is not yet revealed, add one, and put every cell of `cascade(grid, "
            "row, col)` in a set of the revealed cells."
        ),
    ],
    reasoning=(
        "The first zero met in each opening costs a click, and that click reveals the rest of it. "
        "This is the standard way to count the connected parts of anything."
    ),
)


# break_cascade: a click that one sweep over the board gets wrong


def suspect(grid: Grid, row: int, col: int) -> set[Cell]:
    seen = {(row, col)}
    for r in range(len(grid)):
        for c in range(len(grid[0])):
            if (r, c) in seen and grid[r][c] == 0:
                for neighbor in around(grid, (r, c)):
                    seen.add(neighbor)
    return seen


def break_cascade() -> tuple[Grid, int, int]:
    return [[0, 0, 0]], 0, 2


def as_click(answer: Any) -> Args:
    """A student's (grid, row, col) as the suspect's arguments, if a game could have that click."""
    is_triple = isinstance(answer, list) and len(answer) == 3
    if not is_triple or not is_grid(answer[0]):
        raise ValueError("Return three things: a grid of numbers, a row and a column.")

    grid, row, col = answer
    shape = shape_of(grid)
    board = Board(shape, cases.mines_in(grid))
    if grid != board.numbers():
        raise ValueError(
            "The numbers of your grid do not fit its mines. "
            "Each counts the 9s among its eight neighbors."
        )
    row, col = require.cell([row, col], shape)
    return grid, row, col


Counterexample(
    "break_cascade",
    break_cascade,
    starter=lambda: ([[0, 0, 0, 1, 9]], 0, 0),
    suspect=suspect,
    truth=reveal,
    arguments=as_click,
    hints=[
        (
            "It goes through the cells once, in reading order. "
            "What if a zero is found after its turn has passed?"
        ),
        "In which directions must the cascade travel for that to happen?",
        "Keep the grid, and click its last zero.",
    ],
    reasoning=(
        "One sweep carries a cascade to the right and downward, but only one step against the "
        "reading order. A to-do list gives every zero its turn, whenever it is found."
    ),
)
