"""The engine of the course: it checks answers, explains mistakes and remembers progress.

It knows no lesson. The exercises and questions are in notebooks/tasks, and the game is `minelib`.

A student calls `check`, `hint`, `solution`, `my_answer`, `yours`, `save_answers`, `ask`, `watch`,
`progress` and `league`. An instructor declares an `Exercise`, a `Scaffold`, a `Counterexample`, a
`Question` or a `generator`.

Start reading at `check` in student/tutor.py, and follow it into checking/exercise.py.

tracing     runs a student's function once, and keeps what it did.
checking    tries an answer on an exercise's cases, and gives the verdict.
explaining  finds one true sentence about why an answer failed.
student     what a student calls, and the record of it.
course      hands a course out, updates it and verifies it.
publishing  makes the site, the decks, the quiz and the class report.
grading     grades coursework, with nbgrader.
bots        the league and its bots.
"""

from minetutor.bots.running import league
from minetutor.checking.exercise import Exercise
from minetutor.checking.kinds import Counterexample, Scaffold
from minetutor.student.asking.ask import ask
from minetutor.student.asking.generator import generator
from minetutor.student.asking.question import Question
from minetutor.student.kernel_note import leave_note
from minetutor.student.past_answers import my_answer, yours
from minetutor.student.progress import progress
from minetutor.student.saving.save import save_answers
from minetutor.student.stored_forms import add_stored_forms
from minetutor.student.tutor import check, hint, solution
from minetutor.student.watching.watch import watch

__all__ = [
    "Counterexample",
    "Exercise",
    "Question",
    "Scaffold",
    "ask",
    "check",
    "generator",
    "hint",
    "league",
    "my_answer",
    "progress",
    "save_answers",
    "solution",
    "watch",
    "yours",
]

leave_note()  # so that `minelib update` leaves this kernel's notebook alone
add_stored_forms()


def __dir__() -> list[str]:
    """The names that the Tab key offers."""
    return __all__
