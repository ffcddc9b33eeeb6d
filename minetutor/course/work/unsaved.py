"""Bringing back an answer that was checked, and so is in the record, but was never saved."""

import posixpath
from collections.abc import Iterable, Iterator
from contextlib import suppress

from minetutor.course import notebook_files
from minetutor.course.work.assembling import Versions, latest_of
from minetutor.course.work.attempts import Attempts, cell_text, was_made_with
from minetutor.course.work.folders import Folder, is_backup
from minetutor.course.work.lessons import Lessons, Place
from minetutor.course.work.pieces import Piece
from minetutor.student.folder import BACKUPS
from minetutor.student.record import Entry


class Unsaved:
    """Finds such answers for one folder."""

    def __init__(self, folder: Folder, lessons: Lessons, attempts: Attempts) -> None:
        self.folder = folder
        self.lessons = lessons
        self.attempts = attempts

    def version_for(self, place: Place, saved: Versions, added: list[Piece]) -> Piece | None:
        """The latest attempt at a place's exercise, if that should replace the saved versions.

        `added` has the cells that the student has added to the same lesson.
        """
        key = self.lessons.keys[place]
        attempt = self.latest_attempt(key, saved)
        if not attempt or attempt.seconds <= self.last_change(key, saved):
            return None
        if any(was_made_with(piece.cell["source"], attempt) for piece in added):
            return None
        if saved and not self.replaces(latest_of(saved), attempt):
            return None
        # In a record with no cells, a fresh copy has left no entry, but only a backup.
        if not attempt.cell and self.is_in_any(self.backups_of(place.lesson), attempt):
            return None

        lessons_cell = self.lessons.cells[place]
        other_cells = self.code_above(place) + [piece.cell["source"] for piece in added]
        text = cell_text(attempt, lessons_cell["source"], other_cells)
        if not text:
            return None
        return Piece(lessons_cell | {"source": text}, None, place, "in", attempt.seconds, key)

    def last_change(self, key: str, versions: Versions) -> float:
        """When an exercise's cell was last written in, emptied, or given as a fresh copy."""
        fresh_copy = self.attempts.fresh_times.get(key, 0)
        return max([fresh_copy, *(piece.written for piece in versions)])

    def latest_attempt(self, key: str, saved: Versions) -> Entry | None:
        """The last attempt that was made with neither a saved version nor a lesson's own cell.

        Run All repeats the saved version, and a lesson may check a function just to show it.
        """
        cells = [self.lessons.cells[place] for place in self.lessons.by_key[key]]
        cells += [piece.cell for piece in saved]
        for attempt in reversed(self.attempts.by_key[key]):
            if not any(was_made_with(cell["source"], attempt) for cell in cells):
                return attempt
        return None

    def replaces(self, saved: Piece, attempt: Entry) -> bool:
        """Whether a later attempt is better than the saved version, or else was never saved."""
        assert saved.copy
        saved_attempts = self.attempts.of_text(saved.key, saved.cell["source"])
        had_passed = any(entry.verdict == "right" for entry in saved_attempts)
        has_passed = attempt.verdict == "right"
        if has_passed != had_passed:
            return has_passed
        if attempt.seconds <= saved.copy.file.time:
            return False
        names = [name for name in self.folder.names() if not is_backup(name)]
        return not self.is_in_any(names, attempt)

    def backups_of(self, lesson: str) -> list[str]:
        stem, _ = posixpath.splitext(lesson)
        return [name for name in self.folder.names() if name.startswith(f"{BACKUPS}/{stem} ")]

    def is_in_any(self, names: Iterable[str], attempt: Entry) -> bool:
        """Whether one of these files is a notebook with the cell that an attempt was made with."""
        return any(was_made_with(text, attempt) for text in self.texts_in(names))

    def texts_in(self, names: Iterable[str]) -> Iterator[str]:
        for name in names:
            if name.endswith(".ipynb"):
                with suppress(OSError, ValueError):
                    notebook = notebook_files.read(self.folder.read(name).content)
                    yield from (cell["source"] for cell in notebook["cells"])

    def code_above(self, place: Place) -> list[str]:
        places = self.lessons.places_in(place.lesson)
        cells = [self.lessons.cells[other] for other in places[: places.index(place)]]
        return [cell["source"] for cell in cells if cell["cell_type"] == "code"]
