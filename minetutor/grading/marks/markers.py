"""Taking in the markers' sheets. The last word on an essay is its mark.

A sheet that has been taken before changes nothing. A new one replaces what it fills in. Sheets that are given together
and disagree leave the essay with no mark.
"""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from minetutor.course.files import back_up
from minetutor.grading.assignment import Assignment
from minetutor.grading.marks.essays import Essay, essays_by_code, sheet_of
from minetutor.grading.marks.gradebook import Boxes, Decision, boxes_of
from minetutor.grading.marks.sheet_files import Row, Sheet, read_sheet
from minetutor.grading.marks.standing import Standing
from minetutor.grading.migrations import disputes_of_version_3, was_taken_by_version_3
from minetutor.grading.review.attention import Concern
from mineview.wording import some

MOST_NAMED = 3  # rows, when a sheet leaves empty all that another filled in
MARK_THE_NEW = "Mark it on the new sheet or, if the question was only reworded, add --keep-marks."


class Word(NamedTuple):
    """What one sheet says of one essay."""

    sheet: Sheet
    row: Row

    def __str__(self) -> str:
        return f"{self.row.mark or 'a comment'} in {self.sheet.path.name}"


def read_all(assignment: Assignment, paths: list[Path]) -> list[Sheet]:
    """The sheet in review/ is about to be written again, so whatever was typed straight into it counts too."""
    sheets = [read_sheet(path) for path in dict.fromkeys(paths)]
    if sheet_of(assignment).exists() and sheet_of(assignment) not in paths:
        own = read_sheet(sheet_of(assignment))
        sheets += [own] if own.rows or own.unread else []
    return sheets


def take_in(assignment: Assignment, sheets: list[Sheet], standings: dict[str, Standing]) -> list[Concern]:
    for sheet in sheets:
        if sheet.path == sheet_of(assignment) and (sheet.rows or sheet.unread):
            backup = back_up(assignment.root, f"review/{sheet.path.name}")
            print(f"Kept what was typed in {sheet.path.name} as {backup}.")
    with assignment.gradebook() as gradebook:
        marking = Marking(assignment, gradebook, essays_by_code(standings))
        for essay, words in marking.words_in(disputes_of_version_3(marking.issued)).items():
            if marking.decision_on(essay).mark is None:
                marking.decide(essay, words)
        for essay, words in marking.words_in(sheets).items():
            marking.hear(essay, words)
        concerns = marking.concerns(sheets)
        gradebook.db.commit()
    marking.issued.save()
    if sheets:
        print(f"Took in marks for {some(marking.count, 'essay')}.")
    return concerns


def joined(comments: Iterable[str | None]) -> str | None:
    text = ""
    for comment in comments:
        if comment and comment not in text:
            text = f"{text}\n\n{comment}".strip()
    return text or None


