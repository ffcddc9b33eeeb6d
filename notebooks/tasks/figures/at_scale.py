"""The figures of lesson 08, and our NumPy versions of placing and counting."""

from typing import Any

import numpy as np

from minelib import EIGHT, arrays, show
from minelib.display import plot, slider
from minelib.grid import MINE
from mineview.pictures.boards import BoardPicture
from mineview.pictures.picture import Picture
from mineview.widgets.sliders import Slider


def largest_opening(density: float) -> BoardPicture:
    """A 200×200 board with this density of mines, and the zeros of its largest opening marked."""
    from scipy import ndimage  # here, so that a check of an exercise needs no SciPy

    mask = np.random.default_rng(1).random((200, 200)) < density
    numbers: Any = arrays.count_mines(mask)
    labels, _ = ndimage.label(numbers == 0, np.ones((3, 3)))
    sizes = np.bincount(labels[labels > 0])
    cells: Any = np.argwhere(labels == sizes.argmax())
    return show(numbers, f"{density:.1%} mines", mark=cells, size=2)


def by_density() -> Slider:
    """The largest opening, under a slider for the density."""

    def draw(per_thousand: int) -> Picture:
        return largest_opening(per_thousand / 1000)

    return slider(draw, "Mines per 1,000 cells", range(60, 131, 5), start=90)


def neighbor_sums(mask: Any) -> Any:
    """For each cell, how many of its eight neighbors are True."""
    rows, cols = mask.shape
    padded = np.pad(mask, 1).astype(np.uint8)  # one byte for each cell
    shifted = []
    for dr, dc in EIGHT:
        top = 1 + dr
        left = 1 + dc
        shifted.append(padded[top : top + rows, left : left + cols])
    return sum(shifted)


def fast_place(rows: int, cols: int, mines: int, rng: np.random.Generator) -> Any:
    """A mask with this many mines, placed fairly."""
    mask = np.zeros(rows * cols, bool)
    mask[rng.choice(rows * cols, size=mines, replace=False)] = True
    return mask.reshape(rows, cols)


def fast_count(mask: Any) -> Any:
    """The numbers for a mask, with 9 for a mine."""
    return np.where(mask, MINE, neighbor_sums(mask))


def spread_of(clicks: Any) -> list[Picture | str]:
    """The fewest clicks that each of many expert boards needs, plotted against a bell curve."""
    from scipy import stats

    mean = clicks.mean()
    deviation = clicks.std()
    bell = stats.norm(mean, deviation)
    measured = {"3BV": {x: (clicks == x).sum() for x in range(100, 260, 3)}}
    theory = {"bell curve": {x: len(clicks) * bell.pdf(x) for x in range(100, 260)}}
    title = f"An expert board needs about {mean:.0f} clicks, give or take {deviation:.0f}"
    y_label = f"boards, out of {len(clicks):,}"
    return [
        plot(title, "3BV: fewest clicks", y_label, measured=measured, theory=theory),
        f"The mean is {mean:.1f}, and the boards range from {clicks.min()} to {clicks.max()}.",
    ]


def threshold(curves: dict[int, dict[float, float]]) -> list[Picture | str]:
    """For each side of a board, how often an opening spans the board at each density."""
    measured = {f"{side}×{side}": curve for side, curve in curves.items()}
    title = "On a large board, spanning stops abruptly near 9.5% mines"
    return [
        plot(title, "density of mines (%)", "boards spanned (%)", measured=measured, cursor=9.5),
        "The larger the board, the steeper the fall, and the curves cross near 9.5%. On an endless "
        "board it would be a cliff. A sudden change like this is called a phase transition. We "
        "drew no theory here because we have no formula: the threshold is something that we "
        "measured.",
    ]
