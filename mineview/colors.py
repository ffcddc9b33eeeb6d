"""Grids that are not Minesweeper boards: each value is a color."""

import re
import reprlib
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any, NamedTuple

from minelib import require
from minelib.board import Board
from minelib.game import Game
from minelib.grid import Grid
from mineview.cell_symbols import Symbols, symbols_of
from mineview.values import unboxed


class Paint(NamedTuple):
    """What a cell shows in place of its symbol."""

    color: str
    label: str


Paints = dict[str, Paint]  # by symbol
Colors = Mapping[Any, str] | bool | None  # the `colors` argument of `show` and `replay`

NAMED_COLORS = {
    "white": "#eef1f5",
    "black": "#1f2933",
    # The rest are near Okabe and Ito's colors, which stay apart in color blindness.
    "orange": "#e69f00",
    "sky": "#56b4e9",
    "green": "#009e73",
    "yellow": "#f0e442",
    "blue": "#0072b2",
    "red": "#d55e00",
    "pink": "#cc79a7",
    "gray": "#999999",
}
COLOR_CODE = "#[0-9a-fA-F]{6}"
BACKGROUND_SYMBOLS = (" ", ".", "_", "0", "False", "None")
MOST_COLORED = 10_000  # cells in one grid
LONGEST_SYMBOL = 40  # characters

# A grid of text with none of these is not a board, nor a wrong answer that was meant to be one.
MINESWEEPER_TEXT = re.compile(r"[m_F\-\d]")


def colored(things: Sequence[Any], colors: Colors) -> tuple[list[Symbols], Paints]:
    """The symbols of each board or grid, and their paints. Without colors, there are no paints."""
    if colors is None:
        wants_colors = all(is_other_text(thing) for thing in things)
    else:
        wants_colors = colors is not False
    if not wants_colors:
        return [symbols_of(thing) for thing in things], {}

    has_game = any(isinstance(thing, Game) for thing in things)
    if has_game or not isinstance(colors, Mapping | bool | None):
        raise TypeError(
            "colors is for a list of rows. It is True, or a dict such as {0: 'white', 1: 'black'}."
        )
    if not all(is_small(grid) for grid in things):
        raise ValueError(f"A grid in colors has at most {MOST_COLORED:,} cells, such as 100×100.")
    symbol_grids = [as_text(grid) for grid in things]
    if isinstance(colors, Mapping):
        return symbol_grids, chosen_paints(things, symbol_grids, colors)
    return symbol_grids, automatic_paints(symbol_grids)


def is_small(grid: Grid) -> bool:
    """Whether a grid has few enough cells to be drawn in colors."""
    rows, cols = require.rectangle(grid, "the grid")
    return rows * cols <= MOST_COLORED


def is_other_text(grid: Board | Game | Grid) -> bool:
    """Whether this is a small grid of text that has nothing to do with Minesweeper."""
    if isinstance(grid, Board | Game) or not is_small(grid):
        return False
    for row in grid:
        for value in row:
            if not isinstance(value, str) or MINESWEEPER_TEXT.fullmatch(value):
                return False
    return True


def as_text(grid: Grid) -> Symbols:
    """Each value as it prints, cut short if it is long."""
    return [[str(unboxed(value))[:LONGEST_SYMBOL] for value in row] for row in grid]


def automatic_paints(symbol_grids: list[Symbols]) -> Paints:
    """The named colors, given out in turn. A symbol that is the name of a color gets that color."""
    symbols: set[str] = set()
    for grid in symbol_grids:
        symbols.update(*grid)
    paints = {}
    for symbol, next_color in zip(sorted(symbols, key=rank), cycle(NAMED_COLORS.values())):
        paints[symbol] = Paint(NAMED_COLORS.get(symbol, next_color), label=symbol)
    return paints


def rank(symbol: str) -> tuple[bool, int, str]:
    """The key to sort symbols by. What looks like background comes first, and so is white."""
    return symbol not in BACKGROUND_SYMBOLS, len(symbol), symbol


def chosen_paints(
    grids: Sequence[Grid], symbol_grids: list[Symbols], colors: Mapping[Any, str]
) -> Paints:
    """The user's colors, with no labels. A value that was given no color is written on white."""
    paint_of = {value: Paint(code_for(color), label="") for value, color in colors.items()}
    value_of: dict[str, Any] = {}  # by symbol
    for grid, symbols in zip(grids, symbol_grids):
        for row, row_of_symbols in zip(grid, symbols):
            value_of.update(zip(row_of_symbols, row))

    paints = {}
    for symbol, boxed_value in value_of.items():
        value = unboxed(boxed_value)
        if value.__hash__ is not None and value in paint_of:
            paints[symbol] = paint_of[value]
        else:
            paints[symbol] = Paint(NAMED_COLORS["white"], label=symbol)
    return paints


def code_for(color: Any) -> str:
    """The code, such as "#0072b2", of a color that is given by its name or by its code."""
    if isinstance(color, str):
        if color in NAMED_COLORS:
            return NAMED_COLORS[color]
        if re.fullmatch(COLOR_CODE, color):
            return color
    names = ", ".join(NAMED_COLORS)
    raise ValueError(
        f"A color is a code such as '#0072b2', or one of {names}; not {reprlib.repr(color)}."
    )
