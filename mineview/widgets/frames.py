"""What passes between a grid on the page and Python: moves come in, and frames go out."""

import threading
import uuid
from collections.abc import Callable, Iterable
from typing import Any

from minelib.grid import Shape

Frame = dict[str, Any]  # see `draw` in web/board.js

MOST_LIVE_CELLS = 10_000


def describe(error: BaseException) -> str:
    """An error in words. The library's refusals are whole sentences; any other needs its type."""
    if isinstance(error, ValueError):
        return str(error)
    return f"{type(error).__name__}: {error}"


def require_small(shape: Shape) -> None:
    """Refuse a board that would bog the browser down."""
    rows, cols = shape
    if rows * cols > MOST_LIVE_CELLS:
        raise ValueError(
            f"A live board has at most {MOST_LIVE_CELLS:,} cells, such as 100×100, "
            f"and {rows}×{cols} has {rows * cols:,}. Use show(...) for a picture of a larger one."
        )


class Inbox:
    """Which moves have been made. All the live boards of one game share an inbox.

    The kernel may handle messages out of order. So the browser numbers its moves, and repeats in
    each message all that it has not yet seen made. Whichever message comes first, each move is made
    once, in order.
    """

    def __init__(self) -> None:
        self.name = uuid.uuid4().hex
        self.lock = threading.RLock()
        self.made: dict[str, int] = {}  # for each browser page, the number of its last move

    def fresh(self, message: dict[str, Any]) -> list[list[Any]]:
        """The moves in a message that have not been returned before, without their numbers."""
        page = message["page"]
        last_made = self.made.get(page, 0)
        moves = []
        for number, *move in message["moves"]:
            if number > last_made:
                moves.append(move)
        last_sent, *_ = message["moves"][-1]
        self.made[page] = max(last_made, last_sent)
        return moves


def frame_after(
    actions: Iterable[Callable[[], object]], draw: Callable[[], Frame], last: Frame
) -> Frame:
    """Do each action, and then draw once. If the drawing fails, the `last` frame is used again.

    An error goes into the frame, since Jupyter would show it nowhere.
    """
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
