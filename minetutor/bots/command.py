"""`minelib league`: a class's bots, each confined to a process that is shown only what a player sees."""

import ast
import random
import secrets
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from minelib import require
from minelib.game import Game
from minelib.grid import Grid
from minelib.reading.files import decode
from minetutor.bots.referee import Bot, Result, move_of, play
from minetutor.bots.running import MOST_BOTS, MOST_GAMES
from minetutor.bots.table import League
from minetutor.course.files import is_hidden, printable
from minetutor.grading import cells
from minetutor.grading.running import confinement, student_side, workers
from minetutor.grading.running.process import Ended, Process
from mineview.guard import guarded

ROWS, COLS, MINES = 9, 9, 16  # It is quick, and leaves enough guesses to tell bots apart.
ROUND = 100  # games in one process
MOST_BYTES, MOST_SECONDS, MOST_LINES = 1_000_000, 30, 20_000_000  # in a file, for a game, and to load a file
YARDSTICK = {"odds_bot (the kit's)": b"from minetutor.bots import odds_bot as my_bot"}


def play_folder(folder: Path, games: int, confined: bool) -> None:
    found = [path for path in sorted(folder.iterdir()) if not is_hidden(path.name) and path.name != "__pycache__"]
    files = [path for path in found if path.suffix.lower() == ".py"]
    if not 0 < len(files) <= MOST_BOTS:
        raise ValueError(f"{folder} has {len(files):,} Python files, and a league needs from 1 to {MOST_BOTS:,}.")
    require.whole_number(games, "--games", least=1, most=MOST_GAMES)
    if confined:
        confinement.require(folder)
    bots, left_out = dict(YARDSTICK), {path.name: "It is not a .py file." for path in found if path not in files}
    for path in files:
        name = path.name if path.stem in bots else path.stem
        if path.is_file() and path.resolve().parent == folder and path.stat().st_size <= MOST_BYTES:
            bots[name] = path.read_bytes()
        else:
            left_out[name] = f"It is a link, or is not a file of up to {MOST_BYTES // 10**6} MB."
    secret, results = secrets.randbits(128), defaultdict[str, dict[int, Result]](dict)
    rounds = [(name, range(games)[start : start + ROUND]) for start in range(0, games, ROUND) for name in bots]
    jobs = (((name, numbers), (bots[name], secret, numbers)) for name, numbers in rounds if name not in left_out)
    with tqdm(desc="Playing", total=games * len(bots), unit="game") as bar:
        for (name, numbers), ends in workers.each(play_round, jobs, confined):
            if isinstance(ends, list):
                results[name] |= {n: Result(ending, printable(why), []) for n, (ending, why) in zip(numbers, ends)}
            else:
                left_out[name] = ends if isinstance(ends, str) else f"It could not be run: {ends}."
            bar.total = games * len(bots.keys() - left_out.keys())
            bar.update(sum(len(results[name]) for name in bots if name not in left_out) - bar.n)
    table = {printable(name): [results[name][n] for n in range(games)] for name in bots if name not in left_out}
    if table:
        print(League((ROWS, COLS, MINES), range(secret, secret + games), table))
    for name, reason in left_out.items():
        print(printable(f"{name} was left out. {reason}"))


def load() -> Bot | str:
    """The bot, or why there is none. This runs in its own process."""
    text, errors = cells.readable(decode(Path("bot.py").read_bytes()).replace("\r\n", "\n"))
    space, troubles = dict[str, Any](__name__="bot"), list(errors)
    for statement in student_side.parsed("<bot>", text):  # As in grading, an error costs only its own statement.
        outcome = guarded(partial(exec, compile(ast.Module([statement], []), "<bot>", "exec"), space), MOST_LINES)
        troubles += [] if outcome.returned else [outcome.trouble()]
    bot: Any = space.get("my_bot")
    return (
        bot
        if callable(bot)
        else " ".join(["It defines no function called my_bot.", *"".join(troubles[:1]).split()])[:300]
    )


def reseed(number: int) -> None:
    random.seed(number)  # It has nothing to do with the board's seed, which a bot could otherwise work out.


def play_round(job: tuple[bytes, int, range]) -> list[tuple[str, str]] | str:
    """How each of these games ended, or why the bot cannot be loaded. This runs in a worker, which holds the boards."""
    code, secret, numbers = job
    endings: list[tuple[str, str]] = []
    for _ in range(2):  # A bot that ends its process twice loses the rest of the round.
        process, bot = Process({"bot.py": code}, MOST_SECONDS), None

        def move(view: Grid, mines: int) -> Any:
            return process.ask(move_of, bot, view, mines)  # noqa: B023

        try:
            if not callable(bot := process.ask(load)):
                return str(bot)
            for number in numbers[len(endings) :]:
                process.begin()
                process.ask(reseed, number)
                ending, reason, _ = play(move, Game.new(ROWS, COLS, MINES, seed=secret + number), MINES)
                endings.append((ending, reason[:300]))
            return endings
        except (Ended, Exception) as error:
            if bot is None:
                return f"As it was loaded, it {error}." if isinstance(error, Ended) else "It could not be loaded."
            endings.append(("crash", f"It {error}." if isinstance(error, Ended) else "It returned no move."))
        finally:
            process.end()
    return (endings + endings[-1:] * len(numbers))[: len(numbers)]
