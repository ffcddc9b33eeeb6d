"""Finding an exercise or a question by name, among the kit's tasks and an instructor's modules.

A `kind` is "exercise", "question" or "generator".
"""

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
    """A thing's key in the record. Only the kit's have bare names, so no other can pass for one."""
    if not thing.file:
        source = running_notebook() or "notebook"
    elif thing.file.is_relative_to(TASKS):
        return thing.name
    else:
        source = thing.file.stem.lstrip(".")
    return f"{source}:{thing.name}"


def running_notebook() -> str:
    """The name of this kernel's notebook if an instructor handed it out, and otherwise "".

    A name that the student chose stays private.
    """
    path = Path(os.environ.get("JPY_SESSION_NAME", ""))
    if not path.name:
        return ""
    manifest = Manifest.read(enclosing_course(path.parent))
    handed_out = {Path(file).name for file in manifest.files}
    return path.name if path.name in handed_out else ""


def find(name: str | Exercise, folder: Path | None) -> Exercise:
    """The exercise that a name means in this course folder. An Exercise is returned as it is."""
    if isinstance(name, Exercise):
        return name
    if not isinstance(name, str):
        example = getattr(name, "__name__", "name")
        raise TypeError(f'The exercise\'s name goes first, in quotes, like "{example}".')
    exercise: Exercise = look_up("exercise", name, folder)
    return exercise


def find_question(
    name: str | Question | Generator, folder: Path | None
) -> Question | list[Generator]:
    """The question that a name means, or else the generators that have it as a name or a topic."""
    if isinstance(name, Question):
        return name
    if isinstance(name, Generator):
        return [name]
    if not isinstance(name, str):
        raise TypeError("ask takes a Question or a generator, or the name of one in quotes.")
    try:
        question: Question = look_up("question", name, folder)
    except ValueError:
        known, _ = generators(course_root(folder))
        matches = [each for key, each in known.items() if name in (key, each.name, each.topic)]
        if matches:
            return matches
        raise
    return question


def generators(root: Path | None) -> tuple[dict[str, Generator], list[str]]:
    """The kit's generators and then this course's, by their keys.

    Also returns a sentence about each module that cannot be run.
    """
    topics = import_module("minetutor.tasks.quiz").TOPICS
    kit_files = [TASKS / "quiz" / f"{topic}.py" for topic in topics]
    for path in kit_files:
        import_task_file(path)
    own_files = instructors_modules(root)
    troubles = modules.load_all(own_files, root) if root else {}
    return declared_in(kit_files + own_files, "generator"), list(troubles.values())


def look_up(kind: str, name: str, folder: Path | None) -> Any:
    """The exercise or question that a name means, or a ValueError that suggests another name.

    The outline says whether it is the kit's, or an instructor's that is still in the course.
    """
    root = course_root(folder)
    own_files = instructors_modules(root)
    if own_files and ":" not in name and name in keys_in_course(kind, folder):
        own_files = []  # The outline has the bare name, so it means the kit's.
    troubles = modules.load_all(own_files, root) if root else {}
    own = declared_in(own_files, kind)

    keys = keys_for(name, own)
    if len(keys) > 1:
        keys = keys_for(name, keys_in_course(kind, folder)) or keys
    if len(keys) > 1:
        choices = " or ".join(map(repr, keys))
        raise ValueError(f"More than one {kind} is called {name!r}. Write {choices}.")

    found = own.get(keys[0]) if keys else from_the_kit(kind, name)
    if found:
        return found
    known_keys = [*keys_in_course(kind, folder), *own] or list(task_files(kind))
    raise ValueError(" ".join([unknown(kind, name, known_keys), *troubles.values()]))


def course_root(folder: Path | None) -> Path | None:
    """The course folder or, for an instructor who writes or presents, the course file's folder."""
    return folder or folder_with(COURSE_FILE)


def keys_in_course(kind: str, folder: Path | None) -> list[str]:
    """The keys of the exercises, or of the questions, in a course folder's outline."""
    outline = Manifest.read(folder).outline
    return outline.exercises if kind == "exercise" else outline.questions


def instructors_modules(root: Path | None) -> list[Path]:
    """The modules that a course folder was given, or all those in an instructor's own folder."""
    if not root or root == NOTEBOOKS:
        return []
    if (root / MANIFEST).exists():
        paths = [root / name for name in Manifest.read(root).files]
    else:
        paths = modules.files_under(root)
    return [path.resolve() for path in paths if path.suffix == ".py"]


def from_the_kit(kind: str, name: str) -> Any:
    """The kit's exercise or question of this name, or None. Only its own file is imported."""
    path = task_files(kind).get(name)
    if not path:
        return None
    import_task_file(path)
    return DECLARED[path][kind, name]


def import_task_file(path: Path) -> None:
    """Import one of the kit's task files, so that it declares what it holds."""
    parts = path.relative_to(TASKS).with_suffix("").parts
    import_module(".".join(["minetutor.tasks", *parts]))


def declared_in(paths: Iterable[Path], kind: str) -> dict[str, Any]:
    """All of one kind that these files have declared, by their keys."""
    found = {}
    for path in paths:
        for (declared_kind, _), thing in DECLARED[path].items():
            if declared_kind == kind:
                found[key_of(thing)] = thing
    return found


def keys_for(name: str, keys: Iterable[str]) -> list[str]:
    """The keys that a name could mean, with its source or without."""
    return [key for key in keys if name in (key, name_in(key))]


def unknown(kind: str, name: str, keys: Iterable[str]) -> str:
    """The message for a name that is not among these keys, with the nearest that are."""
    message = f"There is no {kind} called {name!r}."
    names = {name_in(key) for key in keys}
    nearest = difflib.get_close_matches(name.lower(), names, n=2, cutoff=0.5)
    if nearest:
        message += f" Did you mean {' or '.join(map(repr, nearest))}?"
    return message
