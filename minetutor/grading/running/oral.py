"""Choosing the question for a student's oral check, and running their own code on it."""

import inspect
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from minelib.grid import shape_of
from minetutor.checking.answer_code import Kept, revive
from minetutor.checking.exercise import Exercise
from minetutor.checking.failures import input_table
from minetutor.checking.trials import Args, Seed, Subject, fresh
from minetutor.checking.verdict import Table, drawable
from minetutor.grading.cells import names_in
from minetutor.grading.running.process import Ended, Process
from minetutor.grading.running.remote import RemoteSubject
from minetutor.grading.running.task import FairTask, answers, draw_layouts, models, once
from mineview.values import is_cell, is_grid, plain
from mineview.wording import brief

FEWEST_CELLS, MOST_CELLS, MOST_PICKS = 8, 16, 4  # for a question that takes a minute by hand


class Question(NamedTuple):
    name: str
    args: Args
    size: int  # cells of its board
    interest: int  # how much there is to its answer


class Dice:
    """Stands in for `rng`, and notes what it gives, so that a student can follow their code by hand."""

    def __init__(self, seed: str) -> None:
        self.rng, self.notes = Random(seed), list[str]()

    def __getattr__(self, name: str) -> Any:
        def method(*args: Any, **options: Any) -> Any:
            call = f"rng.{name}({', '.join(brief(a) if len(brief(a)) < 40 else '...' for a in args)})"
            result = getattr(self.rng, name)(*args, **options)
            self.notes.append(f"{call} {'leaves ' + brief(args[0]) if name == 'shuffle' else 'gives ' + brief(result)}")
            return result

        return method


def candidates(exercise: Exercise) -> list[Question]:
    """The cases of a hidden test that have a board."""
    model = models[exercise.name]

    def questions(cases: tuple[Args, ...]) -> list[Question]:
        found = []
        for args in cases:
            with suppress(Exception):  # A test may check some other function under the task's name.
                if is_grid(args[0]):
                    rows, cols = shape_of(args[0])
                    expected = plain(model(*map(fresh, args))) if rows * cols <= 100 else None
                    if not isinstance(expected, set | dict) or len(expected) > 2:  # A lone cell has nothing to follow.
                        found.append(Question(exercise.name, args, rows * cols, len(set(repr(expected)))))
                elif isinstance(args[-1], Random | Seed):
                    cells = model(*map(fresh, args))
                    [table] = draw_layouts(model, args, {"": plain(cells)})
                    if 2 <= len(cells) <= MOST_PICKS:
                        found.append(Question(exercise.name, args, len(table.grid) * len(table.grid[0]), 0))
        return found

    return once(questions, model, tuple(exercise.all_cases())[: 1 if isinstance(exercise, FairTask) else None])


def oral_question(student: str, exercises: list[Exercise], code: dict[str, str], process: Process) -> dict[str, Any]:
    """A question on one of the functions in `code`, which differs from student to student. Empty if there is none."""
    rng, names = Random(student), list(code)
    rng.shuffle(names)
    for name in names:
        found = [q for exercise in dict.fromkeys(exercises) if exercise.name == name for q in candidates(exercise)]
        small = [q for q in found if FEWEST_CELLS <= q.size <= MOST_CELLS] or sorted(found, key=lambda q: q.size)[:3]
        least = sorted(q.interest for q in small)[len(small) // 2] if small else 0
        with suppress(Exception, Ended):  # If their code cannot be brought back, ask about another function.
            return ask(rng.choice([q for q in small if q.interest >= least]), code[name], student, process)
    return {}


def with_dice(subject: Subject, args: Args, seed: str) -> tuple[Any, str, list[str]]:
    """This runs in the student's process."""
    outcome = subject.run(*map(fresh, args[:-1]), dice := Dice(seed))
    return outcome.value, "" if outcome.returned else outcome.trouble(), dice.notes[:12]


def ask(question: Question, code: str, student: str, process: Process) -> dict[str, Any]:
    name, args, model = question.name, question.args, models[question.name]
    own = name if name in names_in(code) else answers[name].__name__
    subject, notes = RemoteSubject(process.ask(revive, Kept(own, code)), name), list[str]()
    given = list(zip(inspect.signature(model).parameters, args))
    if is_grid(args[0]):
        trial = subject.trial(args)
        boards, given = input_table(trial), given[1:]
        drawn = [Table("Their code returns", trial.actual)] if drawable(trial.actual) else []
        result = trial.raw if isinstance(trial.raw, tuple | dict) else trial.actual
        trouble = "" if trial.outcome.returned else trial.outcome.trouble()
    else:
        (result, trouble, notes), given = subject.inspected(with_dice, args, student), given[:-1]
        if not notes:
            raise ValueError("Its randomness does not come from rng, so it cannot be followed by hand.")
        boards = draw_layouts(model, args, {"The board": set()})
        drawn = draw_layouts(model, args, {"Their code returns": result})
    if isinstance(result, set) and all(map(is_cell, result)):
        result = sorted(result)
    return {
        "name": name,
        "code": code,
        "given": [f"{parameter} = {brief(value)}" for parameter, value in given] + list(map(str, notes)),
        "boards": [table.as_data() for table in boards],
        "answers": [table.as_data() for table in drawn],
        "result": "" if drawn else str(trouble) or brief(result),
    }
