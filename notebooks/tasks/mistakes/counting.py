"""Mistakes in numbering a board of 'm' and '_'."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import product
from numbers import Real
from typing import Any

from minelib.counting import count_mines, numbers
from minelib.grid import (
    CARDINAL,
    EIGHT,
    MINE,
    Cell,
    Grid,
    Neighborhood,
    Shape,
    all_cells,
    around,
    shape_of,
)
from minetutor.checking.cases import holding, mines_in
from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.shortcuts import not_from
from minetutor.checking.trials import Evidence, Trial
from minetutor.explaining.indexes import misses
from mineview.values import is_grid
from mineview.wording import joined

# From (row, col, rows, cols), the cell that some code reads when it looks at (row, col).
Landing = Callable[[int, int, int, int], Cell]

COMPASS = {
    (-1, -1): "northwest",
    (-1, 0): "north",
    (-1, 1): "northeast",
    (0, -1): "west",
    (0, 1): "east",
    (1, -1): "southwest",
    (1, 0): "south",
    (1, 1): "southeast",
}
TINY_BOARD = 5  # the most that its rows and its columns add up to
FEW_SQUARES = 20  # It takes more square boards than this to show that a result is transposed.


def mine_symbol(evidence: Evidence) -> str | int:
    """How the exercise writes a mine: 'm' in the cardinal convention, and 9 in the classic one."""
    if any(holding(trial.expected, "m") for trial in evidence.trials):
        return "m"
    return MINE


def steps_in(evidence: Evidence) -> Neighborhood:
    """The neighborhood that the exercise counts."""
    return EIGHT if mine_symbol(evidence) == MINE else CARDINAL


def board_of(trial: Trial) -> Grid:
    """The B that the function was given."""
    B: Grid = trial.args[0]
    return B


def board_shape(trial: Trial) -> Shape:
    """The shape of the trial's board."""
    return shape_of(trial.expected)


def has_right_shape(trial: Trial) -> bool:
    """Whether the result is a grid of the right shape."""
    return is_grid(trial.actual) and shape_of(trial.actual) == board_shape(trial)


def wrong_cells(trial: Trial) -> list[Cell]:
    """The cells that are wrong in a result of the right shape, in reading order."""
    return sorted(misses(trial.expected, trial.actual))


# What is written in the cells


@recognizes("strings")
def strings(evidence: Evidence) -> bool:
    """Your counts are text, like `'1'`, where numbers, like `1`, are wanted."""
    result = evidence.shown.actual
    if not isinstance(result, list):
        return False
    rows = [row for row in result if isinstance(row, list | str)]
    return any(is_count_as_text(value) for row in rows for value in row)


def is_count_as_text(value: Any) -> bool:
    """Whether a value is a number written as text, other than a mine's 9."""
    return isinstance(value, str) and value.isdigit() and value != "9"


@recognizes("mine_marker")
def mine_marker(evidence: Evidence) -> Blanks:
    """Your counts are right, but here a mine is written as `{mine!r}`, and not as `{yours!r}`."""
    if not evidence.always(has_right_shape):
        return None
    markers = set()
    for trial in evidence.trials:
        B = board_of(trial)
        if trial.right and mines_in(B):
            return None
        for row, col in wrong_cells(trial):
            if B[row][col] != "m":
                return None
            markers.add(trial.actual[row][col])
    if len(markers) != 1:
        return None
    return {"mine": mine_symbol(evidence), "yours": markers.pop()}


# The shape of the result


def is_tiny(trial: Trial) -> bool:
    """Whether a board is one of the smallest. A mistake about shape shows on those."""
    return sum(board_shape(trial)) <= TINY_BOARD


def is_square(trial: Trial) -> bool:
    rows, cols = board_shape(trial)
    return rows == cols


def is_transposed(trial: Trial) -> bool:
    """Whether the rows of the result are the expected columns."""
    columns = [list(column) for column in zip(*trial.expected)]
    return bool(trial.actual == columns)


@recognizes("one_row")
def one_row(evidence: Evidence) -> bool:
    """It fails only on boards with a single row or column. There, one cell is on two opposite edges
    at once."""
    return is_tiny(evidence.shown) and evidence.right_on(lambda trial: min(board_shape(trial)) > 1)


@recognizes("swapped")
def transposed(evidence: Evidence) -> bool:
    """Rows and columns are mixed up somewhere. The row comes first, and a board's length is its
    number of rows."""
    squares = [trial for trial in evidence.trials if is_square(trial)]
    return len(squares) > FEW_SQUARES and all(is_transposed(trial) for trial in squares)


@recognizes("swapped")
def only_squares(evidence: Evidence) -> bool:
    """It is right on every square board, but not on this one. Is each index held to its own
    limit?"""
    return is_tiny(evidence.shown) and evidence.right_on(is_square)


