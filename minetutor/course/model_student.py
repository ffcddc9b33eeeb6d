"""The `check` that `minelib verify` puts in a notebook's kernel, to give the model answers."""

import sys

from minetutor.checking.answer_code import Kept, revive
from minetutor.checking.exercise import Exercise
from minetutor.checking.model_answer import model_code
from minetutor.checking.trials import Function
from minetutor.checking.verdict import Verdict
from minetutor.student import record, tutor
from minetutor.student.catalog import find, key_of


class ModelAnswerFails(Exception):
    """An exercise's model answer does not pass its own check."""


def check(name: str | Exercise, function: Function) -> Verdict:
    """Replace a function that is the student's to write with the model answer, and check that.

    A function is the student's to write if it is named for its exercise, or is not attempted.
    Any other function may be meant to fail.
    """
    exercise = find(name, record.current().folder)
    function_name = getattr(function, "__name__", "")
    verdict = tutor.check(exercise, function)
    is_to_write = function_name == exercise.name or verdict.status == "not attempted"
    if not exercise.solution or not is_to_write:
        return verdict

    is_from_the_kit = key_of(exercise) == exercise.name
    if is_from_the_kit:  # The kit's answers are pasted in as `solution` shows them.
        model = revive(Kept(exercise.name, model_code(exercise)))
    else:
        model = exercise.solution
    notebook_names = vars(sys.modules["__main__"])
    notebook_names[function_name] = model

    verdict = tutor.check(exercise, model)
    if not verdict.passed or verdict.mistake:
        opening = f"The model answer of {exercise.name} fails its own check."
        sentences = [opening, verdict.summary, verdict.details, verdict.advice]
        raise ModelAnswerFails(" ".join(sentences))
    return verdict
