"""Drawing results that are not grids, such as sets of cells, as tables for a verdict."""

import inspect
from dataclasses import replace
from random import Random
from typing import Any

from minelib.board import Board
from minelib.grid import Cell, all_cells, shape_of
from minetutor.checking.comparing import cells_in, is_cells, same
from minetutor.checking.trials import Args, Function, Trial, fresh
from minetutor.checking.verdict import MOST_SHOWN, Table, Verdict
from mineview.values import is_cell, plain

SEEDS_FOR_SHAPE = 30  # how many of the model answer's layouts are used to find a board's shape


def draw_layouts(model: Function, args: Args, results: dict[str, Any]) -> list[Table]:
    """A board for each result of a placement that is a collection of cells, under its title.

    Cells among the arguments are marked, and so are mines that are off the board.
    """
    given = dict(zip(inspect.signature(model).parameters, args))
    given_cells: set[Cell] = set().union(*filter(is_cells, args))
    model_cells = cells_used_by(model, args)
    layouts = {}
    for title, result in results.items():
        mines = cells_in(result)
        if mines is not None:
            layouts[title] = mines

    # The picture is large enough for every cell, even one that is off the board.
    every_cell = given_cells.union(model_cells, *layouts.values())
    rows = max([given.get("rows", 1), *(row + 1 for row, _ in every_cell)])
    cols = max([given.get("cols", 1), *(col + 1 for _, col in every_cell)])
    if rows * cols > MOST_SHOWN or any(min(cell) < 0 for cell in every_cell):
        return []
    true_shape = given.get("rows", rows), given.get("cols", cols)
    true_cells = set(all_cells(true_shape))

    marked_names = [name for name, value in given.items() if value and is_cells(value)]
    legend = "".join(f" ({name} marked)" for name in marked_names)
    tables = []
    for title, mines in layouts.items():
        board = Board((rows, cols), mines)
        marked = given_cells | (board.mines - true_cells)
        tables.append(Table(title + legend, board.letters(), marked))
    return tables


def cells_used_by(model: Function, args: Args) -> set[Cell]:
    """The cells on which the model placement puts a mine, for any of a few seeds."""
    used: set[Cell] = set()
    for seed in range(SEEDS_FOR_SHAPE):
        layout = model(*map(fresh, args[:-1]), Random(seed))
        used.update(cells_in(plain(layout)) or ())
    return used


def draw_on_input(verdict: Verdict, trial: Trial) -> None:
    """Add to a verdict whose only table is the input, if the result is about that input's cells."""
    [table] = verdict.tables
    board = set(all_cells(shape_of(table.grid)))
    results = {"Expected": trial.expected, "Yours": trial.actual}
    other_args = trial.args[1:]

    if all(maps_cells(result, board) for result in results.values()):
        draw_values_by_cell(verdict, trial, board)
    elif len(other_args) == 2 and all(map(is_cell, other_args)) and set(other_args) <= board:
        start, end = other_args
        verdict.tables = [Table(f"From {start} to {end}", table.grid, mark={end}, focus=start)]
    else:
        for title, result in results.items():
            cell = as_cell(result)
            if cell in board:
                verdict.tables.append(replace(table, title=f"{title}: {cell}", focus=cell))


def maps_cells(result: Any, board: set[Cell]) -> bool:
    """Whether a result is a dict whose keys are all cells of the board."""
    return isinstance(result, dict) and result.keys() <= board


def as_cell(result: Any) -> Cell | None:
    """A plain result as a cell, if it is a list of two whole numbers."""
    if not isinstance(result, list) or not is_cell(tuple(result)):
        return None
    row, col = result
    return row, col


def draw_values_by_cell(verdict: Verdict, trial: Trial, board: set[Cell]) -> None:
    """Add a table for the expected and the actual result, each a dict from cells to values."""
    [table] = verdict.tables
    differing = {
        cell for cell in board if not same(trial.expected.get(cell), trial.actual.get(cell))
    }
    drawn = []
    for title, result in ("Expected", trial.expected), ("Yours", trial.actual):
        if all(type(value) in (int, str) for value in result.values()):
            grid = [
                [result.get((r, c), "-") for c in range(len(row))]
                for r, row in enumerate(table.grid)
            ]
            drawn.append(Table(title, grid, differing, literal=set(result)))
    verdict.tables += drawn

    if len(drawn) == 2:  # With both drawn, neither need be written out.
        verdict.details = verdict.details.partition("Expected:")[0].strip()
        verdict.summary += " The cells that differ are marked."
