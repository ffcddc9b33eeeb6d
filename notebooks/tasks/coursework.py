"""The known mistakes in coursework, whose tasks vary those of the lessons.

An instructor may set any task, so each test here compares an answer with that task's own model
answer. `mistakes_for` chooses the tests that apply, from the form of the arguments and the result.
Where a lesson has the same mistake, its name and advice are used with a test from this file.

A test may be given a task or a result of a form that it does not expect. The explainer takes the
TypeError, ValueError or LookupError that follows to mean that the mistake is not there.
"""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from minelib.board import Board
from minelib.grid import EIGHT, MINE, Cell, Shape, around, shape_of
from minetutor.checking.cases import holding, mines_in
from minetutor.checking.comparing import cells_in, in_style_of
from minetutor.checking.mistake import Mistake, recognizes
from minetutor.checking.trials import Evidence, Function, Seed, Trial, fresh
from minetutor.explaining import indexes, typos
from mineview.values import is_cell, is_grid, plain

from .mistakes import cascade, counting, placement

LARGE_BOARD = 500  # cells. On more than this, a recursion that would end can still go too deep.

# The least evidence from which a pattern is named.
FEWEST_SQUARES = 11  # square boards on which an answer is right
FEWEST_NUMBERS = 6  # numbers that are one too large
FEWEST_LOOKS = 4  # times that a mine in one direction is missed

MODEL_SEEDS = 200  # calls of the model's placement, to learn which cells may have a mine
STUDENT_SEEDS = 40  # further calls of a student's placement


# Any task


@recognizes("too_deep")
def too_deep(evidence: Evidence) -> bool:
    """Each cell waits on a call for the next, and Python allows only so many calls.
    A to-do list has no such limit.
    """
    shown = evidence.shown
    if not isinstance(shown.outcome.error, RecursionError):
        return False
    grid = shown.args[0]
    return sum(len(row) for row in grid) > LARGE_BOARD


# This takes the place of the common mistake of that name, since a student may mean to return None.
@recognizes("no_return")
def always_none(evidence: Evidence) -> bool:
    """It returned `None` for every input of this test.
    When does your function reach a `return` with a result?
    """
    return evidence.always(lambda trial: trial.raw is None)


ANY_TASK = [always_none, typos.argument_unused, too_deep]


# Any task on a grid


def reads_too_far(evidence: Evidence) -> bool:
    """Whether the call that is shown crashed on an index past the grid's last row or column."""
    shown = evidence.shown
    if not isinstance(shown.outcome.error, IndexError):
        return False
    index = evidence.subject.bad_index(*shown.args)
    return index is not None and index > 0


def right_without_negative_indexes(evidence: Evidence) -> bool:
    """Whether the call that is shown would be right if a negative index found only empty cells."""
    if evidence.shown.ran_away:
        return False
    return bool(indexes.with_walls(evidence) == evidence.shown.expected)


def right_only_on_squares(evidence: Evidence) -> bool:
    """Whether the answer is right on every square grid, and wrong on most of the others."""
    squares = []
    others = []
    for trial in evidence.trials:
        rows, cols = shape_of(trial.args[0])
        if rows == cols:
            squares.append(trial)
        else:
            others.append(trial)

    if len(squares) < FEWEST_SQUARES or not all(trial.right for trial in squares):
        return False
    wrong = [trial for trial in others if not trial.right]
    return len(wrong) > len(others) / 2


class NumberPair(NamedTuple):
    """A whole number in the model answer's result, and the student's number in its place."""

    wanted: int
    got: int


def number_pairs(trial: Trial) -> list[NumberPair]:
    """The numbers in a result that is a whole number or a dictionary of them, or else none."""
    expected = trial.expected
    actual = trial.actual
    are_dicts = isinstance(expected, dict) and isinstance(actual, dict)
    if are_dicts and expected.keys() == actual.keys():
        pairs = [NumberPair(expected[key], actual[key]) for key in expected]
    else:
        pairs = [NumberPair(expected, actual)]

    for pair in pairs:
        if type(pair.wanted) is not int or type(pair.got) is not int:
            return []
    return pairs


@recognizes("start_counted")
def start_counted(evidence: Evidence) -> bool:
    """Every number is one too large. What should it be for the cell where you start?"""
    pairs = []
    for trial in evidence.trials:
        pairs += number_pairs(trial)
    if len(pairs) < FEWEST_NUMBERS or not number_pairs(evidence.shown):
        return False
    return all(pair.got == pair.wanted + 1 for pair in pairs)


def asks_for_distances(trial: Trial) -> bool:
    """Whether each number that is wanted could be a count of steps from the start to a cell.

    The task is either (grid, row, col) to a dictionary of distances, or (grid, start, goal) to one.
    """
    expected = trial.expected
    if isinstance(expected, dict):
        _, row, col = trial.args
        if expected.get((row, col), 0) != 0:
            return False
        return all(is_cell(key) for key in expected)

    _, start, goal = trial.args
    if not (is_cell(start) and is_cell(goal)):
        return False
    return start != goal or not expected


