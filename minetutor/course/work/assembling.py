"""Putting the pieces of a student's work into one lesson."""

from collections import defaultdict

from minetutor.course import notebook_files
from minetutor.course.notebook_files import Cell
from minetutor.course.work import supplying
from minetutor.course.work.attempts import was_made_with
from minetutor.course.work.copies import Copy
from minetutor.course.work.lessons import Lessons, Place
from minetutor.course.work.pieces import Piece, Side, correction, earlier_version
from minetutor.student import record

Versions = list[Piece]  # of one cell


def latest_of(versions: Versions) -> Piece:
    """The version that was written last. Taking an answer out does not make a later one."""

    def lateness(piece: Piece) -> tuple[bool, float, float]:
        saved = piece.copy.file.time if piece.copy else 0
        return not piece.is_blank, piece.written, saved

    latest = max(versions, key=lateness)
    # The resident's version is listed first, and no other replaces it unless it differs.
    return next(piece for piece in versions if piece.fingerprint == latest.fingerprint)


def is_checked(piece: Piece, entries: list[record.Entry]) -> bool:
    """Whether a record has an attempt that was made with this piece."""
    attempts = [entry for entry in entries if entry.event == "attempt"]
    return bool(piece.key) and any(was_made_with(piece.cell["source"], each) for each in attempts)


def is_clash(later: Piece, earlier: Piece) -> bool:
    """Whether two versions were written apart, as opposed to one being a step toward the other."""
    if not later.copy or not earlier.copy:
        return False  # What was saved is a step toward what was not.
    if later.key and later.place != earlier.place:
        return False  # Two lessons have the exercise, and each has been given the other's answer.
    if is_checked(earlier, later.copy.entries):
        return False
    if later.copy.is_brought == earlier.copy.is_brought or not earlier.copy.entries:
        return True
    # If all of one record is in the other, the work was carried from there and went on.
    return bool(record.lacking(later.copy.entries, earlier.copy.entries))


class Assembly:
    """One lesson, with the student's work in it."""

    def __init__(
        self,
        name: str,
        lessons: Lessons,
        versions: dict[Place, Versions],
        added: list[Piece],
        deleted: set[Place],
    ) -> None:
        """`added` has the student's own cells. In each list, the resident's pieces come first."""
        self.name = name
        self.handed_out = notebook_files.fingerprints_by_id(lessons.stamp(name))
        self.cells: list[Cell] = []
        self.standing: list[Piece] = []  # the latest version of each cell of theirs
        self.quoted: list[Piece] = []
        self.passed_over: list[Piece] = []  # the earlier versions that are not shown
        self.gone: list[str] = []  # what their cells use, and the kit no longer has
        self.present = {piece.fingerprint for piece in added}

        self.beside: dict[tuple[Place, Side], list[Versions]] = defaultdict(list)
        for group in grouped(added):
            self.beside[group[0].place, group[0].side].append(group)

        self.add_beside(Place(name, ""), "below")
        for place in lessons.places_in(name):
            self.add_beside(place, "above")
            if versions[place]:
                self.add_latest(versions[place], lessons.cells[place])
            elif place not in deleted:
                self.cells.append(lessons.cells[place])
            self.add_beside(place, "below")

    def add_beside(self, place: Place, side: Side) -> None:
        for versions in self.beside[place, side]:
            self.add_latest(versions, None)

    def add_latest(self, versions: Versions, lessons_cell: Cell | None) -> None:
        """Add the latest version of a cell, with any correction and any version that it beat."""
        latest = latest_of(versions)
        self.standing.append(latest)
        cell = notebook_files.edited_at(latest.written, latest.cell)
        if lessons_cell:
            cell["id"] = lessons_cell["id"]
        self.add_fitted(cell, latest.copy)

        for earlier in versions:
            if earlier.is_blank or earlier.fingerprint == latest.fingerprint:
                continue
            quotation = earlier_version(earlier.cell)
            fingerprint = notebook_files.fingerprint_of(quotation)
            if fingerprint in self.present:
                continue
            if is_clash(latest, earlier):
                self.present.add(fingerprint)
                self.cells.append(quotation)
                self.quoted.append(earlier)
            else:
                self.passed_over.append(earlier)

        if lessons_cell and (latest.is_corrected or latest.shows_correction):
            self.cells.append(correction(lessons_cell))

    def add_fitted(self, cell: Cell, copy: Copy | None) -> None:
        """Add a cell, with whatever it needs if it was written in another lesson or version."""
        if not copy or copy.handed_out == self.handed_out or cell["cell_type"] != "code":
            self.cells.append(cell)
            return
        needs = supplying.needs_of(cell, copy, self.cells)
        self.gone += needs.gone
        for each in supplying.fitted(cell, needs):
            is_note = each["cell_type"] == "markdown"
            if not is_note or notebook_files.fingerprint_of(each) not in self.present:
                self.cells.append(each)

    @property
    def arrivals(self) -> list[Piece]:
        """The pieces that now stand in the lesson, and that its resident copy lacked."""
        return [piece for piece in self.standing if not piece.is_from(self.name)]

    @property
    def has_gained(self) -> bool:
        return bool(self.arrivals or self.quoted)


def grouped(added: list[Piece]) -> list[Versions]:
    """The student's own cells, each with those in other copies that have its id or its text."""
    groups: list[Versions] = []
    for piece in added:
        others = [group for group in groups if all(each.copy is not piece.copy for each in group)]
        same_text = [group for group in others if group[0].fingerprint == piece.fingerprint]
        same_id = [group for group in others if group[0].cell["id"] == piece.cell["id"]]
        if same_text or same_id:
            (same_text or same_id)[0].append(piece)
        else:
            groups.append([piece])
    return groups
