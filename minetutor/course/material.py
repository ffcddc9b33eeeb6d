"""What a course hands out: its notebooks as a student gets them, its other files, and its outline.

Students get the course's notebooks, the modules that declare its exercises and questions, whatever those import, link
or name, and what `files` lists. Nothing else leaves the instructor's folder.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from minetutor import migrations
from minetutor.checking.declaring import DECLARED
from minetutor.course import course_file, hiding, links, merging, references
from minetutor.course.course_file import CourseFile
from minetutor.course.files import is_hidden, printable
from minetutor.course.merging import Notebook
from minetutor.student import catalog, modules
from minetutor.student.outline import (
    COURSE_FILE,
    Outline,
    Part,
    kit_outline,
    kit_settings,
    name_in,
    names_given_to,
    part_for,
    task_files,
    text_of,
)
from minetutor.student.private import is_private
from minetutor.tasks import NOTEBOOKS

MOST_FILES, MOST_BYTES = 1000, 100_000_000  # of an instructor's own


@dataclass
class Material:
    outline: Outline
    own: dict[str, bytes] = field(default_factory=dict)  # the instructor's files, by their paths in a course folder
    hints: dict[str, list[str]] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)  # a sentence about each module that cannot be run
    clashes: list[str] = field(default_factory=list)  # and about each exercise whose name the kit has taken
    is_picked: bool = False  # whether a course file lists the lessons

    @property
    def files(self) -> dict[str, bytes]:
        """Those, and the kit's notebooks."""
        names = [part.notebook for part in self.outline.parts if part.notebook in kit_notebooks() - self.own.keys()]
        return {name: handed_out(name, read(NOTEBOOKS / name), self.outline) for name in names} | self.own


@dataclass
class HeldBack:
    """The notebooks that the course does not list."""

    text: str
    files: set[Path]  # those, and all that they need

    @classmethod
    def of(cls, course: CourseFile) -> "HeldBack":
        text = "\n".join(references.text_in(course.own[name]) for name in course.unlisted)
        return cls(text, {course.own[name].resolve() for name in references.needed_by(course.unlisted, course.own)})


def kit_notebooks() -> set[str]:
    return {part.notebook for part in kit_outline().parts}


def read(path: Path) -> Notebook:
    try:
        return merging.read(migrations.migrated_file(path.name, path.read_bytes()))
    except ValueError as error:
        raise ValueError(f"cannot use {path}: {error}.") from None


def handed_out(name: str, notebook: Notebook, outline: Outline) -> bytes:
    """A notebook as a student gets it. In the kit's own order, its Next link is left as it was written."""
    lessons = {part.notebook: part for part in outline.parts if part.kind == "lessons"}
    following = dict(pairwise(lessons)).get(name, "")
    if name in lessons and following != dict(pairwise(kit_settings()["lessons"])).get(name):
        links.lead_on(notebook, name, lessons.get(following))
    if name in kit_notebooks():
        links.unlink(notebook, name, kit_notebooks() - {part.notebook for part in outline.parts})
    return merging.as_bytes(merging.students_copy(notebook))


def of(source: Path | None) -> Material:
    """The course in an instructor's folder, or the kit's."""
    course = course_file.read(source)
    kinds = {name: kind for kind in ("lessons", "projects", "others") for name in course.lists[kind]}
    notebooks = {name: read(course.path(name)) for name in kinds}
    paths = {name: path.resolve() for name, path in course.own.items() if name.endswith(".py")}
    failed = modules.load_all(paths.values(), source) if source else {}
    names = Names(list(paths.values()), [part for part in kit_outline().parts if part.notebook in kinds])
    parts = [names.part(name, kinds[name], notebook) for name, notebook in notebooks.items()]
    held_back = HeldBack.of(course)
    outline = Outline(course.title, parts + names.in_no_notebook(parts, held_back))

    text = "\n".join(references.text_in(course.own[name]) for name in notebooks if name in course.own)
    declaring = [name for name, path in paths.items() if declares_for(path, outline, text, held_back)]
    wanted = [*(notebooks.keys() & course.own), *declaring, *course.files]
    needed = references.needed_by(set(wanted) - set(course.lists["decks"]), course.own)
    files = {name: path for name, path in course.own.items() if name in needed}
    may_declare = {name for name in files.keys() & paths if DECLARED[paths[name]] or paths[name] in failed}
    own = as_handed_out(files, notebooks, hiding.with_answers(may_declare, files), outline)
    hints = {names.hinted(name): texts for name, texts in course.hints.items()}
    return Material(outline, own, hints, list(failed.values()), names.clashes(), course.is_picked)


def declares_for(module: Path, outline: Outline, text: str, held_back: HeldBack) -> bool:
    """Whether a module declares anything for the course whose notebooks have this text.

    An exercise or a question is the course's unless only held-back notebooks use it. A generator may be for a quiz,
    so it must be asked for.
    """
    for (kind, name), thing in DECLARED[module].items():
        key = catalog.key_of(thing)
        if kind == "exercise":
            is_the_courses = key in outline.exercises
        elif kind == "question":
            is_held_back = module in held_back.files or quotes(held_back.text, key, name)
            is_the_courses = quotes(text, key, name) or not is_held_back
        else:
            is_the_courses = quotes(text, key, name, thing.topic)
        if is_the_courses:
            return True
    return False


