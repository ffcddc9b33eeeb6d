"""Finding an exercise or a question by its name, among the kit's tasks and an instructor's modules."""

import difflib
import os
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

from minetutor.checking.declaring import DECLARED
from minetutor.checking.exercise import Exercise
from minetutor.student import modules
from minetutor.student.asking.generator import Generator
from minetutor.student.asking.question import Question
from minetutor.student.folder import MANIFEST, Manifest, enclosing_course, folder_with
from minetutor.student.outline import COURSE_FILE, name_in, task_files
from minetutor.tasks import NOTEBOOKS, TASKS


def key_of(thing: Exercise | Question | Generator) -> str:
    """Its key in the record. Only the kit's have bare names, so that none can pass for one."""
    if thing.file and thing.file.is_relative_to(TASKS):
        return thing.name
    return f"{thing.file.stem.lstrip('.') if thing.file else running_notebook() or 'notebook'}:{thing.name}"


def running_notebook() -> str:
    """The name of this kernel's notebook, if an instructor handed it out. A name of the student's stays private."""
    path = Path(os.environ.get("JPY_SESSION_NAME", ""))
    folder = enclosing_course(path.parent) if path.name else None
    return path.name if path.name in (Path(name).name for name in Manifest.read(folder).files) else ""


def imported(task_file: Path) -> Path:
    import_module(".".join(["minetutor.tasks", *task_file.relative_to(TASKS).with_suffix("").parts]))
    return task_file


def from_the_kit(kind: str, name: str) -> Any:
    path = task_files(kind).get(name)
    return DECLARED[imported(path)][kind, name] if path else None


def declared_in(paths: Iterable[Path], kind: str) -> dict[str, Any]:
    return {key_of(thing): thing for path in paths for (its, _), thing in DECLARED[path].items() if its == kind}


def keys_for(name: str, keys: Iterable[str]) -> list[str]:
    return [key for key in keys if name in (key, name_in(key))]


def own_modules(folder: Path) -> list[Path]:
    """Those that a course folder was given, or all those in an instructor's own folder."""
    given = [folder / name for name in Manifest.read(folder).files]
    paths = given if (folder / MANIFEST).exists() else modules.files_under(folder)
    return [path.resolve() for path in paths if path.suffix == ".py"]


def look_up(kind: str, name: str, folder: Path | None) -> Any:
    """The outline says which one a name means: the kit's, or an instructor's that is still in the course."""

    def in_the_course() -> list[str]:
        outline = Manifest.read(folder).outline
        return outline.exercises if kind == "exercise" else outline.questions

    root = folder or folder_with(COURSE_FILE)  # An instructor writes and presents beside their course file.
    paths = own_modules(root) if root and root != NOTEBOOKS else []
    if paths and ":" not in name and name in in_the_course():
        paths = []
    troubles, own = modules.load_all(paths, root) if root else {}, declared_in(paths, kind)
    keys = keys_for(name, own)
    if len(keys) > 1 and len(keys := keys_for(name, in_the_course()) or keys) > 1:
        raise ValueError(f"More than one {kind} is called {name!r}. Write {' or '.join(map(repr, keys))}.")
    if found := own.get(keys[0]) if keys else from_the_kit(kind, name):
        return found
    raise ValueError(" ".join([unknown(kind, name, [*in_the_course(), *own] or task_files(kind)), *troubles.values()]))


def unknown(kind: str, name: str, keys: Iterable[str]) -> str:
    nearest = difflib.get_close_matches(name.lower(), set(map(name_in, keys)), n=2, cutoff=0.5)
    guess = f" Did you mean {' or '.join(map(repr, nearest))}?" if nearest else ""
    return f"There is no {kind} called {name!r}.{guess}"


def find(name: str | Exercise, folder: Path | None) -> Exercise:
    if not isinstance(name, str | Exercise):
        raise TypeError(f'The exercise\'s name goes first, in quotes, like "{getattr(name, "__name__", "name")}".')
    return look_up("exercise", name, folder) if isinstance(name, str) else name


def generators(root: Path | None) -> tuple[dict[str, Generator], list[str]]:
    """The kit's, then those in this course, by their keys. Also a sentence about each module that cannot be run."""
    kits = [imported(path) for path in sorted(TASKS.rglob("*.py")) if b"\n@generator(" in path.read_bytes()]
    own = own_modules(root) if root and root != NOTEBOOKS else []
    troubles = modules.load_all(own, root) if root else {}
    return declared_in(kits + own, "generator"), list(troubles.values())


def find_question(name: str | Question | Generator, folder: Path | None) -> Question | list[Generator]:
    """A question, or else the generators that have this name or topic."""
    if not isinstance(name, str | Question | Generator):
        raise TypeError("ask takes a Question or a generator, or the name of one in quotes.")
    if not isinstance(name, str):
        return name if isinstance(name, Question) else [name]
    try:
        question: Question = look_up("question", name, folder)
    except ValueError:
        known = generators(folder or folder_with(COURSE_FILE))[0]
        if found := [each for key, each in known.items() if name in (key, each.name, each.topic)]:
            return found
        raise
    return question
