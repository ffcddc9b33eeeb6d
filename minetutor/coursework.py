"""What a hidden test is written with.

Each assessment compares a student's function with the task's model answer. When an instructor runs
the source notebook itself, the model answer stands in for the student's.
"""

import sys
from collections.abc import Iterable, Sequence
from functools import cache
from random import Random
from typing import Any

from minelib.board import Board
from minelib.grid import Grid
from minetutor.checking import cases as standard
from minetutor.checking.trials import Function
from minetutor.checking.verdict import Note
from minetutor.grading.running.fair_task import FairTask
from minetutor.grading.running.task import Task, answers, models
from minetutor.student.tutor import check

__all__ = ["assess", "assess_fairness", "before_handing_in", "grids", "layouts", "model"]

# A slow way that is right stays far inside the checker's limits on boards of this size.
MOST_CELLS = 40

# Besides the lessons' boards, there is a random one of each shape for each of these counts.
EXTRA_SHAPES = (2, 5), (5, 2), (3, 3), (3, 4), (4, 3), (4, 4), (3, 5)
EXTRA_MINE_COUNTS = 1, 2, 3, 3


@cache
def boards() -> list[Board]:
    """The small boards that hidden tests use: smallest first, and then those with fewest mines."""
    rng = Random(1)
    extra = []
    for rows, cols in EXTRA_SHAPES:
        for mines in EXTRA_MINE_COUNTS:
            extra.append(Board.random(rows, cols, mines, seed=rng.randrange(10**6)))
    distinct = dict.fromkeys([*standard.boards(), *extra])
    small = [board for board in distinct if area(board) <= MOST_CELLS]
    return sorted(small, key=lambda board: (area(board), len(board.mines)))


def area(board: Board) -> int:
    """How many cells a board has."""
    rows, cols = board.shape
    return rows * cols


def layouts() -> list[Grid]:
    """Boards of "m" and "_" from 1×1 to 5×8, smallest first, and always the same.

    >>> layouts()[:2]
    [[['_']], [['m']]]
    """
    return [board.letters() for board in boards()]


def grids() -> list[Grid]:
    """The boards of `layouts` as eight-neighbor numbers, with 9 for a mine.

    >>> grids()[:2]
    [[[0]], [[9]]]
    """
    return [board.numbers() for board in boards()]


def model(name: str) -> Function:
    """The model answer to a task. Its bare name, in a hidden test, means the student's answer."""
    # There are `models` only in the grader. Elsewhere, this is the source notebook being run.
    namespace = models or vars(sys.modules["__main__"])
    found: Function | None = namespace.get(name)
    if not callable(found):
        raise ValueError(
            f"There is no model answer called {name!r}. Give the function's name, in quotes."
        )
    return found


def require_right(task: Task) -> None:
    """Raise an error, unless the answer passes. Outside the grader, the model answer is checked."""
    answer = answers.get(task.name) if models else task.solution
    if not callable(answer):
        raise NameError(f"There is no function called {task.name}.", name=task.name)
    verdict = check(task, answer)
    if not verdict.passed:
        raise AssertionError(verdict)


def assess(
    name: str,
    cases: Iterable[Any],
    *,
    judge: Function | None = None,
    only: Function | None = None,
    mistakes: Sequence[Function] = (),
) -> None:
    """Fail unless the function of this name returns what the model answer does, on every case.

    cases: tuples of arguments, smallest first, since the student is shown the first that fails.
    judge, mistakes: as for an Exercise.
    only: picks out the part of a result that counts.
    """
    task = Task(name, model(name), cases=cases, judge=judge, mistakes=mistakes)
    task.only = only
    require_right(task)


def assess_fairness(name: str, *arguments: Any) -> None:
    """Fail unless `function(*arguments, rng)` makes the model answer's layouts.

    It must make them equally often, and take its randomness from `rng` alone.
    """
    require_right(FairTask(name, model(name), arguments))


def before_handing_in(notebook: str) -> Note:
    """For students: whether the grader will find each answer in the saved notebook.

    Each released notebook ends with this call.
    """
    # It is imported here, since a hidden test has no use for all that it imports.
    from minetutor.grading.preview import preview

    return preview(notebook)
