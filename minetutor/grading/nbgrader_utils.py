"""The few of nbgrader's utility functions that the rest of grading uses.

Each is imported when it is called, since `repair` also runs where there is no nbgrader.
"""

from pathlib import Path

from minetutor.grading.cells import Cell


def checksum_of(cell: Cell) -> str:
    """nbgrader's checksum of a cell as it is now. A release stores one in each cell's metadata."""
    from nbgrader.utils import compute_checksum

    return str(compute_checksum(cell))


def auto_score_of(cell: Cell) -> float | None:
    """The points that nbgrader reads from a graded cell, or None if a marker must give them."""
    from nbgrader.utils import determine_grade

    points: float | None
    points, _ = determine_grade(cell)
    return points


def remove_folder(folder: Path) -> None:
    """Delete a folder if it exists, even one with read-only files on Windows."""
    from nbgrader.utils import rmtree

    if folder.exists():
        rmtree(str(folder))
