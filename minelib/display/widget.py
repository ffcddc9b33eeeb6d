"""The one grid widget. Python sends it frames to draw, and it sends back the player's moves."""

import threading
import uuid
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from minelib.display.live import describe
from minelib.grid import Shape

Frame = dict[str, Any]  # see `draw` in web/main.js

MOST_CELLS = 10_000
WEB = Path(__file__).with_name("web")
SCRIPTS = ("grid.js", "outbox.js", "main.js")  # anywidget takes one module, so these are joined


def require_small(shape: Shape) -> None:
    """Refuse a board that would bog the browser down."""
    rows, cols = shape
    if rows * cols > MOST_CELLS:
        raise ValueError(
            f"A live board has at most {MOST_CELLS:,} cells, such as 100×100, and {rows}×{cols} has "
            f"{rows * cols:,}. Use show(...) for a picture of a board of any size."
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


class GridWidget(anywidget.AnyWidget):
    """A grid of cells. `draw()` gives its frame, and `act(action, row, col)` makes a move."""

    _esm = "\n".join((WEB / name).read_text(encoding="utf-8") for name in SCRIPTS)
    _css = (WEB / "grid.css").read_text(encoding="utf-8")

    frame = traitlets.Dict().tag(sync=True)  # one trait, so that any change is one update
    inbox_name = traitlets.Unicode().tag(sync=True)

    def __init__(self, draw: Callable[[], Frame], act: Callable[[str, int, int], None], inbox: Inbox) -> None:
        self._draw, self._act, self._inbox = draw, act, inbox
        self._busy = False
        super().__init__(frame=self._framed(""), inbox_name=inbox.name)
        self.on_msg(self._receive)

    def _framed(self, error: str) -> Frame:
        return {**self._draw(), "error": error, "made": dict(self._inbox.made)}

    def refresh(self) -> None:
        """Redraw, unless moves are being made that will end in a redraw."""
        with self._inbox.lock:
            if not self._busy:
                self.frame = self._framed("")

    def attempt(self, *actions: Callable[[], object]) -> None:
        """Do each action, then redraw once. An error goes under the board; Jupyter would show it nowhere."""
        with self._inbox.lock:
            self._busy, problem = True, ""
            for action in actions:
                try:
                    action()
                except Exception as error:
                    problem = describe(error)
            self._busy = False
            self.frame = self._framed(problem)

    def _receive(self, _widget: Any, message: Any, _buffers: Any) -> None:
        with self._inbox.lock:
            moves = self._inbox.fresh(message)
            if moves or self.frame["made"] != self._inbox.made:
                self.attempt(*(partial(self._act, *move) for move in moves))
