"""A matplotlib figure in words: its titles, its axes, and a few points of each thing drawn."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import PathCollection, QuadMesh
from matplotlib.container import BarContainer, ErrorbarContainer
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import StepPatch
from matplotlib.ticker import LogFormatter, ScalarFormatter

from mineview.pictures.plots import against, in_words, tidy
from mineview.wording import some

COLOR_BAR = "<colorbar>"  # the label that matplotlib gives to a color bar's axes
MOST_LISTED = 8  # bars, series or notes of one panel


def figure_lines(figure: Figure) -> list[str]:
    """What a figure shows, with a line for each title, pair of axes and series."""
    lines = [figure.get_suptitle(), against(figure.get_supylabel(), figure.get_supxlabel())]
    panels = [axes for axes in figure.axes if axes.get_label() != COLOR_BAR]
    for number, axes in enumerate(panels, 1):
        if len(panels) > 1:
            lines.append(f"Panel {number} of {len(panels)}")
        lines += panel_lines(axes)
    for axes in figure.axes:
        meaning = axes.get_ylabel() or axes.get_xlabel()
        if axes not in panels and meaning:
            lines.append(f"The colors show {meaning}")
    return [" ".join(line.split()) for line in lines if line]


def panel_lines(axes: Axes) -> list[str]:
    """The title, the axes, the series and the notes of one panel."""
    titles = [axes.get_title("left"), axes.get_title("center"), axes.get_title("right")]
    heading = against(axis_name(axes.yaxis), axis_name(axes.xaxis))
    notes = [f"Marked: {text.get_text()}" for text in axes.texts if text.get_text()]
    return [*titles, heading, *at_most(list(series_lines(axes))), *at_most(notes)]


def at_most(lines: list[str]) -> list[str]:
    """The first few lines, and how many more there are."""
    if len(lines) <= MOST_LISTED:
        return lines
    return [*lines[:MOST_LISTED], f"and {len(lines) - MOST_LISTED:,} more"]


def axis_name(axis: Axis) -> str:
    name = axis.get_label_text()
    if name and axis.get_scale() == "log":
        return f"{name} (log scale)"
    return name


def series_lines(axes: Axes) -> Iterator[str]:
    """Each thing that is drawn, after its label if it has one."""
    parts: set[Artist] = set()  # of bars and error bars, which are described as a whole
    for container in axes.containers:
        if isinstance(container, BarContainer) and container.patches:
            # A histogram has its label on its first bar.
            label = label_of(container) or label_of(container.patches[0])
            yield labeled(label, bars_in_words(container, axes))
            parts.update(container.patches)
        elif isinstance(container, ErrorbarContainer) and container.lines[0]:
            words = line_in_words(container.lines[0], axes)
            yield labeled(label_of(container), f"{words}, with error bars")
            parts.update(container.get_children())

    for artist in [*axes.images, *axes.collections, *axes.lines, *axes.patches]:
        if artist.get_visible() and artist not in parts:
            line = labeled(label_of(artist), artist_in_words(artist, axes))
            if line:
                yield line


def label_of(thing: Any) -> str:
    """The label that a legend would show. matplotlib's own labels start with _."""
    label = str(thing.get_label() or "")
    return "" if label.startswith("_") else label


def labeled(label: str, words: str) -> str:
    return ", ".join(part for part in (label, words) if part)


def artist_in_words(artist: Artist, axes: Axes) -> str:
    """A line, some dots or an image. Any other shape is known only by its label."""
    if isinstance(artist, Line2D):
        return line_in_words(artist, axes)
    if isinstance(artist, PathCollection):
        points = np.ma.filled(artist.get_offsets(), math.nan).tolist()
        return f"dots: {points_in_words(sorted(points), axes)}"
    if isinstance(artist, AxesImage | QuadMesh):
        return image_in_words(artist.get_array())
    if isinstance(artist, StepPatch):
        heights, edges, _ = artist.get_data()
        return histogram_in_words(list(edges), list(heights), axes.xaxis)
    return ""


def line_in_words(line: Line2D, axes: Axes) -> str:
    points = np.asarray(line.get_xydata()).tolist()
    # `axhline` and `axvline` give one of the two coordinates as a share of the panel.
    if line.get_transform() is axes.get_yaxis_transform():
        return f"a level line at {tidy(place_on(axes.yaxis, points[0][1]))}"
    if line.get_transform() is axes.get_xaxis_transform():
        return f"an upright line at {tidy(place_on(axes.xaxis, points[0][0]))}"
    kind = "dots" if line.get_linestyle() == "None" else "a line"
    return f"{kind}: {points_in_words(points, axes)}"


def points_in_words(points: Iterable[Sequence[float]], axes: Axes) -> str:
    """A few of the points that are drawn. One that is not a number leaves a gap."""
    drawn = [(x, y) for x, y in points if math.isfinite(x) and math.isfinite(y)]
    if not drawn:
        return "no points"
    return in_words(
        drawn, lambda x: tidy(place_on(axes.xaxis, x)), lambda y: tidy(place_on(axes.yaxis, y))
    )


def place_on(axis: Axis, value: float) -> float | str:
    """A place as its axis names it, which may be a word or a date."""
    formatter = axis.get_major_formatter()
    if isinstance(formatter, ScalarFormatter | LogFormatter):
        return value
    formatter.set_locs(list(axis.get_majorticklocs()))
    # A bar in a group stands beside the mark that names the group.
    return formatter.format_data(value) or formatter.format_data(round(value)) or value


def bars_in_words(bars: BarContainer, axes: Axes) -> str:
    """Bars by their places and lengths or, if they touch and stand on numbers, as a histogram."""
    if bars.orientation == "horizontal":
        axis: Axis = axes.yaxis
        spans = [(bar.get_y(), bar.get_y() + bar.get_height()) for bar in bars.patches]
        lengths = [bar.get_width() for bar in bars.patches]
    else:
        axis = axes.xaxis
        spans = [(bar.get_x(), bar.get_x() + bar.get_width()) for bar in bars.patches]
        lengths = [bar.get_height() for bar in bars.patches]

    places = [place_on(axis, (start + end) / 2) for start, end in spans]
    gaps = [start - end for (_, end), (start, _) in pairwise(spans)]
    if gaps and np.allclose(gaps, 0) and not isinstance(places[0], str):
        edges = [spans[0][0], *(end for _, end in spans)]
        return histogram_in_words(edges, lengths, axis)

    points = list(zip(places, lengths))
    if len(points) <= MOST_LISTED:
        return "bars: " + ", ".join(in_words([point]) for point in points)
    longest = max(points, key=lambda point: point[1])
    return f"{len(points):,} bars: {in_words(points)}, and the longest is {in_words([longest])}"


def histogram_in_words(edges: list[float], heights: list[float], axis: Axis) -> str:
    def span(start: float, end: float) -> str:
        return f"from {tidy(place_on(axis, start))} to {tidy(place_on(axis, end))}"

    peak = int(np.argmax(heights))
    whole = f"a histogram of {some(len(heights), 'bar')} {span(edges[0], edges[-1])}"
    return f"{whole}: the tallest is {tidy(heights[peak])}, {span(edges[peak], edges[peak + 1])}"


def image_in_words(values: Any) -> str:
    """An image's size and, if it is a table of numbers, their range."""
    size = "×".join(map(str, values.shape[:2]))
    numbers = np.ma.masked_invalid(values).compressed().astype(float)
    if values.ndim > 2 or not numbers.size:
        return f"an image of {size} pixels"
    return f"an image of {size} values, from {tidy(numbers.min())} to {tidy(numbers.max())}"
