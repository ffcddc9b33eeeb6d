"""The two helpers that lesson 05 gives to its loop. A test holds them equal to the lesson's."""

from collections.abc import Callable
from typing import Any

from minelib.grid import Grid

Read = Callable[[str], str]  # `input`, or something like it


def print_view(view: Grid) -> None:
    """Print a list of rows, with a number for each row and column."""
    heading = "    "
    for col in range(len(view[0])):
        heading += str(col).rjust(3)
    print(heading)
    for row in range(len(view)):
        line = str(row).rjust(2) + " |"
        for symbol in view[row]:
            line += str(symbol).rjust(3)
        print(line)


def read_move(grid: Grid, read: Read) -> tuple[str, Any]:
    """Ask until a move is typed. Returns its action and its cell."""
    while True:
        typed = read("Your move: ")
        words = typed.lower().replace(",", " ").split()
        if words == ["q"]:
            return "quit", None
        for row in range(len(grid)):
            for col in range(len(grid[0])):
                if words == [str(row), str(col)]:
                    return "click", (row, col)
                if words == ["f", str(row), str(col)]:
                    return "flag", (row, col)
        print("Type a row and a column of the board, as in 0 2.")
        print("To flag that cell, type f 0 2. To quit, type q.")
