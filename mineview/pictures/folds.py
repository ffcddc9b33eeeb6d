"""A result that stays out of sight until the reader opens it."""

import html
from typing import Any

from mineview.pictures.picture import Together

INVITATION = "Open this once you have answered"


def fold(summary: str, inside: str) -> str:
    return f'<details><summary style="cursor: pointer"><b>{html.escape(summary)}</b></summary>{inside}</details>'


class Folded(Together):
    def html(self) -> str:
        return fold(INVITATION, super().html())


def folded(*things: Any) -> Any:
    """Pictures, plots, text and other values, or else one live widget, under a line that opens them.

    >>> folded("The count is", 2)  # As text, nothing is hidden.
    The count is
    2
    """
    widgets = [thing for thing in things if hasattr(thing, "fold")]
    if not widgets:
        return Folded(*things)
    if len(things) > 1:
        raise ValueError("A live board, replay or slider must be folded on its own.")
    widgets[0].fold(INVITATION)
    return widgets[0]
