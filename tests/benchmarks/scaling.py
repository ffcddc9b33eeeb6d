"""Time and peak memory at ten times the cells, and a million-board experiment."""

import subprocess
import sys
import time
import timeit
import tracemalloc
from random import Random

import numpy as np

from minelib import Board, Game, arrays, cascade, count_mines, place_shuffle

MILLION = """
import time, numpy as np, psutil
from minelib import arrays
rng, start, peak, batches = np.random.default_rng(0), time.perf_counter(), 0, []
for _ in range(500):
    masks = arrays.place_mines(16, 30, 99, rng, 2000)
    batches.append(arrays.min_clicks(masks))
    peak = max(peak, psutil.Process().memory_info().rss)
print(time.perf_counter() - start, peak, np.concatenate(batches).mean())
"""


def cost(call):
    """The best seconds of three, and the peak bytes that one call allocates."""
    runs = []
    for _ in range(3):
        start = time.perf_counter()
        call()
        runs.append(time.perf_counter() - start)
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(runs), peak


def costs(rows, cols):
    rng, cells = np.random.default_rng(0), rows * cols
    crowded = arrays.place_mines(rows, cols, cells // 5, rng)
    B = np.where(crowded, "m", "_").tolist()
    sparse = arrays.count_mines(arrays.place_mines(rows, cols, cells // 50, rng))
    clicks = [tuple(cell) for cell in np.argwhere(sparse == 0)[:: cells // 5]]
    click, grid = max(clicks, key=lambda cell: arrays.cascade(sparse, *cell).sum()), sparse.tolist()
    return {
        "`place_shuffle`": cost(lambda: place_shuffle(rows, cols, cells // 5, Random(0))),
        "`count_mines`": cost(lambda: count_mines(B)),
        "`cascade`": cost(lambda: cascade(grid, *click)),
        "`arrays.place_mines`": cost(lambda: arrays.place_mines(rows, cols, cells // 5, rng)),
        "`arrays.count_mines`": cost(lambda: arrays.count_mines(crowded)),
        "`arrays.cascade`": cost(lambda: arrays.cascade(sparse, *click)),
        "`arrays.min_clicks`": cost(lambda: arrays.min_clicks(crowded)),
    }


def move(side):
    """Seconds to reveal one number in a game that is half played: the best of three batches."""
    game = Game(Board.random(side, side, side * side // 5, seed=0))
    numbers = [
        (r, c) for r, row in enumerate(game.board.numbers()) for c, n in enumerate(row) if 0 < n < 9
    ]
    for cell in numbers[::2]:
        game.reveal(*cell)
    rest = iter(numbers[1::2])
    return min(timeit.repeat(lambda: game.reveal(*next(rest)), number=100, repeat=3)) / 100


def million():
    """Seconds, the process's peak bytes, and the mean 3BV."""
    return map(float, subprocess.check_output([sys.executable, "-c", MILLION]).split())
