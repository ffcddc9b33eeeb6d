"""Opening a folder of coursework that an earlier release stored."""

import os
import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from minetutor import migrations
from minetutor.course.files import back_up
from minetutor.grading import cells
from minetutor.grading.assignment import Assignment
from minetutor.grading.cells import Notebook, name_of, task_of
from minetutor.grading.decisions import UNKNOWN_BASIS, Basis, Decision
from minetutor.grading.fingerprints import digest
from minetutor.grading.ledger import Graded, Issued, Kept, SetAside
from minetutor.grading.lms import upload
from minetutor.grading.lms.moving import move_work
from minetutor.grading.lms.people import letters
from minetutor.grading.marks.basis import bases
from minetutor.grading.marks.pictures import enclosures
from minetutor.grading.marks.sheet_files import Row, Sheet
from minetutor.grading.marks.standing import standings_in
from minetutor.grading.places import cell_at
from minetutor.grading.repair import WAS_EMPTY, repaired
from minetutor.grading.submission import files_in, read_cells
from mineview.safe_files import write_whole


def mend_settings(file: Path) -> None:
    """Have an old nbgrader_config.py use the kit's plug-ins, and retire those beside it."""
    source = file.read_text(encoding="utf-8", errors="surrogateescape")
    mended = migrations.mended_settings(source)
    if mended == source:
        return
    backup = back_up(Path(), file.name)
    print(f"Gave {file} the kit's plug-ins. The old file is {backup}.")
    write_whole(file, mended.encode(errors="surrogateescape"))
    for name in migrations.PLUG_INS:
        if os.path.exists(name):
            back_up(Path(), name)
            os.remove(name)


def mend_imports(assignment: Assignment) -> None:
    """Rewrite the imports in an assignment's source that no longer run."""
    for name, path in files_in(assignment.folder("source")).items():
        content = path.read_bytes()
        mended = migrations.migrated_file(name, content)
        if mended != content:
            in_course = os.path.relpath(path, assignment.root)
            backup = back_up(assignment.root, in_course)
            print(f"Mended the imports in {in_course}. The old file is {backup}.")
            write_whole(path, mended)


# Marks: version 1 did not note what they were given for. Version 2 had one fingerprint for the
# work and its points. Version 3 left out the files that came with an essay, and kept only the
# words of a question.


def in_todays_form(stored: Basis, now: Basis) -> Basis:
    """A basis of version 3, with each part that agrees with the present one written as that is."""
    if "+" in stored.work or now.question is None:
        return stored
    work_without_files, _, _ = now.work.partition("+")
    if stored.work == work_without_files:
        stored = stored._replace(work=now.work)
    if only_words(stored.question or "") == only_words(now.question):
        stored = stored._replace(question=now.question)
    return stored


def only_words(question: str) -> str:
    """The letters and digits of a basis's question, without the line for its pictures."""
    return re.sub(r"\n.*|\W", "", question)


def find_bases(
    assignment: Assignment, student: str, entry: Graded, notebooks: dict[str, Notebook]
) -> None:
    """Give decisions a basis if they have none, and keep those that version 2 set aside."""
    folder = assignment.folder("autograded", student)
    is_from_version_2 = entry.work or entry.withdrawn
    was_graded_without_bases = not entry.basis and folder.exists()
    if not is_from_version_2 and not was_graded_without_bases:
        return
    with assignment.gradebook() as gradebook:
        boxes = gradebook.boxes(assignment.name, student)
    autos = {place: box.auto for place, box in boxes.items() if box.takes_mark}
    enclosed = enclosures(assignment, student, entry)

    for name, notebook in notebooks.items():
        as_marked = {}
        if not entry.basis.keys() & boxes:
            as_marked = bases_as_marked(assignment, student, name, autos, enclosed)
        paper = assignment.paper(name)
        for place, now in bases(name, notebook, paper, folder, {}, enclosed).items():
            decision = boxes[place].decision if place in boxes else Decision()
            give_basis(entry, place, notebook, as_marked.get(place))
            keep_withdrawn(entry, place, notebook, Basis(now.work, now.most), decision)

    entry.work = {}
    entry.withdrawn = {place: marks for place, marks in entry.withdrawn.items() if marks}


