"""`ask`: a question in a notebook."""

import inspect
import sys
from typing import TYPE_CHECKING, Any

from minetutor.student import record
from minetutor.student.asking.generator import Generator
from minetutor.student.asking.question import Question
from minetutor.student.catalog import find_question
from mineview.cell_symbols import CELL_SIZE

if TYPE_CHECKING:
    from minetutor.student.asking.widget import Asking


def ask(question: str | Question | Generator, *follow_up: Any, size: int = CELL_SIZE) -> "Asking":
    """Put a question. The right answer is shown once you have given yours, which is remembered.

    question: a Question or its name. For practice, a generator, its name or its topic gives one
        after another.
    follow_up: pictures, plots, live widgets and paragraphs, or lists of them, to show only then.
        They take the place of any that the question was declared with.

    >>> from minetutor import Question
    >>> ask(Question("corner", "How many neighbors has a corner?", 3))
    How many neighbors has a corner?
    """
    from minetutor.student.asking.widget import Asking, Practice

    book = record.current()
    found = find_question(question, book.folder)
    if isinstance(found, Question):
        return Asking(found, book, size, follow_up or declared_follow_up(found))
    if follow_up:
        raise TypeError("A generator's questions differ, so they cannot have a follow-up.")
    return Practice(found, size)


def declared_follow_up(question: Question) -> tuple[Any, ...]:
    """The follow-up that a question was declared with, made from the notebook's variables."""
    if question.follow_up is None:
        return ()
    variables = vars(sys.modules["__main__"])
    arguments = {}
    for name in inspect.signature(question.follow_up).parameters:
        if name not in variables:
            raise ValueError(f"This question needs `{name}`. Run the cells above it first.")
        arguments[name] = variables[name]
    return (question.follow_up(**arguments),)
