"""The kit's own course."""

from minetutor.student.catalog import find, find_question
from minetutor.student.outline import kit_outline

COURSE = kit_outline().parts
LESSONS = [part for part in COURSE if part.notebook[0].isdigit()]  # LESSONS[n] is lesson n.
NOTEBOOK_OF = {name: part.notebook for part in COURSE for name in part.exercises}


def exercise_named(name):
    return find(name, None)


def exercises_of(*parts):
    return [exercise_named(name) for part in parts for name in part.exercises]


def questions_of(part):
    return [find_question(name, None) for name in part.questions]
