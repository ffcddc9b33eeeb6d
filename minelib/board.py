"""A board: where the mines are. It never changes; a `Game` keeps what the player has done.

This is the first class. A class keeps some values together with the functions that use them.

Board((2, 3), [(0, 0)])    makes a new board, and calls `__init__` to fill it in.
board.shape                is one of its values.
board.numbers()            calls one of its functions, a method, with the board as `self`.
Board.random(9, 9, 10)     calls a @classmethod: another way to make one. There, `cls` is Board.
print(board)               calls `__str__`. Python itself calls the methods with such names.
board[0]                   calls `__getitem__`, and `len(board)` calls `__len__`.

A line `@slips.example(...)` only puts that example in the error for a wrong call. Skip it.
"""

import reprlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, NoReturn

from minelib import counting, display, require, slips
from minelib.grid import (
    EIGHT,
    MINE,
    Cell,
    Grid,
    Neighborhood,
    Shape,
    as_text,
    name_of,
    neighborhood_for,
)
from minelib.placement import place_shuffle
from minelib.read_only import ReadOnlyList


@dataclass(init=False, repr=False)  # This makes == work.
class Board:
    """A shape, a set of mines, and the neighborhood that the numbers count.

    It reads as its numbers, so it can go wherever a grid can.

    >>> board = Board((2, 3), [(0, 0)])
    >>> print(board)
    9 1 0
    1 1 0
    >>> board[0], board[0][1], len(board)
    ([9, 1, 0], 1, 2)
    """

    shape: Shape
    mines: frozenset[Cell]  # a set that cannot change
    neighborhood: Neighborhood

    @slips.example("Board((9, 9), [(4, 4)]), Board.random(9, 9, 10) or Board.parse(rows)")
    def __init__(
        self, shape: Shape, mines: Iterable[Cell], neighborhood: Neighborhood = EIGHT
    ) -> None:
        if not isinstance(mines, Iterable):
            raise TypeError(
                "mines must be a collection of (row, col) cells, "
                f"but it is {reprlib.repr(mines)}. "
                "For a number of mines in random places, use Board.random(rows, cols, mines)."
            )
        shape = require.shape(shape)
        mines = frozenset(require.cells(mines, "mines", shape))
        neighborhood = require.small_neighborhood(neighborhood)
        # Read these as `self.shape = shape` and so on, which a Board refuses even here.
        object.__setattr__(self, "shape", shape)
        object.__setattr__(self, "mines", mines)
        object.__setattr__(self, "neighborhood", neighborhood)

    def numbers(self, mine: Any = MINE) -> list[list[Any]]:
        """A new grid with each clear cell's number, and `mine` for each mine.

        It is a plain list of rows, which does not know `board.neighborhood`. So give the board
        itself to `cascade` and to `show`, or else add neighborhood=board.neighborhood.

        >>> Board.parse("m__").numbers()
        [[9, 1, 0]]
        """
        return counting.numbers(self.shape, self.mines, self.neighborhood, mine)

    def letters(self) -> list[list[str]]:
        """A new B, with 'm' for a mine and '_' for a clear cell, as your own `count(B)` takes.

        >>> Board((1, 3), [(0, 0)]).letters()
        [['m', '_', '_']]
        """
        rows, cols = self.shape
        B = [["_"] * cols for _ in range(rows)]
        for row, col in self.mines:
            B[row][col] = "m"
        return B

    @classmethod
    @slips.example("Board.random(9, 9, 10, seed=1)")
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

    # You can skip the rest. These keep a board from changing, so that it can go in a set.

    def __setattr__(self, name: str, value: Any = None) -> NoReturn:
        """Python calls this for `board.name = value`."""
        raise AttributeError(
            "A Board never changes, so make a new one from the parts that you want, "
            "such as Board(board.shape, board.mines, KNIGHT)."
        )

    __delattr__ = __setattr__

    def __hash__(self) -> int:
        return hash((self.shape, self.mines, self.neighborhood))

    # These let a board stand in for its numbers.

    @cached_property  # It is worked out when it is first used, and then kept.
    def _rows(self) -> ReadOnlyList:
        rows = [ReadOnlyList(row, "column") for row in self.numbers()]
        return ReadOnlyList(rows, "row")

    def __getitem__(self, index: Any) -> Any:
        """board[row] is a row of numbers. board[row][col] and board[row, col] are one number."""
        if not isinstance(index, tuple):
            return self._rows[index]
        if any(isinstance(part, slice) for part in index):
            raise TypeError("For a column or a block, use NumPy, as in np.array(board)[:, 0].")
        row, col = require.pair(index, "A cell", "row", "col")
        return self._rows[row][col]

    def __setitem__(self, index: Any, value: Any) -> None:
        """A board never changes, so this only says what to write instead."""
        self._rows[index] = value

    def __len__(self) -> int:
        """The number of rows."""
        return self.shape[0]

    def __iter__(self) -> Iterator[list[int]]:
        """`for row in board` gives each row of numbers."""
        return iter(self._rows)

    def __contains__(self, row: Any) -> bool:
        """A grid holds only rows, so to ask it for a cell or a number is a slip."""
        if not isinstance(row, list):
            raise TypeError(
                f"A Board holds rows, so {reprlib.repr(row)} is never in it. "
                "To ask whether a cell is a mine, write (row, col) in board.mines."
            )
        return row in self._rows

    def __getstate__(self) -> dict[str, Any]:
        """What a copy is made from. The rows can be worked out again."""
        return {"shape": self.shape, "mines": self.mines, "neighborhood": self.neighborhood}

    # Reading a board from text, and printing or drawing it

    @classmethod
    def parse(cls, text_or_rows: str | Grid, neighborhood: Neighborhood | None = None) -> "Board":
        """The board written in a text, a list of rows or an array, in any of the usual ways.

        With no neighborhood, it gets the first of EIGHT, CARDINAL and KNIGHT that fits its numbers.

        >>> Board.parse(["m__", "__m"])
        Board((2, 3), [(0, 0), (1, 2)], EIGHT)
        """
        from minelib import reading  # Imported here, so that a game need not wait for it.

        if isinstance(text_or_rows, Board):
            board = text_or_rows
            return cls(board.shape, board.mines, neighborhood_for(board, neighborhood))
        if neighborhood is not None:
            neighborhood = require.small_neighborhood(neighborhood)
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

    if not TYPE_CHECKING:  # A type checker would take this to allow every name.

        def __getattr__(self, name: str) -> Any:
            """Python calls this for a name that a board does not have."""
            advice = "To draw it, write show(board). To make moves on it, game = Game(board)."
            raise slips.no_such_name(self, name, advice)
