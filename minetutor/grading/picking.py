"""Which of a student's files to grade, and whether a zero for them might not be the student's own doing."""

import io
import re
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from nbformat import v4

from minelib.reading.files import decode
from minetutor.grading import cells
from minetutor.grading.assignment import Assignment
from minetutor.grading.cells import Cell, Notebook, name_of, stubs_in, task_of
from minetutor.grading.converting import companions
from minetutor.grading.ledger import Graded
from minetutor.grading.repair import WAS_EMPTY, identities, repaired
from minetutor.grading.submission import (
    EXCHANGE_FILES,
    MOST_BYTES,
    belongs,
    files_in,
    read_cells,
    version_of,
)

MOST_SCRIPT = 200_000  # bytes
SAME_SITTING = 60  # seconds. Files that are copied together get nearly the same time, in any order.


class Unreadable(Exception):
    """What was handed in cannot be graded."""


def pick_notebooks(assignment: Assignment, student: str, entry: Graded) -> dict[str, Notebook]:
    """The student's version of each notebook. If they handed in only some, the others are as they were handed out."""
    folder, given = assignment.folder("submitted", student), companions(assignment, "source")
    files = {name: path for name, path in files_in(folder).items() if name not in EXCHANGE_FILES}
    if links := [name for name, path in files.items() if not path.resolve().is_relative_to(folder.resolve())]:
        raise Unreadable(f"{links[0]} is a link to a file outside their folder")
    others = {name: path for name, path in companions(assignment, "submitted", student).items() if name in files}
    others = {name: path for name, path in others.items() if name not in given}
    notebooks, reasons = {}, list[str]()
    entry.chosen, entry.rivals, entry.doubts = [], [], {}
    for name, handout in assignment.handouts.items():
        found, damaged, reasons = versions(files, handout)
        best, rivals = choose(found) if found else (Version("", 0, [], repaired([], handout), []), [])
        scripts = take_from_scripts(best, handout, others)
        if damaged and not best.begun:  # The work may be in the damaged one, so 0 would be a guess.
            raise Unreadable("; ".join(damaged[:3]))
        unused = {n: path for n, path in others.items() if n not in [version.name for version in found]}
        look_for_essays(best, found, handout, {n: unused[n] for n in unused if n in scripts or not n.endswith(".py")})
        notebooks[name] = best.notebook
        entry.chosen += filter(None, [best.name, *scripts])
        entry.rivals += rivals + damaged
        entry.doubts |= doubts_about(best, handout, list(unused))
    if not entry.chosen:
        raise Unreadable("; ".join(reasons[:3]) or "there is no file")
    return notebooks


def doubts_about(best: "Version", handout: Notebook, others: list[str]) -> dict[str, str]:
    """For each task, or under "" for all of them, why they may have work that was not seen, or were never asked."""
    code = [cell for cell in best.begun if cells.is_answer(cell)]
    if best.name and not code and (others or not best.begun):
        where = f", so the work may be in {', '.join(others[:3])}" if others else ""
        reason = f"{best.name} has {'no code in it' if best.begun else 'not been touched'}{where}"
        tasks = [task_of(name_of(cell)) for cell in handout.cells if cells.is_answer(cell)]
        return dict.fromkeys(tasks if others else [""], reason)  # Marking an essay says nothing of code elsewhere.
    words = cells.words_in(best.theirs)
    theirs = dict(reversed([*zip(identities(best.theirs, handout), map(cells.role, best.theirs))]))
    doubts = {}
    for question, cell in zip(handout.cells[:1] + handout.cells, handout.cells):
        if cells.is_solution(cell):
            task, checksum = task_of(name_of(cell)), cells.role(cell).get("checksum")
            is_there = (
                words.issuperset(stubs_in(cell))
                if stubs_in(cell)
                else {name_of(question), name_of(cell)} & theirs.keys()
            )
            if not is_there:
                doubts[task] = f"{task} is not in what they handed in"
            elif cells.is_answer(cell) and theirs.get(name_of(cell), {}).get("checksum", checksum) != checksum:
                doubts[task] = f"they were given another version of {task}"
    return doubts


def written(source: str) -> set[str]:
    """The names that some code defines, but not as they were handed out."""
    return {name for s in cells.statements(source) if not cells.is_stub(s) for name in cells.names_bound(s)}


