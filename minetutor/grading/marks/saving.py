"""Saving a student's marks. A decision stands while its basis does, or is set aside and kept."""

from dataclasses import dataclass, field

from minetutor.grading import cells
from minetutor.grading.assignment import Assignment
from minetutor.grading.cells import Cell, Notebook, name_of
from minetutor.grading.decisions import UNKNOWN_BASIS, Basis, Decision
from minetutor.grading.gradebook import Box, Gradebook
from minetutor.grading.ledger import Graded, Kept, SetAside
from minetutor.grading.marks.basis import bases
from minetutor.grading.marks.pictures import enclosures
from minetutor.grading.marks.set_aside import Decisions
from minetutor.grading.migrations import in_todays_form
from minetutor.grading.nbgrader_utils import auto_score_of, checksum_of
from minetutor.grading.places import cell_at, in_same_task, place_of


def save_grades(
    gradebook: Gradebook,
    assignment: Assignment,
    student: str,
    name: str,
    notebook: Notebook,
    entry: Graded,
) -> None:
    """Put the points for a notebook in the gradebook, in place of nbgrader's SaveAutoGrades."""
    boxes = gradebook.boxes(assignment.name, student)
    by_place = {place_of(name, name_of(cell)): cell for cell in notebook.cells}
    marked = {place: cell for place, cell in by_place.items() if place in boxes}
    autos = {place: auto_score_of(cell) for place, cell in marked.items() if cells.is_graded(cell)}
    folder = assignment.folder("autograded", student)
    enclosed = enclosures(assignment, student, entry)
    new_bases = bases(name, notebook, assignment.paper(name), folder, autos, enclosed)

    update = Update(entry, boxes, notes=decisions_in(boxes).open_notes(entry))
    for place, cell in marked.items():
        update.refresh_box(place, cell, autos.get(place), new_bases[place])
    update.show_in_formgrader()
    update.save(gradebook, new_bases)


def decisions_in(boxes: dict[str, Box]) -> Decisions:
    return Decisions(
        by_place={place: box.decision for place, box in boxes.items()},
        with_marks={place for place, box in boxes.items() if box.takes_mark},
    )


def is_blank(cell: Cell) -> bool:
    """Whether a cell for the student to write in is exactly as it was handed out."""
    return cells.is_solution(cell) and cells.role(cell).get("checksum") == checksum_of(cell)


@dataclass
class Update:
    """The changes that a newly graded notebook makes to a student's boxes and entry."""

    entry: Graded
    boxes: dict[str, Box]
    notes: dict[str, str]  # by place, what is set aside there and why
    returned: dict[str, Kept] = field(default_factory=dict)  # what has come back with its work

    def refresh_box(self, place: str, cell: Cell, auto: float | None, now: Basis) -> None:
        """Give a box its new points, and set its decision aside if its basis has changed."""
        box = self.boxes[place]
        if box.takes_mark:
            box.auto = auto
        if box.takes_comment:
            box.auto_comment = "No response." if is_blank(cell) else None

        stored = self.entry.basis.get(place, now)
        change = in_todays_form(stored, now).change_to(now)
        if change:
            self.set_aside(place, change)
            self.note_rewording(place, now)
            self.entry.basis[place] = UNKNOWN_BASIS  # until the gradebook has been written
            self.bring_back(place, now)
            box.needs_new_ids = True
        elif cells.is_essay(cell) and stored != now:
            # Markers' sheets have the code of the stored one.
            self.entry.same_basis.setdefault(place, []).append(stored)

    def set_aside(self, place: str, change: str) -> None:
        """Keep the decision in a box, if it has one, and write a note for the marker."""
        decision = self.boxes[place].decision
        if not decision or self.is_left_over(place):
            return
        basis = self.entry.basis[place]
        self.entry.kept.setdefault(place, []).append(Kept(basis, decision))

        had = str(decision)
        if change == "the points" and basis.most:
            had += f", out of {basis.most:g},"
        self.notes.setdefault(place, f"{cell_at(place)} had {had} before {change} changed")

    def is_left_over(self, place: str) -> bool:
        """Whether a box has only the comment that `bring_back` left in it."""
        if place not in self.notes:
            return False
        comments = [kept.decision.comment for kept in self.entry.kept.get(place, [])]
        return any(self.boxes[place].decision == Decision(comment=text) for text in comments)

    def note_rewording(self, place: str, now: Basis) -> None:
        """If only the question has changed, note the bases that --keep-marks would accept."""
        entry = self.entry
        stored = entry.basis[place]
        if stored == UNKNOWN_BASIS:  # A run was stopped after noting this.
            return
        earlier = [*entry.same_basis.pop(place, []), stored]
        entry.before_rewording.pop(place, None)
        but_for_question = in_todays_form(stored, now)._replace(question=None)
        if not but_for_question.change_to(now):
            entry.before_rewording[place] = earlier

    def bring_back(self, place: str, now: Basis) -> None:
        """Fill a box with the latest decision on this same work, if that still fits.

        If it does not, an essay gets back only its comment, and any other box is left empty.
        """
        box = self.boxes[place]
        box.fill(Decision())
        for kept in reversed(self.entry.kept.get(place, [])):
            basis = in_todays_form(kept.basis, now)
            if basis.work != now.work:
                continue
            if not basis.change_to(now):
                box.fill(kept.decision)
                self.returned[place] = kept
                self.notes.pop(place, None)
            elif box.takes_mark and box.takes_comment:
                box.fill(Decision(comment=kept.decision.comment))
            return

    def show_in_formgrader(self) -> None:
        """Make each box that awaits a mark red, and say why in its task's box for a comment."""
        decisions = decisions_in(self.boxes)
        for place, box in self.boxes.items():
            if box.takes_mark:
                is_held = any(decisions.bears_on(noted, place) for noted in self.notes)
                has_no_points = box.mark is None and box.auto is None
                box.needs_marking = is_held or has_no_points
            notes = [note for noted, note in self.notes.items() if in_same_task(noted, place)]
            if box.takes_comment and notes:
                box.auto_comment = f"Set aside: {'; '.join(notes)}."

    def save(self, gradebook: Gradebook, new_bases: dict[str, Basis]) -> None:
        """Write the gradebook, and bring the entry up to date for the caller to save.

        In this order, a run that is stopped at any point loses no decision, and leaves none on
        the wrong work.
        """
        entry = self.entry
        if UNKNOWN_BASIS in entry.basis.values():
            entry.set_aside = {place: SetAside(note) for place, note in self.notes.items()}
            entry.save()

        decisions = decisions_in(self.boxes)
        entry.set_aside = {
            place: SetAside(note, seen=decisions.fingerprint_at(place))
            for place, note in self.notes.items()
        }
        gradebook.save_boxes()
        for place, kept in self.returned.items():
            entry.kept[place].remove(kept)
        entry.basis |= new_bases
