"""The SVG that a picture of a board is made of.

A cell is 100 units wide, with (0, 0) at its center.
"""

import html
import io
from collections import defaultdict
from itertools import groupby
from math import fsum

from minelib.grid import Shape, shape_of
from mineview.cell_symbols import BLANK, BOMB, EXPLODED, FLAG, HIDDEN, WRONG_FLAG
from mineview.pictures.picture import INK, data_url

CELL_UNITS = 100
HALF_CELL = 50

# Colors. grid.css has the same colors and shapes for the live board.

COVERED = "#9db2cc"
OPEN = "#eef1f5"
RED = "#c62828"
MARK = "#e08a00"
TILE_COLORS = {  # The tile of any other symbol is OPEN.
    HIDDEN: COVERED,
    FLAG: COVERED,
    WRONG_FLAG: COVERED,
    BOMB: "#fbdcd7",
    EXPLODED: RED,
}
ZERO_COLOR = "#8792a0"
NUMBER_COLORS = {
    "1": "#1559c4",
    "2": "#1b7a36",
    "3": RED,
    "4": "#5b2fa8",
    "5": "#8d3b12",
    "6": "#006f7a",
    "7": INK,
    "8": "#56616e",
}

# ColorBrewer's OrRd and YlGnBu, from light to dark
HEAT_SCALE = "#fff7ec", "#fee8c8", "#fdd49e", "#fdbb84", "#fc8d59", "#ef6548", "#d7301f", "#b30000"
ORDER_SCALE = "#ffffd9", "#edf8b1", "#c7e9b4", "#7fcdbb", "#41b6c4", "#1d91c0", "#225ea8", "#253494"

DARK_COLOR = 370  # If red, green and blue add up to no more than this, a label is written in white.


def rgb(color: str) -> bytes:
    """The red, green and blue of a code such as "#0072b2"."""
    return bytes.fromhex(color[1:])


def shade(scale: tuple[str, ...], share: float) -> str:
    """The color that lies this share of the way along a scale, leaving out its palest end."""
    last = len(scale) - 1
    place = (0.04 + 0.96 * round(share, 2)) * last
    i = min(int(place), last - 1)
    past_lighter = place - i
    levels = []
    for lighter, darker in zip(rgb(scale[i]), rgb(scale[i + 1])):
        levels.append(round(lighter + (darker - lighter) * past_lighter))
    return "#" + bytes(levels).hex()


# Text

WIDEST_TEXT = 82  # units, within a cell
SMALLEST_FONT = 4  # units


def escaped(text: str) -> str:
    """Text that XML can hold."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return html.escape(printable)


def width_of(text: str) -> float:
    """The width of a text, in font sizes. The reader's font is not known, so this is generous."""
    return fsum(map(letter_width, text))  # `sum` rounds differently from Python 3.12 on.


def letter_width(letter: str) -> float:
    """The width of one character in a wide font, in font sizes."""
    if letter in " .,:;'()[]iljtfr":
        return 0.4
    if letter in "%@MWmw" or not letter.isascii():
        return 1.0
    if letter.isupper():
        return 0.76
    return 0.65


def lettering(text: str, color: str, height: int = 56, weight: str = "bold") -> str:
    """Text centered in a cell, and shrunk to fit it."""
    size_that_fits = round(WIDEST_TEXT / max(1, width_of(text)))
    size = max(SMALLEST_FONT, min(height, size_that_fits))
    baseline = size * 0.36
    return (
        f'<text y="{baseline:.0f}" font-size="{size}" font-weight="{weight}" fill="{color}">'
        f"{escaped(text)}</text>"
    )


def label_on(color: str, label: str) -> str:
    """A paint's label, in ink that shows on a tile of this color."""
    ink = INK if sum(rgb(color)) > DARK_COLOR else "white"
    return lettering(label, ink, height=42, weight="normal")


# Symbols


def mine(color: str, glint: str) -> str:
    """A ball with spikes, and a spot of another color on it."""
    return (
        f'<circle r="22" fill="{color}"/>'
        f'<path d="M-31 0H31M0-31V31M-22-22L22 22M-22 22L22-22" stroke="{color}" stroke-width="7"/>'
        f'<circle cx="-7" cy="-7" r="5" fill="{glint}"/>'
    )


POLE = f'<path d="M-16-30h7V22H10v8H-28v-8h12z" fill="{INK}"/>'
PENNANT = f'<path d="M-9-31L30-13-9 5z" fill="{RED}"/>'
CROSS = f'<path d="M-32-32L32 32M-32 32L32-32" stroke="{INK}" stroke-width="7"/>'
DRAWINGS = {
    HIDDEN: "",
    BLANK: "",
    BOMB: mine(INK, glint="white"),
    EXPLODED: mine("white", glint=RED),
    FLAG: POLE + PENNANT,
    WRONG_FLAG: POLE + PENNANT + CROSS,
    "0": lettering("0", ZERO_COLOR, height=46, weight="normal"),
}
DRAWINGS |= {number: lettering(number, color) for number, color in NUMBER_COLORS.items()}


def drawing_of(symbol: str) -> str:
    """What is drawn on the tile of a cell that has this symbol."""
    if symbol in DRAWINGS:
        return DRAWINGS[symbol]
    return lettering(symbol, INK)


# Boards whose cells are only dots of color


def dots_as_paths(colors: list[list[str]], shape: Shape) -> str:
    """The dots over a board of this shape: a path for each color, made of its runs along rows."""
    runs_of: dict[str, list[str]] = defaultdict(list)
    for row, line in enumerate(colors):
        col = 0
        for color, run in groupby(line):
            length = len(list(run))
            runs_of[color].append(f"M{col} {row}h{length}v1H{col}z")
            col += length
    paths = ""
    for color, runs in runs_of.items():
        paths += f'<path fill="{color}" d="{"".join(runs)}"/>'
    rows, cols = shape_of(colors)
    return (
        f'<svg {stretched_over(shape)} viewBox="0 0 {cols} {rows}" shape-rendering="crispEdges">'
        f"{paths}</svg>"
    )


def dots_as_png(colors: list[list[str]], shape: Shape) -> str:
    """The dots over a board of this shape, as an image with a pixel for each."""
    import numpy as np
    from matplotlib.image import imsave

    rows, cols = shape_of(colors)
    codes = "".join("".join(line) for line in colors)
    levels = bytes.fromhex(codes.replace("#", ""))
    pixels = np.frombuffer(levels, np.uint8).reshape(rows, cols, 3)
    png = io.BytesIO()
    imsave(png, pixels, format="png")
    url = data_url("png", png.getvalue())
    return f'<image {stretched_over(shape)} style="image-rendering: pixelated" href="{url}"/>'


def stretched_over(shape: Shape) -> str:
    """The attributes that make an element cover a whole board."""
    rows, cols = shape
    return (
        f'x="{-HALF_CELL}" y="{-HALF_CELL}"'
        f' width="{CELL_UNITS * cols}" height="{CELL_UNITS * rows}" preserveAspectRatio="none"'
    )
