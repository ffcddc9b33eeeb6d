"""Reading course.toml. docs/own-course.md describes it."""

import difflib
import glob
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from minelib.reading.files import decode
from minetutor.student.modules import files_under
from minetutor.student.outline import COURSE_FILE, FOLDERS, kit_settings
from minetutor.student.private import is_private
from minetutor.tasks import NOTEBOOKS

KEYS = "title", *FOLDERS, "files", "hints"
MOST_QUOTED = 80  # characters of a line that cannot be read


@dataclass
class CourseFile:
    """A course as its instructor has set it.

    Files are named by their paths in the instructor's folder, or in the kit's.
    """

    title: str
    lists: dict[str, list[str]]  # the notebooks under "lessons", "projects", "decks" and "others"
    hints: dict[str, list[str]]  # by the name of their exercise
    own: dict[str, Path]  # every file of the instructor's that could be handed out
    files: list[str]  # the files that the setting `files` lists
    lists_its_lessons: bool  # If so, an unlisted notebook is held back.

    def path(self, name: str) -> Path:
        """The instructor's file of this name, or else the kit's."""
        return self.own.get(name, NOTEBOOKS / name)

    @property
    def unlisted(self) -> list[str]:
        """The instructor's notebooks that are in none of the lists."""
        listed = {name for names in self.lists.values() for name in names}
        return [name for name in self.own if name.endswith(".ipynb") and name not in listed]


def read(source: Path | None) -> CourseFile:
    """The course in an instructor's folder. With no course file, it has the kit's lists."""
    if source and not source.is_dir():
        raise ValueError(f"--lessons needs a folder, and {source} is not one.")
    own: dict[str, Path] = {}
    file = None
    if source and source != NOTEBOOKS:
        own = {path.relative_to(source).as_posix(): path for path in files_under(source)}
        file = pop_course_file(own)
        if not file and not any(name.endswith((".ipynb", ".py")) for name in own):
            raise ValueError(
                f"{source} has no notebook or Python file that students may have, "
                f"and no {COURSE_FILE}."
            )

    try:
        settings = settings_in(file) if file else {}
        return course_from(settings, source or NOTEBOOKS, own)
    except ValueError as error:
        reason = str(error)
        if not reason.endswith("?"):
            reason = reason.rstrip(".") + "."
        raise ValueError(f"cannot use {file}: {reason}") from None


def pop_course_file(own: dict[str, Path]) -> Path | None:
    """Remove the course file from these files, and return it. An editor may have added .txt."""
    for name in own:
        if name.lower().removesuffix(".txt") == COURSE_FILE:
            return own.pop(name)
    return None


def settings_in(file: Path) -> dict[str, Any]:
    """What a TOML file says. If it cannot be read, the ValueError quotes the line at fault."""
    lines = decode(file.read_bytes()).splitlines()
    try:
        return tomllib.loads("\n".join(lines) + "\n")
    except tomllib.TOMLDecodeError as error:
        reason = str(error)
        for number in re.findall(r"at line (\d+)", str(error)):
            line = lines[int(number) - 1]
            reason += f", in {line[:MOST_QUOTED]!r}"
        raise ValueError(
            f"{reason}. Text goes in straight quotes, and a list in square brackets"
        ) from None


def course_from(settings: dict[str, Any], source: Path, own: dict[str, Path]) -> CourseFile:
    """The course that these settings describe. Raises a ValueError for a wrong setting."""
    require_known_keys(settings)
    title = settings.get("title", kit_settings()["title"])
    if not isinstance(title, str):
        raise ValueError("title must be text, in quotes")
    hint_table = settings.get("hints", {})
    require_hint_table(hint_table)

    lists = notebook_lists(settings, own)
    hints = {name: as_texts(given, f"the hints of {name}") for name, given in hint_table.items()}
    files = []
    for pattern in as_texts(settings.get("files", []), "files"):
        files += files_matching(pattern, source, own)

    course = CourseFile(title, lists, hints, own, files, lists_its_lessons="lessons" in settings)
    course.lists["others"] = [name for name in course.unlisted if is_handed_out(name, course)]
    if not lists["lessons"] and not lists["projects"]:
        raise ValueError("it lists no lesson and no project")
    return course


def require_known_keys(settings: dict[str, Any]) -> None:
    for key in settings:
        if key not in KEYS:
            guess = did_you_mean(key.lower(), KEYS)
            raise ValueError(
                f"it has an unknown key, {key!r}. The keys are {', '.join(KEYS)}.{guess}"
            )


