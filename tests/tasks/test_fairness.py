"""How often `find_bias` accuses a fair answer. Chi-square is an approximation, so this is measured."""

from itertools import combinations
from random import Random
from unittest.mock import patch

import numpy as np
import pytest
import scipy

from minelib.grid import all_cells
from minetutor import check
from minetutor.checking import fairness
from minetutor.checking.clustering import LEAST_VARIANCE, patterns
from minetutor.checking.verdict import Table
from minetutor.tasks.checks import placement_samples
from tests.tasks.answers import function


def accuses(size, first, second):
    """Whether the chi-square test fails an answer that has these two tallies at this size.

    The second sample is drawn whole, since a glance at a part of it can only spare an answer.
    """
    tallies = iter([first, second])

    def sample(asked, count, may_stop_early=False):
        if not count:
            return []
        outcomes = list(fairness.tally([], asked))
        counts = next(tallies)
        assert sum(counts) == draws(size, count)
        return [outcome for outcome, times in zip(outcomes, counts) for _ in range(times)]

    with patch.multiple(
        fairness,
        SIZES={size: fairness.SIZES[size]},
        patterns=lambda size: [],
        GLANCE_FACTOR=fairness.SECOND_SAMPLE_FACTOR,
    ):
        return fairness.find_bias(sample) is not None


def draws(size, layouts):
    """Where cells are tallied, each mine is a draw. Independent draws vary more, so this errs on the safe side."""
    return layouts * size[2] if size[0] * size[1] > fairness.MOST_LAYOUTS else layouts


def fair_tallies(rng, size, layouts, how_many):
    bins = len(fairness.tally([], size))
    return rng.multinomial(draws(size, layouts), [1 / bins] * bins, how_many)


def lopsided(size, layouts):
    return [draws(size, layouts)] + [0] * (len(fairness.tally([], size)) - 1)


@pytest.mark.parametrize("freedom", [1, 2, 3, 5, 14, 19, 34, 479])
def test_the_p_value_equals_scipys(freedom):
    for score in 0, 1e-9, 0.5, freedom, 3 * freedom + 30, 1000, 10**6:
        assert fairness.chi_square_tail(score, freedom) == pytest.approx(
            scipy.stats.chi2.sf(score, freedom), 1e-9, 1e-300
        )


def test_it_takes_two_uneven_samples_to_fail():
    rng, size, first = np.random.default_rng(0), (2, 3, 2), fairness.SIZES[2, 3, 2]
    [even_first], [even_second] = (
        fair_tallies(rng, size, n, 1) for n in (first, first * fairness.SECOND_SAMPLE_FACTOR)
    )
    uneven_first, uneven_second = (
        lopsided(size, first),
        lopsided(size, first * fairness.SECOND_SAMPLE_FACTOR),
    )
    assert accuses(size, uneven_first, uneven_second)
    assert not accuses(size, uneven_first, even_second) and not accuses(
        size, even_first, uneven_second
    )


