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
    Neighborhood,
    Shape,
    all_cells,
    around,
    shape_of,
)
from minetutor.checking.cases import holding, mines_in
from minetutor.checking.mistake import recognizes
from minetutor.checking.shortcuts import not_from
from minetutor.checking.trials import Evidence, Trial
from minetutor.explaining.indexes import misses
from mineview.values import is_grid
from mineview.wording import joined

Landing = Callable[[int, int, int, int], Cell]  # where a look at (row, col) lands on a rows×cols board

COMPASS = dict(zip(EIGHT, ["northwest", "north", "northeast", "west", "east", "southwest", "south", "southeast"]))


def mine_symbol(evidence: Evidence) -> Any:
    """How the exercise writes a mine: 'm' in the cardinal convention, and 9 in the classic one."""
    return "m" if any(holding(trial.expected, "m") for trial in evidence.trials) else MINE


def steps_in(evidence: Evidence) -> Neighborhood:
    return EIGHT if mine_symbol(evidence) == MINE else CARDINAL


def shape(trial: Trial) -> Shape:
    return shape_of(trial.expected)


def fits(trial: Trial) -> bool:
    return is_grid(trial.actual) and shape_of(trial.actual) == shape(trial)


def errors(trial: Trial) -> list[Cell]:
    return sorted(misses(trial.expected, trial.actual))


# What is written in the cells


@recognizes("strings")
def strings(evidence: Evidence) -> bool:
    """Your counts are text, like `'1'`, where numbers, like `1`, are wanted."""
    rows = evidence.shown.actual if isinstance(evidence.shown.actual, list) else []
    return any(
        isinstance(x, str) and x.isdigit() and x != "9" for row in rows if isinstance(row, list | str) for x in row
    )


@recognizes("mine_marker")
def mine_marker(evidence: Evidence) -> dict[str, Any] | None:
    """Your counts are right, but here a mine is written as `{mine!r}`, and not as `{yours!r}`."""
    if not evidence.always(fits):
        return None
    wrong = {(t.args[0][r][c], t.actual[r][c]) for t in evidence.trials for r, c in errors(t)}
    never_right = not any(trial.right and mines_in(trial.args[0]) for trial in evidence.trials)
    if len(wrong) == 1 and min(wrong)[0] == "m" and never_right:
        return {"mine": mine_symbol(evidence), "yours": min(wrong)[1]}
    return None


# The shape of the result


def is_tiny(trial: Trial) -> bool:
    """A mistake about shape shows on the smallest boards of that shape."""
    return sum(shape(trial)) <= 5


def is_square(trial: Trial) -> bool:
    rows, cols = shape(trial)
    return rows == cols


@recognizes("one_row")
def one_row(evidence: Evidence) -> bool:
    """It fails only on boards with a single row or column. There, one cell is on two opposite edges at once."""
    return is_tiny(evidence.shown) and evidence.right_on(lambda trial: min(shape(trial)) > 1)


@recognizes("swapped")
def transposed(evidence: Evidence) -> bool:
    """Rows and columns are mixed up somewhere. In `B[row][col]` the row comes first, and `len(B)` counts rows."""
    squares = list(filter(is_square, evidence.trials))
    return len(squares) > 20 and all(t.actual == [list(column) for column in zip(*t.expected)] for t in squares)


@recognizes("swapped")
def only_squares(evidence: Evidence) -> bool:
    """It is right on every square board, but not on this one. Is each index held to its own limit?"""
    return is_tiny(evidence.shown) and evidence.right_on(is_square)


@recognizes("border_skipped")
def border_missing(evidence: Evidence) -> bool:
    """Part of the border is missing. Where do your loops start and stop?"""

    def is_only(rows: slice, cols: slice) -> bool:
        return evidence.always(lambda trial: trial.actual == [row[cols] for row in trial.expected[rows]])

    parts = [slice(None), slice(1, None), slice(-1), slice(1, -1)]
    return any(is_only(rows, cols) for rows, cols in product(parts, parts))


# Which neighbors are counted


def surpluses(evidence: Evidence) -> list[Any]:
    """By how much each wrong count of the failure that is shown is too large."""
    shown = evidence.shown
    counts = [(r, c) for r, c in errors(shown) if shown.args[0][r][c] == "_" and isinstance(shown.actual[r][c], Real)]
    return [shown.actual[r][c] - shown.expected[r][c] for r, c in counts]


def explains(evidence: Evidence, steps: Iterable[Cell], *landings: Landing) -> bool:
    """Whether these steps give each clear cell's number, when taken from each cell or else from each mine."""

    def fits_trial(trial: Trial, landing: Landing, from_mines: bool) -> bool:
        mines, clear = mines_in(trial.args[0]), holding(trial.args[0], "_")
        starts = mines if from_mines else clear
        looks = [((r, c), landing(r + dr, c + dc, *shape(trial))) for r, c in starts for dr, dc in steps]
        counts = Counter(end if from_mines else start for start, end in looks if from_mines or end in mines)
        return all(trial.actual[row][col] == counts[row, col] for row, col in clear)

    ways = product(landings, (False, True))
    return (
        evidence.always(fits)
        and bool(surpluses(evidence))
        and any(all(fits_trial(trial, *way) for trial in evidence.trials) for way in ways)
    )


