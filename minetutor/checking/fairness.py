"""Testing whether layouts are equally likely.

Each size gets a first sample. Whatever looks odd in it is tested on a larger sample, and only that
can fail an answer. So a fair answer fails the chi-square tests with a chance of at most
len(SIZES) * ALARM * SUSPICION, and the patterns with a far smaller one. Together that is under one
in a million.
"""

import math
from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from typing import Any, NamedTuple, Protocol

from minelib.grid import all_cells
from minetutor.checking.clustering import Layout as Layout
from minetutor.checking.clustering import Pattern, hits_in, patterns, surprising
from minetutor.checking.clustering import Size as Size


class Sampler(Protocol):
    """A source of layouts, each independent of all that came before."""

    def __call__(self, size: Size, count: int, may_stop_early: bool = False) -> list[Layout]:
        """So many layouts of a size. If it may stop early, a slow answer gives fewer, or none."""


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
    (100, 100, 3): 10,
    (100, 100, 10): 4,
    (100, 100, 1000): 3,
}
SECOND_SAMPLE_FACTOR = 8  # The second sample is this many times the first.
SUSPICION = 0.05  # A p-value below this in the first sample calls for the second.
ALARM = 5e-7  # A p-value below this in the second sample fails the answer.
ODD = 4  # standard deviations of a pattern's count that call for the second sample
BEYOND_DOUBT = 6  # and that fail the answer in the second sample
# The second sample is given up at this many times the first, if it is then no stranger than these.
# That can only spare an answer, so it adds nothing to the chance of a false alarm.
GLANCE_FACTOR = 2
ORDINARY_P_VALUE = 0.3
ORDINARY_DEVIATIONS = 1
OVERWHELMING = 10  # standard deviations that fail the answer there and then
FEWEST_EXPECTED = 5  # sightings of each layout or cell, for the chi-square test to hold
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
    first = sample(size, count, may_stop_early=is_large(size))
    looks_uneven = can_be_tallied(first, size) and evenness(tally(first, size)) < SUSPICION
    odd_patterns = surprising(patterns(size), first, ODD) if is_large(size) else []
    if not looks_uneven and not odd_patterns:
        return None

    second = sample(size, len(first) * GLANCE_FACTOR)
    is_still_uneven = looks_uneven and evenness(tally(second, size)) < ORDINARY_P_VALUE
    if not is_still_uneven and not surprising(odd_patterns, second, ORDINARY_DEVIATIONS):
        return None

    if not surprising(odd_patterns, second, OVERWHELMING):
        second += sample(size, len(first) * (SECOND_SAMPLE_FACTOR - GLANCE_FACTOR))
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


def can_be_tallied(layouts: list[Layout], size: Size) -> bool:
    """Whether a sample is large enough for the chi-square test. On a small board, it always is."""
    rows, cols, mines = size
    return not is_large(size) or len(layouts) * mines >= FEWEST_EXPECTED * rows * cols


def tally(layouts: list[Layout], size: Size, by_cell: bool = False) -> dict[Layout, int]:
    """How often each possible layout came up. Where there are many, how often each cell did."""
    rows, cols, mines = size
    cells = list(all_cells((rows, cols)))
    if by_cell or is_large(size):
        hits = hits_in(layouts)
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