def quotes(text: str, *words: str) -> bool:
    return any(f'"{word}"' in text or f"'{word}'" in text for word in words)


def as_handed_out(
    files: dict[str, Path], notebooks: dict[str, Notebook], secret: set[str], outline: Outline
) -> dict[str, bytes]:
    """The instructor's files as a student gets them, by their paths in a course folder."""
    if len(files) > MOST_FILES or sum(path.stat().st_size for path in files.values()) > MOST_BYTES:
        raise ValueError(f"a course may hand out at most {MOST_FILES:,} files and 100 MB, and this one has more.")
    given = {}
    for name, path in files.items():
        if name in notebooks:
            hiding.import_minetutor_first(name, notebooks[name], secret)
            given[name] = handed_out(name, notebooks[name], outline)
            if re.search(rb"BEGIN\s+(SOLUTION|HIDDEN\s+TESTS)", given[name]):
                raise ValueError(f"{name} has coursework answers in it; give students its released version.")
        else:
            given[hiding.hidden(name) if name in secret else name] = migrations.migrated_file(name, path.read_bytes())
    return given


def left_in(folder: Path, handed_out: set[Path]) -> Iterator[Path]:
    """What is not handed out. A folder from which nothing goes stands for all that is in it."""
    for path in sorted(folder.iterdir()):
        if path in handed_out or is_hidden(path.name) or path.name in (COURSE_FILE, "__pycache__"):
            continue
        if path.is_dir() and any(path in file.parents for file in handed_out):
            yield from left_in(path, handed_out)
        else:
            yield path


def account_of(material: Material, source: Path | None) -> list[str]:
    """Lines for the instructor, on what students get and what they do not."""
    seen = [name for name in material.files if not is_hidden(Path(name).name)]
    unseen = [hiding.unhidden(name) for name in material.own if name not in seen]
    lists = {"Students get": seen, "They also get, hidden from view": unseen}
    lists |= {"Left out, as private": [], "Left out": []}
    if source and source != NOTEBOOKS:
        for path in left_in(source, {source / hiding.unhidden(name) for name in material.own}):
            heading = "Left out, as private" if is_private(path) else "Left out"
            slash = "/" if path.is_dir() else ""
            lists[heading].append(path.relative_to(source).as_posix() + slash)
    return [printable(f"{heading}: {', '.join(files)}.") for heading, files in lists.items() if files]


class Names:
    """What the name of an exercise or a question means in one course."""

    def __init__(self, paths: list[Path], from_the_kit: list[Part]) -> None:
        self.own = {kind: catalog.declared_in(paths, kind) for kind in ("exercise", "question")}
        self.taken = {name for part in from_the_kit for name in part.exercises + part.questions}

    def keys(self, kind: str, names: list[str]) -> list[str]:
        """The keys of those that exist. `minelib verify` reports the rest."""
        meanings = (
            [name] if name in self.taken else catalog.keys_for(name, self.own[kind]) or [name] for name in names
        )
        known = self.own[kind].keys() | task_files(kind)
        return list(dict.fromkeys(key for key, *others in meanings if key in known and not others))

    def checked_in(self, code: str) -> list[str]:
        """An instructor's exercise may also be imported, and given to `check` itself."""
        imported = re.findall(r"\bcheck\(\s*(?:\w+\.)?(\w+)\s*,", code)
        theirs = [key for name in imported for key in catalog.keys_for(name, self.own["exercise"])]
        return self.keys("exercise", names_given_to("check", code) + theirs)

    def part(self, name: str, kind: str, notebook: Notebook) -> Part:
        part = part_for(name, kind, notebook)
        part.exercises = self.checked_in(text_of(notebook, "code"))
        part.questions = self.keys("question", part.questions)
        return part

    def in_no_notebook(self, parts: list[Part], held_back: HeldBack) -> list[Part]:
        """A part for each module with exercises that these parts lack, and that no held-back notebook uses."""
        placed = Outline("", parts).exercises + self.checked_in(held_back.text)
        rest: dict[str, list[str]] = {}
        for key, exercise in self.own["exercise"].items():
            if key not in placed and exercise.file not in held_back.files:
                rest.setdefault(key.partition(":")[0], []).append(key)
        return [Part(module, exercises=keys) for module, keys in rest.items()]

    def hinted(self, name: str) -> str:
        for key in self.keys("exercise", [name]):
            return key
        keys = [*self.own["exercise"], *kit_outline().exercises]
        raise ValueError(f"cannot use the hints in {COURSE_FILE}. {catalog.unknown('exercise', name, keys)}")

    def clashes(self) -> list[str]:
        keys = [key for key in self.own["exercise"] if name_in(key) in self.taken]
        return [f'"{name_in(key)}" means the lessons\' exercise; call the added one "{key}".' for key in keys]
