"""What every live widget has: a grid widget, and a stored picture of itself."""

import html
import sys
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

from mineview.pictures.folds import fold
from mineview.pictures.picture import Picture
from mineview.widgets.grid_widget import WEB, GridWidget

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
STILL_STYLE = (WEB / "still.css").read_text(encoding="utf-8")
HOW_TO_MAKE_LIVE = (
    "This is only a picture. To make it live, run the cells from the top to here, "
    "or choose Run > Run All Cells."
)


class Live(ipywidgets.VBox):  # type: ignore[misc]
    """The outermost widget of a display. With no kernel, a reader sees its picture in its place."""

    children: tuple[ipywidgets.Widget, ...]
    caption = f"<p><i>{html.escape(HOW_TO_MAKE_LIVE)}</i></p>"  # under its picture

    def __init__(self, grid: GridWidget, *below: ipywidgets.Widget) -> None:
        self.grid = grid
        super().__init__([grid, *below], _dom_classes=["minelib"])

    def picture(self) -> Picture:
        """A still picture of the widget as it stands. Each subclass draws its own."""
        raise NotImplementedError

    def fold(self, summary: str) -> None:
        """Keep the widget out of sight, under a line that opens it."""
        self.grid.summary = summary

    def close(self) -> None:
        """Close this widget, and those inside it."""
        for child in self.children:
            child.close()
        super().close()

    def __repr__(self) -> str:
        return repr(self.picture())

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Jupyter calls this for the widget and its picture as one output, and their metadata."""
        data, metadata = self.picture()._repr_mimebundle_()
        data["text/html"] += self.caption
        if self.grid.summary:
            data["text/html"] = fold(self.grid.summary, data["text/html"])

        view = super()._repr_mimebundle_()[WIDGET_VIEW]
        return {**data, WIDGET_VIEW: view}, metadata

    def _ipython_display_(self) -> None:
        require_two_outputs()
        publish_as_two_outputs(*self._repr_mimebundle_())


def require_two_outputs() -> None:
    """Outside JupyterLab, raise the error on which IPython turns to `_repr_mimebundle_`."""
    is_jupyterlite = sys.platform == "emscripten"
    if not is_jupyterlite and not is_run_by_jupyterlab():
        raise NotImplementedError


def is_run_by_jupyterlab() -> bool:
    """Whether JupyterLab, or Notebook 7, which is built from it, asked for this cell to be run.

    Only their requests list the cells that have been deleted. The server tells nothing, since
    VS Code and others use the same one.
    """
    kernel = getattr(get_ipython(), "kernel", None)
    if kernel is None:
        return False
    request = kernel.get_parent()
    return "deletedCells" in request.get("metadata", {})


def publish_as_two_outputs(data: dict[str, Any], metadata: dict[str, Any]) -> None:
    """Send a box of widgets and its picture as two outputs. still.css shows one.

    From a single output that had both, JupyterLab would choose the widget, and would show an error
    once the kernel was gone.
    """
    widget_data = {WIDGET_VIEW: data.pop(WIDGET_VIEW)}
    # A lazy image is not drawn while it is hidden.
    still = data["text/html"].replace("<img ", '<img loading="lazy" ')
    data["text/html"] = f'<style>{STILL_STYLE}</style><div class="minelib-still">{still}</div>'
    publish_display_data(widget_data, metadata)  # type: ignore[no-untyped-call]
    publish_display_data(data, metadata)  # type: ignore[no-untyped-call]
