"""A figure that a notebook draws with pyplot, as a picture that has alternative text."""

import copy
import io
import warnings
from dataclasses import dataclass

from matplotlib import pyplot
from matplotlib.figure import Figure
from matplotlib.gridspec import GridSpec
from PIL import Image

from mineview.pictures.figure_words import figure_lines
from mineview.pictures.picture import Picture, data_url, image_tag
from mineview.pictures.plots import SHARPNESS, alternative_text, small_png

# In inches. At this width, a phone shows matplotlib's usual text at about 11 pixels.
NARROW_WIDTH = 4.5
NARROW_PANEL_HEIGHT = 3.7


@dataclass(repr=False)
class PyplotFigure(Picture):
    """Its repr is its alternative text."""

    figure: Figure

    def __repr__(self) -> str:
        return alternative_text(figure_lines(self.figure))

    def html(self) -> str:
        png, width = image_of(self.figure)
        return image_tag(repr(self), data_url("png", png), width)


def image_of(figure: Figure) -> tuple[bytes, int]:
    """A figure's PNG, and its width on the page. It has a background, for a dark theme's sake."""
    drawn = io.BytesIO()
    figure.savefig(drawn, format="png", dpi=figure.dpi * SHARPNESS, bbox_inches="tight")
    image = Image.open(drawn).convert("RGBA")
    white = Image.new("RGBA", image.size, "white")
    on_white = Image.alpha_composite(white, image)
    return small_png(on_white), image.width // SHARPNESS


def narrow_image_of(figure: Figure) -> tuple[bytes, int]:
    """The same for a phone, laid out afresh so that its text need not shrink."""
    if figure.get_figwidth() <= NARROW_WIDTH:
        return image_of(figure)
    narrow = copy.deepcopy(figure)
    pyplot.close(narrow)  # or else pyplot would show the copy too
    rows = stack_panels(narrow)
    narrow.set_size_inches(NARROW_WIDTH, NARROW_PANEL_HEIGHT * rows)
    titles = [*narrow.texts, *(axes.title for axes in narrow.axes)]
    for title in titles:
        title.set_wrap(True)
    with warnings.catch_warnings(action="ignore"):  # A layout that does not fit is left as it is.
        narrow.draw_without_rendering()  # The titles wrap, and the layout then knows their height.
        if not narrow.get_layout_engine():
            narrow.tight_layout()
        return image_of(narrow)


def stack_panels(figure: Figure) -> int:
    """Put panels that are on one grid below each other. Returns how many rows the figure has."""
    places = [axes.get_subplotspec() for axes in figure.axes]
    if not all(places):
        return 1
    grids = {place.get_gridspec() for place in places if place}
    if len(grids) > 1:  # A color bar must stay beside its panel.
        return max(
            place.get_topmost_subplotspec().get_gridspec().nrows for place in places if place
        )

    rows = list(dict.fromkeys(places))  # Twin axes share a place.
    column = GridSpec(len(rows), 1, figure)
    for axes, place in zip(figure.axes, places):
        axes.set_subplotspec(column[rows.index(place)])
        axes.tick_params(labelbottom=True)
        if axes.yaxis.get_ticks_position() == "left":
            axes.tick_params(labelleft=True)  # Panels that share an axis had one set of numbers.
    return len(rows)
