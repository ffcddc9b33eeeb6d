"""Placement, counting and the cascade again, on whole NumPy arrays at a time.

mask   an array of booleans, with True for each mine.
stack  an array of boards, with the shape (boards, rows, cols).

A Board can stand for its mask or its numbers. With no neighborhood, it uses its own, and an array
uses EIGHT.
"""

import math
import reprlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from minelib import require, slips
from minelib.board import Board
from minelib.grid import MINE, Neighborhood, neighborhood_for

__all__ = ["cascade", "count_mines", "min_clicks", "place_mines"]

Mask = NDArray[np.bool_]

BATCH = 250_000  # cells to work on at once: few enough to stay in the processor's cache
MOST_ARRAY_CELLS = 1_000_000_000  # A mask takes a byte for each, and the work on it several more.
MOST_DIMENSIONS = 64  # NumPy's own limit


@slips.example("arrays.place_mines(9, 9, 10, np.random.default_rng(1))")
def place_mines(
    rows: int, cols: int, mines: int, rng: np.random.Generator, boards: int | None = None
) -> Mask:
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
        raise TypeError(
            "rng must be a NumPy generator, such as np.random.default_rng(1), "
            f"not {reprlib.repr(rng)}."
        )
    cells = rows * cols
    wanted = min(mines, cells - mines)  # On a crowded board, choose the clear cells instead.
    chosen: Mask
    if boards is None:
        chosen = choose(wanted, cells, rng).reshape(rows, cols)
    else:
        boards = require.whole_number(boards, "boards", least=0)
        require_few_cells([boards, rows, cols])
        chosen = choose_on_each(boards, wanted, cells, rng).reshape(boards, rows, cols)
    return chosen if wanted == mines else ~chosen


def choose(wanted: int, cells: int, rng: np.random.Generator) -> Mask:
    """One long row of cells, of which so many are True."""
    chosen = np.zeros(cells, bool)
    missing = wanted
    while missing:
        chosen[rng.integers(cells, size=missing)] = True
        missing = wanted - int(np.count_nonzero(chosen))
    return chosen


def choose_on_each(boards: int, wanted: int, cells: int, rng: np.random.Generator) -> Mask:
    """`choose`, for many boards at once."""
    chosen = np.zeros((boards, cells), bool)
    unfinished = np.arange(boards)
    missing = np.full(boards, wanted)  # from each unfinished board
    while len(unfinished):
        starts = np.repeat(unfinished * cells, missing)  # for each pick, where its board begins
        chosen.ravel()[starts + rng.integers(cells, size=len(starts))] = True
        missing = wanted - chosen[unfinished].sum(axis=1, dtype=np.int32)
        unfinished = unfinished[missing > 0]
        missing = missing[missing > 0]
    return chosen


def count_mines(mask: ArrayLike, neighborhood: Neighborhood | None = None) -> NDArray[np.uint8]:
    """The numbers for a mask or a stack, with 9 for a mine.

    >>> count_mines([[True, False, False]]).tolist()
    [[9, 1, 0]]
    """
    mines = as_mask(mask, "mask")
    neighborhood = neighborhood_for(mask, neighborhood)
    sums = neighbor_sums(mines, require.small_neighborhood(neighborhood))
    numbers: NDArray[np.uint8] = mines.view(np.uint8) * np.uint8(MINE)  # 9 or 0
    np.maximum(numbers, sums, out=numbers)
    return numbers


def cascade(
    numbers: ArrayLike, row: int, col: int, neighborhood: Neighborhood | None = None
) -> Mask:
    """True for each cell that a click uncovers: the connected zeros, and their neighbors.

    >>> cascade([[0, 1, 9, 1]], 0, 0).tolist()
    [[True, True, False, False]]
    """
    grid = as_array(numbers)
    neighborhood = neighborhood_for(numbers, neighborhood)
    if grid.ndim != 2 or grid.dtype.kind not in "iu":
        raise ValueError(
            "numbers must be one grid of ints, "
            f"but it has shape {grid.shape} and type {grid.dtype}.{slips.advice_on(numbers)}"
        )
    click = require.cell((row, col), require.sides(grid.shape))
    if grid[click] != 0:
        alone = np.zeros(grid.shape, bool)
        alone[click] = True
        return alone
    labels = label(grid == 0, neighborhood)
    opening = labels == labels[click]
    seen: Mask = opening | (neighbor_sums(opening, neighborhood) > 0)
    mines_hit = seen & (grid == MINE)
    if len(neighborhood) < MINE and mines_hit.any():  # With more steps, a 9 may be a count.
        first = tuple(np.argwhere(mines_hit)[0].tolist())
        raise ValueError(
            f"A 0 touches the mine at {first}. "
            "Cascade with the same neighborhood that the numbers were counted with."
        )
    return seen


