"""The exercises of the project "The same ideas elsewhere": Life, the paint bucket and the maze."""

from collections.abc import Iterator
from itertools import product
from random import Random

from minelib.board import Board
from minelib.grid import CARDINAL, EIGHT, Cell, Grid, all_cells, neighbors, shape_of
from minelib.reveal import cascade
from minetutor.checking import cases
from minetutor.checking.misses import BrokenRule, Miss
from minetutor.checking.trials import Args

from . import large_boards
from .checks.large_cases import LargeBoardExercise
from .large_boards import TWINS
from .rules import describe_cells, neighbors_holding

COLORS = range(4)  # as in the project's PAINTS
NEW_COLOR = 2  # to paint with. The random pictures have only the other colors.
MARKER = -1  # a color that no case uses, with which the rules find the painted region


def world_of(board: Board) -> list[list[int]]:
    """A board with 1 for a mine and 0 for a clear cell."""
    rows, cols = board.shape
    return [[int((row, col) in board.mines) for col in range(cols)] for row in range(rows)]


def worlds(seed: int = 0) -> list[Args]:
    """(world,), for each of the standard boards."""
    return [(world_of(board),) for board in cases.boards(seed)]


# life_step: one generation of Conway's Game of Life


def life_step(world: Grid) -> list[list[int]]:
    shape = (len(world), len(world[0]))
    new = []
    for row in range(len(world)):
        line = []
        for col in range(len(world[0])):
            alive = 0
            for r, c in neighbors((row, col), shape):
                alive += world[r][c]
            if alive == 3:
                line.append(1)
            elif alive == 2:
                line.append(world[row][col])
            else:
                line.append(0)
        new.append(line)
    return new


def life_step_cases(seed: int = 0) -> list[Args]:
    """(world,): the standard worlds, and a dead and a live cell with each count of neighbors."""
    rings = [*cases.rings(), *cases.rings(middle_is_mine=True)]
    return cases.smallest_first(worlds(seed) + [(world_of(board),) for board in rings])


def large_worlds() -> list[Args]:
    """(world,): some large boards, and then a world of the size of the project's film."""
    film = Board.random(20, 30, 200, seed=1)
    boards = [large_boards.pockets_board(), large_boards.tall_board(), film]
    return [(world_of(board),) for board in boards]


def life_step_rules(miss: Miss, world: Grid) -> BrokenRule:
    """Say which of the cell's neighbors are alive, and what that does to the cell."""
    row, col = miss.place
    if world[row][col]:
        name = "survival"
        state = "alive"
        fate = "lives on" if miss.wanted else "dies"
    else:
        name = "birth"
        state = "dead"
        fate = "is born" if miss.wanted else "stays dead"
    alive = neighbors_holding(world, miss.place, EIGHT, 1)
    live_neighbors = describe_cells(alive, "live neighbor")
    return name, f"{miss.place} is {state} and has {live_neighbors}, so it {fate}"


def too_soon(world: Grid) -> Grid:
    """It counts neighbors that have already taken this step.
    Which grid should every cell look at?
    """
    new = [list(line) for line in world]
    for row, col in all_cells(shape_of(world)):
        alive = sum(new[r][c] for r, c in neighbors((row, col), shape_of(world)))
        new[row][col] = int(alive == 3 or (alive == 2 and new[row][col] == 1))
    return new


LargeBoardExercise(
    "life_step",
    life_step,
    cases=life_step_cases,
    large_cases=large_worlds,
    rules=life_step_rules,
    mistakes=[too_soon],
    hints=[
        "It has the shape of `count_eight`: a new grid, with one value worked out for each cell.",
        "The cells are 0 and 1, so adding up the neighbors counts the live ones.",
        "The new value is 1 if the count is 3, or if it is 2 and the cell is alive.",
    ],
    reasoning="Every cell must look at the old world, which is why the result is a new grid.",
)


# paint: a picture after a click with the paint bucket


def paint(picture: Grid, row: int, col: int, color: int) -> list[list[int]]:
    shape = (len(picture), len(picture[0]))
    old = picture[row][col]
    new = [list(line) for line in picture]
    seen = {(row, col)}
    frontier = [(row, col)]
    while frontier:
        r, c = frontier.pop()
        new[r][c] = color
        for nr, nc in neighbors((r, c), shape, CARDINAL):
            if (nr, nc) not in seen and picture[nr][nc] == old:
                seen.add((nr, nc))
                frontier.append((nr, nc))
    return new


def paint_cases(seed: int = 0) -> Iterator[Args]:
    """(picture, row, col, color). A random picture gets three colors, and stripes get all four."""
    rng = Random(seed)
    for (world,) in worlds(seed):
        picture = []
        for line in world:  # Each 0 stays, and about a third of the 1s become 3s.
            picture.append([value * rng.choice((1, 1, 3)) for value in line])

        cells = list(all_cells(shape_of(picture)))
        row, col = rng.choice(cells)
        same_color = picture[row][col]
        other_color = 1 if same_color == 0 else 0
        for color in (NEW_COLOR, same_color, other_color):
            yield picture, row, col, color

    stripes = [[0, 1, 2, 3, 0], [0, 1, 2, 3, 3]]
    for col, color in product(COLORS, COLORS):
        yield stripes, 0, col, color


