"""Opening a folder of coursework that an earlier release stored."""

import os
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from minetutor import migrations
from minetutor.course.files import back_up, write_whole
from minetutor.grading import cells
from minetutor.grading.assignment import Assignment
from minetutor.grading.cells import Notebook, name_of, task_of
from minetutor.grading.ledger import Graded, Issued, digest
from minetutor.grading.lms import upload
from minetutor.grading.lms.enrolling import letters
from minetutor.grading.lms.moving import move_work
from minetutor.grading.lms.roster import people_in
from minetutor.grading.marks.basis import Basis, bases
from minetutor.grading.marks.gradebook import Decision, boxes_of
from minetutor.grading.marks.pictures import enclosures
from minetutor.grading.marks.sheet_files import Row, Sheet
from minetutor.grading.marks.standing import standings_in
from minetutor.grading.repair import WAS_EMPTY, repaired
from minetutor.grading.submission import files_in, read_cells


def mend_settings(file: Path) -> None:
    source = file.read_text(encoding="utf-8", errors="surrogateescape")
    if (mended := migrations.mended_settings(source)) != source:
        print(f"Gave {file} the kit's plug-ins. The old file is {back_up(Path(), file.name)}.")
        write_whole(file, mended.encode(errors="surrogateescape"))
        for name in filter(os.path.exists, migrations.PLUG_INS):
            back_up(Path(), name)
            os.remove(name)


def mend_imports(assignment: Assignment) -> None:
    for name, path in files_in(assignment.folder("source")).items():
        if (mended := migrations.migrated_file(name, content := path.read_bytes())) != content:
            place = os.path.relpath(path, assignment.root)
            print(f"Mended the imports in {place}. The old file is {back_up(assignment.root, place)}.")
            write_whole(path, mended)


# Marks: version 1 did not note what they were given for. Version 2 had one fingerprint for the work and its points.


def work_in_version_2(notebook: Notebook, name: str) -> str:
    [cell] = [cell for cell in notebook.cells if name_of(cell) == name]
    own, task = [c for c in notebook.cells if c.cell_type == "code" and not cells.is_locked(c)], task_of(name)
    code = [c.source for c in own if task_of(name_of(c)) == task or task in cells.names_in(c.source)]
    work = [cell.source] if cells.is_solution(cell) else code or [c.source for c in own]
    work = " ".join(work).split() if cells.is_essay(cell) else [text.strip() for text in work]
    return digest(work, float(cells.role(cell).get("points") or 0))


def as_marked(
    assignment: Assignment, student: str, name: str, autos: dict[str, float], enclosed: list[Path]
) -> dict[str, Basis]:
    """What the marker saw is in autograded/, but for the hidden tests."""
    folder = assignment.folder("autograded", student)
    with suppress(OSError, ValueError):
        seen = read_cells((folder / f"{name}.ipynb").read_bytes())
        then = {name_of(cell): cell for cell in seen if name_of(cell)}
        paper = [then.get(name_of(cell), cell) for cell in assignment.paper(name)]
        found = bases(name, repaired(seen, assignment.handouts[name]), paper, folder, autos, enclosed)
        return {place: basis._replace(test=None) for place, basis in found.items()}
    return {}


def find_bases(assignment: Assignment, student: str, entry: Graded, notebooks: dict[str, Notebook]) -> None:
    """Give the decisions in the gradebook a basis if they have none, and keep those that version 2 set aside."""
    folder = assignment.folder("autograded", student)
    if not (entry.work or entry.withdrawn or (not entry.basis and folder.exists())):
        return
    with assignment.gradebook() as gradebook:
        boxes = boxes_of(gradebook, assignment.name, student)
        autos = {place: box.grade.auto_score for place, box in boxes.items() if box.grade}
        decisions = {place: box.decision for place, box in boxes.items()}
    enclosed = enclosures(assignment, student, entry)
    for name, notebook in notebooks.items():
        seen = {} if entry.basis.keys() & decisions else as_marked(assignment, student, name, autos, enclosed)
        for place, now in bases(name, notebook, assignment.paper(name), folder, {}, enclosed).items():
            cell, was, earlier = place.partition("/")[2], entry.work.get(place), entry.withdrawn.get(place, {})
            mark, now = work_in_version_2(notebook, cell), Basis(now.work, now.most)
            # Version 1 left such a cell empty, and its marker found the other file unaided.
            is_elsewhere = not was and any(
                name_of(c) == cell and c.source.startswith(WAS_EMPTY) for c in notebook.cells
            )
            if place in seen and not is_elsewhere:
                entry.basis[place] = seen[place]
            elif was not in (None, mark):
                entry.basis[place] = Basis()
            earlier.pop(was, None)
            if was and earlier and (left := decisions.get(place, Decision())).mark is None:
                old = Decision(*list(earlier.values())[-1])._replace(comment=left.comment)
                entry.set_aside[place] = [f"{cell} had {old} before the work or its points changed", ""]
                entry.basis[place] = Basis() if left.comment else entry.basis.get(place, now)
                earlier |= {work: [*points[:2], left.comment] for work, points in earlier.items()}
            if mark in earlier:
                entry.kept.setdefault(place, []).append([now, earlier.pop(mark)])
    entry.work, entry.withdrawn = {}, {place: earlier for place, earlier in entry.withdrawn.items() if earlier}


