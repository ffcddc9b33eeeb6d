"""Which of the exercises, questions and generators in an instructor's modules a course has."""

import re
from dataclasses import dataclass
from pathlib import Path

from minetutor.checking.declaring import DECLARED
from minetutor.course import references
from minetutor.course.course_file import CourseFile
from minetutor.course.notebook_files import Notebook
from minetutor.student import catalog
from minetutor.student.outline import (
    COURSE_FILE,
    Outline,
    Part,
    kit_outline,
    name_in,
    names_given_to,
    part_for,
    task_files,
    text_of,
)

# The exercise in check(exercise, answer) or in check(module.exercise, answer).
CHECKED_VARIABLE = re.compile(r"\bcheck\(\s*(?:\w+\.)?(\w+)\s*,")


@dataclass
class HeldBack:
    """The notebooks that the course does not list."""

    text: str  # of all those notebooks
    files: set[Path]  # those notebooks, and all that they need

    @classmethod
    def of(cls, course: CourseFile) -> "HeldBack":
        texts = [references.text_in(course.own[name]) for name in course.unlisted]
        needed = references.needed_by(course.unlisted, course.own)
        return cls("\n".join(texts), {course.own[name].resolve() for name in needed})


def declares_for_course(
    module: Path, outline: Outline, course_text: str, held_back: HeldBack
) -> bool:
    """Whether a module declares anything for the course whose notebooks have this text.

    An exercise or a question is the course's unless only held-back notebooks use it. A generator
    may be for a quiz, so a notebook of the course must ask for it.
    """
    for (kind, name), declared in DECLARED[module].items():
        key = catalog.key_of(declared)
        if kind == "exercise":
            is_in_course = key in outline.exercises
        elif kind == "question":
            is_held_back = module in held_back.files or quotes_any(held_back.text, key, name)
            is_in_course = quotes_any(course_text, key, name) or not is_held_back
        else:
            is_in_course = quotes_any(course_text, key, name, declared.topic)
        if is_in_course:
            return True
    return False


def quotes_any(text: str, *words: str) -> bool:
    """Whether any of these words stands in quotation marks in the text."""
    return any(f'"{word}"' in text or f"'{word}'" in text for word in words)


class Names:
    """What the name of an exercise or a question means in one course.

    A key is what the record calls an exercise or a question: the bare name for one of the kit's,
    and "module:name" for one of an instructor's.
    """

    def __init__(self, own_modules: list[Path], kit_parts: list[Part]) -> None:
        self.own = {
            "exercise": catalog.declared_in(own_modules, "exercise"),
            "question": catalog.declared_in(own_modules, "question"),
        }
        self.taken_by_kit = {name for part in kit_parts for name in part.exercises + part.questions}

    def meanings(self, kind: str, name: str) -> list[str]:
        """The keys that a name could mean. A name in the kit's lessons keeps the kit's meaning."""
        if name in self.taken_by_kit:
            return [name]
        own_keys = catalog.keys_for(name, self.own[kind])
        return own_keys or [name]

    def keys(self, kind: str, names: list[str]) -> list[str]:
        """The key of each name that has just one meaning. `minelib verify` reports the others."""
        known = self.own[kind].keys() | task_files(kind)
        keys = []
        for name in names:
            key, *other_meanings = self.meanings(kind, name)
            if key in known and not other_meanings and key not in keys:
                keys.append(key)
        return keys

    def checked_in(self, code: str) -> list[str]:
        """The keys of the exercises that this code checks."""
        names = list(names_given_to("check", code))
        # An instructor's exercise may also be imported, and given to `check` itself.
        for variable in CHECKED_VARIABLE.findall(code):
            names += catalog.keys_for(variable, self.own["exercise"])
        return self.keys("exercise", names)

    def part(self, name: str, kind: str, notebook: Notebook) -> Part:
        """A notebook's part of the outline, with keys for its exercises and questions."""
        part = part_for(name, kind, notebook)
        part.exercises = self.checked_in(text_of(notebook, "code"))
        part.questions = self.keys("question", part.questions)
        return part

    def parts_in_no_notebook(self, parts: list[Part], held_back: HeldBack) -> list[Part]:
        """A part for each module with exercises that are neither in these parts nor held back."""
        in_notebooks = Outline("", parts).exercises + self.checked_in(held_back.text)
        by_module: dict[str, list[str]] = {}
        for key, exercise in self.own["exercise"].items():
            if key not in in_notebooks and exercise.file not in held_back.files:
                module, _, _ = key.partition(":")
                by_module.setdefault(module, []).append(key)
        return [Part(module, exercises=keys) for module, keys in by_module.items()]

    def key_for_hints(self, name: str) -> str:
        """The key of an exercise that the course file has hints for, or a ValueError."""
        keys = self.keys("exercise", [name])
        if keys:
            return keys[0]
        all_keys = [*self.own["exercise"], *kit_outline().exercises]
        reason = catalog.unknown("exercise", name, all_keys)
        raise ValueError(f"cannot use the hints in {COURSE_FILE}. {reason}")

    def clashes(self) -> list[str]:
        """A sentence about each exercise of the instructor's whose name the kit has taken."""
        return [
            f'"{name_in(key)}" means the lessons\' exercise; call the added one "{key}".'
            for key in self.own["exercise"]
            if name_in(key) in self.taken_by_kit
        ]
