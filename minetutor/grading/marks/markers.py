"""Taking in the markers' sheets.

A sheet that has been taken before changes nothing. A new one replaces what it fills in. Sheets
that are given together and disagree leave the essay with no mark.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from minetutor.course.files import back_up
from minetutor.grading.assignment import Assignment
from minetutor.grading.decisions import Decision
from minetutor.grading.gradebook import Box, Gradebook
from minetutor.grading.ledger import Dispute
from minetutor.grading.marks.essays import Essay, essays_by_code, sheet_of
from minetutor.grading.marks.sheet_files import Row, Sheet, read_sheet
from minetutor.grading.marks.standing import Standing
from minetutor.grading.migrations import disputes_of_version_3, was_taken_by_version_3
from minetutor.grading.review.attention import Concern
from mineview.wording import some

MOST_NAMED = 3  # rows, when a sheet leaves empty all that another filled in


class Proposal(NamedTuple):
    """What one sheet says of one essay."""

    sheet: Sheet
    row: Row

    def __str__(self) -> str:
        return f"{self.row.mark or 'a comment'} in {self.sheet.path.name}"


def read_all(assignment: Assignment, paths: list[Path]) -> list[Sheet]:
    """These sheets, and the one in review/ if it was typed in, since it will be written again."""
    sheets = [read_sheet(path) for path in dict.fromkeys(paths)]
    own_path = sheet_of(assignment)
    if own_path.exists() and own_path not in paths:
        own = read_sheet(own_path)
        if own.is_filled_in:
            sheets.append(own)
    return sheets


def take_in(
    assignment: Assignment, sheets: list[Sheet], standings: dict[str, Standing]
) -> list[Concern]:
    """Put the marks and comments of these sheets in the gradebook."""
    for sheet in sheets:
        if sheet.path == sheet_of(assignment) and sheet.is_filled_in:
            backup = back_up(assignment.root, f"review/{sheet.path.name}")
            print(f"Kept what was typed in {sheet.path.name} as {backup}.")

    with assignment.gradebook() as gradebook:
        marking = Marking(assignment, gradebook, essays_by_code(standings))
        old_disputes = disputes_of_version_3(marking.issued)
        for essay, proposals in marking.proposals_in(old_disputes).items():
            if marking.decision_on(essay).mark is None:
                marking.decide(essay, proposals)
        for essay, proposals in marking.proposals_in(sheets).items():
            marking.consider(essay, proposals)
        marking.forget_settled_disputes()
        concerns = marking.concerns(sheets)
        gradebook.save_boxes()
    marking.issued.save()
    if sheets:
        print(f"Took in marks for {some(marking.count, 'essay')}.")
    return concerns


def marks_in(proposals: list[Proposal]) -> set[float | None]:
    """The different marks that are proposed. A withdrawal is None."""
    return {proposal.row.points for proposal in proposals if proposal.row.mark}


def comments_in(proposals: list[Proposal]) -> list[str]:
    return [proposal.row.comment for proposal in proposals if proposal.row.comment]


def sides_of(proposals: list[Proposal]) -> str:
    """What each sheet says, in words."""
    return "; ".join(map(str, proposals))


def joined(comments: Iterable[str | None]) -> str | None:
    """One comment that says all that these do, and nothing twice."""
    text = ""
    for comment in comments:
        if comment and comment not in text:
            text = f"{text}\n\n{comment}".strip()
    return text or None


def contents_of(row: Row) -> str:
    """A row's mark and comment, in words."""
    parts = []
    if row.mark:
        parts.append(row.mark)
    if row.comment:
        parts.append(f"“{row.comment}”")
    return " and ".join(parts)


