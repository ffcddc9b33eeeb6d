"""A board: where the mines are. It never changes; a `Game` keeps what the player has done.

This is the first class. A class keeps some values together with the functions that use them.

Board((2, 3), [(0, 0)])    makes a new board, and calls `__init__` to fill it in.
board.shape                is one of its values.
board.numbers()            calls one of its functions, a method, with the board as `self`.
Board.random(9, 9, 10)     calls a @classmethod: another way to make one. There, `cls` is Board.
print(board)               calls `__str__`. Python itself calls the methods with such names.
"""

import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from typing import Any

from minelib import counting, display, require
from minelib.grid import EIGHT, MINE, Cell, Grid, Neighborhood, Shape, as_text, name_of
from minelib.placement import place_shuffle


@dataclass(frozen=True, init=False, repr=False)  # This makes == work, and forbids any change.
class Board:
    """A shape, a set of mines, and the neighborhood that the numbers count.

    >>> print(Board((2, 3), [(0, 0)]))
    9 1 0
    1 1 0
    """

    shape: Shape
    mines: frozenset[Cell]  # a set that cannot change
    neighborhood: Neighborhood

    def __init__(
        self, shape: Shape, mines: Iterable[Cell], neighborhood: Neighborhood = EIGHT
    ) -> None:
        shape = require.shape(shape)
        if not isinstance(mines, Iterable):
            raise TypeError(
                "mines must be a collection of (row, col) cells, "
                f"but it is {reprlib.repr(mines)}. "
                "For a number of mines in random places, use Board.random(rows, cols, mines)."
            )
        mines = frozenset(require.cells(mines, "mines", shape))
        neighborhood = require.neighborhood(neighborhood)
        # Read these as `self.shape = shape` and so on, which a frozen class refuses even here.
        object.__setattr__(self, "shape", shape)
        object.__setattr__(self, "mines", mines)
        object.__setattr__(self, "neighborhood", neighborhood)

    def numbers(self, mine: Any = MINE) -> list[list[Any]]:
        """A new grid with each clear cell's number, and `mine` for each mine.

        >>> Board.parse("m__").numbers()
        [[9, 1, 0]]
        """
        return counting.numbers(self.shape, self.mines, self.neighborhood, mine)

    @classmethod
    def random(
        cls,
        rows: int,
        cols: int,
        mines: int,
        *,
        seed: int | None = None,
        neighborhood: Neighborhood = EIGHT,
    ) -> "Board":
        """A board on which every layout is equally likely. The same seed gives the same board.

        >>> Board.random(4, 5, 2, seed=0)
        Board((4, 5), [(2, 2), (2, 4)], EIGHT)
        """
        rng = require.seeded(seed)  # like Random(seed)
        layout = place_shuffle(rows, cols, mines, rng)
        return cls((rows, cols), layout, neighborhood)

    # You can skip the rest: reading a board from text, and printing or drawing it.

    @classmethod
    def parse(cls, text_or_rows: str | Grid, neighborhood: Neighborhood | None = None) -> "Board":
        """The board written in a text, a list of rows or an array, in any of the usual ways.

        With no neighborhood, it gets the first of EIGHT, CARDINAL and KNIGHT that fits its numbers.

        >>> Board.parse(["m__", "__m"])
        Board((2, 3), [(0, 0), (1, 2)], EIGHT)
        """
        from minelib import reading  # Imported here, so that a game need not wait for it.

        if neighborhood is not None:
            neighborhood = require.neighborhood(neighborhood)
        written = reading.read(text_or_rows, neighborhood)
        return cls(written.shape, written.mines, written.neighborhood(neighborhood))

    @classmethod
    def load(cls, path: str | PathLike[str], neighborhood: Neighborhood | None = None) -> "Board":
        """The board in a text file; see `parse`.

        >>> with open("board.txt", "w") as file:
        ...     print("*..", file=file)
        >>> Board.load("board.txt")
        Board((1, 3), [(0, 0)], EIGHT)
        """
        from minelib.reading import files, limits

        try:
            text = files.read_text(path, limits.MOST_BYTES)
            return cls.parse(text, neighborhood)
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None

    def __str__(self) -> str:
        return as_text(self.numbers())

    def __repr__(self) -> str:
        return f"Board({self.shape}, {sorted(self.mines)}, {name_of(self.neighborhood)})"

    def _repr_mimebundle_(self, **_: Any) -> Any:
        """Jupyter calls this to draw a board at the end of a cell."""
        return display.for_jupyter(self)
