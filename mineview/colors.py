"""Grids that are not Minesweeper boards: each value is a color."""

import re
import reprlib
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

from minelib import require
from minelib.grid import Grid
from mineview.cell_symbols import Symbols, symbols_of
from mineview.values import unboxed

Colors = Mapping[Any, str] | bool | None
Paints = dict[str, tuple[str, str]]  # for each symbol, a color and a label

# After the first two, these are near Okabe and Ito's colors, which stay apart in color blindness.
NAMED = {"white": "#eef1f5", "black": "#1f2933", "orange": "#e69f00", "sky": "#56b4e9", "green": "#009e73"}
NAMED |= {"yellow": "#f0e442", "blue": "#0072b2", "red": "#d55e00", "pink": "#cc79a7", "gray": "#999999"}
MOST_COLORED = 10_000  # cells in one grid
MINESWEEPER = re.compile(r"[m_F\-\d]")  # Text with none of these is no board, and no wrong answer for one.


def code_for(color: Any) -> str:
    if isinstance(color, str) and (color in NAMED or re.fullmatch("#[0-9a-fA-F]{6}", color)):
        return NAMED.get(color, color)
    raise ValueError(f"A color is a code such as '#0072b2', or one of {', '.join(NAMED)}; not {reprlib.repr(color)}.")


def is_other_text(grid: Grid) -> bool:
    is_small = require.rectangle(grid, "the grid")[0] * len(grid[0]) <= MOST_COLORED
    return is_small and all(isinstance(x, str) and not MINESWEEPER.fullmatch(x) for row in grid for x in row)


def colored(things: Sequence[Any], colors: Colors) -> tuple[list[Symbols], Paints]:
    """The symbols of each board or grid, and how to paint them. Without colors, there are no paints."""
    are_grids = not any(hasattr(thing, "neighborhood") for thing in things)
    if colors is False or (colors is None and not (are_grids and all(map(is_other_text, things)))):
        return [symbols_of(thing) for thing in things], {}
    if not are_grids or not isinstance(colors, Mapping | bool | None):
        raise TypeError("colors is for a list of rows. It is True, or a dict such as {0: 'white', 1: 'black'}.")
    for grid in things:
        if require.rectangle(grid, "the grid")[0] * len(grid[0]) > MOST_COLORED:
            raise ValueError(f"A grid in colors has at most {MOST_COLORED:,} cells, such as 100×100.")
    symbols = [[[str(unboxed(value))[:40] for value in row] for row in grid] for grid in things]
    names = sorted({symbol for grid in symbols for row in grid for symbol in row}, key=rank)
    if not isinstance(colors, Mapping):
        return symbols, {name: (NAMED.get(name, color), name) for name, color in zip(names, cycle(NAMED.values()))}
    chosen = {value: code_for(color) for value, color in colors.items()}
    paints = {}
    for grid, written in zip(things, symbols):
        for row, line in zip(grid, written):
            for value, symbol in zip(map(unboxed, row), line):
                has_color = value.__hash__ is not None and value in chosen
                paints[symbol] = (chosen[value], "") if has_color else (NAMED["white"], symbol)
    return symbols, paints


def rank(symbol: str) -> tuple[bool, int, str]:
    """What looks like background comes first, and so is white."""
    return symbol not in (" ", ".", "_", "0", "False", "None"), len(symbol), symbol
