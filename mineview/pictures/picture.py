"""A picture as Jupyter shows it."""

import base64
import html
import re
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


class Together(Picture):
    """Pictures side by side, and values below them. A string is a paragraph, in which `this` is code."""

    def __init__(self, *things: Any) -> None:
        self.things = things

    def __repr__(self) -> str:
        return "\n".join(thing if isinstance(thing, str) else repr(thing) for thing in self.things)

    def html(self) -> str:
        def part(thing: Any) -> str:
            if isinstance(thing, Picture):
                return thing.html()
            if isinstance(thing, str) and "\n" not in thing:
                return f'<p style="max-width: 56em; margin: 6px 0">{prose(thing)}</p>'
            text = html.escape(thing if isinstance(thing, str) else repr(thing))
            return f'<pre style="margin: 4px 0; white-space: pre; overflow: auto">{text}</pre>'

        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(map(part, self.things))}</div>'


def prose(text: str) -> str:
    """Text as HTML, with `this` as code."""
    return re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(text))
