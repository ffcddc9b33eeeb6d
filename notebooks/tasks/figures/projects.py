"""The figures of the projects.

A student's function may never end, or may change what it is given, so these figures guard it.
"""

import copy
from typing import Any

from minelib import HEX, neighbors, show
from minelib.grid import Cell, Grid, shape_of
from minetutor.measure.no_count import why_unfinished
from mineview.guard import guarded
from mineview.pictures.picture import Picture

from . import Function


def attempt(function: Function, *arguments: Any, then: Function = lambda result: result) -> Any:
    """What a function returns for copies of these arguments, passed through `then`.

    If either function fails, this prints why and returns None.
    """
    name = function.__name__
    outcome = guarded(lambda: function(*copy.deepcopy(arguments)))
    if not outcome.returned:
        print(f"There is nothing to show, since {why_unfinished(name, outcome)}")
        return None
    result = outcome.value
    if result is None:
        return None
    outcome = guarded(lambda: then(result))
    if not outcome.returned:
        reason = outcome.trouble().splitlines()[-1]
        print(f"There is nothing to show for {name}. {reason}")
    return outcome.value


def our_step(world: Grid) -> Grid:
    """The next generation in the Game of Life."""

    def lives(row: int, col: int) -> int:
        near = neighbors((row, col), shape_of(world))
        count = sum(world[r][c] for r, c in near)
        survives = count == 2 and world[row][col] == 1
        return int(count == 3 or survives)

    next_world = []
    for row, line in enumerate(world):
        next_world.append([lives(row, col) for col in range(len(line))])
    return next_world


def painted(paint: Function, picture: Grid, colors: dict[int, str]) -> Picture:
    """The picture after the student's `paint`, or as it was if that gives nothing to draw."""

    def draw(result: Grid) -> Picture:
        return show(result, "Your paint at (3, 5)", colors=colors)

    drawn: Picture | None = attempt(paint, picture, 3, 5, 2, then=draw)
    if drawn is None:
        return draw(picture)
    return drawn


def way_through(
    way_back: Function, order: list[Cell], maze: Grid, colors: dict[int, str]
) -> Picture:
    """The maze with the student's way back, or with no way if that gives nothing to draw."""

    def draw(way: Any) -> Picture:
        return show(maze, "Your way back from (6, 12)", colors=colors, order=way, focus=(6, 12))

    drawn: Picture | None = attempt(way_back, order, (6, 12), then=draw)
    if drawn is None:
        return draw([])
    return drawn


def rings(hex_distance: Function) -> Picture | None:
    """A board of hexagons, colored by the student's distance from its middle."""

    def distances() -> Grid:
        grid = []
        for row in range(7):
            # An unwritten function returns None, which is drawn as 0.
            grid.append([hex_distance((3, 3), (row, col)) or 0 for col in range(7)])
        return grid

    def draw(grid: Grid) -> Picture:
        return show(grid, "Steps from (3, 3)", colors=True, neighborhood=HEX)

    distances.__name__ = hex_distance.__name__  # `attempt` names the function that failed.
    drawn: Picture | None = attempt(distances, then=draw)
    return drawn


def percentages(zero_chance: Function, neighbors: int) -> dict[int, float] | None:
    """The chance of a zero for each number of mines on 9×9, or None until it is written."""

    def curve() -> dict[int, float] | None:
        chances = {mines: zero_chance(81, mines, neighbors) for mines in range(33)}
        if None in chances.values():
            return None
        return {mines: 100 * float(chance) for mines, chance in chances.items()}

    curve.__name__ = zero_chance.__name__  # `attempt` names the function that failed.
    found: dict[int, float] | None = attempt(curve)
    return found
