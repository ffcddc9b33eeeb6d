"""What passes between a grid on the page and Python: moves come in, and frames go out."""

import threading
import uuid
from collections.abc import Callable, Iterable
from typing import Any

from minelib.grid import Shape

Frame = dict[str, Any]  # see `draw` in web/board.js

MOST_LIVE_CELLS = 10_000


def describe(error: BaseException) -> str:
    """An error in words. The library's refusals are whole sentences; anything else needs its type."""
    return str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"


def require_small(shape: Shape) -> None:
    """Refuse a board that would bog the browser down."""
    rows, cols = shape
    if rows * cols > MOST_LIVE_CELLS:
        raise ValueError(
            f"A live board has at most {MOST_LIVE_CELLS:,} cells, such as 100×100, and {rows}×{cols} has "
            f"{rows * cols:,}. Use show(...) for a picture of a larger one."
        )


class Inbox:
    """Which moves have been made. All the views of one game share an inbox.

    The kernel may handle messages out of order, so the browser numbers its moves, and repeats in each
    message all that it has not yet seen made. Whichever message comes first, each move is made once, in order.
    """

    def __init__(self) -> None:
        self.name = uuid.uuid4().hex
        self.lock = threading.RLock()
        self.made: dict[str, int] = {}  # for each browser page, the number of its last move

    def fresh(self, message: dict[str, Any]) -> list[list[Any]]:
        """The moves in a message that have not been handed out before."""
        last = self.made.get(message["page"], 0)
        self.made[message["page"]] = max(last, message["moves"][-1][0])
        return [move for number, *move in message["moves"] if number > last]


def frame_after(actions: Iterable[Callable[[], object]], draw: Callable[[], Frame], last: Frame) -> Frame:
    """Do each action, then draw once. An error goes on the board; Jupyter would show it nowhere."""
    problem = ""
    for action in actions:
        try:
            action()
        except Exception as error:
            problem = describe(error)
    try:
        return {**draw(), "error": problem}
    except Exception as error:
        return {**last, "error": describe(error)}
