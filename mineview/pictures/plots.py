"""Plots of measurements, with the theory drawn over them."""

import html
import io
import reprlib
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

from minelib import require, slips
from mineview.pictures.picture import FAINT_INK, INK, Picture, data_url, image_tag

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from PIL.Image import Image

Series = Mapping[Any, float]  # y for each x

NO_MATPLOTLIB = (
    "matplotlib could not be loaded, so this plot is given in words. The rest of the lesson works."
)
SHARPNESS = 2  # image pixels for each pixel of the page
NEARLY_WHITE = 252  # a level of red, green or blue
POINTS_PER_INCH = 72

# In points. At the usual size, a point is a pixel of the page.
LEFT_MARGIN = 88
RIGHT_MARGIN = 21
BOTTOM_MARGIN = 53
TOP_MARGIN = 24  # apart from the lines of the title
TITLE_INSET = 10
TITLE_LINE_HEIGHT = 18
TITLE_LETTER_WIDTH = 8.2


class Style(NamedTuple):
    """How one series is drawn, in matplotlib's terms."""

    color: str
    marker: str
    dashes: str


# Okabe and Ito's colors stay distinct under color blindness; the markers and dashes differ as well.
STYLES = [
    Style("#0072b2", "o", "-"),
    Style("#d55e00", "s", "--"),
    Style("#009e73", "^", "-."),
    Style("#cc79a7", "D", ":"),
]


def tidy(value: Any, _position: Any = None) -> str:
    """A number to four digits or so, without an exponent. matplotlib also passes a position."""
    if isinstance(value, str):
        return value
    if abs(value) >= 1000:
        return f"{value:,.0f}"
    return f"{value:.4g}"


def in_words(
    points: Sequence[tuple[Any, float]],
    x_text: Callable[[Any], str] = tidy,
    y_text: Callable[[Any], str] = tidy,
) -> str:
    """The first, middle and last points of a series, such as "1 at 1, 4 at 2, 9 at 3"."""
    positions = {0, len(points) // 2, len(points) - 1}  # In a short series, some are the same.
    chosen = [points[position] for position in sorted(positions)]
    return ", ".join(f"{y_text(y)} at {x_text(x)}" for x, y in chosen)


def series_in_words(series: Series) -> str:
    """Up to three points of a series. If it has more, the text says how many."""
    words = in_words(list(series.items()))
    if len(series) > 3:
        words += f" (3 of {len(series):,} points)"
    return words


def against(ylabel: str, xlabel: str) -> str:
    """What a plot's axes measure, as far as they have labels."""
    return " against ".join(label for label in (ylabel, xlabel) if label)


def alternative_text(lines: Sequence[str]) -> str:
    """The lines that describe a plot, as sentences."""
    return ". ".join(["A plot", *lines])


def small_png(image: "Image") -> bytes:
    """An image with a palette, which makes the file, and so the notebook, much smaller."""
    from PIL.Image import Quantize

    image = image.convert("RGB").quantize(256, Quantize.FASTOCTREE)
    # The palette averages colors, so restore pure white.
    palette = image.getpalette() or []
    image.putpalette([255 if level > NEARLY_WHITE else level for level in palette])
    png = io.BytesIO()
    image.save(png, "png")
    return png.getvalue()


@dataclass(repr=False)
class Plot(Picture):
    """The picture that `plot` returns. Its fields are that function's arguments."""

    title: str
    xlabel: str
    ylabel: str
    measured: Mapping[str, Series]
    theory: Mapping[str, Series]
    cursor: float | None
    size: float

    def __repr__(self) -> str:
        lines = [self.title, against(self.ylabel, self.xlabel)]
        for name, series in self.measured.items():
            lines.append(f"{name}, measured: {series_in_words(series)}")
        for name, series in self.theory.items():
            lines.append(f"{name}, theory: {series_in_words(series)}")
        return "\n".join(lines)

    def html(self) -> str:
        try:
            png, width = self.image
        except ImportError:
            return f"<p>{NO_MATPLOTLIB}</p><pre>{html.escape(repr(self))}</pre>"
        alt = alternative_text(repr(self).splitlines())
        return image_tag(alt, data_url("png", png), width)

    @cached_property
    def image(self) -> tuple[bytes, int]:
        """The PNG, and its width on the page."""
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from PIL import Image

        canvas = FigureCanvasAgg(self.figure())
        pixels, size = canvas.print_to_buffer()  # type: ignore[no-untyped-call]
        image = Image.frombytes("RGBA", size, pixels)
        return small_png(image), image.width // SHARPNESS

    def figure(self) -> "Figure":
        """The plot as a matplotlib figure.

        It is made without pyplot, whose shared state is unsafe if a widget draws while a cell runs.
        """
        from matplotlib.figure import Figure

        width, height = self.size_in_points()
        inches = (width / POINTS_PER_INCH, height / POINTS_PER_INCH)
        dpi = POINTS_PER_INCH * SHARPNESS * self.size**2
        figure = Figure(figsize=inches, dpi=dpi, facecolor="white")

        # matplotlib takes places and lengths as shares of the figure.
        title = textwrap.fill(self.title, int(width / TITLE_LETTER_WIDTH))
        title_lines = max(1, len(title.splitlines()))
        top_margin = TOP_MARGIN + TITLE_LINE_HEIGHT * title_lines
        axes_width = 1 - (LEFT_MARGIN + RIGHT_MARGIN) / width
        axes_height = 1 - (BOTTOM_MARGIN + top_margin) / height
        axes = figure.add_axes(
            (LEFT_MARGIN / width, BOTTOM_MARGIN / height, axes_width, axes_height)
        )
        title_x = TITLE_INSET / width
        title_y = 1 - TITLE_INSET / height
        figure.text(title_x, title_y, title, va="top", size=14, color=INK, parse_math=False)

        names = self.draw_series(axes)
        if self.cursor is not None:
            axes.axvline(self.cursor, color=INK, lw=1.2)
        self.label_axes(axes)
        add_legend(axes, names)
        return figure

    def size_in_points(self) -> tuple[float, float]:
        """The figure's width and height. With fewer points, its text is larger beside the rest."""
        if self.size <= 1:  # A page may be only 400 pixels wide, so the usual plot is narrow.
            return 480, 340
        return 700 / self.size**0.5, 380 / self.size  # for a projector

    def draw_series(self, axes: "Axes") -> list[str]:
        """Draw the dots and the lines. Returns their names for the legend, in the same order."""
        names = []
        for name, style in zip({**self.measured, **self.theory}, cycle(STYLES)):
            if name in self.measured:
                names.append(f"{name}, measured")
                xs, ys = coordinates(self.measured[name])
                marker = style.marker
                if not self.theory:
                    marker += "-"  # With no theory to follow, join the dots.
                axes.plot(xs, ys, marker, color=style.color, alpha=0.6, ms=7, label="dots")
            if name in self.theory:
                names.append(f"{name}, theory")
                xs, ys = coordinates(self.theory[name])
                axes.plot(xs, ys, style.dashes, color=style.color, lw=1.8, label="line", zorder=3)
        return names

    def label_axes(self, axes: "Axes") -> None:
        """Give the axes their labels, their numbers and a faint grid."""
        from matplotlib.ticker import FuncFormatter

        axes.yaxis.set_major_formatter(FuncFormatter(tidy))
        axes.xaxis.set_major_formatter(FuncFormatter(tidy))
        axes.set_xlabel(self.xlabel, size=13.5, color=INK, parse_math=False)
        axes.set_ylabel(self.ylabel, size=13.5, color=INK, parse_math=False)
        axes.tick_params(labelsize=13, colors=FAINT_INK, labelcolor=INK)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="#e3e7ec")


