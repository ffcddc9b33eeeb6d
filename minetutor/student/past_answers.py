"""`my_answer` and `yours`: an answer that has passed, for use in a later cell or lesson."""

import inspect
from contextlib import suppress
from typing import NamedTuple

from minetutor import migrations
from minetutor.checking.answer_code import Kept, revive
from minetutor.checking.definitions import CannotKeep
from minetutor.checking.exercise import Exercise
from minetutor.checking.model_answer import model_function
from minetutor.checking.program import Program
from minetutor.checking.trials import Function
from minetutor.student import record
from minetutor.student.catalog import find, key_of
from minetutor.student.cells import running_shell
from minetutor.student.record import Entry
from minetutor.student.tutor import history_of, stand_ins
from minetutor.tracing.nesting import refusing_nesting
from minetutor.tracing.syntax import globals_read

# What `yours` says when there is no answer. A reading page has its own words for it.
using_ours = "Using our {}, until yours has passed its check."


class Version(NamedTuple):
    """A function that answers an exercise."""

    function: Function
    is_yours: bool
    trouble: str = ""  # why it is not the student's, although theirs has passed


def my_answer(name: str | Exercise) -> Function:
    """Your latest function that passed this exercise, with the helpers that it had then.

    In a course folder, it may have passed in any lesson and on any day.

    >>> from minetutor import Exercise, check
    >>> size = Exercise("size", abs, cases=[-2])
    >>> verdict = check(size, abs)
    >>> my_answer(size)(-5)
    5
    """
    book = record.current()
    exercise = find(name, book.folder)
    entry = history_of(exercise, book).latest_pass
    if entry is None:
        where = "" if book.folder else " in this notebook, which is not in a course folder"
        raise ValueError(f"You have not passed {exercise.name} yet{where}.")

    problem = entry.problem
    if not problem:
        try:
            return function_in(entry)
        except ImportError as error:
            problem = f"it uses something that is no longer there ({error}). Mend it, and check it"
        except Exception as error:
            problem = f"it no longer runs ({type(error).__name__}: {error})"
    raise ValueError(
        f"Your {exercise.name} passed, but it cannot be brought back, because {problem}."
    )


def yours(name: str | Exercise) -> Function:
    """Your latest function that passed this exercise, or ours if there is none. It says which.

    >>> from minetutor import Exercise, check
    >>> size = Exercise("size", abs, cases=[-2])
    >>> yours(size)(-5)
    Using our size, until yours has passed its check.
    5
    >>> verdict = check(size, abs)
    >>> yours(size)(-5)
    Using your size.
    5
    """
    exercise = find(name, record.current().folder)
    with refusing_nesting("yours"):  # or an answer could pass by calling ours
        version = best_version(exercise)
    if version.is_yours:
        print(f"Using your {exercise.name}.", *changed_helpers(exercise, version.function))
    elif version.trouble:
        print(f"Using our {exercise.name}. {version.trouble}")
    else:
        print(using_ours.format(exercise.name))
    return version.function


def best_version(exercise: Exercise) -> Version:
    """The student's latest answer that passed, or else the model answer."""
    try:
        return Version(my_answer(exercise), is_yours=True)
    except ValueError as reason:
        model = model_function(exercise)
        if model is None:
            raise
        if model is not exercise.solution:  # It is a copy, made for this student.
            stand_ins.add(model)
        has_passed = history_of(exercise, record.current()).latest_pass
        return Version(model, is_yours=False, trouble=str(reason) if has_passed else "")


def changed_helpers(exercise: Exercise, answer: Function) -> list[str]:
    """A sentence for each helper that this notebook has changed since it passed this answer."""
    shell = running_shell()
    if not shell or key_of(exercise) not in record.current().checked:
        return []
    if not inspect.isfunction(answer):
        return []
    sentences = []
    for name in sorted(set(globals_read(answer.__code__))):
        then = answer.__globals__.get(name)
        now = shell.user_ns.get(name)
        if not inspect.isfunction(then) or not inspect.isfunction(now) or then is answer:
            continue
        with suppress(CannotKeep):
            if Program().fingerprint(then) != Program().fingerprint(now):
                sentences.append(
                    f"{exercise.name} passed with an earlier {name}. "
                    "To use the new one, run its check again."
                )
    return sentences


def function_in(attempt: Entry) -> Function:
    """The function of an attempt in the record, whichever release wrote it there."""
    code = migrations.runnable_answer(attempt.code)
    return revive(Kept(attempt.function, code))