def large_pictures() -> Iterator[Args]:
    """(picture, row, col, color), at the twins and then where the paint has a long way to go."""
    pockets = world_of(large_boards.pockets_board())
    for row, col in TWINS:
        yield pockets, row, col, NEW_COLOR

    boards = large_boards.two_digit_board(), large_boards.tall_board(), large_boards.winding_board()
    for board in boards:
        picture = world_of(board)
        row, col = max(cases.holding(picture, 0))
        yield picture, row, col, NEW_COLOR


def paint_rules(miss: Miss, picture: Grid, row: int, col: int, color: int) -> BrokenRule:
    """Say why the paint reaches the cell, or why it does not.

    This passes over a cell that was left unpainted, unless it is beside one that was painted.
    """
    click = (row, col)
    cell = miss.place
    if cell == click:
        return "click_unpainted", f"The clicked cell, {cell}, takes the color {color}"

    r, c = cell
    clicked_color = picture[row][col]
    if picture[r][c] != clicked_color:
        return "other_color", (
            f"Paint spreads only through the clicked color, {clicked_color}, "
            f"so the {picture[r][c]} at {cell} stays"
        )

    region = cases.holding(paint(picture, row, col, MARKER), MARKER)
    if cell not in region:
        return "leaks", (
            f"No way from side to side through {clicked_color}s leads from {click} to {cell}, "
            f"so it stays {clicked_color}"
        )

    nearby = region & neighbors_holding(picture, cell, CARDINAL, clicked_color)
    painted = nearby & cases.holding(miss.result, color)
    if not painted:
        return None
    return "stops_short", (
        f"{cell} has the clicked color, {clicked_color}, and shares a side with {min(painted)}, "
        f"so it becomes {color}"
    )


LargeBoardExercise(
    "paint",
    paint,
    cases=paint_cases,
    large_cases=large_pictures,
    rules=paint_rules,
    hints=[
        "It has the shape of `reveal`. Copy the picture first, row by row.",
        "A neighbor joins the frontier only if it has the color that the clicked cell had.",
        "Keep a set of cells that you have seen. Without it, painting red on red never ends.",
    ],
    reasoning=(
        "A cascade tests a cell when it leaves the frontier, so it reveals the rim. "
        "Paint tests a cell before it joins, so it stops short of the rim."
    ),
)


# way_back: a shortest way through a maze, from the order in which a search found the cells


def way_back(order: list[Cell], goal: Cell) -> list[Cell]:
    way = [goal]
    while way[-1] != order[0]:
        row, col = way[-1]
        for r, c in order:
            if abs(r - row) + abs(c - col) == 1:
                way.append((r, c))
                break
    return way


def way_back_cases(seed: int = 0) -> Iterator[Args]:
    """(order, goal), from searches that start at a maze's first free cell and at a random one.

    The goals are the cell in the middle of the order, and the last.
    """
    rng = Random(seed)
    for (maze,) in worlds(seed):
        free = sorted(cases.holding(maze, 0))
        if not free:
            continue
        for start in without_repeats(free[0], rng.choice(free)):
            order = search_order(maze, start)
            middle = order[len(order) // 2]
            for goal in without_repeats(middle, order[-1]):
                yield order, goal


def large_mazes() -> Iterator[Args]:
    """(order, goal), from the first free cell of a large maze to the farthest."""
    for board in large_boards.two_digit_board(), large_boards.winding_board():
        order = search_order(world_of(board), (0, 0))
        yield order, order[-1]


def search_order(maze: Grid, start: Cell) -> list[Cell]:
    """The free cells in the order that a search with a queue reaches them. A wall is a 1."""
    row, col = start
    reached = cascade(maze, row, col, CARDINAL)
    return [(r, c) for r, c in reached if maze[r][c] == 0]


def without_repeats(*cells: Cell) -> list[Cell]:
    """These cells in the same order, each only once."""
    return list(dict.fromkeys(cells))


def way_back_rules(miss: Miss, order: list[Cell], goal: Cell) -> BrokenRule:
    """Say where the way should go at the step where the student's way differs."""
    if miss.place == 0:
        return "wrong_start", f"The way back begins at the goal, {goal}"

    previous = miss.result[miss.place - 1]
    if miss.wanted is None:
        return "goes_on", (
            f"The way ends when it reaches the start, {previous}, but yours goes on to {miss.got}."
        )
    if miss.got is None:
        return "stops_short", (
            f"The way must reach the start, {order[0]}, but yours stops at {previous}."
        )

    row_gap = abs(previous[0] - miss.got[0])
    col_gap = abs(previous[1] - miss.got[1])
    if row_gap + col_gap != 1:
        return "jumps", (
            "Each step is to a cell that shares a side, "
            f"but your way goes from {previous} to {miss.got}."
        )
    return "not_earliest", (
        f"Of the cells that share a side with {previous}, "
        f"the earliest in the order is {miss.wanted}"
    )


LargeBoardExercise(
    "way_back",
    way_back,
    cases=way_back_cases,
    large_cases=large_mazes,
    rules=way_back_rules,
    hints=[
        "Start with `[goal]`, and add one cell at a time until you reach `order[0]`.",
        "Two cells share a side if `abs(r - row) + abs(c - col) == 1`.",
        (
            "Go through `order` from its beginning, "
            "and take the first cell that shares a side with your last."
        ),
    ],
    reasoning=(
        "The earliest neighbor is the one that found this cell. "
        "A queue reaches nearer cells first, so that neighbor is one step nearer to the start."
    ),
)
