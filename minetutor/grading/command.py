"""`minelib grade`: bring the marks, the feedback and the LMS's files up to date."""

import logging
import os
import sys
import warnings
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from tqdm import tqdm

from minetutor.course.files import printable
from minetutor.grading import config, gradebook, ledger, migrations
from minetutor.grading.assignment import Assignment, assignments
from minetutor.grading.autograde import Grader, waiting
from minetutor.grading.lms import upload
from minetutor.grading.lms.download import Download, read_zip
from minetutor.grading.lms.intake import take_in
from minetutor.grading.lms.roster import read_roster
from minetutor.grading.lms.sheets import LmsSheet
from minetutor.grading.marks import essays, grades_csv, markers
from minetutor.grading.marks.groups import share_marks
from minetutor.grading.marks.rewording import keep_marks
from minetutor.grading.marks.standing import Standing, standings_in
from minetutor.grading.release import Release
from minetutor.grading.review import attention, feedback, oral_sheets
from minetutor.grading.review.attention import Concern
from mineview.safe_files import write_whole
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
    """Run the command in the current folder. A ValueError is a refusal, for the instructor."""
    # nbgrader runs alembic, which is installed beside Python.
    programs = str(Path(sys.executable).parent)
    os.environ["PATH"] = os.pathsep.join([programs, os.environ.get("PATH", "")])

    root = config.settings_file().resolve().parent
    lock = FileLock(root / ledger.FOLDER / "lock", blocking=False)  # released however this ends
    try:
        with lock, gradebook.errors_as_refusals():
            upload.withdraw(root, request.name)
            bring_up_to_date(request)
    except Timeout:
        raise ValueError("this course is being graded already, in another terminal.") from None


def bring_up_to_date(request: Request) -> None:
    """Each stage of the command, in order."""
    settings = config.load()
    if request.unconfined:
        settings.Minelib.unconfined = True
    assignment = only_one(assignments(config.course_with(settings), request.name))

    # A file that cannot be read is refused before anything is changed.
    roster = read_roster(request.roster) if request.roster else None
    download = read_zip(request.zip) if request.zip else Download()
    markers.read_all(assignment, request.marks)
    sheet_saved = None
    if request.roster and isinstance(roster, LmsSheet):
        sheet_saved = request.roster.stat().st_mtime

    options = {"coursedir": assignment.course, "config": settings, "log": quiet_log()}
    grader = Grader(**options)
    if download.uploads or assignment.students():
        grader.require_confinement()

    gradebook.share_connections()
    prepare(assignment, Release(**options))
    concerns = take_in(assignment, roster, download, request.column)
    just_graded = grade_waiting(assignment, grader)
    standings, about_marks = take_marks(assignment, request)
    concerns += about_marks
    concerns += give_out(assignment, standings, just_graded)
    if assignment.collected().system:
        concerns += upload.write(assignment, standings, sheet_saved)
    call_for_attention(assignment, concerns)


def only_one(found: list[Assignment]) -> Assignment:
    """The one assignment that a pattern fits. More than one is refused."""
    if len(found) > 1:
        raise ValueError(f"give one assignment at a time, such as {found[0].name}.")
    return found[0]


def quiet_log() -> logging.Logger:
    """A log that drops nbgrader's running commentary. What needs attention goes in the summary."""
    warnings.filterwarnings("ignore", module="nbgrader")
    for name in "minelib.grade", "traitlets":
        log = logging.getLogger(name)
        log.propagate = False
        log.handlers = [logging.NullHandler()]
    return logging.getLogger("minelib.grade")


def prepare(assignment: Assignment, release: Release) -> None:
    """Release the assignment if it has changed, and mend what earlier versions of the kit left."""
    migrations.remember_uploads(assignment)
    if release.update(assignment):
        folder = os.path.relpath(assignment.folder("release"))
        print(f"Wrote {folder}, which is what students get.")
    for each in assignment.all_in_course():
        migrations.join_twins(each)
        migrations.remove_matches(each)


def grade_waiting(assignment: Assignment, grader: Grader) -> int:
    """Grade whoever needs it, with a progress bar. Returns how many were graded."""
    students = waiting(assignment, assignment.students())
    progress = tqdm(
        grader.grade(assignment, students),
        desc=f"Grading {assignment.name}",
        total=len(students),
        unit="student",
        disable=not students,
    )
    return sum(1 for work in progress if not work.entry.problem)


def take_marks(
    assignment: Assignment, request: Request
) -> tuple[dict[str, Standing], list[Concern]]:
    """How everyone stands once the markers' sheets are in, and each group's marks are shared."""
    if request.keep_marks:
        kept = some(keep_marks(assignment), "mark")
        print(f"Kept {kept} that the question's latest change had set aside.")

    standings = standings_in(assignment)
    sheets = markers.read_all(assignment, request.marks)
    concerns = markers.take_in(assignment, sheets, standings)
    if sheets or assignment.issued().disputes:
        standings = standings_in(assignment)
    if assignment.collected().groups:
        concerns += share_marks(assignment, standings)
        standings = standings_in(assignment)
    return standings, concerns


def give_out(
    assignment: Assignment, standings: dict[str, Standing], just_graded: int
) -> list[Concern]:
    """Write the feedback, grades.csv and the pages for review, and print a summary."""
    new_feedback = 0
    for student, standing in standings.items():
        if feedback.update(assignment, student, standing):
            new_feedback += 1
    grades_csv.write(assignment.course, assignment.root / "grades.csv")
    oral_sheets.write(assignment, standings)
    to_mark = essays.write(assignment, standings)

    handed_in = sum(1 for standing in standings.values() if standing.files)
    print(
        f"{assignment.name}: {handed_in:,} handed in, {just_graded:,} graded now, "
        f"{new_feedback:,} with new feedback."
    )
    print("Up to date: grades.csv, feedback/ and review/.")
    if to_mark:
        page = f"review/{assignment.name}-essays.html"
        print(f"To mark: {to_mark:,} in {page}, with a sheet for the marks beside it.")
    return attention.about_files(assignment, standings) + attention.about_work(standings)


def call_for_attention(assignment: Assignment, concerns: list[Concern]) -> None:
    """Write the whole of each concern that is about anyone, and print a line on it."""
    concerns = [concern for concern in concerns if concern.who]
    listing = Path("review", f"{assignment.name}-attention.txt")
    text = "\n\n".join(concern.paragraph() for concern in concerns)
    write_whole(assignment.root / listing, text.encode(errors="replace"))
    if not concerns:
        print("Nobody needs attention.")
        return
    print(f"These need attention. The whole list is in {listing}.")
    for concern in concerns:
        print(" ", printable(concern.line()))
