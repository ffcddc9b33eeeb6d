"""`minelib grade`: bring the marks, the feedback and the LMS's files up to date with whatever is there now."""

import logging
import os
import sys
import warnings
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from nbgrader.coursedir import CourseDirectory
from sqlalchemy.exc import SQLAlchemyError
from tqdm import tqdm

from minetutor.course.files import printable, write_whole
from minetutor.grading import config, ledger, migrations
from minetutor.grading.assignment import Assignment, assignments
from minetutor.grading.autograde import Grader, waiting
from minetutor.grading.lms import roster, upload
from minetutor.grading.lms.download import Download, read_zip
from minetutor.grading.lms.intake import take_in
from minetutor.grading.marks import essays, gradebook, markers, sheet
from minetutor.grading.marks.groups import share_marks
from minetutor.grading.marks.rewording import keep_marks
from minetutor.grading.marks.standing import Standing, standings_in
from minetutor.grading.release import Release
from minetutor.grading.review import attention, feedback, oral_sheets
from minetutor.grading.review.attention import Concern
from mineview.wording import some


@dataclass
class Request:
    """What the command was given."""

    name: str
    zip: Path | None
    roster: Path | None
    marks: list[Path]
    column: str
    keep_marks: bool
    unconfined: bool


def grade(request: Request) -> None:
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])  # for alembic
    root = config.settings_file().resolve().parent
    try:
        with FileLock(root / ledger.FOLDER / "lock", blocking=False):  # released however this ends
            upload.withdraw(root, request.name)
            bring_up_to_date(request)
    except Timeout:
        raise ValueError("this course is being graded already, in another terminal.") from None
    except SQLAlchemyError as error:
        raise ValueError(f"the gradebook cannot be used: {getattr(error, 'orig', error)}.") from None


def bring_up_to_date(request: Request) -> None:
    settings = config.load()
    assignment, *others = assignments(CourseDirectory(config=settings), request.name)
    if others:
        raise ValueError(f"give one assignment at a time, such as {assignment.name}.")
    # A file that cannot be read is refused before anything is changed.
    rows = roster.read_rows(request.roster) if request.roster else []
    download = read_zip(request.zip) if request.zip else Download()
    markers.read_all(assignment, request.marks)
    sheet_saved = request.roster.stat().st_mtime if request.roster and roster.system_of(rows[0]) else None
    settings.Minelib.unconfined = request.unconfined or settings.Minelib.get("unconfined")
    options = {"coursedir": assignment.course, "config": settings, "log": quiet_log()}
    grader = Grader(**options)
    if download.uploads or assignment.students():
        grader.require_confinement()

    gradebook.share_connections()
    migrations.remember_uploads(assignment)
    if Release(**options).update(assignment):
        print(f"Wrote {os.path.relpath(assignment.folder('release'))}, which is what students get.")
    for each in assignment.all_in_course():
        migrations.join_twins(each)
        migrations.remove_matches(each)
    concerns = take_in(assignment, rows, download, request.column)
    students = waiting(assignment, assignment.students())
    done = grader.grade(assignment, students)
    done = tqdm(done, f"Grading {assignment.name}", len(students), unit="student", disable=not students)
    just_graded = sum(not work.entry.problem for work in done)
    if request.keep_marks:
        print(f"Kept {some(keep_marks(assignment), 'mark')} that the question's latest change had set aside.")
    standings, about_marks = take_marks(assignment, request.marks)
    concerns += about_marks + give_out(assignment, standings, just_graded)
    if assignment.collected().system:
        concerns += upload.write(assignment, standings, sheet_saved)
    call_for_attention(assignment, concerns)


def quiet_log() -> logging.Logger:
    """What needs attention goes in the summary, and nbgrader's running commentary goes nowhere."""
    warnings.filterwarnings("ignore", module="nbgrader")
    for name in "minelib.grade", "traitlets":
        log = logging.getLogger(name)
        log.propagate, log.handlers = False, [logging.NullHandler()]
    return logging.getLogger("minelib.grade")


def take_marks(assignment: Assignment, paths: list[Path]) -> tuple[dict[str, Standing], list[Concern]]:
    """How everyone stands once the markers' sheets are in, and each group's marks are shared."""
    standings, sheets = standings_in(assignment), markers.read_all(assignment, paths)
    concerns = markers.take_in(assignment, sheets, standings)
    if sheets or assignment.issued().disputes:
        standings = standings_in(assignment)
    if assignment.collected().groups:
        concerns += share_marks(assignment, standings)
        standings = standings_in(assignment)
    return standings, concerns


def give_out(assignment: Assignment, standings: dict[str, Standing], just_graded: int) -> list[Concern]:
    pages = sum(feedback.update(assignment, student, standing) for student, standing in standings.items())
    sheet.write(assignment.course, assignment.root / "grades.csv")
    oral_sheets.write(assignment, standings)
    to_mark = essays.write(assignment, standings)
    handed_in = sum(bool(standing.files) for standing in standings.values())
    print(f"{assignment.name}: {handed_in:,} handed in, {just_graded:,} graded now, {pages:,} with new feedback.")
    print("Up to date: grades.csv, feedback/ and review/.")
    if to_mark:
        print(f"To mark: {to_mark:,} in review/{assignment.name}-essays.html, with a sheet for the marks beside it.")
    return attention.about_files(assignment, standings) + attention.about_work(standings)


def call_for_attention(assignment: Assignment, concerns: list[Concern]) -> None:
    concerns = [concern for concern in concerns if concern.who]
    listing = Path("review", f"{assignment.name}-attention.txt")
    write_whole(assignment.root / listing, "\n\n".join(map(Concern.paragraph, concerns)).encode(errors="replace"))
    print(f"These need attention. The whole list is in {listing}." if concerns else "Nobody needs attention.")
    for concern in concerns:
        print(" ", printable(concern.line()))
