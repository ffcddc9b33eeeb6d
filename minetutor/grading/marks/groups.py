"""The members of a group each have a copy of its work, and a marker need mark only one."""

from collections import defaultdict
from typing import NamedTuple

from minetutor.grading.assignment import Assignment
from minetutor.grading.decisions import Decision
from minetutor.grading.fingerprints import digest
from minetutor.grading.marks.standing import Standing
from minetutor.grading.places import cell_at
from minetutor.grading.review.attention import Concern


class SharedWork(NamedTuple):
    """One cell of a group's work."""

    group: str
    place: str
    basis: str  # as the text of a list, which is the form that `Issued.shared` has fingerprints of


def share_marks(assignment: Assignment, standings: dict[str, Standing]) -> list[Concern]:
    """Fill each empty box with what the group's other members have there.

    That is done only once, so that a box can be cleared afterwards.
    """
    issued = assignment.issued()
    copied = []
    differing = []
    with assignment.gradebook() as gradebook:
        for work, members in members_by_work(standings).items():
            decisions = {decision_at(work.place, standings[member]) for member in members}
            if len(decisions) == 1:
                continue
            shared = merged(decisions)
            fingerprint = digest(members, work.place, work.basis, shared)
            if shared is None or fingerprint in issued.shared:
                differing.append(f"{work.group} ({cell_at(work.place)})")
                continue
            copied.append(f"{work.group} ({cell_at(work.place)}: {shared})")
            issued.shared.append(fingerprint)
            for member in members:
                gradebook.boxes(assignment.name, member)[work.place].fill(shared)
        gradebook.save_boxes()
    issued.save()
    return [
        Concern("What you gave one member has gone to the whole group", copied),
        Concern(
            "A group's members have different marks or comments", differing, "Each keeps their own."
        ),
    ]


def members_by_work(standings: dict[str, Standing]) -> dict[SharedWork, list[str]]:
    """For each cell of each group's work, the members who have it."""
    members = defaultdict(list)
    for student, standing in standings.items():
        if standing.group:
            for place, basis in standing.entry.basis.items():
                members[SharedWork(standing.group, place, str(list(basis)))].append(student)
    return members


def decision_at(place: str, standing: Standing) -> Decision:
    return standing.decisions.by_place.get(place, Decision())


def merged(decisions: set[Decision]) -> Decision | None:
    """One decision with all that these give, or None if two of them disagree."""
    marks = {each.mark for each in decisions if each.mark is not None}
    extras = {each.extra for each in decisions if each.extra is not None}
    comments = {each.comment for each in decisions if each.comment is not None}
    if len(marks) > 1 or len(extras) > 1 or len(comments) > 1:
        return None
    return Decision(
        mark=marks.pop() if marks else None,
        extra=extras.pop() if extras else None,
        comment=comments.pop() if comments else None,
    )
