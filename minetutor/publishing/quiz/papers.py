"""A quiz: which generators it uses, and the questions that have been drawn from them.

A quiz is stored with its questions in full, so a paper that has been made outlasts any change to
its generator. The names of these classes' fields are the keys in quiz.json, where a paper's items
are not packed.
"""

import json
import zlib
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Any, BinaryIO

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
    packed_items: bytes  # compressed, so that a large class takes little memory
    ids: list[str] = field(default_factory=list)  # all that the roster knew the student by
    source: str = ""  # the kind of roster. An earlier release stored neither this nor the ids.

    @property
    def items(self) -> list[Item]:
        return items_from(json.loads(zlib.decompress(self.packed_items)))

    def as_json(self) -> str:
        fields = {
            "number": self.number,
            "student": self.student,
            "name": self.name,
            "code": self.code,
            "items": self.items,
        }
        if self.source:
            fields |= {"ids": self.ids, "source": self.source}
        return json.dumps(fields, default=vars)


def packed(items: list[Item]) -> bytes:
    return zlib.compress(json.dumps(items, default=vars).encode())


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

    def write(self, file: BinaryIO) -> None:
        """Write the quiz as JSON, a paper at a time."""
        without_papers = json.dumps({**vars(self), "papers": {}}, default=vars)
        start, _, end = without_papers.rpartition("{}")
        file.write(start.encode() + b"{")
        for i, (label, paper) in enumerate(self.papers.items()):
            comma = ", " if i else ""
            file.write(f"{comma}{json.dumps(label)}: {paper.as_json()}".encode())
        file.write(b"}" + end.encode())

    @classmethod
    def read(cls, content: str) -> "Quiz":
        """The quiz that `write` gave this content for."""
        stored = json.loads(content, object_hook=paper_or_fields)
        quiz = cls(**stored)
        quiz.pools = [items_from(pool) for pool in stored.get("pools", [])]
        if not all(isinstance(paper, Paper) for paper in quiz.papers.values()):
            raise ValueError("A paper has no items.")
        return quiz


def paper_or_fields(fields: dict[str, Any]) -> Any:
    """One of the objects in quiz.json. A paper is packed as soon as it has been read."""
    if not isinstance(fields.get("items"), list):
        return fields
    items = items_from(fields.pop("items"))
    return Paper(**fields, packed_items=packed(items))


def items_from(stored: list[dict[str, Any]]) -> list[Item]:
    return [Item(**fields) for fields in stored]
