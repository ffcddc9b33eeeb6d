"""Three ways to choose where the mines go (lesson 03).

Each numbers the cells from 0 in reading order, so `divmod(number, cols)` is a number's (row, col).
"""

from random import Random

from minelib import require
from minelib.grid import Cell


def place_naive(rows: int, cols: int, mines: int, rng: Random) -> set[Cell]:
    """Pick a cell for each mine. Wrong on purpose: when two picks collide, a mine is lost."""
    rows, cols, mines = require.room(rows, cols, mines)
    require.generator(rng)
    return {divmod(rng.randrange(rows * cols), cols) for _ in range(mines)}


def place_retry(rows: int, cols: int, mines: int, rng: Random) -> set[Cell]:
    """Keep picking until there are enough different cells. Right, but wasteful on a crowded board."""
    rows, cols, mines = require.room(rows, cols, mines)
    require.generator(rng)
    placed: set[Cell] = set()
    while len(placed) < mines:
        placed.add(divmod(rng.randrange(rows * cols), cols))
    return placed


def place_shuffle(rows: int, cols: int, mines: int, rng: Random) -> set[Cell]:
    """Deal the cells like cards: the Fisher–Yates shuffle, stopped after one swap for each mine."""
    rows, cols, mines = require.room(rows, cols, mines)
    require.generator(rng)
    deck = list(range(rows * cols))
    for i in range(mines):
        j = rng.randrange(i, len(deck))
        deck[i], deck[j] = deck[j], deck[i]
    return {divmod(number, cols) for number in deck[:mines]}
