"""Lesson 05."""

from collections.abc import Iterator
from random import Random
from typing import Any

from minelib.grid import Cell, Grid, all_cells, neighbors, shape_of
from minelib.reveal import cascade
from minetutor.checking import cases
from minetutor.checking.exercise import Exercise
from minetutor.checking.trials import Args

Cells = set[Cell]


def states() -> Iterator[Args]:
    """(grid, revealed, flags), at all stages of a game, with flags that may be wrong."""
    rng = Random(0)
    for (grid,) in cases.grids():
        cells, mines = list(all_cells(shape_of(grid))), cases.mines_in(grid)
        for share in 0, 0.5, 1:
            revealed = {cell for cell in cells if cell not in mines and rng.random() < share}
            hidden = [cell for cell in cells if cell not in revealed]
            yield grid, revealed, {cell for cell in hidden if rng.random() < (0.7 if cell in mines else 0.2)}


def moves() -> Iterator[Args]:
    """(grid, revealed, flags, cell)"""
    rng = Random(0)
    for grid, revealed, flags in states():
        for kind in revealed, set(all_cells(shape_of(grid))) - revealed:
            if kind:
                yield grid, revealed, flags, rng.choice(sorted(kind))


def endings() -> Iterator[Args]:
    """(grid, revealed), including losses that reveal just as many cells as a win."""
    for grid, revealed, _ in states():
        yield grid, revealed
        if mines := cases.mines_in(grid):
            yield grid, set(sorted(revealed)[1:]) | {min(mines)}
            yield grid, revealed | {max(mines)}


def toggle_flag(flags: Cells, revealed: Cells, cell: Cell) -> Cells:
    if cell in revealed:
        return set(flags)
    return flags - {cell} if cell in flags else flags | {cell}


def flags_revealed(flags: Cells, revealed: Cells, cell: Cell) -> Cells:
    """It puts a flag on a cell that is already revealed."""
    return flags ^ {cell}


def never_removes(flags: Cells, revealed: Cells, cell: Cell) -> Cells:
    """A flag goes on, but never comes off."""
    return flags | ({cell} - revealed)


def player_view(grid: Grid, revealed: Cells, flags: Cells) -> list[list[Any]]:
    view = [list(line) for line in grid]
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            if (row, col) not in revealed:
                view[row][col] = "F" if (row, col) in flags else "-"
    return view


def flags_hidden(grid: Grid, revealed: Cells, flags: Cells) -> list[list[Any]]:
    """No flag ever shows. A flagged cell is also a hidden one, so the order of your tests matters."""
    return player_view(grid, revealed, set())


def strings(grid: Grid, revealed: Cells, flags: Cells) -> list[list[Any]]:
    """The revealed numbers have become text. Leave them as they are in `grid`."""
    return [[str(value) for value in row] for row in player_view(grid, revealed, flags)]


def click(grid: Grid, revealed: Cells, flags: Cells, cell: Cell) -> Cells:
    if cell in flags or cell in revealed:
        return set(revealed)
    return revealed | (set(cascade(grid, *cell)) - flags)


def click_as_handed_out(grid: Grid, revealed: Cells, flags: Cells, cell: Cell) -> Cells:
    if cell in revealed:
        return revealed
    return revealed | set(cascade(grid, *cell))


def cascade_takes_flags(grid: Grid, revealed: Cells, flags: Cells, cell: Cell) -> Cells:
    """A click on a flag now does nothing, but a cascade that starts elsewhere still uncovers flagged cells."""
    return set(revealed) if cell in flags else click_as_handed_out(grid, revealed, flags, cell)


def flag_starts_cascade(grid: Grid, revealed: Cells, flags: Cells, cell: Cell) -> Cells:
    """Flagged cells now stay hidden, but a click on a flagged zero still uncovers the cells around it."""
    return click_as_handed_out(grid, revealed, flags, cell) - flags


def game_status(grid: Grid, revealed: Cells) -> str:
    if any(grid[row][col] == 9 for row, col in revealed):
        return "lost"
    clear = sum(number != 9 for line in grid for number in line)
    return "won" if len(revealed) == clear else "playing"


def counts_before_looking(grid: Grid, revealed: Cells) -> str:
    """It calls a game won when enough cells are revealed, even if one is a mine. Which question comes first?"""
    return "won" if len(revealed) == len(cases.holding(grid, *range(9))) else game_status(grid, revealed)


