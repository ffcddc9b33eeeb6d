"""The teaching staff of the Minesweeper lessons: it checks answers, explains mistakes and gives hints."""

from minetutor.checking.exercise import Exercise
from minetutor.tutor import check, hint, progress, solution

__all__ = ["Exercise", "check", "hint", "progress", "solution"]
