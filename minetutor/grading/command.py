"""`minelib grade`: bring the marks, the feedback and the LMS's files up to date with whatever is there now."""

import os
import sys
from pathlib import Path

from filelock import FileLock, Timeout
from nbgrader.coursedir import CourseDirectory
from sqlalchemy.exc import SQLAlchemyError

from minetutor.course.files import printable, write_whole
from minetutor.grading import (
    attention,
    config,
    download,
    feedback,
    gradebook,
    ledger,
    marks,
    review,
    roster,
    sheet,
    upload,
    workers,
)
from minetutor.grading.assignment import Assignment, assignments
from minetutor.grading.attention import Concern
from minetutor.grading.autograde import waiting
from minetutor.grading.enrolling import enroll
from minetutor.grading.release import Release


def grade(name: str, zip_path: Path | None, roster_path: Path | None) -> None:
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])  # for alembic
    settings = config.load()
    assignment, *others = assignments(CourseDirectory(config=settings), name)
    if others:
        raise ValueError(f"give one assignment at a time, such as {assignment.name}.")
    rows = read_roster(roster_path, assignment) if roster_path else []
    uploads, unread = download.read_zip(zip_path) if zip_path else ([], [])
    gradebook.share_connections()
    try:
        with FileLock(assignment.root / ledger.FOLDER / "lock", blocking=False):  # released however this ends
            if Release(coursedir=assignment.course, config=settings, log=workers.quiet_log()).update(assignment):
                print(f"Wrote {os.path.relpath(assignment.folder('release'))}, which is what students get.")
            download.require_this_assignment(assignment, uploads, zip_path.name if zip_path else "")
            concerns = take_in(assignment, rows, uploads)
            students = waiting(assignment, assignment.students())
            workers.grade_all(assignment, students)
            give_out(assignment, len(students), [Concern("Left in the zip", unread), *concerns])
    except Timeout:
        raise ValueError("this course is being graded already, in another terminal.") from None
    except SQLAlchemyError as error:
        raise ValueError(f"the gradebook cannot be used: {getattr(error, 'orig', error)}.") from None


def read_roster(path: Path, assignment: Assignment) -> roster.Rows:
    """A roster's rows. Whatever is wrong with it is found here, before anything is changed."""
    rows = roster.read_rows(path)
    try:
        roster.people_in(rows)
        if roster.system_of(rows[0]):
            upload.grade_column(rows, assignment.name)
    except ValueError as error:
        raise ValueError(f"in {path.name}, {error}") from None
    return rows


def take_in(assignment: Assignment, rows: roster.Rows, uploads: list[download.Upload]) -> list[Concern]:
    collected, enrolled = assignment.collected(), assignment.enrolled()
    if rows:
        system, people = roster.system_of(rows[0]) or "", roster.people_in(rows)
        students = enroll(assignment, people, collected, system, add=True)
        enrolled.students = sorted({*enrolled.students, *students})
        enrolled.save()
        if system:
            collected.system, collected.sheet = system, rows
        if system == "Moodle":
            collected.late = {student: person.late for student, person in zip(students, people) if person.late}
    try:
        return download.collect(assignment, uploads, collected)
    finally:
        collected.save()


def give_out(assignment: Assignment, just_graded: int, concerns: list[Concern]) -> None:
    standings, collected = marks.standings(assignment), assignment.collected()
    pages = sum(feedback.update(assignment, student, standing) for student, standing in standings.items())
    sheet.write(assignment.course, assignment.root / "grades.csv")
    concerns += attention.about_files(assignment, standings) + attention.about_work(standings)
    concerns += attention.about_matches(assignment, review.write(assignment, standings))
    handed_in = sum(bool(standing.files) for standing in standings.values())
    print(f"{assignment.name}: {handed_in:,} handed in, {just_graded:,} graded now, {pages:,} with new feedback.")
    print("Up to date: grades.csv, feedback/ and review/.")
    if collected.system:
        made = []
        if collected.sheet:
            line, changed = upload.write_sheet(assignment, collected, standings)
            made.append(line)
            concerns.append(Concern(f"The upload changes a mark that is in {collected.system}", changed))
        line, left_out = upload.write_zip(assignment, collected, standings)
        print(f"For {collected.system}: {' and '.join([*made, line])}.")
        concerns.append(Concern(f"{collected.system} has no place for their feedback", left_out, "Send it by hand."))
    concerns = [concern for concern in concerns if concern.who]
    listing = Path("review", f"{assignment.name}-attention.txt")
    write_whole(assignment.root / listing, "\n\n".join(map(Concern.paragraph, concerns)).encode(errors="replace"))
    print(f"These need attention. The whole list is in {listing}." if concerns else "Nobody needs attention.")
    for concern in concerns:
        print(" ", printable(concern.line()))
