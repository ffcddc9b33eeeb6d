"""The one grid widget. Python sends it frames to draw, and it sends back the player's moves."""

import threading
import uuid
from collections import deque
from collections.abc import Callable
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
SMALLEST_CELL = 12  # pixels

# The server drops messages that come too fast, and might drop the last.
MOST_FRAMES = 40  # in a second
REDRAW_DELAY = 0.1  # seconds to wait, once that many have been sent


def joined(*files: str | Path) -> str:
    """The text of these files, one after another. A bare name is that of a file in web/."""
    return "\n".join((WEB / file).read_text(encoding="utf-8") for file in files)


def script(*files: str | Path) -> str:
    """One JavaScript module: what every widget needs, and these files, which add to MODES."""
    constants = f"const CELL_SIZE = {CELL_SIZE}, MODES = {{}};\n"
    return constants + joined("grid.js", "outbox.js", *files, "main.js")


def style(*files: str | Path) -> str:
    """One style sheet: what every widget needs, and these files."""
    return joined("grid.css", *files)


class GridWidget(anywidget.AnyWidget):
    """A grid in the mode "play", "edit" or "replay".

    In the mode "notice" it has no grid, and only says when Python has gone.

    `draw()` gives its frame. `act(action, row, col)` makes a move on a cell, and
    `act(action, values)` answers a control.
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
        self._draw = draw
        self._inbox = Inbox() if inbox is None else inbox
        self._is_drawing = False
        self._is_redraw_due = False
        self._refresh_times: deque[float] = deque(maxlen=MOST_FRAMES)

        size = require.whole_number(size, "size", least=SMALLEST_CELL, most=LARGEST_CELL)
        widget_id = uuid.uuid4().hex
        super().__init__(
            mode=mode,
            frame={**draw(), "error": "", "made": dict(self._inbox.made)},
            size=size,
            inbox_name=self._inbox.name,
            model_id=widget_id,
            own_id=widget_id,
        )
        if act is not None:
            self.on_msg(lambda _widget, message, _buffers: self._receive(message, act))

    def refresh(self) -> None:
        """Redraw after a change made elsewhere. A flood of changes is drawn once, a bit later."""
        with self._inbox.lock:
            if self._is_drawing or self._is_redraw_due:
                return
            if self._is_flooded():
                self._is_redraw_due = True
                try:
                    threading.Timer(REDRAW_DELAY, self.attempt).start()
                    return
                except RuntimeError:
                    pass  # A browser has no threads, but no server to drop messages either.
            self._refresh_times.append(monotonic())
            self.attempt()

    def _is_flooded(self) -> bool:
        """Whether the last second has had as many refreshes as the server can take."""
        if len(self._refresh_times) < MOST_FRAMES:
            return False
        oldest = self._refresh_times[0]
        return monotonic() - oldest < 1

    def attempt(self, *actions: Callable[[], object]) -> None:
        """Do each action, and then redraw once. An error shows on the board."""
        with self._inbox.lock:
            self._is_drawing = True
            self._is_redraw_due = False
            try:
                frame = frame_after(actions, self._draw, self.frame)
                self.frame = {**frame, "made": dict(self._inbox.made)}
            finally:
                self._is_drawing = False

    def _receive(self, message: dict[str, Any], act: Callable[..., None]) -> None:
        """Make the new moves in a message from the browser, and tell it which have been made."""
        with self._inbox.lock:
            moves = self._inbox.fresh(message)
            if moves or self.frame["made"] != self._inbox.made:
                actions = [partial(act, *move) for move in moves]
                self.attempt(*actions)
