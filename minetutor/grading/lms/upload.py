"""What goes back to the LMS: this assignment's finished marks, their feedback, and nothing else."""

import io
import re
import time
import zipfile
from collections import defaultdict
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import v4

from minetutor.course.files import as_text, csv_bytes, printable, write_whole
from minetutor.grading.assignment import Assignment
from minetutor.grading.ledger import Collected, Sent
from minetutor.grading.lms import sending
from minetutor.grading.lms.collecting import on_the_sheet
from minetutor.grading.lms.enrolling import safe_name
from minetutor.grading.lms.roster import in_english, system_of
from minetutor.grading.lms.sending import Sending
from minetutor.grading.marks.standing import Standing
from minetutor.grading.review.attention import Concern
from minetutor.grading.tables import Rows, heading
from mineview.wording import some

MOODLE_COLUMNS = "identifier", "full name", "email address", "grade", "maximum grade", "last modified (grade)"
NO_DATE = "-"


class Column(NamedTuple):
    """Where an assignment's marks go in an LMS's sheet, and what they are out of there."""

    place: int
    most: float
    number: str = ""  # in Canvas, if the instructor chose it


def grade_column(rows: Rows, assignment: str, choice: str = "", chosen_before: str = "") -> Column:
    header = list(map(heading, rows[0]))
    if system_of(rows[0]) == "Moodle":
        if "maximum grade" not in header:
            raise ValueError("the worksheet has no Maximum grade. In Moodle, set the assignment's grade type to Point.")
        if "last modified (grade)" not in header:
            raise ValueError("the worksheet has lost its column Last modified (grade). Download it again.")
        return Column(header.index("grade"), number(rows[1][header.index("maximum grade")]))
    titles = {n: found for n, text in enumerate(header) if (found := re.fullmatch(r"(.*) \(([0-9]+)\)", text))}
    chosen = [n for n, title in titles.items() if heading(choice or chosen_before) in title.group(0, 1, 2)]
    named = [n for n, title in titles.items() if re.search(rf"\b{re.escape(heading(assignment))}\b", title[1])]
    if len(fitting := chosen if choice or chosen else named) != 1:
        raise ValueError(
            f"which column of the sheet is for {assignment}? Give the number in its brackets, with --column: "
            f"{', '.join(rows[0][n] for n in fitting or titles) or 'it has no assignment'}."
        )
    ids = in_english(rows[0]).index("ID")
    points = next((row for row in rows[1:] if row[0].strip() and not row[ids].strip()), None)
    if points is None:
        raise ValueError("the sheet has lost its Points Possible row. Export it from Canvas again.")
    return Column(fitting[0], number(points[fitting[0]]), titles[fitting[0]][2] if chosen else "")


def number(text: str) -> float:
    if not re.fullmatch(r"[0-9]+([.,][0-9]+)?", text.strip()) or not float(text.replace(",", ".")):
        raise ValueError(f"the sheet says that the assignment is out of {text!r}, which should be a number above 0.")
    return float(text.replace(",", "."))


def withdraw(root: Path, pattern: str) -> None:
    """A run begins with this, so that one which is refused or stopped leaves no old marks to upload."""
    for path in (root / "upload").glob("*"):
        name = path.name.removesuffix("-grades.csv").removesuffix("-feedback.zip")
        if name != path.name and (name == pattern or fnmatchcase(name, pattern)):
            path.unlink()


def write(assignment: Assignment, standings: dict[str, Standing], sheet_saved: float | None) -> list[Concern]:
    """Write the marks and the feedback. `sheet_saved` is the time of the LMS's sheet, if this run was given one."""
    collected, sent = assignment.collected(), assignment.sent()
    written, concerns, left_out = [], [], set[str]()
    if collected.sheet:
        try:
            chosen = choose_marks(assignment, collected, standings, sent, sending.is_fresh(sheet_saved, sent))
        except ValueError as error:
            concerns = [Concern("There is no sheet to upload", [str(error).rstrip(".")])]
        else:
            concerns, left_out = chosen.concerns(), set(chosen.foreign)
            if chosen.can_be_uploaded:
                written.append(write_sheet(assignment, collected, standings, chosen.marks))
                sent.time = time.time() if chosen.marks else sent.time
                sent.save()
            else:
                assignment.sent().save()  # Without this page, the next run would take it that the marks were sent.
    line, about_zip = write_zip(assignment, collected, standings, left_out)
    print(printable(f"For {collected.system}: {', and then '.join([*written, line])}."))
    return [*concerns, about_zip]


