"""What a course hands out: its notebooks as a student gets them, its instructor's other files, and its outline."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from minetutor import migrations
from minetutor.checking.declaring import DECLARED
from minetutor.course import course_file, hiding, links, merging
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
from minetutor.tasks import NOTEBOOKS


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


def kit_notebooks() -> set[str]:
    return {part.notebook for part in kit_outline().parts}


def read(path: Path) -> Notebook:
    try:
        return merging.read(migrations.mended_file(path.name, path.read_bytes()))
    except ValueError as error:
        raise ValueError(f"cannot use {path}: {error}.") from None


def code_in(path: Path) -> str:
    with suppress(ValueError):  # A draft that is held back may be broken.
        return text_of(read(path), "code") if path.suffix == ".ipynb" else path.read_text(encoding="latin-1")
    return ""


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
    code = {name: code_in(path) for name, path in course.own.items() if name.endswith((".py", ".ipynb"))}
    paths = {name: course.own[name].resolve() for name in code if name.endswith(".py")}
    failed = modules.load_all(paths.values(), source) if source else {}
    names = Names(list(paths.values()), [part for part in kit_outline().parts if part.notebook in kinds])
    parts = [names.part(name, kinds[name], notebook) for name, notebook in notebooks.items()]
    outline = Outline(course.title, parts + names.in_no_notebook([code[name] for name in course.unlisted], parts))

    secret = hiding.with_answers({name for name, path in paths.items() if DECLARED[path] or path in failed}, code)
    own = {}
    for name, path in course.own.items():
        if name in notebooks:
            hiding.import_minetutor_first(notebooks[name], secret)
            own[name] = handed_out(name, notebooks[name], outline)
        elif not name.endswith(".ipynb"):
            own[hiding.hidden(name) if name in secret else name] = migrations.mended_file(name, path.read_bytes())
    hints = {names.hinted(name): texts for name, texts in course.hints.items()}
    return Material(outline, own, hints, list(failed.values()), names.clashes(), course.is_picked)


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

    def in_no_notebook(self, drafts: list[str], parts: list[Part]) -> list[Part]:
        """A part for each module with exercises that are in neither these parts nor the code of these drafts."""
        placed, rest = Outline("", parts).exercises + self.checked_in("\n".join(drafts)), dict[str, list[str]]()
        for key in self.own["exercise"]:
            if key not in placed:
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
