"""Past its stated size, every public function refuses in words, before it has used much memory."""

import json
import os
import subprocess
import sys

import pytest

SETUP = """
import itertools, json, resource, sys
from random import Random
import numpy as np, psutil
from minelib import *
from minelib import arrays
from minelib.display import plot, slider
from minetutor import Exercise

b, rng, huge = Board((2, 2), []), np.random.default_rng(0), 10**5
lists, broadcast = [[0] * huge] * huge, np.broadcast_to(np.uint8(0), (huge, huge))
cap = psutil.Process().memory_info().vms + 200_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
results = {}
for call in json.loads(sys.argv[1]):
    try:
        results[call] = f"returned {eval(call)!r}"
    except Exception as error:
        results[call] = f"{type(error).__name__}: {error}"
print(json.dumps(results))
"""
REFUSED = {
    "25,000,000": [
        "Board.random(10**4, 10**4, 10)",
        "Game(Board((huge, huge), []))",
        "Board((2, 2), range(10**30))",
        "Game.new(huge, huge, 10)",
        "place_shuffle(huge, huge, 10, Random(0))",
        "place_retry(huge, huge, 10**9, Random(0))",
        "place_naive(huge, huge, 10**9, Random(0))",
        "count_mines(['_' * huge] * huge)",
        "cascade(lists, 0, 0)",
        "mine_probabilities(lists, 1)",
        "show(lists)",
        "show(broadcast)",
        "show(b, mark=range(10**9))",
        "show(b, order=range(10**9))",
        "replay(lists, [])",
        "replay(b, [(0, 0)], frontiers=[range(10**9)])",
    ],
    "1,000,000,000": [
        "arrays.place_mines(huge, huge, 1, rng)",
        "arrays.place_mines(16, 30, 99, rng, boards=10**7)",
        *(
            f"arrays.{name}({board})"
            for name in ("count_mines", "min_clicks")
            for board in ("lists", "broadcast")
        ),
        "arrays.count_mines([np.zeros((1000, 1000), bool)] * 2000)",
        "arrays.cascade(lists, 0, 0)",
        "arrays.cascade(broadcast, 0, 0)",
    ],
    "10,000,000": ["Board.parse(lists)", "Board.parse(broadcast)"],
    "1,000,000": ["Exercise('n', abs, cases=range(10**9))", "Exercise('n', examples=range(10**9))"],
    "100,000": ["slider(show, 'x', range(10**9))", "slider(show, 'x', itertools.count())"],
    "20,000": ["replay(b, itertools.repeat((0, 0)))"],
    "10,000 cells": [
        "replay((huge, huge), [])",
        "play(Game.new(5000, 5000, 1))",
        "edit(Board((5000, 5000), []))",
    ],
    "at most 1,000": [
        *(f"{name}(b, size=10**5)" for name in ("show", "play", "edit", "replay")),
        "show(b, 'x' * 10**6)",
        "replay(b, title='x' * 10**6)",
        "plot('x' * 10**6, 'x', 'y', theory={'a': {1: 1}})",
    ],
    "under 4": ["plot('t', 'x', 'y', theory={'a': {1: 1}}, size=100)"],
    "at most 250 steps": ["neighbors((0, 0), (1, 1), zip(itertools.count(), itertools.count()))"],
}
# These never hold the board, so its size does not matter.
ALLOWED = [
    "len(place_retry(10**6, 10**6, 2, Random(0)))",
    "len(neighbors((0, 0), (10**9, 10**9), CARDINAL))",
]


@pytest.mark.skipif(
    sys.platform != "linux", reason="the memory cap is set in a way that needs Linux"
)
def test_too_large_is_refused_under_a_memory_cap():
    calls = json.dumps([call for group in [*REFUSED.values(), ALLOWED] for call in group])
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    results = json.loads(
        subprocess.check_output([sys.executable, "-c", SETUP, calls], env=env, timeout=120)
    )
    for words, group in REFUSED.items():
        for call in group:
            assert results[call].startswith("ValueError: ") and words in results[call], call
    assert [results[call] for call in ALLOWED] == ["returned 2"] * 2
