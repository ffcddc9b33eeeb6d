"""The zip of feedback, with each page under the name that the LMS will take it by."""

import io
import re
import zipfile
from collections import defaultdict
from typing import NamedTuple

import nbformat
from nbformat import v4

from minetutor.grading.assignment import Assignment
from minetutor.grading.ledger import Collected, Group
from minetutor.grading.lms.people import number_in, safe_name
from minetutor.grading.marks.standing import Standing

MATHML = re.compile(r'(?s)<math [^>]*alttext="(?P<tex>[^"]*)".*?</math>')


class Packed(NamedTuple):
    """A zip of feedback."""

    content: bytes
    students: int  # how many it has feedback for
    unreachable: list[str]  # those whose feedback is ready, and cannot go in it


def pack(
    assignment: Assignment, collected: Collected, standings: dict[str, Standing], left_out: set[str]
) -> Packed:
    """Zip the feedback of each student whose mark is final, but for those who are left out."""
    ready = {student for student, standing in standings.items() if standing.is_final} - left_out
    content = io.BytesIO()
    count = 0
    unreachable = []
    with zipfile.ZipFile(content, "w") as archive:
        for members in recipients(collected, list(standings)):
            feedback = {
                student: feedback_files(assignment, collected, student, standings[student])
                for student in members
                if student in ready
            }
            # Moodle gives a group's feedback to every member, so it must be the same for all.
            files = feedback.get(members[0])
            if files and all(feedback.get(student) == files for student in members):
                count += len(members)
                for name, page in files.items():
                    archive.writestr(zipfile.ZipInfo(name), page, zipfile.ZIP_DEFLATED)
            else:
                unreachable += list(feedback)
    return Packed(content.getvalue(), count, unreachable)


def recipients(collected: Collected, students: list[str]) -> list[list[str]]:
    """The members of each group, and each other student alone."""
    members: dict[Group | str, list[str]] = defaultdict(list)
    for student in students:
        members[collected.groups.get(student, student)].append(student)
    return list(members.values())


def feedback_files(
    assignment: Assignment, collected: Collected, student: str, standing: Standing
) -> dict[str, bytes]:
    """A student's pages, by their names in the zip. There are none if the LMS has no number."""
    group = collected.groups.get(student)
    number = group.number if group else number_of(student, collected)
    if not number:
        return {}
    pages = sorted(assignment.folder("feedback", student).glob("*.html"))

    if collected.system == "Moodle":
        sender = safe_name(group.name_in_zip if group else student).replace("_", " ")
        folder = f"{sender}_{number}_assignsubmission_file_"
        return {f"{folder}/{page.stem}-feedback.html": page.read_bytes() for page in pages}

    # Canvas gives feedback the name of the file that it answers.
    files = collected.files.get(student, {})
    graded_first = [name for name in [*standing.entry.chosen, *files] if name in files]
    return {
        files[name].name_in_zip: as_notebook(page.read_bytes())
        for name, page in zip(graded_first, pages)
    }


def number_of(student: str, collected: Collected) -> str:
    """A student's number in this assignment's LMS, or ""."""
    for key, owner in collected.students.items():
        if owner == student and key.startswith(collected.system):
            return number_in(key)
    return ""


def as_notebook(page: bytes) -> bytes:
    """A notebook that shows a page of feedback, for a file whose name ends in `.ipynb`."""
    _, _, after_head = page.decode().partition("<body>")
    body, _, _ = after_head.partition("</body>")
    # JupyterLab strips MathML from a notebook that it does not trust, and sets TeX itself.
    body = MATHML.sub(r'<span class="mathjax_process">$\g<tex>$</span>', body)
    shown = {
        "text/html": f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>',
        "text/plain": "Open this in JupyterLab.",
    }
    cell = v4.new_code_cell("", id="feedback", metadata={"jupyter": {"source_hidden": True}})
    cell.outputs = [v4.new_output("display_data", shown)]
    kernel = {"name": "python3", "display_name": "Python 3"}  # or else a dialog asks for one
    notebook = v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel})
    return str(nbformat.writes(notebook)).encode()
