"""What a course hands out: its notebooks as a student gets them, its other files, and its outline.

Students get the course's notebooks, the modules that declare its exercises and questions, whatever
those import, link or name, and what `files` lists. Nothing else leaves the instructor's folder.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from minetutor import migrations
from minetutor.checking.declaring import DECLARED
from minetutor.course import course_file, hiding, links, notebook_files, references
from minetutor.course.course_file import CourseFile
from minetutor.course.declarations import HeldBack, Names, declares_for_course
from minetutor.course.files import has_hidden_name, is_hidden, printable
from minetutor.course.notebook_files import Notebook
from minetutor.student import modules
from minetutor.student.outline import COURSE_FILE, Outline, kit_outline, kit_settings
from minetutor.student.private import is_private
from minetutor.tasks import NOTEBOOKS

# The limits on an instructor's own files.
MOST_FILES = 1000
MOST_BYTES = 100_000_000

COURSEWORK_ANSWER = re.compile(rb"BEGIN\s+(SOLUTION|HIDDEN\s+TESTS)")  # as nbgrader marks one


@dataclass
class Material:
    """All that a student gets. Each file is named by its path in a course folder."""

    outline: Outline
    own: dict[str, bytes] = field(default_factory=dict)  # the instructor's files
    hints: dict[str, list[str]] = field(default_factory=dict)  # by the key of their exercise
    failures: list[str] = field(default_factory=list)  # about each module that cannot be run
    clashes: list[str] = field(default_factory=list)  # about each name that the kit has taken
    lists_its_lessons: bool = False  # whether a course file lists the lessons

    @property
    def files(self) -> dict[str, bytes]:
        """The kit's notebooks that are in the course, and the instructor's files."""
        from_the_kit = kit_notebooks() - self.own.keys()
        files = {}
        for part in self.outline.parts:
            name = part.notebook
            if name in from_the_kit:
                notebook = read_notebook(NOTEBOOKS / name)
                files[name] = notebook_for_students(name, notebook, self.outline)
        return files | self.own


def of(source: Path | None) -> Material:
    """The course in an instructor's folder, or the kit's."""
    course = course_file.read(source)
    kinds: dict[str, str] = {}  # the list that each notebook is in
    for kind in "lessons", "projects", "others":
        kinds |= dict.fromkeys(course.lists[kind], kind)
    notebooks = {name: read_notebook(course.path(name)) for name in kinds}
    module_paths = own_modules(course)
    failures = modules.load_all(module_paths.values(), source) if source else {}

    kit_parts = [part for part in kit_outline().parts if part.notebook in notebooks]
    names = Names(list(module_paths.values()), kit_parts)
    parts = [names.part(name, kinds[name], notebook) for name, notebook in notebooks.items()]
    held_back = HeldBack.of(course)
    outline = Outline(course.title, parts + names.parts_in_no_notebook(parts, held_back))

    files = files_to_hand_out(course, notebooks, outline, held_back)
    may_declare = set()
    for name, path in module_paths.items():
        if name in files and (DECLARED[path] or path in failures):
            may_declare.add(name)
    to_hide = hiding.modules_to_hide(may_declare, files)
    own = files_for_students(files, notebooks, to_hide, outline)
    hints = {names.key_for_hints(name): texts for name, texts in course.hints.items()}
    return Material(
        outline,
        own,
        hints,
        failures=list(failures.values()),
        clashes=names.clashes(),
        lists_its_lessons=course.lists_its_lessons,
    )


def kit_notebooks() -> set[str]:
    """The names of the kit's lessons and projects."""
    return {part.notebook for part in kit_outline().parts}


def own_modules(course: CourseFile) -> dict[str, Path]:
    """The real path of each of the instructor's modules."""
    return {name: path.resolve() for name, path in course.own.items() if name.endswith(".py")}


def read_notebook(path: Path) -> Notebook:
    """The notebook in a file, migrated and without outputs. A ValueError names the file."""
    try:
        return notebook_files.read(migrations.migrated_file(path.name, path.read_bytes()))
    except ValueError as error:
        raise ValueError(f"cannot use {path}: {error}.") from None


