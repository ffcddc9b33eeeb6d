"""Choosing a quiz's generators, and drawing its questions from them."""

import hmac
import json
from collections import Counter
from dataclasses import dataclass
from random import Random

from minetutor.publishing.quiz.papers import Item
from minetutor.student.asking.generator import Generator

POOL_SIZE = 20  # variants of each question, for an LMS
MOST_TRIES = 200  # to draw a question that differs from some others
CODE_LENGTH = 8  # hexadecimal digits


@dataclass
class QuestionDrawer:
    """Draws a quiz's questions.

    Each draw depends only on the secret, the quiz's name, and a purpose: a few words and numbers
    that say what it is drawn for.
    """

    secret: bytes
    quiz_name: str
    generators: dict[str, Generator]  # by their keys

    def seed(self, *purpose: object) -> bytes:
        message = json.dumps([self.quiz_name, *purpose]).encode()
        return hmac.digest(self.secret, message, "sha256")

    def choose_generators(self, keys: list[str], count: int) -> list[str]:
        """The generator of each question, spread evenly over these keys, topics and skills.

        Every paper has the same kinds of question.
        """
        chosen: list[str] = []
        topics_used: Counter[object] = Counter()
        skills_used: Counter[object] = Counter()

        def uses(key: str) -> tuple[int, int, int]:
            generator = self.generators[key]
            return chosen.count(key), topics_used[generator.topic], skills_used[generator.skill]

        shuffled = sorted(keys, key=lambda key: self.seed("choice", key))
        for _ in range(count):
            least_used = min(shuffled, key=uses)
            chosen.append(least_used)
            generator = self.generators[least_used]
            topics_used[generator.topic] += 1
            skills_used[generator.skill] += 1
        return sorted(chosen, key=keys.index)

    def pools(self, keys: list[str]) -> list[list[Item]]:
        """A pool for each key. No variant is in two pools, so an LMS cannot ask it twice."""
        unused = {}  # the variants from each generator that are not yet in a pool
        for key, pool_count in Counter(keys).items():
            variant_count = POOL_SIZE * pool_count
            unused[key] = self.different_items([key] * variant_count, "pool", key)
        pools = []
        for key in keys:
            pools.append(unused[key][:POOL_SIZE])
            del unused[key][:POOL_SIZE]
        return pools

    def paper_code(self, label: str) -> str:
        """The code that is printed on the paper with this label."""
        return self.seed("code", label).hex()[:CODE_LENGTH].upper()

    def paper_items(self, keys: list[str], label: str) -> list[Item]:
        """The questions on the paper with this label."""
        return self.different_items(keys, "paper", label)

    def different_items(self, keys: list[str], *purpose: object) -> list[Item]:
        """A question from each of these generators, with no two alike."""
        items: list[Item] = []
        for number, key in enumerate(keys):
            rng = Random(self.seed(*purpose, number))
            items.append(self.item_unlike(items, key, rng))
        return items

    def item_unlike(self, others: list[Item], key: str, rng: Random) -> Item:
        """A question from one generator that differs from all these others, or a ValueError."""
        if key not in self.generators:
            raise ValueError(
                f"{self.quiz_name} uses the generator {key}, which is not here. "
                "Does it need --lessons?"
            )
        taken = {other.identity for other in others}
        try:
            for _ in range(MOST_TRIES):
                item = Item.of(self.generators[key].draw(rng))
                if item.identity not in taken:
                    return item
        except Exception as error:
            raise ValueError(
                f"the generator {key} failed. {type(error).__name__}: {error}"
            ) from None
        raise ValueError(
            f"the generator {key} has too few different questions; a quiz needs {POOL_SIZE}."
        )
