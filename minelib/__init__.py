"""The library behind the Minesweeper lessons. Start reading at grid.py, counting.py, placement.py and reveal.py."""

from typing import TYPE_CHECKING, Any

from minelib import display
from minelib.board import Board
from minelib.counting import count_mines
from minelib.game import Game
from minelib.grid import CARDINAL, EIGHT, HEX, KNIGHT, neighbors
from minelib.placement import place_naive, place_retry, place_shuffle
from minelib.reveal import cascade
from minelib.solver import mine_probabilities

if TYPE_CHECKING:
    from minelib.display import edit, play, replay, show

__all__ = [
    "CARDINAL",
    "EIGHT",
    "HEX",
    "KNIGHT",
    "Board",
    "Game",
    "cascade",
    "count_mines",
    "edit",
    "mine_probabilities",
    "neighbors",
    "place_naive",
    "place_retry",
    "place_shuffle",
    "play",
    "replay",
    "show",
]


def __getattr__(name: str) -> Any:
    """Pictures and widgets need large libraries, so they are imported only when first asked for."""
    if name in ("edit", "play", "replay", "show"):
        return getattr(display, name)
    raise AttributeError(f"module 'minelib' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
