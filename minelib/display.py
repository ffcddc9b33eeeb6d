"""Pictures, plots and live boards. They are in the package `mineview`.

That needs large libraries and the game needs none, so each name is imported when it is first used.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # True only for an editor or a type checker
    from mineview.pictures.boards import show
    from mineview.pictures.folds import folded
    from mineview.pictures.listing import source
    from mineview.pictures.plots import plot
    from mineview.widgets.editor import edit
    from mineview.widgets.player import play
    from mineview.widgets.replays import replay
    from mineview.widgets.sliders import slider

__all__ = ["edit", "folded", "play", "plot", "replay", "show", "slider", "source"]

MODULE_OF = {
    "edit": "mineview.widgets.editor",
    "folded": "mineview.pictures.folds",
    "play": "mineview.widgets.player",
    "plot": "mineview.pictures.plots",
    "replay": "mineview.widgets.replays",
    "show": "mineview.pictures.boards",
    "slider": "mineview.widgets.sliders",
    "source": "mineview.pictures.listing",
}


def __getattr__(name: str) -> Any:
    """Python calls this for a name that the module does not have."""
    if name not in MODULE_OF:
        raise AttributeError(f"module 'minelib.display' has no attribute {name!r}")
    module = import_module(MODULE_OF[name])
    return getattr(module, name)


def __dir__() -> list[str]:
    """The names that the Tab key offers."""
    return __all__


def for_jupyter(board_or_game: Any) -> Any:
    """Its picture, in the form that Jupyter asks for. Without mineview, Jupyter shows its repr."""
    if find_spec("mineview") is None:
        return None
    show = __getattr__("show")
    return show(board_or_game)._repr_mimebundle_()
