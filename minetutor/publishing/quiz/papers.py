"""A quiz: which generators it uses, and the questions that have been drawn from them.

It is stored with its questions in full, so a paper that has been made outlasts any change to its generator.
"""

import hmac
import json
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from string import ascii_uppercase
from typing import Any

from minetutor.student.asking.generator import Generator
from minetutor.student.asking.question import Question
from mineview.pictures.panel import Panel

POOL = 20  # variants of each question, for an LMS
MOST_TRIES = 200  # to draw a question that differs from some others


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
    within: float
    replies: dict[str, str]
    reason: str

    @classmethod
    def of(cls, question: Question) -> "Item":
        def text(answer: Any) -> str:
            return answer if isinstance(answer, str) else f"{answer:.10g}"

        panel = question.panel() if question.symbols else None
        board, alt = (panel.svg(32, 1, False)[0], in_words(panel)) if panel else ("", "")
        replies = {text(wrong): reply for wrong, reply in question.replies.items()}
        asked = question.name, question.prompt, question.listing(), board, alt, list(question.choices)
        return cls(*asked, text(question.answer), question.within, replies, question.reason)

    @property
    def asked(self) -> tuple[str, ...]:
        return self.prompt, self.code, self.alt

    def written(self, answer: str) -> str:
        """What a student writes in the box for this answer."""
        return ascii_uppercase[self.choices.index(answer)] if self.choices else answer


def in_words(panel: Panel) -> str:
    words = {"*": "mine", "_": "clear", "-": "hidden", "F": "flag"}
    rows = (f"Row {n}: {', '.join(words.get(x, x) for x in row)}." for n, row in enumerate(panel.symbols))
    outlined = ", ".join(str(cell) for cell in [*panel.mark, panel.focus] if cell)
    size = "A board of {} rows and {} columns.".format(*panel.shape)
    return " ".join([size, *rows, outlined and f"Outlined: {outlined}."]).strip()


@dataclass
class Paper:
    number: int  # if it has no name on it, and otherwise 0
    student: str  # their id on the roster
    name: str
    code: str
    items: list[Item]


@dataclass
class Quiz:
    name: str
    topics: list[str]
    generators: list[str]  # the key of each question's
    pools: list[list[Item]] = field(default_factory=list)
    papers: dict[str, Paper] = field(default_factory=dict)  # by what each was drawn for
    version: int = 1

    def as_bytes(self) -> bytes:
        return json.dumps(self, default=vars).encode()

    @classmethod
    def read(cls, content: bytes) -> "Quiz":
        quiz = cls(**json.loads(content))
        data: Any = vars(quiz)
        quiz.pools = [[Item(**item) for item in pool] for pool in data["pools"]]
        quiz.papers = {
            key: Paper(**paper | {"items": [Item(**item) for item in paper["items"]]})
            for key, paper in data["papers"].items()
        }
        return quiz


@dataclass
class Dealer:
    """Draws a quiz's questions. Each depends only on the secret, the quiz's name and what it is drawn for."""

    secret: bytes
    name: str
    known: dict[str, Generator]

    def seed(self, *purpose: object) -> bytes:
        return hmac.digest(self.secret, json.dumps([self.name, *purpose]).encode(), "sha256")

    def choose(self, keys: list[str], count: int) -> list[str]:
        """Every paper has the same kinds of question, spread evenly over the topics and the skills."""
        chosen, used = list[str](), Counter[object]()
        shuffled = sorted(keys, key=lambda key: self.seed("choice", key))
        for _ in range(count):
            traits = {key: (key, (self.known[key].topic,), (0, self.known[key].skill)) for key in shuffled}
            chosen.append(min(shuffled, key=lambda key: [used[trait] for trait in traits[key]]))
            used.update(traits[chosen[-1]])
        return sorted(chosen, key=keys.index)

    def another(self, key: str, others: list[Item], *purpose: object) -> Item | None:
        if key not in self.known:
            raise ValueError(f"{self.name} uses the generator {key}, which is not here. Does it need --lessons?")
        rng, taken = Random(self.seed(*purpose)), {other.asked for other in others}
        try:
            items = (Item.of(self.known[key].draw(rng)) for _ in range(MOST_TRIES))
            return next((item for item in items if item.asked not in taken), None)
        except Exception as error:
            raise ValueError(f"the generator {key} failed. {type(error).__name__}: {error}") from None

    def items(self, keys: list[str], *purpose: object) -> list[Item]:
        """A question from each of these generators, with no two alike."""
        items: list[Item] = []
        for number, key in enumerate(keys):
            if not (item := self.another(key, items, *purpose, number)):
                raise ValueError(f"the generator {key} has too few different questions; a quiz needs {POOL}.")
            items.append(item)
        return items

    def pools(self, keys: list[str]) -> list[list[Item]]:
        """No variant is in two pools, so an LMS cannot ask it twice."""
        drawn = {key: iter(self.items([key] * POOL * keys.count(key), "pool", key)) for key in dict.fromkeys(keys)}
        return [[next(drawn[key]) for _ in range(POOL)] for key in keys]

    def paper(self, keys: list[str], sitter: str) -> tuple[str, list[Item]]:
        """Its code, and its questions."""
        return self.seed("code", sitter).hex()[:8].upper(), self.items(keys, "paper", sitter)
