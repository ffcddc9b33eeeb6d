"""Testing whether layouts are equally likely.

Each size gets a first sample. Whatever looks odd in it is tested on a larger sample, and only that
can fail an answer. So a fair answer fails the chi-square tests with a chance of at most
len(SIZES) * ALARM * SUSPICION, and the patterns with a far smaller one. Together that is under one
in a million.
"""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import combinations
from typing import Any, NamedTuple

from minelib.grid import all_cells
from minetutor.checking.clustering import Layout as Layout
from minetutor.checking.clustering import Pattern, patterns, surprising
from minetutor.checking.clustering import Size as Size

Sampler = Callable[[Size, int], list[Layout]]  # draws so many layouts of a size

SIZES = {  # with the number of layouts in the first sample of each
    (1, 2, 1): 150,
    (1, 3, 1): 450,
    (1, 3, 2): 450,
    (2, 2, 2): 500,
    (2, 3, 2): 1000,
    (3, 2, 4): 450,
    (5, 7, 4): 400,
    (9, 9, 60): 80,
    (16, 30, 99): 120,
    (30, 16, 99): 40,
}
SECOND_SAMPLE_FACTOR = 8  # The second sample is this many times the first.
SUSPICION = 0.05  # A p-value below this in the first sample calls for the second.
ALARM = 5e-7  # A p-value below this in the second sample fails the answer.
ODD = 4  # standard deviations of a pattern's count that call for the second sample
BEYOND_DOUBT = 6  # and that fail the answer in the second sample
MOST_LAYOUTS = 20  # On a board with more cells than this, cells are tallied in place of layouts.


class Bias(NamedTuple):
    """A sample that is too uneven to be luck."""

    size: Size
    layouts: list[Layout]
    pattern: Pattern | None  # what comes up too often or too seldom; None if only the tally is off


def find_bias(sample: Sampler) -> Bias | None:
    """The bias at the smallest size whose layouts are unfair beyond doubt, if there is one."""
    for size, count in SIZES.items():
        bias = bias_at(size, count, sample)
        if bias:
            return bias
    return None


def bias_at(size: Size, count: int, sample: Sampler) -> Bias | None:
    """Look for anything odd in a first sample of `count` layouts, and test it on a second."""
    first = sample(size, count)
    looks_uneven = evenness(tally(first, size)) < SUSPICION
    odd_patterns = surprising(patterns(size), first, ODD) if is_large(size) else []
    if not looks_uneven and not odd_patterns:
        return None

    second = sample(size, count * SECOND_SAMPLE_FACTOR)
    confirmed = surprising(odd_patterns, second, BEYOND_DOUBT)
    if confirmed:
        # Crowding also makes pairs, so a pattern of single mines is the better one to report.
        simplest = min(confirmed, key=lambda pattern: pattern.order)
        return Bias(size, second, simplest)
    if looks_uneven and evenness(tally(second, size)) < ALARM:
        return Bias(size, second, None)
    return None


def is_large(size: Size) -> bool:
    """Whether a board has too many layouts to tally each one."""
    rows, cols, _ = size
    return rows * cols > MOST_LAYOUTS


def tally(layouts: list[Layout], size: Size, by_cell: bool = False) -> dict[Layout, int]:
    """How often each possible layout came up. Where there are many, how often each cell did."""
    rows, cols, mines = size
    cells = list(all_cells((rows, cols)))
    if by_cell or is_large(size):
        hits = Counter(cell for layout in layouts for cell in layout)
        return {frozenset([cell]): hits[cell] for cell in cells}
    seen = Counter(layouts)
    possible = map(frozenset, combinations(cells, mines))
    return {layout: seen[layout] for layout in possible}


def evenness(counts: Mapping[Layout, int]) -> float:
    """The chance of counts at least this uneven, if every layout is equally likely."""
    return p_value(counts, dict.fromkeys(counts, 1))


def p_value(counts: Mapping[Any, int], weights: Mapping[Any, float]) -> float:
    """The chance of counts at least this far from these proportions, by the chi-square test."""
    if not counts.keys() <= weights.keys():
        return 0.0
    scale = sum(counts.values()) / sum(weights.values())
    terms = []
    for key, weight in weights.items():
        expected = weight * scale
        terms.append((counts.get(key, 0) - expected) ** 2 / expected)
    if len(weights) == 1:
        return 1.0
    return chi_square_tail(sum(terms), len(weights) - 1)


def chi_square_tail(score: float, freedom: int) -> float:
    """The chance of a score at least this high. For whole degrees of freedom, it is a sum."""
    half = score / 2
    if half == 0:
        return 1.0

    def term(power: float) -> float:
        """half**power * e**-half / power!, by logarithms so that nothing overflows."""
        return math.exp(power * math.log(half) - half - math.lgamma(power + 1))

    if freedom % 2 == 0:
        return sum(term(i) for i in range(freedom // 2))
    terms = sum(term(i + 0.5) for i in range(freedom // 2))
    return terms + math.erfc(math.sqrt(half))
