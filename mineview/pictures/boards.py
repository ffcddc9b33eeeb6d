"""Pictures of boards."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import fsum
from typing import Any

from minelib import require, slips
from minelib.board import Board
from minelib.game import Game
from minelib.grid import Cell, Grid, Neighborhood
from minelib.solver.chances import percent
from mineview.cell_shapes import cell_shape_of
from mineview.cell_symbols import CELL_SIZE, HIDDEN, LARGEST_CELL
from mineview.colors import Colors, Paint, colored
from mineview.pictures.panel import Panel, ruler_width
from mineview.pictures.picture import Picture, data_url, image_tag
from mineview.pictures.svg import HEAT_SCALE, ORDER_SCALE, shade
from mineview.values import is_cell

# In pixels
PAGE_WIDTH = 860
SLIDE_WIDTH = 1040
PAGE_HEIGHT = 620
GAP = 16  # beside each board
SMALLEST_SHARED = 28  # Cells shrink this far so that boards share a line. After that, boards wrap.
SMALLEST_ROUNDED = 2  # A larger cell is a whole number of pixels wide.

MOST_SIDE_BY_SIDE = 50  # boards

PAIRS_TITLE = "If these are cells, write show(board, mark=cells)"


class BoardPicture(Picture):
    """Boards side by side. `a + b` joins two pictures.

    Each board is an image of its own, so that the boards wrap on a narrow page.
    """

    def __init__(self, *panels: Panel, size: int = CELL_SIZE) -> None:
        self.panels = with_heat_maps(panels)
        self.size = size

    def __add__(self, other: "BoardPicture") -> "BoardPicture":
        if not isinstance(other, BoardPicture):
            return NotImplemented
        return BoardPicture(*self.panels, *other.panels, size=max(self.size, other.size))

    def __repr__(self) -> str:
        return "\n\n".join(str(panel) for panel in self.panels)

    def html(self) -> str:
        zoom = max(1, self.size / CELL_SIZE)
        cell_size = self.fitted_cell_size(zoom)
        has_title = any(panel.title for panel in self.panels)
        tags = []
        for panel in self.panels:
            svg, width = panel.svg(cell_size, zoom, has_title)
            alt = str(panel).replace("\n", ": ", 1).replace("\n", "; ")
            tags.append(image_tag(alt, data_url("svg+xml", svg.encode()), width))
        return "".join(tags)

    def fitted_cell_size(self, zoom: float) -> float:
        """The pixels for a cell: the size that was asked for, or less if the boards need it."""
        page_width = min(PAGE_WIDTH * zoom**0.5, SLIDE_WIDTH)
        margin = ruler_width(zoom) + GAP
        widths = [panel.width_in_cells for panel in self.panels]
        tallest = max(panel.height_in_cells for panel in self.panels)

        to_share_a_line = (page_width - margin * len(widths)) / sum(widths)
        to_fill_a_line = (page_width - margin) / max(widths)
        to_fit_across = max(to_share_a_line, min(to_fill_a_line, SMALLEST_SHARED))
        to_fit_down = PAGE_HEIGHT / tallest
        size = min(self.size, to_fit_down, to_fit_across)
        if size > SMALLEST_ROUNDED:
            return int(size)
        return size


def with_heat_maps(panels: Sequence[Panel]) -> list[Panel]:
    """The panels, with their chances painted on one shared scale."""
    chances: list[float] = []
    for panel in panels:
        chances.extend(panel.chances.values())
    if not chances:
        return list(panels)

    darkest = darkest_chance(chances)
    painted_panels = []
    for panel in panels:
        painted = dict(panel.painted)
        for cell, chance in panel.chances.items():
            color = shade(HEAT_SCALE, chance / darkest)
            painted[cell] = Paint(color, f"{percent(chance)}%")
        painted_panels.append(replace(panel, painted=painted))
    return painted_panels


def darkest_chance(chances: list[float]) -> float:
    """The top of the scale. Even chances get a middle shade, so that noise looks like noise."""
    twice_the_mean = 2 * fsum(chances) / len(chances)
    top = max(*chances, twice_the_mean)
    if 0 < top < 1:
        return top
    return 1


@slips.example('show(board, "A title", mark=[(4, 4)]), or show(a) + show(b)')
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
    """A picture of a board, a game, a list of rows, or a list of several that have one shape.

    `show(a) + show(b)` puts two side by side.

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
    things, titles = things_to_draw(board_or_game, title)
    symbol_grids, paints = colored(things, colors)
    cell_shape = cell_shape_of(things[0], neighborhood)

    first = Panel(symbol_grids[0], titles[0], paints=paints, cell_shape=cell_shape)
    first.mark = sorted(set(require.cells(mark, "mark", first.shape)))
    if focus is not None:
        first.focus = require.cell(focus, first.shape)
    if order is not None:
        add_order(first, order)
    if chances:
        add_chances(first, chances)

    panels = [first]
    for thing, symbols, panel_title in zip(things[1:], symbol_grids[1:], titles[1:]):
        cell_shape = cell_shape_of(thing, neighborhood)
        panels.append(replace(first, symbols=symbols, title=panel_title, cell_shape=cell_shape))
    return BoardPicture(*panels, size=size)


