"""The student whom `minelib verify` sends through a course. It runs in the kernel, and gives the model answers."""

import sys

from minetutor.checking.answer_code import Kept, revive
from minetutor.checking.exercise import Exercise
from minetutor.checking.model_answer import model_code
from minetutor.checking.trials import Function
from minetutor.checking.verdict import Verdict
from minetutor.student import record, tutor
from minetutor.student.catalog import find, key_of


class ModelAnswerFails(Exception):
    pass


def check(name: str | Exercise, function: Function) -> Verdict:
    """Put the model answer in the place of a function that is the student's to write, and check that.

    That is one which is named for its exercise, or not attempted. Any other may be meant to fail.
    """
    exercise, own_name = find(name, record.current().folder), getattr(function, "__name__", "")
    verdict = tutor.check(exercise, function)
    if not exercise.solution or (own_name != exercise.name and verdict.status != "not attempted"):
        return verdict
    is_kits = key_of(exercise) == exercise.name  # Those are pasted in as `solution` shows them.
    model = revive(Kept(exercise.name, model_code(exercise))) if is_kits else exercise.solution
    vars(sys.modules["__main__"])[own_name] = model
    verdict = tutor.check(exercise, model)
    if not verdict.passed or verdict.mistake:
        reasons = verdict.summary, verdict.details, verdict.advice
        raise ModelAnswerFails(" ".join([f"The model answer of {exercise.name} fails its own check.", *reasons]))
    return verdict
