"""Which of a student's files to grade, and whether a zero might not be the student's own doing."""

import re
from pathlib import Path
from typing import Any

from nbformat import v4

from minelib.reading.files import decode
from minetutor.grading import cells
from minetutor.grading.assignment import Assignment
from minetutor.grading.attempts import (
    Attempt,
    Search,
    best_of,
    find_attempts,
    names_written,
    rivals_of,
)
from minetutor.grading.cells import Cell, Notebook, name_of, stubs_in, task_of
from minetutor.grading.ledger import EVERY_TASK, Graded
from minetutor.grading.repair import WAS_EMPTY, original_names
from minetutor.grading.submission import EXCHANGE_FILES, files_in, version_of

MOST_SCRIPT_BYTES = 200_000
MOST_NAMED = 3  # files in one message
CALL_OR_DEF = re.compile(r"(?<![\w.])(\w+)\(")


class Unreadable(Exception):
    """What was handed in cannot be graded."""


def pick_notebooks(assignment: Assignment, student: str, entry: Graded) -> dict[str, Notebook]:
    """The student's version of each notebook, or the handout if they have none.

    The files that were chosen, their rivals and any doubts are noted in `entry`.
    """
    files = files_handed_in(assignment.folder("submitted", student))
    added = {name: path for name, path in assignment.added_files(student).items() if name in files}
    entry.chosen = []
    entry.rivals = []
    entry.doubts = {}

    notebooks = {}
    unrelated: list[str] = []
    for name, handout in assignment.handouts.items():
        search = find_attempts(files, handout)
        notebooks[name] = pick_notebook(handout, search, added, entry)
        unrelated = search.unrelated
    if not entry.chosen:
        raise Unreadable("; ".join(unrelated[:MOST_NAMED]) or "there is no file")
    return notebooks


def files_handed_in(folder: Path) -> dict[str, Path]:
    """The student's own files in their folder. A link that leads out of it is refused."""
    files = {name: path for name, path in files_in(folder).items() if name not in EXCHANGE_FILES}
    for name, path in files.items():
        if not path.resolve().is_relative_to(folder.resolve()):
            raise Unreadable(f"{name} is a link to a file outside their folder")
    return files


def pick_notebook(
    handout: Notebook, search: Search, added: dict[str, Path], entry: Graded
) -> Notebook:
    """The best attempt at one notebook, filled out from the other files that the student added."""
    best = best_of(search.attempts, handout)
    rivals = rivals_of(best, search.attempts)
    scripts = take_from_scripts(best, handout, added)
    if search.damaged and not best.begun:  # The work may be in one, so 0 would be a guess.
        raise Unreadable("; ".join(search.damaged[:MOST_NAMED]))

    attempt_names = {attempt.name for attempt in search.attempts}
    other_files = [name for name in added if name not in attempt_names]
    possible_essays = {
        name: added[name] for name in other_files if name in scripts or not name.endswith(".py")
    }
    look_for_essays(best, search.attempts, handout, possible_essays)

    if best.name:
        entry.chosen.append(best.name)
    entry.chosen += scripts
    entry.rivals += rivals + search.damaged
    entry.doubts |= doubts_about(best, handout, other_files)
    return best.notebook


def take_from_scripts(best: Attempt, handout: Notebook, files: dict[str, Path]) -> list[str]:
    """Fill each answer that is not begun from a file of code that has it. Returns those files."""
    used = []
    for name, path in files.items():
        code = script_at(path)
        if not code:
            continue
        written = names_written(code)
        for blank in handout.cells:
            if blank not in best.begun and written.intersection(stubs_in(blank)):
                best.cell(name_of(blank)).source = code
                best.begun.append(blank)
                best.saved_cells.append(v4.new_code_cell(code))
                used.append(name)
    return list(dict.fromkeys(used))


def script_at(path: Path) -> str:
    """The text of a file that defines a function, or "" for any other file."""
    if path.stat().st_size >= MOST_SCRIPT_BYTES:
        return ""
    try:
        text = decode(path.read_bytes()).replace("\r\n", "\n")
    except ValueError:
        return ""
    return text if re.search(r"(?m)^def\s", text) else ""


def look_for_essays(
    best: Attempt, attempts: list[Attempt], handout: Notebook, files: dict[str, Path]
) -> None:
    """If an empty essay may be in another file, say so in its cell, or it would get 0 unread."""
    for blank in filter(cells.is_essay, handout.cells):
        essay = best.cell(name_of(blank))
        if essay.source != blank.source:
            continue
        notes = []
        for attempt in attempts:
            text = attempt.cell(name_of(blank)).source
            if text != blank.source:
                notes.append(f"*From {attempt.name}:*\n\n{text}")
        for name, path in files.items():
            notes.append(f"*Also handed in: {name} (version {version_of(path)}).*")
        if notes:
            essay.source = "\n\n".join([WAS_EMPTY, *notes])


def doubts_about(best: Attempt, handout: Notebook, other_files: list[str]) -> dict[str, str]:
    """By task, why the student may have work that was not seen, or may never have been asked."""
    has_code = any(map(cells.is_answer, best.begun))
    if has_code or not best.name:
        return doubts_about_tasks(best, handout)

    state = "no code in it" if best.begun else "not been touched"
    reason = f"{best.name} has {state}"
    if other_files:
        # Each task has its own doubt, since marking an essay says nothing of code elsewhere.
        reason += f", so the work may be in {', '.join(other_files[:MOST_NAMED])}"
        tasks = [task_of(name_of(cell)) for cell in handout.cells if cells.is_answer(cell)]
        return dict.fromkeys(tasks, reason)
    if not best.begun:
        return {EVERY_TASK: reason}
    return doubts_about_tasks(best, handout)


def doubts_about_tasks(best: Attempt, handout: Notebook) -> dict[str, str]:
    """The tasks that an attempt never mentions, or has from another release, with the reason."""
    functions = functions_in(best.saved_cells)
    saved_roles: dict[str, dict[str, Any]] = {}
    for name, cell in zip(original_names(best.saved_cells, handout), best.saved_cells):
        saved_roles.setdefault(name, cells.role(cell))

    doubts = {}
    for i, blank in enumerate(handout.cells):
        if not cells.is_solution(blank):
            continue
        name = name_of(blank)
        task = task_of(name)
        if stubs_in(blank):
            is_there = functions.issuperset(stubs_in(blank))
        else:
            question = handout.cells[max(0, i - 1)]
            is_there = name in saved_roles or name_of(question) in saved_roles

        checksum = cells.role(blank).get("checksum")
        saved_checksum = saved_roles.get(name, {}).get("checksum", checksum)
        if not is_there:
            doubts[task] = f"{task} is not in what they handed in"
        elif cells.is_answer(blank) and saved_checksum != checksum:
            doubts[task] = f"they were given another version of {task}"
    return doubts


def functions_in(saved_cells: list[Cell]) -> set[str]:
    """The functions that these cells define, call or ask for. A word of their prose is not one."""
    names = set()
    for cell in saved_cells:
        names.update(CALL_OR_DEF.findall(cell.source))
        if cell.cell_type == "code":
            names |= names_written(cell.source)
    return names
