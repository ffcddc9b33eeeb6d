"""`check`, `hint`, `solution` and `progress`: all that a student calls."""

import copy
import difflib
import inspect
import random
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from minelib._support.values import brief
from minetutor.checking.exercise import Exercise
from minetutor.checking.model_answer import model_code
from minetutor.checking.trials import Function, Subject
from minetutor.checking.verdict import Note, Verdict
from minetutor.lessons import LESSON_OF, LESSONS, exercise_named

latest: dict[str, Verdict] = {}  # These last as long as the kernel does.
hints_given: Counter[Exercise] = Counter()


def find(name: str | Exercise) -> Exercise:
    if isinstance(name, Exercise):
        return name
    if not isinstance(name, str):
        example = getattr(name, "__name__", "count_cardinal")
        raise TypeError(f'The exercise\'s name goes first, in quotes, like "{example}".')
    if name not in LESSON_OF:
        [nearest] = difflib.get_close_matches(name.lower(), LESSON_OF, n=1, cutoff=0)
        raise ValueError(f"There is no exercise called {name!r}. Did you mean {nearest!r}?")
    return exercise_named(name)


@contextmanager
def repeatable(function: Function) -> Iterator[None]:
    """Start each check from the same state, and leave no trace in `random` or in default arguments."""
    state, defaults = random.getstate(), getattr(function, "__defaults__", None)
    random.seed(0)
    if defaults and inspect.isfunction(function):
        function.__defaults__ = tuple(copy.copy(d) if isinstance(d, list | set | dict) else d for d in defaults)
    try:
        yield
    finally:
        random.setstate(state)
        if defaults and inspect.isfunction(function):
            function.__defaults__ = defaults


def check(name: str | Exercise, function: Function) -> Verdict:
    """Try a function on many inputs. The verdict shows the smallest that goes wrong, and the likely mistake.

    >>> check("total_mines", lambda B: B[0].count("m")).advice
    'Only the first row is counted. When does your function reach `return`?'
    """
    exercise = find(name)
    if not callable(function):
        raise TypeError(
            f"check needs your function itself, but was given {brief(function)}. "
            f'Leave off its parentheses: check("{exercise.name}", {exercise.name})'
        )
    with repeatable(function):
        parameters: tuple[str, ...] = ()
        with suppress(TypeError, ValueError):
            parameters = tuple(inspect.signature(exercise.solution or function).parameters)
        latest[exercise.name] = exercise._verdict(Subject(function, exercise.name, parameters))
    return latest[exercise.name]


def hint(name: str | Exercise) -> Note:
    """The next hint for an exercise. After the last, all of them again.

    >>> hint("total_mines")
    **Hint 1 of 3.** `for row in B:` gives you the rows, one at a time.
    """
    exercise = find(name)
    notes = [f"**Hint {n} of {len(exercise.hints)}.** {text}" for n, text in enumerate(exercise.hints, 1)]
    hints_given[exercise] += 1
    if hints_given[exercise] <= len(notes):
        return Note(notes[hints_given[exercise] - 1])
    argument = f'"{name}"' if isinstance(name, str) else "..."
    return Note("\n\n".join([*notes, f"There are no more hints. `solution({argument})` shows a model answer."]))


def solution(name: str | Exercise) -> Note:
    """A model answer, with its reasoning.

    >>> str(solution("cell_number")).splitlines()[1]
    'def cell_number(row, col, rows, cols):'
    """
    exercise = find(name)
    return Note(f"```python\n{model_code(exercise)}```\n\n{exercise.reasoning}".strip())


def progress() -> Note:
    """The latest verdict on each exercise, for the lessons that have been checked since the kernel started.

    >>> from minetutor import check
    >>> verdict = check("total_mines", lambda B: sum(row.count("m") for row in B))
    >>> "1 of 5 passed" in str(progress())
    True
    """
    lessons = {lesson.title: lesson.names for lesson in LESSONS}
    lessons["Other exercises"] = [name for name in latest if name not in LESSON_OF]
    reports = []
    for title, names in lessons.items():
        if any(name in latest for name in names):
            statuses = {name: latest[name].status if name in latest else "not attempted" for name in names}
            lines = [f"- `{name}`: {'**passed**' if s == 'right' else s}" for name, s in statuses.items()]
            passed = list(statuses.values()).count("right")
            reports.append("\n".join([f"**{title}: {passed} of {len(names)} passed**\n", *lines]))
    return Note("\n\n".join(reports) or "Nothing has been checked since this notebook's kernel started.")
