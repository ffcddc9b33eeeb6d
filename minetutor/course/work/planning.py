"""Working out which of a student's notebooks must change. Nothing here writes a file."""

import time
from dataclasses import dataclass, field, replace

from minetutor.course import notebook_files
from minetutor.course.notebook_files import Cell
from minetutor.course.work.assembling import Assembly, Versions
from minetutor.course.work.attempts import Attempts
from minetutor.course.work.copies import Copy
from minetutor.course.work.folders import File, Folder
from minetutor.course.work.lessons import Lessons, Place
from minetutor.course.work.pieces import Piece
from minetutor.course.work.placing import Work
from minetutor.course.work.unsaved import Unsaved


@dataclass
class Change:
    """What is to happen to one file."""

    name: str
    old: Copy | None  # It is None for a lesson that has no file yet.
    new: File | None  # It is None for a file that goes to the backups.
    takers: set[str] = field(default_factory=set)  # the other lessons that its work goes to
    assembly: Assembly | None = None  # if it is a lesson
    is_outdated: bool = False  # whether it is a lesson that has a newer version

    @property
    def brings_work(self) -> bool:
        """Whether a student would miss some work of theirs without it."""
        if self.assembly:
            return self.assembly.has_gained
        assert self.old
        return bool(self.takers) or self.old.name != self.old.origin


class Plan:
    """The changes that give each lesson the student's latest work, from all of these copies."""

    def __init__(
        self, folder: Folder, lessons: Lessons, copies: list[Copy], attempts: Attempts
    ) -> None:
        self.lessons = lessons
        self.unsaved = Unsaved(folder, lessons, attempts)
        residents = [copy for copy in copies if self.is_resident(copy)]
        others = [copy for copy in copies if copy not in residents]
        self.works = [Work(copy, lessons, attempts) for copy in residents + others]
        self.pieces = [piece for work in self.works for piece in work.pieces]

        self.assemblies = {name: self.assemble(name) for name in lessons.by_name}
        changes = [self.change_to_lesson(name) for name in lessons.by_name]
        for work in self.works:
            if work.copy in others and not work.copy.is_brought:
                changes.append(self.change_to_other(work))
        self.changes = {change.name: change for change in changes if change}

    def is_resident(self, copy: Copy) -> bool:
        return copy.name in self.lessons.by_name and not copy.is_brought

    def assemble(self, name: str) -> Assembly:
        """One lesson, with all the work that belongs in it."""
        pieces = [piece for piece in self.pieces if piece.place.lesson == name]
        pieces.sort(key=lambda piece: not piece.is_from(name))
        added = [piece for piece in pieces if piece.side != "in"]
        deleted = self.deleted_from(name)

        versions: dict[Place, Versions] = {}
        for place in self.lessons.places_in(name):
            saved = [piece for piece in pieces if piece.place == place and piece.side == "in"]
            is_deleted = place in deleted and not saved
            if self.lessons.is_answer_place(place) and not is_deleted:
                versions[place] = self.with_later_answers(place, saved, added)
            else:
                versions[place] = saved
        return Assembly(name, self.lessons, versions, added, deleted)

    def with_later_answers(self, place: Place, saved: Versions, added: list[Piece]) -> Versions:
        """A place's versions, with any later one from another lesson or from the record."""
        versions = list(saved)
        key = self.lessons.keys[place]
        since = self.unsaved.last_change(key, versions)
        for piece in self.pieces:
            is_answer = piece.key == key and self.lessons.is_answer_place(piece.place)
            is_work = not piece.is_blank and piece.fingerprint != self.lessons.fingerprints[place]
            if is_answer and is_work and piece.written > since:
                versions.append(replace(piece, is_corrected=False, shows_correction=False))

        unsaved = self.unsaved.version_for(place, versions, added)
        if unsaved:
            versions.append(unsaved)
        return versions

    def deleted_from(self, name: str) -> set[Place]:
        """The cells that the student has deleted, in the first copy that they have worked in."""
        for work in self.works:
            if work.home == name and (work.pieces or work.deleted):
                return work.deleted
        return set()

    def change_to_lesson(self, name: str) -> Change | None:
        assembly = self.assemblies[name]
        change = Change(name, None, None, assembly=assembly)
        notebook = self.lessons.by_name[name]
        for work in self.works:
            if work.copy.is_resident_of(name):
                change.old = work.copy
                change.takers = takers_of(work) - {name}
                stamp = notebook_files.original_stamp(name, work.copy.notebook)
                change.is_outdated = stamp != self.lessons.stamp(name)
                notebook = notebook_files.with_stamp(work.copy.notebook, self.lessons.stamp(name))
        if not (change.is_outdated or change.takers or assembly.has_gained):
            return None

        # The file is as old as the work in it, so that a browser knows which lesson was last.
        times = [piece.written for piece in assembly.standing]
        if change.old:
            times.append(change.old.file.time)
        content = with_cells(notebook, assembly.cells)
        change.new = File(content, max(times, default=time.time()))
        return change

    def change_to_other(self, work: Work) -> Change | None:
        """The change to a second copy, or to a lesson that is no longer handed out."""
        copy = work.copy
        if not work.has_unplaced:
            return Change(copy.name, copy, None, takers_of(work))
        if not work.pieces:
            return None
        rest = File(notebook_files.as_bytes(work.the_rest()), copy.file.time)
        return Change(copy.name, copy, rest, takers_of(work))


def takers_of(work: Work) -> set[str]:
    return {piece.place.lesson for piece in work.pieces}


def with_cells(notebook: notebook_files.Notebook, cells: list[Cell]) -> bytes:
    """The content of a notebook's file, with these cells in place of its own."""
    cells = [dict(cell) for cell in cells]
    notebook_files.make_ids_unique(cells)
    return notebook_files.as_bytes(notebook | {"cells": cells})
