"""Lesson 08."""

from typing import Any

import numpy as np
from scipy import ndimage, stats

from minelib import EIGHT, arrays, show
from minelib.display import plot, slider
from mineview.pictures.boards import BoardPicture
from mineview.pictures.picture import Picture


def largest_opening(density: float) -> BoardPicture:
    numbers: Any = arrays.count_mines(np.random.default_rng(1).random((200, 200)) < density)
    labels, _ = ndimage.label(numbers == 0, np.ones((3, 3)))
    cells: Any = np.argwhere(labels == np.bincount(labels[labels > 0]).argmax())
    return show(numbers, f"{density:.1%} mines", mark=cells, size=2)


def by_density() -> Any:
    return slider(lambda n: largest_opening(n / 1000), "Mines per 1,000 cells", range(60, 131, 5), start=90)


def neighbor_sums(mask: Any) -> Any:
    """For each cell, how many of its eight neighbors are True."""
    (rows, cols), padded = mask.shape, np.pad(mask, 1).astype(np.uint8)  # one byte for each cell
    return sum(padded[1 + dr : 1 + dr + rows, 1 + dc : 1 + dc + cols] for dr, dc in EIGHT)


def fast_place(rows: int, cols: int, mines: int, rng: np.random.Generator) -> Any:
    mask = np.zeros(rows * cols, bool)
    mask[rng.choice(rows * cols, size=mines, replace=False)] = True
    return mask.reshape(rows, cols)


def fast_count(mask: Any) -> Any:
    return np.where(mask, 9, neighbor_sums(mask))


def spread_of(clicks: Any) -> list[Any]:
    measured, bell = (
        {"3BV": {n: (clicks == n).sum() for n in range(100, 260, 3)}},
        stats.norm(clicks.mean(), clicks.std()),
    )
    theory = {"bell curve": {n: len(clicks) * bell.pdf(n) for n in range(100, 260)}}
    title = f"An expert board needs about {clicks.mean():.0f} clicks, give or take {clicks.std():.0f}"
    return [
        plot(title, "3BV: fewest clicks", f"boards, out of {len(clicks):,}", measured=measured, theory=theory),
        f"The mean is {clicks.mean():.1f}, and the boards range from {clicks.min()} to {clicks.max()}.",
    ]


def threshold(curves: dict[int, dict[float, float]]) -> list[Picture | str]:
    measured = {f"{side}×{side}": curve for side, curve in curves.items()}
    title = "On a large board, spanning stops abruptly near 9.5% mines"
    return [
        plot(title, "density of mines (%)", "boards spanned (%)", measured=measured, cursor=9.5),
        "The larger the board, the steeper the fall, and the curves cross near 9.5%. On an endless board it would be "
        "a cliff. A sudden change like this is called a phase transition. We drew no theory here because we have no "
        "formula: the threshold is something that we measured.",
    ]
