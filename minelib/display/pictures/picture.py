"""A picture as Jupyter shows it."""

import base64
import html
import io
from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

INK, FAINT_INK = "#1f2933", "#66727f"


def new_figure(width: float, height: float, sharpness: int) -> Figure:
    """A figure of this many page pixels, in which a point is a page pixel too.

    It is made without pyplot, whose shared state is unsafe when a widget draws while a cell runs.
    """
    return Figure(figsize=(width / 72, height / 72), dpi=72 * sharpness, facecolor="white")


class Picture(ABC):
    """Something drawn. Its repr is the same content as text, which is what nbval compares."""

    sharpness = 2  # image pixels for each pixel of the page

    @abstractmethod
    def figure(self) -> Figure:
        """A new matplotlib figure."""

    @abstractmethod
    def alt(self) -> str:
        """What a screen reader says."""

    @cached_property
    def image(self) -> tuple[str, int]:
        """The PNG in base64, and its width on the page."""
        pixels, size = FigureCanvasAgg(self.figure()).print_to_buffer()  # type: ignore[no-untyped-call]
        # A palette makes the file, and so the notebook, much smaller. It averages colors, so restore pure white.
        image = Image.frombytes("RGBA", size, pixels).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE)
        image.putpalette([255 if level > 252 else level for level in image.getpalette() or []])
        png = io.BytesIO()
        image.save(png, "png")
        return base64.b64encode(png.getvalue()).decode(), size[0] // self.sharpness

    def html(self) -> str:
        """An <img> tag. JupyterLab gives alternative text only to images that arrive as HTML."""
        png, width = self.image
        return f'<img alt="{html.escape(self.alt())}" src="data:image/png;base64,{png}" width="{width}">'

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        png, width = self.image
        data = {"text/plain": repr(self), "text/html": self.html(), "image/png": png}
        return data, {"image/png": {"width": width, "alt": self.alt()}}
