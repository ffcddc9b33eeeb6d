"""One wrong count, explained by trying the same thing in the middle of a board, where no edge is in the way."""

from collections.abc import Callable
from typing import Any

from minelib.board import Board
from minelib.grid import CARDINAL, EIGHT, MINE, Cell, Shape, around, shape_of
from minelib.student_rules import written
from minelib.values import is_grid
from minetutor.checking.cases import mines_in
from minetutor.checking.mistake import notices
from minetutor.checking.trials import Evidence
from minetutor.explaining.wrong_values import writer_of

from .counting import COMPASS, errors, fits, shape

EDGES: dict[str, Callable[[Cell, Shape], bool]] = {
    "the first row": lambda cell, shape: cell[0] == 0,
    "the last row": lambda cell, shape: cell[0] == shape[0] - 1,
    "the first column": lambda cell, shape: cell[1] == 0,
    "the last column": lambda cell, shape: cell[1] == shape[1] - 1,
}


def in_the_middle(evidence: Evidence, *steps: Cell) -> Any:
    """The count of the middle cell, with a mine at each of these steps from it. None if the call fails."""
    middle = 1 + max(abs(n) for step in steps for n in step)
    board = Board((2 * middle + 1, 2 * middle + 1), [(middle + dr, middle + dc) for dr, dc in steps])
    grid = evidence.ask(written(board))
    return grid[middle][middle] if is_grid(grid) and shape_of(grid) == board.shape else None


def edges_of(cell: Cell, step: Cell, size: Shape) -> str:
    """The edges that a cell lies on in the direction of a step."""
    ahead = step[0] < 0, step[0] > 0, step[1] < 0, step[1] > 0
    return " and ".join(name for is_ahead, (name, test) in zip(ahead, EDGES.items()) if is_ahead and test(cell, size))


@notices("miscounted")
def miscounted(evidence: Evidence) -> str:
    """One cell's number is wrong."""
    shown = evidence.shown
    if not fits(shown) or not errors(shown):
        return ""
    (row, col), mines = (cell := errors(shown)[0]), mines_in(shown.args[0])
    wanted, got = shown.expected[row][col], shown.actual[row][col]
    steps = sorted((r - row, c - col) for r, c in mines)
    if cell in mines:
        return (
            f"{cell} is a mine, so it should be `{wanted!r}`, but it is `{got!r}`.{writer_of(evidence, cell)} What "
            "happens to a mine's own cell?"
        )
    if type(got) is not int:
        return (
            f"{cell} is clear, so it needs a number, but it ends up as `{got!r}`. Which line should give it one, and "
            "does that line run?"
        )
    if not steps:
        is_each = got in (len(around(cell, shape(shown), table)) for table in (CARDINAL, EIGHT))
        which = (
            ", one for each of its neighbors. Which of them should count?"
            if is_each
            else "." + writer_of(evidence, cell)
        )
        return f"There is no mine on this board, yet {cell} gets {got}{which}"
    if len(steps) == 1:
        return about_one_mine(evidence, cell, steps[0])
    if got < wanted == sum(in_the_middle(evidence, step) for step in steps) and in_the_middle(evidence, *steps) == got:
        return (
            f"Each of the mines that {cell} should count is counted when it is alone, but together they give {got}. "
            "After one is found, are the others still added?"
        )
    return ""


def about_one_mine(evidence: Evidence, cell: Cell, step: Cell) -> str:
    shown, (row, col) = evidence.shown, cell
    wanted, got, mine = shown.expected[row][col], shown.actual[row][col], (row + step[0], col + step[1])
    way, middle = COMPASS[(step[0] > 0) - (step[0] < 0), (step[1] > 0) - (step[1] < 0)], in_the_middle(evidence, step)
    if got < 0:
        return f"{cell} gets {got}, and no count can be less than 0. Which line makes it smaller?"
    if not wanted and (step not in COMPASS or middle == got):
        return f"{cell} counts the mine at {mine}, which is not one of its neighbors. Which cells does it look at?"
    if middle == got:
        how = "is not counted" if got == 0 else f"adds {got} to its count"
        return f"A mine to the {way} of a cell {how}, even in the middle of a board. What happens on that step?"
    if middle == wanted and got == 0:
        edge, own = edges_of(mine, step, shape(shown)), edges_of(cell, (-step[0], -step[1]), shape(shown))
        place = f"The mine is in {edge}" if edge else f"The cell is in {own}" if own else "Both are near an edge"
        return (
            f"{cell} misses the mine to its {way}, though it would count one in the middle of a board. {place}: "
            "try your loops and edge tests by hand on these two cells."
        )
    if middle == wanted:
        return (
            f"{cell} gets {got} from the one mine, but would be right in the middle of a board. What do your steps do "
            "at an edge?"
        )
    return ""


@notices("wrong_update")
def wrong_update(evidence: Evidence) -> str:
    """Adding or removing a mine leaves one cell wrong."""
    shown = evidence.shown
    if not fits(shown) or not errors(shown):
        return ""
    (grid, *changed), (row, col) = shown.args, (cell := errors(shown)[0])
    was, wanted, got = grid[row][col], shown.expected[row][col], shown.actual[row][col]
    if list(cell) == changed:
        question = (
            "Does it end up marked as a mine?"
            if wanted == MINE
            else "It is clear now, so what should its number count?"
        )
        return f"The cell itself ends up as {got!r}, and should be {wanted}.{writer_of(evidence, cell)} {question}"
    if was == MINE:
        return f"The mine at {cell} turns into {got!r}. Which neighbors have a count to change?"
    if was == wanted:
        return f"{cell} changes from {was} to {got!r}, but it is not a neighbor of {tuple(changed)}."
    if was == got:
        return (
            f"{cell} is {COMPASS[row - changed[0], col - changed[1]]} of {tuple(changed)}, and its {was} does not "
            "change. Which neighbors get a new count?"
        )
    return f"The neighbor {cell} goes from {was} to {got!r}. By how much should it change, and which way?"


@notices("mines_missed")
def mines_missed(evidence: Evidence) -> str:
    """A total leaves out the mines in some cells."""
    shown = evidence.shown
    if type(shown.actual) is not int:
        return ""
    if len(mines_in(shown.args[0])) != 1 or shown.actual:
        return ""
    blind = {
        size: {
            (r, c) for r in range(size[0]) for c in range(size[1]) if evidence.ask(written(Board(size, [(r, c)]))) == 0
        }
        for size in [(3, 3), (2, 3)]
    }
    edges = [
        name
        for name, test in EDGES.items()
        if all(test((r, c), (3, 3)) <= ((r, c) in blind[3, 3]) for r in range(3) for c in range(3))
    ]
    if blind[3, 3] and len(blind[3, 3]) < 9 and edges:
        return f"It never sees a mine in {' or '.join(edges)}. Where do your loops start and stop?"
    if not blind[3, 3] and blind[2, 3]:
        return (
            "It sees every mine of a square board, but not those in the last columns of a wide one. What sets the "
            "length of each loop?"
        )
    return ""