def bases_as_marked(
    assignment: Assignment,
    student: str,
    name: str,
    autos: dict[str, float | None],
    enclosed: list[Path],
) -> dict[str, Basis]:
    """The bases of what the marker saw, which is in autograded/ but for the hidden tests."""
    folder = assignment.folder("autograded", student)
    with suppress(OSError, ValueError):
        seen = read_cells((folder / f"{name}.ipynb").read_bytes())
        seen_by_name = cells.by_name(seen)
        paper = [seen_by_name.get(name_of(cell), cell) for cell in assignment.paper(name)]
        notebook = repaired(seen, assignment.handouts[name])
        found = bases(name, notebook, paper, folder, autos, enclosed)
        return {place: basis._replace(test=None) for place, basis in found.items()}
    return {}


def give_basis(entry: Graded, place: str, notebook: Notebook, as_marked: Basis | None) -> None:
    """Note what the decision at a place was given for, as far as that can be known."""
    stored_work = entry.work.get(place)
    cell = cells.by_name(notebook.cells)[cell_at(place)]
    # Version 1 left such a cell empty, and its marker found the other file unaided.
    was_marked_elsewhere = not stored_work and cell.source.startswith(WAS_EMPTY)
    if as_marked and not was_marked_elsewhere:
        entry.basis[place] = as_marked
    elif stored_work not in (None, work_in_version_2(notebook, cell_at(place))):
        entry.basis[place] = UNKNOWN_BASIS


def keep_withdrawn(
    entry: Graded, place: str, notebook: Notebook, now: Basis, decision: Decision
) -> None:
    """Take over the marks that version 2 withdrew from a place, which it stored by their work."""
    withdrawn = entry.withdrawn.get(place, {})
    stored_work = entry.work.get(place)
    if stored_work in withdrawn:
        del withdrawn[stored_work]

    if stored_work and withdrawn and decision.mark is None:
        # It withdrew a mark and any extra credit, and left the comment in the gradebook.
        for work, stored in withdrawn.items():
            withdrawn[work] = list(Decision(*stored)._replace(comment=decision.comment))
        latest = Decision(*list(withdrawn.values())[-1])
        note = f"{cell_at(place)} had {latest} before the work or its points changed"
        entry.set_aside[place] = SetAside(note)
        if decision.comment:
            entry.basis[place] = UNKNOWN_BASIS
        else:
            entry.basis.setdefault(place, now)

    present_work = work_in_version_2(notebook, cell_at(place))
    if present_work in withdrawn:
        kept = Kept(now, Decision(*withdrawn.pop(present_work)))
        entry.kept.setdefault(place, []).append(kept)


def work_in_version_2(notebook: Notebook, name: str) -> str:
    """Version 2's fingerprint of the work and the points for the cell with this name."""
    cell = cells.by_name(notebook.cells)[name]
    if cells.is_essay(cell):
        work = cell.source.split()
    elif cells.is_solution(cell):
        work = [cell.source.strip()]
    else:
        work = code_in_version_2(notebook, task_of(name))
    return digest(work, cells.points_of(cell))


def code_in_version_2(notebook: Notebook, task: str) -> list[str]:
    """The student's cells for a task or, if there are none, all of their cells of code."""
    own = cells.students_code(notebook)
    of_task = [
        cell
        for cell in own
        if task_of(name_of(cell)) == task or task in cells.names_in(cell.source)
    ]
    return [cell.source.strip() for cell in of_task or own]


# Markers: version 3 remembered each file's rows, and did not know a sheet again by its contents.


def disputes_of_version_3(issued: Issued) -> list[Sheet]:
    """The rows on which markers had yet to agree, whose comments are nowhere else.

    They are given only once.
    """
    sheets = []
    for code, (agreed_mark, _) in issued.taken.items():
        for file, (points, comment) in issued.rows.get(code, {}).items():
            issued.marked_in[code] = Path(file).name
            if agreed_mark is None:
                row = Row(number=0, code=code, mark=f"{points:g}", comment=comment)
                sheets.append(Sheet(Path(file), [row]))
    if issued.taken:
        issued.taken = {}
        issued.upgraded = issued.path.stat().st_mtime
    return sheets


