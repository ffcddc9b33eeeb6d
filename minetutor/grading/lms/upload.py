"""What goes back to the LMS: its own grade sheet, filled in, and a zip of feedback. Only finished marks go."""

import io
import re
import zipfile
from typing import NamedTuple

import nbformat
from nbformat import v4

from minetutor.course.files import as_text, csv_bytes, write_whole
from minetutor.grading.assignment import Assignment
from minetutor.grading.ledger import Collected
from minetutor.grading.lms.enrolling import safe_name
from minetutor.grading.lms.roster import Rows, heading, people_in, system_of
from minetutor.grading.marks.standing import Standing

# Students choose what is in these, and neither LMS reads them back.
THEIR_WORDS = {"full name", "first name", "last name", "student", "lastname", "firstname", "online text"}


class Column(NamedTuple):
    """Where an assignment's marks go in an LMS's sheet, and what they are out of there."""

    place: int
    most: float


def grade_column(rows: Rows, assignment: str) -> Column:
    header = list(map(heading, rows[0]))
    if system_of(rows[0]) == "Moodle":
        if "maximum grade" not in header:
            raise ValueError("the worksheet has no Maximum grade. In Moodle, set the assignment's grade type to Point.")
        return Column(header.index("grade"), number(rows[1][header.index("maximum grade")]))
    titles = {n: found[1] for n, text in enumerate(header) if (found := re.fullmatch(r"(.*) \([0-9]+\)", text))}
    fitting = [n for n, title in titles.items() if re.search(rf"\b{re.escape(heading(assignment))}\b", title)]
    fitting = [n for n in fitting if titles[n] == heading(assignment)] or fitting
    if len(fitting) != 1:
        have = ", ".join(rows[0][n] for n in fitting or titles) or "none"
        raise ValueError(
            f"the sheet needs exactly one assignment with {assignment} in its title, and has: {have}. "
            "Change a title in its first row, keeping the number, or delete a column."
        )
    points = next((row for row in rows if heading(row[0]) == "points possible"), None)
    if points is None:
        raise ValueError("the sheet has lost its Points Possible row. Export it from Canvas again.")
    return Column(fitting[0], number(points[fitting[0]]))


def number(text: str) -> float:
    if not re.fullmatch(r"[0-9]+([.,][0-9]+)?", text.strip()) or not float(text.replace(",", ".")):
        raise ValueError(f"the sheet says that the assignment is out of {text!r}, which should be a number above 0.")
    return float(text.replace(",", "."))


def write_sheet(assignment: Assignment, collected: Collected, standings: dict[str, Standing]) -> tuple[str, list[str]]:
    """Fill in the finished marks. Returns a line on what was done, and the marks of the LMS's that this changes."""
    changed = []
    rows, filled, scales = [list(row) for row in collected.sheet], 0, set[float]()
    column = grade_column(rows, assignment.name)
    for person in people_in(rows):
        student, had = (
            collected.students.get(f"{collected.system} {person.number}", ""),
            person.row[column.place].strip(),
        )
        if (standing := standings.get(student)) and standing.is_final and had.upper() not in ("EX", "N/A"):
            scales.add(most := sum(mark.most for mark in standing.marks) or column.most)
            points = (standing.total or 0) * column.most / most
            # Moodle passes over a mark that is above the maximum, which extra credit can make.
            person.row[column.place] = f"{min(points, column.most) if collected.system == 'Moodle' else points:.2f}"
            filled += 1
            if had and not re.fullmatch(rf"{re.escape(had.replace(',', '.'))}\.?0*", person.row[column.place]):
                changed.append(f"{student} ({had} to {person.row[column.place]})")
    theirs = [heading(name) in THEIR_WORDS for name in rows[0]]
    path = assignment.root / "upload" / f"{assignment.name}-grades.csv"
    write_whole(path, csv_bytes([as_text(text) if mine else text for text, mine in zip(row, theirs)] for row in rows))
    scaled = "".join(f", scaled from {most:g} to {column.most:g}" for most in scales - {column.most})
    return f"upload/{path.name} ({filled:,} marks{scaled})", changed


def as_notebook(page: bytes) -> bytes:
    """Canvas gives feedback the name of the file that it answers, so it has to open as a notebook."""
    body = page.decode().partition("<body>")[2].partition("</body>")[0]
    html = f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'
    cell = v4.new_code_cell("", id="feedback", metadata={"jupyter": {"source_hidden": True}})
    cell.outputs = [v4.new_output("display_data", {"text/html": html, "text/plain": "Open this in JupyterLab."})]
    return str(nbformat.writes(v4.new_notebook(cells=[cell]))).encode()


def write_zip(assignment: Assignment, collected: Collected, standings: dict[str, Standing]) -> tuple[str, list[str]]:
    """Returns a line on what was done, and the students whose feedback the LMS has no place for."""
    numbers = {
        student: key.split()[1] for key, student in collected.students.items() if key.startswith(collected.system)
    }
    content, left_out, count = io.BytesIO(), [], 0
    with zipfile.ZipFile(content, "w") as archive:
        for student, standing in standings.items():
            if not standing.is_final:
                continue
            pages, files = (
                sorted(assignment.folder("feedback", student).glob("*.html")),
                collected.files.get(student, {}),
            )
            if collected.system == "Moodle" and student in numbers:
                folder = f"{safe_name(student).replace('_', ' ')}_{numbers[student]}_assignsubmission_file_"
                members = {f"{folder}/{page.stem}-feedback.html": page.read_bytes() for page in pages}
            else:
                names = [files[name][1] for name in [*standing.entry.chosen, *files] if name in files]
                names = names if collected.system == "Canvas" and student in numbers else []
                members = {name: as_notebook(page.read_bytes()) for name, page in zip(names, pages)}
            for name, member in members.items():
                archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED)
            count += bool(members)
            left_out += [] if members else [student]
    path = assignment.root / "upload" / f"{assignment.name}-feedback.zip"
    write_whole(path, content.getvalue())
    return f"upload/{path.name} ({count:,} students)", left_out
