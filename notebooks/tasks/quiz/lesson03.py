"""The generators about placing mines."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import Any

from minelib import place_naive, place_retry
from minetutor import Question, generator

from .choices import Slips, listed, two_of
from .listings import Bug, find_the_bug, run


class FixedPicks(Random):
    """An `rng` that makes these picks, and counts how many are used."""

    def __init__(self, picks: Iterable[int]) -> None:
        self.picks = list(picks)
        self.used = 0

    def randrange(self, *_args: Any, **_options: Any) -> int:
        pick = self.picks[self.used]
        self.used += 1
        return pick


def shuffle_picks(rng: Random, cards: int, count: int) -> list[int] | None:
    """Picks that each move a card, or None unless just one position is picked twice."""
    picks = [rng.randrange(i + 1, cards) for i in range(count)]
    if len(set(picks)) != count - 1:
        return None
    return picks


SHUFFLE = """\
for i in range(len(picks)):
    j = picks[i]
    deck[i], deck[j] = deck[j], deck[i]"""
PICK = "picks[i]"
SWAP = "deck[i], deck[j] = deck[j], deck[i]"
CARDS = 9
SWAPS = 5
SHUFFLE_SLIPS: Slips = {
    "That takes a pick to name a card, but it names a position.": {"pick": "deck.index(picks[i])"},
    "That counts the positions from 1.": {"pick": "picks[i] - 1"},
    "That moves the picked card forward and slides the others along, with no swap.": {
        "swap": "deck.insert(i, deck.pop(j))"
    },
    "That always swaps with position 0.": {"swap": "deck[0], deck[j] = deck[j], deck[0]"},
    "That leaves out the last swap.": {"swaps": SWAPS - 1},
}


@generator("placement", "trace")
def deck_after(rng: Random) -> Question | None:
    """Follow a partial shuffle by hand."""
    picks = shuffle_picks(rng, CARDS, SWAPS)
    if picks is None:
        return None
    start = list(range(CARDS))

    def deck(pick: str = PICK, swap: str = SWAP, swaps: int = SWAPS) -> str:
        code = SHUFFLE.replace(PICK, pick).replace(SWAP, swap)
        return listed(run(code, "deck", deck=list(start), picks=picks[:swaps]))

    stages = [deck(swaps=swaps) for swaps in range(1, SWAPS + 1)]
    return Question(
        "The deck after these picks",
        prompt=(
            f"`deck` starts as `{start}`, and `picks` is `{picks}`. What is the deck after this "
            "partial shuffle?"
        ),
        answer=deck(),
        reason=f"After each swap, it is {'; then '.join(stages)}.",
        mistakes=two_of(rng, SHUFFLE_SLIPS, deck),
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
    Bug(SWAP, "deck[i] = deck[j]", "copies a card and leaves it in the deck"),
    Bug("deck[: len(picks)]", "deck[1 : len(picks) + 1]", "deals from position 1"),
    Bug("divmod(number, cols)", "divmod(number, rows)", "divides by the number of rows"),
]


@generator("placement", "find the bug")
def placement_bug(rng: Random) -> Question | None:
    """Find the bug in a function that deals mines from a deck."""
    rows, cols = rng.choice([(2, 4), (2, 5), (3, 4), (4, 3), (4, 2)])
    picks = shuffle_picks(rng, rows * cols, 3)
    if picks is None:
        return None
    call = f"deal({rows}, {cols}, {picks})"

    def result_of(code: str) -> str:
        return listed(run(code, call))

    prompt = (
        "`deal` should make a partial shuffle, and return the cells that it deals. It is called as "
        f"`{call}`. (`divmod(7, 3)` is `(2, 1)`.)"
    )
    return find_the_bug(rng, "A bug in dealing", prompt, DEAL, BUGS, result_of)


@generator("placement", "cost")
def naive_keeps(rng: Random) -> Question | None:
    """Count the mines that naive placement keeps."""
    rows = rng.randint(3, 5)
    cols = rng.randint(3, 5)
    mines = rng.randint(14, 16)
    picks = [rng.randrange(rows * cols) for _ in range(mines)]
    if mines > rows * cols:
        return None
    cells = [divmod(pick, cols) for pick in picks]
    times = Counter(cells)
    repeated = [cell for cell in times if times[cell] > 1]
    repeats = listed(f"{cell} is picked {times[cell]} times" for cell in repeated)
    return Question(
        "The mines that naive placement keeps",
        prompt=(
            "Naive placement makes one pick for each mine, and adds that cell to a set. It is "
            f"asked for {mines} mines on a {rows}×{cols} board, and picks {listed(cells)}. How "
            "many mines does the board get?"
        ),
        answer=len(place_naive(rows, cols, mines, FixedPicks(picks))),
        reason=(
            f"A set holds each cell once. Here {repeats}, and each pick after a cell's first is "
            "lost."
        ),
        mistakes=[
            (mines, "That keeps a mine for every pick, but two picks of one cell make one mine."),
            (
                len(times) - len(repeated),
                "That loses both picks of a collision, but the first one stays.",
            ),
            (
                mines - len(repeated),
                "That loses one mine for each repeated cell, however often it is picked.",
            ),
            (len(repeated), "That is the number of cells that were picked more than once."),
        ],
    )


# How many picks retry must need, for a draw to be neither too easy nor too hard.
FEWEST_PICKS = 13
MOST_PICKS = 15


def repeats_in(picks: list[int]) -> list[int]:
    """Each pick that is the same as an earlier one."""
    return [pick for i, pick in enumerate(picks) if pick in picks[:i]]


@generator("placement", "cost")
def retry_wastes(rng: Random) -> Question | None:
    """Count the picks that retry wastes."""
    mines = rng.randint(6, 10)
    picks = [rng.randrange(3 * 4) for _ in range(18)]
    if len(set(picks[:MOST_PICKS])) < mines:
        return None
    source = FixedPicks(picks)
    place_retry(3, 4, mines, source)
    used = source.used
    if used < FEWEST_PICKS:
        return None
    wasted = repeats_in(picks[:used])
    return Question(
        "The picks that retry wastes",
        prompt=(
            f"Retry places {mines} mines on a 3×4 board, whose cells are numbered 0 to 11. It "
            f"takes its picks in order from this list, and may not need them all: {listed(picks)}. "
            "How many of its picks land on a mine?"
        ),
        answer=used - mines,
        reason=(
            f"It has {mines} different cells after {used} picks, and stops. The repeats up to "
            f"there are {listed(wasted)}."
        ),
        mistakes=[
            (
                len(repeats_in(picks)),
                "That counts the repeats in the whole list, but retry stops once it has enough.",
            ),
            (
                len(repeats_in(picks[:mines])),
                "That stops after one pick for each mine, as naive placement does.",
            ),
            (used, "That is all the picks that it makes, and not only the wasted ones."),
            (len(set(wasted)), "That counts a cell once, however often it is picked again."),
        ],
    )
