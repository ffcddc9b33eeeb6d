"""The questions of lesson 00."""

from minelib import Board, Game
from minetutor import Question


def after_one_click(board: Board, row: int, col: int) -> Game:
    """A game on this board, in which one cell has been clicked."""
    game = Game(board)
    game.reveal(row, col)
    return game


def with_flagged_corner() -> Game:
    """A game with a flag on the mine in its corner, and the three cells around that revealed."""
    game = Game(Board((3, 4), {(0, 0), (2, 3)}))
    for cell in (0, 1), (1, 1), (1, 0):
        game.reveal(*cell)
    game.flag(0, 0)
    return game


Question(
    "00-mines",
    prompt="Two of the blue cells hide a mine, and the numbers prove which. Click both.",
    answer={(3, 1), (5, 2)},
    reason=(
        "Look at the 1 in row 2, column 2. It touches only one hidden cell, so its mine has only "
        "one place to be. The same goes for the 1 in row 4, column 3."
    ),
    board=after_one_click(Board((7, 5), {(3, 1), (5, 2)}), 0, 4),
    replies={
        (4, 1): (
            "The 2 does touch the cell at its left, but it touches others too, so it proves "
            "nothing alone."
        ),
    },
)

Question(
    "00-clear",
    prompt="The flag is on a mine. Click every hidden cell that the outlined 1 proves to be clear.",
    answer={(0, 2), (1, 2)},
    reason=(
        "The 1 at (0, 1) touches the flag, so its one mine is accounted for, and all its other "
        "neighbors are clear."
    ),
    board=with_flagged_corner(),
    focus=(0, 1),
    replies={(2, 0): "A number speaks only of the cells that it touches."},
)

Question(
    "00-first-click",
    prompt=(
        "A 9×9 board has 10 mines, placed before you click. Out of 100 games, how many are lost on "
        "the first click?"
    ),
    answer=12,
    reason=(
        "Ten of the 81 cells are mines, and 10 / 81 is 12.3%. About one game in eight ends before "
        "it begins."
    ),
    within=3,
)
