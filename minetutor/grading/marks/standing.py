"""How each student stands. A mark that is missing or out of date is None, and never zero."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from minetutor.grading.assignment import Assignment
from minetutor.grading.cells import task_of
from minetutor.grading.decisions import Decision
from minetutor.grading.gradebook import Mark
from minetutor.grading.ledger import EVERY_TASK, Collected, Graded
from minetutor.grading.marks.set_aside import Decisions
from minetutor.grading.submission import EXCHANGE_FILES, files_in, fingerprint_of, versions_in

Status = Literal[
    "graded", "needs marking", "held", "not handed in", "not graded yet", "grading failed"
]
UP_TO_DATE = "graded", "needs marking", "held"  # The marks are for the work as it is now.


@dataclass
class Standing:
    """One student's status and marks in one assignment."""

    status: Status
    entry: Graded
    files: list[str] = field(default_factory=list)  # the names of those that they handed in
    marks: list[Mark] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)  # by place
    penalty: float = 0.0
    name: str = ""
    group: str = ""
    set_aside: dict[str, str] = field(default_factory=dict)  # by place, what awaits a marker
    withheld: str = ""  # why the LMS may hold other work than this

    @property
    def has_marks(self) -> bool:
        """Whether there are marks to show, which are up to date and not in doubt."""
        return self.status in UP_TO_DATE and not self.doubts

    @property
    def is_final(self) -> bool:
        """Whether the total can be uploaded."""
        return self.status == "graded" and not self.out_of_range

    @property
    def total(self) -> float | None:
        """The points so far."""
        if not self.has_marks:
            return None
        points = sum(mark.points or 0 for mark in self.marks)
        return max(0.0, points - self.penalty)

    @property
    def most(self) -> float:
        """What the total is out of."""
        return sum(mark.most for mark in self.marks)

    @property
    def decisions(self) -> Decisions:
        """What markers have given."""
        by_place = {place: Decision(comment=text) for place, text in self.comments.items()}
        for mark in self.marks:
            by_place[mark.place] = Decision(mark.manual, mark.extra, self.comments.get(mark.place))
        return Decisions(by_place, with_marks={mark.place for mark in self.marks})

    @property
    def out_of_range(self) -> list[Mark]:
        """The marks that a marker gave below 0, or above the most."""
        return [
            mark
            for mark in self.marks
            if mark.manual is not None and not 0 <= mark.manual <= mark.most
        ]

    @property
    def doubts(self) -> list[str]:
        """Why a zero may not be theirs. A marker's mark, on any part of the task, ends a doubt."""
        reasons = []
        for task, reason in self.entry.doubts.items():
            marks = [mark for mark in self.marks if task in (EVERY_TASK, task_of(mark.cell))]
            if is_unchecked_zero(marks):
                reasons.append(reason)

        looked_at = {task_of(mark.cell) for mark in self.marks if mark.manual is not None}
        for mark in self.marks:
            if mark.most and mark.cell in self.entry.lacks and task_of(mark.cell) not in looked_at:
                reasons.append(self.entry.lacks[mark.cell])
        return list(dict.fromkeys(reasons))

    def is_to_mark(self, place: str) -> bool:
        """Whether a place waits for a marker."""
        if self.status not in ("needs marking", "held"):
            return False
        return any(mark.place == place and mark.points is None for mark in self.marks)


def is_unchecked_zero(marks: list[Mark]) -> bool:
    """Whether these marks lost points and earned none, and no marker has given any of them."""
    if any(mark.auto or mark.manual is not None for mark in marks):
        return False
    return any(mark.most and mark.auto == 0 for mark in marks)


class Score(NamedTuple):
    """A task's points, or None until all of its marks are in, and what they are out of."""

    points: float | None
    most: float


def by_task(marks: list[Mark]) -> dict[str, Score]:
    """The score for each task that these marks are for."""
    tasks = defaultdict(list)
    for mark in marks:
        tasks[task_of(mark.cell)].append(mark)
    return {task: score_of(parts) for task, parts in tasks.items()}


def score_of(marks: list[Mark]) -> Score:
    """The score of the task that has these marks."""
    most = sum(mark.most for mark in marks)
    if any(mark.points is None for mark in marks):
        return Score(None, most)
    return Score(sum(mark.points or 0.0 for mark in marks), most)


def standings_in(assignment: Assignment) -> dict[str, Standing]:
    """The standing of everyone who is in the gradebook or has a folder of work."""
    standings = read_gradebook(assignment)
    source = assignment.released().source
    collected = assignment.collected()
    for student, standing in standings.items():
        files = files_in(assignment.folder("submitted", student))
        standing.files = [name for name in files if name not in EXCHANGE_FILES]
        standing.group = collected.group_of(student)
        hold_marks_set_aside(standing)
        standing.status = status_of(assignment, student, standing, source)
        if student in collected.withheld and is_from_the_lms(assignment, student, collected):
            withheld = collected.withheld[student]
            standing.withheld = withheld.reason
            if standing.has_marks or withheld.status != "held":
                standing.status = withheld.status
    return standings


def read_gradebook(assignment: Assignment) -> dict[str, Standing]:
    """Each student's standing, with only their entry and what the gradebook has filled in."""
    with assignment.gradebook() as gradebook:
        enrolled = gradebook.students()
        marks = gradebook.marks(assignment.name)
        comments = gradebook.comments(assignment.name)
        penalties = gradebook.late_penalties(assignment.name)

    standings = {}
    for student in sorted({*enrolled, *assignment.students()}):
        standing = Standing("not handed in", assignment.graded(student))
        standing.marks = marks.get(student, [])
        standing.marks.sort(key=lambda mark: (mark.notebook, mark.cell))
        standing.comments = comments.get(student, {})
        standing.penalty = penalties.get(student, 0.0)
        if student in enrolled:
            standing.name = enrolled[student].full_name
        standings[student] = standing
    return standings


def hold_marks_set_aside(standing: Standing) -> None:
    """Hold each mark that waits for someone to look at what was set aside."""
    decisions = standing.decisions
    standing.set_aside = decisions.open_notes(standing.entry)
    for mark in standing.marks:
        mark.is_held = any(decisions.bears_on(place, mark.place) for place in standing.set_aside)


def is_from_the_lms(assignment: Assignment, student: str, collected: Collected) -> bool:
    """Whether a student's folder has just the files that came in a zip.

    If not, the instructor has put a file there, and that is the work whatever the LMS says.
    """
    in_folder = versions_in(assignment.folder("submitted", student))
    return in_folder == collected.fingerprints_of(student)


def status_of(assignment: Assignment, student: str, standing: Standing, source: str) -> Status:
    """A student's status, if the assignment was last released from this source."""
    entry = standing.entry
    if not standing.files:
        return "not handed in"
    if entry.state:
        files = fingerprint_of(assignment.folder("submitted", student))
        if entry.files != files or entry.source != source:
            return "not graded yet"
    if entry.state == "failed":
        return "grading failed"
    if not was_graded_to_the_end(assignment, student, standing):
        return "not graded yet"
    if standing.doubts:
        return "held"
    if any(mark.points is None for mark in standing.marks):
        return "needs marking"
    return "graded"


def was_graded_to_the_end(assignment: Assignment, student: str, standing: Standing) -> bool:
    """Whether the last grading of a student's work finished, and its results are there."""
    was_run = any(assignment.folder("autograded", student).glob("*.ipynb"))
    if standing.entry.state == "started" or not was_run or not standing.marks:
        return False
    if not standing.entry.state:  # Version 1 had no ledger, and may have been stopped part way.
        return any(mark.auto is not None for mark in standing.marks)
    return True
