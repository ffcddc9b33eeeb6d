"""The rules of lesson 05, Your game. Its loop is in game_loop.py."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from minelib.grid import MINE, Cell, Grid, all_cells, neighbors, shape_of
from minetutor.checking import cases
from minetutor.checking.misses import BrokenRule, Miss
from minetutor.checking.trials import Args

from . import large_boards
from .cascade import reveal
from .checks.large_cases import LargeBoardExercise, LargeScaffold
from .large_boards import TWINS
from .rules import describe_cells

Cells = set[Cell]

SHARES_REVEALED = (0, 0.5, 1)  # of the clear cells: at a game's start, middle and end
RIGHT_FLAG_CHANCE = 0.7  # that a mine has a flag
WRONG_FLAG_CHANCE = 0.2  # that a hidden clear cell has a flag
LOST_EVERY = 4  # One state in so many is also tried as a lost game.


# The cases that several exercises share


def games_not_lost(seed: int) -> Iterator[Args]:
    """(grid, revealed, flags), from a game's start to its win, with flags that may be wrong."""
    rng = Random(seed)
    for (grid,) in cases.grids(seed):
        cells = list(all_cells(shape_of(grid)))
        mines = cases.mines_in(grid)
        clear = [cell for cell in cells if cell not in mines]
        for share in SHARES_REVEALED:
            revealed = {cell for cell in clear if rng.random() < share}
            hidden = [cell for cell in cells if cell not in revealed]
            yield grid, revealed, random_flags(hidden, mines, rng)


def random_flags(hidden: list[Cell], mines: Cells, rng: Random) -> Cells:
    """Flags on most of the mines, and on a few of the other hidden cells."""
    flags = set()
    for cell in hidden:
        chance = RIGHT_FLAG_CHANCE if cell in mines else WRONG_FLAG_CHANCE
        if rng.random() < chance:
            flags.add(cell)
    return flags


def lost_games(seed: int) -> Iterator[Args]:
    """(grid, revealed, flags), with one mine revealed, or two as after a chord."""
    rng = Random(seed)
    for grid, revealed, flags in list(games_not_lost(seed))[::LOST_EVERY]:
        mines = sorted(cases.mines_in(grid))
        if mines:
            count = min(len(mines), rng.choice([1, 1, 2]))
            exploded = set(rng.sample(mines, count))
            yield grid, revealed | exploded, flags - exploded


def game_states(seed: int = 0) -> list[Args]:
    """(grid, revealed, flags), in each state that a game can reach."""
    return cases.smallest_first([*games_not_lost(seed), *lost_games(seed)])


def large_states() -> Iterator[Args]:
    """(grid, revealed, flags): games in which the twins differ, and then larger games."""
    grid = large_boards.two_digit_board().numbers()
    mine, clear_cell = TWINS
    yield grid, {clear_cell}, set()
    yield grid, set(), {mine}
    yield grid, set(), {clear_cell}

    for board in large_boards.boards():
        clear = set(all_cells(board.shape)) - board.mines
        even_rows = {(row, col) for row, col in clear if row % 2 == 0}
        yield board.numbers(), even_rows, set(board.mines)


def moves_in(states: Iterable[Args], seed: int) -> Iterator[Args]:
    """(grid, revealed, flags, cell): each state with a revealed cell and with a hidden one."""
    rng = Random(seed)
    for grid, revealed, flags in states:
        hidden = set(all_cells(shape_of(grid))) - revealed
        for choices in (revealed, hidden):
            if choices:
                cell = rng.choice(sorted(choices))
                yield grid, revealed, flags, cell


def moves(seed: int = 0) -> list[Args]:
    """(grid, revealed, flags, cell), in each state that a game can reach."""
    before_a_loss = moves_in(games_not_lost(seed), seed)
    after_a_loss = moves_in(lost_games(seed), seed)
    return cases.smallest_first([*before_a_loss, *after_a_loss])


def large_moves() -> Iterator[Args]:
    """(grid, revealed, flags, cell), at the twins, the last revealed cell and the last cell."""
    for grid, revealed, flags in large_states():
        cells = set(all_cells(shape_of(grid)))
        chosen = {*TWINS, max(cells), max(revealed or cells)}
        for cell in sorted(chosen & cells):
            yield grid, revealed, flags, cell


# toggle_flag: the flags after a right click


def toggle_flag(flags: Cells, revealed: Cells, cell: Cell) -> Cells:
    if cell in revealed:
        return flags
    if cell in flags:
        return flags - {cell}
    return flags | {cell}


def without_grids(some_moves: Iterable[Args]) -> list[Args]:
    """(flags, revealed, cell), for each of these moves."""
    return [(flags, revealed, cell) for _, revealed, flags, cell in some_moves]


def toggle_flag_cases(seed: int = 0) -> list[Args]:
    """(flags, revealed, cell), for each move."""
    return without_grids(moves(seed))


