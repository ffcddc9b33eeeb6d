"""A board: where the mines are. It never changes; a `Game` keeps what the player has done to it."""

import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from minelib import counting, require, text
from minelib.grid import EIGHT, MINE, NEIGHBORHOODS, Cell, Grid, Neighborhood, Shape
from minelib.placement import place_shuffle


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """A shape, a set of mines, and the neighborhood that the numbers count."""

    shape: Shape
    mines: frozenset[Cell]
    neighborhood: Neighborhood

    def __init__(self, shape: Shape, mines: Iterable[Cell], neighborhood: Neighborhood = EIGHT) -> None:
        shape = require.shape(shape)
        if not isinstance(mines, Iterable):
            raise TypeError(
                f"mines must be a collection of (row, col) cells, but it is {reprlib.repr(mines)}. "
                "For a number of mines in random places, use Board.random(rows, cols, mines)."
            )
        # A frozen dataclass refuses `self.shape = ...`, even here.
        object.__setattr__(self, "shape", shape)
        object.__setattr__(self, "mines", frozenset(require.cell(cell, shape) for cell in mines))
        object.__setattr__(self, "neighborhood", require.neighborhood(neighborhood))

    @classmethod
    def random(
        cls, rows: int, cols: int, mines: int, *, seed: int | None = None, neighborhood: Neighborhood = EIGHT
    ) -> "Board":
        """A board on which every layout is equally likely. The same seed gives the same board."""
        return cls((rows, cols), place_shuffle(rows, cols, mines, require.seeded(seed)), neighborhood)

    @classmethod
    def parse(cls, text_or_rows: str | Grid, neighborhood: Neighborhood | None = None) -> "Board":
        """The board written in a text or a list of rows.

        With no neighborhood, it gets the first of EIGHT, CARDINAL and KNIGHT that fits any numbers given.
        """
        shape, mines, given = text.read(text_or_rows)
        misfits = []
        for candidate in NEIGHBORHOODS.values() if neighborhood is None else [neighborhood]:
            board = cls(shape, mines, candidate)
            grid = board.numbers()
            wrong = [(row, col) for (row, col), number in given.items() if grid[row][col] != number]
            if not wrong:
                return board
            misfits.append((wrong, board))
        wrong, board = min(misfits, key=lambda misfit: len(misfit[0]))
        row, col = wrong[0]
        raise ValueError(
            f"The cell ({row}, {col}) says {given[row, col]}, but counting its neighbors "
            f"({name_of(board.neighborhood)}) gives {board.numbers()[row][col]}."
        )

    @classmethod
    def load(cls, path: str | PathLike[str], neighborhood: Neighborhood | None = None) -> "Board":
        """The board in a text file; see `parse`."""
        data = Path(path).read_bytes()
        try:
            encoding = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
            return cls.parse(data.decode(encoding), neighborhood)
        except UnicodeDecodeError:
            raise ValueError(f"{path} is not UTF-8 or UTF-16 text. Save it as plain text.") from None
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None

    def numbers(self, mine: Any = MINE) -> list[list[Any]]:
        """A new grid with each clear cell's number, and `mine` for each mine."""
        return counting.numbers(self.shape, self.mines, self.neighborhood, mine)

    def __str__(self) -> str:
        return text.write(self.numbers())

    def __repr__(self) -> str:
        return f"Board({self.shape}, {sorted(self.mines)}, {name_of(self.neighborhood)})"

    def _repr_mimebundle_(self, **_: Any) -> Any:
        """Jupyter calls this to draw a board at the end of a cell."""
        from minelib.display import show

        return show(self)._repr_mimebundle_()


def name_of(neighborhood: Neighborhood) -> str:
    """A neighborhood as one would write it in code."""
    return next((name for name, known in NEIGHBORHOODS.items() if known == neighborhood), repr(neighborhood))
