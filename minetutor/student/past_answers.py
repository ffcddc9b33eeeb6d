"""`my_answer` and `yours`: an answer that has passed, for use in a later cell or lesson."""

from minetutor import migrations
from minetutor.checking.answer_code import Kept, revive
from minetutor.checking.exercise import Exercise
from minetutor.checking.model_answer import model_function
from minetutor.checking.trials import Function
from minetutor.student import record
from minetutor.student.catalog import find
from minetutor.student.tutor import history_of
from minetutor.tracing.nesting import refusing_nesting

# What `yours` says when there is no answer. A reading page has its own words for it.
using_ours = "Using our {}, until yours has passed its check."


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
            code = migrations.runnable_answer(entry.code)
            return revive(Kept(entry.function, code))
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
    book = record.current()
    exercise = find(name, book.folder)
    with refusing_nesting("yours"):  # or an answer could pass by calling ours
        try:
            function = my_answer(exercise)
            news = f"Using your {exercise.name}."
        except ValueError as reason:
            model = model_function(exercise)
            if model is None:
                raise
            function = model
            news = using_ours.format(exercise.name)
            if history_of(exercise, book).latest_pass:
                news = f"Using our {exercise.name}. {reason}"
    print(news)
    return function
