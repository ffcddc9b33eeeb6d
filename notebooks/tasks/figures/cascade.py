"""Lesson 04."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from minelib import CARDINAL, Board, cascade, replay, show
from minelib.grid import EIGHT, Cell, Grid, around, shape_of
from mineview.pictures.picture import Picture

from . import table

pond = Board((7, 7), [(0, 0), (6, 5)]).numbers()


def empty(n: int) -> Grid:
    return [[0] * n for _ in range(n)]


def recursion(grid: Grid, start: Cell) -> dict[Cell, Cell | None]:
    """The cells in the order that recursion reaches them, each with the cell whose call it came from."""
    callers: dict[Cell, Cell | None] = {}

    def visit(cell: Cell, caller: Cell | None) -> None:
        callers[cell] = caller
        if grid[cell[0]][cell[1]] == 0:
            for neighbor in around(cell, shape_of(grid), EIGHT):
                if neighbor not in callers:
                    visit(neighbor, cell)

    visit(start, None)
    return callers


def flood(grid: Grid, start: Cell, is_queue: bool) -> Iterator[tuple[Cell, deque[Cell]]]:
    """Each cell as it is taken, and the frontier after it."""
    seen, frontier = {start}, deque([start])
    while frontier:
        cell = frontier.popleft() if is_queue else frontier.pop()
        if grid[cell[0]][cell[1]] == 0:
            frontier += (new := [other for other in around(cell, shape_of(grid), EIGHT) if other not in seen])
            seen.update(new)
        yield cell, frontier


def by_recursion(grid: Grid, row: int, col: int, **options: Any) -> Any:
    callers, waiting = recursion(grid, (row, col)), dict[Cell | None, list[Cell]]()
    for cell, caller in callers.items():
        waiting[cell] = [*waiting[caller], caller] if caller else []
    return replay(grid, list(callers), calls=list(waiting.values()), title="Recursion", **options)


def film(title: str, grid: Grid, start: Cell) -> Any:
    order, frontiers = zip(*((cell, list(left)) for cell, left in flood(grid, start, title == "Queue")))
    return replay(grid, order, frontiers=frontiers, title=title)


def by_queue(grid: Grid, row: int, col: int) -> Any:
    return film("Queue", grid, (row, col))


def overflow() -> list[Any]:
    try:
        outcome = f"revealed {len(recursion(empty(100), (0, 0))):,} cells"
    except RecursionError:
        outcome = "raised `RecursionError`"
    return [
        f"We have just tried it, and it {outcome}. The pile of calls grew past Python's limit, which is called a "
        "stack overflow. Here is the order of the calls on a smaller board. Follow the numbers: each call is still "
        "waiting when the next begins.",
        show(empty(7), "Recursion wanders in one long path", order=recursion(empty(7), (0, 0))),
    ]


def stack_and_queue() -> list[Any]:
    return [
        "Step to 9, and compare how far from the click each has been. The stack follows its latest discovery as far "
        "as it can, as recursion did. The queue finishes all the cells one step from the click, then those two steps "
        "away.",
        film("Stack", pond, (3, 3)) + film("Queue", pond, (3, 3)),
    ]


def longest_frontiers(side: int) -> Picture:
    lengths = {
        name: [len(left) for _, left in flood(empty(side), (0, 0), name == "queue")] for name in ("stack", "queue")
    }
    return table(["", "revealed", "most waiting"], [[name, len(each), max(each)] for name, each in lengths.items()])


def mismatch() -> Picture:
    grid = Board((4, 5), [(2, 3)], CARDINAL).numbers()
    wrong = show(grid, "Eight ways: it steps on the mine", mark=[cell for cell, _ in flood(grid, (0, 0), True)])
    return wrong + show(grid, "Four ways: it does not", mark=cascade(grid, 0, 0, CARDINAL))
