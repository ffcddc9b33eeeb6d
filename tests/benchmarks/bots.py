"""The ladder of bots, on shared expert boards."""

import os
from concurrent.futures import ProcessPoolExecutor

from minetutor import league
from minetutor.bots import champion, odds_bot, random_bot, rules_bot

GAMES, SEED = 6000, 50  # No bot was tuned on these boards.
LADDER = {
    "random_bot": random_bot,
    "rules_bot": rules_bot,
    "odds_bot": odds_bot,
    "champion": champion,
}
SECTION = """\
## The bots

`league(bots, 16, 30, 99, games={games}, seed={seed}, executor=pool)` plays expert boards with a safe first click.
It takes {minutes:.0f} minutes of CPU time, and gives these counts on any computer. `odds_bot` is lesson 07's.
For comparison, the README of the solver JSMinesweeper reports about 41% for itself.

The last three columns count lost games. *Bad luck* means that no cell was sure to be safe. *Safe cell missed* means
that one was. *Sure mine* means that the bot had to guess, but chose a cell that was sure to be a mine.

{table}

{comparison}
"""


def section():
    start = os.times().children_user
    with ProcessPoolExecutor() as pool:
        results = league(LADDER, 16, 30, 99, games=GAMES, seed=SEED, executor=pool)
    head, *rows = results._page()[1]
    table = "\n".join(
        f"| {' | '.join(row)} |" for row in [head, ["---", *["--:"] * (len(head) - 1)], *rows]
    )
    minutes, comparison = (
        (os.times().children_user - start) / 60,
        results.compare("champion", "odds_bot"),
    )
    return SECTION.format(
        games=GAMES, seed=SEED, minutes=minutes, table=table, comparison=comparison
    )
