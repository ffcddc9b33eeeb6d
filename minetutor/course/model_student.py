"""The `check` that `minelib verify` puts in a notebook's kernel, to give the model answers."""

import sys

from minetutor.checking.exercise import Exercise
from minetutor.checking.model_answer import model_function
from minetutor.checking.trials import Function
from minetutor.checking.verdict import Verdict
from minetutor.student import record, tutor
from minetutor.student.catalog import find


class ModelAnswerFails(Exception):
    """An exercise's model answer does not pass its own check."""


def check(name: str | Exercise, function: Function) -> Verdict:
    """Replace a function that is the student's to write with the model answer, and check that."""
    exercise = find(name, record.current().folder)
    function_name = getattr(function, "__name__", "")
    verdict = tutor.check(exercise, function)
    model = model_function(exercise)
    if not model or not tutor.is_to_write(exercise, function, verdict):
        return verdict

    notebook_names = vars(sys.modules["__main__"])
    notebook_names[function_name] = model

    verdict = tutor.check(exercise, model)
    if not verdict.passed or verdict.mistake:
        opening = f"The model answer of {exercise.name} fails its own check."
        sentences = [opening, verdict.summary, verdict.details, verdict.advice]
        raise ModelAnswerFails(" ".join(sentences))
    return verdict
