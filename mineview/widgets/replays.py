"""Stepping through an algorithm."""

import reprlib
from collections.abc import Iterable, Set
from dataclasses import replace
from itertools import islice
from typing import Any

from minelib import require
from minelib.board import Board
from minelib.grid import Cell, Grid, Neighborhood, Shape, shape_of
from mineview.cell_shapes import cell_shape_of
from mineview.cell_symbols import CELL_SIZE
from mineview.colors import Colors, colored
from mineview.pictures.boards import BoardPicture
from mineview.pictures.panel import Panel
from mineview.pictures.picture import Picture, Together
from mineview.widgets import tracks
from mineview.widgets.frames import Frame, require_small
from mineview.widgets.grid_widget import GridWidget
from mineview.widgets.live import Live
from mineview.widgets.tracks import Step, Track

MOST_REPLAY_STEPS = 20_000
MOST_FILMED = 1_000_000  # cells, in all the grids of a sequence


class Replay(Live):
    """Boards that step together. `a + b` puts two replays side by side under one set of controls."""

    def __init__(self, *boards: Track, size: int) -> None:
        self._tracks = boards
        self._length = max(len(track.steps) for track in boards)
        super().__init__(GridWidget("replay", self._frame, size))

    def __add__(self, other: "Replay") -> "Replay":
        if not isinstance(other, Replay):
            return NotImplemented
        return Replay(*self._tracks, *other._tracks, size=max(self.grid.size, other.grid.size))

    def _frame(self) -> Frame:
        def data(step: Step | Track) -> dict[str, Any]:
            return {**(vars(step) if isinstance(step, Step) else {}), "row": step.row and vars(step.row)}

        boards = [{**t.start.as_data(), **data(t), "steps": list(map(data, t.steps))} for t in self._tracks]
        usual = 2 if any(track.row for track in self._tracks) else 5
        return {"tracks": boards, "speed": 1 if self._length <= 20 else usual if self._length <= 150 else 30}

    def picture(self) -> Picture:
        """The replay paused halfway."""
        count, size = (self._length + 1) // 2, self.grid.size
        if not any(track.row for track in self._tracks):
            return BoardPicture(*(paused(track, count) for track in self._tracks), size=size)
        pairs = (
            (BoardPicture(paused(t, count), size=size), t.steps[:count][-1].row if t.steps else t.row)
            for t in self._tracks
        )
        return Together(*(picture for pair in pairs for picture in pair if picture))


def paused(track: Track, count: int) -> Panel:
    panel = replace(track.start, symbols=[list(row) for row in track.start.symbols])
    frontier: set[Cell] = set()
    for step in track.steps[:count]:
        for row, col, symbol in step.changes:
            panel.symbols[row][col] = symbol
        frontier = frontier.difference(step.left).union(step.joined)
        panel.title, panel.focus = f"{track.start.title or 'So far'}: {step.tally}", step.cell
    panel.mark = sorted(frontier.union(*(step.looks for step in track.steps[count - 1 : count])))
    return panel


def in_order(items: Any, name: str, length: int | None = None) -> list[Any]:
    if isinstance(items, set | frozenset):
        raise TypeError(f"{name} is a set, which has no order to replay. Collect the cells in a list as they come.")
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise TypeError(f"{name} must be a list with an item for each step, but it is {reprlib.repr(items)}.")
    found = list(islice(items, MOST_REPLAY_STEPS + 1))
    if len(found) > MOST_REPLAY_STEPS:
        raise ValueError(f"A replay has at most {MOST_REPLAY_STEPS:,} steps, and {name} has more.")
    if length is not None and len(found) != length:
        raise ValueError(f"There are {length} steps, so {name} needs {length} items, but it has {len(found)}.")
    return found


def grids_in(sequence: Any) -> list[Grid]:
    """A copy of each grid, made as it comes, since a generator may go on to change it."""
    grids: list[Grid] = []
    for grid in require.few(sequence, "The sequence of grids", MOST_REPLAY_STEPS + 1):
        if isinstance(grid, str) or not hasattr(grid, "__len__") or not all(hasattr(row, "__len__") for row in grid):
            break
        rows, cols = require.rectangle(grid, f"grid {len(grids)}")
        require_small((rows, cols))
        if grids and (rows, cols) != shape_of(grids[0]):
            raise ValueError(
                f"The grids must have one shape, and grid {len(grids)} is {rows}×{cols}, unlike the first."
            )
        if (len(grids) + 1) * rows * cols > MOST_FILMED:
            raise ValueError(f"A replay's grids have at most {MOST_FILMED:,} cells in all, and these have more.")
        grids.append([list(row) for row in grid])
    else:
        if grids and (len(grids[0][0]) > 1 or not isinstance(grids[0][0][0], str)):  # not one B, read too deeply
            return grids
    raise TypeError("Give replay the cells to step through, a list of grids, or a Board alone to watch the counting.")


def track_for(board: Any, cells: Iterable[Cell] | None, colors: Colors) -> Track:
    is_shape = isinstance(board, tuple) and len(board) == 2 and not hasattr(board[0], "__len__")
    if cells is None and not isinstance(board, Board):
        return tracks.filming(*colored(grids_in(board), colors))
    if isinstance(board, Board):
        shape = board.shape
    else:
        shape = require.sides(board) if is_shape else require.rectangle(board, "board")
    require_small(shape)
    if cells is None:
        return tracks.counting(board)
    order = [require.cell(cell, shape) for cell in in_order(cells, "cells")]
    if is_shape:
        return tracks.placing(shape, order)
    [symbols], paints = colored([board], colors)
    return tracks.revealing(symbols, order, paints)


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

    frontiers: for each step, the cells that are waiting after it. Lists are also drawn beside the board, in order.
    calls: for each step of a recursion, the cells whose calls are waiting for it, the first call first.
    captions: for each step, a line to show in place of the usual one.
    colors, neighborhood: as for `show`.
    size: the width of a cell in pixels; 60 suits a projector.

    >>> replay((1, 3), [(0, 0), (0, 0), (0, 2)])  # As text, it is paused halfway.
    So far: 2 picks: 1 mine, 1 wasted (1×3)
    * _ _
    in focus: (0, 0)
    """
    if (swaps is not None and cells is not None) or (frontiers is not None and calls is not None):
        raise TypeError("Give replay either cells or swaps, and either frontiers or calls.")
    if swaps is None:
        track = track_for(board, cells, colors)
    else:
        track = tracks.dealing(require.sides(board), in_order(swaps, "swaps"))
    track.start.cell_shape, shape = cell_shape_of(board, neighborhood), track.start.shape
    for name, given in ("frontiers", frontiers), ("calls", calls):
        if given is not None:
            waiting = in_order(given, name, len(track.steps))
            kind = "calls" if name == "calls" else "set" if any(isinstance(w, Set) for w in waiting) else "list"
            tracks.add_frontiers(track, (list(require.cells(cells, "A frontier", shape)) for cells in waiting), kind)
    if captions is not None:
        for step, caption in zip(track.steps, in_order(captions, "captions", len(track.steps))):
            step.caption = require.label(caption, "A caption")
    track.start.title = require.label(title, "title")
    return Replay(track, size=size)
