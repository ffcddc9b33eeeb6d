"""A picture as Jupyter shows it."""

import base64
import html
from abc import ABC, abstractmethod
from typing import Any

INK, FAINT_INK = "#1f2933", "#66727f"


def data_url(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def image_tag(alt: str, url: str, width: int) -> str:
    """As HTML, an image keeps its alternative text, and SVG shows even in a notebook that is not trusted."""
    style = "display: inline-block; max-width: 100%; margin: 0; vertical-align: top"
    return f'<img alt="{html.escape(alt)}" src="{url}" width="{width}" style="{style}">'


class Picture(ABC):
    """Something drawn. Its repr is the same content as text."""

    @abstractmethod
    def html(self) -> str:
        """One or more <img> tags."""

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return {"text/plain": repr(self), "text/html": self.html()}, {}
