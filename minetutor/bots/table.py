"""A league's results: who won how often, whether that is more than luck, and each game's replay."""

import html
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, get_args

from minelib import require
from minelib.game import Game
from minetutor.bots.referee import Ending, Result
from mineview.cell_symbols import CELL_SIZE, symbols_of
from mineview.pictures.picture import prose

if TYPE_CHECKING:
    from mineview.widgets.replays import Replay

LOSSES = [ending for ending in get_args(Ending) if ending != "won"]
USUAL_LOSSES = "bad luck", "safe cell missed"  # These are listed even if no game ended so.
FOULS = "illegal move", "crash", "too slow"

Z = 1.96  # standard deviations, for a 95% interval
SIGNIFICANT = 0.05  # the p-value that goes with that interval


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate of winning.

    Unlike the usual interval, it does not claim certainty after no wins or no losses.
    """
    losses = games - wins
    padded_games = games + Z**2
    middle = (wins + Z**2 / 2) / padded_games
    spread = (wins * losses / games + Z**2 / 4) ** 0.5
    margin = Z * spread / padded_games
    return max(0.0, middle - margin), min(1.0, middle + margin)


def sign_test(heads: int, tails: int) -> float:
    """The chance that as many tosses of a fair coin split at least as unevenly as these."""
    tosses = heads + tails
    ways = 1  # to get exactly `count` heads
    ways_in_one_tail = 0
    for count in range(min(heads, tails) + 1):
        ways_in_one_tail += ways
        ways = ways * (tosses - count) // (count + 1)
    all_ways: int = 2**tosses
    return min(1.0, 2 * ways_in_one_tail / all_ways)


class Page(NamedTuple):
    """What a league shows, whether as text or as HTML."""

    heading: str
    table: list[list[str]]  # the columns' titles, and then a row for each bot, the best first
    notes: list[str]  # the sentences below the table


@dataclass(repr=False)
class League:
    """The results that `league` returns. Games are numbered from 0."""

    _board: tuple[int, int, int]  # rows, cols and mines
    _seeds: range  # for each game, the seed of its board
    _results: dict[str, list[Result]]  # for each bot's name

    @property
    def wins(self) -> dict[str, int]:
        """How many games each bot won."""
        return {
            name: sum(game.ending == "won" for game in games)
            for name, games in self._results.items()
        }

    def losses(self, name: str) -> dict[str, list[int]]:
        """The numbers of the games that a bot lost, sorted by why."""
        games = self._games_of(name)
        losses = {}
        for ending in LOSSES:
            numbers = [number for number, game in enumerate(games) if game.ending == ending]
            if numbers or ending in USUAL_LOSSES:
                losses[ending] = numbers
        return losses

    def compare(self, first: str, second: str) -> str:
        """Whether two bots differ by more than luck. Only boards that just one won can tell."""
        first_won = [game.ending == "won" for game in self._games_of(first)]
        second_won = [game.ending == "won" for game in self._games_of(second)]
        tally = Counter(zip(first_won, second_won))
        both = tally[True, True]
        only_first = tally[True, False]
        only_second = tally[False, True]
        if only_first == only_second == 0:
            boards = "the same boards" if both else "no boards"
            return f"{first} and {second} won {boards}."

        p_value = sign_test(only_first, only_second)
        meaning = "That is more than luck" if p_value < SIGNIFICANT else "That could be luck"
        odds = "p < 0.001" if p_value < 0.001 else f"p = {p_value:.2g}"
        return (
            f"Boards won by {first} and not {second}: {only_first:,}. "
            f"The other way: {only_second:,}. {meaning} ({odds})."
        )

    def replay(self, name: str, game: int, *, size: int = CELL_SIZE) -> "Replay":
        """One of a bot's games, move by move. The last step says why it ended."""
        from mineview.pictures.panel import Panel
        from mineview.widgets import replays, tracks

        number = require.whole_number(game, "game", least=0, most=len(self._seeds) - 1)
        result = self._games_of(name)[number]
        replayed = Game.new(*self._board, seed=self._seeds[number])
        before = symbols_of(replayed)
        start = Panel(before, f"{name}, game {number}")

        steps = []
        for count, cell in enumerate(result.moves, 1):
            replayed.reveal(*cell)
            after = symbols_of(replayed)
            changes = tracks.changes(before, after)
            steps.append(tracks.Step(cell, changes, f"It reveals {cell}.", f"move {count}"))
            before = after
        if result.ending in FOULS:  # A foul reveals nothing, so it needs a step of its own.
            steps.append(tracks.Step(None, [], "", f"move {len(result.moves) + 1}"))

        last_step = steps[-1]
        last_step.caption = result.reason.replace("`", "")
        last_step.tally += f": {result.ending}"
        return replays.Replay(tracks.Track(start, steps), size=size)

    def _games_of(self, name: str) -> list[Result]:
        if name not in self._results:
            names = ", ".join(map(repr, self._results))
            raise ValueError(f"There is no bot called {name!r} here, only {names}.")
        return self._results[name]

    def _page(self) -> Page:
        rows, cols, mines = self._board
        heading = f"Games: {len(self._seeds):,}, on {rows}×{cols}. Mines: {mines:,}."
        wins = self.wins
        ranked = sorted(wins, key=lambda name: -wins[name])
        notes = [self.compare(better, worse) for better, worse in pairwise(ranked)]
        for name in ranked:
            notes += self._first_fouls(name)
        return Page(heading, self._table(ranked), notes)

    def _table(self, names: list[str]) -> list[list[str]]:
        """A row of titles, and a row for each of these bots."""
        games = len(self._seeds)
        wins = self.wins
        losses = {name: self.losses(name) for name in names}
        listed = set().union(*losses.values())
        endings = [ending for ending in LOSSES if ending in listed]

        table = [["bot", "won", "rate", "95% interval", *endings]]
        for name in names:
            won = wins[name]
            low, high = interval(won, games)
            row = [name, f"{won:,}", f"{won / games:.1%}", f"{low:.1%} to {high:.1%}"]
            for ending in endings:
                lost = len(losses[name].get(ending, []))
                row.append(f"{lost:,}")
            table.append(row)
        return table

    def _first_fouls(self, name: str) -> list[str]:
        """For each kind of foul that a bot made, a sentence on the first such game."""
        losses = self.losses(name)
        notes = []
        for foul in FOULS:
            if foul in losses:
                number = losses[foul][0]
                notes.append(f"{name}, game {number}: {self._results[name][number].reason}")
        return notes

    def __repr__(self) -> str:
        page = self._page()
        name_width, *widths = [max(map(len, column)) for column in zip(*page.table)]
        lines = []
        for name, *figures in page.table:
            aligned = [figure.rjust(width) for figure, width in zip(figures, widths)]
            lines.append("  ".join([name.ljust(name_width), *aligned]))
        return "\n".join([page.heading, *lines, *page.notes])

    def _repr_html_(self) -> str:
        page = self._page()
        titles, *rows = page.table
        head = html_row(titles, "th")
        body = "".join(html_row(row, "td") for row in rows)
        table = (
            f'<table style="margin-left: 0; font-size: 14px"><thead>{head}</thead>{body}</table>'
        )
        notes = "".join(f'<p style="margin-bottom: 4px">{prose(note)}</p>' for note in page.notes)
        heading = f"<p><b>{page.heading}</b></p>"
        return f'<div class="tex2jax_ignore mathjax_ignore">{heading}{table}{notes}</div>'


def html_row(texts: list[str], tag: str) -> str:
    """One row of an HTML table, whose cells have this tag."""
    cells = "".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in texts)
    return f"<tr>{cells}</tr>"
