"""The films and diagrams of lessons 04 and 04b."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from minelib import CARDINAL, Board, cascade, replay, show
from minelib.grid import EIGHT, Cell, Grid, around, shape_of
from mineview.pictures.picture import Picture
from mineview.widgets.replays import Replay

pond = Board((7, 7), [(0, 0), (6, 5)]).numbers()  # a grid that is nearly all one opening


def recursion(grid: Grid, start: Cell) -> dict[Cell, Cell | None]:
    """The cells in the order that recursion reaches them, each with the cell that called it."""
    callers: dict[Cell, Cell | None] = {}

    def visit(cell: Cell, caller: Cell | None) -> None:
        callers[cell] = caller
        row, col = cell
        if grid[row][col] == 0:
            for neighbor in around(cell, shape_of(grid), EIGHT):
                if neighbor not in callers:
                    visit(neighbor, cell)

    visit(start, None)
    return callers


def flood(grid: Grid, start: Cell, is_queue: bool) -> Iterator[tuple[Cell, deque[Cell]]]:
    """Each cell as it is taken from a queue or a stack, and the frontier after it."""
    seen = {start}
    frontier = deque([start])
    while frontier:
        cell = frontier.popleft() if is_queue else frontier.pop()
        row, col = cell
        if grid[row][col] == 0:
            for neighbor in around(cell, shape_of(grid), EIGHT):
                if neighbor not in seen:
                    seen.add(neighbor)
                    frontier.append(neighbor)
        yield cell, frontier


def by_recursion(grid: Grid, row: int, col: int, **options: Any) -> Replay:
    """A replay of the recursive cascade, beside the calls that are waiting."""
    callers = recursion(grid, (row, col))
    waiting: dict[Cell, list[Cell]] = {}
    for cell, caller in callers.items():
        if caller is None:
            waiting[cell] = []
        else:
            waiting[cell] = [*waiting[caller], caller]
    return replay(grid, list(callers), calls=list(waiting.values()), title="Recursion", **options)


def film(title: str, grid: Grid, start: Cell) -> Replay:
    """A replay of the cascade beside its frontier. The title is "Queue" or "Stack"."""
    order = []
    frontiers = []
    for cell, frontier in flood(grid, start, is_queue=title == "Queue"):
        order.append(cell)
        frontiers.append(list(frontier))
    return replay(grid, order, frontiers=frontiers, title=title)


def by_queue(grid: Grid, row: int, col: int) -> Replay:
    """A replay of the cascade with a queue."""
    return film("Queue", grid, (row, col))


def winding_path() -> list[Picture | str]:
    """The order of the recursive calls on a small board with no mines."""
    empty = Board((7, 7), []).numbers()
    return [
        "Here is the order of the calls on a smaller board. Follow the numbers: a call is still "
        "waiting when its neighbor's begins.",
        show(empty, "Recursion wanders in one long path", order=recursion(empty, (0, 0))),
    ]


def stack_and_queue() -> list[Replay | str]:
    """One click, replayed with a stack and with a queue side by side."""
    return [
        "Go to step 9, and see how far from the click each has got. The stack follows its latest "
        "discovery as far as it can. The queue finishes all the cells one step from the click, "
        "then those two steps away.",
        film("Stack", pond, (3, 3)) + film("Queue", pond, (3, 3)),
    ]


def mismatch() -> Picture:
    """An eight-way cascade and a four-way one, on numbers that count four neighbors."""
    grid = Board((4, 5), [(2, 3)], CARDINAL).numbers()
    eight_ways = [cell for cell, _ in flood(grid, (0, 0), is_queue=True)]
    four_ways = cascade(grid, 0, 0, CARDINAL)
    wrong = show(grid, "Eight ways: it steps on the mine", mark=eight_ways)
    right = show(grid, "Four ways: it does not", mark=four_ways)
    return wrong + right
