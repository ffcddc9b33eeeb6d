"""A place names one cell of an assignment, as "notebook/cell". The ledger stores it as text."""

from minetutor.grading.cells import task_of


def place_of(notebook: str, cell: str) -> str:
    """The place of the cell that has this name, in the notebook that has this name."""
    return f"{notebook}/{cell}"


def notebook_at(place: str) -> str:
    """The name of the notebook that a place is in."""
    return place.partition("/")[0]


def cell_at(place: str) -> str:
    """The name of the cell at a place."""
    return place.partition("/")[2]


def in_same_task(place: str, other: str) -> bool:
    """Whether two places are cells of one task, in one notebook."""
    if notebook_at(place) != notebook_at(other):
        return False
    return task_of(cell_at(place)) == task_of(cell_at(other))
