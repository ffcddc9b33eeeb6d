"""Placement."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import Any

from minelib import place_naive, place_retry
from minetutor import Question, generator

from . import Bug, Slips, find_the_bug, listed, run, two_of


class Picks(Random):
    """An `rng` that makes these picks, and counts how many are used."""

    def __init__(self, picks: Iterable[int]) -> None:
        self.picks, self.used = list(picks), 0

    def randrange(self, *_: Any, **__: Any) -> int:
        self.used += 1
        return self.picks[self.used - 1]


SHUFFLE = """\
for i in range(len(picks)):
    j = picks[i]
    deck[i], deck[j] = deck[j], deck[i]"""


def swaps(rng: Random, cards: int, count: int) -> list[int] | None:
    """Picks that each move a card, with just one position picked twice."""
    picks = [rng.randrange(i + 1, cards) for i in range(count)]
    return picks if len(set(picks)) == count - 1 else None


@generator("placement", "trace")
def deck_after(rng: Random) -> Question | None:
    if not (picks := swaps(rng, 9, 5)):
        return None

    def deck(j: str = "picks[i]", swap: str = "deck[i], deck[j] = deck[j], deck[i]", made: int = len(picks)) -> str:
        code = SHUFFLE.replace("picks[i]", j).replace("deck[i], deck[j] = deck[j], deck[i]", swap)
        return listed(run(code, "deck", deck=list(range(9)), picks=picks[:made]))

    slips: Slips = {
        "That takes a pick to name a card, but it names a position.": {"j": "deck.index(picks[i])"},
        "That counts the positions from 1.": {"j": "picks[i] - 1"},
        "That moves the picked card forward and slides the others along, with no swap.": {
            "swap": "deck.insert(i, deck.pop(j))"
        },
        "That always swaps with position 0.": {"swap": "deck[0], deck[j] = deck[j], deck[0]"},
        "That leaves out the last swap.": {"made": len(picks) - 1},
    }
    return Question(
        "The deck after these picks",
        f"`deck` starts as `{list(range(9))}`, and `picks` is `{picks}`. What is the deck after this partial shuffle?",
        deck(),
        f"After each swap, it is {'; then '.join(deck(made=n + 1) for n in range(len(picks)))}.",
        mistakes=two_of(rng, slips, deck),
        code=SHUFFLE,
    )


DEAL = """\
def deal(rows, cols, picks):
    deck = list(range(rows * cols))
    for i in range(len(picks)):
        j = picks[i]
        deck[i], deck[j] = deck[j], deck[i]
    dealt = deck[: len(picks)]
    return [divmod(number, cols) for number in dealt]"""
BUGS = [
    Bug("range(rows * cols)", "range(1, rows * cols + 1)", "numbers the cells from 1"),
    Bug("range(len(picks))", "range(1, len(picks))", "never swaps position 0"),
    Bug("deck[i], deck[j] = deck[j], deck[i]", "deck[i] = deck[j]", "copies a card and leaves it in the deck"),
    Bug("deck[: len(picks)]", "deck[1 : len(picks) + 1]", "deals from position 1"),
    Bug("divmod(number, cols)", "divmod(number, rows)", "divides by the number of rows"),
]


@generator("placement", "find the bug")
def placement_bug(rng: Random) -> Question | None:
    rows, cols = rng.choice([(2, 4), (2, 5), (3, 4), (4, 3), (4, 2)])
    if not (picks := swaps(rng, rows * cols, 3)):
        return None
    call = f"deal({rows}, {cols}, {picks})"
    prompt = (
        f"`deal` should make a partial shuffle, and return the cells that it deals. It is called as `{call}`. "
        "(`divmod(7, 3)` is `(2, 1)`.)"
    )
    return find_the_bug(rng, "A bug in dealing", prompt, DEAL, BUGS, lambda code: listed(run(code, call)))


@generator("placement", "cost")
def naive_keeps(rng: Random) -> Question | None:
    rows, cols = rng.randint(3, 5), rng.randint(3, 5)
    picks = [rng.randrange(rows * cols) for _ in range(rng.randint(14, 16))]
    if len(picks) > rows * cols:
        return None
    cells = [divmod(pick, cols) for pick in picks]
    times = Counter(cells)
    repeated = [f"{cell} is picked {count} times" for cell, count in times.items() if count > 1]
    return Question(
        "The mines that naive placement keeps",
        f"Naive placement makes one pick for each mine, and adds that cell to a set. It is asked for {len(picks)} "
        f"mines on a {rows}×{cols} board, and picks {listed(cells)}. How many mines does the board get?",
        len(place_naive(rows, cols, len(picks), Picks(picks))),
        f"A set holds each cell once. Here {listed(repeated)}, and each pick after a cell's first is lost.",
        mistakes=[
            (len(cells), "That keeps a mine for every pick, but two picks of one cell make one mine."),
            (list(times.values()).count(1), "That loses both picks of a collision, but the first one stays."),
            (len(cells) - len(repeated), "That loses one mine for each repeated cell, however often it is picked."),
            (len(repeated), "That is the number of cells that were picked more than once."),
        ],
    )


@generator("placement", "cost")
def retry_wastes(rng: Random) -> Question | None:
    mines, picks = rng.randint(6, 10), [rng.randrange(12) for _ in range(18)]
    if len(set(picks[:15])) < mines:
        return None
    place_retry(3, 4, mines, source := Picks(picks))
    if source.used < 13:
        return None

    def wasted(used: int) -> list[int]:
        return [pick for n, pick in enumerate(picks[:used]) if pick in picks[:n]]

    return Question(
        "The picks that retry wastes",
        f"Retry places {mines} mines on a 3×4 board, whose cells are numbered 0 to 11. It takes its picks in order "
        f"from this list, and may not need them all: {listed(picks)}. How many of its picks land on a mine?",
        source.used - mines,
        f"It has {mines} different cells after {source.used} picks, and stops. The repeats up to there are "
        f"{listed(wasted(source.used))}.",
        mistakes=[
            (len(wasted(len(picks))), "That counts the repeats in the whole list, but retry stops once it has enough."),
            (len(wasted(mines)), "That stops after one pick for each mine, as naive placement does."),
            (source.used, "That is all the picks that it makes, and not only the wasted ones."),
            (len(set(wasted(source.used))), "That counts a cell once, however often it is picked again."),
        ],
    )
