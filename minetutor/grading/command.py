"""`minelib grade`: bring the marks, the feedback and the LMS's files up to date with whatever is there now."""

import logging
import os
import sys
import warnings
from pathlib import Path

from filelock import FileLock, Timeout
from nbgrader.coursedir import CourseDirectory
from sqlalchemy.exc import SQLAlchemyError
from tqdm import tqdm

from minetutor.course.files import printable, write_whole
from minetutor.grading import config, ledger
from minetutor.grading.assignment import Assignment, assignments
from minetutor.grading.autograde import Grader, waiting
from minetutor.grading.lms import download, roster, upload
from minetutor.grading.lms.enrolling import enroll
from minetutor.grading.marks import gradebook, sheet
from minetutor.grading.marks.standing import standings_in
from minetutor.grading.release import Release
from minetutor.grading.review import attention, feedback, sheets
from minetutor.grading.review.attention import Concern


def grade(name: str, zip_path: Path | None, roster_path: Path | None, unconfined: bool) -> None:
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])  # for alembic
    settings = config.load()
    assignment, *others = assignments(CourseDirectory(config=settings), name)
    if others:
        raise ValueError(f"give one assignment at a time, such as {assignment.name}.")
    rows = read_roster(roster_path, assignment) if roster_path else []
    uploads, unread = download.read_zip(zip_path) if zip_path else ([], [])
    settings.Minelib.unconfined = unconfined or settings.Minelib.get("unconfined")
    options = {"coursedir": assignment.course, "config": settings, "log": quiet_log()}
    grader = Grader(**options)
    if uploads or assignment.students():
        grader.require_confinement()
    gradebook.share_connections()
    try:
        with FileLock(assignment.root / ledger.FOLDER / "lock", blocking=False):  # released however this ends
            if Release(**options).update(assignment):
                print(f"Wrote {os.path.relpath(assignment.folder('release'))}, which is what students get.")
            download.require_this_assignment(assignment, uploads, zip_path.name if zip_path else "")
            concerns = take_in(assignment, rows, uploads)
            students = waiting(assignment, assignment.students())
            done = grader.grade(assignment, students)
            done = tqdm(done, f"Grading {assignment.name}", len(students), unit="student", disable=not students)
            just_graded = sum(not work.entry.problem for work in done)
            give_out(assignment, just_graded, [Concern("Left in the zip", unread), *concerns])
    except Timeout:
        raise ValueError("this course is being graded already, in another terminal.") from None
    except SQLAlchemyError as error:
        raise ValueError(f"the gradebook cannot be used: {getattr(error, 'orig', error)}.") from None


def quiet_log() -> logging.Logger:
    """What needs attention goes in the summary, and nbgrader's running commentary goes nowhere."""
    warnings.filterwarnings("ignore", module="nbgrader")
    for name in "minelib.grade", "traitlets":
        log = logging.getLogger(name)
        log.propagate, log.handlers = False, [logging.NullHandler()]
    return logging.getLogger("minelib.grade")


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
    standings, collected = standings_in(assignment), assignment.collected()
    pages = sum(feedback.update(assignment, student, standing) for student, standing in standings.items())
    sheet.write(assignment.course, assignment.root / "grades.csv")
    concerns += attention.about_files(assignment, standings) + attention.about_work(standings)
    concerns += attention.about_matches(assignment, sheets.write(assignment, standings))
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
