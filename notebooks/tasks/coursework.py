"""Mistakes in coursework, whose tasks vary those of the lessons.

An instructor may set any task, so each test here compares an answer with that task's own model answer, and the
shapes of the arguments and the result decide which tests apply. Where a lesson has the mistake, it gives the words.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from random import Random

from minelib.board import Board
from minelib.grid import EIGHT, MINE, Cell, around, shape_of
from minetutor.checking.cases import holding, mines_in
from minetutor.checking.comparing import cells_in, in_style_of
from minetutor.checking.mistake import Mistake, recognizes
from minetutor.checking.trials import Evidence, Seed, Trial, fresh
from minetutor.explaining import indexes, typos
from mineview.values import is_cell, is_grid, plain

from .mistakes import cascade, counting, placement

# Any task


@recognizes("too_deep")
def too_deep(evidence: Evidence) -> bool:
    """Each cell waits on a call for the next, and Python allows only so many calls. A to-do list has no such limit."""
    shown = evidence.shown
    return isinstance(shown.outcome.error, RecursionError) and sum(map(len, shown.args[0])) > 500


@recognizes("no_return")
def always_none(evidence: Evidence) -> bool:
    """It returned `None` for every input of this test. When does your function reach a `return` with a result?"""
    return evidence.always(lambda trial: trial.raw is None)


# Any task on a grid


def reads_too_far(evidence: Evidence) -> bool:
    shown = evidence.shown
    return isinstance(shown.outcome.error, IndexError) and (evidence.subject.bad_index(*shown.args) or 0) > 0


def right_without_negative_indexes(evidence: Evidence) -> bool:
    return not evidence.shown.ran_away and indexes.with_walls(evidence) == evidence.shown.expected


def right_only_on_squares(evidence: Evidence) -> bool:
    squares = [trial for trial in evidence.trials if len(trial.args[0]) == len(trial.args[0][0])]
    oblongs = [trial for trial in evidence.trials if len(trial.args[0]) != len(trial.args[0][0])]
    wrong = sum(not trial.right for trial in oblongs)
    return len(squares) > 10 and all(trial.right for trial in squares) and wrong > len(oblongs) / 2


def distances(trial: Trial) -> list[tuple[int, int]]:
    """Each whole number in a result beside the one expected, if the result has the right form."""
    expected, actual = trial.expected, trial.actual
    if isinstance(expected, dict) and isinstance(actual, dict) and expected.keys() == actual.keys():
        pairs = [(expected[key], actual[key]) for key in expected]
    else:
        pairs = [(expected, actual)]
    return pairs if all(type(number) is int for pair in pairs for number in pair) else []


@recognizes("start_counted")
def start_counted(evidence: Evidence) -> bool:
    """Every number is one too large. What should it be for the cell where you start?"""
    pairs = [pair for trial in evidence.trials for pair in distances(trial)]
    return len(pairs) > 5 and bool(distances(evidence.shown)) and all(got == wanted + 1 for wanted, got in pairs)


def is_a_distance(trial: Trial) -> bool:
    """Whether each number that is wanted could be a count of steps from the start to its cell."""
    _, start, goal = trial.args
    if isinstance(trial.expected, dict):
        return bool(trial.expected.get((start, goal), 0) == 0 and all(map(is_cell, trial.expected)))
    return is_cell(start) and is_cell(goal) and (start != goal or not trial.expected)


@recognizes("stack_for_queue")
def stack_for_queue(evidence: Evidence) -> bool:
    """It is right where there is only one route, but elsewhere it can reach a cell by a detour and keep that longer
    distance. Which cell does it go on from next: the one found last, as a stack does, or the one found first?"""
    return (
        all(map(is_a_distance, evidence.trials))
        and evidence.right_on(lambda trial: min(shape_of(trial.args[0])) == 1)
        and evidence.always(lambda t: t.right or (distances(t) and all(got >= wanted for wanted, got in distances(t))))
    )


# Numbering a board


@recognizes("ordinary_numbers")
def ordinary_numbers(evidence: Evidence) -> bool:
    """These are the ordinary eight-neighbor numbers. Which cells does this task count as neighbors?"""

    def is_ordinary(trial: Trial) -> bool:
        usual = Board(counting.shape(trial), mines_in(trial.args[0])).numbers()
        return counting.fits(trial) and all(trial.actual[r][c] == usual[r][c] for r, c in holding(trial.args[0], "_"))

    return evidence.always(is_ordinary)


@recognizes("counted_twice")
def counted_twice(evidence: Evidence) -> bool:
    """This board has one mine, and a cell counts it more than once. Can two of your steps land on the same cell?"""
    shown = evidence.shown
    if not counting.fits(shown) or len(mines_in(shown.args[0])) != 1:
        return False
    return any(shown.actual[r][c] in range(2, MINE) for r, c in holding(shown.args[0], "_"))


def directions_missed(evidence: Evidence) -> dict[str, str] | None:
    """On the boards with one mine, the steps that should find it and never do."""
    found: dict[Cell, list[bool]] = {step: [] for step in EIGHT}
    for trial in evidence.trials:
        if counting.fits(trial) and len(mines := mines_in(trial.args[0])) == 1:
            [(row, col)] = mines
            for r, c in around((row, col), counting.shape(trial), EIGHT):
                found[row - r, col - c].append(trial.actual[r][c] != 0 or not trial.expected[r][c])
    missed = [step for step, times in found.items() if len(times) > 3 and not any(times)]
    others = [time for step in EIGHT if step not in missed for time in found[step]]
    shown = evidence.shown
    is_shown = counting.fits(shown) and all(
        shown.actual[r][c] < shown.expected[r][c] for r, c in counting.errors(shown)
    )
    return counting.directions(missed) if is_shown and others and all(others) else None


@recognizes("off_by_one")
def off_by_one(evidence: Evidence) -> bool:
    """Some mines on the border are never seen, and the rest is right. Try your edge tests by hand on the
    first and the last index: is one of them too strict?"""

    def is_blind(trial: Trial, ends: list[int], axes: list[int]) -> bool:
        """Whether it numbers a board as the model answer would if the mines along these edges were not there."""
        (B, *rest), size = trial.args, counting.shape(trial)
        seen = [list(row) for row in B]
        for cell in mines_in(B):
            if any(cell[axis] == end % size[axis] for axis in axes for end in ends):
                seen[cell[0]][cell[1]] = "_"
        numbers = plain(evidence.model and evidence.model(seen, *rest))
        return all(trial.actual[r][c] == numbers[r][c] for r, c in holding(B, "_"))

    ways = product(([0], [-1], [0, -1]), ([0], [1], [0, 1]))
    return evidence.always(counting.fits) and any(all(is_blind(t, *way) for t in evidence.trials) for way in ways)


# A cascade


@recognizes("never_wraps")
def never_wraps(evidence: Evidence) -> bool:
    """It stops at the edges, as on an ordinary board. Here the neighbors of an edge cell go on at the far side."""
    return evidence.always(lambda trial: trial.actual == cascade.spread(*trial.args))


def in_the_cells(mistake: Mistake) -> Mistake:
    """A mistake in which cells are uncovered, where the result may also give each of them a value."""

    def as_sets(trial: Trial) -> Trial:
        outcome = replace(trial.outcome, value=in_style_of(set(), trial.actual))
        return replace(trial, expected=set(trial.expected), outcome=outcome)

    def test(evidence: Evidence) -> object:
        cells = Evidence(evidence.subject, list(map(as_sets, evidence.trials)), as_sets(evidence.shown))
        return not all(trial.right for trial in cells.trials) and mistake.test(cells)

    return mistake._replace(test=test)


# Placing mines


class Exclusive(Random):
    """A generator whose `randint` leaves out its upper end, as some students expect it to."""

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b)


def with_other_seeds(evidence: Evidence, kind: type[Random] = Random) -> Iterator[set[Cell] | None]:
    for seed in range(40):
        yield cells_in(evidence.subject.trial((*evidence.shown.args[:-1], kind(seed))).actual)


def fair_layouts(evidence: Evidence) -> list[set[Cell]]:
    arguments = evidence.shown.args[:-1]
    assert evidence.model
    return [cells_in(plain(evidence.model(*map(fresh, arguments), Random(seed)))) or set() for seed in range(200)]


@recognizes("inclusive_end")
def inclusive_end(evidence: Evidence) -> bool:
    """A pick can land one past the end. Which of its two ends can `randint` return?"""
    allowed, shown = set().union(*fair_layouts(evidence)), cells_in(evidence.shown.actual) or set()
    again = with_other_seeds(evidence, Exclusive)
    return not shown <= allowed and all(cells is not None and cells <= allowed for cells in again)


def loses_mines(evidence: Evidence) -> bool:
    mines, shown = len(fair_layouts(evidence)[0]), cells_in(evidence.shown.actual)
    totals = (len(cells or ()) for cells in with_other_seeds(evidence))
    return shown is not None and 0 < len(shown) < mines and max(totals) == mines


ANY = [always_none, typos.argument_unused, too_deep]  # A student may mean to return None.
ON_A_GRID = [
    counting.bound_missing._replace(test=reads_too_far),
    counting.wraps._replace(test=right_without_negative_indexes),
    counting.only_squares._replace(test=right_only_on_squares),
    *(start_counted, stack_for_queue),
]
NUMBERING = [
    *(counting.strings, counting.mine_marker, counting.border_missing, ordinary_numbers, counting.border_not_counted),
    *ON_A_GRID,
    off_by_one,
    counting.direction_missing._replace(test=directions_missed),
    counted_twice,
]
CASCADE = list(map(in_the_cells, [never_wraps, *cascade.MISTAKES]))
PLACING = [inclusive_end, placement.duplicates._replace(test=loses_mines)]


def mistakes_for(trial: Trial) -> list[Mistake]:
    """The mistakes that can be made in a task that has this trial."""
    if not trial.args:
        return ANY
    first = trial.args[0]
    if isinstance(trial.args[-1], Random | Seed):
        return [*ANY, *PLACING]
    if not is_grid(first):
        return ANY
    if is_grid(trial.expected) and shape_of(trial.expected) == shape_of(first) and first[0][0] in ("m", "_"):
        return [*ANY, *NUMBERING]
    if is_cell(trial.args[1:]) and cells_in(trial.expected):
        return [*ANY, *CASCADE, *ON_A_GRID]
    return [*ANY, *ON_A_GRID]
