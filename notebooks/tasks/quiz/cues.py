"""Drawing questions whose answers cannot be told by their looks.

Slips have habits. If most of them lose cells, then the longest choice is usually the right one. So
`without_cues` draws a hand of questions, and favors those in which the answer has a rare look.
"""

import re
from collections.abc import Hashable
from functools import lru_cache, wraps
from itertools import combinations, pairwise, starmap
from operator import add, eq, gt, mul
from random import Random
from typing import Any

from minetutor import Question
from minetutor.student.asking.generator import QuestionMaker, first_accepted

HAND_SIZE = 32  # questions that are drawn, for each one that is asked
GIVEN_NUMBERS = 3  # how many of a prompt's numbers a guess might start from
REMEMBERED = 2048  # texts whose cues are kept, since short choices come up again and again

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
    overlaps = overlaps_in(hand)
    times_seen = [0] * len(hand)
    turns = []
    for _ in range(4 * len(hand)):
        rarest = times_seen.index(min(times_seen))
        turns.append(rarest)
        times_seen = list(map(add, times_seen, overlaps[rarest]))
    return turns


def overlaps_in(hand: list[Looks]) -> list[list[int]]:
    """How much each two answers have in common."""
    holders: dict[Hashable, list[tuple[int, int]]] = {}
    for i, looks in enumerate(hand):
        for look, weight in looks.items():
            holders.setdefault(look, []).append((i, weight))
    overlaps = [[0] * len(hand) for _ in hand]
    for sharing in holders.values():
        for i, weight in sharing:
            row = overlaps[i]
            for j, other_weight in sharing:
                row[j] += weight * other_weight
    return overlaps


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
    cues = [own_cues(choice) | likeness(choice, choices) for choice in choices]
    looks: Looks = {}
    for cue, value in cues[choices.index(answer)].items():
        values = sorted([each[cue] for each in cues])
        ties = values.count(value)
        lowest = values.index(value)
        for rank in range(lowest, lowest + ties):
            looks[cue, rank] = WEIGHT // ties
    return looks


@lru_cache(maxsize=REMEMBERED)
def own_cues(choice: str) -> dict[str, Any]:
    """What a student can see in a choice, without working."""
    own = numbers_in(choice)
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
    }


def likeness(choice: str, choices: list[str]) -> dict[str, int]:
    """How like the other choices a choice is."""
    same_places = 0
    other_runs = 0
    for other in choices:
        if other != choice:
            same_places += sum(map(eq, numbers_in(choice), numbers_in(other)))
            other_runs += len(runs_in(choice) ^ runs_in(other))
    return {"same places": same_places, "other runs": other_runs}


@lru_cache(maxsize=REMEMBERED)
def runs_in(text: str) -> set[tuple[int, ...]]:
    """Each three numbers that come together."""
    numbers = numbers_in(text)
    return set(zip(numbers, numbers[1:], numbers[2:]))


@lru_cache(maxsize=REMEMBERED)
def numbers_in(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", text)]
