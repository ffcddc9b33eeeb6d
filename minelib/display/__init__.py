"""Pictures, plots and widgets. Each is imported when first asked for, since matplotlib and ipywidgets are large."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from minelib.display.boards import show
    from minelib.display.editor import edit
    from minelib.display.listing import source
    from minelib.display.player import play
    from minelib.display.plots import plot
    from minelib.display.replays import replay
    from minelib.display.sliders import slider

__all__ = ["edit", "play", "plot", "replay", "show", "slider", "source"]

HOMES = {
    "edit": "editor",
    "replay": "replays",
    "play": "player",
    "plot": "plots",
    "show": "boards",
    "slider": "sliders",
    "source": "listing",
}


def __getattr__(name: str) -> Any:
    if name in HOMES:
        return getattr(import_module(f"{__name__}.{HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
