"""Stepping through an algorithm: the widget, and the reading of what `replay` is given."""

import reprlib
from collections.abc import Iterable, Set
from dataclasses import replace
from itertools import islice
from typing import Any

from minelib import require, slips
from minelib.board import Board
from minelib.grid import Cell, Grid, Neighborhood, Shape, shape_of
from mineview.cell_shapes import cell_shape_of
from mineview.cell_symbols import CELL_SIZE
from mineview.colors import Colors, colored
from mineview.pictures.boards import BoardPicture
from mineview.pictures.panel import Panel
from mineview.pictures.picture import Picture, Together
from mineview.pictures.rows import Deck, Pile
from mineview.widgets import tracks
from mineview.widgets.frames import Frame, require_small
from mineview.widgets.grid_widget import GridWidget
from mineview.widgets.live import Live
from mineview.widgets.tracks import FrontierKind, Track

MOST_REPLAY_STEPS = 20_000
MOST_CELLS_IN_ALL = 1_000_000  # in all the grids of a sequence
SHORT_REPLAY = 20  # steps; it starts at the slowest speed
LONG_REPLAY = 150  # steps; a longer one starts at a fast speed

NOTHING_TO_REPLAY = (
    "Give replay the cells to step through, a list of grids, "
    "or a Board alone to watch the counting."
)


class Replay(Live):
    """Boards that step together. `a + b` puts two replays side by side, under the same controls."""

    def __init__(self, *boards: Track, size: int) -> None:
        self.tracks = boards
        self._length = max(len(track.steps) for track in boards)
        self._has_rows = any(track.row is not None for track in boards)
        super().__init__(GridWidget("replay", self._frame, size))

    def __add__(self, other: "Replay") -> "Replay":
        if not isinstance(other, Replay):
            return NotImplemented
        return Replay(*self.tracks, *other.tracks, size=max(self.grid.size, other.grid.size))

    def _frame(self) -> Frame:
        """The whole replay; see web/replay.js."""
        return {"tracks": [track.as_data() for track in self.tracks], "speed": self._speed()}

    def _speed(self) -> int:
        """The steps in a second, until the reader chooses otherwise."""
        if self._length <= SHORT_REPLAY:
            return 1
        if self._length > LONG_REPLAY:
            return 30
        return 2 if self._has_rows else 5

    def picture(self) -> Picture:
        """The replay paused halfway."""
        halfway = (self._length + 1) // 2
        if not self._has_rows:
            panels = [panel_after(track, halfway) for track in self.tracks]
            return BoardPicture(*panels, size=self.grid.size)

        pictures: list[Picture] = []
        for track in self.tracks:
            pictures.append(BoardPicture(panel_after(track, halfway), size=self.grid.size))
            row = row_after(track, halfway)
            if row is not None:
                pictures.append(row)
        return Together(*pictures)


def panel_after(track: Track, count: int) -> Panel:
    """A track's board after this many steps, with its frontier marked."""
    symbols = [list(row) for row in track.start.symbols]
    panel = replace(track.start, symbols=symbols)
    steps = track.steps[:count]
    marked: set[Cell] = set()
    for step in steps:
        for row, col, symbol in step.changes:
            symbols[row][col] = symbol
        marked.difference_update(step.left)
        marked.update(step.joined)

    if steps:
        last_step = steps[-1]
        title = track.start.title if track.start.title else "So far"
        panel.title = f"{title}: {last_step.tally}"
        panel.focus = last_step.cell
        if len(steps) == count:  # A shorter track has finished, and is reading nothing.
            marked.update(last_step.looks)
    panel.mark = sorted(marked)
    return panel


def row_after(track: Track, count: int) -> Deck | Pile | None:
    """The deck or pile beside a track's board after this many steps."""
    steps = track.steps[:count]
    if steps:
        return steps[-1].row
    return track.row


def replay(
    board: Board | Grid | Shape | Iterable[Grid],
    cells: Iterable[Cell] | None = None,
    *,
    swaps: Iterable[int] | None = None,
    frontiers: Iterable[Iterable[Cell]] | None = None,
    calls: Iterable[Iterable[Cell]] | None = None,
    captions: Iterable[str] | None = None,
    title: str = "",
    colors: Colors = None,
    neighborhood: Neighborhood | None = None,
    size: int = CELL_SIZE,
) -> Replay:
    """Step through an algorithm, forward and back.

    replay(board)                  counts a Board's neighbors, cell by cell
    replay(board_or_grid, cells)   uncovers the cells in order
    replay((rows, cols), picks)    puts a mine on each pick; a repeat is wasted
    replay((rows, cols), swaps=js) deals from a deck, swapping each position in turn with its pick
    replay(grids)                  shows one grid after another

    frontiers: for each step, the cells that are waiting after it.
        Lists are also drawn beside the board, in order.
    calls: for each step of a recursion, the cells whose calls are waiting for it,
        the first call first.
    captions: for each step, a line to show in place of the usual one.
    colors, neighborhood: as for `show`.
    size: the width of a cell in pixels; 60 suits a projector.

    >>> replay((1, 3), [(0, 0), (0, 0), (0, 2)])  # As text, it is paused halfway.
    So far: 2 picks: 1 mine, 1 wasted (1×3)
    * _ _
    in focus: (0, 0)
    """
    cells_and_swaps = cells is not None and swaps is not None
    frontiers_and_calls = frontiers is not None and calls is not None
    if cells_and_swaps or frontiers_and_calls:
        raise TypeError("Give replay either cells or swaps, and either frontiers or calls.")

    if swaps is not None:
        track = tracks.dealing(require.sides(board), in_order(swaps, "swaps"))
    elif cells is not None:
        track = track_of_cells(board, cells, colors)
    elif isinstance(board, Board):
        require_small(board.shape)
        track = tracks.counting(board)
    else:
        symbol_grids, paints = colored(grids_in(board), colors)
        track = tracks.changing(symbol_grids, paints)
    track.start.cell_shape = cell_shape_of(board, neighborhood)

    if frontiers is not None:
        add_waiting_cells(track, frontiers, "frontiers")
    if calls is not None:
        add_waiting_cells(track, calls, "calls")
    if captions is not None:
        add_captions(track, captions)
    track.start.title = require.label(title, "title")
    return Replay(track, size=size)


