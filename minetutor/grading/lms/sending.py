"""Which marks go to the LMS. An upload changes only a mark that is empty there, or that we sent."""

import re
import time
from contextlib import suppress
from dataclasses import dataclass, field

from minetutor.grading.ledger import Sent
from minetutor.grading.lms.people import Person
from minetutor.grading.lms.sheets import Column, LmsSheet
from minetutor.grading.marks.standing import Standing
from minetutor.grading.review.attention import Concern

FRESH_FOR = 3600  # seconds
NO_MARK = ""
EXCUSED = "EX", "N/A"

DOWNLOAD_AGAIN = "Download the sheet again, and give it with --roster."
OLD_SHEET = "No marks to upload yet, since Canvas may have changed since its sheet was exported"
IF_UPLOADED = (
    "If you did upload that, make sure that this sheet is new, "
    "and that nobody has put their mark back."
)
TICK_THE_BOX = (
    "If so, Moodle skipped them: "
    "tick “Allow updating records that have been modified more recently”."
)


def is_fresh(saved: float | None, sent: Sent) -> bool:
    """Whether a sheet that this run was given, saved at this time, shows what the LMS has now."""
    return saved is not None and saved > max(sent.time, time.time() - FRESH_FOR)


def as_mark(text: str) -> str:
    """A cell of the sheet, in the form in which we write a mark."""
    with suppress(ValueError):
        points = float(text.replace(",", "."))
        return f"{points:.2f}"
    return text.strip(" -")


def scaled_total(standing: Standing, maximum: float) -> float:
    """A student's total, out of the LMS's maximum."""
    out_of = standing.most or maximum
    total = standing.total or 0
    return round(total * maximum / out_of, 2)


@dataclass
class Sending:
    """The marks for one upload, and a line on each student whom the instructor should know of."""

    sheet: LmsSheet
    column: Column
    sent: Sent
    is_fresh: bool

    marks: dict[str, str] = field(default_factory=dict)  # by student, what the upload has
    foreign: dict[str, str] = field(default_factory=dict)  # by student, a mark that is not ours
    changed: list[str] = field(default_factory=list)  # The upload changes their mark.
    uncertain: list[str] = field(default_factory=list)  # The LMS may have taken another since.
    skipped: list[str] = field(default_factory=list)  # An earlier upload did not get in.
    outdated: list[str] = field(default_factory=list)  # They have a mark there, and none here.
    closed: list[str] = field(default_factory=list)  # They are excused, or their mark is locked.
    cut: list[str] = field(default_factory=list)  # Their mark is cut to the maximum.

    @property
    def can_be_uploaded(self) -> bool:
        """Whether the sheet is fresh, or else the LMS has its own guard against an old one."""
        return self.is_fresh or self.sheet.skips_changed_rows

    def consider(self, student: str, person: Person, standing: Standing | None) -> None:
        """Decide whether the upload has a mark for this student."""
        in_lms = as_mark(person.row[self.column.position])
        if not standing or not standing.is_final:
            if standing and standing.marks and re.search("[0-9]", in_lms):
                self.outdated.append(f"{student} ({in_lms})")
            return
        if self.sheet.is_locked(person) or in_lms.upper() in EXCUSED:
            self.closed.append(student)
            return

        maximum = self.column.most
        points = scaled_total(standing, maximum)
        if points > maximum and self.sheet.skips_marks_over_maximum:
            self.cut.append(f"{student} ({points:g} to {maximum:g})")
            points = maximum
        self.offer(student, self.history_of(person, standing), in_lms, f"{points:.2f}")

    def history_of(self, person: Person, standing: Standing) -> list[str]:
        """The marks that the LMS may have if nobody but us has changed it, the oldest first.

        This is the list in `sent` itself.
        """
        history = self.sent.marks.setdefault(person.number, [])
        is_new_work = self.sent.work.get(person.number) != standing.entry.files
        if is_new_work and NO_MARK not in history:
            history.insert(0, NO_MARK)  # A new attempt starts with no mark, as the first did.
        self.sent.work[person.number] = standing.entry.files
        return history

    def offer(self, student: str, history: list[str], in_lms: str, ours: str) -> None:
        """Put our mark in the upload, unless the LMS has it or has someone else's."""
        if in_lms != ours and in_lms not in history:
            self.foreign[student] = f"{student} ({in_lms or 'none'} there, {ours} here)"
            return
        self.update_history(student, history, in_lms, ours)
        if in_lms != ours:
            self.marks[student] = ours
            if in_lms:
                self.changed.append(f"{student} ({in_lms} to {ours})")

    def update_history(self, student: str, history: list[str], in_lms: str, ours: str) -> None:
        """Drop the marks that a fresh sheet shows to be past, and add the one that we have now."""
        if not self.is_fresh:
            if set(history) - {NO_MARK, in_lms, ours}:
                self.uncertain.append(student)
        elif in_lms == ours:
            history.clear()
        else:
            del history[: history.index(in_lms)]
            if len(history) > 1:
                self.skipped.append(student)
        if ours not in history:
            history.append(ours)

    def concerns(self) -> list[Concern]:
        """What the instructor should know about this upload."""
        system = self.sheet.system
        if self.can_be_uploaded:
            waiting = []
            changed = self.changed
        else:
            waiting = list(dict.fromkeys([*self.marks, *self.uncertain]))
            changed = []
        foreign = list(self.foreign.values())
        make_agree = "Make the two agree, there or in Formgrader."
        about_foreign = make_agree if self.is_fresh else DOWNLOAD_AGAIN
        return [
            Concern(OLD_SHEET, waiting, DOWNLOAD_AGAIN),
            Concern(
                "Left out of both files, "
                f"since their mark in {system} is not one that was sent from here",
                foreign,
                about_foreign,
            ),
            Concern(f"The upload changes a mark that is in {system}", changed),
            Concern(
                f"{system} has a mark for work that now has none here",
                self.outdated,
                "It is left as it is.",
            ),
            Concern(
                "Moodle's maximum cuts their extra credit",
                self.cut,
                "Add the rest in its gradebook.",
            ),
            Concern(f"Excused or locked in {system}, and so left out of the upload", self.closed),
            *self.concerns_about_skipping(),
        ]

    def concerns_about_skipping(self) -> list[Concern]:
        """The marks that the LMS has passed over, or will."""
        zeros = []
        if self.sheet.may_skip_zeros:
            zeros = [student for student, mark in self.marks.items() if float(mark) == 0]
        skipped = [student for student in self.skipped if student not in zeros]
        if self.sheet.skips_changed_rows:
            advice = f"{IF_UPLOADED} {TICK_THE_BOX}"
            will_skip = self.uncertain
        else:
            advice = IF_UPLOADED
            will_skip = []
        return [
            Concern(f"In an earlier upload, but not in {self.sheet.system}", skipped, advice),
            Concern(
                "Moodle will not take a second mark on an old worksheet", will_skip, DOWNLOAD_AGAIN
            ),
            Concern(
                "A zero, which the newest Moodle passes over",
                zeros,
                "If its preview lacks one, type it in.",
            ),
        ]
