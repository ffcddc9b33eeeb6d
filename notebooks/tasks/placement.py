"""The exercises of lesson 03, Placement."""

import math
from random import Random
from typing import Any

from minelib.grid import Cell
from minetutor.checking.kinds import Scaffold
from minetutor.checking.trials import Seed

from .checks.averages import AverageExercise, Spread
from .checks.placement import PlacementExercise
from .mistakes.placement import MISTAKES, NOT_THE_LIBRARYS

# The lesson's own functions, which the model answers call


def pick(rows: int, cols: int, rng: Random) -> Cell:
    return (rng.randrange(rows), rng.randrange(cols))


def naive(rows: int, cols: int, mines: int, rng: Random) -> set[Cell]:
    placed = set()
    for _ in range(mines):
        placed.add(pick(rows, cols, rng))
    return placed


# mines_lost: how many mines the naive method loses, on average


def mines_lost(rows: int, cols: int, mines: int, runs: int, rng: Random) -> float:
    total = 0
    for _ in range(runs):
        placed = naive(rows, cols, mines, rng)
        total += mines - len(placed)
    return total / runs


def spread_of_losses(cells: int, mines: int) -> Spread:
    """The mines that one run loses. They go up and down with the cells that it leaves clear."""
    one_clear = (1 - 1 / cells) ** mines
    two_clear = (1 - 2 / cells) ** mines
    clear = cells * one_clear
    variance = clear + cells * (cells - 1) * two_clear - clear**2
    return Spread(mean=mines - (cells - clear), variance=max(variance, 0))


def judge_mines_lost(
    result: Any, rows: int, cols: int, mines: int, runs: int, rng: Random
) -> str | None:
    """What is wrong with an average, if luck cannot explain it."""
    if isinstance(result, bool) or not isinstance(result, int | float):
        return "It should return a number: the average of the mines that were lost."
    losses = spread_of_losses(rows * cols, mines)
    if losses.allows(result, runs):
        if math.isclose(result * runs, round(result * runs)):
            return None
        return f"No {runs} whole numbers have that average. Divide their total by `runs`, exactly."
    if losses.allows(result / runs, runs):
        return "That is the total of all the runs. Their average is the total divided by `runs`."
    if losses.allows(mines - result, runs):
        return "That is how many mines were kept. The rest of those asked for were lost."
    return (
        f"About {losses.mean:.2f} are lost on average. Is the result `total / runs`? And is "
        "`naive` handed the `rng` that you were given, and not a new `Random`?"
    )


Scaffold(
    "mines_lost",
    mines_lost,
    cases=[
        (2, 3, 1, 4, Seed(1)),
        (1, 2, 2, 199, Seed(1)),
        (2, 3, 5, 199, Seed(2)),
        (5, 2, 8, 101, Seed(3)),
        (2, 3, 0, 3, Seed(4)),
        (16, 30, 99, 1, Seed(5)),
        (16, 30, 479, 7, Seed(6)),
    ],
    judge=judge_mines_lost,
    hints=[
        "`placed` is what one call of `naive` returns. It takes four arguments.",
        "You asked for `mines`, and got `len(placed)`. How many were lost?",
        "Add `mines - len(placed)` to the total, and return `total / runs`.",
    ],
    reasoning=(
        "Every run is handed the same `rng`, which carries on where it left off, so each gets new "
        "picks. A new `Random(1)` for each run would only make the same board again."
    ),
)


# place_mines: a fair layout, by any method


def place_mines(rows: int, cols: int, mines: int, rng: Random) -> set[Cell]:
    placed: set[Cell] = set()
    while len(placed) < mines:
        placed.add(pick(rows, cols, rng))
    return placed


PlacementExercise(
    "place_mines",
    place_mines,
    mistakes=[*MISTAKES, NOT_THE_LIBRARYS],
    hints=[
        "`naive` draws the right things, and `lottery` stops at the right time.",
        "When should your loop end? It is not after a certain number of picks.",
        (
            "Start with an empty set, "
            "and keep adding `pick(rows, cols, rng)` while it is smaller than `mines`."
        ),
    ],
    reasoning=(
        "A collision leaves the set as it was, so the loop goes round again. Each mine is equally "
        "likely to go on any free cell, and that is what makes every layout equally likely."
    ),
)


