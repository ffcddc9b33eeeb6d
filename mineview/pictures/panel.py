"""One board of a picture: a grid of symbols with layers on top, as text and as SVG."""

import io
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby, starmap
from typing import Any

from minelib.grid import Cell, Shape, all_cells, shape_of
from mineview.cell_shapes import SQUARE, CellShape, cell_shape_of
from mineview.cell_symbols import BLANK, BOMB, CELL_SIZE, EXPLODED, HIDDEN, Symbols, symbols_of
from mineview.colors import Paints
from mineview.pictures import svg
from mineview.pictures.picture import FAINT_INK, INK, data_url

SMALLEST_LEGIBLE = 11  # below this many pixels, a cell is only a dot of color
DOT_COLORS = {**svg.TILE_COLORS, BOMB: INK, BLANK: "#fafbfc", "0": "#fafbfc"}
MOST_WRITTEN = 2500  # cells; a larger board's text is a summary
MOST_DOTS = 10_000  # drawn one by one; matplotlib makes a larger board into a PNG
WIDEST_TITLE = 2500  # pixels


@dataclass
class Panel:
    """One board of a picture."""

    symbols: Symbols
    title: str = ""
    mark: list[Cell] = field(default_factory=list)
    focus: Cell | None = None
    painted: dict[Cell, tuple[str, str]] = field(default_factory=dict)  # a color and a label, in place of the symbol
    chances: dict[Cell, float] = field(default_factory=dict)
    paints: Paints = field(default_factory=dict)  # for symbols that are values of some other grid
    cell_shape: CellShape = SQUARE

    @classmethod
    def of(cls, thing: Any) -> "Panel":
        """A board, a game or a list of rows, with nothing on top."""
        return cls(symbols_of(thing), cell_shape=cell_shape_of(thing))

    @property
    def shape(self) -> Shape:
        return shape_of(self.symbols)

    @property
    def extent(self) -> tuple[float, float]:
        """Its height and width, in cells."""
        (rows, cols), cell = self.shape, self.cell_shape
        return (rows - 1) * cell.pitch + cell.height, cols + (rows - 1) * cell.slide

    def center(self, row: int, col: int) -> tuple[int, int]:
        """The x and y of a cell."""
        return round(100 * (col + row * self.cell_shape.slide)), round(100 * row * self.cell_shape.pitch)

    def as_data(self) -> dict[str, Any]:
        """The board for a widget; see `paint` in grid.js."""
        cell_shape = self.cell_shape._asdict()
        return {"symbols": self.symbols, "title": self.title, "paints": self.paints, "cell_shape": cell_shape}

    def __str__(self) -> str:
        rows, cols = self.shape
        lines = [f"{self.title or 'A board'} ({rows}×{cols})"]
        if rows * cols <= MOST_WRITTEN:
            labels = [list(row) for row in self.symbols]
            for (row, col), (_, label) in self.painted.items():
                labels[row][col] = label
            lines += [" " * round(2 * n * self.cell_shape.slide) + " ".join(row) for n, row in enumerate(labels)]
        elif self.paints:
            counts = Counter(symbol for row in self.symbols for symbol in row)
            lines.append(", ".join(f"{count:,} of {symbol}" for symbol, count in counts.most_common(10)))
        else:
            mines = sum(row.count(BOMB) + row.count(EXPLODED) for row in self.symbols)
            lines.append(f"{mines:,} mines shown, {sum(row.count(HIDDEN) for row in self.symbols):,} cells hidden")
        if self.focus:
            lines.append(f"in focus: {self.focus}")
        if self.mark:
            lines.append(f"marked: {self.mark if len(self.mark) <= 50 else f'{len(self.mark):,} cells'}")
        return "\n".join(lines)

    def svg(self, size: float, zoom: float, has_title: bool) -> tuple[str, int]:
        """The drawing, with cells of `size` pixels and text `zoom` times as large as usual, and its width."""
        (rows, cols), ruler, font = self.extent, ruler_for(zoom), round(13 * zoom**0.8)
        top = ruler + font + 10 if has_title else ruler
        title_width = min(svg.width_of(self.title) * font, WIDEST_TITLE)
        across, down = max(cols * size, 2), max(rows * size, 2)
        width, height = round(ruler + max(across, title_width) + 14), round(top + down + 10)
        board = self.as_cells() + self.rulers(size) if size >= SMALLEST_LEGIBLE else self.as_dots(size)
        middle = round(50 * self.cell_shape.height)
        drawing = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
            f' font-family="system-ui, sans-serif"><rect width="100%" height="100%" fill="white"/>'
            f'<text x="{ruler}" y="{font + 6}" font-size="{font}" fill="{INK}">{svg.escaped(self.title)}</text>'
            f'<g text-anchor="middle" transform="translate({ruler} {top}) '
            f'scale({across / cols / 100:.5g} {down / rows / 100:.5g}) translate(50 {middle})">{board}</g></svg>'
        )
        return drawing, width

    def as_cells(self) -> str:
        """Each different look is defined once, and then used for each of its cells."""
        cells_of: dict[str | tuple[str, str], list[Cell]] = defaultdict(list)
        for row, col in all_cells(self.shape):
            symbol = self.symbols[row][col]
            cells_of[self.painted.get((row, col)) or self.paints.get(symbol) or symbol].append((row, col))
        layers = []
        for look, cells in cells_of.items():
            color, drawing = svg.for_symbol(look) if isinstance(look, str) else svg.for_paint(*look)
            layers.append((self.cell_shape.tile.format(color=color) + drawing, cells))
        layers.append((self.cell_shape.ring.format(color=svg.MARK, width=9), self.mark))
        layers.append((self.cell_shape.ring.format(color=INK, width=12), [self.focus] if self.focus else []))
        return "".join(
            f'<defs><g id="s{n}">{drawing}</g></defs>'
            + "".join(f'<use href="#s{n}" x="{x}" y="{y}"/>' for x, y in starmap(self.center, cells))
            for n, (drawing, cells) in enumerate(layers)
            if cells
        )

    def rulers(self, size: float) -> str:
        """The row and column numbers. They grow with large cells, but do not shrink with small ones."""
        (rows, cols), pixel, every = self.shape, 100 / min(size, CELL_SIZE), 1 if size >= 18 else 5
        starts = {n: self.center(n, 0) for n in range(0, rows, every)}
        places = [(n, x - 50 - 11 * pixel, y + 3.8 * pixel) for n, (x, y) in starts.items()]
        places += [(n, 100 * n, -round(50 * self.cell_shape.height) - 5 * pixel) for n in range(0, cols, every)]
        numbers = "".join(f'<text x="{x:.0f}" y="{y:.0f}">{n}</text>' for n, x, y in places)
        return f'<g font-size="{10.5 * pixel:.0f}" fill="{FAINT_INK}">{numbers}</g>'

    def dot_colors(self, most: int) -> list[list[str]]:
        """The color of each cell, or of evenly spaced ones if there are more than `most` along a side."""
        painted = {cell: color for cell, (color, _) in self.painted.items()} | dict.fromkeys(self.mark, svg.MARK)
        rows, cols = (range(0, side, 1 + (side - 1) // most) for side in self.shape)
        usual = DOT_COLORS | {symbol: color for symbol, (color, _) in self.paints.items()}
        return [[painted.get((r, c)) or usual.get(self.symbols[r][c], "#d5dce5") for c in cols] for r in rows]

    def as_dots(self, size: float) -> str:
        rows, cols = self.shape
        box = f'x="-50" y="-50" width="{100 * cols}" height="{100 * rows}" preserveAspectRatio="none"'
        if rows * cols <= MOST_DOTS:
            dots = as_paths(self.dot_colors(MOST_DOTS), box)
        else:
            try:
                dots = as_image(self.dot_colors(1000), box)
            except ImportError:  # A browser may not have loaded matplotlib.
                dots = as_paths(self.dot_colors(200), box)
        if self.cell_shape.slide:
            dots = f'<g transform="matrix(1 0 {self.cell_shape.slide} {self.cell_shape.pitch} 0 0)">{dots}</g>'
        if self.focus:
            x, y = self.center(*self.focus)
            dots += f'<circle cx="{x}" cy="{y}" r="{600 / size:.0f}" fill="none"'
            dots += f' stroke="{INK}" stroke-width="{150 / size:.0f}"/>'
        return dots


def ruler_for(zoom: float) -> int:
    """The pixels that the row and column numbers need."""
    return round(24 * float(zoom**0.7))


def as_paths(colors: list[list[str]], box: str) -> str:
    """One path for each color, made of its runs along the rows."""
    runs: dict[str, list[str]] = defaultdict(list)
    for row, line in enumerate(colors):
        col = 0
        for color, run in groupby(line):
            length = len(list(run))
            runs[color].append(f"M{col} {row}h{length}v1H{col}z")
            col += length
    paths = "".join(f'<path fill="{color}" d="{"".join(steps)}"/>' for color, steps in runs.items())
    return f'<svg {box} viewBox="0 0 {len(colors[0])} {len(colors)}" shape-rendering="crispEdges">{paths}</svg>'


def as_image(colors: list[list[str]], box: str) -> str:
    import numpy as np
    from matplotlib.image import imsave

    pixels = np.frombuffer(bytes.fromhex("".join(map("".join, colors)).replace("#", "")), np.uint8)
    png = io.BytesIO()
    imsave(png, pixels.reshape(*shape_of(colors), 3), format="png")
    return f'<image {box} style="image-rendering: pixelated" href="{data_url("png", png.getvalue())}"/>'