def require_hint_table(hints: object) -> None:
    """Refuse hints that are not a table, or that have another setting among them."""
    if not isinstance(hints, dict):
        raise ValueError(
            'hints must be a table: a line [hints], and under it lines such as name = ["A hint."]'
        )
    for key in hints:
        if key in KEYS:
            raise ValueError(f"{key} comes after the line [hints], and must come before it")


def notebook_lists(settings: dict[str, Any], own: Iterable[str]) -> dict[str, list[str]]:
    """The lessons, the projects and the decks.

    A list that is not set is the kit's, less any notebook that the instructor has put in another.
    """
    set_lists = {}
    chosen = []
    for kind in FOLDERS:
        if kind in settings:
            names = as_texts(settings[kind], kind)
            set_lists[kind] = [notebook_called(name, kind, own) for name in names]
            chosen += set_lists[kind]
    for name in chosen:
        if chosen.count(name) > 1:
            raise ValueError(f"it lists {name} twice")

    kit_lists = {}
    for kind in FOLDERS:
        kit_lists[kind] = [name for name in kit_settings()[kind] if name not in chosen]
    return kit_lists | set_lists


def is_handed_out(notebook: str, course: CourseFile) -> bool:
    """Whether students get a notebook of the instructor's that is no lesson, project or deck."""
    if notebook in course.files:
        return True
    if course.lists_its_lessons:
        return False
    # An assignment may hold a student's answers, or not be set yet, so it has to be listed.
    is_an_assignment = b'"grade_id":' in course.own[notebook].read_bytes()
    return not is_an_assignment


def files_matching(pattern: str, source: Path, own: Iterable[str]) -> list[str]:
    """The files that one entry of `files` stands for. A folder stands for all that is in it."""
    path = Path(pattern.replace("\\", "/"))
    if path.anchor or ".." in path.parts or not pattern:
        raise ValueError(f"files has {pattern!r}, which is not a path inside the course's folder")
    matches = {Path(match) for match in glob.glob(str(path), root_dir=source, recursive=True)}
    matches.add(path)

    names = []
    for name in own:
        file_and_folders = [Path(name), *Path(name).parents]
        if matches.intersection(file_and_folders):
            names.append(name)
    if names:
        return names

    for match in sorted(matches):
        if is_private(source / match):
            raise ValueError(
                f"files has {pattern!r}, but {match} is private to you, and is never handed out"
            )
    guess = did_you_mean(pattern, own)
    raise ValueError(f"files has {pattern!r}, which fits no file that can be handed out.{guess}")


def as_texts(value: object, setting: str) -> list[str]:
    """A setting's value as a list of strings. One string counts as a list of one."""
    if isinstance(value, str):
        return [value]
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValueError(f"{setting} must be a list of texts, each in quotes")
    return value


def notebook_called(name: str, kind: str, own: Iterable[str]) -> str:
    """The instructor's notebook of this name, or else the kit's."""
    own_notebooks = [path for path in own if path.endswith(".ipynb")]
    kit_notebooks = [path for any_kind in FOLDERS for path in kit_settings()[any_kind]]
    with_forward_slashes = Path(name.replace("\\", "/")).as_posix()
    file = with_forward_slashes.removesuffix(".ipynb") + ".ipynb"
    for notebooks in own_notebooks, kit_notebooks:
        found = best_matches(file, kind, notebooks)
        if len(found) > 1:
            raise ValueError(f"{kind} has {name!r}, which could be {' or '.join(found)}")
        if found:
            return found[0]

    stems = [Path(path).stem for path in own_notebooks + kit_notebooks]
    raise ValueError(
        f"{kind} has {name!r}, and neither this folder nor the kit has a notebook of that name."
        + did_you_mean(name.lower(), stems)
    )


def best_matches(file: str, kind: str, notebooks: list[str]) -> list[str]:
    """The notebook of this name in its kind's folder, or else at the top, or else all elsewhere."""
    for path in FOLDERS[kind] + file, file:
        if path in notebooks:
            return [path]
    return [path for path in notebooks if path.endswith(f"/{file}")]


def did_you_mean(name: str, names: Iterable[str]) -> str:
    """A space and a sentence that suggests the closest of these names, if any is close."""
    closest = difflib.get_close_matches(name, list(names), n=1)
    return f" Did you mean {closest[0]!r}?" if closest else ""
