"""Placement, counting and the cascade again, on whole NumPy arrays at a time.

A mask is an array of booleans with True for each mine. A stack is an array of boards: (boards, rows, cols).
"""

import math
import reprlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from minelib import require
from minelib.grid import EIGHT, MINE, Neighborhood

__all__ = ["cascade", "count_mines", "min_clicks", "place_mines"]

Mask = NDArray[np.bool_]

BATCH = 250_000  # cells to work on at once: few enough to stay in the processor's cache
MOST_ARRAY_CELLS = 1_000_000_000  # A mask takes a byte for each, and the work on it several more.


def place_mines(rows: int, cols: int, mines: int, rng: np.random.Generator, boards: int | None = None) -> Mask:
    """A mask on which every layout is equally likely, or a stack of that many.

    This is retry in bulk: pick a cell for every mine that is still missing, and count again.

    >>> import numpy as np
    >>> stack = place_mines(16, 30, 99, np.random.default_rng(1), boards=3)
    >>> stack.shape, stack.sum(axis=(1, 2)).tolist()
    ((3, 16, 30), [99, 99, 99])
    """
    rows, cols = require.sides((rows, cols))
    mines = require.room(mines, (rows, cols))
    require_few_cells([rows, cols])
    if not isinstance(rng, np.random.Generator):
        raise TypeError(f"rng must be a NumPy generator, such as np.random.default_rng(1), not {reprlib.repr(rng)}.")
    cells = rows * cols
    wanted = min(mines, cells - mines)  # On a crowded board, choose the clear cells instead.
    if boards is None:
        chosen = np.zeros(cells, bool)
        while missing := wanted - np.count_nonzero(chosen):
            chosen[rng.integers(cells, size=missing)] = True
    else:
        boards = require.whole_number(boards, "boards", least=0)
        require_few_cells([boards, rows, cols])
        chosen = np.zeros((boards, cells), bool)
        short, lacking = np.arange(boards), np.full(boards, wanted)
        while len(short):
            starts = np.repeat(short * cells, lacking)
            chosen.ravel()[starts + rng.integers(cells, size=len(starts))] = True
            lacking = wanted - chosen[short].sum(axis=1, dtype=np.int32)
            short, lacking = short[lacking > 0], lacking[lacking > 0]
    return (chosen if wanted == mines else ~chosen).reshape(*chosen.shape[:-1], rows, cols)


def count_mines(mask: ArrayLike, neighborhood: Neighborhood = EIGHT) -> NDArray[np.uint8]:
    """The numbers for a mask or a stack, with 9 for a mine.

    >>> count_mines([[True, False, False]]).tolist()
    [[9, 1, 0]]
    """
    mines = as_mask(mask, "mask")
    numbers: NDArray[np.uint8] = mines.view(np.uint8) * np.uint8(MINE)
    np.maximum(numbers, neighbor_sums(mines, require.neighborhood(neighborhood)), out=numbers)
    return numbers


def cascade(numbers: ArrayLike, row: int, col: int, neighborhood: Neighborhood = EIGHT) -> Mask:
    """True for each cell that a click uncovers: the connected zeros, and their neighbors.

    >>> cascade([[0, 1, 9, 1]], 0, 0).tolist()
    [[True, True, False, False]]
    """
    grid, neighborhood = as_array(numbers), require.neighborhood(neighborhood)
    if grid.ndim != 2 or grid.dtype.kind not in "iu":
        raise ValueError(f"numbers must be one grid of ints, but it has shape {grid.shape} and type {grid.dtype}.")
    click = require.cell((row, col), require.sides(grid.shape))
    if grid[click] != 0:
        alone = np.zeros(grid.shape, bool)
        alone[click] = True
        return alone
    labels = label(grid == 0, neighborhood)
    opening = labels == labels[click]
    seen: Mask = opening | (neighbor_sums(opening, neighborhood) > 0)
    if (hit := seen & (grid == MINE)).any():
        raise ValueError(
            f"A 0 touches the mine at {tuple(np.argwhere(hit)[0].tolist())}. "
            "Cascade with the same neighborhood that the numbers were counted with."
        )
    return seen


