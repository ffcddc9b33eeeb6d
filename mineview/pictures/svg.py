"""The SVG that a picture of a board is made of. A cell is 100 units wide, with (0, 0) at its center."""

import html
from math import fsum

from mineview.cell_symbols import BLANK, BOMB, EXPLODED, FLAG, HIDDEN, WRONG_FLAG
from mineview.pictures.picture import INK

# grid.css has the same colors and shapes for the live board.
COVERED, OPEN, RED, MARK = "#9db2cc", "#eef1f5", "#c62828", "#e08a00"
TILE_COLORS = {HIDDEN: COVERED, FLAG: COVERED, WRONG_FLAG: COVERED, BOMB: "#fbdcd7", EXPLODED: RED}
NUMBER_COLORS = ["#8792a0", "#1559c4", "#1b7a36", RED, "#5b2fa8", "#8d3b12", "#006f7a", INK, "#56616e"]
# ColorBrewer's OrRd and YlGnBu, from light to dark.
HEAT = "#fff7ec", "#fee8c8", "#fdd49e", "#fdbb84", "#fc8d59", "#ef6548", "#d7301f", "#b30000"
TIME = "#ffffd9", "#edf8b1", "#c7e9b4", "#7fcdbb", "#41b6c4", "#1d91c0", "#225ea8", "#253494"


def rgb(color: str) -> bytes:
    return bytes.fromhex(color[1:])


def shade(scale: tuple[str, ...], share: float) -> str:
    """The color that lies this share of the way along a scale."""
    place = (0.04 + 0.96 * round(share, 2)) * (len(scale) - 1)
    step = min(int(place), len(scale) - 2)
    pairs = zip(rgb(scale[step]), rgb(scale[step + 1]))
    return "#" + bytes(round(light + (dark - light) * (place - step)) for light, dark in pairs).hex()


def escaped(text: str) -> str:
    """Text that XML can hold."""
    return html.escape("".join(letter if letter.isprintable() else " " for letter in text))


def width_of(text: str) -> float:
    """The width of some text, in font sizes. The reader's font is not known, so this allows for a wide one."""

    def letter_width(letter: str) -> float:
        if letter in " .,:;'()[]iljtfr":
            return 0.4
        if letter in "%@MWmw" or not letter.isascii():
            return 1.0
        return 0.76 if letter.isupper() else 0.65

    return fsum(map(letter_width, text))  # `sum` rounds differently from Python 3.12 on.


def mine(color: str, glint: str) -> str:
    spikes = f'<path d="M-31 0H31M0-31V31M-22-22L22 22M-22 22L22-22" stroke="{color}" stroke-width="7"/>'
    return f'<circle r="22" fill="{color}"/>{spikes}<circle cx="-7" cy="-7" r="5" fill="{glint}"/>'


def lettering(text: str, color: str, height: int = 56, weight: str = "bold") -> str:
    """Text centered in a cell, and shrunk to fit it."""
    size = max(4, min(height, round(82 / max(1, width_of(text)))))
    return (
        f'<text y="{size * 0.36:.0f}" font-size="{size}" font-weight="{weight}" fill="{color}">{escaped(text)}</text>'
    )


PENNANT = f'<path d="M-16-30h7V22H10v8H-28v-8h12z" fill="{INK}"/><path d="M-9-31L30-13-9 5z" fill="{RED}"/>'
DRAWINGS = {
    HIDDEN: "",
    BLANK: "",
    BOMB: mine(INK, "white"),
    EXPLODED: mine("white", RED),
    FLAG: PENNANT,
    WRONG_FLAG: f'{PENNANT}<path d="M-32-32L32 32M-32 32L32-32" stroke="{INK}" stroke-width="7"/>',
    "0": lettering("0", NUMBER_COLORS[0], 46, "normal"),
} | {str(number): lettering(str(number), NUMBER_COLORS[number]) for number in range(1, 9)}


def for_symbol(symbol: str) -> tuple[str, str]:
    """The color of a cell's tile, and the drawing on it."""
    return TILE_COLORS.get(symbol, OPEN), DRAWINGS[symbol] if symbol in DRAWINGS else lettering(symbol, INK)


def for_paint(color: str, label: str) -> tuple[str, str]:
    return color, lettering(label, INK if sum(rgb(color)) > 370 else "white", 42, "normal")