def min_clicks(masks: ArrayLike, neighborhood: Neighborhood | None = None) -> NDArray[np.int64]:
    """The fewest clicks that clear each board of a stack, known as its 3BV.

    That is one click for each opening, and one for each clear cell that no opening uncovers.

    >>> min_clicks([[[0, 1, 0, 0]], [[1, 0, 0, 0]]]).tolist()
    [2, 1]
    """
    mines = as_mask(masks, "masks")
    neighborhood = neighborhood_for(masks, neighborhood)
    rows, cols = mines.shape[-2:]
    stack = mines.reshape(-1, rows, cols)
    clicks = np.empty(len(stack), np.int64)
    step = max(1, BATCH // (rows * cols))
    for start in range(0, len(stack), step):
        batch = slice(start, start + step)
        clicks[batch] = clicks_to_clear(stack[batch], neighborhood)
    return clicks.reshape(mines.shape[:-2])


def clicks_to_clear(stack: Mask, neighborhood: Neighborhood) -> Any:
    clear = ~stack
    zeros = clear & (neighbor_sums(stack, neighborhood) == 0)
    lonely = clear & ~zeros & (neighbor_sums(zeros, neighborhood) == 0)
    # Labels rise through the stack, so a board's openings are the rise in the highest so far.
    highest = label(zeros, neighborhood).max(axis=(1, 2))
    openings = np.diff(np.maximum.accumulate(highest), prepend=0)
    return openings + lonely.sum(axis=(1, 2), dtype=np.int32)


def require_few_cells(lengths: list[int]) -> None:
    if math.prod(lengths) > MOST_ARRAY_CELLS:
        size = "×".join(f"{length:,}" for length in lengths)
        raise ValueError(
            f"An array may have at most {MOST_ARRAY_CELLS:,} cells, "
            f"and {size} has {math.prod(lengths):,}. "
            "Work on smaller boards, or on fewer at a time."
        )


def as_array(value: Any) -> NDArray[Any]:
    """An array, measured before it is made: a short list can hold the same long row many times."""
    lengths: list[int] = []
    first = value
    while isinstance(first, list | tuple | range) and first and len(lengths) < MOST_DIMENSIONS:
        lengths.append(len(first))
        first = first[0]
    require_few_cells([*lengths, *getattr(first, "shape", ())])
    return np.asarray(value)


def as_mask(value: ArrayLike, name: str) -> Mask:
    array = as_array(value)
    if isinstance(value, Board):
        array = array == MINE
    if array.ndim not in (2, 3) or 0 in array.shape[-2:]:
        raise ValueError(
            f"{name} must have the shape (rows, cols) or (boards, rows, cols), "
            f"but it has {array.shape}.{slips.advice_on(value)}"
        )
    if array.dtype != bool:
        is_numeric = array.dtype.kind in "iuf"
        if not (is_numeric and np.isin(array, (0, 1)).all()):
            raise ValueError(
                f"{name} must hold only True and False, or 1 and 0. "
                "For rows of 'm', use np.array(B) == 'm'. For numbers, use np.array(grid) == 9."
            )
    return array.astype(bool, copy=False)


def unrolled(mask: Mask, neighborhood: Neighborhood) -> tuple[Mask, list[int]]:
    """The boards with an empty margin below and to the right, and each forward step as a distance.

    The margin stops a step from wrapping, so the whole stack can be treated as one long row.
    """
    rows, cols = mask.shape[-2:]
    steps = [(dr, dc) for dr, dc in neighborhood if abs(dr) < rows and abs(dc) < cols]
    below = max((dr for dr, _ in steps), default=0)
    right = max((dc for _, dc in steps), default=0)
    padded = np.zeros((*mask.shape[:-2], rows + below, cols + right), bool)
    padded[..., :rows, :cols] = mask
    forward = [step for step in steps if step > (0, 0)]
    return padded, [dr * (cols + right) + dc for dr, dc in forward]


def without_margin(values: NDArray[Any], padded: Mask, mask: Mask) -> NDArray[Any]:
    """A value for each cell of the padded boards, cut back to the shape of the mask."""
    rows, cols = mask.shape[-2:]
    return values.reshape(padded.shape)[..., :rows, :cols]


def neighbor_sums(mask: Mask, neighborhood: Neighborhood) -> NDArray[np.uint8]:
    """For each cell, how many neighbors are True: the sum of one shifted copy for each step."""
    padded, distances = unrolled(mask, neighborhood)
    line = padded.ravel().view(np.uint8)
    sums = np.zeros_like(line)
    for distance in distances:  # a step, and its opposite
        sums[distance:] += line[:-distance]
        sums[:-distance] += line[distance:]
    return without_margin(sums, padded, mask)


def label(mask: Mask, neighborhood: Neighborhood) -> NDArray[Any]:
    """Number the connected groups of True cells from 1, in reading order. The others get 0."""
    padded, distances = unrolled(mask, neighborhood)
    has_short_steps = all(max(abs(dr), abs(dc)) == 1 for dr, dc in neighborhood)
    has_margin_below = padded.shape[-2] > mask.shape[-2]
    if has_short_steps and has_margin_below:
        labels = label_as_picture(padded, neighborhood)
    else:
        labels = label_as_graph(padded.ravel(), distances)
    return without_margin(labels, padded, mask)


def label_as_picture(padded: Mask, neighborhood: Neighborhood) -> Any:
    """The quick way, which takes only steps of one cell. The stack becomes one tall picture."""
    from scipy import ndimage  # SciPy is slow to load, so it waits until it is needed.

    touching = np.zeros((3, 3), bool)
    for dr, dc in (0, 0), *neighborhood:
        touching[1 + dr, 1 + dc] = True
    labels, _ = ndimage.label(padded.reshape(-1, padded.shape[-1]), touching)
    return labels


def label_as_graph(line: Mask, distances: list[int]) -> Any:
    """The general way: a node for each True cell, and an edge for each pair of neighbors."""
    from scipy import sparse

    node_at = np.cumsum(line) - 1
    nodes = node_at[-1] + 1
    pairs = [np.empty((2, 0), int)]
    for distance in distances:
        starts = np.flatnonzero(line[:-distance] & line[distance:])
        pairs.append(np.stack([node_at[starts], node_at[starts + distance]]))
    first, second = np.hstack(pairs)
    graph = sparse.coo_array((np.ones(len(first), bool), (first, second)), shape=(nodes, nodes))
    _, groups = sparse.csgraph.connected_components(graph, directed=False)
    labels = np.zeros(len(line), int)
    labels[line] = groups + 1
    return labels


def __dir__() -> list[str]:
    """The names that the Tab key offers."""
    return __all__