def toggle_flag_rules(miss: Miss, flags: Cells, revealed: Cells, cell: Cell) -> BrokenRule:
    """Say what the click does to its own cell, or that it changes no other."""
    if miss.place != cell:
        state = "flagged" if miss.wanted else "without a flag"
        return "others_changed", f"Only {cell} is clicked, so {miss.place} stays {state}"
    if cell in revealed:
        return "flags_revealed", f"{cell} is revealed, so it cannot be flagged"
    if cell in flags:
        return "never_removes", f"{cell} has a flag already, so the click takes it off"
    return "never_adds", f"{cell} is hidden and has no flag, so it gains one"


LargeScaffold(
    "toggle_flag",
    toggle_flag,
    cases=toggle_flag_cases,
    large_cases=lambda: without_grids(large_moves()),
    rules=toggle_flag_rules,
    hints=[
        "The first gap is for a cell that has a flag, and the second for one that has none.",
        "`flags.add(cell)` changes the caller's set. The operators `|` and `-` make new sets.",
        "`flags | {cell}` has the flag, and `flags - {cell}` does not.",
    ],
    reasoning=(
        "No line changes `flags`, so the old state is left whole, which is all that undo needs."
    ),
)


# player_view: what the player sees


def player_view(grid: Grid, revealed: Cells, flags: Cells) -> list[list[Any]]:
    view = []
    for row in range(len(grid)):
        line = []
        for col in range(len(grid[0])):
            if (row, col) in revealed:
                line.append(grid[row][col])
            elif (row, col) in flags:
                line.append("F")
            else:
                line.append("-")
        view.append(line)
    return view


def player_view_rules(miss: Miss, grid: Grid, revealed: Cells, flags: Cells) -> BrokenRule:
    """Say what state the cell is in, and how that is shown."""
    if miss.place in revealed:
        state = "revealed"
    elif miss.place in flags:
        state = "flagged"
    else:
        state = "hidden, with no flag"
    return "wrong_symbol", f"{miss.place} is {state}, so the player sees `{miss.wanted!r}`"


def strings(grid: Grid, revealed: Cells, flags: Cells) -> list[list[Any]]:
    """The revealed numbers have become text. Leave them as they are in `grid`."""
    return [[str(value) for value in row] for row in player_view(grid, revealed, flags)]


LargeScaffold(
    "player_view",
    player_view,
    cases=game_states,
    large_cases=large_states,
    rules=player_view_rules,
    mistakes=[strings],
    hints=[
        "Each cell of the result is one of three things. Which sets is `(row, col)` in?",
        "`(row, col) in revealed` asks whether this cell is revealed. Ask the same of `flags`.",
        (
            "Use `grid[row][col]` if the cell is in `revealed`; "
            'otherwise `"F"` if it is in `flags`; otherwise `"-"`.'
        ),
    ],
    reasoning=(
        "The view is worked out from the state whenever it is needed, "
        "so the two can never disagree."
    ),
)


# click: the revealed cells after a left click


def click(grid: Grid, revealed: Cells, flags: Cells, cell: Cell) -> Cells:
    if cell in revealed or cell in flags:
        return revealed
    row, col = cell
    reached = set(reveal(grid, row, col))
    return revealed | (reached - flags)


def click_rules(miss: Miss, grid: Grid, revealed: Cells, flags: Cells, cell: Cell) -> BrokenRule:
    """Say why the cell that is wrong is revealed after the click, or why it stays hidden."""
    if miss.place in revealed:
        return "forgets_revealed", f"{miss.place} was revealed before the click, so it still is"
    if cell in flags or cell in revealed:
        state = "flagged" if cell in flags else "revealed already"
        return "click_not_ignored", (
            f"{cell} is {state}, so a click there does nothing, and {miss.place} stays hidden"
        )
    if miss.place in flags:
        return "cascade_takes_flags", (
            f"{miss.place} is flagged, so it stays hidden even if the cascade reaches it"
        )
    reaches = "reaches" if miss.wanted else "does not reach"
    return "wrong_cascade", f"The cascade from {cell} {reaches} {miss.place}"


LargeScaffold(
    "click",
    click,
    cases=moves,
    large_cases=large_moves,
    rules=click_rules,
    hints=[
        "A flag matters in two ways: when it is clicked, and when a cascade reaches it.",
        "The click does nothing if `cell in revealed`, or if it is in `flags`.",
        "The new cells are `reached - flags`. Join them to the old ones with `|`.",
    ],
    reasoning=(
        "A flag is the player's promise not to open a cell, "
        "so neither a click nor a cascade may open it. The library goes one step further: "
        "a flagged zero also stops a cascade from passing through."
    ),
)


# game_status: whether the game is won, lost or still being played


def game_status(grid: Grid, revealed: Cells) -> str:
    for row, col in revealed:
        if grid[row][col] == 9:
            return "lost"
    clear = 0
    for line in grid:
        clear += len(line) - line.count(9)
    if len(revealed) == clear:
        return "won"
    return "playing"


