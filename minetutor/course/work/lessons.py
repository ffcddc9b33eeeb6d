"""The lessons that a course hands out, and the place of each exercise in them."""

import posixpath
import re
from collections import defaultdict
from typing import NamedTuple

from minetutor.course import notebook_files
from minetutor.course.notebook_files import Cell, Notebook
from minetutor.student.outline import EXERCISE_KIND, Outline, name_in

# as in `warmup = Exercise("warmup", ...`
DECLARATION = re.compile(
    rf"""(?m)^(?P<variable>\w+)\s*=\s*[\w.]*{EXERCISE_KIND}\(\s*["'](?P<name>\w+)"""
)


class Place(NamedTuple):
    lesson: str
    cell_id: str  # or "", for the top of the lesson


class Lessons:
    """Notebooks by their names, each with its stamp, and the course's outline."""

    def __init__(self, by_name: dict[str, Notebook], outline: Outline) -> None:
        self.by_name = by_name
        self.outline = outline
        self.cells: dict[Place, Cell] = {}
        self.fingerprints: dict[Place, str] = {}
        self.keys: dict[Place, str] = {}  # for each cell that is for an exercise
        self.by_fingerprint: dict[str, list[Place]] = defaultdict(list)
        self.by_key: dict[str, list[Place]] = defaultdict(list)
        for name in by_name:
            self.add_places(name)

    def add_places(self, name: str) -> None:
        cells = self.by_name[name]["cells"]
        fingerprints = notebook_files.fingerprints_by_id(self.stamp(name))
        keys = self.keys_in(cells, name)
        for cell in cells:
            place = Place(name, cell["id"])
            self.cells[place] = cell
            self.fingerprints[place] = fingerprints[place.cell_id]
            self.by_fingerprint[self.fingerprints[place]].append(place)
            if place.cell_id in keys:
                self.keys[place] = keys[place.cell_id]
                self.by_key[self.keys[place]].append(place)

    def stamp(self, name: str) -> list[str]:
        return notebook_files.original_stamp(name, self.by_name[name])

    def places_in(self, name: str) -> list[Place]:
        return [Place(name, cell["id"]) for cell in self.by_name[name]["cells"]]

    def keys_in(self, cells: list[Cell], lesson: str) -> dict[str, str]:
        """The key of the exercise that each cell is for, by the cell's id.

        The cells are a lesson's, or those of a copy of it.
        """
        declared = {}  # the key of the exercise that each variable holds at this point
        keys = {}
        for cell in cells:
            for found in DECLARATION.finditer(cell["source"]):
                declared[found["variable"]] = f"{posixpath.basename(lesson)}:{found['name']}"
            name = notebook_files.exercise_in(cell)
            if name:
                keys[cell["id"]] = declared.get(name) or self.key_for(name)
        return keys

    def key_for(self, name: str) -> str:
        """The key of the course's exercise with this name. If there is none, the name itself."""
        keys = set(self.outline.exercises)
        if name in keys:
            return name
        namesakes = [key for key in keys if ":" in key and name_in(key) == name_in(name)]
        return namesakes[0] if len(namesakes) == 1 else name

    def answer_places(self, key: str) -> list[Place]:
        """Where an exercise is handed out to be answered: in one cell of a lesson at most.

        A lesson may also check it elsewhere, to show a mistake or to use an earlier answer.
        """
        places = self.by_key.get(key, [])
        if len(places) > 1:
            places = [place for place in places if asks_for(name_in(key), self.cells[place])]
        lessons = [place.lesson for place in places]
        return [place for place in places if lessons.count(place.lesson) == 1]

    def is_answer_place(self, place: Place) -> bool:
        return place in self.keys and place in self.answer_places(self.keys[place])


def as_handed_out(name: str, copy: Notebook) -> Notebook:
    """What stands in for a lesson that is no longer to be had: a copy, less the added cells."""
    stamp = notebook_files.original_stamp(name, copy)
    fingerprints = notebook_files.fingerprints_by_id(stamp)
    by_id = notebook_files.by_original_id(copy["cells"], fingerprints)
    cells = [cell | {"id": cell_id} for cell_id, cell in by_id.items() if cell_id in fingerprints]
    return notebook_files.with_stamp(copy, stamp) | {"cells": cells}


def asks_for(exercise: str, cell: Cell) -> bool:
    """Whether a cell is marked as an exercise's, or defines a function with the exercise's name."""
    return "exercise" in cell["metadata"] or f"def {exercise}(" in cell["source"]
