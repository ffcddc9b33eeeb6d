"""A picture as Jupyter shows it."""

import base64
import html
import re
from abc import ABC, abstractmethod
from typing import Any

INK = "#1f2933"
FAINT_INK = "#66727f"


class Picture(ABC):
    """Something drawn. Its repr is the same content as text."""

    @abstractmethod
    def html(self) -> str:
        """The picture as HTML, which is usually one or more <img> tags."""

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Jupyter calls this for the picture's forms, and for their metadata."""
        return {"text/plain": repr(self), "text/html": self.html()}, {}


class Together(Picture):
    """Pictures side by side, and values below them. A string is a paragraph, with `code` in it."""

    def __init__(self, *things: Any) -> None:
        self.things = things

    def __repr__(self) -> str:
        return "\n".join(text_of(thing) for thing in self.things)

    def html(self) -> str:
        parts = "".join(html_of(thing) for thing in self.things)
        return f'<div class="tex2jax_ignore mathjax_ignore">{parts}</div>'


def text_of(thing: Any) -> str:
    """A string as it is, and the repr of anything else."""
    if isinstance(thing, str):
        return thing
    return repr(thing)


def html_of(thing: Any) -> str:
    """A picture as it draws itself, one line of text as a paragraph, and all else as it prints."""
    if isinstance(thing, Picture):
        return thing.html()
    if isinstance(thing, str) and "\n" not in thing:
        return f'<p style="max-width: 56em; margin: 6px 0">{prose(thing)}</p>'
    text = html.escape(text_of(thing))
    return f'<pre style="margin: 4px 0; white-space: pre; overflow: auto">{text}</pre>'


def prose(text: str) -> str:
    """Text as HTML, with `this` as code."""
    return re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(text))


def data_url(kind: str, content: bytes) -> str:
    """A URL that holds an image of this kind, such as "png"."""
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def image_tag(alt: str, url: str, width: int) -> str:
    """An <img> tag.

    As HTML, an image keeps its alternative text, and SVG shows even in an untrusted notebook.
    """
    style = "display: inline-block; max-width: 100%; margin: 0; vertical-align: top"
    return f'<img alt="{html.escape(alt)}" src="{url}" width="{width}" style="{style}">'