def files_to_hand_out(
    course: CourseFile, notebooks: Iterable[str], outline: Outline, held_back: HeldBack
) -> dict[str, Path]:
    """The instructor's files that students get, in a course that has these notebooks."""
    own_notebooks = [name for name in notebooks if name in course.own]
    course_text = "\n".join(references.text_in(course.own[name]) for name in own_notebooks)
    wanted = {*own_notebooks, *course.files}
    for name, path in own_modules(course).items():
        if declares_for_course(path, outline, course_text, held_back):
            wanted.add(name)
    wanted -= set(course.lists["decks"])
    needed = references.needed_by(wanted, course.own)
    return {name: path for name, path in course.own.items() if name in needed}


def files_for_students(
    files: dict[str, Path], notebooks: dict[str, Notebook], to_hide: set[str], outline: Outline
) -> dict[str, bytes]:
    """The instructor's files as a student gets them, by their paths in a course folder."""
    if len(files) > MOST_FILES or total_size(files.values()) > MOST_BYTES:
        raise ValueError(
            f"a course may hand out at most {MOST_FILES:,} files and {MOST_BYTES // 10**6} MB, "
            "and this one has more."
        )
    given = {}
    for name, path in files.items():
        if name in notebooks:
            hiding.import_minetutor_first(name, notebooks[name], to_hide)
            given[name] = notebook_for_students(name, notebooks[name], outline)
            if COURSEWORK_ANSWER.search(given[name]):
                raise ValueError(
                    f"{name} has coursework answers in it; give students its released version."
                )
        else:
            given_name = hiding.hidden(name) if name in to_hide else name
            given[given_name] = migrations.migrated_file(name, path.read_bytes())
    return given


def total_size(paths: Iterable[Path]) -> int:
    return sum(path.stat().st_size for path in paths)


def notebook_for_students(name: str, notebook: Notebook, outline: Outline) -> bytes:
    """A notebook as a student gets it: stamped, and with links that suit the course.

    A Next link is left as it was written if the lessons are in the kit's own order there.
    """
    lessons = {part.notebook: part for part in outline.parts if part.kind == "lessons"}
    if name in lessons:
        following = lesson_after(name, lessons)
        following_in_kit = lesson_after(name, kit_settings()["lessons"])
        if following is None:
            links.set_next_link(notebook, name, None)
        elif following != following_in_kit:
            links.set_next_link(notebook, name, lessons[following])
    if name in kit_notebooks():
        in_course = {part.notebook for part in outline.parts}
        links.unlink(notebook, name, dropped=kit_notebooks() - in_course)
    return notebook_files.as_bytes(notebook_files.students_copy(notebook))


def lesson_after(name: str, lessons: Iterable[str]) -> str | None:
    for lesson, following in pairwise(lessons):
        if lesson == name:
            return following
    return None


def account_of(material: Material, source: Path | None) -> list[str]:
    """Lines for the instructor, on what students get and what they do not."""
    visible = [name for name in material.files if not has_hidden_name(name)]
    hidden = [hiding.unhidden(name) for name in material.own if has_hidden_name(name)]
    private = []
    left_out = []
    if source and source != NOTEBOOKS:
        handed_out = {source / hiding.unhidden(name) for name in material.own}
        for path in left_out_of(source, handed_out):
            name = path.relative_to(source).as_posix()
            if path.is_dir():
                name += "/"
            if is_private(path):
                private.append(name)
            else:
                left_out.append(name)

    lists = {
        "Students get": visible,
        "They also get, hidden from view": hidden,
        "Left out, as private": private,
        "Left out": left_out,
    }
    lines = [f"{heading}: {', '.join(names)}." for heading, names in lists.items() if names]
    return [printable(line) for line in lines]


def left_out_of(folder: Path, handed_out: set[Path]) -> Iterator[Path]:
    """The paths in a folder that are not handed out.

    A subfolder from which nothing is handed out stands for all that is in it.
    """
    for path in sorted(folder.iterdir()):
        if path in handed_out or is_hidden(path.name) or path.name in (COURSE_FILE, "__pycache__"):
            continue
        if path.is_dir() and any(path in file.parents for file in handed_out):
            yield from left_out_of(path, handed_out)
        else:
            yield path
