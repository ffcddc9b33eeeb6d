"""The teaching staff of the Minesweeper lessons: it checks answers, explains mistakes and remembers progress."""

from minetutor.bots.running import league
from minetutor.checking.exercise import Exercise
from minetutor.student.asking.ask import ask
from minetutor.student.asking.generator import generator
from minetutor.student.asking.question import Question
from minetutor.student.progress import progress
from minetutor.student.tutor import check, hint, my_answer, solution
from minetutor.student.watching.watch import watch

__all__ = [
    "Exercise",
    "Question",
    "ask",
    "check",
    "generator",
    "hint",
    "league",
    "my_answer",
    "progress",
    "solution",
    "watch",
]
