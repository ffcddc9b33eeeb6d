"""One round of a class's league: some games of one bot, which is confined to a process of its own.

The boards stay in a worker, and the bot's process is shown only what a player sees.
"""

import ast
import random
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from minelib.game import Game
from minelib.reading.files import decode
from minetutor.bots.referee import Bot, move_of, play
from minetutor.grading import cells
from minetutor.grading.running import student_side
from minetutor.grading.running.process import Ended, Process
from mineview.guard import guarded

# This board is quick, and leaves enough guesses to tell bots apart.
ROWS = 9
COLS = 9
MINES = 16

BOT_FILE = "bot.py"
MOST_SECONDS = 30  # for a game
MOST_LINES = 20_000_000  # for each statement, as a file is loaded
MOST_PROCESSES = 2  # A bot that ends its process this often loses the rest of the round.
LONGEST_REASON = 300  # characters


class Round(NamedTuple):
    """The job that a worker is given."""

    code: bytes  # the bot's file
    first_seed: int  # the seed of game 0, which is secret
    numbers: range  # of the games to play


def play_round(job: Round) -> list[tuple[str, str]] | str:
    """The ending and reason of each game, or else why the bot cannot be loaded.

    This runs in a worker.
    """
    endings: list[tuple[str, str]] = []
    for _ in range(MOST_PROCESSES):
        process = Process({BOT_FILE: job.code}, MOST_SECONDS)
        bot = None
        try:
            bot = process.ask(load_bot)
            if not callable(bot):
                return str(bot)
            for number in job.numbers[len(endings) :]:
                endings.append(play_game(process, bot, number, job.first_seed))
            return endings
        except Ended as ending:
            if bot is None:
                return f"As it was loaded, it {ending}."
            endings.append(("crash", f"It {ending}."))
        except Exception:
            if bot is None:
                return "It could not be loaded."
            endings.append(("crash", "It returned no move."))
        finally:
            process.end()

    while len(endings) < len(job.numbers):
        endings.append(endings[-1])
    return endings


def play_game(process: Process, bot: Bot, number: int, first_seed: int) -> tuple[str, str]:
    """Play one game with the bot in this process, and return its ending and the reason."""
    process.begin()
    process.ask(reseed, number)
    game = Game.new(ROWS, COLS, MINES, seed=first_seed + number)
    result = play(partial(process.ask, move_of, bot), game, MINES)
    return result.ending, result.reason[:LONGEST_REASON]


def load_bot() -> Bot | str:
    """Run the bot's file, and return the bot or why there is none. This runs in its process."""
    source = decode(Path(BOT_FILE).read_bytes()).replace("\r\n", "\n")
    text, syntax_errors = cells.readable(source)
    troubles = list(syntax_errors)
    namespace: dict[str, Any] = {"__name__": "bot"}
    # As in grading, an error costs only its own statement.
    for statement in student_side.parsed("<bot>", text):
        code = compile(ast.Module([statement], []), "<bot>", "exec")
        outcome = guarded(partial(exec, code, namespace), MOST_LINES)
        if not outcome.returned:
            troubles.append(outcome.trouble())

    bot: Bot | None = namespace.get("my_bot")
    if callable(bot):
        return bot
    reason = "It defines no function called my_bot."
    if troubles:
        reason = " ".join([reason, *troubles[0].split()])  # on one line
    return reason[:LONGEST_REASON]


def reseed(number: int) -> None:
    """Seed `random` with a game's number. This runs in the bot's process.

    The board's own seed is not used, since a bot could then work it out from `random`.
    """
    random.seed(number)
