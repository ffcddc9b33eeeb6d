"""The last exercise of lesson 05: the loop that plays a game."""

from collections.abc import Iterator
from random import Random
from typing import Any

from minelib.board import Board
from minelib.grid import Grid
from minetutor.checking.mistake import recognizes
from minetutor.checking.trials import Args, Evidence
from mineview.guard import guarded
from mineview.wording import brief

from . import large_boards
from .checks.keyboard import QUIT, Keyboard, KeyboardExercise
from .terminal import Read, print_view, read_move
from .your_game import Cells, click, game_status, player_view, toggle_flag


def game_loop(grid: Grid, read: Read) -> str:
    revealed: Cells = set()
    flags: Cells = set()
    while game_status(grid, revealed) == "playing":
        print_view(player_view(grid, revealed, flags))
        action, cell = read_move(grid, read)
        if action == "click":
            revealed = click(grid, revealed, flags, cell)
        elif action == "flag":
            flags = toggle_flag(flags, revealed, cell)
        else:
            return "quit"
    return game_status(grid, revealed)


PAIR = [[9, 1]]
ROW = [[1, 9, 1, 0]]
TALL = [[9, 1], [1, 1], [0, 0]]
GAMES: list[tuple[Grid, list[str]]] = [
    (PAIR, ["0 1"]),
    (PAIR, ["0 0"]),
    (PAIR, ["q"]),
    (ROW, ["0 3", "0 0"]),
    (ROW, ["0 0", "0 1"]),
    (ROW, ["0 0", "q"]),
    (PAIR, ["f 0 0", "0 1"]),
    (PAIR, ["f 0 0", "0 0", "0 1"]),  # A flag protects its cell,
    (PAIR, ["f 0 0", "f 0 0", "0 0"]),  # until it is taken off.
    (ROW, ["f 0 1", "f 0 0", "0 1", "q"]),  # A second flag leaves the first.
    (ROW, ["0 0", "f 0 0", "0 0", "f 0 1", "0 1", "0 3"]),
    (ROW, ["f 0 2", "0 3", "0 0", "f 0 2", "0 2"]),  # A cascade leaves a flagged cell hidden.
    (TALL, ["2 0", "f 0 0", "0 1"]),
    (TALL, ["0 2", "one", "", "1 0", "0 1", "2 1"]),  # Three of these are not moves.
]
RANDOM_GAMES = 20
MOST_MOVES = 8  # in a random game, before its player quits


def game_loop_cases(seed: int = 0) -> Iterator[Args]:
    """(grid, read): whole games, each of which ends with its last line."""
    for grid, lines in GAMES:
        yield grid, Keyboard(lines)
    rng = Random(seed)
    for _ in range(RANDOM_GAMES):
        yield random_game(rng)


def random_game(rng: Random) -> Args:
    """A row of cells, and clicks and flags anywhere on it until the game ends."""
    grid = Board((1, 5), [(0, rng.randrange(5))]).numbers()
    lines = []
    for _ in range(MOST_MOVES):
        action = rng.choice(["", "f "])
        lines.append(f"{action}0 {rng.randrange(5)}")
    keyboard = Keyboard([*lines, QUIT])
    guarded(lambda: game_loop(grid, keyboard))
    return grid, Keyboard(keyboard.lines[: len(keyboard.screens)])


def large_games() -> Iterator[Args]:
    """(grid, read): on each large board, the last mine is clicked with a flag and then without."""
    for board in large_boards.boards():
        row, col = max(board.mines)
        yield board.numbers(), Keyboard([f"f {row} {col}", f"{row} {col}"] * 2)


def game_loop_judge(result: Any, grid: Grid, theirs: Keyboard) -> str | None:
    """The first way in which a game went differently from ours, when both were typed the same."""
    ours = Keyboard(theirs.lines)
    ending = guarded(lambda: game_loop(grid, ours)).value
    lines = ours.lines
    for turn in range(len(lines)):
        complaint = complaint_about_turn(turn, theirs, ours)
        if complaint:
            return complaint

    last = lines[-1]
    if len(theirs.screens) > len(lines) and last == QUIT:
        return 'The player typed `q`, so it should return "quit", but it asked for another move.'
    if len(theirs.screens) > len(lines):
        return (
            f"After `{last}` the game is {ending}, but it asked for another move. Does each turn "
            "keep what `click` returns in `revealed`, and then work out the status again?"
        )
    if result == "quit" and ending != "quit":
        return (
            f'After `{last}` it returns "quit", but nobody typed `q`. '
            "Which `if` does its `else` belong to?"
        )
    if result != ending:
        return f'After `{last}` it should return "{ending}", but it returns {brief(result)}.'
    return None


def complaint_about_turn(turn: int, theirs: Keyboard, ours: Keyboard) -> str | None:
    """What is wrong with the asking for one line, or with what was printed before it."""
    moment = f"After `{ours.lines[turn - 1]}`" if turn else "At the start"
    if turn >= len(theirs.screens):
        return (
            f"{moment} the game is not over, but it returned without reading another. "
            "Look at where each `return` is, and at the order of the arguments in each call."
        )
    screen = theirs.screens[turn]
    if screen is None:
        return None
    if not screen.strip():
        return f"{moment} it asks for a move without printing the board first."
    should_change = turn > 0 and ours.screens[turn] != ours.screens[turn - 1]
    if should_change and screen == theirs.screens[turn - 1]:
        return (
            f"{moment} the player should see a change, but it prints the same board again. "
            "Does it keep the move's new set, and print a `player_view` of both sets?"
        )
    return None


@recognizes("calls_input")
def calls_input(evidence: Evidence) -> bool:
    """It uses `input`, which waits for a person. Use `read` in its place, as in
    `read_move(grid, read)`, so that the check can type the moves."""
    return "input()" in str(evidence.shown.outcome.error)


@recognizes("view_not_called")
def view_not_called(evidence: Evidence) -> bool:
    """A function is used where its result is needed. Give it its arguments, as in
    `print_view(player_view(grid, revealed, flags))`."""
    error = str(evidence.shown.outcome.error)
    return "'function' object is not subscriptable" in error


KeyboardExercise(
    "game_loop",
    game_loop,
    cases=game_loop_cases,
    large_cases=large_games,
    judge=game_loop_judge,
    mistakes=[calls_input, view_not_called],
    hints=[
        "A turn has three steps: print the view, read a move, and choose by its `action`.",
        (
            "A turn begins with `print_view(player_view(grid, revealed, flags))`, "
            "and then `action, cell = read_move(grid, read)`."
        ),
        (
            "A move changes nothing unless you keep its result, as in "
            "`revealed = click(grid, revealed, flags, cell)`. Do the same for `flags`."
        ),
    ],
    reasoning=(
        "The loop knows none of the rules. It shows the state, reads a move, and asks another "
        "function for the next state. So the same functions will serve a board made of buttons."
    ),
)
