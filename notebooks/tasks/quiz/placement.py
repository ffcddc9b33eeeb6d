"""The generators about placing mines, which lessons 03, 03b and 03c teach."""

from collections import Counter
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from minelib import place_naive, place_retry
from minetutor import Question, generator

from .choices import Slips, listed, merged_mistakes, two_of
from .cues import without_cues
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
    """Picks of which the first moves a card, or None unless some position is picked again."""
    picks = [rng.randrange(i, cards) for i in range(count)]
    if picks[0] == 0 or len(set(picks)) not in (count - 1, count - 2):
        return None
    return picks


SHUFFLE = """\
for i in range(len(picks)):
    j = picks[i]
    deck[i], deck[j] = deck[j], deck[i]"""
LOOP = "range(len(picks))"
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
    "That makes the swaps from the last to the first.": {"loop": "reversed(range(len(picks)))"},
}


def miscounted_picks(rng: Random, picks: list[int]) -> Slips:
    """Slips in a single swap. Each gives a deck that other picks could have given."""
    slips: Slips = {}
    for i in range(1, len(picks)):
        wrong = picks[i] + rng.choice([-1, 1])
        if i <= wrong < CARDS:
            slips[f"That is one position off when `i` is {i}."] = {"misread": {i: wrong}}
    return slips


@generator("placement", "trace")
@without_cues
def deck_after(rng: Random) -> Question | None:
    """Follow a partial shuffle by hand."""
    picks = shuffle_picks(rng, CARDS, SWAPS)
    if picks is None:
        return None
    start = list(range(CARDS))

    def deck(
        loop: str = LOOP,
        pick: str = PICK,
        swap: str = SWAP,
        swaps: int = SWAPS,
        misread: Mapping[int, int] = {},
    ) -> str:
        used = [misread.get(i, picks[i]) for i in range(swaps)]
        code = SHUFFLE.replace(LOOP, loop).replace(PICK, pick).replace(SWAP, swap)
        return listed(run(code, "deck", deck=list(start), picks=used))

    slips = SHUFFLE_SLIPS | miscounted_picks(rng, picks)
    stages = [deck(swaps=swaps) for swaps in range(1, SWAPS + 1)]
    return Question(
        "The deck after these picks",
        prompt=(
            f"`deck` starts as `{start}`, and `picks` is `{picks}`. What is the deck after this "
            "partial shuffle?"
        ),
        answer=deck(),
        reason=f"After each swap, it is {'; then '.join(stages)}.",
        mistakes=two_of(rng, slips, deck),
        code=SHUFFLE,
    )


PARTIAL_SHUFFLE = """\
def partial_shuffle(rows, cols, picks):
    deck = list(range(rows * cols))
    chosen = []
    for i in range(len(picks)):
        j = picks[i]
        deck[i], deck[j] = deck[j], deck[i]
        chosen.append(divmod(deck[i], cols))
    return chosen"""
BUGS = [
    Bug("range(rows * cols)", "range(1, rows * cols + 1)", "numbers the cells from 1"),
    Bug("j = picks[i]", "j = picks[i] - 1", "counts the positions from 1"),
    Bug(SWAP, "deck[i] = deck[j]", "copies a card and leaves it in the deck"),
    Bug("divmod(deck[i], cols)", "divmod(deck[j], cols)", "deals the card that was swapped away"),
    Bug("divmod(deck[i], cols)", "divmod(deck[i], rows)", "divides by the number of rows"),
]


@generator("placement", "find the bug")
@without_cues
def placement_bug(rng: Random) -> Question | None:
    """Find the bug in a function that deals mines from a deck."""
    rows, cols = rng.choice([(2, 4), (2, 5), (3, 4), (4, 3), (4, 2)])
    picks = shuffle_picks(rng, rows * cols, 3)
    if picks is None:
        return None
    call = f"partial_shuffle({rows}, {cols}, {picks})"

    def result_of(code: str) -> str:
        return listed(run(code, call))

    prompt = (
        "This function should deal one card for each pick, and return their cells. It is called as "
        f"`{call}`. (`divmod(7, 3)` is `(2, 1)`.)"
    )
    return find_the_bug(rng, "A bug in dealing", prompt, PARTIAL_SHUFFLE, BUGS, result_of)


