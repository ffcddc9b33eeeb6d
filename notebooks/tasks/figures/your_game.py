"""The figures of lesson 05."""

from minelib import Board, show
from minelib.display import slider
from minelib.grid import Cell, Grid, all_cells
from minetutor.checking.trials import Function
from mineview.pictures.picture import Picture
from mineview.widgets.sliders import Slider


def undoing(grid: Grid, history: list[set[Cell]]) -> Slider:
    """The revealed cells of a game, under a slider for the number of clicks."""
    last = len(history) - 1

    def after(clicks: int) -> Picture:
        return show(grid, f"Revealed after {clicks} of {last} clicks", mark=history[clicks])

    return slider(after, "Clicks", range(last + 1), start=last)


def unlucky(board: Board, won_by_counting: Function) -> list[Picture | str]:
    """A game lost on its last click, and what `won_by_counting` says of it."""
    last_clear_cell = (3, 0)
    mine = (2, 0)
    clear = set(all_cells(board.shape)) - board.mines
    revealed = (clear - {last_clear_cell}) | {mine}
    title = f"{len(revealed)} cells are revealed, and one is a mine"
    return [
        show(board, title, mark=revealed, focus=mine),
        f"`won_by_counting` says {won_by_counting(board.numbers(), revealed)}.",
    ]
