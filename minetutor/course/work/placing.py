"""Taking a student's work out of one copy, as pieces that each know where they belong."""

from minetutor.course import notebook_files
from minetutor.course.files import fingerprint
from minetutor.course.notebook_files import Cell, Notebook
from minetutor.course.work.attempts import Attempts
from minetutor.course.work.code import names_defined_by, names_needed_by
from minetutor.course.work.copies import Copy
from minetutor.course.work.lessons import Lessons, Place
from minetutor.course.work.matching import LEFT_OVER, Matcher
from minetutor.course.work.pieces import (
    CORRECTION_PREFIX,
    Piece,
    Side,
    correction_id,
    is_untouched_correction,
)
from minetutor.migrations import migrated_code


class Work:
    """The work in one copy."""

    def __init__(self, copy: Copy, lessons: Lessons, all_attempts: Attempts) -> None:
        self.copy = copy
        self.lessons = lessons
        self.all_attempts = all_attempts  # from every computer
        self.attempts_beside_copy = Attempts(copy.entries, lessons.outline)
        self.matcher = Matcher(copy, lessons)
        self.home = self.matcher.home
        self.deleted = self.matcher.deleted()
        self.corrections = {
            cell_id for cell_id, cell in copy.cells.items() if is_untouched_correction(cell, copy)
        }

        self.pieces: list[Piece] = []
        self.placed: set[str] = set()  # the ids of the cells that the pieces were made from
        self.has_unplaced = False  # whether any work has no place in today's lessons
        self.place_all()
        self.copy_helpers()

    def place_all(self) -> None:
        """Go through the cells. Those that the student added go with the cell beside them."""
        at_home = Place(self.home, "") if self.home else None  # the latest place in this lesson
        previous = at_home  # the place of the cell above the added ones
        is_below_answer = False
        added: list[str] = []
        for cell_id in self.copy.cells:
            place = self.matcher.places.get(cell_id)
            if not place and cell_id not in self.copy.handed_out:
                added.append(cell_id)
                continue

            if place in self.lessons.keys and not is_below_answer:
                self.add_beside(added, place, "above")
            else:
                self.add_beside(added, previous, "below")
            added = []

            if place:
                self.add_version(cell_id, place)
            elif not self.is_untouched(cell_id):
                added.append(cell_id)
            if place and place.lesson == self.home:
                at_home = place
            previous = place or at_home
            is_below_answer = place in self.lessons.keys or bool(self.matcher.keys[cell_id])
        self.add_beside(added, previous, "below")

    def copy_helpers(self) -> None:
        """Give an answer a copy of any cell of the student's that it needs, and is parted from."""
        if all(piece.place.lesson == self.home for piece in self.pieces):
            return
        present = {(piece.place.lesson, piece.fingerprint) for piece in self.pieces}
        helpers = []
        for cell_id, place in self.places_in_order():
            if place not in self.lessons.keys:
                continue
            for helper_id in self.helpers_of(cell_id):
                cell = self.as_added_cell(helper_id, place.lesson)
                piece = Piece(cell, self.copy, place, "above", self.written(helper_id))
                if (place.lesson, piece.fingerprint) not in present:
                    present.add((place.lesson, piece.fingerprint))
                    helpers.append(piece)
        self.pieces[:0] = helpers  # They go above any other cell that is above the answer.

    def places_in_order(self) -> list[tuple[str, Place]]:
        """The id and the place of each cell that has a place, and has been changed."""
        places = self.matcher.places
        changed = [cell_id for cell_id in self.copy.cells if cell_id in self.placed]
        return [(cell_id, places[cell_id]) for cell_id in changed if cell_id in places]

    def helpers_of(self, cell_id: str) -> list[str]:
        """The cells that the student has added above a cell, and that define what it needs."""
        cell_ids = list(self.copy.cells)
        needed = names_needed_by(self.copy.cells[cell_id]["source"])
        helper_ids: list[str] = []
        for other_id in reversed(cell_ids[: cell_ids.index(cell_id)]):
            other = self.copy.cells[other_id]
            defined = names_defined_by(other["source"]) if other["cell_type"] == "code" else set()
            is_added = other_id not in self.copy.handed_out and other_id not in self.matcher.places
            if is_added and defined & needed:
                helper_ids.insert(0, other_id)
                needed |= names_needed_by(other["source"])
            needed -= defined
        return helper_ids

    def is_untouched(self, cell_id: str) -> bool:
        cell = self.copy.cells[cell_id]
        return notebook_files.fingerprint_of(cell) == self.copy.handed_out.get(cell_id)

    def add_beside(self, cell_ids: list[str], place: Place | None, side: Side) -> None:
        """Make a piece of each of these cells that has something of the student's in it."""
        for cell_id in cell_ids:
            if cell_id in self.corrections or not self.copy.cells[cell_id]["source"].strip():
                continue
            if place:
                cell = self.as_added_cell(cell_id, place.lesson)
                self.add(cell_id, Piece(cell, self.copy, place, side, self.written(cell_id)))
            else:
                self.has_unplaced = True

    def as_added_cell(self, cell_id: str, lesson: str) -> Cell:
        """A cell as the student's own in a lesson. If its id is the kit's, it gets another."""
        cell = self.copy.cells[cell_id]
        was_handed_out = cell_id in self.copy.handed_out
        if was_handed_out and self.matcher.keys[cell_id]:
            note = {LEFT_OVER: self.copy.handed_out[cell_id]}
            cell = cell | {"metadata": cell["metadata"] | note}
        is_id_taken = Place(lesson, cell_id) in self.lessons.cells
        if was_handed_out or is_id_taken or cell_id.startswith(CORRECTION_PREFIX):
            new_id = fingerprint(f"{cell_id} {notebook_files.fingerprint_of(cell)}".encode())
            cell = cell | {"id": new_id}
        return cell

    def add_version(self, cell_id: str, place: Place) -> None:
        """Make a piece of a cell that has a place, if the student has changed it."""
        cell = self.copy.cells[cell_id]
        key = self.lessons.keys.get(place, "")
        lessons_fingerprint = self.lessons.fingerprints[place]
        answered = [*self.copy.handed_out.values(), cell["metadata"].get(LEFT_OVER)]
        is_corrected = lessons_fingerprint not in answered
        piece = Piece(cell, self.copy, place, "in", self.written(cell_id, key), key)

        if self.is_untouched(cell_id) or notebook_files.fingerprint_of(cell) == lessons_fingerprint:
            was_undone = notebook_files.time_edited(cell) and self.all_attempts.by_key[key]
            if not was_undone:
                return
            piece.cell = self.lessons.cells[place]
            piece.is_blank = True
        elif key:
            piece.is_blank = not cell["source"].strip()
            piece.is_corrected = is_corrected
            piece.shows_correction = correction_id(cell["id"]) in self.corrections
        elif is_corrected:
            # The author has changed this cell too, so the student's version follows the new one.
            self.add_beside([cell_id], place, "below")
            return
        self.add(cell_id, piece)

    def add(self, cell_id: str, piece: Piece) -> None:
        if piece.cell["cell_type"] == "code":
            piece.cell = piece.cell | {"source": migrated_code(piece.cell["source"])}
        self.pieces.append(piece)
        self.placed.add(cell_id)

    def written(self, cell_id: str, key: str = "") -> float:
        """When a cell was last changed: as JupyterLab noted, or as the record or the file shows."""
        cell = self.copy.cells[cell_id]
        edited = notebook_files.time_edited(cell)
        if edited:
            return edited
        for attempts in self.attempts_beside_copy, self.all_attempts:
            run = attempts.of_text(key, cell["source"])
            if run:
                return run[0].seconds
        return self.copy.file.time

    def the_rest(self) -> Notebook:
        """The copy, as if it had never had the cells that have gone to a lesson."""
        their_corrections = {correction_id(cell_id) for cell_id in self.placed} & self.corrections
        gone = self.placed | their_corrections
        rest = {cell_id: cell for cell_id, cell in self.copy.cells.items() if cell_id not in gone}
        stamp = notebook_files.original_stamp(self.copy.origin, self.copy.notebook)
        stamp = [line for line in stamp if line.partition(" ")[0] in rest]
        return notebook_files.with_stamp(self.copy.notebook, stamp) | {"cells": list(rest.values())}