def track_of_cells(board: Any, cells: Iterable[Cell], colors: Colors) -> Track:
    """The track that uncovers these cells of a board or grid, or that puts mines on a shape."""
    if isinstance(board, Board):
        shape = board.shape
    elif is_shape(board):
        shape = require.sides(board)
    else:
        shape = require.rectangle(board, "board")
    require_small(shape)

    order = [require.cell(cell, shape) for cell in in_order(cells, "cells")]
    if is_shape(board):
        return tracks.placing(shape, order)
    [symbols], paints = colored([board], colors)
    return tracks.revealing(symbols, order, paints)


def is_shape(thing: Any) -> bool:
    """Whether this is meant as (rows, cols), and not as a grid with two rows."""
    if not isinstance(thing, tuple) or len(thing) != 2:
        return False
    return not hasattr(thing[0], "__len__")


def add_waiting_cells(track: Track, given: Iterable[Iterable[Cell]], name: str) -> None:
    """Check the argument of this name, "frontiers" or "calls", and add it to the track."""
    frontiers = in_order(given, name, len(track.steps))
    kind: FrontierKind
    if name == "calls":
        kind = "calls"
    elif any(isinstance(frontier, Set) for frontier in frontiers):
        kind = "set"
    else:
        kind = "list"
    shape = track.start.shape
    checked = (list(require.cells(frontier, "A frontier", shape)) for frontier in frontiers)
    tracks.add_frontiers(track, checked, kind)


def add_captions(track: Track, captions: Iterable[str]) -> None:
    """Put the user's captions in place of the usual ones."""
    texts = in_order(captions, "captions", len(track.steps))
    for step, text in zip(track.steps, texts):
        step.caption = require.label(text, "A caption")


def in_order(items: Any, name: str, length: int | None = None) -> list[Any]:
    """An argument that has an item for each step, as a list. It must have `length`, if given."""
    if isinstance(items, set | frozenset):
        raise TypeError(
            f"{name} is a set, which has no order to replay. "
            "Collect the cells in a list as they come."
        )
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise TypeError(
            f"{name} must be a list with an item for each step, but it is {reprlib.repr(items)}."
        )
    found = list(islice(items, MOST_REPLAY_STEPS + 1))
    if len(found) > MOST_REPLAY_STEPS:
        raise ValueError(f"A replay has at most {MOST_REPLAY_STEPS:,} steps, and {name} has more.")
    if length is not None and len(found) != length:
        raise ValueError(
            f"There are {length} steps, so {name} needs {length} items, but it has {len(found)}."
        )
    return found


def grids_in(sequence: Any) -> list[Grid]:
    """A copy of each grid, made as it comes, since a generator may go on to change it."""
    if not isinstance(sequence, Iterable):
        raise TypeError(NOTHING_TO_REPLAY + slips.advice_on(sequence))
    grids: list[Grid] = []
    for grid in require.few(sequence, "The sequence of grids", MOST_REPLAY_STEPS + 1):
        if not has_rows(grid):
            raise TypeError(NOTHING_TO_REPLAY)
        require_next_grid(grid, grids)
        grids.append([list(row) for row in grid])
    if not grids or is_row_of_letters(grids[0]):
        raise TypeError(NOTHING_TO_REPLAY)
    return grids


def has_rows(thing: Any) -> bool:
    """Whether this is a collection of collections, as a grid is."""
    if isinstance(thing, str) or not hasattr(thing, "__len__"):
        return False
    return all(hasattr(row, "__len__") for row in thing)


def is_row_of_letters(grid: Grid) -> bool:
    """Whether this "grid" is one row of a B, in which each letter has passed for a row."""
    first_row = grid[0]
    return len(first_row) == 1 and isinstance(first_row[0], str)


def require_next_grid(grid: Grid, earlier: list[Grid]) -> None:
    """Refuse a grid that cannot follow the earlier grids of a replay."""
    number = len(earlier)
    rows, cols = require.rectangle(grid, f"grid {number}")
    require_small((rows, cols))
    if earlier and (rows, cols) != shape_of(earlier[0]):
        raise ValueError(
            f"The grids must have one shape, and grid {number} is {rows}×{cols}, unlike the first."
        )
    if (number + 1) * rows * cols > MOST_CELLS_IN_ALL:
        raise ValueError(
            f"A replay's grids have at most {MOST_CELLS_IN_ALL:,} cells in all, "
            "and these have more."
        )
