"""`league`: every bot on the same boards."""

import reprlib
import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from functools import partial
from typing import TypeVar

from minelib import require
from minetutor.bots.referee import Bot, Entrant, play_board
from minetutor.bots.table import League

MOST_GAMES, MOST_BOTS, MOST_CELLS = 100_000, 1000, 10_000
T = TypeVar("T")


def with_progress(items: Iterator[T], total: int) -> Iterator[T]:
    """A notebook gets IPython's own bar, which is no widget and so outlives its kernel. A terminal gets tqdm's."""
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    if not hasattr(shell, "kernel"):
        from tqdm import tqdm

        yield from tqdm(items, total=total, unit="board", disable=None, leave=False)
        return
    bar = sys.modules["IPython.display"].ProgressBar(total)
    bar.display()
    for done, item in enumerate(items, 1):
        if 100 * done // total > 100 * (done - 1) // total:
            bar.progress = done
        yield item


def league(
    bots: Mapping[str, Bot],
    rows: int,
    cols: int,
    mines: int,
    *,
    games: int,
    seed: int = 0,
    executor: Executor | None = None,
) -> League:
    """Play every bot on the same boards. The result has `.wins`, `.losses(name)`, `.compare(a, b)` and `.replay`.

    bots: {name: bot}. `bot(view, mines)` is given a copy of what a player sees, and returns the cell to reveal next.
    seed: another seed gives other boards. The first click is always safe.
    executor: one from `concurrent.futures`, to share out the boards. The result is the same.

    >>> def leftmost(view, mines):
    ...     return 0, view[0].index(None)
    >>> league({"leftmost": leftmost}, 1, 2, 1, games=10).wins
    {'leftmost': 10}
    """
    if not isinstance(bots, Mapping) or not all(isinstance(name, str) and callable(bots[name]) for name in bots):
        raise TypeError(
            f'bots must give each function a name, as in {{"mine": my_bot}}, but it is {reprlib.repr(bots)}.'
        )
    require.whole_number(len(bots), "The number of bots", least=1, most=MOST_BOTS)
    rows, cols = require.sides((rows, cols))
    require.whole_number(rows * cols, "The number of cells", most=MOST_CELLS)
    mines = require.whole_number(mines, "mines", least=0, most=rows * cols - 1)
    games = require.whole_number(games, "games", least=1, most=MOST_GAMES)
    first = MOST_GAMES * require.whole_number(seed, "seed", least=0)
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(f"executor must be one such as ProcessPoolExecutor(), but it is {reprlib.repr(executor)}.")
    entrants = [Entrant(require.label(name, "A bot's name"), bot) for name, bot in bots.items()]
    seeds, task = range(first, first + games), partial(play_board, entrants, rows, cols, mines)
    boards = list(with_progress(executor.map(task, seeds) if executor else map(task, seeds), games))
    return League((rows, cols, mines), seeds, {name: list(results) for name, results in zip(bots, zip(*boards))})
