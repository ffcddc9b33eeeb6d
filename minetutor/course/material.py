"""What a course hands out: its notebooks as a student gets them, its instructor's other files, and its outline."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from minetutor import migrations
from minetutor.checking.declaring import DECLARED
from minetutor.course import course_file, links, merging
from minetutor.course.course_file import CourseFile
from minetutor.course.merging import Notebook
from minetutor.student import catalog, modules
from minetutor.student.outline import COURSE_FILE, Outline, Part, kit_outline, kit_settings, part_for, text_of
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
        kits = {part.notebook for part in kit_outline().parts} - self.own.keys()
        names = [part.notebook for part in self.outline.parts if part.notebook in kits]
        return {name: handed_out(name, read(NOTEBOOKS / name), self.outline, True) for name in names} | self.own


def read(path: Path) -> Notebook:
    try:
        return merging.read(migrations.mended_file(path.name, path.read_bytes()))
    except ValueError as error:
        raise ValueError(f"cannot use {path}: {error}.") from None


def handed_out(name: str, notebook: Notebook, outline: Outline, is_kits: bool) -> bytes:
    """A notebook as a student gets it. In the kit's own order, its Next link is left as it was written."""
    lessons = {part.notebook: part for part in outline.parts if part.kind == "lessons"}
    following = dict(pairwise(lessons)).get(name, "")
    if name in lessons and following != dict(pairwise(kit_settings()["lessons"])).get(name):
        links.lead_on(notebook, name, lessons.get(following))
    if is_kits:
        links.unlink_all_but(notebook, name, {part.notebook for part in outline.parts})
    return merging.as_bytes(merging.students_copy(notebook))


def of(source: Path | None) -> Material:
    """The course in an instructor's folder, or the kit's."""
    course = course_file.read(source)
    kinds = {name: kind for kind in ("lessons", "projects", "others") for name in course.lists[kind]}
    notebooks = {name: read(course.path(name)) for name in kinds}
    paths = {name: path.resolve() for name, path in course.own.items() if name.endswith(".py")}
    failed = modules.load_all(paths.values())
    names = Names(list(paths.values()), [part for part in kit_outline().parts if part.notebook in kinds])
    parts = [names.part(name, kinds[name], notebook) for name, notebook in notebooks.items()]
    held_back = [names.part(name, "", read(course.path(name))) for name in course.unlisted]
    outline = Outline(course.title, parts + names.in_no_notebook(parts + held_back))

    secret = with_their_helpers({name for name, path in paths.items() if DECLARED[path] or path in failed}, course)
    own = {}
    for name, path in course.own.items():
        if name in notebooks:
            find_hidden_modules(notebooks[name], secret)
            own[name] = handed_out(name, notebooks[name], outline, False)
        elif not name.endswith(".ipynb"):
            own[hidden(name) if name in secret else name] = migrations.mended_file(name, path.read_bytes())
    hints = {names.hinted(name): texts for name, texts in course.hints.items()}
    return Material(outline, own, hints, list(failed.values()), names.clashes(), course.is_picked)


class Names:
    """What the name of an exercise or a question means in one course."""

    def __init__(self, paths: list[Path], from_the_kit: list[Part]) -> None:
        self.own = {kind: catalog.declared_in(paths, kind) for kind in ("exercise", "question")}
        self.taken = {name for part in from_the_kit for name in part.exercises + part.questions}

    def keys(self, kind: str, names: list[str]) -> list[str]:
        """The keys of those that exist. `minelib verify` reports the rest."""
        found = [[name] if name in self.taken else catalog.keys_for(name, self.own[kind]) or [name] for name in names]
        return [
            key for key, *others in found if not others and (key in self.own[kind] or key in catalog.task_files(kind))
        ]

    def part(self, name: str, kind: str, notebook: Notebook) -> Part:
        part = part_for(name, kind, notebook)
        imported = re.findall(r"\bcheck\(\s*(?:\w+\.)?(\w+)\s*,", text_of(notebook, "code"))
        theirs = [key for key in self.keys("exercise", imported) if key in self.own["exercise"]]
        part.exercises = list(dict.fromkeys(self.keys("exercise", part.exercises) + theirs))
        part.questions = self.keys("question", part.questions)
        return part

    def in_no_notebook(self, parts: list[Part]) -> list[Part]:
        placed, rest = Outline("", parts).exercises, dict[str, list[str]]()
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
        keys = [key for key in self.own["exercise"] if catalog.name_in(key) in self.taken]
        return [f'"{catalog.name_in(key)}" means the lessons\' exercise; call the added one "{key}".' for key in keys]


# Keeping model answers out of the file browser


def hidden(name: str) -> str:
    return f".{name}" if name.startswith("tasks/") else re.sub(r"[^/]+$", r".\g<0>", name)


def is_hidden(name: str) -> bool:
    return "/." in f"/{name}"


def imports(code: str, module: str) -> bool:
    stem = "tasks" if module.startswith("tasks/") else Path(module).stem
    return bool(re.search(rf"(?m)^\s*(from|import) .*\b{re.escape(stem)}\b", code))


def with_their_helpers(secret: set[str], course: CourseFile) -> set[str]:
    """These modules, those that only they import, and all of tasks/."""
    secret = secret | {name for name in course.own if name.startswith("tasks/")}
    names = [name for name in course.own if name.endswith((".py", ".ipynb"))]
    code = {
        n: text_of(read(course.own[n]), "code") if n.endswith(".ipynb") else course.own[n].read_text("latin-1")
        for n in names
    }
    users = {
        module: {name for name in code if imports(code[name], module)} for module in names if module.endswith(".py")
    }
    while helpers := {module for module in users.keys() - secret if users[module] and users[module] <= secret}:
        secret |= helpers
    return secret


def find_hidden_modules(notebook: Notebook, secret: set[str]) -> None:
    """Python finds a hidden module once minetutor is imported, so that must come first."""
    for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
        before, found, _ = cell["source"].partition("minetutor")
        if any(imports(before, module) for module in secret):
            cell["source"] = re.sub(
                r"\A(%%.*\n)?", r"\g<0>import minetutor  # It finds the next import.\n", cell["source"]
            )
            return
        if found:
            return
