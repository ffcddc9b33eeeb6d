"""One bot's game on one board: playing it fairly, and saying why it ended."""

import pickle
import random
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple

from minelib import require
from minelib.game import Game
from minelib.grid import EIGHT, Cell, Grid
from minelib.solver.chances import TooTangled, mine_probabilities, percent, settle
from minelib.solver.position import Position
from minetutor.checking.answer_code import Kept, keep, revive
from mineview.guard import Outcome, guarded, is_students
from mineview.wording import brief

Bot = Callable[[Grid, int], Any]
Ending = Literal[
    "won", "bad luck", "safe cell missed", "sure mine", "illegal move", "crash", "too slow"
]
# What a bot returned, its foul if it did not return, and the reason for that foul.
# It is a plain tuple, since it may be sent from another process for every move.
Move = tuple[Any, str, str]

SECONDS_A_MOVE = 5.0  # the last resort, for an endless loop whose lines are slow
LONGEST_ERROR = 200  # characters

# Each game seeds the `random` module, of which a process has only one. So threads take turns.
random_module_lock = threading.RLock()


class Result(NamedTuple):
    """How one game went."""

    ending: Ending
    reason: str  # a sentence or two
    moves: list[Cell]


class Entrant:
    """A bot and its name. It can be sent to another process, even if a notebook defined it."""

    def __init__(self, name: str, bot: Bot) -> None:
        self.name = name
        self.bot = bot

    @cached_property
    def packed(self) -> bytes | Kept:
        """The bot as a pickle or, where another process could not load that, as its code."""
        with suppress(pickle.PicklingError, AttributeError, TypeError):
            pickled = pickle.dumps(self.bot)
            if b"__main__" not in pickled:  # Another process has another __main__.
                return pickled
        kept = keep(self.bot, "bot")
        if kept.problem:
            raise ValueError(
                f"The bot {self.name!r} cannot be sent to another process, because {kept.problem}."
            )
        return kept

    def __reduce__(self) -> tuple[Any, ...]:
        return unpack, (self.name, self.packed)


def unpack(name: str, packed: bytes | Kept) -> Entrant:
    """The entrant that another process has sent."""
    if isinstance(packed, bytes):
        return Entrant(name, pickle.loads(packed))
    return Entrant(name, revive(packed))


def play_board(
    entrants: list[Entrant], rows: int, cols: int, mines: int, seed: int
) -> list[Result]:
    """Each bot's game on the board with this seed."""
    results = []
    with random_module_lock:
        random_state = random.getstate()
        try:
            for entrant in entrants:
                # With the board's own seed, a bot could deal the same mines.
                random.seed(f"for bots, {seed}")
                game = Game.new(rows, cols, mines, seed=seed)
                results.append(play(partial(move_of, entrant.bot), game, mines))
        finally:
            random.setstate(random_state)
    return results


def play(next_move: Callable[[Grid, int], Move], game: Game, mines: int) -> Result:
    """Play a game to its end. `next_move(view, mines)` is `move_of`, for one bot."""
    moves: list[Cell] = []
    while game.status == "playing":
        value, foul, reason = next_move(game.view(), mines)
        if foul:
            # The foul may come from a student's process, so it is not taken as the ending itself.
            return Result("too slow" if foul == "too slow" else "crash", str(reason), moves)
        try:
            cell = require.cell(value, game.shape)
        except (TypeError, ValueError):
            reason = f"It returned {brief(value)}, which is no cell of the board."
            return Result("illegal move", reason, moves)
        if cell in game.revealed:
            return Result("illegal move", f"It returned {cell}, which is revealed already.", moves)
        game.reveal(*cell)
        moves.append(cell)

    if game.status == "won":
        return Result("won", "It won.", moves)
    game.undo()  # to the view that the bot had for its last move
    ending, reason = why_lost(game.view(), mines, moves[-1])
    return Result(ending, reason, moves)


def move_of(bot: Bot, view: Grid, mines: int) -> Move:
    """Ask a bot for its move, under a guard that stops it from running for ever."""
    module = str(getattr(bot, "__module__", ""))
    if module.startswith(f"{__package__}."):  # The kit's bots end, and a guard would slow them.
        return bot(view, mines), "", ""
    outcome = guarded(partial(bot, view, mines), most_seconds=SECONDS_A_MOVE)
    if outcome.returned:
        return outcome.value, "", ""
    foul = "too slow" if outcome.stopped else "crash"
    return None, foul, why_no_move(outcome)


def why_no_move(outcome: Outcome) -> str:
    """A sentence on why a bot did not return.

    It quotes the line and does not number it, since a bot that was sent to another process is
    numbered afresh.
    """
    if outcome.stopped or outcome.error is None:
        return f"One move was stopped: {outcome.stopped}."
    frames = traceback.extract_tb(outcome.error.__traceback__)
    own_lines = [frame.line for frame in frames if is_students(frame.filename)]
    message = traceback.format_exception_only(outcome.error)[-1].strip()
    message = message[:LONGEST_ERROR].rstrip(".")
    if own_lines and own_lines[-1]:
        return f"It raised {message}, at `{own_lines[-1]}`."
    return f"It raised {message}."


def why_lost(view: Grid, mines: int, click: Cell) -> tuple[Ending, str]:
    """The ending and its reason: whether this view's player could have known not to click here."""
    try:
        risks = mine_probabilities(view, mines)
    except TooTangled:
        risks = settle(Position(view, EIGHT))
        if 0 not in risks.values() and click not in risks:
            return "bad luck", f"It guessed {click}, in a position too tangled to count."

    safest = min(sorted(risks), key=lambda cell: risks[cell])
    if risks[safest] == 0:
        return "safe cell missed", f"It chose {click}, when {safest} was sure to be safe."
    if risks[click] == 1:
        return "sure mine", f"It had to guess, but chose {click}, which was sure to be a mine."
    if risks[click] == risks[safest]:
        comparison = "and no cell had less"
    else:
        comparison = f"where {safest} had {percent(risks[safest])}%"
    risk = percent(risks[click])
    return "bad luck", f"It had to guess. {click} had a risk of {risk}%, {comparison}."
