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
Ending = Literal["won", "bad luck", "safe cell missed", "sure mine", "illegal move", "crash", "too slow"]

SECONDS_A_MOVE = 5.0  # the last resort, for an endless loop whose lines are slow

# Each game seeds the `random` module, of which a process has only one. So threads take turns.
one_at_a_time = threading.RLock()


class Result(NamedTuple):
    ending: Ending
    reason: str
    moves: list[Cell]


class Entrant:
    """A bot and its name. It can be sent to another process, even if it was written in a notebook."""

    def __init__(self, name: str, bot: Bot) -> None:
        self.name, self.bot = name, bot

    @cached_property
    def packed(self) -> bytes | Kept:
        with suppress(pickle.PicklingError, AttributeError, TypeError):
            if b"__main__" not in (pickled := pickle.dumps(self.bot)):  # Another process has another __main__.
                return pickled
        kept = keep(self.bot, "bot")
        if kept.problem:
            raise ValueError(f"The bot {self.name!r} cannot be sent to another process, because {kept.problem}.")
        return kept

    def __reduce__(self) -> tuple[Any, ...]:
        return unpack, (self.name, self.packed)


def unpack(name: str, packed: bytes | Kept) -> Entrant:
    return Entrant(name, pickle.loads(packed) if isinstance(packed, bytes) else revive(packed))


def play_board(entrants: list[Entrant], rows: int, cols: int, mines: int, seed: int) -> list[Result]:
    """Each bot's game on the board with this seed."""
    with one_at_a_time:
        state, results = random.getstate(), []
        try:
            for entrant in entrants:
                random.seed(f"for bots, {seed}")  # With the board's own seed, a bot could deal the same mines.
                results.append(play(partial(move_of, entrant.bot), Game.new(rows, cols, mines, seed=seed), mines))
        finally:
            random.setstate(state)
    return results


def play(move: Callable[[Grid, int], Any], game: Game, mines: int) -> Result:
    """`move` is as `move_of`, for one bot."""
    moves: list[Cell] = []
    while game.status == "playing":
        value, foul, reason = move(game.view(), mines)
        if foul:
            return Result("too slow" if foul == "too slow" else "crash", str(reason), moves)
        try:
            cell = require.cell(value, game.shape)
        except (TypeError, ValueError):
            return Result("illegal move", f"It returned {brief(value)}, which is no cell of the board.", moves)
        if cell in game.revealed:
            return Result("illegal move", f"It returned {cell}, which is revealed already.", moves)
        game.reveal(*cell)
        moves.append(cell)
    if game.status == "won":
        return Result("won", "It won.", moves)
    game.undo()
    return Result(*why_lost(game.view(), mines, moves[-1]), moves)


def move_of(bot: Bot, view: Grid, mines: int) -> tuple[Any, str, str]:
    """What a bot returns, or else how its game ends, and why."""
    if str(getattr(bot, "__module__", "")).startswith(f"{__package__}."):  # Ours end, and a guard would slow them.
        return bot(view, mines), "", ""
    outcome = guarded(partial(bot, view, mines), most_seconds=SECONDS_A_MOVE)
    return (
        (outcome.value, "", "")
        if outcome.returned
        else (None, "too slow" if outcome.stopped else "crash", trouble(outcome))
    )


def trouble(outcome: Outcome) -> str:
    """It quotes the line and does not number it, since a bot that was sent to another process is numbered afresh."""
    if outcome.stopped or outcome.error is None:
        return f"One move was stopped: {outcome.stopped}."
    lines = [frame.line for frame in traceback.extract_tb(outcome.error.__traceback__) if is_students(frame.filename)]
    error = traceback.format_exception_only(outcome.error)[-1].strip()[:200].rstrip(".")
    return f"It raised {error}, at `{lines[-1]}`." if lines and lines[-1] else f"It raised {error}."


def why_lost(view: Grid, mines: int, click: Cell) -> tuple[Ending, str]:
    """Whether the player of this view could have known better than to make this click."""
    try:
        chances = mine_probabilities(view, mines)
    except TooTangled:
        chances = settle(Position(view, EIGHT))
        if 0 not in chances.values() and click not in chances:
            return "bad luck", f"It guessed {click}, in a position too tangled to count."
    safest = min(sorted(chances), key=chances.__getitem__)
    if chances[safest] == 0:
        return "safe cell missed", f"It chose {click}, when {safest} was sure to be safe."
    if chances[click] == 1:
        return "sure mine", f"It had to guess, but chose {click}, which was sure to be a mine."
    risk, least = percent(chances[click]), percent(chances[safest])
    better = "and no cell had less" if chances[click] == chances[safest] else f"where {safest} had {least}%"
    return "bad luck", f"It had to guess. {click} had a risk of {risk}%, {better}."