def begun(notebook: Notebook, handout: Notebook) -> list[Cell]:
    """The handout's cells for the answers that have been begun."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code" and not cells.is_locked(cell)]
    defined = set[str]().union(*(written(cell.source) for cell in code))
    theirs = {name_of(cell): cell.source.strip() for cell in notebook.cells}
    return [
        cell
        for cell in filter(cells.is_solution, handout.cells)
        if theirs[name_of(cell)] != cell.source.strip() or not defined.isdisjoint(stubs_in(cell))
    ]


@dataclass
class Version:
    """One file that might be graded."""

    name: str
    saved: float
    theirs: list[Cell]  # as they were saved
    notebook: Notebook
    begun: list[Cell]

    @property
    def number(self) -> list[int]:
        """The 2 in `counting (2).ipynb`."""
        return [int(number) for number in re.findall(r"[0-9]{1,20}", self.name)]

    @property
    def text(self) -> list[str]:
        return [cell.source for cell in self.notebook.cells]


def versions(files: dict[str, Path], handout: Notebook) -> tuple[list[Version], list[str], list[str]]:
    """The attempts at a notebook, under any name, a line on each damaged notebook, and one on each other file."""
    found, damaged, others = [], [], []
    for name, path in files.items():
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        try:
            if len(content) > MOST_BYTES:
                raise ValueError(f"is larger than {MOST_BYTES // 10**6} MB")
            theirs = read_cells(content)
        except ValueError as error:
            if is_zipped_work(content):
                damaged.append(f"{name} is a zip with a notebook in it, so unpack it in their folder")
            elif ".ipynb" in name.lower() or b'"cell_type"' in content[:1000]:
                damaged.append(f"{name} {error}")
            else:
                others.append(f"{name} is not a notebook")
        else:
            if belongs(theirs, handout):
                notebook = repaired(theirs, handout)
                found.append(Version(name, path.stat().st_mtime, theirs, notebook, begun(notebook, handout)))
            else:
                others.append(f"{name} is not this assignment")
    return found, damaged, others


def is_zipped_work(content: bytes) -> bool:
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError), zipfile.ZipFile(io.BytesIO(content)) as archive:
        return any(".ipynb" in name.lower() for name in archive.namelist())
    return False


def take_from_scripts(best: Version, handout: Notebook, files: dict[str, Path]) -> list[str]:
    """Where an answer has not been begun but a file of code has it, put that code in its cell. Returns those files."""
    used = []
    for name, path in files.items():
        with suppress(ValueError):
            code = decode(path.read_bytes()).replace("\r\n", "\n") if path.stat().st_size < MOST_SCRIPT else ""
            for blank in handout.cells if re.search(r"(?m)^def\s", code) else []:
                if blank not in best.begun and not written(code).isdisjoint(stubs_in(blank)):
                    next(cell for cell in best.notebook.cells if name_of(cell) == name_of(blank)).source = code
                    best.begun.append(blank)
                    best.theirs.append(v4.new_code_cell(code))
                    used.append(name)
    return list(dict.fromkeys(used))


def choose(found: list[Version]) -> tuple[Version, list[str]]:
    """The version with the most answers begun; of those, the newest; of those, the highest-numbered.

    Also returns the names of others with different work in them.
    """
    fullest = [version for version in found if len(version.begun) == max(len(other.begun) for other in found)]
    newest = [version for version in fullest if all(version.saved >= o.saved - SAME_SITTING for o in fullest)]
    best = max(newest, key=lambda version: (version.number, version.saved))
    return best, [version.name for version in found if version.begun and version.text != best.text]


def look_for_essays(best: Version, found: list[Version], handout: Notebook, files: dict[str, Path]) -> None:
    """An empty essay gets 0 unread. So if it may be in another file, say that in its cell, and the marker will look."""
    for blank in filter(cells.is_essay, handout.cells):
        cell_in = {v.name: c for v in [*found, best] for c in v.notebook.cells if name_of(c) == name_of(blank)}
        notes = [f"*From {name}:*\n\n{cell.source}" for name, cell in cell_in.items() if cell.source != blank.source]
        notes += [f"*Also handed in: {name} (version {version_of(path)}).*" for name, path in files.items()]
        if notes and cell_in[best.name].source == blank.source:
            cell_in[best.name].source = "\n\n".join([WAS_EMPTY, *notes])
