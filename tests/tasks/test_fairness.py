"""How often `find_bias` accuses a fair answer. Chi-square is an approximation, so this is measured."""

import numpy as np
import pytest
import scipy

from minetutor.checking import fairness


def accuses(size, first, second):
    """Whether `find_bias` fails an answer that has these two tallies at this size, and is even at the others."""
    tallies = iter([first, second])

    def sample(asked, count):
        outcomes = list(fairness.tally([], asked))
        if asked != size:
            return outcomes
        counts = next(tallies)
        assert sum(counts) == draws(size, count)
        return [outcome for outcome, times in zip(outcomes, counts) for _ in range(times)]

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
    [even_first], [even_second] = (fair_tallies(rng, size, n, 1) for n in (first, first * fairness.LARGER))
    uneven_first, uneven_second = lopsided(size, first), lopsided(size, first * fairness.LARGER)
    assert accuses(size, uneven_first, uneven_second)
    assert not accuses(size, uneven_first, even_second) and not accuses(size, even_first, uneven_second)


@pytest.mark.slow
@pytest.mark.exhaustive
def test_a_fair_answer_fails_less_than_once_in_a_million():
    """The two samples are independent, so each is given luck in turn while the other is as bad as can be.

    The two real sizes are too slow to simulate millions of times, so their share is taken from the chi-square curve.
    """
    rng, firsts, seconds, suspicions, alarms = np.random.default_rng(0), 4000, 3_000_000, [], 0
    small = {size: first for size, first in fairness.SIZES.items() if size[0] * size[1] < 100}
    for size, first in small.items():
        second = first * fairness.LARGER
        suspected = sum(accuses(size, luck, lopsided(size, second)) for luck in fair_tallies(rng, size, first, firsts))
        suspicions.append(scipy.stats.binomtest(suspected, firsts).proportion_ci(0.95).high)
        for _ in range(seconds // 100_000):
            tallies = fair_tallies(rng, size, second, 100_000)
            worst = tallies[np.argsort((tallies**2).sum(axis=1))[-10:]]  # Only the most uneven need be tried.
            accused = [accuses(size, lopsided(size, first), luck) for luck in worst]
            assert not accused[0]
            alarms += sum(accused)
    assert alarms > 0
    large = (len(fairness.SIZES) - len(small)) * fairness.SUSPICION * fairness.ALARM
    assert max(suspicions) * scipy.stats.binomtest(alarms, seconds).proportion_ci(0.95).high + large < 1e-6