def is_right_or_too_long(trial: Trial) -> bool:
    """Whether the result is right, or else has distances of which none is too short."""
    if trial.right:
        return True
    pairs = number_pairs(trial)
    return bool(pairs) and all(pair.got >= pair.wanted for pair in pairs)


def has_one_route(trial: Trial) -> bool:
    """Whether the grid is a single row or column."""
    rows, cols = shape_of(trial.args[0])
    return min(rows, cols) == 1


@recognizes("stack_for_queue")
def stack_for_queue(evidence: Evidence) -> bool:
    """It can reach a cell by a detour and keep that longer distance. Which cell does it go on from
    next: the one found last, as a stack does, or the one found first?
    """
    if not all(asks_for_distances(trial) for trial in evidence.trials):
        return False
    return evidence.right_on(has_one_route) and evidence.always(is_right_or_too_long)


ON_A_GRID = [
    counting.bound_missing._replace(test=reads_too_far),
    counting.wraps._replace(test=right_without_negative_indexes),
    counting.only_squares._replace(test=right_only_on_squares),
    start_counted,
    stack_for_queue,
]


# Numbering a board


def has_ordinary_numbers(trial: Trial) -> bool:
    """Whether the result gives each clear cell its count of mines among eight neighbors."""
    if not counting.has_right_shape(trial):
        return False
    B = trial.args[0]
    ordinary = Board(counting.board_shape(trial), mines_in(B)).numbers()
    return all(trial.actual[r][c] == ordinary[r][c] for r, c in holding(B, "_"))


@recognizes("ordinary_numbers")
def ordinary_numbers(evidence: Evidence) -> bool:
    """These are the ordinary eight-neighbor numbers.
    Which cells does this task count as neighbors?
    """
    return evidence.always(has_ordinary_numbers)


def only_mine(trial: Trial) -> Cell | None:
    """The board's mine, if it has exactly one and the result is a grid of the right shape."""
    if not counting.has_right_shape(trial):
        return None
    mines = mines_in(trial.args[0])
    if len(mines) != 1:
        return None
    return mines.pop()


@recognizes("counted_twice")
def counted_twice(evidence: Evidence) -> bool:
    """This board has one mine, and a cell counts it more than once.
    Can two of your steps land on the same cell?
    """
    shown = evidence.shown
    if only_mine(shown) is None:
        return False
    clear = holding(shown.args[0], "_")
    return any(shown.actual[r][c] in range(2, MINE) for r, c in clear)


def misses_by_step(trials: list[Trial]) -> dict[Cell, list[bool]]:
    """For each step, whether a cell missed a board's only mine, each time that it lay that way."""
    misses: dict[Cell, list[bool]] = {step: [] for step in EIGHT}
    for trial in trials:
        mine = only_mine(trial)
        if mine is None:
            continue
        row, col = mine
        for r, c in around(mine, counting.board_shape(trial), EIGHT):
            step = (row - r, col - c)
            is_missed = trial.actual[r][c] == 0 and bool(trial.expected[r][c])
            misses[step].append(is_missed)
    return misses


def counts_too_few(trial: Trial) -> bool:
    """Whether the result is a grid of the right shape, whose wrong numbers are all too small."""
    if not counting.has_right_shape(trial):
        return False
    return all(trial.actual[r][c] < trial.expected[r][c] for r, c in counting.wrong_cells(trial))


def directions_missed(evidence: Evidence) -> dict[str, str] | None:
    """The directions in which a board's only mine is always missed, if it is missed in no other."""
    missed_steps = []
    other_misses = []
    for step, misses in misses_by_step(evidence.trials).items():
        if len(misses) >= FEWEST_LOOKS and all(misses):
            missed_steps.append(step)
        else:
            other_misses += misses

    if not other_misses or any(other_misses):
        return None
    if not counts_too_few(evidence.shown):
        return None
    return counting.directions(missed_steps)


class Edges(NamedTuple):
    """Some of a board's four edges."""

    ends: list[int]  # 0 for the first index, and -1 for the last
    axes: list[int]  # 0 for rows, and 1 for columns

    def include(self, cell: Cell, shape: Shape) -> bool:
        """Whether a cell of a board of this shape lies on one of these edges."""
        for axis in self.axes:
            edge_indexes = [end % shape[axis] for end in self.ends]
            if cell[axis] in edge_indexes:
                return True
        return False


def ignores_mines_on(edges: Edges, trial: Trial, model: Function) -> bool:
    """Whether a board is numbered as the model would number it without the mines on these edges."""
    B, *other_args = trial.args
    shape = counting.board_shape(trial)
    cleared = [list(line) for line in B]
    for row, col in mines_in(B):
        if edges.include((row, col), shape):
            cleared[row][col] = "_"
    numbers = plain(model(cleared, *other_args))
    return all(trial.actual[r][c] == numbers[r][c] for r, c in holding(B, "_"))


