"""Recognizing mistakes in counting neighbors."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

from minelib.exercises.cases import holding, shape_of
from minelib.exercises.exercise import Exercise
from minelib.exercises.trials import Diagnosis, Evidence, Trial
from minelib.exercises.values import is_grid
from minelib.grid import CARDINAL, EIGHT, MINE, Cell, Grid, Neighborhood, Shape, all_cells, around

Landing = Callable[[int, int, int, int], Cell]  # where a look at (row, col) lands on a rows×cols board

COMPASS = dict(zip(EIGHT, ["northwest", "north", "northeast", "west", "east", "southwest", "south", "southeast"]))
SWAPPED = Diagnosis(
    "swapped",
    "Rows and columns are mixed up somewhere. In `B[row][col]` the row comes first, and `len(B)` counts rows.",
)
BOUND_MISSING = Diagnosis(
    "bound_missing",
    "It looks for a neighbor beyond the last row or column. What is the largest index that exists, and "
    "are your limits measured from the board that you were given?",
)


class Counts(Exercise):
    """An exercise that numbers a board of 'm' and '_'."""

    def _diagnose(self, evidence: Evidence) -> Diagnosis | None:
        mine = self._expected([["m"]])[0][0]
        return miscount(evidence, EIGHT if mine == MINE else CARDINAL, mine) or overreach(evidence)


def miscount(evidence: Evidence, steps: Neighborhood, mine: Any) -> Diagnosis | None:
    """What explains every result, if anything does."""
    if found := wrong_symbols(evidence, mine) or wrong_shape(evidence):
        return found
    if evidence.always(fits):
        return wrong_neighbors(evidence, steps) or wrong_edges(evidence, steps)
    return None


def shape(trial: Trial) -> Shape:
    return shape_of(trial.expected)


def fits(trial: Trial) -> bool:
    return is_grid(trial.actual) and shape_of(trial.actual) == shape(trial)


def errors(trial: Trial) -> list[Cell]:
    return [(r, c) for r, c in all_cells(shape(trial)) if trial.actual[r][c] != trial.expected[r][c]]


def transposed(grid: Grid) -> list[list[Any]]:
    return [list(column) for column in zip(*grid)]


def wrong_symbols(evidence: Evidence, mine: Any) -> Diagnosis | None:
    shown = evidence.shown
    rows = shown.actual if isinstance(shown.actual, list) else []
    if any(isinstance(x, str) and x.isdigit() for row in rows if isinstance(row, list | str) for x in row):
        return Diagnosis("strings", "Your counts are text, like `'1'`, where numbers, like `1`, are wanted.")
    if not evidence.always(fits):
        return None
    wrong = {(t.args[0][r][c], t.expected[r][c], t.actual[r][c]) for t in evidence.trials for r, c in errors(t)}
    got = {actual for _, _, actual in wrong}
    if all(symbol == "m" for symbol, _, _ in wrong):
        if len(got) == 1 and not any(trial.right and holding(trial.args[0], "m") for trial in evidence.trials):
            return Diagnosis("mine_marker", f"Your counts are right, but here a mine is written as `{mine!r}`.")
        return Diagnosis(
            "mine_counted",
            f"Every clear cell is right, but a mine's own cell does not always end up as `{mine!r}`. "
            "What happens to it while the counting goes on?",
        )
    if (
        got == {1}
        and all(n not in (0, mine) for _, n, _ in wrong)
        and evidence.always(lambda t: all(set(row) <= {0, 1, mine} for row in t.actual))
    ):
        return Diagnosis(
            "stops_at_one",
            "No count is ever more than 1. After one mine is found, are the other neighbors still added?",
        )
    if wrong == {("_", 0, "_")}:
        return Diagnosis("zero_left_blank", "A clear cell with no mine beside it needs a number too.")
    return None


def wrong_shape(evidence: Evidence) -> Diagnosis | None:
    tiny = sum(shape(evidence.shown)) <= 5  # A mistake about shape shows on the smallest boards of that shape.
    if tiny and evidence.right_on(lambda t: min(shape(t)) > 1):
        return Diagnosis(
            "one_row",
            "It fails only on boards with a single row or column. There, one cell is on two opposite edges at once.",
        )
    squares = [trial for trial in evidence.trials if shape(trial)[0] == shape(trial)[1]]
    if len(squares) > 20 and all(t.actual == transposed(t.expected) for t in squares):
        return SWAPPED
    if tiny and evidence.right_on(lambda t: shape(t)[0] == shape(t)[1]):
        return Diagnosis(
            "swapped", "It is right on every square board, and only there. Is each index held to its own limit?"
        )
    if evidence.always(lambda t: t.actual == t.expected[:1]):
        return Diagnosis("returns_early", "Only the first row comes back. When does your function reach `return`?")
    for rows, cols in product([slice(None), slice(1, None), slice(-1), slice(1, -1)], repeat=2):
        if evidence.always(lambda t: t.actual == [row[cols] for row in t.expected[rows]]):  # noqa: B023
            return Diagnosis("border_skipped", "Part of the border is missing. Where do your loops start and stop?")
    return None


def explains(evidence: Evidence, steps: Iterable[Cell], landing: Landing) -> bool:
    """Whether these steps give each clear cell's number, when taken from each cell or else from each mine."""

    def fits_trial(trial: Trial, from_mines: bool) -> bool:
        mines, clear = holding(trial.args[0], "m"), holding(trial.args[0], "_")
        starts = mines if from_mines else clear
        looks = [((r, c), landing(r + dr, c + dc, *shape(trial))) for r, c in starts for dr, dc in steps]
        counts = Counter(end if from_mines else start for start, end in looks if from_mines or end in mines)
        return all(trial.actual[row][col] == counts[row, col] for row, col in clear)

    return any(all(fits_trial(trial, from_mines) for trial in evidence.trials) for from_mines in (False, True))


