"""A league's results: who won how often, whether that is more than luck, and each game to watch again."""

import html
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, get_args

from minelib import require
from minelib.game import Game
from minetutor.bots.referee import Ending, Result
from mineview.cell_symbols import CELL_SIZE, symbols_of
from mineview.pictures.picture import prose

if TYPE_CHECKING:
    from mineview.widgets.replays import Replay

LOSSES = get_args(Ending)[1:]
USUAL, FOULS = LOSSES[:2], LOSSES[3:]
Z, SURPRISING = 1.96, 0.05  # for a 95% interval, and the p-value that goes with it


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval. Unlike the usual one, it does not claim certainty after no wins or no losses."""
    middle = (wins + Z**2 / 2) / (games + Z**2)
    margin = Z * (wins * (games - wins) / games + Z**2 / 4) ** 0.5 / (games + Z**2)
    return max(0.0, middle - margin), min(1.0, middle + margin)


def sign_test(a: int, b: int) -> float:
    """The chance that a + b tosses of a fair coin split at least as unevenly as a to b."""
    ways, total = 1, 0
    for heads in range(min(a, b) + 1):
        total += ways
        ways = ways * (a + b - heads) // (heads + 1)
    return min(1.0, 2 * total / (1 << a + b))


@dataclass(repr=False)
class League:
    """See `league`. Games are numbered from 0."""

    _board: tuple[int, int, int]  # rows, cols and mines
    _seeds: range
    _results: dict[str, list[Result]]

    @property
    def wins(self) -> dict[str, int]:
        """How many games each bot won."""
        return {name: sum(game.ending == "won" for game in games) for name, games in self._results.items()}

    def losses(self, name: str) -> dict[str, list[int]]:
        """The numbers of the games that a bot lost, sorted by why."""
        games = self._games_of(name)
        found = {ending: [n for n, game in enumerate(games) if game.ending == ending] for ending in LOSSES}
        return {ending: numbers for ending, numbers in found.items() if numbers or ending in USUAL}

    def compare(self, first: str, second: str) -> str:
        """Whether two bots differ by more than luck. Only the boards that just one of them won can tell."""
        pairs = zip(self._games_of(first), self._games_of(second))
        tally = Counter((a.ending == "won", b.ending == "won") for a, b in pairs)
        only_first, only_second = tally[True, False], tally[False, True]
        if only_first == only_second == 0:
            return f"{first} and {second} won {'the same boards' if tally[True, True] else 'no boards'}."
        p = sign_test(only_first, only_second)
        meaning = "That is more than luck" if p < SURPRISING else "That could be luck"
        odds = "p < 0.001" if p < 0.001 else f"p = {p:.2g}"
        counts = f"Boards won by {first} and not {second}: {only_first:,}. The other way: {only_second:,}."
        return f"{counts} {meaning} ({odds})."

    def replay(self, name: str, game: int, *, size: int = CELL_SIZE) -> "Replay":
        """One of a bot's games, move by move. The last step says why it ended."""
        from mineview.pictures.panel import Panel
        from mineview.widgets import replays, tracks

        number = require.whole_number(game, "game", least=0, most=len(self._seeds) - 1)
        result, board = self._games_of(name)[number], Game.new(*self._board, seed=self._seeds[number])
        track = tracks.Track(Panel(before := symbols_of(board), f"{name}, game {number}"), [])
        for count, cell in enumerate(result.moves, 1):
            board.reveal(*cell)
            changes = tracks.changes(before, before := symbols_of(board))
            track.steps.append(tracks.Step(cell, changes, f"It reveals {cell}.", f"move {count}"))
        if result.ending in FOULS:
            track.steps.append(tracks.Step(None, [], "", f"move {len(result.moves) + 1}"))
        track.steps[-1].caption = result.reason.replace("`", "")
        track.steps[-1].tally += f": {result.ending}"
        return replays.Replay(track, size=size)

    def _games_of(self, name: str) -> list[Result]:
        if name not in self._results:
            raise ValueError(f"There is no bot called {name!r} here, only {', '.join(map(repr, self._results))}.")
        return self._results[name]

    def _page(self) -> tuple[str, list[list[str]], list[str]]:
        """A heading, a table with the best bot first, and the sentences below it."""
        games, wins, losses = len(self._seeds), self.wins, {name: self.losses(name) for name in self._results}
        ranked = sorted(wins, key=lambda name: -wins[name])
        endings = [ending for ending in LOSSES if any(ending in lost for lost in losses.values())]
        table = [["bot", "won", "rate", "95% interval", *endings]]
        notes = [self.compare(*pair) for pair in pairwise(ranked)]
        for name in ranked:
            rates = f"{wins[name] / games:.1%}", "{:.1%} to {:.1%}".format(*interval(wins[name], games))
            table.append([name, f"{wins[name]:,}", *rates, *(f"{len(losses[name].get(e, [])):,}" for e in endings)])
            firsts = [losses[name][foul][0] for foul in FOULS if foul in losses[name]]
            notes += [f"{name}, game {n}: {self._results[name][n].reason}" for n in firsts]
        rows, cols, mines = self._board
        return f"Games: {games:,}, on {rows}×{cols}. Mines: {mines:,}.", table, notes

    def __repr__(self) -> str:
        heading, table, notes = self._page()
        first, *widths = (max(map(len, column)) for column in zip(*table))
        lines = ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in table]
        return "\n".join([heading, *lines, *notes])

    def _repr_html_(self) -> str:
        heading, table, notes = self._page()
        head, *rows = (
            "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in row) + "</tr>"
            for tag, row in zip(["th", *["td"] * len(table)], table)
        )
        body = f'<table style="margin-left: 0; font-size: 14px"><thead>{head}</thead>{"".join(rows)}</table>'
        below = "".join(f'<p style="margin-bottom: 4px">{prose(note)}</p>' for note in notes)
        return f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{heading}</b></p>{body}{below}</div>'