@recognizes("off_by_one")
def off_by_one(evidence: Evidence) -> bool:
    """Some mines on the border are never seen, and the rest is right. Try your edge tests by hand
    on the first and the last index: is one of them too strict?
    """
    model = evidence.model
    if model is None or not evidence.always(counting.has_right_shape):
        return False
    for ends in ([0], [-1], [0, -1]):
        for axes in ([0], [1], [0, 1]):
            edges = Edges(ends, axes)
            if all(ignores_mines_on(edges, trial, model) for trial in evidence.trials):
                return True
    return False


NUMBERING = [
    counting.strings,
    counting.mine_marker,
    counting.border_missing,
    ordinary_numbers,
    counting.border_not_counted,
    *ON_A_GRID,
    off_by_one,
    counting.direction_missing._replace(test=directions_missed),
    counted_twice,
]


# A cascade


@recognizes("never_wraps")
def never_wraps(evidence: Evidence) -> bool:
    """It stops at the edges, as on an ordinary board.
    Here the neighbors of an edge cell go on at the far side.
    """
    return evidence.always(lambda trial: trial.actual == cascade.spread(*trial.args))


def with_results_as_sets(trial: Trial) -> Trial:
    """The trial with both results as sets of cells, leaving out any value given to each cell."""
    cells = in_style_of(set(), trial.actual)
    outcome = replace(trial.outcome, value=cells)
    return replace(trial, expected=set(trial.expected), outcome=outcome)


def judged_by_cells(mistake: Mistake) -> Mistake:
    """A mistake in which cells are uncovered, for a result that may also give each cell a value."""

    def test(evidence: Evidence) -> object:
        trials = [with_results_as_sets(trial) for trial in evidence.trials]
        shown = with_results_as_sets(evidence.shown)
        if all(trial.right for trial in trials):
            return False
        return mistake.test(Evidence(evidence.subject, trials, shown))

    return mistake._replace(test=test)


CASCADE = [judged_by_cells(mistake) for mistake in [never_wraps, *cascade.MISTAKES]]


# Placing mines. The last argument of such a task is its random generator.


class ExclusiveRandom(Random):
    """A generator whose `randint` leaves out its upper end, as some students expect it to."""

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b)


def student_layouts(evidence: Evidence, rng_class: type[Random]) -> Iterator[set[Cell] | None]:
    """The student's layout for the call that is shown, with each of many seeds, or else None."""
    request = evidence.shown.args[:-1]
    for seed in range(STUDENT_SEEDS):
        trial = evidence.subject.trial((*request, rng_class(seed)))
        yield cells_in(trial.actual)


def model_layouts(evidence: Evidence) -> list[set[Cell]]:
    """The model answer's layout for the call that is shown, with each of many seeds."""
    assert evidence.model
    request = evidence.shown.args[:-1]
    layouts = []
    for seed in range(MODEL_SEEDS):
        copies = [fresh(argument) for argument in request]
        result = evidence.model(*copies, Random(seed))
        layouts.append(cells_in(plain(result)) or set())
    return layouts


@recognizes("inclusive_end")
def inclusive_end(evidence: Evidence) -> bool:
    """A pick can land one past the end. Which of its two ends can `randint` return?"""
    allowed = set().union(*model_layouts(evidence))
    shown = cells_in(evidence.shown.actual)
    if shown is None or shown <= allowed:
        return False
    layouts = student_layouts(evidence, ExclusiveRandom)
    return all(layout is not None and layout <= allowed for layout in layouts)


def loses_mines(evidence: Evidence) -> bool:
    """Whether the call that is shown places too few mines, and with the best seed just enough."""
    mines = len(model_layouts(evidence)[0])
    shown = cells_in(evidence.shown.actual)
    if not shown or len(shown) >= mines:
        return False
    totals = [len(layout) for layout in student_layouts(evidence, Random) if layout]
    return max(totals, default=0) == mines


PLACING = [inclusive_end, placement.duplicates._replace(test=loses_mines)]


# Choosing the mistakes for a task


def is_numbering(trial: Trial) -> bool:
    """Whether a task on a grid takes a board of 'm' and '_', and returns a grid of that shape."""
    B = trial.args[0]
    if not is_grid(trial.expected) or shape_of(trial.expected) != shape_of(B):
        return False
    return B[0][0] in ("m", "_")


def is_cascade(trial: Trial) -> bool:
    """Whether a task on a grid also takes a row and a column, and returns some cells."""
    click = trial.args[1:]
    return is_cell(click) and bool(cells_in(trial.expected))


def mistakes_for(trial: Trial) -> list[Mistake]:
    """The mistakes that can be made in a task that has this trial, in the order to try them."""
    if not trial.args:
        return ANY_TASK
    if isinstance(trial.args[-1], Random | Seed):
        return [*ANY_TASK, *PLACING]
    if not is_grid(trial.args[0]):
        return ANY_TASK
    if is_numbering(trial):
        return [*ANY_TASK, *NUMBERING]
    if is_cascade(trial):
        return [*ANY_TASK, *CASCADE, *ON_A_GRID]
    return [*ANY_TASK, *ON_A_GRID]