@recognizes("border_skipped")
def border_missing(evidence: Evidence) -> bool:
    """Part of the border is missing. Which rows and columns does your code reach?"""

    def returns_only(rows: slice, cols: slice) -> bool:
        return evidence.always(lambda trial: trial.actual == cropped(trial.expected, rows, cols))

    # All of them, or all but the first, all but the last, or all but both.
    parts = [slice(None), slice(1, None), slice(-1), slice(1, -1)]
    return any(returns_only(rows, cols) for rows, cols in product(parts, parts))


def cropped(grid: Grid, rows: slice, cols: slice) -> Grid:
    return [row[cols] for row in grid[rows]]


# Which neighbors are counted


def surpluses(trial: Trial) -> list[Any]:
    """By how much each wrong count is too large."""
    B = board_of(trial)
    found = []
    for row, col in wrong_cells(trial):
        count = trial.actual[row][col]
        if B[row][col] == "_" and isinstance(count, Real):
            found.append(count - trial.expected[row][col])
    return found


def exact_landing(row: int, col: int, rows: int, cols: int) -> Cell:
    """The Landing of code that never wraps around."""
    return row, col


def counts_from_cells(trial: Trial, steps: Iterable[Cell], landing: Landing) -> Counter[Cell]:
    """The counts if each clear cell takes these steps, and counts the mines that it lands on."""
    B = board_of(trial)
    rows, cols = board_shape(trial)
    mines = mines_in(B)
    counts: Counter[Cell] = Counter()
    for row, col in holding(B, "_"):
        for dr, dc in steps:
            if landing(row + dr, col + dc, rows, cols) in mines:
                counts[row, col] += 1
    return counts


def counts_from_mines(trial: Trial, steps: Iterable[Cell], landing: Landing) -> Counter[Cell]:
    """The counts if each mine takes these steps, and adds one wherever it lands."""
    rows, cols = board_shape(trial)
    counts: Counter[Cell] = Counter()
    for row, col in mines_in(board_of(trial)):
        for dr, dc in steps:
            counts[landing(row + dr, col + dc, rows, cols)] += 1
    return counts


def has_counts(trial: Trial, counts: Counter[Cell]) -> bool:
    """Whether the result has these counts in all its clear cells."""
    clear = holding(board_of(trial), "_")
    return all(trial.actual[row][col] == counts[row, col] for row, col in clear)


def explains(evidence: Evidence, steps: Iterable[Cell], landings: list[Landing]) -> bool:
    """Whether these steps, with one of these landings, give the student's counts in every trial.

    The steps may be taken from each clear cell, or else from each mine.
    """
    if not evidence.always(has_right_shape) or not surpluses(evidence.shown):
        return False
    for landing in landings:
        for count in counts_from_cells, counts_from_mines:
            if all(has_counts(trial, count(trial, steps, landing)) for trial in evidence.trials):
                return True
    return False


def step_weights(evidence: Evidence) -> dict[Cell, Any]:
    """For each step, how many times a mine there is counted, read off the boards with one mine."""
    weights = {}
    for trial in evidence.trials:
        if not has_right_shape(trial):
            continue
        mines = mines_in(board_of(trial))
        if len(mines) == 1:
            [(row, col)] = mines
            for r, c in around((row, col), board_shape(trial), EIGHT):
                weights[row - r, col - c] = trial.actual[r][c]
    return weights


def students_steps(evidence: Evidence) -> list[Cell]:
    """The student's table of steps, sorted, or [] if no table explains all the boards."""
    weights = step_weights(evidence)
    if len(weights) < len(EIGHT):
        return []
    table = []
    for step in sorted(weights):
        if weights[step] not in range(MINE):
            return []
        table += [step] * int(weights[step])
    if not explains(evidence, table, [exact_landing]):
        return []
    return table


def directions(steps: Iterable[Cell]) -> dict[str, str] | None:
    """The blank of `direction_missing` for these steps, or None if there are no steps."""
    names = [COMPASS[step] for step in steps]
    if not names:
        return None
    return {"directions": joined(names, "or")}


@recognizes("eight_for_four")
def eight_for_four(evidence: Evidence) -> bool:
    """Mines at a cell's corners are counted. Here a neighbor must share a side."""
    return steps_in(evidence) == CARDINAL and students_steps(evidence) == sorted(EIGHT)


@recognizes("direction_missing")
def direction_missing(evidence: Evidence) -> Blanks:
    """A mine to the {directions} of a cell is never counted."""
    table = students_steps(evidence)
    if not table:
        return None
    shows_a_low_count = min(surpluses(evidence.shown)) < 0
    if not shows_a_low_count:
        return None
    return directions(step for step in steps_in(evidence) if step not in table)


# The edges


def wrapped(index: int, size: int) -> int:
    """The position that Python reads for an index, which may be negative."""
    return index + size if index < 0 else index


