"""What every live widget has: a stored picture of itself, and a way to show an error."""

from functools import cache
from typing import Any

import ipywidgets

from minelib.display.pictures.picture import Picture

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Live(ipywidgets.VBox):  # type: ignore[misc]
    """The outermost widget of a display. With no kernel, a reader sees its picture in its place."""

    children: tuple[ipywidgets.Widget, ...]

    def __init__(self, *children: ipywidgets.Widget) -> None:
        super().__init__(children)
        self.add_class("minelib")

    def _picture(self) -> Picture:
        raise NotImplementedError

    def close(self) -> None:
        for child in self.children:
            child.close()
        super().close()

    def __repr__(self) -> str:
        return repr(self._picture())

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self._picture()._repr_mimebundle_()
        return {**data, WIDGET_VIEW: super()._repr_mimebundle_()[WIDGET_VIEW]}, metadata


@cache
def plain_layout() -> ipywidgets.Layout:
    """One unchanging Layout for all the controls, which grid.css arranges. Each more widget delays the board."""
    return ipywidgets.Layout()


def control(kind: type[ipywidgets.DOMWidget], *args: Any, **options: Any) -> Any:
    """A new control of this kind."""
    if plain_layout().comm is None:  # Someone has closed every widget.
        plain_layout.cache_clear()
    return kind(*args, layout=plain_layout(), **options)


def toolbar(*controls: ipywidgets.Widget) -> ipywidgets.HBox:
    """A row of controls that wraps on a narrow page."""
    return control(ipywidgets.HBox, controls, _dom_classes=["minelib-toolbar"])


def describe(error: BaseException) -> str:
    """An error in words. The library's refusals are whole sentences; anything else needs its type."""
    return str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