def coordinates(series: Series) -> tuple[list[Any], list[float]]:
    """The xs and the ys of a series."""
    return list(series), list(series.values())


def add_legend(axes: "Axes", names: list[str]) -> None:
    """Name the first lines of the axes. The cursor's line comes after them, and has no name."""
    lines = axes.lines[: len(names)]
    legend = axes.legend(handles=lines, fontsize=13, edgecolor="none", framealpha=0.9)
    # The names go in afterward, since matplotlib hides one that starts with _,
    # and reads $ as mathematics.
    for entry, name in zip(legend.get_texts(), names):
        entry.set(text=name, parse_math=False)


@slips.example('plot("Squares", "x", "y", measured={"x squared": {1: 1, 2: 4}})')
def plot(
    title: str,
    xlabel: str,
    ylabel: str,
    *,
    measured: Mapping[str, Series] | None = None,
    theory: Mapping[str, Series] | None = None,
    cursor: float | None = None,
    size: float = 1,
) -> Plot:
    """A plot with measurements as dots and theory as lines.

    measured, theory: each is {name: {x: y}}. A name that is in both keeps its color.
        From two lists, write {name: dict(zip(xs, ys))}.
    cursor: an x at which to draw an upright line.
    size: how many times larger than usual, for a projector.

    >>> plot("Squares", "x", "y", theory={"x²": {1: 1, 2: 4, 3: 9}})
    Squares
    y against x
    x², theory: 1 at 1, 4 at 2, 9 at 3
    """
    require_size(size)
    title = require.label(title, "A plot's title or label")
    xlabel = require.label(xlabel, "A plot's title or label")
    ylabel = require.label(ylabel, "A plot's title or label")
    measured = measured or {}
    theory = theory or {}
    if not measured and not theory:
        raise ValueError(
            "There is nothing to plot: give measured={name: {x: y}}, theory={name: {x: y}} or both."
        )
    if not isinstance(measured, Mapping) or not isinstance(theory, Mapping):
        raise TypeError(
            'measured and theory are dicts of series, such as {"squares": {1: 1, 2: 4}}.'
        )
    for name, series in [*measured.items(), *theory.items()]:
        require_series(name, series)
    return Plot(title, xlabel, ylabel, measured, theory, cursor, size)


def require_size(size: object) -> None:
    """Refuse a size at which a plot cannot be drawn."""
    if not isinstance(size, Real):
        raise TypeError(f"size must be a number, but it is {reprlib.repr(size)}.")
    if not 0.1 <= float(size) < 4:
        raise ValueError(
            f"size is how many times larger than usual, from 0.1 to under 4, but it is {size}."
        )


def require_series(name: str, series: object) -> None:
    """Refuse a series that is not a dict with some points, or whose name is too long."""
    require.label(name, "The name of a series")
    if not isinstance(series, Mapping):
        raise TypeError(
            f"The series {name!r} must be a dict {{x: y}}, but it is {reprlib.repr(series)}. "
            "From a list of xs and a list of ys, make one with dict(zip(xs, ys)). "
            f"Give it a name, as in {{{name!r}: dict(zip(xs, ys))}}."
        )
    if not series:
        raise ValueError(f"The series {name!r} has no points.")
