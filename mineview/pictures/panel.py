"""One board of a picture: a grid of symbols with layers on top, as text and as SVG."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from minelib.grid import Cell, Shape, shape_of
from mineview.cell_shapes import SQUARE, CellShape, cell_shape_of
from mineview.cell_symbols import BLANK, BOMB, CELL_SIZE, EXPLODED, HIDDEN, Symbols, symbols_of
from mineview.colors import Paint, Paints
from mineview.pictures import svg
from mineview.pictures.picture import FAINT_INK, INK
from mineview.pictures.svg import CELL_UNITS, HALF_CELL

# The text form
MOST_WRITTEN = 2500  # cells; a larger board's text is a summary
MOST_COUNTED = 10  # symbols, in the summary of a grid in colors
MOST_MARKS_WRITTEN = 50

# The drawing, in pixels
SMALLEST_LEGIBLE = 11  # A smaller cell is only a dot of color.
SMALLEST_NUMBERED = 18  # Beside smaller cells, the rulers number only every fifth row and column.
THINNEST_BOARD = 2
WIDEST_TITLE = 2500
RIGHT_MARGIN = 14
BOTTOM_MARGIN = 10

# Cells as dots
MOST_DOTS = 10_000  # drawn one by one; matplotlib makes a larger board into a PNG
LONGEST_PNG_SIDE = 1000  # dots
LONGEST_SIDE_WITHOUT_PNG = 200  # dots
DOT_COLORS = {**svg.TILE_COLORS, BOMB: INK, BLANK: "#fafbfc", "0": "#fafbfc"}
NUMBER_DOT_COLOR = "#d5dce5"


@dataclass
class Panel:
    """One board of a picture."""

    symbols: Symbols
    title: str = ""
    mark: list[Cell] = field(default_factory=list)  # cells to outline
    focus: Cell | None = None  # one cell to outline more heavily
    painted: dict[Cell, Paint] = field(default_factory=dict)  # shown in place of the cell's symbol
    chances: dict[Cell, float] = field(default_factory=dict)  # which a BoardPicture paints
    paints: Paints = field(default_factory=dict)  # for symbols that are values of some other grid
    cell_shape: CellShape = SQUARE

    @classmethod
    def of(cls, thing: Any) -> "Panel":
        """A board, a game or a list of rows, with nothing on top."""
        return cls(symbols_of(thing), cell_shape=cell_shape_of(thing))

    def as_data(self) -> dict[str, Any]:
        """The board for a widget; see `paint` in grid.js."""
        paints = {symbol: (paint.color, paint.label) for symbol, paint in self.paints.items()}
        return {
            "symbols": self.symbols,
            "title": self.title,
            "paints": paints,
            "cell_shape": self.cell_shape._asdict(),
        }

    # Its size, and where its cells are

    @property
    def shape(self) -> Shape:
        """(rows, cols)"""
        return shape_of(self.symbols)

    @property
    def height_in_cells(self) -> float:
        """The height of the board, in widths of a cell."""
        rows, _ = self.shape
        return (rows - 1) * self.cell_shape.pitch + self.cell_shape.height

    @property
    def width_in_cells(self) -> float:
        """The width of the board, in widths of a cell."""
        rows, cols = self.shape
        return cols + (rows - 1) * self.cell_shape.slide

    @property
    def half_cell_height(self) -> int:
        """How far the top of a cell is from its center, in the SVG's units."""
        return round(HALF_CELL * self.cell_shape.height)

    def center(self, row: int, col: int) -> tuple[int, int]:
        """The x and y of a cell, in the SVG's units."""
        x = CELL_UNITS * (col + row * self.cell_shape.slide)
        y = CELL_UNITS * row * self.cell_shape.pitch
        return round(x), round(y)

    # As text

    def __str__(self) -> str:
        rows, cols = self.shape
        title = self.title if self.title else "A board"
        lines = [f"{title} ({rows}×{cols})"]
        if rows * cols <= MOST_WRITTEN:
            lines.extend(self.written_rows())
        else:
            lines.append(self.summary())
        if self.focus:
            lines.append(f"in focus: {self.focus}")
        if len(self.mark) > MOST_MARKS_WRITTEN:
            lines.append(f"marked: {len(self.mark):,} cells")
        elif self.mark:
            lines.append(f"marked: {self.mark}")
        return "\n".join(lines)

    def written_rows(self) -> list[str]:
        """A line of text for each row. Rows of hexagons are indented, each more than the last."""
        labels = [list(row) for row in self.symbols]
        for (row, col), paint in self.painted.items():
            labels[row][col] = paint.label
        lines = []
        for row, row_of_labels in enumerate(labels):
            indent = " " * round(2 * row * self.cell_shape.slide)
            lines.append(indent + " ".join(row_of_labels))
        return lines

    def summary(self) -> str:
        """One line of counts, for a board that is too large to write out."""
        if self.paints:
            counts = Counter(symbol for row in self.symbols for symbol in row)
            commonest = counts.most_common(MOST_COUNTED)
            return ", ".join(f"{count:,} of {symbol}" for symbol, count in commonest)
        mines = sum(row.count(BOMB) + row.count(EXPLODED) for row in self.symbols)
        hidden = sum(row.count(HIDDEN) for row in self.symbols)
        return f"{mines:,} mines shown, {hidden:,} cells hidden"

    # As SVG

    def svg(self, size: float, zoom: float, has_title: bool) -> tuple[str, int]:
        """The drawing, and its width in pixels.

        size: the pixels for a cell.
        zoom: how many times larger than usual the text is.
        has_title: whether to leave room for a title, as all the boards of a picture must if any do.
        """
        font_size = round(13 * zoom**0.8)
        title_width = min(svg.width_of(self.title) * font_size, WIDEST_TITLE)
        left = ruler_width(zoom)
        top = ruler_width(zoom)
        if has_title:
            top += font_size + 10

        board_width = max(self.width_in_cells * size, THINNEST_BOARD)
        board_height = max(self.height_in_cells * size, THINNEST_BOARD)
        width = round(left + max(board_width, title_width) + RIGHT_MARGIN)
        height = round(top + board_height + BOTTOM_MARGIN)
        x_scale = board_width / self.width_in_cells / CELL_UNITS
        y_scale = board_height / self.height_in_cells / CELL_UNITS

        if size >= SMALLEST_LEGIBLE:
            board = self.as_cells() + self.rulers(size)
        else:
            board = self.as_dots(size)
        drawing = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            f' viewBox="0 0 {width} {height}" font-family="system-ui, sans-serif">'
            f'<rect width="100%" height="100%" fill="white"/>'
            f'<text x="{left}" y="{font_size + 6}" font-size="{font_size}" fill="{INK}">'
            f"{svg.escaped(self.title)}</text>"
            f'<g text-anchor="middle" transform="translate({left} {top})'
            f' scale({x_scale:.5g} {y_scale:.5g}) translate({HALF_CELL} {self.half_cell_height})">'
            f"{board}</g></svg>"
        )
        return drawing, width

    def as_cells(self) -> str:
        """The SVG of the cells. Each different look is defined once, and used for all its cells."""
        parts = []
        for i, (drawing, cells) in enumerate(self.layers()):
            if not cells:
                continue
            parts.append(f'<defs><g id="s{i}">{drawing}</g></defs>')
            for row, col in cells:
                x, y = self.center(row, col)
                parts.append(f'<use href="#s{i}" x="{x}" y="{y}"/>')
        return "".join(parts)

    def layers(self) -> list[tuple[str, list[Cell]]]:
        """Each drawing with the cells that have it: the tiles first, and then the outlines."""
        layers = []
        for look, cells in self.cells_by_look().items():
            if isinstance(look, Paint):
                color = look.color
                content = svg.label_on(color, look.label)
            else:
                color = svg.TILE_COLORS.get(look, svg.OPEN)
                content = svg.drawing_of(look)
            tile = self.cell_shape.tile.format(color=color)
            layers.append((tile + content, cells))

        ring = self.cell_shape.ring
        layers.append((ring.format(color=svg.MARK, width=9), self.mark))
        if self.focus:
            layers.append((ring.format(color=INK, width=12), [self.focus]))
        return layers

    def cells_by_look(self) -> dict[str | Paint, list[Cell]]:
        """The cells, grouped by their paint or, if they have none, by their symbol."""
        cells_of: dict[str | Paint, list[Cell]] = defaultdict(list)
        for row, row_of_symbols in enumerate(self.symbols):
            for col, symbol in enumerate(row_of_symbols):
                cell = (row, col)
                if cell in self.painted:
                    cells_of[self.painted[cell]].append(cell)
                else:
                    cells_of[self.paints.get(symbol, symbol)].append(cell)
        return cells_of

    def rulers(self, size: float) -> str:
        """The row and column numbers. They grow with large cells, but do not shrink with small."""
        rows, cols = self.shape
        pixel = CELL_UNITS / min(size, CELL_SIZE)
        step = 1 if size >= SMALLEST_NUMBERED else 5

        def number_at(number: int, x: float, y: float) -> str:
            return f'<text x="{x:.0f}" y="{y:.0f}">{number}</text>'

        numbers = []
        for row in range(0, rows, step):
            x, y = self.center(row, 0)
            numbers.append(number_at(row, x - HALF_CELL - 11 * pixel, y + 3.8 * pixel))
        above_the_board = -self.half_cell_height - 5 * pixel
        for col in range(0, cols, step):
            numbers.append(number_at(col, CELL_UNITS * col, above_the_board))
        return f'<g font-size="{10.5 * pixel:.0f}" fill="{FAINT_INK}">{"".join(numbers)}</g>'

    def as_dots(self, size: float) -> str:
        """The SVG of a board whose cells are too small to write in."""
        dots = self.square_dots()
        slide = self.cell_shape.slide
        if slide:
            dots = f'<g transform="matrix(1 0 {slide} {self.cell_shape.pitch} 0 0)">{dots}</g>'
        if self.focus:
            x, y = self.center(*self.focus)
            radius = 6 * CELL_UNITS / size  # 6 pixels, however small the cells are
            thickness = 1.5 * CELL_UNITS / size
            dots += (
                f'<circle cx="{x}" cy="{y}" r="{radius:.0f}" fill="none"'
                f' stroke="{INK}" stroke-width="{thickness:.0f}"/>'
            )
        return dots

    def square_dots(self) -> str:
        """The SVG of the dots, laid out as if the cells were squares."""
        rows, cols = self.shape
        if rows * cols <= MOST_DOTS:
            return svg.dots_as_paths(self.dot_colors(MOST_DOTS), self.shape)
        try:
            return svg.dots_as_png(self.dot_colors(LONGEST_PNG_SIDE), self.shape)
        except ImportError:  # A browser may not have loaded matplotlib.
            return svg.dots_as_paths(self.dot_colors(LONGEST_SIDE_WITHOUT_PNG), self.shape)

    def dot_colors(self, longest_side: int) -> list[list[str]]:
        """The color of each cell, or of evenly spaced cells along a side that is too long."""
        color_of_symbol = dict(DOT_COLORS)
        for symbol, paint in self.paints.items():
            color_of_symbol[symbol] = paint.color
        color_of_cell = {cell: paint.color for cell, paint in self.painted.items()}
        for cell in self.mark:
            color_of_cell[cell] = svg.MARK

        rows, cols = self.shape
        chosen_cols = evenly_spaced(cols, longest_side)
        colors = []
        for row in evenly_spaced(rows, longest_side):
            symbols = self.symbols[row]
            line = []
            for col in chosen_cols:
                if color_of_cell and (row, col) in color_of_cell:
                    line.append(color_of_cell[row, col])
                else:
                    line.append(color_of_symbol.get(symbols[col], NUMBER_DOT_COLOR))
            colors.append(line)
        return colors


def evenly_spaced(length: int, most: int) -> range:
    """At most this many of the indexes below `length`."""
    step = 1 + (length - 1) // most
    return range(0, length, step)


def ruler_width(zoom: float) -> int:
    """The pixels that the row and column numbers need."""
    return round(24 * float(zoom**0.7))
