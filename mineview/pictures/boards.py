"""Pictures of boards."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import fsum
from typing import Any

from minelib import require
from minelib.board import Board
from minelib.game import Game
from minelib.grid import Cell, Grid, Neighborhood
from minelib.solver.chances import percent
from mineview.cell_shapes import cell_shape_of
from mineview.cell_symbols import CELL_SIZE, HIDDEN, LARGEST_CELL
from mineview.colors import Colors, colored
from mineview.pictures.panel import Panel, ruler_for
from mineview.pictures.picture import Picture, data_url, image_tag
from mineview.pictures.svg import HEAT, TIME, shade

PAGE_WIDTH, SLIDE_WIDTH, PAGE_HEIGHT = 860, 1040, 620  # in pixels
MOST_SIDE_BY_SIDE = 50
SMALLEST_SHARED = 28  # pixels for a cell. Boards shrink this far to share a line, and after that they wrap.


class BoardPicture(Picture):
    """Boards side by side, each its own image, so that they wrap on a narrow page. `a + b` joins two pictures."""

    def __init__(self, *panels: Panel, size: int = CELL_SIZE) -> None:
        self.panels, self.size = list(panels), size
        if chances := [chance for panel in panels for chance in panel.chances.values()]:
            # The boards share one scale, on which even chances get a middle shade, so that noise looks like noise.
            top = min(1, max(*chances, 2 * fsum(chances) / len(chances))) or 1
            for i, panel in enumerate(panels):
                heat = {cell: (shade(HEAT, p / top), f"{percent(p)}%") for cell, p in panel.chances.items()}
                self.panels[i] = replace(panel, painted=panel.painted | heat)

    def __add__(self, other: "BoardPicture") -> "BoardPicture":
        if not isinstance(other, BoardPicture):
            return NotImplemented
        return BoardPicture(*self.panels, *other.panels, size=max(self.size, other.size))

    def __repr__(self) -> str:
        return "\n\n".join(map(str, self.panels))

    def html(self) -> str:
        zoom = max(1, self.size / CELL_SIZE)
        page, margin = min(PAGE_WIDTH * zoom**0.5, SLIDE_WIDTH), ruler_for(zoom) + 16
        rows, cols = zip(*(panel.extent for panel in self.panels))
        together, alone = (page - margin * len(cols)) / sum(cols), (page - margin) / max(cols)
        size = min(self.size, PAGE_HEIGHT / max(rows), max(together, min(alone, SMALLEST_SHARED)))
        has_title, tags = any(panel.title for panel in self.panels), []
        for panel in self.panels:
            svg, width = panel.svg(int(size) if size > 2 else size, zoom, has_title)
            alt = str(panel).replace("\n", ": ", 1).replace("\n", "; ")
            tags.append(image_tag(alt, data_url("svg+xml", svg.encode()), width))
        return "".join(tags)


def is_sequence(thing: Any) -> bool:
    """Whether this is a list of grids of one shape, and not a list of rows."""
    try:
        is_deep = isinstance(thing[0][0], list) or getattr(thing[0][0], "ndim", 0) == 1
        return is_deep and len({require.rectangle(grid, "A grid") for grid in thing}) == 1
    except (TypeError, ValueError, LookupError):
        return False


def show(
    board_or_game: Board | Game | Grid,
    title: str = "",
    *,
    mark: Iterable[Cell] = (),
    focus: Cell | None = None,
    order: Iterable[Cell] | None = None,
    chances: Mapping[Cell, float] | None = None,
    colors: Colors = None,
    neighborhood: Neighborhood | None = None,
    size: int = CELL_SIZE,
) -> BoardPicture:
    """A picture of a board, a game, a list of rows, or several such lists. `show(a) + show(b)` puts two side by side.

    mark: cells to outline.
    focus: one cell to outline more heavily.
    order: cells to number from 1 and shade from light to dark; all the others are drawn hidden.
    chances: a heat map. Each cell's value, from 0 to 1, is written as a percentage and shaded.
    colors: draw any grid's values as colors: True, or a dict such as {0: "white", 1: "black"}.
    neighborhood: HEX draws a list of rows as hexagons. A board or a game knows its own.
    size: the width of a cell in pixels, if there is room.

    >>> show([["m", "_"], ["_", "_"]], "One mine", mark=[(1, 1)])
    One mine (2×2)
    * _
    _ _
    marked: [(1, 1)]
    """
    size = require.whole_number(size, "size", least=1, most=LARGEST_CELL)
    things: list[Any] = [board_or_game]
    titles = [require.label(title, "title")]
    if is_sequence(board_or_game):
        things = list(require.few(board_or_game, "A picture's list of grids", MOST_SIDE_BY_SIDE))
        titles = [f"{title or 'Step'} {n}" for n in range(len(things))]
    (symbols, *others), paints = colored(things, colors)
    panel = Panel(symbols, titles[0], paints=paints, cell_shape=cell_shape_of(board_or_game, neighborhood))
    panel.mark = sorted(set(require.cells(mark, "mark", panel.shape)))
    panel.focus = None if focus is None else require.cell(focus, panel.shape)
    if order is not None:
        cells = list(dict.fromkeys(require.cells(order, "order", panel.shape)))
        panel.symbols = panel.symbols if paints else [[HIDDEN] * len(row) for row in panel.symbols]
        panel.painted = {cell: (shade(TIME, i / len(cells)), str(i + 1)) for i, cell in enumerate(cells)}
    if chances:
        if not isinstance(chances, Mapping) or not all(0 <= chance <= 1 for chance in chances.values()):
            raise ValueError("chances must be a dict that gives each (row, col) a number from 0 to 1.")
        panel.chances = {require.cell(cell, panel.shape): chance for cell, chance in chances.items()}
    return BoardPicture(panel, *(replace(panel, symbols=f, title=t) for f, t in zip(others, titles[1:])), size=size)