def wrong_neighbors(evidence: Evidence, steps: Neighborhood) -> Diagnosis | None:
    """Read the student's table of steps off the boards that have one mine, then hold it against all the boards."""
    weights: dict[Cell, Any] = {}
    for trial in evidence.trials:
        if len(mines := holding(trial.args[0], "m")) == 1:
            [(row, col)] = mines
            weights |= {(row - r, col - c): trial.actual[r][c] for r, c in around((row, col), shape(trial), EIGHT)}
    if len(weights) < 8 or not all(weight in range(9) for weight in weights.values()):
        return None
    table = list(Counter({step: int(weight) for step, weight in weights.items()}).elements())
    if not table or not explains(evidence, table, lambda r, c, rows, cols: (r, c)):
        return None
    if steps == EIGHT and sorted(table) == sorted(CARDINAL):
        return Diagnosis(
            "four_for_eight", "Mines at a cell's corners are not counted. Here a cell has eight neighbors."
        )
    if steps == CARDINAL and sorted(table) == sorted(EIGHT):
        return Diagnosis("eight_for_four", "Mines at a cell's corners are counted. Here a neighbor must share a side.")
    if missing := [COMPASS[step] for step in steps if step not in table]:
        return Diagnosis("direction_missing", f"A mine to the {' or '.join(missing)} of a cell is never counted.")
    if twice := [COMPASS[step] for step in steps if table.count(step) > 1]:
        return Diagnosis("direction_twice", f"A mine to the {' or '.join(twice)} of a cell is counted more than once.")
    return None


def wrong_edges(evidence: Evidence, steps: Neighborhood) -> Diagnosis | None:
    def back(index: int, size: int) -> int:
        return index + size if index < 0 else index

    wraps: list[Landing] = [
        lambda r, c, rows, cols: (back(r, rows), back(c, cols)),
        lambda r, c, rows, cols: (back(r, rows), c),
        lambda r, c, rows, cols: (r, back(c, cols)),
        lambda r, c, rows, cols: (r % rows, c % cols),
    ]
    flat_wraps: list[Landing] = [
        lambda r, c, rows, cols: divmod(r * cols + c, cols),
        lambda r, c, rows, cols: divmod(back(r * cols + c, rows * cols), cols),
    ]
    if any(explains(evidence, steps, landing) for landing in wraps):
        return Diagnosis("wraps", "Cells on one edge count mines on the opposite edge. What does index `-1` mean?")
    if any(explains(evidence, steps, landing) for landing in flat_wraps):
        return Diagnosis(
            "flat_index_wraps",
            "The end of one row counts mines at the start of the next. Cells that are next to each other in "
            "reading order are not always neighbors.",
        )
    if any(skips(evidence, edges) for edges in ([0], [-1], [0, -1])):
        return Diagnosis("border_skipped", "Cells on the border never get a count. Where do your loops start and stop?")
    one_mine_shows_it = len(holding(evidence.shown.args[0], "m")) == 1
    if one_mine_shows_it and evidence.always(lambda trial: misses_only_border_mines(trial, steps)):
        return Diagnosis(
            "off_by_one",
            "Some mines on the border are never seen, and the rest is right. Try your edge tests by hand on the "
            "first and the last index: is one of them too strict?",
        )
    return None


def skips(evidence: Evidence, ends: list[int]) -> bool:
    """Whether the first or last rows, columns or both are left as they began, and all else is right."""

    def skipped(trial: Trial, axes: list[int]) -> bool:
        size = shape(trial)
        edge = {cell for cell in all_cells(size) if any(cell[a] == end % size[a] for a in axes for end in ends)}
        untouched = all(trial.actual[r][c] in (0, "_", None) for r, c in edge & holding(trial.args[0], "_"))
        return untouched and set(errors(trial)) <= edge

    return any(all(skipped(trial, axes) for trial in evidence.trials) for axes in ([0], [1], [0, 1]))


def border_mines(trial: Trial) -> set[Cell]:
    rows, cols = shape(trial)
    return {(r, c) for r, c in holding(trial.args[0], "m") if r in (0, rows - 1) or c in (0, cols - 1)}


def misses_only_border_mines(trial: Trial, steps: Neighborhood) -> bool:
    border = border_mines(trial)
    return all(
        trial.args[0][r][c] == "_"
        and isinstance(trial.actual[r][c], int)
        and 0 < trial.expected[r][c] - trial.actual[r][c] <= len(border & set(around((r, c), shape(trial), steps)))
        for r, c in errors(trial)
    )


def overreach(evidence: Evidence) -> Diagnosis | None:
    """Whether an IndexError comes from looking past the last row or column."""
    if not isinstance(evidence.shown.outcome.error, IndexError):
        return None
    looked = evidence.subject.bad_index(["m__", "___", "_m_"]) == 3
    # An answer that adds from each mine reaches past its own grid instead, but only from a mine on the far edges.
    added = evidence.right_on(lambda t: holding(t.args[0], "m") and not border_mines(t))
    added = added and all(not trial.right for trial in evidence.trials if trial.args[0] == [["_", "_"], ["_", "m"]])
    if looked or added:
        return BOUND_MISSING
    return None
