"""The one grid widget. Python sends it frames to draw, and it sends back the player's moves."""

import threading
import uuid
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

import anywidget
import traitlets

from minelib import require
from mineview.cell_symbols import CELL_SIZE, LARGEST_CELL
from mineview.widgets.frames import Frame, Inbox, frame_after

WEB = Path(__file__).with_name("web")
MOST_FRAMES = 40  # in a second. The server drops messages that come too fast, and might drop the last.


def joined(*files: str | Path) -> str:
    return "\n".join((WEB / file).read_text(encoding="utf-8") for file in files)


def script(*files: str | Path) -> str:
    """One module, made of what every widget needs and of these files, which add their modes to MODES."""
    return f"const CELL_SIZE = {CELL_SIZE}, MODES = {{}};\n" + joined("grid.js", "outbox.js", *files, "main.js")


def style(*files: str | Path) -> str:
    return joined("grid.css", *files)


class GridWidget(anywidget.AnyWidget):
    """A grid in the mode "play", "edit" or "replay". In the mode "notice" it only says when Python has gone.

    `draw()` gives its frame. `act(action, row, col)` makes a move, and `act(action, values)` answers a control.
    """

    _esm = script("controls.js", "board.js", "transport.js", "rows.js", "replay.js")
    _css = style("rows.css")

    mode = traitlets.Unicode().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)  # one trait, so that any change is one update
    size = traitlets.Int().tag(sync=True)
    summary = traitlets.Unicode().tag(sync=True)  # If there is one, the widget is folded under it.
    inbox_name = traitlets.Unicode().tag(sync=True)
    own_id = traitlets.Unicode().tag(sync=True)  # see `reconnect` in web/main.js

    def __init__(
        self,
        mode: str,
        draw: Callable[[], Frame],
        size: int,
        act: Callable[..., None] | None = None,
        inbox: Inbox | None = None,
    ) -> None:
        self._draw, self._inbox = draw, inbox or Inbox()
        self._busy = self._due = False
        self._sent: deque[float] = deque(maxlen=MOST_FRAMES)
        size = require.whole_number(size, "size", least=12, most=LARGEST_CELL)
        ids = dict.fromkeys(["model_id", "own_id"], uuid.uuid4().hex)
        frame = {**draw(), "error": "", "made": dict(self._inbox.made)}
        super().__init__(mode=mode, frame=frame, size=size, inbox_name=self._inbox.name, **ids)
        if act:
            self.on_msg(lambda _widget, message, _buffers: self._receive(message, act))

    def refresh(self) -> None:
        """Redraw after a change made elsewhere. A flood of changes is drawn once, a moment later."""
        with self._inbox.lock:
            if self._busy or self._due:
                return
            if len(self._sent) == MOST_FRAMES and monotonic() - self._sent[0] < 1:
                self._due = True
                with suppress(RuntimeError):  # A browser has no threads, but no server to drop messages either.
                    threading.Timer(0.1, self.attempt).start()
                    return
            self._sent.append(monotonic())
            self.attempt()

    def attempt(self, *actions: Callable[[], object]) -> None:
        """Do each action, then redraw once."""
        with self._inbox.lock:
            self._busy, self._due = True, False
            try:
                self.frame = {**frame_after(actions, self._draw, self.frame), "made": dict(self._inbox.made)}
            finally:
                self._busy = False

    def _receive(self, message: Any, act: Callable[..., None]) -> None:
        with self._inbox.lock:
            moves = self._inbox.fresh(message)
            if moves or self.frame["made"] != self._inbox.made:
                self.attempt(*(partial(act, *move) for move in moves))