def things_to_draw(given: Any, title: str) -> tuple[list[Any], list[str]]:
    """The boards, games or grids that `show` was given, and a title for each."""
    if isinstance(title, dict):
        raise TypeError(
            "The second argument of show is a title. For a heat map, write "
            "show(board, chances=chances). To choose colors, write show(grid, colors=colors)."
        )
    if isinstance(title, list | set | frozenset | Board | Game):
        raise TypeError(
            "The second argument of show is a title. To outline cells, write "
            "show(board, mark=cells). For two boards, write show(a) + show(b)."
        )
    checked_title = require.label(title, "title")
    if not checked_title and isinstance(given, list) and given and all(map(is_cell, given)):
        return [given], [PAIRS_TITLE]
    if not is_list_of_boards(given) and not is_list_of_grids(given):
        return [given], [checked_title]
    grids = list(require.few(given, "A picture's list of grids", MOST_SIDE_BY_SIDE))
    stem = title if title else "Step"
    return grids, [f"{stem} {i}" for i in range(len(grids))]


def is_list_of_boards(thing: Any) -> bool:
    """Whether this is a list of Boards and Games. Those of different shapes are refused."""
    if not isinstance(thing, list | tuple) or not thing:
        return False
    if not all(isinstance(item, Board | Game) for item in thing):
        return False
    if len({item.shape for item in thing}) > 1:
        raise ValueError("For boards of different shapes, write show(a) + show(b).")
    return True


def is_list_of_grids(thing: Any) -> bool:
    """Whether this is a list of grids of one shape, and not a list of rows."""
    if isinstance(thing, Board):  # To index a large one would take time.
        return False
    try:
        first_row = thing[0][0]
        is_array_row = getattr(first_row, "ndim", 0) == 1
        if not isinstance(first_row, list) and not is_array_row:
            return False
        shapes = {require.rectangle(grid, "A grid") for grid in thing}
    except (TypeError, ValueError, LookupError):
        return False
    return len(shapes) == 1


def add_order(panel: Panel, order: Iterable[Cell]) -> None:
    """Number and shade these cells, and hide the others unless the panel is in colors."""
    cells = require.cells(order, "order", panel.shape)
    first_visits = list(dict.fromkeys(cells))
    if not panel.paints:
        panel.symbols = [[HIDDEN] * len(row) for row in panel.symbols]
    for i, cell in enumerate(first_visits):
        color = shade(ORDER_SCALE, i / len(first_visits))
        panel.painted[cell] = Paint(color, str(i + 1))


def add_chances(panel: Panel, chances: Mapping[Cell, float]) -> None:
    """Check the chances, and keep them on the panel for its picture to paint."""
    is_valid = isinstance(chances, Mapping) and all(0 <= x <= 1 for x in chances.values())
    if not is_valid:
        raise ValueError("chances must be a dict that gives each (row, col) a number from 0 to 1.")
    shape = panel.shape
    panel.chances = {require.cell(cell, shape): chance for cell, chance in chances.items()}