# picks_needed: how many picks one run of retry makes


def picks_needed(rows: int, cols: int, mines: int, rng: Random) -> int:
    placed: set[Cell] = set()
    picks = 0
    while len(placed) < mines:
        placed.add(pick(rows, cols, rng))
        picks += 1
    return picks


def spread_of_picks(rows: int, cols: int, mines: int) -> Spread:
    """The picks of one run, added up over the waits for each mine."""
    cells = rows * cols
    waits = [cells / (cells - down) for down in range(mines)]
    return Spread(mean=sum(waits), variance=sum(wait * (wait - 1) for wait in waits))


def judge_picks_needed(result: Any, rows: int, cols: int, mines: int, rng: Random) -> str | None:
    """What is wrong with a count that no run could have."""
    if isinstance(result, bool) or not isinstance(result, int):
        return "It should return its counter: a whole number of picks."
    if result < mines:
        return "Each mine takes at least one pick. Count every pick, and not just the collisions."
    if mines <= 1 and result > mines:
        return f"The right count here is {mines}. Start from 0, and add 1 inside the loop."
    return None


AverageExercise(
    "picks_needed",
    picks_needed,
    cases=[
        (2, 3, 1, Seed(1)),
        (2, 3, 0, Seed(1)),
        (2, 3, 4, Seed(2)),
        (3, 2, 6, Seed(3)),
        (16, 30, 479, Seed(4)),
    ],
    judge=judge_picks_needed,
    samples=[(1, 2, 2), (4, 2, 7)],
    theory=spread_of_picks,
    too_low="Some picks are not counted. A pick that collides counts too, every time.",
    too_high="It counts too many. One pick is one whole cell, and it stops at the last mine.",
    hints=[
        "Begin with the body of your `place_mines`. Which line makes a pick?",
        "Set a counter to 0 before the loop.",
        "Put `picks += 1` inside the loop, beside the pick, and return `picks` at the end.",
    ],
    reasoning=(
        "The set grows only when a pick finds a free cell, but the counter goes up every time. "
        "The difference between the two is the number of collisions."
    ),
)


# first_collision: how many picks it takes until one is repeated


def first_collision(rows: int, cols: int, rng: Random) -> int:
    placed = set()
    cell = pick(rows, cols, rng)
    while cell not in placed:
        placed.add(cell)
        cell = pick(rows, cols, rng)
    return len(placed) + 1


def spread_of_first_collision(rows: int, cols: int) -> Spread:
    """The picks up to the first collision, from the chance of each number of them."""
    cells = rows * cols
    chance_of = {}
    all_different = 1.0
    for down in range(1, cells + 1):
        chance_of[down + 1] = all_different * down / cells
        all_different *= 1 - down / cells
    mean = sum(picks * chance for picks, chance in chance_of.items())
    variance = sum((picks - mean) ** 2 * chance for picks, chance in chance_of.items())
    return Spread(mean, variance)


def judge_first_collision(result: Any, rows: int, cols: int, rng: Random) -> str | None:
    """What is wrong with a count that no run could have."""
    if isinstance(result, bool) or not isinstance(result, int):
        return "It should return a whole number of picks."
    if result < 2:
        return "A collision takes at least 2 picks. The one that collides counts too."
    most = rows * cols + 1
    if result > most:
        return f"Pick number {most} must collide on this board, if none has before."
    return None


AverageExercise(
    "first_collision",
    first_collision,
    cases=[(1, 1, Seed(1)), (1, 2, Seed(2)), (3, 2, Seed(3)), (5, 73, Seed(4))],
    judge=judge_first_collision,
    samples=[(1, 3), (6, 3)],
    theory=spread_of_first_collision,
    too_low="It stops too soon. Only a cell with the same row and the same column collides.",
    too_high="It goes on too long. Hold each pick against all the earlier ones, and stop at once.",
    hints=[
        "Retry stops when it has enough. What should stop this loop?",
        "Keep each pick in a variable, so that you can ask if it is `in` the set before adding it.",
        "Pick once before the loop. Then, `while cell not in placed:`, add it and pick again.",
    ],
    reasoning=(
        "Every pick but the last went into the set, so the set's size is the counter. The answer "
        "grows only about as fast as the side of a square board, so collisions come early."
    ),
)