# Markers: version 3 remembered each file's rows, and did not know a sheet again by its contents.


def disputes_of_version_3(issued: Issued) -> list[Sheet]:
    """The rows on which markers had yet to agree, whose comments are nowhere else. They are given only once."""
    sheets = []
    for code, (mark, _) in issued.taken.items():
        for file, (points, comment) in issued.rows.get(code, {}).items():
            issued.marked_in[code] = Path(file).name
            if mark is None:
                sheets.append(Sheet(Path(file), [Row(0, code, f"{points:g}", comment)]))
    if issued.taken:
        issued.taken, issued.upgraded = {}, issued.path.stat().st_mtime
    return sheets


def was_taken_by_version_3(issued: Issued, sheet: Sheet, row: Row) -> bool:
    """It forgot the rows that lost a dispute, so any sheet that is older than its last run counts as taken."""
    return row.code in issued.rows and sheet.path.stat().st_mtime <= issued.upgraded


# Uploads: up to version 3, nothing said which marks had been sent. They were those that were final.


def remember_uploads(assignment: Assignment) -> None:
    collected, sent = assignment.collected(), assignment.sent()
    if collected.sheet and not sent.path.exists():
        with suppress(ValueError):  # The sheet has no column for this assignment, so nothing was sent.
            upload.choose_marks(assignment, collected, standings_in(assignment), sent, is_fresh=False)
        sent.time = collected.path.stat().st_mtime
        sent.save()


# Students: given another assignment's worksheet, version 2 enrolled everyone a second time.


def join_twins(assignment: Assignment) -> None:
    collected, namesakes = assignment.collected(), defaultdict(list)
    listed = {f"Moodle {person.number}" for person in people_in(collected.sheet)} if collected.sheet else set()
    numbers = {student: number for number, student in collected.students.items() if number.startswith("Moodle")}
    if not listed or listed.issuperset(numbers.values()):
        return
    with assignment.gradebook() as gradebook:
        known = {s.id: ((s.email or "").casefold(), letters(s.first_name, s.last_name)) for s in gradebook.students}
    for student in filter(known.__contains__, numbers):
        namesakes[known[student]].append(student)
    pairs = {
        who: ids for who, ids in namesakes.items() if len(ids) == 2 and len(listed & {*map(numbers.get, ids)}) == 1
    }
    is_everyone = len(pairs) > max(1, len(namesakes) / 2)  # With no addresses, one pair may be two students.
    for first, twin in (ids for (email, name), ids in pairs.items() if email or (name and is_everyone)):
        right = next((s for s in (first, twin) if s in collected.files), first if numbers[first] in listed else twin)
        if move_work(assignment.all_in_course(), twin, first):
            print(f"{first} was enrolled twice, and now has all that was under {twin}.")
            (page := assignment.collected()).students.pop(numbers[twin if right == first else first])
            if numbers[right] not in listed and page.sheet:
                print(f"The worksheet of {assignment.name} was another assignment's. Give its own with --roster.")
                page.sheet, page.late = [], {}
            page.save()


# Review: versions 2 and 3 wrote a page of matching submissions, which nothing keeps up to date now.


def remove_matches(assignment: Assignment) -> None:
    page = f"review/{assignment.name}-matches.html"
    if (assignment.root / page).exists():
        print(f"Submissions are no longer compared. The last page of matches is {back_up(assignment.root, page)}.")
        (assignment.root / page).unlink()