class Marking:
    """One run's changes to the essays' marks, and what the instructor is to be told of them."""

    def __init__(
        self, assignment: Assignment, gradebook: Gradebook, essays: dict[str, Essay]
    ) -> None:
        self.assignment = assignment
        self.gradebook = gradebook
        self.essays = essays
        self.issued = assignment.issued()
        self.follow_new_codes()

        self.count = 0  # of the essays that got a new mark
        # A line on each row or essay that `concerns` reports.
        self.unfit: list[str] = []
        self.stale: list[str] = []
        self.changed: list[str] = []
        self.repeated: list[str] = []
        self.doubled: list[str] = []
        self.only_comments: list[str] = []

    def follow_new_codes(self) -> None:
        """Move what is noted of each essay to its present code. A rewording gives it a new one."""
        disputes = self.issued.disputes
        for code in disputes.keys() & self.essays:
            disputes[self.essays[code].code] = disputes.pop(code)
        marked_in = self.issued.marked_in
        for code in marked_in.keys() & self.essays:
            marked_in[self.essays[code].code] = marked_in.pop(code)

    def box_of(self, author: str, essay: Essay) -> Box:
        return self.gradebook.boxes(self.assignment.name, author)[essay.place]

    def decision_on(self, essay: Essay) -> Decision:
        """An essay's mark and comment so far. A group's are those of its first member."""
        return self.box_of(essay.authors[0], essay).decision

    def is_disputed(self, essay: Essay) -> bool:
        """Whether sheets have disagreed about an essay, and it has had no mark since."""
        return essay.code in self.issued.disputes and self.decision_on(essay).mark is None

    # Which rows count

    def proposals_in(self, sheets: list[Sheet]) -> dict[Essay, list[Proposal]]:
        """The rows that can be taken, by their essays."""
        proposals = defaultdict(list)
        for sheet in sheets:
            for row in sheet.rows:
                essay = self.essay_for(row, where=f"{sheet.path.name} row {row.number}")
                if essay:
                    proposals[essay].append(Proposal(sheet, row))
        return proposals

    def essay_for(self, row: Row, where: str) -> Essay | None:
        """The essay that a row is for. If the row cannot be taken, this notes why."""
        if row.code not in self.issued.codes:
            code = row.code or "no code"
            self.unfit.append(f"{code} (no essay of this assignment has that code, {where})")
            return None
        if row.code not in self.essays:
            authors = self.issued.codes[row.code]
            self.stale.append(f"{authors} ({row.code}: {contents_of(row)}, {where})")
            return None
        essay = self.essays[row.code]
        fault = row.fault(essay.most)
        if fault:
            self.unfit.append(essay.line(f"{fault}, {where}"))
            return None
        return essay

    def was_taken(self, proposal: Proposal) -> bool:
        """Whether an earlier run took this row from this sheet."""
        sheet, row = proposal
        if row.code in self.issued.sheets.get(sheet.fingerprint, []):
            return True
        return was_taken_by_version_3(self.issued, sheet, row)

    def those_that_count(self, essay: Essay, proposals: list[Proposal]) -> list[Proposal]:
        """The new proposals and, in a dispute, those from the sheets that are part of it.

        But a new proposal that comes with all of those sheets counts alone, to settle the dispute.
        """
        new = [proposal for proposal in proposals if not self.was_taken(proposal)]
        if not self.is_disputed(essay):
            return new
        in_dispute = self.issued.disputes[essay.code]["sheets"]
        taken = [proposal for proposal in proposals if proposal not in new]
        again = [proposal for proposal in taken if proposal.sheet.fingerprint in in_dispute]
        if new and len(again) >= len(in_dispute):
            return new
        return [proposal for proposal in proposals if proposal in new or proposal in again]

    # Deciding

    def consider(self, essay: Essay, proposals: list[Proposal]) -> None:
        """Take the proposals that count, and note any other whose mark differs from the result."""
        counted = self.those_that_count(essay, proposals)
        if counted:
            self.decide(essay, counted)
        mark = self.decision_on(essay).mark
        now = "no mark" if mark is None else f"{mark:g}"
        for proposal in proposals:
            if proposal not in counted and proposal.row.mark and proposal.row.points != mark:
                self.repeated.append(essay.line(f"{proposal}; now {now}"))

    def decide(self, essay: Essay, proposals: list[Proposal]) -> None:
        """Give an essay the mark and the comment that follow from these proposals."""
        old = self.decision_on(essay)
        comment = self.comment_from(essay, proposals)  # before the dispute is settled
        mark = self.settle_mark(essay, proposals)
        for author in essay.authors:
            box = self.box_of(author, essay)
            box.fill(Decision(mark, box.extra, comment))
        for sheet, row in proposals:
            self.issued.sheets.setdefault(sheet.fingerprint, []).append(row.code)
        self.note_changes(essay, proposals, old, Decision(mark, comment=comment))

    def comment_from(self, essay: Essay, proposals: list[Proposal]) -> str | None:
        """An essay's next comment. New comments replace the old, but none is lost to a dispute."""
        comments = comments_in(proposals)
        is_dispute = len(marks_in(proposals)) > 1 or self.is_disputed(essay)
        if is_dispute or not comments:
            return joined([self.decision_on(essay).comment, *comments])
        return joined(comments)

    def settle_mark(self, essay: Essay, proposals: list[Proposal]) -> float | None:
        """An essay's next mark. This notes the file that it came in, or else the dispute."""
        marks = marks_in(proposals)
        if not marks:
            return self.decision_on(essay).mark
        if len(marks) > 1:
            sheets = [proposal.sheet.fingerprint for proposal in proposals]
            self.issued.disputes[essay.code] = Dispute(sides=sides_of(proposals), sheets=sheets)
            return None
        files = [proposal.sheet.path.name for proposal in proposals if proposal.row.mark]
        self.issued.marked_in[essay.code] = files[0]
        self.issued.disputes.pop(essay.code, None)
        return marks.pop()

    def note_changes(
        self, essay: Essay, proposals: list[Proposal], old: Decision, new: Decision
    ) -> None:
        """Note what the instructor should know of one decision."""
        sides = sides_of(proposals)
        if new.mark is not None and new.mark != old.mark:
            self.count += 1
        if old.mark is not None and new.mark != old.mark:
            self.changed.append(essay.line(f"{old.mark:g} to {sides}"))
        if old.comment and old.comment not in (new.comment or ""):
            self.changed.append(essay.line(f"the comment was {Decision(comment=old.comment)}"))
        if new.mark is not None and len(set(comments_in(proposals))) > 1:
            self.doubled.append(essay.line(sides))
        if new.mark is None and not marks_in(proposals):
            self.only_comments.append(essay.line(sides))

    def forget_settled_disputes(self) -> None:
        """Drop each dispute whose essay now has a mark, as it may from Formgrader."""
        for code in list(self.issued.disputes):
            if code in self.essays and not self.is_disputed(self.essays[code]):
                del self.issued.disputes[code]

    # Reporting

    def left_empty(self, sheets: list[Sheet]) -> list[str]:
        """Lines on the marks from a sheet whose rows have come back empty, the fewest first."""
        groups = self.marks_with_empty_rows(sheets)
        marks_from = Counter(self.issued.marked_in.values())
        lines = []
        for source, name in sorted(groups, key=lambda files: len(groups[files])):
            group = groups[source, name]
            if len(group) > MOST_NAMED and len(group) == marks_from[source]:
                lines.append(f"all {len(group):,} from {source} (empty in {name})")
            else:
                lines += group
        return lines

    def marks_with_empty_rows(self, sheets: list[Sheet]) -> dict[tuple[str, str], list[str]]:
        """A line on each such mark, by the file that it came in and the file that lacks it."""
        filled = set()
        for sheet in sheets:
            filled |= {self.essays.get(row.code) for row in sheet.rows if row.mark}

        groups = defaultdict(list)
        for sheet in sheets:
            name = sheet.path.name
            unmarked = [self.essays[code] for code in sheet.unmarked if code in self.essays]
            for essay in unmarked:
                source = self.issued.marked_in.get(essay.code)
                if not source or essay in filled:
                    continue
                mark = self.decision_on(essay).mark
                if mark is not None:
                    groups[source, name].append(essay.line(f"{mark:g}; empty in {name}"))
        return groups

    def concerns(self, sheets: list[Sheet]) -> list[Concern]:
        """All that the instructor should know of these sheets."""
        disputed = [
            self.essays[code].line(dispute["sides"])
            for code, dispute in self.issued.disputes.items()
            if code in self.essays
        ]
        unread = [f"{column} in {sheet.path.name}" for sheet in sheets for column in sheet.unread]
        return [
            Concern(
                "Not taken, since it does not fit",
                self.unfit,
                "Correct it, and give the file again.",
            ),
            Concern(
                "The markers disagree, so there is no mark",
                disputed,
                "Give a sheet with the agreed mark.",
            ),
            Concern(
                "Not taken, since the essay, its question or its points have changed",
                self.stale,
                "Mark it on the new sheet or, if the question was only reworded, add --keep-marks.",
            ),
            Concern("A sheet has changed a mark or a comment", self.changed),
            Concern(
                "Differs, but was taken before and so changes nothing",
                self.repeated,
                "Change it in Formgrader.",
            ),
            Concern(
                "A mark stands, though its row is empty",
                self.left_empty(sheets),
                "To remove it, write withdraw.",
            ),
            Concern("Has comments from more than one sheet, and gets them all", self.doubled),
            Concern(
                "Has a comment but no mark",
                self.only_comments,
                "The comment stays, unless a sheet replaces it.",
            ),
            Concern(
                "Only the columns mark and comment are read, and not", list(dict.fromkeys(unread))
            ),
        ]
