"""`minelib league`: a league of a class's bots, from a folder that has a file for each."""

import secrets
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from minelib import require
from minetutor.bots.referee import Ending, Result
from minetutor.bots.rounds import COLS, MINES, ROWS, Round, play_round
from minetutor.bots.running import MOST_BOTS, MOST_GAMES
from minetutor.bots.table import League
from minetutor.course.files import is_hidden, printable
from minetutor.grading.running import confinement, workers

GAMES_IN_ROUND = 100
MOST_BYTES = 1_000_000  # in a bot's file
SEED_BITS = 128  # far too many for a bot to find the boards by trying seeds

# Every league has this bot too, for comparison.
KITS_BOT = {"odds_bot (the kit's)": b"from minetutor.bots import odds_bot as my_bot"}


def play_folder(folder: Path, games: int, confined: bool) -> None:
    """Play the bots in a folder on new boards. Print the table, and why any file was left out."""
    paths = [path for path in sorted(folder.iterdir()) if not is_ignored(path)]
    python_count = sum(map(is_python_file, paths))
    if not 0 < python_count <= MOST_BOTS:
        raise ValueError(
            f"{folder} has {python_count:,} Python files, "
            f"and a league needs from 1 to {MOST_BOTS:,}."
        )
    require.whole_number(games, "--games", least=1, most=MOST_GAMES)
    if confined:
        confinement.require(folder)

    bots, left_out = read_bots(folder, paths)
    first_seed = secrets.randbits(SEED_BITS)
    results = play_rounds(bots, left_out, games, first_seed, confined)
    if results:
        seeds = range(first_seed, first_seed + games)
        print(League((ROWS, COLS, MINES), seeds, results))
    for name, reason in left_out.items():
        print(printable(f"{name} was left out. {reason}"))


def is_ignored(path: Path) -> bool:
    """Whether this is something that a computer leaves in a folder, and nobody handed in."""
    return is_hidden(path.name) or path.name == "__pycache__"


def is_python_file(path: Path) -> bool:
    """Whether this name ends in .py, in either case."""
    return path.suffix.lower() == ".py"


def read_bots(folder: Path, paths: list[Path]) -> tuple[dict[str, bytes], dict[str, str]]:
    """Each bot's code by its name, and the reason for each name that is left out."""
    bots = dict(KITS_BOT)
    left_out = {path.name: "It is not a .py file." for path in paths if not is_python_file(path)}
    for path in filter(is_python_file, paths):
        name = path.name if path.stem in bots else path.stem
        is_own_file = path.is_file() and path.resolve().parent == folder
        if is_own_file and path.stat().st_size <= MOST_BYTES:
            bots[name] = path.read_bytes()
        else:
            left_out[name] = f"It is a link, or is not a file of up to {MOST_BYTES // 10**6} MB."
    return bots, left_out


def play_rounds(
    bots: dict[str, bytes], left_out: dict[str, str], games: int, first_seed: int, confined: bool
) -> dict[str, list[Result]]:
    """Each bot's results, under a printable name. One that cannot be run is added to `left_out`."""
    played: dict[str, dict[int, Result]] = {name: {} for name in bots}  # by each game's number

    def still_in() -> list[str]:
        return [name for name in bots if name not in left_out]

    def jobs() -> Iterator[tuple[tuple[str, range], Round]]:
        for start in range(0, games, GAMES_IN_ROUND):
            numbers = range(start, min(start + GAMES_IN_ROUND, games))
            for name, code in bots.items():
                if name not in left_out:  # A bot can be left out while these are being read.
                    yield (name, numbers), Round(code, first_seed, numbers)

    with tqdm(desc="Playing", total=games * len(bots), unit="game") as bar:
        for (name, numbers), reply in workers.each(play_round, jobs(), confined):
            if isinstance(reply, list):
                played[name].update(results_in(reply, numbers))
            elif isinstance(reply, str):
                left_out[name] = reply
            else:
                left_out[name] = f"It could not be run: {reply}."
            names = still_in()
            games_played = sum(len(played[name]) for name in names)
            bar.total = games * len(names)
            bar.update(games_played - bar.n)

    return {
        printable(name): [played[name][number] for number in range(games)] for name in still_in()
    }


def results_in(endings: list[tuple[Ending, str]], numbers: range) -> dict[int, Result]:
    """The result of each game of a round, by its number. The moves are not kept."""
    return {
        number: Result(ending, printable(reason), moves=[])
        for number, (ending, reason) in zip(numbers, endings)
    }
