"""Testing whether layouts are equally likely, and recognizing the ways in which they are not."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations, product
from typing import Any

from minelib.exercises.trials import Diagnosis
from minelib.grid import Cell, all_cells

Layout = frozenset[Cell]
Size = tuple[int, int, int]  # rows, cols, mines
Sampler = Callable[[Size, int], list[Layout]]

# Each size gets a first sample. If that looks odd, it gets a larger one, and only that one can fail an answer.
# So a fair answer fails with a chance of at most len(SIZES) * ALARM * SUSPICION, which is under one in a million.
SIZES = {(1, 2, 1): 150, (1, 3, 1): 450, (1, 3, 2): 450, (2, 2, 2): 500, (2, 3, 2): 1000, (3, 2, 4): 450}
SIZES |= {(5, 7, 4): 250}
SUSPICION, ALARM, LARGER = 0.05, 1e-6, 8
MOST_LAYOUTS = 20  # With more layouts than this, cells are tallied in their place.
TELLTALE: Size = (2, 3, 2)  # the size on which unfair methods are told apart


def p_value(counts: Mapping[Any, int], weights: Mapping[Any, float]) -> float:
    """The chance of counts at least this far from these proportions, by the chi-square test."""
    from scipy.special import chdtrc

    if not counts.keys() <= weights.keys():
        return 0.0
    scale = sum(counts.values()) / sum(weights.values())
    score = sum((counts.get(key, 0) - weight * scale) ** 2 / (weight * scale) for key, weight in weights.items())
    return float(chdtrc(len(weights) - 1, score)) if len(weights) > 1 else 1.0


def tally(layouts: list[Layout], size: Size, by_cell: bool = False) -> dict[Layout, int]:
    """How often each possible layout came up. Where there are many, how often each cell did."""
    cells = list(all_cells(size[:2]))
    if by_cell or size[0] * size[1] > MOST_LAYOUTS:
        hits = Counter(cell for layout in layouts for cell in layout)
        return {frozenset([cell]): hits[cell] for cell in cells}
    seen = Counter(layouts)
    return {layout: seen[layout] for layout in map(frozenset, combinations(cells, size[2]))}


def evenness(counts: Mapping[Layout, int]) -> float:
    return p_value(counts, dict.fromkeys(counts, 1))


def find_bias(sample: Sampler) -> tuple[Size, dict[Layout, int]] | None:
    """The smallest size at which the layouts are uneven beyond doubt, with their tally."""
    for size, first in SIZES.items():
        if evenness(tally(sample(size, first), size)) < SUSPICION:
            counts = tally(sample(size, first * LARGER), size)
            if evenness(counts) < ALARM:
                return size, counts
    return None


def never_chosen(sample: Sampler) -> Diagnosis | None:
    """A mistake that one mine on a 3×4 board gives away. Luck misses a cell once in 10**14 samples."""
    layouts = sample((3, 4, 1), 400)
    if len(set(layouts)) == 1:
        return Diagnosis(
            "same_layout",
            "It gives the same layout every time. Each call should draw from `rng` as it finds it, without seeding.",
        )
    if missed := sorted(set(all_cells((3, 4))).difference(*layouts)):
        return Diagnosis(
            "cell_never_chosen",
            f"With one mine on a 3×4 board, it never chooses {', '.join(map(str, missed))}. What are the smallest "
            "and largest numbers that your pick can give?",
        )
    return None


def name_bias(sample: Sampler) -> Diagnosis | None:
    """The unfair method whose exact odds the layouts match."""
    if found := never_chosen(sample):
        return found
    layouts = sample(TELLTALE, 8000)
    counts = Counter(layouts)
    if evenness(tally(layouts, TELLTALE)) > ALARM:
        return None
    if any(p_value(counts, odds) > 0.001 for odds in stepping()):
        return Diagnosis(
            "next_free_cell",
            "Each cell gets its fair share, but mines side by side come up too often. After a collision, is every "
            "free cell equally likely to be taken?",
        )
    if any(p_value(counts, odds) > 0.001 for odds in bad_shuffles()):
        return Diagnosis(
            "biased_shuffle",
            "These are the odds of a shuffle that picks from the wrong range. At each step, which cards are still "
            "waiting to be chosen?",
        )
    return None


CELLS = list(all_cells(TELLTALE[:2]))


def stepping() -> Iterator[Counter[Layout]]:
    """The odds when a second mine that collides moves on: along the rows, down the columns, or around its row."""
    by_column = sorted(CELLS, key=lambda cell: cell[::-1])
    for after in CELLS[1:] + CELLS[:1], [by_column[(by_column.index(cell) + 1) % 6] for cell in CELLS]:
        yield Counter(frozenset([a, after[CELLS.index(a)] if a == b else b]) for a, b in product(CELLS, CELLS))
    yield Counter(frozenset([a, (a[0], (a[1] + 1) % 3) if a == b else b]) for a, b in product(CELLS, CELLS))


def bad_shuffles() -> Iterator[Counter[Layout]]:
    """The odds of shuffles that swap with any card, or that never leave a card in place."""
    ranges: list[Callable[[int], range]] = [lambda i: range(6), lambda i: range(i + 1, 6), lambda i: range(i)]
    for positions, choices in product([range(2), range(5), range(6), range(5, 0, -1), range(5, -1, -1)], ranges):
        decks = Counter([tuple(range(6))])
        for i in positions:
            before, decks = decks, Counter()
            for (deck, ways), j in product(before.items(), choices(i) or [i]):
                cards = list(deck)
                cards[i], cards[j] = cards[j], cards[i]
                decks[tuple(cards)] += ways
        # The mines are the top two cards, or the bottom two, or wherever the first two cards went.
        readings: list[Counter[Layout]] = [Counter(), Counter(), Counter()]
        for deck, ways in decks.items():
            for odds, places in zip(readings, (deck[:2], deck[-2:], (deck.index(0), deck.index(1)))):
                odds[frozenset(CELLS[place] for place in places)] += ways
        yield from readings
