"""Pictures of boards: a grid of faces, with layers on top."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from statistics import fmean
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from minelib._support import require, text
from minelib.board import Board
from minelib.display.faces import BLANK, BOMB, CELL_SIZE, EXPLODED, HIDDEN, LARGEST_CELL, Faces, faces_of
from minelib.display.pictures import stamps
from minelib.display.pictures.picture import FAINT_INK, INK, Picture, new_figure
from minelib.game import Game
from minelib.grid import Cell, Grid, Shape, shape_of
from minelib.solver.chances import percent

PAGE_WIDTH, PAGE_HEIGHT = 860, 620  # in pixels
SMALLEST_LEGIBLE = 11  # below this many pixels, a cell is only a dot of color
MARK, FOCUS = "#e08a00", INK
MOST_WRITTEN = 2500  # cells; a larger board's text is a summary


@dataclass
class Panel:
    """One board of a picture."""

    faces: Faces
    title: str = ""
    mark: list[Cell] = field(default_factory=list)
    focus: Cell | None = None
    painted: dict[Cell, tuple[str, str]] = field(default_factory=dict)  # a color and a label, in place of the face
    chances: dict[Cell, float] = field(default_factory=dict)

    @property
    def shape(self) -> Shape:
        return shape_of(self.faces)

    def __str__(self) -> str:
        rows, cols = self.shape
        lines = [f"{self.title or 'A board'} ({rows}×{cols})"]
        if rows * cols <= MOST_WRITTEN:
            labels = [list(row) for row in self.faces]
            for (row, col), (_, label) in self.painted.items():
                labels[row][col] = label
            lines.append(text.write(labels))
        else:
            mines = sum(row.count(BOMB) + row.count(EXPLODED) for row in self.faces)
            lines.append(f"{mines:,} mines shown, {sum(row.count(HIDDEN) for row in self.faces):,} cells hidden")
        if self.focus:
            lines.append(f"in focus: {self.focus}")
        if self.mark:
            lines.append(f"marked: {self.mark if len(self.mark) <= 50 else f'{len(self.mark):,} cells'}")
        return "\n".join(lines)

    def draw(self, axes: Axes, size: float) -> None:
        """Draw on axes whose unit is one cell of `size` pixels."""
        if size < SMALLEST_LEGIBLE:
            self.draw_dots(axes)
            return

        scale = Affine2D().scale(size / 72, -size / 72) + axes.figure.dpi_scale_trans

        def stamp(shape: Path, cells: list[Cell], color: Any = "none", **style: Any) -> None:
            places = np.reshape(cells, (-1, 2))[:, ::-1]
            style = {"facecolors": color, "linewidths": 0, "transform": scale, "clip_on": False, **style}
            axes.add_artist(PathCollection([shape], offsets=places, offset_transform=axes.transData, **style))

        for face, cells in self.cells_by_face().items():
            stamp(stamps.TILE, cells, stamps.TILE_COLORS.get(face, stamps.OPEN))
            for shape, color in stamps.layers(face):
                stamp(shape, cells, color)
        alike = defaultdict(list)
        for cell, paint in self.painted.items():
            alike[paint].append(cell)
        for (color, label), cells in alike.items():
            stamp(stamps.TILE, cells, color)
            stamp(stamps.lettering(label, 0.42, "normal"), cells, INK if sum(to_rgb(color)) > 1.45 else "white")
        stamp(stamps.RING, self.mark, edgecolors=MARK, linewidths=size / 11)
        stamp(stamps.RING, [self.focus] if self.focus else [], edgecolors=FOCUS, linewidths=size / 8)
        rows, cols = self.shape
        stamp(stamps.rulers(rows, cols, size), [(0, 0)], FAINT_INK)

    def draw_dots(self, axes: Axes) -> None:
        colors = {**stamps.TILE_COLORS, BOMB: INK, BLANK: "#fafbfc", "0": "#fafbfc"}
        painted = {cell: color for cell, (color, _) in self.painted.items()} | dict.fromkeys(self.mark, MARK)
        (rows, cols), rgb = self.shape, cache(to_rgb)
        some_rows, some_cols = (range(0, n, 1 + n // (2 * PAGE_WIDTH)) for n in self.shape)  # no more than can show
        pixels = np.empty((len(some_rows), len(some_cols), 3), dtype=np.float32)
        for i, r in enumerate(some_rows):
            pixels[i] = [rgb(painted.get((r, c)) or colors.get(self.faces[r][c], "#d5dce5")) for c in some_cols]
        axes.imshow(pixels, aspect="auto", interpolation="nearest", extent=(-0.5, cols - 0.5, rows - 0.5, -0.5))
        if self.focus:
            axes.plot(*self.focus[::-1], "o", color=FOCUS, fillstyle="none", markersize=12, clip_on=False)

    def cells_by_face(self) -> dict[str, list[Cell]]:
        groups = defaultdict(list)
        for r, row in enumerate(self.faces):
            for c, face in enumerate(row):
                groups[face].append((r, c))
        return groups


class BoardPicture(Picture):
    """Boards side by side. `a + b` joins two pictures."""

    def __init__(self, *panels: Panel, size: int = CELL_SIZE) -> None:
        self.panels, self.size = list(panels), size
        if chances := [chance for panel in panels for chance in panel.chances.values()]:
            # The boards share one scale, on which even chances get a middle shade, so that noise looks like noise.
            shades, top = palette("OrRd"), min(1, max(*chances, 2 * fmean(chances))) or 1
            for i, panel in enumerate(panels):
                heat = {cell: (shades[int(99 * p / top)], f"{percent(p)}%") for cell, p in panel.chances.items()}
                self.panels[i] = replace(panel, painted=panel.painted | heat)

    def __add__(self, other: "BoardPicture") -> "BoardPicture":
        if not isinstance(other, BoardPicture):
            return NotImplemented
        return BoardPicture(*self.panels, *other.panels, size=max(self.size, other.size))

    def __repr__(self) -> str:
        return "\n\n".join(map(str, self.panels))

    def alt(self) -> str:
        return ". ".join(str(panel).replace("\n", ": ", 1).replace("\n", "; ") for panel in self.panels)

    def figure(self) -> Figure:
        zoom = self.size / CELL_SIZE
        ruler, gap, font = 24 * max(1, zoom) ** 0.7, 16, 13 * max(1, zoom) ** 0.8
        rows, cols = max(p.shape[0] for p in self.panels), sum(p.shape[1] for p in self.panels)
        room = PAGE_WIDTH * max(1, zoom) ** 0.5 - (ruler + gap) * len(self.panels)
        size = min(self.size, max(room, 200) / cols, PAGE_HEIGHT / rows)
        size = int(size) if size > 2 else size
        top = ruler + font + 10 if any(p.title for p in self.panels) else ruler
        titles = [min(stamps.width_of(p.title) * font, 3 * PAGE_WIDTH) for p in self.panels]
        widths = [ruler + max(p.shape[1] * size, title) + gap for p, title in zip(self.panels, titles)]
        width, height = round(sum(widths)), round(top + rows * size + 10)
        figure, left = new_figure(width, height, self.sharpness), float(ruler)
        for panel, step in zip(self.panels, widths):
            r, c = panel.shape
            high = max(r * size, 2)
            axes = figure.add_axes((left / width, 1 - (top + high) / height, max(c * size, 2) / width, high / height))
            axes.set_axis_off()
            panel.draw(axes, size)
            axes.set(xlim=(-0.5, c - 0.5), ylim=(r - 0.5, -0.5))
            figure.text(left / width, 1 - (font + 6) / height, panel.title, size=font, color=INK, parse_math=False)
            left += step
        return figure


def palette(name: str) -> list[str]:
    """A hundred colors from light to dark."""
    return [to_hex(color) for color in colormaps[name](np.linspace(0.04, 0.9, 100))]


def show(
    board_or_game: Board | Game | Grid,
    title: str = "",
    *,
    mark: Iterable[Cell] = (),
    focus: Cell | None = None,
    order: Iterable[Cell] | None = None,
    chances: Mapping[Cell, float] | None = None,
    size: int = CELL_SIZE,
) -> BoardPicture:
    """A picture of a board, a game, a mask or a list of rows. `show(a) + show(b)` puts two side by side.

    mark: cells to outline.
    focus: one cell to outline more heavily.
    order: cells to number from 1 and shade from light to dark; all the others are drawn hidden.
    chances: a heat map. Each cell's value, from 0 to 1, is written as a percentage and shaded.
    size: the width of a cell in pixels, if there is room.

    >>> show([["m", "_"], ["_", "_"]], "One mine", mark=[(1, 1)])
    One mine (2×2)
    * _
    _ _
    marked: [(1, 1)]
    """
    size = require.whole_number(size, "size", least=1, most=LARGEST_CELL)
    panel = Panel(faces_of(board_or_game), require.label(title, "title"))
    panel.mark = sorted(set(require.cells(mark, "mark", panel.shape)))
    panel.focus = None if focus is None else require.cell(focus, panel.shape)
    if order is not None:
        cells = list(dict.fromkeys(require.cells(order, "order", panel.shape)))
        shades = palette("YlGnBu")
        panel.faces = [[HIDDEN] * len(row) for row in panel.faces]
        panel.painted = {cell: (shades[100 * i // len(cells)], str(i + 1)) for i, cell in enumerate(cells)}
    if chances:
        if not isinstance(chances, Mapping) or not all(0 <= chance <= 1 for chance in chances.values()):
            raise ValueError("chances must be a dict that gives each (row, col) a number from 0 to 1.")
        panel.chances = {require.cell(cell, panel.shape): chance for cell, chance in chances.items()}
    return BoardPicture(panel, size=size)
