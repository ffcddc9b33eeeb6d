"""A result that stays out of sight until the reader opens it."""

import html
from typing import Any

from mineview.pictures.picture import Together

INVITATION = "Open this once you have answered"


def fold(summary: str, inside: str) -> str:
    """HTML that shows only the summary, until a click opens the HTML inside."""
    heading = f'<summary style="cursor: pointer"><b>{html.escape(summary)}</b></summary>'
    return f"<details>{heading}{inside}</details>"


class Folded(Together):
    """Pictures and values under a line that opens them."""

    def html(self) -> str:
        return fold(INVITATION, super().html())


def folded(*things: Any) -> Any:
    """Pictures, plots, text and other values, or one live widget, under a line that opens them.

    >>> folded("The count is", 2)  # As text, nothing is hidden.
    The count is
    2
    """
    has_widget = any(hasattr(thing, "fold") for thing in things)
    if not has_widget:
        return Folded(*things)
    if len(things) > 1:
        raise ValueError("A live board, replay or slider must be folded on its own.")
    [widget] = things
    widget.fold(INVITATION)
    return widget