def picks_with_collisions(rng: Random, cells: int, different: int, collisions: int) -> list[int]:
    """Numbers of cells, with this many different ones and this many repeats. The last is new."""
    *earlier, last = rng.sample(range(cells), different)
    picks = earlier + rng.choices(earlier, k=collisions)
    rng.shuffle(picks)
    return [*picks, last]


@generator("placement", "cost")
@without_cues
def naive_keeps(rng: Random) -> Question | None:
    """Count the mines that the naive method keeps."""
    rows, cols = rng.choice([(4, 6), (5, 5), (4, 7), (5, 6)])
    kept = rng.randint(5, 19)
    lost = rng.randint(2, 16)
    mines = kept + lost
    if not 15 <= mines <= 24:
        return None
    picks = picks_with_collisions(rng, rows * cols, kept, lost)
    rng.shuffle(picks)
    cells = [divmod(pick, cols) for pick in picks]
    times = Counter(cells)
    repeated = [cell for cell in times if times[cell] > 1]
    repeats = listed(f"{cell} is picked {times[cell]} times" for cell in repeated)
    answer = len(place_naive(rows, cols, mines, FixedPicks(picks)))
    beliefs = [
        (mines, "That keeps a mine for every pick, but two picks of one cell make one mine."),
        (answer - len(repeated), "That loses both picks of a collision, but the first one stays."),
        (
            mines - len(repeated),
            "That loses one mine for each repeated cell, however often it is picked.",
        ),
        (mines - answer, "That is the number of mines that are lost."),
    ]
    return Question(
        "The mines that naive placement keeps",
        prompt=(
            "The naive method makes one pick for each mine, and adds that cell to a set. It is "
            f"asked for {mines} mines on a {rows}×{cols} board, and picks {listed(cells)}. How "
            "many mines does the board get?"
        ),
        answer=answer,
        reason=(
            f"A set holds each cell once. Here {repeats}, and each pick after a cell's first is "
            "lost."
        ),
        mistakes=merged_mistakes(beliefs, answer),
    )


RETRY_SHAPE = (4, 5)
RETRY_CELLS = 20
LISTED_PICKS = 26


def repeats_in(picks: list[int]) -> list[int]:
    """Each pick that is the same as an earlier one."""
    return [pick for i, pick in enumerate(picks) if pick in picks[:i]]


@generator("placement", "cost")
@without_cues
def retry_wastes(rng: Random) -> Question | None:
    """Count the picks that retry wastes."""
    mines = rng.randint(6, 15)
    collisions = rng.randint(2, 16)
    if not 15 <= mines + collisions <= LISTED_PICKS - 2:
        return None
    picks = picks_with_collisions(rng, RETRY_CELLS, mines, collisions)
    picks += rng.choices(range(RETRY_CELLS), k=LISTED_PICKS - len(picks))
    source = FixedPicks(picks)
    place_retry(*RETRY_SHAPE, mines, source)
    used = source.used
    wasted = repeats_in(picks[:used])
    beliefs = [
        (
            len(repeats_in(picks)),
            "That counts the repeats in the whole list, but retry stops once it has enough.",
        ),
        (
            len(repeats_in(picks[:mines])),
            "That stops after one pick for each mine, as the naive method does.",
        ),
        (used, "That is all the picks that it makes, and not only the collisions."),
        (len(set(wasted)), "That counts a cell once, however often it is picked again."),
    ]
    return Question(
        "The picks that retry wastes",
        prompt=(
            f"Retry places {mines} mines on a 4×5 board, whose cells are numbered 0 to 19. It "
            f"takes its picks in order from this list, and may not need them all: {listed(picks)}. "
            "How many of its picks are collisions, which land on a mine?"
        ),
        answer=used - mines,
        reason=(
            f"It has {mines} different cells after {used} picks, and stops. The repeats up to "
            f"there are {listed(wasted)}."
        ),
        mistakes=merged_mistakes(beliefs, used - mines),
    )
