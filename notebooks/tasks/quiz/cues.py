"""Drawing questions whose answers cannot be told by their looks.

Slips have habits. If most of them lose cells, then the longest choice is usually the right one. So
`without_cues` draws a hand of questions, and favors those in which the answer has a rare look.
"""

import re
from collections.abc import Hashable
from functools import wraps
from itertools import combinations, pairwise, starmap
from operator import eq, gt, mul
from random import Random
from typing import Any

from minetutor import Question
from minetutor.student.asking.generator import QuestionMaker, first_accepted

HAND_SIZE = 32  # questions that are drawn, for each one that is asked
GIVEN_NUMBERS = 3  # how many of a prompt's numbers a guess might start from

# The looks of a question's answer, such as ("sum", 0) for the lowest sum. Each has a weight,
# which a tie splits. Weights are whole numbers, so that a seed gives the same on every Python.
Looks = dict[Hashable, int]
WEIGHT = 12


def without_cues(make: QuestionMaker) -> QuestionMaker:
    """Makes a generator give each look to the answer about as often as any other."""

    @wraps(make)
    def make_without_cues(rng: Random) -> Question:
        hand = [first_accepted(make, rng) for _ in range(HAND_SIZE)]
        turns = even_turns([looks_of(question) for question in hand])
        return hand[rng.choice(turns)]

    return make_without_cues


def even_turns(hand: list[Looks]) -> list[int]:
    """Positions in a hand, with repeats, among which the looks are as even as they can be.

    Each turn goes to the question whose looks have come up least in the turns before it.
    """
    overlaps = [[overlap(a, b) for b in hand] for a in hand]
    times_seen = [0] * len(hand)
    turns = []
    for _ in range(4 * len(hand)):
        rarest = times_seen.index(min(times_seen))
        turns.append(rarest)
        times_seen = [seen + more for seen, more in zip(times_seen, overlaps[rarest])]
    return turns


def overlap(a: Looks, b: Looks) -> int:
    """How much two answers have in common."""
    return sum(weight * b[look] for look, weight in a.items() if look in b)


def looks_of(question: Question) -> Looks:
    if question.choices:
        return looks_of_choice(question.answer, list(question.choices))
    return looks_of_number(question.answer, numbers_in(question.prompt))


def looks_of_number(answer: float, given: list[int]) -> Looks:
    """The number itself, and how it stands to the first numbers in the prompt."""
    looks: Looks = {("number", answer): 2 * WEIGHT}
    for i, number in enumerate(given[:GIVEN_NUMBERS]):
        looks["difference", i, number - answer] = WEIGHT
        looks["ratio", i, number / answer] = WEIGHT
    return looks


def looks_of_choice(answer: str, choices: list[str]) -> Looks:
    """The right choice's rank among all the choices, by each cue."""
    numbers = {choice: numbers_in(choice) for choice in choices}
    cues = {choice: cues_of(choice, numbers) for choice in choices}
    looks: Looks = {}
    for cue, value in cues[answer].items():
        values = sorted([cues[choice][cue] for choice in choices])
        ties = values.count(value)
        lowest = values.index(value)
        for rank in range(lowest, lowest + ties):
            looks[cue, rank] = WEIGHT // ties
    return looks


def cues_of(choice: str, numbers: dict[str, list[int]]) -> dict[str, Any]:
    """What a student can see in a choice, given the numbers in each, and without working."""
    own = numbers[choice]
    others = [numbers[other] for other in numbers if other != choice]
    return {
        "length": len(choice),
        "pieces of text": len({choice[i : i + 4] for i in range(len(choice))}),
        "sum": sum(own),
        "variety": len(set(own)),
        "variance": (len(own) * sum(map(mul, own, own)) - sum(own) ** 2) / len(own) ** 2,
        "zeros": own.count(0),
        "evens": sum(number % 2 == 0 for number in own),
        "alphabetical": choice,
        "middle": own[len(own) // 2],
        "last": own[-1],
        "descents": sum(starmap(gt, pairwise(own))),
        "pairs out of order": sum(starmap(gt, combinations(own, 2))),
        "jumps": sum(abs(a - b) for a, b in pairwise(own)),
        "same places": sum(sum(map(eq, own, other)) for other in others),
        "other runs": sum(len(runs_in(own) ^ runs_in(other)) for other in others),
    }


def runs_in(numbers: list[int]) -> set[tuple[int, ...]]:
    """Each three numbers that come together."""
    return set(zip(numbers, numbers[1:], numbers[2:]))


def numbers_in(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", text)]