@pytest.mark.slow
@pytest.mark.exhaustive
def test_a_fair_answer_fails_less_than_once_in_a_million():
    """The two samples are independent, so each is given luck in turn while the other is as bad as can be.

    The real sizes are too slow to simulate millions of times, so their share is taken from the chi-square curve.
    """
    rng, firsts, seconds, suspicions, alarms = np.random.default_rng(0), 4000, 3_000_000, [], 0
    small = {size: first for size, first in fairness.SIZES.items() if size[0] * size[1] < 50}
    for size, first in small.items():
        second = first * fairness.SECOND_SAMPLE_FACTOR
        suspected = sum(
            accuses(size, luck, lopsided(size, second))
            for luck in fair_tallies(rng, size, first, firsts)
        )
        suspicions.append(scipy.stats.binomtest(suspected, firsts).proportion_ci(0.95).high)
        for _ in range(seconds // 100_000):
            tallies = fair_tallies(rng, size, second, 100_000)
            # Only the most uneven need be tried.
            worst = tallies[np.argsort((tallies**2).sum(axis=1))[-10:]]
            accused = [accuses(size, lopsided(size, first), luck) for luck in worst]
            assert not accused[0]
            alarms += sum(accused)
    assert alarms > 0
    large = (len(fairness.SIZES) - len(small)) * fairness.SUSPICION * fairness.ALARM
    assert (
        max(suspicions) * scipy.stats.binomtest(alarms, seconds).proportion_ci(0.95).high + large
        < 9e-7
    )


def test_each_pattern_has_the_mean_and_variance_of_all_layouts():
    layouts = list(map(frozenset, combinations(all_cells((3, 4)), 5)))
    for pattern in patterns((3, 4, 5)):
        counts = list(map(pattern.count, layouts))
        assert (np.mean(counts), np.var(counts)) == pytest.approx(
            (pattern.mean, pattern.variance)
        ), pattern.name


def chance_beyond(pattern, one, layouts, deviations):
    """From the distribution of one layout's count, the chance that a sample's is so far from the mean."""
    total = np.ones(1)
    for bit in f"{layouts:b}":
        total = scipy.signal.convolve(total, total, method="direct" if len(total) < 3000 else "fft")
        total = np.convolve(total, one) if bit == "1" else total
    gaps = abs(np.arange(len(total)) - layouts * (one @ np.arange(len(one))))
    return total[gaps > deviations * (pattern.variance * layouts) ** 0.5].clip(0).sum()


@pytest.mark.slow
@pytest.mark.exhaustive
def test_the_patterns_add_less_than_one_false_alarm_in_ten_million():
    """A count of mines is hypergeometric. The distribution of a count of pairs is taken from 5,000 fair layouts.

    A slow answer gives a smaller first sample, so each size is charged for the worst of several.
    """
    rng, chance = Random(0), 0
    for size, first in fairness.SIZES.items():
        if not fairness.is_large(size):
            continue
        cells = list(all_cells(size[:2]))
        layouts = [frozenset(rng.sample(cells, size[2])) for _ in range(5000)]
        by_sample = dict.fromkeys({first >> halvings for halvings in range(first.bit_length())}, 0)
        for pattern in patterns(size):
            n = len(pattern.groups[0])
            one = scipy.stats.hypergeom.pmf(range(min(n, size[2]) + 1), len(cells), size[2], n)
            if pattern.order == 2:
                counts = np.array(list(map(pattern.count, layouts)))
                one = np.bincount(counts - counts.min()) / len(counts)
            for count in by_sample:
                if pattern.variance * count >= LEAST_VARIANCE:
                    second = count * fairness.SECOND_SAMPLE_FACTOR
                    odd = chance_beyond(pattern, one, count, fairness.ODD)
                    beyond_doubt = chance_beyond(pattern, one, second, fairness.BEYOND_DOUBT)
                    glance = count * fairness.GLANCE_FACTOR
                    overwhelming = chance_beyond(pattern, one, glance, fairness.OVERWHELMING)
                    by_sample[count] += odd * (beyond_doubt + overwhelming)
        chance += max(by_sample.values())
    assert 0 < chance < 1e-7


# Each is fair on the small boards, where every layout is counted. `n` is the number of cells.
UNFAIR = {
    "a remainder": "retry(lambda: rng.randrange(1000) % n)",
    "a remainder of nine bits": "retry(lambda: rng.getrandbits(9) % n)",
    "one run": "[(start + i) % n for i in range(mines)]",
    "a fixed stride": "[(start + i * 11) % n for i in range(mines)]",
    "one in each stretch": "[rng.randrange(i * n // mines, (i + 1) * n // mines) for i in range(mines)]",
    "rounding": "retry(lambda: round(rng.uniform(0, rows - 1)) * cols + round(rng.uniform(0, cols - 1)))",
    "never the last cell": "retry(lambda: rng.randrange(n - (mines < n)))",
    "the next free cell": "stepping()",
    "a walk": "retry(lambda: (walk.append(walk[-1] + rng.randint(-40, 40)) or walk[-1]) % n)",
}
FRAME = """
def f(rows, cols, mines, rng):
    n, placed = rows * cols, set()
    walk = [start := rng.randrange(n)]
    def retry(pick):
        while len(placed) < mines:
            placed.add(pick())
        return placed
    def stepping():
        for _ in range(mines):
            number = rng.randrange(n)
            while number in placed:
                number = (number + 1) % n
            placed.add(number)
        return placed
    return [divmod(number, cols) for number in (rng.sample(range(n), mines) if n < 100 else {})]
"""


@pytest.mark.slow
@pytest.mark.parametrize("how", UNFAIR)
def test_a_placement_that_is_unfair_only_on_a_large_board_fails(how, monkeypatch):
    monkeypatch.setattr(
        fairness, "SIZES", {size: n for size, n in fairness.SIZES.items() if size[2] == 99}
    )
    verdict = check("place_mines", function(FRAME.format(UNFAIR[how])))
    assert "not equally likely" in verdict.summary and verdict.advice


def test_a_second_sample_that_looks_ordinary_is_given_up(monkeypatch):
    monkeypatch.setattr(fairness, "SIZES", {(1, 2, 1): 100})
    left, right = frozenset([(0, 0)]), frozenset([(0, 1)])
    counts = []

    def sample(size, count, may_stop_early=False):
        counts.append(count)
        return [left] * count if len(counts) == 1 else [left, right] * (count // 2)

    assert fairness.find_bias(sample) is None and counts == [100, 200]


# Each is right on every board up to the expert's, with up to 99 mines.
ONLY_ON_THE_HARDEST = {
    "sorted by too few keys": "return sorted(deck, key=lambda _: rng.randrange(100))[:mines]",
    "sorted by a thousand keys": "return sorted(deck, key=lambda _: rng.randint(0, 1000))[:mines]",
    "fourteen bits": "return retry(lambda: rng.getrandbits(14) % len(deck))",
    "a byte for the row": "return retry(lambda: rng.randrange(256) % rows * cols + rng.randrange(cols))",
    "the first thousand": "return rng.sample(deck[:1000], min(mines, 1000))",
    "gives up": "return retry(lambda: rng.randrange(len(deck)), tries=20_000)",
    "keeps a few clear": "return rng.sample(deck, min(mines, len(deck) - 9))",
}
HARDEST_FRAME = """
def f(rows, cols, mines, rng):
    deck = [(r, c) for r in range(rows) for c in range(cols)]
    if len(deck) <= 480 and mines <= 99:
        return rng.sample(deck, mines)
    def retry(pick, tries=10**6):
        placed = set()
        while len(placed) < mines and tries:
            placed.add(deck[pick()])
            tries -= 1
        return placed
    {}
"""


@pytest.fixture
def only_the_largest(monkeypatch):
    """Only the largest boards are sampled, and no sample is cut short by a busy computer."""
    sizes = {size: n for size, n in fairness.SIZES.items() if size[0] == 100}
    monkeypatch.setattr(fairness, "SIZES", sizes)
    monkeypatch.setattr(placement_samples, "SECONDS_FOR_A_SAMPLE", 20)
    monkeypatch.setattr(placement_samples, "SECONDS_FOR_A_HARD_CALL", 20)


@pytest.mark.parametrize("how", ONLY_ON_THE_HARDEST)
def test_a_placement_that_is_wrong_only_on_the_hardest_boards_fails(how, only_the_largest):
    verdict = check("place_mines", function(HARDEST_FRAME.format(ONLY_ON_THE_HARDEST[how])))
    assert verdict.status == "wrong", str(verdict)
    assert all(Table.from_data(table.as_data()) for table in verdict.tables)
    if "not equally likely" in verdict.summary:
        assert verdict.advice.startswith("On this board it puts too ")


def test_a_fair_placement_that_is_too_slow_for_the_hardest_boards_passes(only_the_largest):
    searching = """
def f(rows, cols, mines, rng):
    placed = []
    while len(placed) < mines:
        cell = (rng.randrange(rows), rng.randrange(cols))
        if all(other != cell for other in placed):
            placed.append(cell)
    return placed
"""
    verdict = check("place_mines", function(searching))
    assert verdict.passed and not verdict.advice


def test_a_fair_placement_that_recurses_passes_with_a_note(only_the_largest):
    recursive = """
def f(rows, cols, mines, rng):
    placed = f(rows, cols, mines - 1, rng) if mines else set()
    while len(placed) < mines:
        placed.add((rng.randrange(rows), rng.randrange(cols)))
    return placed
"""
    verdict = check("place_mines", function(recursive))
    assert verdict.passed and "1,000 mines on 100×100" in verdict.advice


def test_a_placement_that_cannot_fill_a_board_with_two_digit_rows_fails(only_the_largest):
    joining = """
def f(rows, cols, mines, rng):
    placed = {}
    while len(placed) < mines:
        r, c = rng.randrange(rows), rng.randrange(cols)
        placed[f"{r}{c}"] = (r, c)
    return list(placed.values())
"""
    verdict = check("place_mines", function(joining))
    assert verdict.status == "too slow" and verdict.given.startswith("12, 12, 144")
