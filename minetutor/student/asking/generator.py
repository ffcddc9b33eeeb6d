"""Questions from a seed, for practice and for a quiz."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from minetutor.checking.declaring import declare
from minetutor.student.asking.question import Clash, Question

Make = Callable[[Random], Question | None]

MOST_DRAWS = 20_000  # for one question


class Generator:
    """See `generator`."""

    def __init__(self, make: Make, topic: str, skill: str) -> None:
        self.make, self.topic, self.skill, self.name = make, topic, skill, make.__name__
        self.file = declare("generator", self)

    def __repr__(self) -> str:
        return f"<generator {self.name}>"

    def draw(self, rng: Random) -> Question:
        """The first draw that the function accepts, and on which each mistake has an answer of its own."""
        for _ in range(MOST_DRAWS):
            with suppress(Clash):
                if (question := self.make(rng)) is None:
                    continue
                if not isinstance(question, Question) or question.kind not in ("number", "choice"):
                    raise ValueError(f"{self.name} must return a Question whose answer is a number or a choice.")
                question.choices = rng.sample(list(question.choices), len(question.choices))
                return question
        raise ValueError(f"{self.name} rejected {MOST_DRAWS:,} draws in a row. Do two of its mistakes always agree?")


def generator(topic: str, skill: str = "") -> Callable[[Make], Generator]:
    """Declares a function from an `rng` to a Question, or to None for a draw that is too easy or too hard.

    `ask` and `minelib quiz` know it by its own name and by its topic's. A quiz is spread over the topics and skills.

    >>> from random import Random
    >>> from minetutor import Question
    >>> @generator("sums")
    ... def doubling(rng):
    ...     n = rng.randrange(10)
    ...     return Question("Doubling", f"What is twice {n}?", n + n, mistakes=[(n * n, "That is its square.")])
    >>> doubling.draw(Random(2)).prompt  # This seed begins with 0, where the mistake would not show.
    'What is twice 1?'
    """
    if not isinstance(topic, str):
        raise TypeError('A generator needs a topic, as in @generator("counting").')
    return lambda make: Generator(make, topic, skill)
