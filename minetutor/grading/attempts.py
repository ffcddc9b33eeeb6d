"""Finding the attempts at a notebook among a student's files, and choosing one to grade."""

import io
import re
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from minetutor.grading import cells
from minetutor.grading.cells import Cell, Notebook, name_of
from minetutor.grading.repair import repaired
from minetutor.grading.submission import MOST_BYTES, MOST_MEGABYTES, is_attempt_at, read_cells

# Files that are copied together get nearly the same time, in any order.
SAME_TIME = 60  # seconds
SNIFFED_BYTES = 1000  # enough of a file to see that it was meant for a notebook


@dataclass
class Attempt:
    """One file that might be graded."""

    name: str
    time: float  # when it was saved
    saved_cells: list[Cell]
    notebook: Notebook  # repaired
    begun: list[Cell]  # the handout's cells for the answers and essays that have been begun

    @property
    def numbers(self) -> list[int]:
        """The numbers in its name, such as the 2 in `counting (2).ipynb`."""
        return [int(number) for number in re.findall(r"[0-9]{1,20}", self.name)]

    @property
    def text(self) -> list[str]:
        """The source of each cell of the repaired notebook."""
        return [cell.source for cell in self.notebook.cells]

    def cell(self, name: str) -> Cell:
        """The cell of the repaired notebook that has this name."""
        return cells.by_name(self.notebook.cells)[name]


@dataclass
class Search:
    """What a student's files turned out to be."""

    attempts: list[Attempt] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)  # a line on each unreadable notebook
    unrelated: list[str] = field(default_factory=list)  # a line on each other file


def find_attempts(files: dict[str, Path], handout: Notebook) -> Search:
    """Look in each file, whatever its name, for an attempt at this notebook."""
    search = Search()
    for name, path in files.items():
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        try:
            if len(content) > MOST_BYTES:
                raise ValueError(f"is larger than {MOST_MEGABYTES} MB")
            saved = read_cells(content)
        except ValueError as error:
            if is_zip_with_notebook(content):
                advice = "is a zip with a notebook in it, so unpack it in their folder"
                search.damaged.append(f"{name} {advice}")
            elif ".ipynb" in name.lower() or b'"cell_type"' in content[:SNIFFED_BYTES]:
                search.damaged.append(f"{name} {error}")
            else:
                search.unrelated.append(f"{name} is not a notebook")
            continue

        if is_attempt_at(handout, saved):
            notebook = repaired(saved, handout)
            begun = begun_in(notebook, handout)
            search.attempts.append(Attempt(name, path.stat().st_mtime, saved, notebook, begun))
        else:
            search.unrelated.append(f"{name} is not this assignment")
    return search


def is_zip_with_notebook(content: bytes) -> bool:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return any(".ipynb" in name.lower() for name in archive.namelist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return False


def names_written(source: str) -> set[str]:
    """The names that some code defines, other than as stubs."""
    names = set()
    for statement in cells.statements(source):
        if not cells.is_stub(statement):
            names.update(cells.names_bound(statement))
    return names


def begun_in(notebook: Notebook, handout: Notebook) -> list[Cell]:
    """The handout's cells for the answers and essays that have been begun in a notebook."""
    written = set()
    for cell in cells.students_code(notebook):
        written |= names_written(cell.source)
    texts = {name_of(cell): cell.source.strip() for cell in notebook.cells}

    begun = []
    for blank in filter(cells.is_solution, handout.cells):
        is_edited = texts[name_of(blank)] != blank.source.strip()
        if is_edited or written.intersection(cells.stubs_in(blank)):
            begun.append(blank)
    return begun


def best_of(attempts: list[Attempt], handout: Notebook) -> Attempt:
    """The attempt with the most begun; of those, the newest; of those, the highest-numbered.

    If there is none, this is the handout itself, with no name.
    """
    if not attempts:
        return Attempt(name="", time=0, saved_cells=[], notebook=repaired([], handout), begun=[])
    most_begun = max(len(attempt.begun) for attempt in attempts)
    fullest = [attempt for attempt in attempts if len(attempt.begun) == most_begun]
    latest = max(attempt.time for attempt in fullest)
    newest = [attempt for attempt in fullest if attempt.time >= latest - SAME_TIME]
    return max(newest, key=lambda attempt: (attempt.numbers, attempt.time))


def rivals_of(best: Attempt, attempts: list[Attempt]) -> list[str]:
    """The names of the attempts that have different work in them."""
    return [attempt.name for attempt in attempts if attempt.begun and attempt.text != best.text]
