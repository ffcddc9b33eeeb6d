"""What goes back to the LMS: this assignment's finished marks, their feedback, and nothing else."""

import time
from fnmatch import fnmatchcase
from pathlib import Path

from minetutor.course.files import csv_bytes, printable, spreadsheet_safe
from minetutor.grading.assignment import Assignment
from minetutor.grading.ledger import Collected, Sent
from minetutor.grading.lms import feedback_zip, sending
from minetutor.grading.lms.sending import Sending
from minetutor.grading.marks.standing import Standing
from minetutor.grading.review.attention import Concern
from mineview.safe_files import write_whole
from mineview.wording import some

MARKS_SUFFIX = "-grades.csv"
FEEDBACK_SUFFIX = "-feedback.zip"
NO_DATE = "-"  # as Moodle writes it, and so not to be escaped as a formula


def withdraw(root: Path, pattern: str) -> None:
    """Delete an assignment's files in upload/, so that a run which stops leaves no old marks."""
    for path in (root / "upload").glob("*"):
        name = path.name.removesuffix(MARKS_SUFFIX).removesuffix(FEEDBACK_SUFFIX)
        is_ours = name != path.name
        if is_ours and (name == pattern or fnmatchcase(name, pattern)):
            path.unlink()


def write(
    assignment: Assignment, standings: dict[str, Standing], sheet_saved: float | None
) -> list[Concern]:
    """Write the marks and the feedback.

    `sheet_saved` is the time of the LMS's sheet, if this run was given one.
    """
    collected = assignment.collected()
    written = []
    concerns = []
    left_out: set[str] = set()
    if collected.lms_sheet:
        sent = assignment.sent()
        is_fresh = sending.is_fresh(sheet_saved, sent)
        try:
            chosen = choose_marks(assignment, collected, standings, sent, is_fresh)
        except ValueError as error:
            concerns.append(Concern("There is no sheet to upload", [str(error).rstrip(".")]))
        else:
            concerns += chosen.concerns()
            left_out.update(chosen.foreign)
            if chosen.can_be_uploaded:
                written.append(write_marks(assignment, collected, standings, chosen))
            else:
                # Without this page, the next run would take it that the marks were sent.
                assignment.sent().save()

    line, about_feedback = write_feedback(assignment, collected, standings, left_out)
    written.append(line)
    print(printable(f"For {collected.system}: {', and then '.join(written)}."))
    return [*concerns, about_feedback]


def choose_marks(
    assignment: Assignment,
    collected: Collected,
    standings: dict[str, Standing],
    sent: Sent,
    is_fresh: bool,
) -> Sending:
    """The marks to upload for the ledger's sheet. They are noted in `sent`, which is not saved."""
    sheet = collected.lms_sheet
    assert sheet is not None
    column = sheet.mark_column(assignment.name, chosen_before=collected.column)
    chosen = Sending(sheet, column, sent, is_fresh)
    for student, person in collected.people_on_sheet().items():
        chosen.consider(student, person, standings.get(student))
    return chosen


def write_marks(
    assignment: Assignment, collected: Collected, standings: dict[str, Standing], chosen: Sending
) -> str:
    """Write the file of marks, note them as sent, and return a phrase that describes the file.

    Each row is the LMS's own but for its mark. So it has Moodle's date, by which Moodle protects
    a newer mark.
    """
    people = collected.people_on_sheet()
    columns = chosen.sheet.columns_to_upload(chosen.column)
    rows = [[chosen.sheet.header[i] for i in columns]]
    for student, mark in chosen.marks.items():
        row = [text if text == NO_DATE else spreadsheet_safe(text) for text in people[student].row]
        row[chosen.column.position] = mark
        rows.append([row[i] for i in columns])
    path = assignment.root / "upload" / f"{assignment.name}{MARKS_SUFFIX}"
    write_whole(path, csv_bytes(rows))

    if chosen.marks:
        chosen.sent.time = time.time()
    chosen.sent.save()
    return f"upload/{path.name} ({summary_of(chosen, standings)})"


def summary_of(chosen: Sending, standings: dict[str, Standing]) -> str:
    """How many marks an upload has, which column they are for, and how they were scaled."""
    column = chosen.column
    details = [some(len(chosen.marks), "mark")]
    if chosen.sheet.covers_all_assignments:
        details.append(f"for the column {chosen.sheet.header[column.position]}")
    maximums_here = {standings[student].most for student in chosen.marks}
    for most in maximums_here - {0, column.most}:
        details.append(f"scaled from {most:g} to {column.most:g}")
    return ", ".join(details)


def write_feedback(
    assignment: Assignment, collected: Collected, standings: dict[str, Standing], left_out: set[str]
) -> tuple[str, Concern]:
    """Write the zip of feedback. Returns a phrase that describes it, and whom it cannot reach."""
    packed = feedback_zip.pack(assignment, collected, standings, left_out)
    path = assignment.root / "upload" / f"{assignment.name}{FEEDBACK_SUFFIX}"
    write_whole(path, packed.content)
    why = f"{collected.system} has no place for their feedback"
    concern = Concern(why, packed.unreachable, "Send it by hand.")
    return f"upload/{path.name} ({some(packed.students, 'student')})", concern
