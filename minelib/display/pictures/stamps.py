"""The shapes that a picture of a board is made of. A cell is one unit wide, and y runs down the page."""

import math
from functools import lru_cache

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D

from minelib.display.faces import BLANK, BOMB, CELL_SIZE, EXPLODED, FLAG, HIDDEN, WRONG_FLAG
from minelib.display.pictures.picture import INK

# grid.css has the same colors for the live board.
COVERED, OPEN, RED = "#9db2cc", "#eef1f5", "#c62828"
TILE_COLORS = {HIDDEN: COVERED, FLAG: COVERED, WRONG_FLAG: COVERED, BOMB: "#fbdcd7", EXPLODED: RED}
NUMBER_COLORS = ["#8792a0", "#1559c4", "#1b7a36", RED, "#5b2fa8", "#8d3b12", "#006f7a", INK, "#56616e"]


def rounded_square(side: float) -> Path:
    return BoxStyle.Round(pad=0, rounding_size=0.11)(-side / 2, -side / 2, side, side, 1)


def polygon(*corners: tuple[float, float]) -> Path:
    return Path([*corners, corners[0]], closed=True)


def bar(length: float, width: float, degrees: float) -> Path:
    x, y = length / 2, width / 2
    return polygon((-x, -y), (x, -y), (x, y), (-x, y)).transformed(Affine2D().rotate(math.radians(degrees)))


TILE, RING = rounded_square(0.94), rounded_square(0.88)
SPIKY_BALL = [Path.circle((0, 0), 0.22), *(bar(0.62, 0.07, degrees) for degrees in (0, 45, 90, 135))]
GLINT = Path.circle((-0.07, -0.07), 0.05)
POLE = polygon(
    (-0.16, -0.3), (-0.09, -0.3), (-0.09, 0.22), (0.1, 0.22), (0.1, 0.3), (-0.28, 0.3), (-0.28, 0.22), (-0.16, 0.22)
)  # fmt: skip
PENNANT = polygon((-0.09, -0.31), (0.3, -0.13), (-0.09, 0.05))
SYMBOLS = {
    HIDDEN: [],
    BLANK: [],
    BOMB: [*((part, INK) for part in SPIKY_BALL), (GLINT, "white")],
    EXPLODED: [*((part, "white") for part in SPIKY_BALL), (GLINT, RED)],
    FLAG: [(POLE, INK), (PENNANT, RED)],
    WRONG_FLAG: [(POLE, INK), (PENNANT, RED), (bar(0.9, 0.07, 45), INK), (bar(0.9, 0.07, -45), INK)],
}


@lru_cache(maxsize=2000)
def lettering(text: str, height: float = 0.56, weight: str = "bold") -> Path:
    """Text centered in a cell, and shrunk to fit it."""
    path = TextPath(
        (0, 0), text.replace("$", r"\$"), size=height, prop=FontProperties(family="DejaVu Sans", weight=weight)
    )
    xs = np.asarray(path.vertices)[:, 0]
    left, right = xs.min(), xs.max()
    scale = min(1, 0.8 / (right - left))
    return path.transformed(Affine2D().translate(-(left + right) / 2, -0.365 * height).scale(scale, -scale))


def rulers(rows: int, cols: int, size: float) -> Path:
    """The row and column numbers, for cells of `size` pixels."""
    unit = 1 / min(size, CELL_SIZE)  # They grow with large cells, but do not shrink with small ones.
    every, left, top = 1 if size >= 18 else 5, -0.5 - 11 * unit, -0.5 - 9 * unit
    places = [(i, left, i) for i in range(0, rows, every)] + [(i, i, top) for i in range(0, cols, every)]
    return Path.make_compound_path(
        *(lettering(str(i), 10.5 * unit, "normal").transformed(Affine2D().translate(x, y)) for i, x, y in places)
    )


def layers(face: str) -> list[tuple[Path, str]]:
    """The shapes of a face, with their colors, from back to front."""
    if face in SYMBOLS:
        return SYMBOLS[face]
    if face == "0":
        return [(lettering(face, 0.46, "normal"), NUMBER_COLORS[0])]
    return [(lettering(face), NUMBER_COLORS[int(face)] if face in tuple("12345678") else INK)]


def width_of(title: str) -> float:
    """The width of a title, in font sizes."""
    return float(text_to_path.get_text_width_height_descent(title, FontProperties(size=1), ismath=False)[0])
