"""Three ways to choose where the mines go.

Each numbers the cells from 0 in reading order, so `divmod(number, cols)` is a number's (row, col).
The line `@argument_checks...` above each attaches checks that refuse bad arguments. Skip it.
"""

from random import Random

from minelib import argument_checks
from minelib.grid import Cell


@argument_checks.for_picking
def place_naive(rows: int, cols: int, mines: int, rng: Random) -> set[Cell]:
    """Pick a cell for each mine. Wrong on purpose: when two picks collide, a mine is lost.

    >>> from random import Random
    >>> len(place_naive(9, 9, 40, Random(1)))
    32
    """
    placed: set[Cell] = set()
    for _ in range(mines):
        number = rng.randrange(rows * cols)
        placed.add(divmod(number, cols))
    return placed


@argument_checks.for_picking
def place_retry(rows: int, cols: int, mines: int, rng: Random) -> set[Cell]:
    """Keep picking until there are enough different cells. Right, but wasteful on a crowded board.

    >>> from random import Random
    >>> len(place_retry(9, 9, 40, Random(1)))
    40
    """
    placed: set[Cell] = set()
    while len(placed) < mines:
        number = rng.randrange(rows * cols)
        placed.add(divmod(number, cols))
    return placed


@argument_checks.for_shuffling
def place_shuffle(rows: int, cols: int, mines: int, rng: Random) -> set[Cell]:
    """Deal the cells like cards: the Fisher–Yates shuffle, stopped after one swap for each mine.

    >>> from random import Random
    >>> sorted(place_shuffle(4, 5, 4, Random(0)))
    [(0, 3), (2, 1), (2, 2), (2, 4)]
    """
    deck = list(range(rows * cols))
    for i in range(mines):
        j = rng.randrange(i, len(deck))
        deck[i], deck[j] = deck[j], deck[i]
    return {divmod(number, cols) for number in deck[:mines]}
