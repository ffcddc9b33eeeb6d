"""`--keep-marks`: the instructor's word that a question's latest change was only a rewording."""

from minetutor.grading.assignment import Assignment
from minetutor.grading.gradebook import Box
from minetutor.grading.ledger import Graded
from minetutor.grading.marks.standing import standings_in


def keep_marks(assignment: Assignment) -> int:
    """Put back each mark that such a change set aside, unless it has a newer. Returns how many."""
    reworded = {
        student: standing.entry
        for student, standing in standings_in(assignment).items()
        if standing.entry.before_rewording
    }
    count = 0
    with assignment.gradebook() as gradebook:
        for student, entry in reworded.items():
            boxes = gradebook.boxes(assignment.name, student)
            for place in entry.before_rewording:
                if place in boxes and put_back(entry, place, boxes[place]):
                    count += 1
        gradebook.save_boxes()

    for entry in reworded.values():
        for place, earlier in entry.before_rewording.items():
            entry.same_basis.setdefault(place, []).extend(earlier)
        entry.before_rewording = {}
        entry.save()
    return count


def put_back(entry: Graded, place: str, box: Box) -> bool:
    """Fill a box with the decision that a rewording set aside. Returns whether that had a mark."""
    if not entry.kept.get(place) or box.mark is not None:
        return False
    latest = entry.kept[place][-1]
    if latest.basis not in entry.before_rewording[place]:
        return False
    comment = box.comment or latest.decision.comment
    box.fill(latest.decision._replace(comment=comment))
    box.auto_comment = None
    entry.kept[place].pop()
    entry.set_aside.pop(place, None)
    return latest.decision.mark is not None
