"""Questions from a seed, for practice and for a quiz."""

from collections.abc import Callable
from random import Random

from minetutor.checking.declaring import declare
from minetutor.student.asking.question import Clash, Question

QuestionMaker = Callable[[Random], Question | None]

MOST_DRAWS = 20_000  # for one question


class Generator:
    """A function that makes questions, with its topic and skill. See `generator`."""

    def __init__(self, make: QuestionMaker, topic: str, skill: str) -> None:
        self.make = make
        self.topic = topic
        self.skill = skill
        self.name = make.__name__
        self.file = declare("generator", self)

    def __repr__(self) -> str:
        return f"<generator {self.name}>"

    def draw(self, rng: Random) -> Question:
        """A question, with its choices shuffled."""
        question = first_accepted(self.make, rng)
        question.choices = rng.sample(list(question.choices), len(question.choices))
        return question


def first_accepted(make: QuestionMaker, rng: Random) -> Question:
    """The first draw that a function accepts, and on which each mistake has its own answer."""
    for _ in range(MOST_DRAWS):
        try:
            question = make(rng)
        except Clash:
            continue
        if question is None:
            continue
        if not isinstance(question, Question) or question.is_about_cells:
            raise ValueError(
                f"{make.__name__} must return a Question whose answer is a number or a choice."
            )
        return question
    raise ValueError(
        f"{make.__name__} rejected {MOST_DRAWS:,} draws in a row. "
        "Do two of its mistakes always agree?"
    )


def generator(topic: str, skill: str = "") -> Callable[[QuestionMaker], Generator]:
    """Declares a function from an `rng` to a Question, or to None for a draw too easy or too hard.

    `ask` and `minelib quiz` know it by its own name and by its topic's. A quiz is spread over the
    topics and skills.

    >>> from random import Random
    >>> from minetutor import Question
    >>> @generator("sums")
    ... def doubling(rng):
    ...     n = rng.randrange(10)
    ...     mistakes = [(n * n, "That is its square.")]
    ...     return Question("Doubling", f"What is twice {n}?", n + n, mistakes=mistakes)
    >>> doubling.draw(Random(2)).prompt  # This seed begins with 0, where the mistake cannot show.
    'What is twice 1?'
    """
    if not isinstance(topic, str):
        raise TypeError('A generator needs a topic, as in @generator("counting").')
    return lambda make: Generator(make, topic, skill)
