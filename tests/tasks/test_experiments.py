"""The exercises in which a student measures something, with the slips that students make."""

import pytest

from minetutor import check
from tests.tasks.answers import function

PRELUDE = """
from random import Random
from time import perf_counter
from minetutor.measure import count_work
from minetutor.tasks.placement import naive, pick
"""

LOST = """
def f(rows, cols, mines, runs, rng):
    total = 0
    for _ in range(runs):
        total += mines - len(naive(rows, cols, mines, rng))
    return total / runs
"""
PICKS = """
def f(rows, cols, mines, rng):
    placed = []
    picks = 0
    while len(placed) < mines:
        cell = divmod(rng.randrange(rows * cols), cols)
        picks += 1
        if cell not in placed:
            placed.append(cell)
    return picks
"""
COLLISION = """
def f(rows, cols, rng):
    cells = []
    while len(set(cells)) == len(cells):
        cells.append(pick(rows, cols, rng))
    return len(cells)
"""
WORK = """
def ours(rows, cols, mines, rng):
    return list(range(rows * cols))[:mines]

def f(method, boards):
    return [count_work(method, *board, Random(1)) for board in boards]
"""
SECONDS = """
def f(method, rows, cols, mines):
    start = perf_counter()
    method(rows, cols, mines, Random(1))
    return perf_counter() - start
"""
RIGHT = {
    "mines_lost": LOST,
    "picks_needed": PICKS,
    "first_collision": COLLISION,
    "work_on": WORK,
    "seconds_for": SECONDS,
}


def verdict_on(name, source):
    return check(name, function(PRELUDE + source))


@pytest.mark.parametrize("name", RIGHT)
def test_an_answer_that_is_not_the_models_passes(name):
    verdict = verdict_on(name, RIGHT[name])
    assert verdict.passed and verdict.mistake is None


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("mines_lost", "total / runs", "total", "total of all the runs"),
        ("mines_lost", "total / runs", "total // runs", "`total / runs`"),
        ("mines_lost", "mines - len", "len", "were kept"),
        ("mines_lost", "mines, rng))", "mines, Random(1)))", "not a new `Random`"),
        ("mines_lost", "range(runs)", "range(1, runs)", "lost on average"),
        ("picks_needed", "picks = 0", "picks = 1", "Start from 0"),
        ("picks_needed", "return picks", "return picks - mines", "not just the collisions"),
        ("picks_needed", "return picks", "return len(placed)", "same number every time"),
        ("picks_needed", "return picks", "return placed", "whole number"),
        ("first_collision", "return len(cells)", "return len(cells) - 1", "counts too"),
        ("first_collision", "rng))", "rng)[1])", "stops too soon"),
        ("work_on", "work(method,", "work(ours,", "count_work(method, 10, 10, 5, Random(1))"),
        ("work_on", "*board", "board", "count_work(method, 10, 10, 5, Random(1))"),
        ("seconds_for", "perf_counter() - start", "start - perf_counter()", "never negative"),
        ("seconds_for", "perf_counter() - start", "perf_counter() - start + 9", "too long"),
    ],
)
def test_a_slip_fails_and_is_told_why(name, old, new, words):
    assert RIGHT[name].count(old) == 1
    verdict = verdict_on(name, RIGHT[name].replace(old, new))
    text = str(verdict)
    assert not verdict.passed and words in text
    assert not any(false in text for false in ("not counted", "mixture", "nothing keeps it"))
