"""The project of Life, the paint bucket and the maze."""

from collections.abc import Iterator
from random import Random

from minelib.grid import CARDINAL, EIGHT, Cell, Grid, all_cells, neighbors, shape_of
from minelib.reveal import cascade
from minetutor.checking import cases
from minetutor.checking.exercise import Exercise
from minetutor.checking.misses import Broken, Miss
from minetutor.checking.trials import Args

from .rules import beside, these


def life_step(world: Grid) -> list[list[int]]:
    shape, new = (len(world), len(world[0])), []
    for row in range(len(world)):
        line = []
        for col in range(len(world[0])):
            alive = sum(world[r][c] for r, c in neighbors((row, col), shape))
            line.append(1 if alive == 3 or (alive == 2 and world[row][col] == 1) else 0)
        new.append(line)
    return new


def of_life(miss: Miss, world: Grid) -> Broken:
    alive = beside(world, miss.place, EIGHT, 1)
    if world[miss.place[0]][miss.place[1]]:
        name, state, fate = "survival", "alive", "lives on" if miss.wanted else "dies"
    else:
        name, state, fate = "birth", "dead", "is born" if miss.wanted else "stays dead"
    return name, f"{miss.place} is {state} and has {these(alive, 'live neighbor')}, so it {fate}"


def too_soon(world: Grid) -> Grid:
    """It counts neighbors that have already taken this step. Which grid should every cell look at?"""
    new = [list(line) for line in world]
    for row, col in all_cells(shape_of(world)):
        alive = sum(new[r][c] for r, c in neighbors((row, col), shape_of(world)))
        new[row][col] = int(alive == 3 or (alive == 2 and new[row][col] == 1))
    return new


def worlds(seed: int = 0) -> Iterator[Args]:
    return (([[int(value == "m") for value in line] for line in B],) for (B,) in cases.layouts(seed))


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


def of_painting(miss: Miss, picture: Grid, row: int, col: int, color: int) -> Broken:
    cell, old, was = miss.place, picture[row][col], picture[miss.place[0]][miss.place[1]]
    if cell == (row, col):
        return "click_unpainted", f"The clicked cell, {cell}, takes the color {color}"
    if was != old:
        return "other_color", f"Paint spreads only through the clicked color, {old}, so the {was} at {cell} stays"
    region = cases.holding(paint(picture, row, col, -1), -1)
    if cell not in region:
        return "leaks", f"No way from side to side through {old}s leads from {(row, col)} to {cell}, so it stays {old}"
    done = [(r, c) for r, c in sorted(region & beside(picture, cell, CARDINAL, old)) if miss.result[r][c] == color]
    clause = (
        f"{cell} has the clicked color, {old}, and shares a side with {min(done, default=0)}, so it becomes {color}"
    )
    return ("stops_short", clause) if done else None


def pictures(seed: int = 0) -> Iterator[Args]:
    """Each is painted with a new color, with the one that is there, and with another that it has."""
    rng = Random(seed)
    for (world,) in worlds(seed):
        picture = [[value * rng.choice((1, 1, 3)) for value in line] for line in world]
        row, col = rng.choice(list(all_cells(shape_of(picture))))
        yield from ((picture, row, col, color) for color in (2, picture[row][col], int(not picture[row][col])))


def way_back(order: list[Cell], goal: Cell) -> list[Cell]:
    way = [goal]
    while way[-1] != order[0]:
        row, col = way[-1]
        way.append(next((r, c) for r, c in order if abs(r - row) + abs(c - col) == 1))
    return way


def of_the_way(miss: Miss, order: list[Cell], goal: Cell) -> Broken:
    if miss.place == 0:
        return "wrong_start", f"The way back begins at the goal, {goal}"
    last = miss.result[miss.place - 1]
    if miss.wanted is None:
        return "goes_on", f"The way ends when it reaches the start, {last}, but yours goes on to {miss.got}."
    if miss.got is None:
        return "stops_short", f"The way must reach the start, {order[0]}, but yours stops at {last}."
    if abs(last[0] - miss.got[0]) + abs(last[1] - miss.got[1]) != 1:
        return "jumps", f"Each step is to a cell that shares a side, but your way goes from {last} to {miss.got}."
    return "not_earliest", f"Of the cells that share a side with {last}, the earliest in the order is {miss.wanted}"


def searches(seed: int = 0) -> Iterator[Args]:
    """A queue's order from the first free cell, and from another."""
    rng = Random(seed)
    for (walls,) in worlds(seed):
        free = sorted(cases.holding(walls, 0))
        for start in dict.fromkeys([free[0], rng.choice(free)] if free else []):
            order = [(r, c) for r, c in cascade(walls, *start, CARDINAL) if walls[r][c] == 0]
            yield from ((order, goal) for goal in dict.fromkeys([order[len(order) // 2], order[-1]]))


Exercise(
    "life_step",
    life_step,
    cases=worlds,
    rules=of_life,
    mistakes=[too_soon],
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
    rules=of_painting,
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
    rules=of_the_way,
    hints=[
        "Start with `[goal]`, and add one cell at a time until you reach `order[0]`.",
        "Two cells share a side if `abs(r - row) + abs(c - col) == 1`.",
        "Go through `order` from its beginning, and take the first cell that shares a side with your last.",
    ],
    reasoning="The earliest neighbor is the one that found this cell. A queue reaches nearer cells first, so "
    "that neighbor is one step nearer to the start.",
)
