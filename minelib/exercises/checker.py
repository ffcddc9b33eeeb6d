"""`check`, `hint`, `solution` and `progress`: all that a student calls."""

import ast
import copy
import difflib
import inspect
import random
import textwrap
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module

import minelib
from minelib.exercises.exercise import Exercise
from minelib.exercises.trials import Function, Subject
from minelib.exercises.values import brief
from minelib.exercises.verdict import Note, Verdict

__all__ = ["Exercise", "check", "hint", "progress", "solution"]

LESSONS = {
    "01 · Counting": "counting",
    "02 · Neighborhoods": "neighborhoods",
    "03 · Placement": "placement",
    "04 · Cascade": "cascade",
    "05 · Your game": "your_game",
    "06 · Fairness": "fairness",
    "07 · Deduction": "deduction",
    "08 · At scale": "at_scale",
}
CATALOG: dict[str, list[Exercise]] = {
    title: import_module(f"minelib.exercises.lessons.{module}").EXERCISES for title, module in LESSONS.items()
}
BY_NAME = {exercise.name: exercise for lesson in CATALOG.values() for exercise in lesson}

latest: dict[str, Verdict] = {}  # These last as long as the kernel does.
hints_given: Counter[Exercise] = Counter()


def find(name: str | Exercise) -> Exercise:
    if isinstance(name, Exercise):
        return name
    if not isinstance(name, str):
        example = getattr(name, "__name__", "count_cardinal")
        raise TypeError(f'The exercise\'s name goes first, in quotes, like "{example}".')
    if name not in BY_NAME:
        [nearest] = difflib.get_close_matches(name.lower(), BY_NAME, n=1, cutoff=0)
        raise ValueError(f"There is no exercise called {name!r}. Did you mean {nearest!r}?")
    return BY_NAME[name]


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
    """Try a function on many inputs. The verdict shows the smallest that goes wrong, and the likely mistake."""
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
    """The next hint for an exercise. After the last, all of them again."""
    exercise = find(name)
    notes = [f"**Hint {n} of {len(exercise.hints)}.** {text}" for n, text in enumerate(exercise.hints, 1)]
    hints_given[exercise] += 1
    if hints_given[exercise] <= len(notes):
        return Note(notes[hints_given[exercise] - 1])
    argument = f'"{name}"' if isinstance(name, str) else "..."
    return Note("\n\n".join([*notes, f"There are no more hints. `solution({argument})` shows a model answer."]))


def solution(name: str | Exercise) -> Note:
    """A model answer, with its reasoning."""
    exercise = find(name)
    return Note(f"```python\n{model_code(exercise)}```\n\n{exercise.reasoning}".strip())


def model_code(exercise: Exercise) -> str:
    """The model answer as a student would write it: under its own name, with its imports and no annotations."""
    model = exercise.solution
    if model is None:
        return f"# {exercise.name} has no model answer to show.\n"
    source = f"# Python did not keep the source of {exercise.name}'s model answer.\n"
    with suppress(OSError, TypeError, SyntaxError):
        source = textwrap.dedent(inspect.getsource(model))
        tree = ast.parse(source).body[0]
        if isinstance(tree, ast.FunctionDef) and model.__module__.startswith("minelib."):
            names = sorted({n.id for line in tree.body for n in ast.walk(line) if isinstance(n, ast.Name)})
            imports = [import_line(name, model.__globals__[name]) for name in names if name in model.__globals__]
            header = f"def {exercise.name}({', '.join(inspect.signature(model).parameters)}):\n"
            body = "".join(source.splitlines(keepends=True)[tree.body[0].lineno - 1 :])
            source = "".join(sorted(imports)) + "\n\n" * bool(imports) + header + body
    return source


def import_line(name: str, value: object) -> str:
    if inspect.ismodule(value):
        package, _, module = value.__name__.rpartition(".")
        return f"from {package} import {module}\n" if package else f"import {module} as {name}\n"
    return f"from {'minelib' if name in minelib.__all__ else value.__module__} import {name}\n"


def progress() -> Note:
    """The latest verdict on each exercise, for the lessons that have been checked since the kernel started."""
    lessons = {title: [exercise.name for exercise in lesson] for title, lesson in CATALOG.items()}
    lessons["Other exercises"] = [name for name in latest if name not in BY_NAME]
    reports = []
    for title, names in lessons.items():
        if any(name in latest for name in names):
            statuses = {name: latest[name].status if name in latest else "not attempted" for name in names}
            lines = [f"- `{name}`: {'**passed**' if s == 'right' else s}" for name, s in statuses.items()]
            passed = list(statuses.values()).count("right")
            reports.append("\n".join([f"**{title}: {passed} of {len(names)} passed**\n", *lines]))
    return Note("\n\n".join(reports) or "Nothing has been checked since this notebook's kernel started.")
