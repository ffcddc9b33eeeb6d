"""The three rules for a game's first click."""

from random import Random

from minelib.grid import Cell, Neighborhood, Shape, all_cells, around
from minelib.placement import place_shuffle

RULES = ("safe", "opening", "any")


def protected(rule: str, click: Cell, shape: Shape, neighborhood: Neighborhood) -> set[Cell]:
    """The cells that a rule keeps clear when the first click is `click`."""
    if rule == "opening":
        return {click, *around(click, shape, neighborhood)}
    return {click} if rule == "safe" else set()


def require_possible(rule: str, shape: Shape, mines: int, neighborhood: Neighborhood) -> None:
    """Refuse a rule that no first click could satisfy."""
    if rule not in RULES:
        raise ValueError(f"first_click must be 'safe', 'opening' or 'any', but it is {rule!r}.")
    # A cell's number of neighbors changes only where a step starts or stops fitting on the board,
    # so these few rows and columns stand for all the others.
    rows, cols = shape
    some_rows = {0} | {-dr % rows for dr, _ in neighborhood}
    some_cols = {0} | {-dc % cols for _, dc in neighborhood}
    fewest = min(len(protected(rule, (r, c), shape, neighborhood)) for r in some_rows for c in some_cols)
    if mines > rows * cols - fewest:
        raise ValueError(
            f"{mines:,} mines leave no room for the first click on a {rows}×{cols} board: with "
            f"first_click={rule!r} the most is {rows * cols - fewest:,}. Use fewer mines, or first_click='any'."
        )


def move_aside(mines: set[Cell], keep_clear: set[Cell], shape: Shape, rng: Random) -> set[Cell]:
    """The layout with each mine in `keep_clear` moved to a random free cell outside it.

    No free cell is favored, so if every layout was equally likely before, every allowed layout is now.
    """
    in_the_way = mines & keep_clear
    if not in_the_way:
        return mines
    free = [cell for cell in all_cells(shape) if cell not in mines and cell not in keep_clear]
    if len(free) < len(in_the_way):  # only when a student's function has placed too many
        return mines
    return mines - in_the_way | {free[i] for _, i in place_shuffle(1, len(free), len(in_the_way), rng)}
