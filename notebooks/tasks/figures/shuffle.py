"""The diagrams of lesson 03b."""

from random import Random

from minelib import replay
from minelib.grid import Cell
from mineview.pictures.picture import FAINT_INK, Picture
from mineview.pictures.rows import DEALT, box, drawing, text
from mineview.pictures.svg import OPEN
from mineview.widgets.replays import Replay

from ..shuffle import shuffle_mines

Picks = tuple[int, ...]

TREE_CARDS = 3
TREE_SWAPS = TREE_CARDS - 1


class Tree(Picture):
    """Each deck of three cards that Fisher–Yates can reach, by the picks that lead to it."""

    def __init__(self) -> None:
        self.decks: dict[Picks, list[int]] = {(): list(range(TREE_CARDS))}
        for i in range(TREE_SWAPS):
            parents = [picks for picks in self.decks if len(picks) == i]
            for picks in parents:
                for j in range(i, TREE_CARDS):
                    deck = list(self.decks[picks])
                    deck[i], deck[j] = deck[j], deck[i]
                    self.decks[(*picks, j)] = deck

    def __repr__(self) -> str:
        ends = []
        for picks, deck in self.decks.items():
            if len(picks) == TREE_SWAPS:
                ends.append(f"picks {picks} give {deck}")
        return "The tree of picks for three cards: " + "; ".join(ends)

    def html(self) -> str:
        parts = [text(121, 48, "i = 0: 3 picks"), text(271, 48, "i = 1: 2 picks")]
        for picks in self.decks:
            parts += self._cards(picks)
            if picks:
                parts += self._branch(picks)
        title = "Six equally likely paths, and one for each order"
        return drawing(repr(self), title, 392, 324, parts)

    def _middle(self, picks: Picks) -> tuple[int, float]:
        """The (x, y) of a deck's middle, in pixels.

        The six last decks are on lines 0 to 5, and any other is halfway between its children.
        """
        if not picks:
            line = 2.5
        elif len(picks) == 1:
            line = 2 * picks[0] + 0.5
        else:
            first, second = picks
            line = 2 * first + second - 1
        return 46 + 150 * len(picks), 78 + 44 * line

    def _cards(self, picks: Picks) -> list[str]:
        """The SVG of one deck, with the cards that are settled in color."""
        x, y = self._middle(picks)
        parts = []
        for position, card in enumerate(self.decks[picks]):
            is_settled = position < len(picks) or len(picks) == TREE_SWAPS
            left = x - 37 + 25 * position
            parts.append(box(left, y - 15, 23, 30, DEALT if is_settled else OPEN))
            parts.append(text(left + 11.5, y + 5, str(card)))
        return parts

    def _branch(self, picks: Picks) -> list[str]:
        """The SVG of the line that leads to a deck, labeled with the last pick."""
        x, y = self._middle(picks)
        parent_x, parent_y = self._middle(picks[:-1])
        label_y = (y + parent_y) / 2
        return [
            f'<path d="M{parent_x + 40} {parent_y}L{x - 41} {y}" stroke="{FAINT_INK}"/>',
            box(x - 93, label_y - 9, 36, 17, "white"),
            text(x - 75, label_y + 4, f"j = {picks[-1]}"),
        ]


tree_of_picks = Tree


def side_by_side() -> Replay:
    """Replays of retry and of the partial shuffle, each putting 20 mines in 24 cells."""
    rows, cols, mines = 4, 6, 20
    rng = Random(1)
    picks: list[Cell] = []
    while len(set(picks)) < mines:
        picks.append(divmod(rng.randrange(rows * cols), cols))
    dealt = shuffle_mines(rows, cols, mines, Random(1))
    return replay((rows, cols), picks, title="Retry") + replay((rows, cols), dealt, title="Shuffle")