def choose_marks(
    assignment: Assignment, collected: Collected, standings: dict[str, Standing], sent: Sent, is_fresh: bool
) -> Sending:
    """This notes them in `sent`, which is not yet saved."""
    column = grade_column(collected.sheet, assignment.name, "", collected.column)
    chosen = Sending(collected.system, sent, is_fresh)
    chosen.choose(collected, standings, column.place, column.most)
    return chosen


def write_sheet(
    assignment: Assignment, collected: Collected, standings: dict[str, Standing], marks: dict[str, str]
) -> str:
    """Each row is the LMS's own but for its mark. So it has Moodle's date, by which Moodle protects a newer mark."""
    column = grade_column(collected.sheet, assignment.name, "", collected.column)
    header, people = in_english(collected.sheet[0]), on_the_sheet(collected)
    if collected.system == "Moodle":
        kept = [n for n, name in enumerate(header) if heading(name) in MOODLE_COLUMNS]
    else:
        kept = [*range(header.index("Section") + 1), column.place]
    rows = [[header[n] for n in kept]]
    for student, mark in marks.items():
        row = [text if text == NO_DATE else as_text(text) for text in people[student].row]
        row[column.place] = mark
        rows.append([row[n] for n in kept])
    path = assignment.root / "upload" / f"{assignment.name}-grades.csv"
    write_whole(path, csv_bytes(rows))

    details = [some(len(marks), "mark")]
    if collected.system == "Canvas":
        details.append(f"for the column {header[column.place]}")
    for most in {sum(mark.most for mark in standings[student].marks) for student in marks} - {0, column.most}:
        details.append(f"scaled from {most:g} to {column.most:g}")
    return f"upload/{path.name} ({', '.join(details)})"


def as_notebook(page: bytes) -> bytes:
    """Canvas gives feedback the name of the file that it answers, so it has to open as a notebook."""
    body = page.decode().partition("<body>")[2].partition("</body>")[0]
    # JupyterLab strips MathML from a notebook that it does not trust, and sets TeX itself.
    body = re.sub(r'(?s)<math [^>]*alttext="([^"]*)".*?</math>', r'<span class="mathjax_process">$\1$</span>', body)
    shown = f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'
    cell = v4.new_code_cell("", id="feedback", metadata={"jupyter": {"source_hidden": True}})
    cell.outputs = [v4.new_output("display_data", {"text/html": shown, "text/plain": "Open this in JupyterLab."})]
    kernel = {"name": "python3", "display_name": "Python 3"}  # or else a dialog asks for one
    return str(nbformat.writes(v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel}))).encode()


def feedback_files(assignment: Assignment, collected: Collected, student: str, standing: Standing) -> dict[str, bytes]:
    """By the names that the LMS will take them under."""
    pages = sorted(assignment.folder("feedback", student).glob("*.html"))
    ours = (
        key.split()[1] for key, s in collected.students.items() if s == student and key.startswith(collected.system)
    )
    _, sender, number = collected.groups.get(student, ["", student, next(ours, "")])
    if collected.system == "Moodle":
        folder = f"{safe_name(sender).replace('_', ' ')}_{number}_assignsubmission_file_"
        return {f"{folder}/{page.stem}-feedback.html": page.read_bytes() for page in pages if number}
    files = collected.files.get(student, {})
    names = [files[name][1] for name in [*standing.entry.chosen, *files] if name in files]
    return {name: as_notebook(page.read_bytes()) for name, page in zip(names, pages) if number}


def write_zip(
    assignment: Assignment, collected: Collected, standings: dict[str, Standing], withheld: set[str]
) -> tuple[str, Concern]:
    """Moodle gives a group's feedback to all of its members, so it goes only if it is the same for all."""
    content, left_out, count, groups = io.BytesIO(), list[str](), 0, defaultdict(list)
    for student in standings:
        groups[str(collected.groups.get(student, student))].append(student)
    with zipfile.ZipFile(content, "w") as archive:
        for members in groups.values():
            final = [student for student in members if standings[student].is_final and student not in withheld]
            found = [feedback_files(assignment, collected, student, standings[student]) for student in final]
            if found and found[0] and found == found[:1] * len(members):
                count += len(members)
                for name, page in found[0].items():
                    archive.writestr(zipfile.ZipInfo(name), page, zipfile.ZIP_DEFLATED)
            else:
                left_out += final
    path = assignment.root / "upload" / f"{assignment.name}-feedback.zip"
    write_whole(path, content.getvalue())
    concern = Concern(f"{collected.system} has no place for their feedback", left_out, "Send it by hand.")
    return f"upload/{path.name} ({some(count, 'student')})", concern
