"""The exercise of lesson 05b, Your board."""

from collections.abc import Iterable, Iterator

from minelib.grid import Cell, Grid
from minetutor.checking.misses import BrokenRule, Miss
from minetutor.checking.mistake import recognizes
from minetutor.checking.trials import Args, Evidence

from .checks.large_cases import LargeBoardExercise
from .your_game import Cells, click, game_status, large_moves, moves, toggle_flag


def after_press(
    grid: Grid, revealed: Cells, flags: Cells, cell: Cell, flagging: bool
) -> tuple[Cells, Cells]:
    if game_status(grid, revealed) != "playing":
        return revealed, flags
    if flagging:
        flags = toggle_flag(flags, revealed, cell)
    else:
        revealed = click(grid, revealed, flags, cell)
    return revealed, flags


def presses(some_moves: Iterable[Args]) -> Iterator[Args]:
    """(grid, revealed, flags, cell, flagging): each move, with the switch off and on."""
    for move in some_moves:
        yield *move, False
        yield *move, True


def after_press_cases(seed: int = 0) -> Iterator[Args]:
    """Presses in each state that a game can reach."""
    return presses(moves(seed))


def after_press_rules(
    miss: Miss, grid: Grid, revealed: Cells, flags: Cells, cell: Cell, flagging: bool
) -> BrokenRule:
    """Say which of the two sets the press may change."""
    status = game_status(grid, revealed)
    if status != "playing":
        return "plays_on", f"This game is already {status}, so both sets stay as they are"
    if flagging:
        return "wrong_flagging", "The switch is on, so `toggle_flag` gives the new flags"
    return "wrong_click", "The switch is off, so `click` gives the new revealed cells"


def swapped(
    grid: Grid, revealed: Cells, flags: Cells, cell: Cell, flagging: bool
) -> tuple[Cells, Cells]:
    """The two sets are right, but the wrong way around. Return `revealed` first."""
    revealed, flags = after_press(grid, revealed, flags, cell, flagging)
    return flags, revealed


@recognizes("one_set")
def one_set(evidence: Evidence) -> bool:
    """It returns one set, and the state is two. Keep the new set in `revealed` or in `flags`,
    and then `return revealed, flags`."""
    return isinstance(evidence.shown.raw, set)


LargeBoardExercise(
    "after_press",
    after_press,
    cases=after_press_cases,
    large_cases=lambda: presses(large_moves()),
    rules=after_press_rules,
    mistakes=[swapped, one_set],
    hints=[
        "There are three cases: the game is over, the switch is on, or the switch is off.",
        'The game is over if `game_status(grid, revealed) != "playing"`.',
        (
            "Set `flags = toggle_flag(flags, revealed, cell)` or "
            "`revealed = click(grid, revealed, flags, cell)`, and then return both sets."
        ),
    ],
    reasoning=(
        "It is the body of your loop, with no printing and no reading. A loop can simply stop "
        "when the game is over. Buttons can always be pressed, so here a press must do nothing."
    ),
)
