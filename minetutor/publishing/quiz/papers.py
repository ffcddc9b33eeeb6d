"""A quiz: which generators it uses, and the questions that have been drawn from them.

A quiz is stored with its questions in full, so a paper that has been made outlasts any change to
its generator. The names of these classes' fields are the keys in quiz.json.
"""

import json
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Any

from minetutor.student.asking.question import Question
from mineview.pictures.panel import Panel

PRINTED_CELL_SIZE = 32  # pixels
SYMBOL_WORDS = {"*": "mine", "_": "clear", "-": "hidden", "F": "flag"}


@dataclass
class Item:
    """A question as it is printed."""

    title: str
    prompt: str
    code: str
    board: str  # as SVG, if there is one
    alt: str  # the board in words
    choices: list[str]  # If there are none, the answer is a number.
    answer: str
    within: float  # how far from the answer a number may be
    replies: dict[str, str]  # what each likely wrong answer means
    reason: str

    @classmethod
    def of(cls, question: Question) -> "Item":
        board = ""
        alt = ""
        if question.symbols:
            panel = question.panel()
            board = board_svg(panel)
            alt = board_in_words(panel)
        replies = {answer_text(wrong): reply for wrong, reply in question.replies.items()}
        return cls(
            title=question.name,
            prompt=question.prompt,
            code=question.listing(),
            board=board,
            alt=alt,
            choices=list(question.choices),
            answer=answer_text(question.answer),
            within=question.within,
            replies=replies,
            reason=question.reason,
        )

    @property
    def identity(self) -> tuple[str, ...]:
        """What makes one item the same question as another."""
        return self.prompt, self.code, self.alt

    def written(self, answer: str) -> str:
        """What a student writes in the box for this answer: a choice's letter, or a number."""
        if not self.choices:
            return answer
        return ascii_uppercase[self.choices.index(answer)]


def answer_text(answer: Any) -> str:
    """A choice as it is, or a number to ten significant figures."""
    return answer if isinstance(answer, str) else f"{answer:.10g}"


def board_svg(panel: Panel) -> str:
    """A board as it is printed, with its text at the usual size and no title."""
    drawing, _width = panel.svg(PRINTED_CELL_SIZE, 1, False)
    return drawing


def board_in_words(panel: Panel) -> str:
    """A board for someone who cannot see its picture."""
    rows, cols = panel.shape
    sentences = [f"A board of {rows} rows and {cols} columns."]
    for r, row in enumerate(panel.symbols):
        words = [SYMBOL_WORDS.get(symbol, symbol) for symbol in row]
        sentences.append(f"Row {r}: {', '.join(words)}.")
    outlined = [str(cell) for cell in [*panel.mark, panel.focus] if cell]
    if outlined:
        sentences.append(f"Outlined: {', '.join(outlined)}.")
    return " ".join(sentences)


@dataclass
class Paper:
    """One student's questions."""

    number: int  # if the paper has no name on it, and otherwise 0
    student: str  # their id on the roster
    name: str
    code: str
    items: list[Item]


@dataclass
class Quiz:
    name: str
    topics: list[str]
    generators: list[str]  # the key of each question's generator
    pools: list[list[Item]] = field(default_factory=list)  # the variants of each question
    papers: dict[str, Paper] = field(default_factory=dict)  # by the labels they were drawn for
    version: int = 1

    @property
    def titles(self) -> list[str]:
        """The title of each question."""
        return [pool[0].title for pool in self.pools]

    def as_bytes(self) -> bytes:
        return json.dumps(self, default=vars).encode()

    @classmethod
    def read(cls, content: bytes) -> "Quiz":
        """The quiz that `as_bytes` gave this content for."""
        stored = json.loads(content)
        quiz = cls(**stored)
        quiz.pools = [items_from(pool) for pool in stored.get("pools", [])]
        quiz.papers = {}
        for label, fields in stored.get("papers", {}).items():
            fields["items"] = items_from(fields["items"])
            quiz.papers[label] = Paper(**fields)
        return quiz


def items_from(stored: list[dict[str, Any]]) -> list[Item]:
    return [Item(**fields) for fields in stored]
