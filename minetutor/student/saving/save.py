"""`save_answers`, which writes a student's answers to a file that is theirs to keep."""

import inspect
import sys
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path

from minetutor.checking.definitions import CannotKeep
from minetutor.checking.exercise import Exercise
from minetutor.checking.model_answer import model_function
from minetutor.checking.trials import Function
from minetutor.student import record
from minetutor.student.catalog import find, key_of
from minetutor.student.past_answers import Version, best_version, changed_helpers, function_in
from minetutor.student.record import Entry
from minetutor.student.saving.copies import KIT
from minetutor.student.saving.script import OURS, Answer, Script
from minetutor.student.saving.stamp import is_unedited, stamped
from minetutor.student.tutor import history_of
from minetutor.tracing.nesting import refusing_nesting
from mineview.safe_files import write_students_file
from mineview.wording import brief

EXAMPLE = 'save_answers("mine.py", "first_exercise", "second_exercise")'
LINE_WIDTH = 72


def save_answers(path: str | PathLike[str], *names: str | Exercise | Function) -> None:
    """Write your answers to these exercises, with their helpers, as one plain Python file.

    Ours stands in, marked as ours, for any that you have not passed. Name an answer before those
    that call it. A function of the notebook can be given too, without quotes, and one that is
    called `main` is what the file runs. A file that you have edited is never saved over.

    >>> from minetutor import Exercise, check
    >>> size = Exercise("size", abs, cases=[-2])
    >>> verdict = check(size, abs)
    >>> save_answers("mine.py", size)
    Saved mine.py.
    Yours: size.
    """
    file = require_python_file(path, names)
    folder = record.current().folder
    exercises = []
    functions = []
    for name in names:
        if isinstance(name, str | Exercise):
            exercises.append(find(name, folder))
        else:
            functions.append(require_named(name))
    with refusing_nesting("save_answers"):  # or an answer could read ours from the file
        answers = answers_to(exercises)
    answer_names = [answer.name for answer in answers]
    function_names = [function.__name__ for function in functions]
    require_different(answer_names + function_names)

    try:
        script = Script(answers, functions)
        objection = write_unless_edited(file, script.file_text(file.name), answers)
    except CannotKeep as reason:
        raise ValueError(f"{path} cannot be written, because {reason}.") from None
    except OSError as error:
        raise ValueError(f"{path} cannot be written: {error.strerror}.") from None

    if objection:
        say(f"{path} is left as it is, because {objection}. To save a new one, give another name.")
    else:
        report(str(path), answers, script.needs())


def require_python_file(path: str | PathLike[str], names: Sequence[object]) -> Path:
    if not isinstance(path, str | PathLike) or Path(path).suffix != ".py" or not names:
        raise ValueError(
            f"save_answers needs the name of a .py file, and then what to put in it: {EXAMPLE}"
        )
    module = Path(path).stem
    if module in sys.stdlib_module_names or module in KIT:
        raise ValueError(f"{path} would hide the module `{module}`. Choose another name.")
    return Path(path)


def require_named(function: Function) -> Function:
    if not inspect.isfunction(inspect.unwrap(function)) or not function.__name__.isidentifier():
        raise TypeError(
            "save_answers takes names of exercises and functions that are written with `def`, "
            f"one by one, but was given {brief(function)}."
        )
    return function


def require_different(names: Sequence[str]) -> None:
    for name in names:
        if not name.isidentifier():
            raise ValueError(f"{name!r} cannot be saved, since no function can have that name.")
        if names.count(name) > 1:
            raise ValueError(f"save_answers was given {name} twice. Leave one of them out.")


def answers_to(exercises: Sequence[Exercise]) -> list[Answer]:
    """The student's answer to each exercise, or else ours."""
    passes = [entry for entry in record.current().entries() if entry.verdict == "right"]
    answers = []
    for exercise in exercises:
        best = best_version(exercise)
        for note in notes_on(exercise, best):
            say(note)
        versions = versions_of(exercise, passes)
        answers.append(Answer(exercise.name, best.function, best.is_yours, versions))
    return answers


def notes_on(exercise: Exercise, best: Version) -> list[str]:
    """Each way in which the version to be saved is not the one that the student may expect."""
    if not best.is_yours:
        return [best.trouble] if best.trouble else []
    notes = changed_helpers(exercise, best.function)
    latest = history_of(exercise, record.current()).attempts[-1]
    if latest.verdict != "right":
        notes.append(f"Your latest {exercise.name} did not pass, so this is the last one that did.")
    return notes


def versions_of(exercise: Exercise, passes: Sequence[Entry]) -> list[Function]:
    """The model answer, and each of the student's that has ever passed and still runs."""
    versions = [exercise.solution, model_function(exercise)]
    key = key_of(exercise)
    by_code = {entry.code: entry for entry in passes if entry.exercise == key}
    for attempt in by_code.values():
        with suppress(Exception):
            versions.append(function_in(attempt))
    return [version for version in versions if version]


def write_unless_edited(file: Path, code: str, answers: Sequence[Answer]) -> str:
    """Write the file, and return "". If that would lose something, return what instead."""
    old_text = file.read_text(encoding="utf-8", errors="replace") if file.exists() else ""
    objection = objection_to_replacing(old_text, answers)
    new_text = stamped(code)
    if not objection and new_text != old_text:
        write_students_file(file, new_text.encode())
    return objection


def objection_to_replacing(old_text: str, answers: Sequence[Answer]) -> str:
    """What would be lost with a file that has this text, or "" if nothing would."""
    if old_text and not is_unedited(old_text):
        return "it has been edited"
    for answer in answers:
        name = answer.name
        was_yours = f"\ndef {name}(" in old_text and OURS.format(name) not in old_text
        if was_yours and not answer.is_yours:
            return f"it has your {name}, which this notebook's record does not"
    return ""


def report(path: str, answers: Sequence[Answer], needs: Sequence[str]) -> None:
    """Say what the file has."""
    yours = [answer.name for answer in answers if answer.is_yours]
    ours = [answer.name for answer in answers if not answer.is_yours]
    print(f"Saved {path}.")
    if yours:
        say(f"Yours: {', '.join(yours)}.")
    if ours:
        say(f"Ours, standing in for yours: {', '.join(ours)}.")
    if needs:
        say(f"It runs only where Python has {' and '.join(needs)}, which your code uses.")


def say(sentence: str) -> None:
    print(textwrap.fill(sentence, LINE_WIDTH, break_long_words=False, break_on_hyphens=False))
