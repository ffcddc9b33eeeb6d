"""The array code and the solver beside the fastest peers. Each comparison first checks that the answers agree."""

import time
from statistics import median

import ms_toollib
import numpy as np
from scipy import ndimage

from minelib import Game, arrays, mine_probabilities

RING = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)
SQUARE = np.ones((3, 3), bool)


def race(ours, theirs, repeats=15, clock=time.perf_counter, calls=1):
    """The median seconds of one call to each, taking turns so that both meet the same conditions."""
    times = [], []
    for _ in range(repeats):
        for call, runs in zip((ours, theirs), times):
            start = clock()
            for _ in range(calls):
                call()
            runs.append((clock() - start) / calls)
    return tuple(map(median, times))


def numbers(rng):
    mask = arrays.place_mines(1000, 1000, 200_000, rng)

    def theirs():
        return ndimage.convolve(mask.view(np.uint8), RING, mode="constant")

    assert (arrays.count_mines(mask) == np.where(mask, 9, theirs())).all()
    return race(lambda: arrays.count_mines(mask), theirs, 41)


def placement(rng, rows, cols, mines):
    """laymine also numbers its board, so ours does too."""
    field = np.array(ms_toollib.laymine(rows, cols, mines, 0, 0))
    assert (field == -1).sum() == arrays.place_mines(rows, cols, mines, rng).sum() == mines
    assert (arrays.count_mines(field == -1) == np.where(field == -1, 9, field)).all()
    return race(
        lambda: arrays.count_mines(arrays.place_mines(rows, cols, mines, rng)),
        lambda: ms_toollib.laymine(rows, cols, mines, 0, 0),
        calls=1_000_000 // (rows * cols),
    )


def cascade(rng):
    grid = arrays.count_mines(arrays.place_mines(1000, 1000, 20_000, rng))
    labels, _ = ndimage.label(grid == 0, SQUARE)
    click = tuple(np.argwhere(labels == np.bincount(labels[labels > 0]).argmax())[0])

    def theirs():
        labels, _ = ndimage.label(grid == 0, SQUARE)
        return ndimage.binary_dilation(labels == labels[click], SQUARE)

    assert (arrays.cascade(grid, *click) == theirs()).all()
    return race(lambda: arrays.cascade(grid, *click), theirs)


def min_clicks(rng, boards=48_000):
    """Both sides place the mines too. The peer uses several threads, so this compares CPU time."""

    def ours():
        return [
            arrays.min_clicks(arrays.place_mines(16, 30, 99, rng, 2000))
            for _ in range(boards // 2000)
        ]

    masks = arrays.place_mines(16, 30, 99, rng, 200)
    fields = np.where(masks, -1, arrays.count_mines(masks).astype(int)).tolist()
    assert arrays.min_clicks(masks).tolist() == [ms_toollib.cal_bbbv(field) for field in fields]
    assert sum(ms_toollib.sample_bbbvs_exp(0, 0, boards)) == boards
    times = race(ours, lambda: ms_toollib.sample_bbbvs_exp(0, 0, boards), 5, time.process_time)
    return tuple(seconds / boards for seconds in times)


def positions(games=100):
    """Each position met by a bot that reveals all the safe cells, or else the least risky one."""
    for seed in range(games):
        game = Game.new(16, 30, 99, seed=seed)
        game.reveal(0, 0)
        while game.status == "playing":
            yield game.view()
            chances = mine_probabilities(game.view(), 99)
            for cell in [cell for cell in chances if chances[cell] == 0] or [
                min(sorted(chances), key=chances.get)
            ]:
                game.reveal(*cell)


def probabilities():
    views = list(positions())
    boards = [[[10 if n is None else n for n in row] for row in view] for view in views]
    for view, board in zip(views, boards):
        grid = ms_toollib.cal_probability_onboard(board, 99)[0]
        assert all(
            abs(grid[r][c] - chance) <= 1e-9
            for (r, c), chance in mine_probabilities(view, 99).items()
        )
    return len(views), race(
        lambda: [mine_probabilities(view, 99) for view in views],
        lambda: [ms_toollib.cal_probability_onboard(board, 99) for board in boards],
        3,
    )


def measure():
    """Rows of: the work, the peer, our seconds, and the peer's seconds."""
    rng = np.random.default_rng(0)
    yield "numbers for 1000×1000", "`ndimage.convolve`", *numbers(rng)
    yield (
        "200,000 mines on 1000×1000, numbered",
        "`ms_toollib.laymine`",
        *placement(rng, 1000, 1000, 200_000),
    )
    yield (
        "9,999 mines on 100×100, numbered",
        "`ms_toollib.laymine`",
        *placement(rng, 100, 100, 9_999),
    )
    yield (
        "a cascade over 1000×1000 at 2% mines",
        "`ndimage.label`, `binary_dilation`",
        *cascade(rng),
    )
    yield (
        "3BV of a random expert board, CPU time",
        "`ms_toollib.sample_bbbvs_exp`",
        *min_clicks(rng),
    )
    count, times = probabilities()
    yield (
        f"probabilities for the {count:,} positions of 100 expert games",
        "`ms_toollib.cal_probability_onboard`",
        *times,
    )
