"""What every live widget has: a grid widget, and a stored picture of itself."""

import html
import os
import sys
from typing import Any

import ipywidgets
from IPython.display import publish_display_data

from mineview.pictures.folds import fold
from mineview.pictures.picture import Picture
from mineview.widgets.grid_widget import WEB, GridWidget

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
STILL_STYLE = (WEB / "still.css").read_text(encoding="utf-8")
REVIVE = "This is only a picture. To make it live, run the cells from the top to here, or choose Run > Run All Cells."


class Live(ipywidgets.VBox):  # type: ignore[misc]
    """The outermost widget of a display. With no kernel, a reader sees its picture in its place."""

    children: tuple[ipywidgets.Widget, ...]
    caption = f"<p><i>{html.escape(REVIVE)}</i></p>"  # under its picture

    def __init__(self, grid: GridWidget, *below: ipywidgets.Widget) -> None:
        self.grid = grid
        super().__init__([grid, *below], _dom_classes=["minelib"])

    def picture(self) -> Picture:
        raise NotImplementedError

    def fold(self, summary: str) -> None:
        self.grid.summary = summary

    def close(self) -> None:
        for child in self.children:
            child.close()
        super().close()

    def __repr__(self) -> str:
        return repr(self.picture())

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self.picture()._repr_mimebundle_()
        data["text/html"] += self.caption
        if self.grid.summary:
            data["text/html"] = fold(self.grid.summary, data["text/html"])
        metadata |= (self.grid._repr_mimebundle_() or ({}, {}))[1]  # Colab is told there how to draw an anywidget.
        return {**data, WIDGET_VIEW: super()._repr_mimebundle_()[WIDGET_VIEW]}, metadata

    def _ipython_display_(self) -> None:
        """In JupyterLab, send the widget and its picture as two outputs, of which still.css shows one.

        Of a single output that had both, it would choose the widget, and show an error once its kernel was gone.
        """
        if "JPY_SESSION_NAME" not in os.environ and sys.platform != "emscripten":  # neither Jupyter's server nor Lite
            raise NotImplementedError  # IPython then uses `_repr_mimebundle_`.
        data, metadata = self._repr_mimebundle_()
        still = data["text/html"].replace("<img ", '<img loading="lazy" ')  # While hidden, it is not drawn.
        data["text/html"] = f'<style>{STILL_STYLE}</style><div class="minelib-still">{still}</div>'
        publish_display_data({WIDGET_VIEW: data.pop(WIDGET_VIEW)}, metadata)  # type: ignore[no-untyped-call]
        publish_display_data(data, metadata)  # type: ignore[no-untyped-call]