def game_status_cases(seed: int = 0) -> Iterator[Args]:
    """(grid, revealed), including games that are one cell short of a win, and games that are lost.

    Some losses reveal just as many cells as a win does.
    """
    for grid, revealed, _ in games_not_lost(seed):
        yield grid, revealed

        if revealed:
            first_and_last = {min(revealed), max(revealed)}
            for cell in sorted(first_and_last):
                yield grid, revealed - {cell}

        mines = cases.mines_in(grid)
        if mines:
            all_but_first = set(sorted(revealed)[1:])
            yield grid, all_but_first | {min(mines)}
            yield grid, revealed | {max(mines)}
        if len(mines) > 1 and not revealed:
            yield grid, mines


def large_endings() -> Iterator[Args]:
    """(grid, revealed): each large board won, one cell short of a win, and lost on that move."""
    for board in large_boards.boards():
        grid = board.numbers()
        clear = set(all_cells(board.shape)) - board.mines
        all_but_last = clear - {max(clear)}
        yield grid, clear
        yield grid, all_but_last
        yield grid, all_but_last | {max(board.mines)}


def game_status_rules(miss: Miss, grid: Grid, revealed: Cells) -> BrokenRule:
    """Say why the game is lost, is won or goes on."""
    if miss.wanted == "lost":
        mine = min(revealed & cases.mines_in(grid))
        return "loss_missed", (
            f"The mine at {mine} is revealed, so the game is lost, whatever else is"
        )
    if miss.wanted == "won":
        return "win_missed", "No mine is revealed and no clear cell is hidden, so the game is won"
    clear = cases.holding(grid, *range(MINE))
    hidden = min(clear - revealed)
    return "ends_too_soon", (
        f"No mine is revealed, and the clear cell {hidden} is still hidden, so play goes on"
    )


LargeScaffold(
    "game_status",
    game_status,
    cases=game_status_cases,
    large_cases=large_endings,
    rules=game_status_rules,
    hints=[
        "The first gap asks about one revealed cell. The second compares two counts.",
        "It is lost if `grid[row][col] == 9` for any `row, col` in `revealed`.",
        "If it is not lost, it is won when `len(revealed)` is equal to `clear`.",
    ],
    reasoning=(
        "Once a loss is ruled out, every revealed cell is clear, so counting them is enough. Flags "
        "play no part. A board that is all mines has no clear cell to reveal, and so starts won."
    ),
)


# chord_cells: the cells that a chord on a number clicks


def chord_cells(grid: Grid, revealed: Cells, flags: Cells, cell: Cell) -> Cells:
    if cell not in revealed:
        return set()
    row, col = cell
    shape = (len(grid), len(grid[0]))
    nearby = set(neighbors(cell, shape))
    if len(nearby & flags) != grid[row][col]:
        return set()
    return nearby - flags - revealed


def chord_cells_cases(seed: int = 0) -> list[Args]:
    """(grid, revealed, flags, cell): each move, and each number with each count of flags."""
    chords = []
    for board in cases.rings():
        for count in range(len(cases.RING) + 1):
            flags = set(cases.RING[:count])
            chords.append((board.numbers(), {cases.MIDDLE}, flags, cases.MIDDLE))
    return cases.smallest_first([*moves(seed), *chords])


def chord_cells_rules(
    miss: Miss, grid: Grid, revealed: Cells, flags: Cells, cell: Cell
) -> BrokenRule:
    """Say why the chord clicks the cell that is wrong, or why it does not."""
    if cell not in revealed:
        return "chords_hidden_cell", (
            f"{cell} is still hidden, so a chord there clicks nothing, not even {miss.place}"
        )

    row, col = cell
    number = grid[row][col]
    nearby = set(neighbors(cell, shape_of(grid)))
    nearby_flags = nearby & flags
    fact = f"The {number} at {cell} is beside {describe_cells(nearby_flags, 'flag')}"
    if len(nearby_flags) != number:
        return "flags_miscounted", (f"{fact}, not {number}, so {miss.place} is not clicked")
    if miss.wanted:
        return "chord_missed", f"{fact}, so its hidden neighbor {miss.place} is clicked"

    if miss.place not in nearby:
        reason = "is not a neighbor"
    elif miss.place in flags:
        reason = "is flagged"
    else:
        reason = "is revealed already"
    return "clicks_too_much", f"{miss.place} {reason}, so a chord on {cell} does not click it"


def peeks(grid: Grid, revealed: Cells, flags: Cells, cell: Cell) -> Cells:
    """It spares the mines, which the player cannot see.
    A chord trusts the flags, even when they are wrong.
    """
    return chord_cells(grid, revealed, flags, cell) - cases.mines_in(grid)


LargeBoardExercise(
    "chord_cells",
    chord_cells,
    cases=chord_cells_cases,
    large_cases=large_moves,
    rules=chord_cells_rules,
    mistakes=[peeks],
    hints=[
        "Two things must hold, or the answer is the empty set, `set()`.",
        "Make a set of the cell's neighbors. `nearby & flags` is then the flags around it.",
        (
            "If the cell is revealed and `len(nearby & flags)` is its number, "
            "return what is neither flagged nor revealed."
        ),
    ],
    reasoning=(
        "A chord uses only what the player can see. "
        "It counts flags and never checks them, which is why a wrong flag makes it lose."
    ),
)
