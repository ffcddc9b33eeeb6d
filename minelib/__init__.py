"""The library behind the Minesweeper lessons. Start reading at grid.py, counting.py, placement.py and reveal.py."""

from typing import TYPE_CHECKING, Any

from minelib import display as _display
from minelib.board import Board
from minelib.counting import count_mines
from minelib.game import Game
from minelib.grid import CARDINAL, EIGHT, KNIGHT, neighbors
from minelib.placement import place_naive, place_retry, place_shuffle
from minelib.reveal import cascade

if TYPE_CHECKING:
    from minelib.display import play, show

__all__ = [
    "CARDINAL",
    "EIGHT",
    "KNIGHT",
    "Board",
    "Game",
    "cascade",
    "count_mines",
    "neighbors",
    "place_naive",
    "place_retry",
    "place_shuffle",
    "play",
    "show",
]


def __getattr__(name: str) -> Any:
    """Pictures and widgets need large libraries, so they are imported when first asked for."""
    if name in __all__:
        return getattr(_display, name)
    raise AttributeError(f"module 'minelib' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
