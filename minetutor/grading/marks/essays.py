"""Marking by question: a page of the unmarked essays with no names, and a sheet for their marks."""

import re
import shutil
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from minetutor.course.files import csv_bytes, write_files
from minetutor.grading import cells
from minetutor.grading.assignment import Assignment, notebooks_in
from minetutor.grading.cells import Cell
from minetutor.grading.decisions import Basis
from minetutor.grading.fingerprints import digest
from minetutor.grading.ledger import Dispute
from minetutor.grading.marks.basis import question_for
from minetutor.grading.marks.pictures import Attachment, enclosures
from minetutor.grading.marks.sheet_files import HEADER
from minetutor.grading.marks.standing import Standing
from minetutor.grading.places import cell_at, notebook_at
from minetutor.grading.review.pages import render
from mineview.safe_files import write_whole

# One for each hexadecimal digit. They spell no word, and a spreadsheet sees no number or date.
LETTERS = "bcdfghjkmnprstvz"
COULD_RUN = re.compile("(?i)ml|svg")  # in the ending of a file whose scripts a browser would run


class Essay(NamedTuple):
    """One essay, as markers know it."""

    code: str
    place: str
    authors: tuple[str, ...]  # one student, or a group
    most: float

    def line(self, remark: str) -> str:
        """A remark about this essay, for the instructor's list."""
        return f"{', '.join(self.authors)} ({self.code}: {remark})"


def code_for(owner: str, place: str, basis: Basis) -> str:
    """An essay's name, which says nothing of whose it is, and changes whenever its basis does."""
    letters = "".join(LETTERS[int(digit, 16)] for digit in digest(owner, place, basis))
    return f"{letters[:4]}-{letters[4:8]}"


def essays_by_code(standings: dict[str, Standing]) -> dict[str, Essay]:
    """Each essay as it is now, under its code and those that it had before any rewording."""
    authors = defaultdict(list)
    for student, standing in standings.items():
        entry = standing.entry
        for mark in standing.marks:
            if mark.cell in entry.essays and mark.place in entry.basis:
                code = code_for(standing.group or student, mark.place, entry.basis[mark.place])
                authors[code, mark.place].append(student)

    essays = {}
    for (code, place), students in sorted(authors.items()):
        standing = standings[students[0]]
        owner = standing.group or students[0]
        most = standing.entry.basis[place].most or 0
        essay = Essay(code, place, tuple(students), most)
        essays[code] = essay
        for earlier in standing.entry.same_basis.get(place, []):
            essays[code_for(owner, place, earlier)] = essay
    return essays


def sheet_of(assignment: Assignment) -> Path:
    """The path of the blank sheet that markers copy."""
    return assignment.root / "review" / f"{assignment.name}-essays.csv"


# The page. Its template reads the fields of these two.


@dataclass
class ShownEssay:
    """One essay, with nothing that says whose it is."""

    code: str
    text: str
    pictures: dict[str, Attachment]
    note: str | None  # on what was set aside
    comment: str | None
    files: dict[str, bytes] = field(default_factory=dict)  # under names that are nobody's
    dispute: Dispute | None = None


@dataclass
class ShownQuestion:
    """A question, its model answer, and the essays on it that wait for a mark."""

    question: list[Cell]
    model: Cell
    most: str
    essays: list[ShownEssay] = field(default_factory=list)


def write(assignment: Assignment, standings: dict[str, Standing]) -> int:
    """Write the page, the files that it links to and the sheet. Returns the number of essays."""
    issued = assignment.issued()
    questions: dict[str, ShownQuestion] = {}
    for essay in dict.fromkeys(essays_by_code(standings).values()):
        waiting = [author for author in essay.authors if standings[author].is_to_mark(essay.place)]
        if not waiting:
            continue
        if essay.place not in questions:
            questions[essay.place] = show_question(assignment, essay)
        shown = show_essay(assignment, essay, waiting[0], standings[waiting[0]])
        shown.dispute = issued.disputes.get(essay.code)
        questions[essay.place].essays.append(shown)
        issued.codes[essay.code] = ", ".join(essay.authors)
    issued.save()

    write_page(assignment, list(questions.values()))
    write_sheet(assignment, list(questions.values()))
    return sum(len(question.essays) for question in questions.values())


def show_question(assignment: Assignment, essay: Essay) -> ShownQuestion:
    """The question that an essay answers, with its model answer."""
    key = assignment.keys[notebook_at(essay.place)].cells
    model = cells.by_name(key)[cell_at(essay.place)]
    return ShownQuestion(question_for(model, key), model, most=f"{essay.most:g}")


def show_essay(
    assignment: Assignment, essay: Essay, student: str, standing: Standing
) -> ShownEssay:
    """What the page has for one essay."""
    text = standing.entry.essays[cell_at(essay.place)]
    pictures = {}
    if "attachment:" in text:
        notebook = notebooks_in(assignment.folder("autograded", student))[notebook_at(essay.place)]
        pictures = cells.by_name(notebook.cells)[cell_at(essay.place)].get("attachments", {})
    note = standing.set_aside.get(essay.place)
    comment = standing.comments.get(essay.place)
    shown = ShownEssay(essay.code, text, pictures, note, comment)

    enclosed = enclosures(assignment, student, standing.entry)
    for number, (name, path) in enumerate(assignment.added_files(student).items(), 1):
        if path in enclosed or f"Also handed in: {name} (" in shown.text:
            new_name = f"{essay.code}-{number}{harmless_ending(path)}"
            shown.text = shown.text.replace(f"in: {name} (", f"in: {new_name} (")
            shown.files[new_name] = path.read_bytes()
    return shown


def harmless_ending(path: Path) -> str:
    """A file's ending, with `.txt` after it if a browser would run the file."""
    return f"{path.suffix}.txt" if COULD_RUN.search(path.suffix) else path.suffix


def write_page(assignment: Assignment, questions: list[ShownQuestion]) -> None:
    """Write the page, and a folder of the same name with the files that it links to."""
    sheet = sheet_of(assignment)
    folder = sheet.with_suffix("")
    shutil.rmtree(folder, ignore_errors=True)
    for question in questions:
        for essay in question.essays:
            write_files(folder, essay.files)
    title = f"{assignment.name}: essays to mark"
    page = render("essays", title=title, questions=questions, sheet=sheet.stem)
    write_whole(sheet.with_suffix(".html"), page)


def write_sheet(assignment: Assignment, questions: list[ShownQuestion]) -> None:
    """Write the blank sheet, unless it is there already. It may be open in a spreadsheet."""
    rows = [HEADER]
    for question in questions:
        rows += [[essay.code, question.most, "", ""] for essay in question.essays]
    blank = csv_bytes(rows)
    sheet = sheet_of(assignment)
    if not sheet.exists() or sheet.read_bytes() != blank:
        write_whole(sheet, blank)