GRID_WRAPS: list[Landing] = [
    lambda r, c, rows, cols: (wrapped(r, rows), wrapped(c, cols)),  # at the top and the left
    lambda r, c, rows, cols: (wrapped(r, rows), c),  # at the top
    lambda r, c, rows, cols: (r, wrapped(c, cols)),  # at the left
    lambda r, c, rows, cols: (r % rows, c % cols),  # at every edge
]


@recognizes("wraps")
def wraps(evidence: Evidence) -> bool:
    """Cells on one edge count mines on the opposite edge."""
    return explains(evidence, steps_in(evidence), GRID_WRAPS)


def flat_landing(row: int, col: int, rows: int, cols: int) -> Cell:
    """The Landing of code that keeps the board as one list, in reading order."""
    return divmod(row * cols + col, cols)


def flat_landing_that_wraps(row: int, col: int, rows: int, cols: int) -> Cell:
    """The Landing of code that keeps the board as one list, and allows a negative index."""
    index = wrapped(row * cols + col, rows * cols)
    return divmod(index, cols)


@recognizes("flat_index_wraps")
def flat_index_wraps(evidence: Evidence) -> bool:
    """The end of one row counts mines at the start of the next. Cells that are next to each other
    in reading order are not always neighbors."""
    return explains(evidence, steps_in(evidence), [flat_landing, flat_landing_that_wraps])


Edge = tuple[int, int]  # an axis (0 for rows, 1 for columns), and the index 0 or -1 along it

TOP: Edge = (0, 0)
BOTTOM: Edge = (0, -1)
LEFT: Edge = (1, 0)
RIGHT: Edge = (1, -1)
# The edges that a loop leaves out if it starts late, stops early, or does both.
SKIPPED_EDGES = [
    [TOP],
    [LEFT],
    [TOP, LEFT],
    [BOTTOM],
    [RIGHT],
    [BOTTOM, RIGHT],
    [TOP, BOTTOM],
    [LEFT, RIGHT],
    [TOP, BOTTOM, LEFT, RIGHT],
]


def cells_on(edges: list[Edge], size: Shape) -> set[Cell]:
    """The cells along these edges of a board."""
    cells = set()
    for axis, end in edges:
        index = end % size[axis]
        cells |= {cell for cell in all_cells(size) if cell[axis] == index}
    return cells


def skips_edges(trial: Trial, edges: list[Edge]) -> bool:
    """Whether the cells on these edges are left as they began, and all the others are right."""
    skipped = cells_on(edges, board_shape(trial))
    clear = holding(board_of(trial), "_")
    is_untouched = all(trial.actual[r][c] in (0, "_", None) for r, c in skipped & clear)
    return is_untouched and set(wrong_cells(trial)) <= skipped


def counts_an_inner_cell(trial: Trial) -> bool:
    """Whether (1, 1) is off the border, and was rightly given a count of 1."""
    if not has_right_shape(trial) or min(board_shape(trial)) <= 2:
        return False
    return bool(trial.actual[1][1] == trial.expected[1][1] == 1)


@recognizes("border_skipped")
def border_not_counted(evidence: Evidence) -> bool:
    """Cells on the border never get a count. Which rows and columns does your code reach?"""
    if not any(counts_an_inner_cell(trial) for trial in evidence.trials):
        return False
    if not evidence.always(has_right_shape):
        return False
    for edges in SKIPPED_EDGES:
        if all(skips_edges(trial, edges) for trial in evidence.trials):
            return True
    return False


def has_only_inner_mines(trial: Trial) -> bool:
    """Whether the board has mines, and none of them is on the border."""
    mines = mines_in(board_of(trial))
    border = cells_on([TOP, BOTTOM, LEFT, RIGHT], board_shape(trial))
    return bool(mines) and mines.isdisjoint(border)


@recognizes("bound_missing")
def bound_missing(evidence: Evidence) -> bool:
    """It looks for a neighbor beyond the last row or column. What is the largest index that
    exists?"""
    if not isinstance(evidence.shown.outcome.error, IndexError):
        return False
    B = ["m__", "___", "_m_"]
    if evidence.subject.bad_index(B) == len(B):
        return True
    # An answer that adds from each mine reaches past its own grid instead, but only from a mine on
    # the far edges.
    if not evidence.right_on(has_only_inner_mines):
        return False
    far_corner = [["_", "_"], ["_", "m"]]
    return not any(trial.right for trial in evidence.trials if board_of(trial) == far_corner)


NOT_THE_LIBRARYS = not_from([count_mines, numbers], [["m", "_", "_"], ["_", "_", "m"]])
MISTAKES = [
    strings,
    mine_marker,
    one_row,
    transposed,
    only_squares,
    border_missing,
    eight_for_four,
    direction_missing,
    wraps,
    flat_index_wraps,
    border_not_counted,
    bound_missing,
]