def win_beats_loss(grid: Grid, revealed: Cells) -> str:
    """It calls a game won when every clear cell is revealed, even if a mine is too. Which question comes first?"""
    return "won" if revealed >= cases.holding(grid, *range(9)) else game_status(grid, revealed)


def waits_for_mines(grid: Grid, revealed: Cells) -> str:
    """It waits for every cell to be revealed, but in a won game the mines are still hidden."""
    status = game_status(grid, revealed)
    return "playing" if status == "won" and cases.mines_in(grid) else status


def chord_cells(grid: Grid, revealed: Cells, flags: Cells, cell: Cell) -> Cells:
    row, col = cell
    nearby = set(neighbors(cell, (len(grid), len(grid[0]))))
    if cell in revealed and len(nearby & flags) == grid[row][col]:
        return nearby - flags - revealed
    return set()


def peeks(grid: Grid, revealed: Cells, flags: Cells, cell: Cell) -> Cells:
    """It spares the mines, which the player cannot see. A chord trusts the flags, even when they are wrong."""
    return chord_cells(grid, revealed, flags, cell) - cases.mines_in(grid)


def chords_hidden_cell(grid: Grid, revealed: Cells, flags: Cells, cell: Cell) -> Cells:
    """It chords on a cell that is still hidden, whose number the player cannot know."""
    return chord_cells(grid, revealed | {cell}, flags, cell)


Exercise(
    "toggle_flag",
    toggle_flag,
    cases=lambda: ((flags, revealed, cell) for _, revealed, flags, cell in moves()),
    mistakes=[flags_revealed, never_removes],
    hints=[
        "There are three cases: the cell is revealed, it has a flag, or it has none.",
        "`flags.add(cell)` changes the caller's set. The operators `|` and `-` make new sets.",
        "`flags | {cell}` has the flag, and `flags - {cell}` does not.",
    ],
    reasoning="Returning a new set leaves the old state whole, which is all that undo needs. `flags ^ {cell}` is "
    "a shorter way to write the last line.",
)
Exercise(
    "player_view",
    player_view,
    cases=states,
    mistakes=[flags_hidden, strings],
    hints=[
        "Each cell of the result is one of three things. Which sets is `(row, col)` in?",
        "Build a new list of rows, as you did when counting.",
        'Use `grid[row][col]` if the cell is in `revealed`; otherwise `"F"` if it is in `flags`; otherwise `"-"`.',
    ],
    reasoning="The view is worked out from the state whenever it is needed, so the two can never disagree.",
)
Exercise(
    "click",
    click,
    cases=moves,
    starter=click_as_handed_out,
    mistakes=[cascade_takes_flags, flag_starts_cascade],
    hints=[
        "One of the four arguments is never used.",
        "A flag matters in two ways: when it is clicked, and when a cascade reaches it.",
        "Return early if `cell in flags`, and take `flags` away from what the cascade found.",
    ],
    reasoning="A flag is the player's promise not to open a cell, so neither a click nor a cascade may open it. "
    "The library goes one step further: a flagged zero also stops a cascade from passing through.",
)
Exercise(
    "game_status",
    game_status,
    cases=endings,
    mistakes=[counts_before_looking, win_beats_loss, waits_for_mines],
    hints=[
        "Ask first whether the game is lost.",
        "It is lost if `grid[row][col] == 9` for any `row, col` in `revealed`.",
        "If it is not lost, compare `len(revealed)` with the number of cells in `grid` that are not 9.",
    ],
    reasoning="Once a loss is ruled out, every revealed cell is clear, so counting them is enough. Flags play no "
    "part. A board that is all mines has no clear cell to reveal, and so starts won.",
)
Exercise(
    "chord_cells",
    chord_cells,
    cases=moves,
    mistakes=[peeks, chords_hidden_cell],
    hints=[
        "Two things must hold, or the answer is the empty set, `set()`.",
        "Make a set of the cell's neighbors. `nearby & flags` is then the flags around it.",
        "If the cell is revealed and `len(nearby & flags)` is its number, return what is neither flagged nor revealed.",
    ],
    reasoning="A chord uses only what the player can see. It counts flags and never checks them, which is why a "
    "wrong flag makes it lose.",
)
