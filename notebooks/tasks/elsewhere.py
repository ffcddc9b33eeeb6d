"""The project of Life, the paint bucket and the maze."""

from collections.abc import Iterator
from random import Random

from minelib.dealing import bare_cascade
from minelib.grid import CARDINAL, EIGHT, Cell, Grid, all_cells, neighbors, shape_of
from minetutor.checking import cases
from minetutor.checking.exercise import Exercise
from minetutor.checking.trials import Args


def life_step(world: Grid) -> list[list[int]]:
    shape, new = (len(world), len(world[0])), []
    for row in range(len(world)):
        line = []
        for col in range(len(world[0])):
            alive = sum(world[r][c] for r, c in neighbors((row, col), shape))
            line.append(1 if alive == 3 or (alive == 2 and world[row][col] == 1) else 0)
        new.append(line)
    return new


def too_soon(world: Grid) -> Grid:
    """It counts neighbors that have already taken this step. Which grid should every cell look at?"""
    new = [list(line) for line in world]
    for row, col in all_cells(shape_of(world)):
        alive = sum(new[r][c] for r, c in neighbors((row, col), shape_of(world)))
        new[row][col] = int(alive == 3 or (alive == 2 and new[row][col] == 1))
    return new


def born_of_two(world: Grid) -> Grid:
    """It brings a dead cell to life with two neighbors. Two is enough only for one that is alive already."""
    alive = cases.holding(world, 1)
    return [
        [int(len(alive.intersection(neighbors((r, c), shape_of(world)))) in (2, 3)) for c in range(len(world[0]))]
        for r in range(len(world))
    ]


def worlds() -> Iterator[Args]:
    return (([[int(value == "m") for value in line] for line in B],) for (B,) in cases.layouts())


def paint(picture: Grid, row: int, col: int, color: int) -> list[list[int]]:
    shape, new = (len(picture), len(picture[0])), [list(line) for line in picture]
    seen, frontier = {(row, col)}, [(row, col)]
    while frontier:
        cell = frontier.pop()
        new[cell[0]][cell[1]] = color
        for r, c in neighbors(cell, shape, CARDINAL):
            if (r, c) not in seen and picture[r][c] == picture[row][col]:
                seen.add((r, c))
                frontier.append((r, c))
    return new


def painted(picture: Grid, cells: set[Cell], color: int) -> Grid:
    return [[color if (r, c) in cells else value for c, value in enumerate(line)] for r, line in enumerate(picture)]


def as_zeros(picture: Grid, row: int, col: int) -> Grid:
    return [[int(value != picture[row][col]) for value in line] for line in picture]


def rim_too(picture: Grid, row: int, col: int, color: int) -> Grid:
    """It paints the rim as well, as a cascade would reveal it. Paint stops one cell sooner."""
    return painted(picture, set(bare_cascade(as_zeros(picture, row, col), row, col, CARDINAL)), color)


def leaks(picture: Grid, row: int, col: int, color: int) -> Grid:
    """The paint leaks through a corner. Which neighbors share a side?"""
    reached = set(bare_cascade(as_zeros(picture, row, col), row, col, EIGHT))
    return painted(picture, reached & cases.holding(picture, picture[row][col]), color)


def everywhere(picture: Grid, row: int, col: int, color: int) -> Grid:
    """It paints every cell of that color, even one that the paint cannot reach."""
    return painted(picture, cases.holding(picture, picture[row][col]), color)


def pictures() -> Iterator[Args]:
    """Each is painted with a new color, and with the one that is there."""
    rng = Random(0)
    for (picture,) in worlds():
        row, col = rng.choice(list(all_cells(shape_of(picture))))
        yield from ((picture, row, col, color) for color in (2, picture[row][col], 1 - picture[row][col]))


def way_back(order: list[Cell], goal: Cell) -> list[Cell]:
    way = [goal]
    while way[-1] != order[0]:
        row, col = way[-1]
        way.append(next((r, c) for r, c in order if abs(r - row) + abs(c - col) == 1))
    return way


def from_the_start(order: list[Cell], goal: Cell) -> list[Cell]:
    """It lists the right cells from the start to the goal, and the task asks for the way back."""
    return way_back(order, goal)[::-1]


def through_corners(order: list[Cell], goal: Cell) -> list[Cell]:
    """It steps through a corner. Which cells share a side?"""
    way = [goal]
    while way[-1] != order[0]:
        way.append(next(cell for cell in order if (cell[0] - way[-1][0], cell[1] - way[-1][1]) in EIGHT))
    return way


def stops_short(order: list[Cell], goal: Cell) -> list[Cell]:
    """It stops one cell short. The way back ends on the start itself."""
    return way_back(order, goal)[:-1]


def searches() -> Iterator[Args]:
    for (walls,) in worlds():
        if walls[0][0] == 0:
            order = [(r, c) for r, c in bare_cascade(walls, 0, 0, CARDINAL) if walls[r][c] == 0]
            yield from ((order, goal) for goal in dict.fromkeys([order[len(order) // 2], order[-1]]))


Exercise(
    "life_step",
    life_step,
    cases=worlds,
    mistakes=[too_soon, born_of_two],
    hints=[
        "It has the shape of `count_eight`: a new grid, with one value worked out for each cell.",
        "The cells are 0 and 1, so adding up the neighbors counts the live ones.",
        "The new value is 1 if the count is 3, or if it is 2 and the cell is alive.",
    ],
    reasoning="Every cell must look at the old world, which is why the result is a new grid.",
)
Exercise(
    "paint",
    paint,
    cases=pictures,
    mistakes=[rim_too, leaks, everywhere],
    hints=[
        "It has the shape of `reveal`. Copy the picture first, row by row.",
        "A neighbor joins the frontier only if it has the color that the clicked cell had.",
        "Keep a set of cells that you have seen. Without it, painting red on red never ends.",
    ],
    reasoning="A cascade tests a cell when it leaves the frontier, so it reveals the rim. Paint tests a cell "
    "before it joins, so it stops short of the rim.",
)
Exercise(
    "way_back",
    way_back,
    cases=searches,
    mistakes=[from_the_start, through_corners, stops_short],
    hints=[
        "Start with `[goal]`, and add one cell at a time until you reach `order[0]`.",
        "Two cells share a side if `abs(r - row) + abs(c - col) == 1`.",
        "Go through `order` from its beginning, and take the first cell that shares a side with your last.",
    ],
    reasoning="The earliest neighbor is the one that found this cell. A queue reaches nearer cells first, so "
    "that neighbor is one step nearer to the start.",
)