def was_taken_by_version_3(issued: Issued, sheet: Sheet, row: Row) -> bool:
    """Whether a sheet is older than version 3's last run, which forgot rows that lost a dispute."""
    return row.code in issued.rows and sheet.path.stat().st_mtime <= issued.upgraded


# Uploads: up to version 3, nothing said which marks had been sent. They were those that were final.


def remember_uploads(assignment: Assignment) -> None:
    """Note the final marks as sent, if there is a sheet and no page of what was sent."""
    collected = assignment.collected()
    sent = assignment.sent()
    if not collected.sheet or sent.path.exists():
        return
    with suppress(ValueError):  # The sheet has no column for this assignment, so nothing was sent.
        upload.choose_marks(assignment, collected, standings_in(assignment), sent, is_fresh=False)
    sent.time = collected.path.stat().st_mtime
    sent.save()


# Students: given another assignment's worksheet, version 2 enrolled everyone a second time.


class Identity(NamedTuple):
    """What two enrollments of one student have in common."""

    email: str
    name: str


def join_twins(assignment: Assignment) -> None:
    """Put all that is under a student's second id under their first."""
    collected = assignment.collected()
    if collected.lms_sheet is None:
        return
    listed = {person.key for person in collected.lms_sheet.people}
    keys = {student: key for key, student in collected.students.items() if key.startswith("Moodle")}
    if listed.issuperset(keys.values()):
        return

    for first, second in twins_in(assignment, keys, listed):
        if not move_work(assignment.all_in_course(), second, first):
            continue
        print(f"{first} was enrolled twice, and now has all that was under {second}.")
        # The right key is the one that their work came with, or else the one on the worksheet.
        if first in collected.files or second in collected.files:
            first_is_right = first in collected.files
        else:
            first_is_right = keys[first] in listed
        right, wrong = (first, second) if first_is_right else (second, first)
        drop_key(assignment, keys[wrong], is_sheet_wrong=keys[right] not in listed)


def twins_in(assignment: Assignment, keys: dict[str, str], listed: set[str]) -> list[list[str]]:
    """Each pair of ids that have one name and address, and only one key on the worksheet."""
    with assignment.gradebook() as gradebook:
        students = gradebook.students()
    namesakes = defaultdict(list)
    for student in keys:
        if student in students:
            email = (students[student].email or "").casefold()
            name = letters(students[student].first_name, students[student].last_name)
            namesakes[Identity(email, name)].append(student)

    pairs = {}
    for identity, ids in namesakes.items():
        on_worksheet = [student for student in ids if keys[student] in listed]
        if len(ids) == 2 and len(on_worksheet) == 1:
            pairs[identity] = ids
    # With no addresses, one pair may be two students.
    is_most_of_class = len(pairs) > max(1, len(namesakes) / 2)
    return [ids for who, ids in pairs.items() if who.email or (who.name and is_most_of_class)]


def drop_key(assignment: Assignment, key: str, is_sheet_wrong: bool) -> None:
    """Forget a number from another assignment, and the worksheet too if that is where it was."""
    collected = assignment.collected()
    del collected.students[key]
    if is_sheet_wrong and collected.sheet:
        print(
            f"The worksheet of {assignment.name} was another assignment's. "
            "Give its own with --roster."
        )
        collected.forget_sheet()
    collected.save()


# Review: versions 2 and 3 wrote a page of matching submissions, which nothing keeps up to date now.


def remove_matches(assignment: Assignment) -> None:
    """Move the page of matches to the backups."""
    page = f"review/{assignment.name}-matches.html"
    if (assignment.root / page).exists():
        backup = back_up(assignment.root, page)
        print(f"Submissions are no longer compared. The last page of matches is {backup}.")
        (assignment.root / page).unlink()