def their_steps(evidence: Evidence) -> list[Cell]:
    """The student's table of steps, read off the boards that have one mine. Empty unless it explains all the boards."""
    weights: dict[Cell, Any] = {}
    for trial in evidence.trials:
        if fits(trial) and len(mines := mines_in(trial.args[0])) == 1:
            [(row, col)] = mines
            weights |= {(row - r, col - c): trial.actual[r][c] for r, c in around((row, col), shape(trial), EIGHT)}
    if len(weights) < 8 or not all(weight in range(9) for weight in weights.values()):
        return []
    table = sorted(Counter({step: int(weight) for step, weight in weights.items()}).elements())
    return table if explains(evidence, table, lambda r, c, rows, cols: (r, c)) else []


def directions(steps: Iterable[Cell]) -> dict[str, str] | None:
    names = [COMPASS[step] for step in steps]
    return {"directions": joined(names, "or")} if names else None


@recognizes("eight_for_four")
def eight_for_four(evidence: Evidence) -> bool:
    """Mines at a cell's corners are counted. Here a neighbor must share a side."""
    return steps_in(evidence) == CARDINAL and their_steps(evidence) == sorted(EIGHT)


@recognizes("direction_missing")
def direction_missing(evidence: Evidence) -> dict[str, str] | None:
    """A mine to the {directions} of a cell is never counted."""
    table = their_steps(evidence)
    return directions(
        step for step in steps_in(evidence) if table and step not in table and min(surpluses(evidence)) < 0
    )


# The edges


def back(index: int, size: int) -> int:
    """Where Python takes a negative index."""
    return index + size if index < 0 else index


def border_mines(trial: Trial) -> set[Cell]:
    rows, cols = shape(trial)
    return {(r, c) for r, c in mines_in(trial.args[0]) if r in (0, rows - 1) or c in (0, cols - 1)}


@recognizes("wraps")
def wraps(evidence: Evidence) -> bool:
    """Cells on one edge count mines on the opposite edge. What does index `-1` mean?"""
    return explains(
        evidence,
        steps_in(evidence),
        lambda r, c, rows, cols: (back(r, rows), back(c, cols)),
        lambda r, c, rows, cols: (back(r, rows), c),
        lambda r, c, rows, cols: (r, back(c, cols)),
        lambda r, c, rows, cols: (r % rows, c % cols),
    )


@recognizes("flat_index_wraps")
def flat_index_wraps(evidence: Evidence) -> bool:
    """The end of one row counts mines at the start of the next. Cells that are next to each other in
    reading order are not always neighbors."""
    return explains(
        evidence,
        steps_in(evidence),
        lambda r, c, rows, cols: divmod(r * cols + c, cols),
        lambda r, c, rows, cols: divmod(back(r * cols + c, rows * cols), cols),
    )


@recognizes("border_skipped")
def border_not_counted(evidence: Evidence) -> bool:
    """Cells on the border never get a count. Where do your loops start and stop?"""

    def skipped(trial: Trial, ends: list[int], axes: list[int]) -> bool:
        """Whether the first or last rows, columns or both are left as they began, and all else is right."""
        size = shape(trial)
        edge = {cell for cell in all_cells(size) if any(cell[a] == end % size[a] for a in axes for end in ends)}
        untouched = all(trial.actual[r][c] in (0, "_", None) for r, c in edge & holding(trial.args[0], "_"))
        return untouched and set(errors(trial)) <= edge

    ways = product(([0], [-1], [0, -1]), ([0], [1], [0, 1]))
    is_right_inside = any(
        t.actual[1][1] == t.expected[1][1] == 1 for t in evidence.trials if fits(t) and min(shape(t)) > 2
    )
    return (
        is_right_inside
        and evidence.always(fits)
        and any(all(skipped(trial, *way) for trial in evidence.trials) for way in ways)
    )


@recognizes("bound_missing")
def bound_missing(evidence: Evidence) -> bool:
    """It looks for a neighbor beyond the last row or column. What is the largest index that exists, and
    are your limits measured from the board that you were given?"""
    if not isinstance(evidence.shown.outcome.error, IndexError):
        return False
    looked = evidence.subject.bad_index(["m__", "___", "_m_"]) == 3
    # An answer that adds from each mine reaches past its own grid instead, but only from a mine on the far edges.
    added = evidence.right_on(lambda t: mines_in(t.args[0]) and not border_mines(t))
    added = added and all(not trial.right for trial in evidence.trials if trial.args[0] == [["_", "_"], ["_", "m"]])
    return looked or added


NOT_THE_LIBRARYS = not_from([count_mines, numbers], [["m", "_", "_"], ["_", "_", "m"]])
MISTAKES = [
    *(strings, mine_marker, one_row, transposed, only_squares, border_missing),
    *(eight_for_four, direction_missing, wraps, flat_index_wraps, border_not_counted, bound_missing),
]
