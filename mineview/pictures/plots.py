"""Plots of measurements, with the theory drawn over them."""

import html
import io
import reprlib
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any

from minelib import require
from mineview.pictures.picture import FAINT_INK, INK, Picture, data_url, image_tag

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Series = Mapping[Any, float]  # y for each x

SHARPNESS = 2  # image pixels for each pixel of the page
NO_MATPLOTLIB = "matplotlib could not be loaded, so this plot is given in words. The rest of the lesson works."
# Okabe and Ito's colors stay distinct under color blindness; the markers and dashes differ as well.
STYLES = [("#0072b2", "o", "-"), ("#d55e00", "s", "--"), ("#009e73", "^", "-."), ("#cc79a7", "D", ":")]


def tidy(value: Any, _position: Any = None) -> str:
    """A number to four digits or so, without an exponent."""
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


@dataclass(repr=False)
class Plot(Picture):
    """See `plot`."""

    title: str
    xlabel: str
    ylabel: str
    measured: Mapping[str, Series]
    theory: Mapping[str, Series]
    cursor: float | None
    size: float

    def __repr__(self) -> str:
        lines = [self.title, f"{self.ylabel} against {self.xlabel}"]
        for kind, group in ("measured", self.measured), ("theory", self.theory):
            for name, series in group.items():
                points = list(series.items())
                some = dict([points[0], points[len(points) // 2], points[-1]])
                lines.append(f"{name}, {kind}: " + ", ".join(f"{tidy(y)} at {tidy(x)}" for x, y in some.items()))
        return "\n".join(lines)

    def html(self) -> str:
        try:
            png, width = self.image
        except ImportError:
            return f"<p>{NO_MATPLOTLIB}</p><pre>{html.escape(repr(self))}</pre>"
        return image_tag("A plot. " + repr(self).replace("\n", ". "), data_url("png", png), width)

    @cached_property
    def image(self) -> tuple[bytes, int]:
        """The PNG, and its width on the page."""
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from PIL import Image

        pixels, size = FigureCanvasAgg(self.figure()).print_to_buffer()  # type: ignore[no-untyped-call]
        # A palette makes the file, and so the notebook, much smaller. It averages colors, so restore pure white.
        image = Image.frombytes("RGBA", size, pixels).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE)
        image.putpalette([255 if level > 252 else level for level in image.getpalette() or []])
        png = io.BytesIO()
        image.save(png, "png")
        return png.getvalue(), size[0] // SHARPNESS

    def figure(self) -> "Figure":
        """It is made without pyplot, whose shared state is unsafe when a widget draws while a cell runs."""
        from matplotlib.figure import Figure
        from matplotlib.ticker import FuncFormatter

        # A page may be only 400 pixels wide, so the usual plot is narrow. One for a projector has larger text still.
        width, height = (480, 340) if self.size <= 1 else (700 / self.size**0.5, 380 / self.size)
        title = textwrap.fill(self.title, int(width / 8.2))
        top = 24 + 18 * len(title.splitlines() or [0])
        figure = Figure(figsize=(width / 72, height / 72), dpi=72 * SHARPNESS * self.size**2, facecolor="white")
        axes = figure.add_axes((88 / width, 53 / height, 1 - 109 / width, 1 - (53 + top) / height))
        names = []
        for i, name in enumerate({**self.measured, **self.theory}):
            color, marker, dashes = STYLES[i % len(STYLES)]
            if series := self.measured.get(name):
                names.append(f"{name}, measured")
                style = marker if self.theory else marker + "-"  # With no theory to follow, join the dots.
                axes.plot(list(series), list(series.values()), style, color=color, alpha=0.6, ms=7, label="dots")
            if series := self.theory.get(name):
                names.append(f"{name}, theory")
                axes.plot(list(series), list(series.values()), dashes, color=color, lw=1.8, label="line", zorder=3)
        if self.cursor is not None:
            axes.axvline(self.cursor, color=INK, lw=1.2)
        axes.yaxis.set_major_formatter(FuncFormatter(tidy))
        axes.xaxis.set_major_formatter(FuncFormatter(tidy))
        figure.text(10 / width, 1 - 10 / height, title, va="top", size=14, color=INK, parse_math=False)
        axes.set_xlabel(self.xlabel, size=13.5, color=INK, parse_math=False)
        axes.set_ylabel(self.ylabel, size=13.5, color=INK, parse_math=False)
        axes.tick_params(labelsize=13, colors=FAINT_INK, labelcolor=INK)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="#e3e7ec")
        # The names go in afterward, since matplotlib hides one that starts with _ and reads $ as mathematics.
        legend = axes.legend(handles=axes.lines[: len(names)], fontsize=13, edgecolor="none", framealpha=0.9)
        for entry, name in zip(legend.get_texts(), names):
            entry.set(text=name, parse_math=False)
        return figure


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
    cursor: an x at which to draw an upright line.
    size: how many times larger than usual, for a projector.

    >>> plot("Squares", "x", "y", theory={"x²": {1: 1, 2: 4, 3: 9}})
    Squares
    y against x
    x², theory: 1 at 1, 4 at 2, 9 at 3
    """
    if not isinstance(size, Real):
        raise TypeError(f"size must be a number, but it is {reprlib.repr(size)}.")
    if not 0.1 <= float(size) < 4:
        raise ValueError(f"size is how many times larger than usual, from 0.1 to under 4, but it is {size}.")
    title, xlabel, ylabel = (require.label(text, "A plot's title or label") for text in (title, xlabel, ylabel))
    measured, theory = measured or {}, theory or {}
    if not measured and not theory:
        raise ValueError("There is nothing to plot: give measured={name: {x: y}}, theory={name: {x: y}} or both.")
    for name, series in [*measured.items(), *theory.items()]:
        require.label(name, "The name of a series")
        if not isinstance(series, Mapping):
            raise TypeError(f"The series {name!r} must be a dict {{x: y}}, but it is a {type(series).__name__}.")
        if not series:
            raise ValueError(f"The series {name!r} has no points.")
    return Plot(title, xlabel, ylabel, measured, theory, cursor, size)
