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
from minetutor.student.cells import running_shell

MOST_GAMES = 100_000
MOST_BOTS = 1000
MOST_CELLS = 10_000

T = TypeVar("T")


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
    """Play every bot on the same boards.

    The result has `.wins`, `.losses(name)`, `.compare(a, b)` and `.replay`.

    bots: {name: bot}. `bot(view, mines)` is given a copy of what a player sees, and returns the
        cell to reveal next.
    seed: another seed gives other boards. The first click is always safe.
    executor: one from `concurrent.futures`, to share out the boards. The result is the same.

    >>> def leftmost(view, mines):
    ...     return 0, view[0].index(None)
    >>> league({"leftmost": leftmost}, 1, 2, 1, games=10).wins
    {'leftmost': 10}
    """
    require_bots(bots)
    rows, cols = require.sides((rows, cols))
    require.whole_number(rows * cols, "The number of cells", most=MOST_CELLS)
    mines = require.whole_number(mines, "mines", least=0, most=rows * cols - 1)
    games = require.whole_number(games, "games", least=1, most=MOST_GAMES)
    seed = require.whole_number(seed, "seed", least=0)
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            "executor must be one such as ProcessPoolExecutor(), "
            f"but it is {reprlib.repr(executor)}."
        )
    entrants = [Entrant(require.label(name, "A bot's name"), bot) for name, bot in bots.items()]

    first_seed = MOST_GAMES * seed  # so that leagues with different seeds share no board's seed
    board_seeds = range(first_seed, first_seed + games)
    play_seed = partial(play_board, entrants, rows, cols, mines)
    playing = executor.map(play_seed, board_seeds) if executor else map(play_seed, board_seeds)
    results_by_board = list(with_progress(playing, games))

    results_by_bot = {}
    for index, name in enumerate(bots):
        results_by_bot[name] = [results[index] for results in results_by_board]
    return League((rows, cols, mines), board_seeds, results_by_bot)


def require_bots(bots: Mapping[str, Bot]) -> None:
    """Raise an error, unless this maps names to functions, and has neither none nor too many."""
    is_valid = isinstance(bots, Mapping) and all(
        isinstance(name, str) and callable(bots[name]) for name in bots
    )
    if not is_valid:
        raise TypeError(
            'bots must give each function a name, as in {"mine": my_bot}, '
            f"but it is {reprlib.repr(bots)}."
        )
    require.whole_number(len(bots), "The number of bots", least=1, most=MOST_BOTS)


def with_progress(items: Iterator[T], total: int) -> Iterator[T]:
    """Yield the items, and show a progress bar.

    A notebook gets IPython's own bar, which is no widget and so outlives its kernel. A terminal
    gets tqdm's.
    """
    if not is_in_notebook():
        from tqdm import tqdm

        yield from tqdm(items, total=total, unit="board", disable=None, leave=False)
        return

    bar = sys.modules["IPython.display"].ProgressBar(total)
    bar.display()
    percent_shown = 0
    for done, item in enumerate(items, 1):
        percent_done = 100 * done // total
        if percent_done > percent_shown:  # Each change of the bar is a message to the page.
            bar.progress = done
            percent_shown = percent_done
        yield item


def is_in_notebook() -> bool:
    """Whether this is a notebook's kernel, found without importing IPython."""
    return hasattr(running_shell(), "kernel")