class Marking:
    """One run's changes to the essays' marks, and what the instructor is to be told of them."""

    def __init__(self, assignment: Assignment, gradebook: Any, essays: dict[str, Essay]) -> None:
        self.assignment, self.gradebook, self.essays = assignment, gradebook, essays
        self.issued = assignment.issued()
        for table in self.issued.disputes, self.issued.marked_in:
            for code in table.keys() & essays:  # An essay has a new code once its question is reworded.
                table[essays[code].code] = table.pop(code)
        self.count = 0
        self.unfit: list[str] = []
        self.stale: list[str] = []
        self.changed: list[str] = []
        self.repeated: list[str] = []
        self.doubled: list[str] = []
        self.only_comments: list[str] = []

    def boxes(self, essay: Essay) -> list[Boxes]:
        return [boxes_of(self.gradebook, self.assignment.name, author)[essay.place] for author in essay.authors]

    def decision_on(self, essay: Essay) -> Decision:
        return self.boxes(essay)[0].decision

    def words_in(self, sheets: list[Sheet]) -> dict[Essay, list[Word]]:
        """The rows that can be taken, by their essays."""
        words = defaultdict(list)
        for sheet in sheets:
            for row in sheet.rows:
                where = f"{sheet.path.name} row {row.number}"
                essay = self.essays.get(row.code)
                if row.code not in self.issued.codes:
                    self.unfit.append(f"{row.code or 'no code'} (no essay of this assignment has that code, {where})")
                elif not essay:
                    said = " and ".join(filter(None, [row.mark, row.comment and f"“{row.comment}”"]))
                    self.stale.append(f"{self.issued.codes[row.code]} ({row.code}: {said}, {where})")
                elif fault := row.fault(essay.most):
                    self.unfit.append(essay.line(f"{fault}, {where}"))
                else:
                    words[essay].append(Word(sheet, row))
        return words

    def was_taken(self, word: Word) -> bool:
        is_noted = word.row.code in self.issued.sheets.get(word.sheet.fingerprint, [])
        return is_noted or was_taken_by_version_3(self.issued, word.sheet, word.row)

    def hear(self, essay: Essay, words: list[Word]) -> None:
        """Only new words count, until there is a dispute.

        Then a sheet that is part of it counts again, unless a new word comes with all of them, to settle it.
        """
        counted = [word for word in words if not self.was_taken(word)]
        if self.is_disputed(essay):
            parties = self.issued.disputes[essay.code]["sheets"]
            again = [word for word in words if word not in counted and word.sheet.fingerprint in parties]
            if not counted or len(again) < len(parties):
                counted = [word for word in words if word in counted or word in again]
        if counted:
            self.decide(essay, counted)
        mark = self.decision_on(essay).mark
        for word in words:
            if word not in counted and word.row.mark and word.row.points != mark:
                self.repeated.append(essay.line(f"{word}; now {Decision(mark) or 'no mark'}"))

    def is_disputed(self, essay: Essay) -> bool:
        return essay.code in self.issued.disputes and self.decision_on(essay).mark is None

    def decide(self, essay: Essay, words: list[Word]) -> None:
        old = self.decision_on(essay)
        sides = "; ".join(map(str, words))
        marks = {word.row.points for word in words if word.row.mark}
        comments = [word.row.comment for word in words if word.row.comment]
        if len(marks) > 1 or self.is_disputed(essay) or not comments:  # No comment is lost to a dispute.
            comment = joined([old.comment, *comments])
        else:
            comment = joined(comments)

        if len(marks) > 1:
            mark = None
            self.issued.disputes[essay.code] = {"sides": sides, "sheets": [word.sheet.fingerprint for word in words]}
        elif marks:
            [mark] = marks
            self.issued.disputes.pop(essay.code, None)
            self.issued.marked_in[essay.code] = next(word.sheet.path.name for word in words if word.row.mark)
        else:
            mark = old.mark

        for box in self.boxes(essay):
            box.decision = Decision(mark, box.decision.extra, comment)
        for word in words:
            self.issued.sheets.setdefault(word.sheet.fingerprint, []).append(word.row.code)

        self.count += mark not in (None, old.mark)
        if old.mark not in (None, mark):
            self.changed.append(essay.line(f"{old.mark:g} to {sides}"))
        if old.comment and old.comment not in (comment or ""):
            self.changed.append(essay.line(f"the comment was {Decision(comment=old.comment)}"))
        if mark is not None and len(set(comments)) > 1:
            self.doubled.append(essay.line(sides))
        if mark is None and not marks:
            self.only_comments.append(essay.line(sides))

    def left_empty(self, sheets: list[Sheet]) -> list[str]:
        """The marks that came from a sheet, and whose rows have come back empty. The smallest groups come first."""
        filled = {self.essays.get(row.code) for sheet in sheets for row in sheet.rows if row.mark}
        groups: dict[tuple[str, str], list[str]] = defaultdict(list)
        for sheet in sheets:
            for essay in (self.essays[code] for code in sheet.unmarked if code in self.essays):
                source = self.issued.marked_in.get(essay.code)
                if source and essay not in filled and (mark := self.decision_on(essay).mark) is not None:
                    groups[source, sheet.path.name].append(essay.line(f"{mark:g}; empty in {sheet.path.name}"))
        lines = []
        for (source, name), group in sorted(groups.items(), key=lambda item: len(item[1])):
            is_whole_share = MOST_NAMED < len(group) == list(self.issued.marked_in.values()).count(source)
            lines += [f"all {len(group):,} from {source} (empty in {name})"] if is_whole_share else group
        return lines

    def concerns(self, sheets: list[Sheet]) -> list[Concern]:
        disputes = self.issued.disputes
        disputed = []
        for essay in [self.essays[code] for code in disputes if code in self.essays]:
            if self.is_disputed(essay):
                disputed.append(essay.line(disputes[essay.code]["sides"]))
            else:
                del disputes[essay.code]
        unread = dict.fromkeys(f"{name} in {sheet.path.name}" for sheet in sheets for name in sheet.unread)
        return [
            Concern("Not taken, since it does not fit", self.unfit, "Correct it, and give the file again."),
            Concern("The markers disagree, so there is no mark", disputed, "Give a sheet with the agreed mark."),
            Concern("Not taken, since the essay, its question or its points have changed", self.stale, MARK_THE_NEW),
            Concern("A sheet has changed a mark or a comment", self.changed),
            Concern("Differs, but was taken before and so changes nothing", self.repeated, "Change it in Formgrader."),
            Concern("A mark stands, though its row is empty", self.left_empty(sheets), "To remove it, write withdraw."),
            Concern("Has comments from more than one sheet, and gets them all", self.doubled),
            Concern("Has a comment but no mark", self.only_comments, "The comment stays, unless a sheet replaces it."),
            Concern("Only the columns mark and comment are read, and not", list(unread)),
        ]