def min_clicks(masks: ArrayLike, neighborhood: Neighborhood = EIGHT) -> NDArray[np.int64]:
    """The fewest clicks that clear each board of a stack, known as its 3BV.

    That is one click for each opening, and one for each clear cell that no opening uncovers.

    >>> min_clicks([[[0, 1, 0, 0]], [[1, 0, 0, 0]]]).tolist()
    [2, 1]
    """
    mines, neighborhood = as_mask(masks, "masks"), require.neighborhood(neighborhood)
    stack = mines.reshape(-1, *mines.shape[-2:])
    clicks = np.empty(len(stack), np.int64)
    step = max(1, BATCH // (stack.shape[1] * stack.shape[2]))
    for start in range(0, len(stack), step):
        batch = stack[start : start + step]
        zeros = ~batch & (neighbor_sums(batch, neighborhood) == 0)
        lonely = ~batch & ~zeros & (neighbor_sums(zeros, neighborhood) == 0)
        # Labels rise through the stack, so a board has as many openings as the highest label so far goes up by.
        highest = np.maximum.accumulate(label(zeros, neighborhood).max(axis=(1, 2)))
        clicks[start : start + step] = np.diff(highest, prepend=0) + lonely.sum(axis=(1, 2), dtype=np.int32)
    return clicks.reshape(mines.shape[:-2])


def require_few_cells(lengths: list[int]) -> None:
    if math.prod(lengths) > MOST_ARRAY_CELLS:
        size = "×".join(f"{length:,}" for length in lengths)
        raise ValueError(
            f"An array may have at most {MOST_ARRAY_CELLS:,} cells, and {size} has {math.prod(lengths):,}. "
            "Work on smaller boards, or on fewer at a time."
        )


def as_array(value: Any) -> NDArray[Any]:
    """An array, measured before it is made: a short list can hold the same long row many times."""
    lengths: list[int] = []
    first = value
    while isinstance(first, list | tuple | range) and first and len(lengths) < 64:
        lengths.append(len(first))
        first = first[0]
    require_few_cells([*lengths, *getattr(first, "shape", ())])
    return np.asarray(value)


def as_mask(value: ArrayLike, name: str) -> Mask:
    array = as_array(value)
    if array.ndim not in (2, 3) or 0 in array.shape[-2:]:
        raise ValueError(f"{name} must have the shape (rows, cols) or (boards, rows, cols), but it has {array.shape}.")
    if array.dtype != bool and (array.dtype.kind not in "iuf" or not np.isin(array, (0, 1)).all()):
        raise ValueError(f"{name} must hold only True and False, or 1 and 0. For rows of 'm', use np.array(B) == 'm'.")
    return array.astype(bool, copy=False)


def unrolled(mask: Mask, neighborhood: Neighborhood) -> tuple[Mask, list[int]]:
    """The boards with an empty margin below and to the right, and each step as a distance in reading order.

    The margin stops a step from wrapping, so the whole stack can be treated as one long row.
    """
    rows, cols = mask.shape[-2:]
    steps = [(dr, dc) for dr, dc in neighborhood if abs(dr) < rows and abs(dc) < cols]
    below, right = max((dr for dr, _ in steps), default=0), max((dc for _, dc in steps), default=0)
    padded = np.zeros((*mask.shape[:-2], rows + below, cols + right), bool)
    padded[..., :rows, :cols] = mask
    return padded, [dr * (cols + right) + dc for dr, dc in steps if (dr, dc) > (0, 0)]


def neighbor_sums(mask: Mask, neighborhood: Neighborhood) -> NDArray[np.uint8]:
    """For each cell, how many of its neighbors are True: the sum of one shifted copy for each step."""
    padded, distances = unrolled(mask, neighborhood)
    line = padded.ravel().view(np.uint8)
    sums = np.zeros_like(line)
    for distance in distances:  # a step, and its opposite
        sums[distance:] += line[:-distance]
        sums[:-distance] += line[distance:]
    return sums.reshape(padded.shape)[..., : mask.shape[-2], : mask.shape[-1]]


def label(mask: Mask, neighborhood: Neighborhood) -> NDArray[Any]:
    """Number the connected groups of True cells from 1, in reading order. Every other cell gets 0."""
    from scipy import ndimage, sparse  # Only this function needs SciPy, which is slow to load.

    padded, distances = unrolled(mask, neighborhood)
    if all(max(abs(dr), abs(dc)) == 1 for dr, dc in neighborhood) and padded.shape[-2] > mask.shape[-2]:
        structure = [[(dr, dc) in (*neighborhood, (0, 0)) for dc in (-1, 0, 1)] for dr in (-1, 0, 1)]
        labels = ndimage.label(padded.reshape(-1, padded.shape[-1]), structure)[0]
    else:  # ndimage takes only steps of one cell, so make a graph with an edge for each pair of neighbors.
        line = padded.ravel()
        nodes = np.cumsum(line) - 1
        starts = [np.flatnonzero(line[:-distance] & line[distance:]) for distance in distances]
        edges = np.hstack([np.empty((2, 0), int), *([nodes[s], nodes[s + d]] for s, d in zip(starts, distances))])
        graph = sparse.coo_array((np.ones(edges.shape[1], bool), tuple(edges)), shape=(nodes[-1] + 1,) * 2)
        labels = np.zeros(len(line), int)
        labels[line] = sparse.csgraph.connected_components(graph, directed=False)[1] + 1
    return np.reshape(labels, padded.shape)[..., : mask.shape[-2], : mask.shape[-1]]
