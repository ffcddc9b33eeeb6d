"""The widget that plays a trace."""

from pathlib import Path

from minetutor.student.watching.scenes import frame
from minetutor.student.watching.stage import Stage
from minetutor.student.watching.still import StillTrace
from minetutor.tracing.trace import Trace
from mineview.cell_shapes import CellShape
from mineview.pictures.picture import Picture
from mineview.widgets.grid_widget import GridWidget, script, style
from mineview.widgets.live import Live

WEB = Path(__file__).with_name("web")


class WatchWidget(GridWidget):
    _esm = script("transport.js", "rows.js", WEB / "watch.js")
    _css = style("rows.css", WEB / "watch.css")


class Watch(Live):
    """A trace with controls to step through it. Its length is its number of steps. See `watch`."""

    def __init__(self, trace: Trace, size: int, cell_shape: CellShape) -> None:
        self._stage = Stage(trace, cell_shape)
        super().__init__(WatchWidget("watch", lambda: frame(self._stage), size))

    def __len__(self) -> int:
        return len(self._stage.trace.steps)

    def picture(self) -> Picture:
        return StillTrace(self._stage, self.grid.size)
