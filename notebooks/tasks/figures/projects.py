"""The projects. A student's function may never end, or may change what it is given, so these guard it."""

import copy
from typing import Any

from minelib import HEX, neighbors, show
from minelib.grid import Grid, shape_of
from mineview.guard import guarded

from . import Function


def attempt(function: Function, *arguments: Any, then: Function = lambda result: result) -> Any:
    """What a function returns for copies of these arguments. If that fails, say why and return None."""
    outcome = guarded(lambda: function(*copy.deepcopy(arguments)))
    if outcome.value is not None:
        outcome = guarded(lambda: then(outcome.value))
    if not outcome.returned:
        print(f"There is nothing to show for {function.__name__}. {outcome.trouble().splitlines()[-1]}")
    return outcome.value


def our_step(world: Grid) -> Grid:
    def lives(row: int, col: int) -> int:
        count = sum(world[r][c] for r, c in neighbors((row, col), shape_of(world)))
        return int(count == 3 or (count == 2 and world[row][col] == 1))

    return [[lives(row, col) for col in range(len(line))] for row, line in enumerate(world)]


def painted(paint: Function, picture: Grid, colors: dict[int, str]) -> Any:
    def draw(result: Grid) -> Any:
        return show(result, "Your paint at (3, 5)", colors=colors)

    return attempt(paint, picture, 3, 5, 2, then=draw) or draw(picture)


def way_through(way_back: Function, order: list[Any], maze: Grid, colors: dict[int, str]) -> Any:
    def draw(way: Any) -> Any:
        return show(maze, "Your way back from (6, 12)", colors=colors, order=way, focus=(6, 12))

    return attempt(way_back, order, (6, 12), then=draw) or draw([])


def rings(hex_distance: Function) -> Any:
    def distances() -> Grid:
        return [[hex_distance((3, 3), (row, col)) or 0 for col in range(7)] for row in range(7)]

    distances.__name__ = hex_distance.__name__
    return attempt(distances, then=lambda grid: show(grid, "Steps from (3, 3)", colors=True, neighborhood=HEX))


def percentages(zero_chance: Function, neighbors: int) -> dict[int, float] | None:
    """For each number of mines on 9×9, or None until the function is written."""

    def curve() -> dict[int, float] | None:
        chances = {mines: zero_chance(81, mines, neighbors) for mines in range(33)}
        return None if None in chances.values() else {mines: 100 * float(p) for mines, p in chances.items()}

    curve.__name__ = zero_chance.__name__
    found: dict[int, float] | None = attempt(curve)
    return found
