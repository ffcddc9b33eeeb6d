"""The shape of a cell: all that differs between a board of squares and a board of hexagons."""

from typing import Any, NamedTuple

from minelib import require
from minelib.grid import HEX, Neighborhood


class CellShape(NamedTuple):
    """How cells are laid out and drawn. Lengths are in widths of a cell.

    In the SVG, a cell is 100 wide, with (0, 0) at its center.
    """

    name: str  # grid.css styles a live board by this
    height: float
    pitch: float  # from one row down to the next
    slide: float  # how far each row lies to the right of the one above
    tile: str  # the SVG of the cell, filled with a {color}
    ring: str  # the SVG of its outline, in a {color} and a {width}


SQUARE = CellShape(
    "square",
    height=1,
    pitch=1,
    slide=0,
    tile='<rect x="-47" y="-47" width="94" height="94" rx="11" fill="{color}"/>',
    ring=(
        '<rect x="-44" y="-44" width="88" height="88" rx="11"'
        ' fill="none" stroke="{color}" stroke-width="{width}"/>'
    ),
)
HEXAGON = CellShape(
    "hexagon",
    height=1.16,
    pitch=0.87,
    slide=0.5,
    tile=(
        '<path d="M0-48L42-24V24L0 48L-42 24V-24z" stroke-linejoin="round"'
        ' fill="{color}" stroke="{color}" stroke-width="11"/>'
    ),
    ring=(
        '<path d="M0-50L43-25V25L0 50L-43 25V-25z" stroke-linejoin="round"'
        ' fill="none" stroke="{color}" stroke-width="{width}"/>'
    ),
)


def cell_shape_of(thing: Any, neighborhood: Neighborhood | None = None) -> CellShape:
    """The shape that suits this neighborhood, or else the neighborhood of a board or a game."""
    if neighborhood is None:
        steps = getattr(thing, "neighborhood", ())
    else:
        steps = require.neighborhood(neighborhood)
    if set(steps) == set(HEX):
        return HEXAGON
    return SQUARE
