"""The outline of a course: its notebooks in order, and the exercises and questions in each."""

import json
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from minetutor.tasks import NOTEBOOKS, TASKS

Notebook = dict[str, Any]  # as its JSON has it

COURSE_FILE = "course.toml"
# The lists of notebooks in a course file, and the folder for each.
FOLDERS = {"lessons": "", "projects": "projects/", "decks": "lectures/"}
# A pattern for the name of each class with which an instructor declares an exercise.
EXERCISE_KIND = "(?:Exercise|Scaffold|Counterexample)"

# A key such as "extra:total", whose source is a module and not a notebook.
MODULES_KEY = re.compile(r"(?!notebook:)[^:]+(?<!\.ipynb):.+")
# A declaration at the margin, such as `Exercise("name", ...`.
DECLARATION = re.compile(r'^(?P<maker>\w+)\(\s*"(?P<name>[^"]+)",', re.MULTILINE)
# What follows a function's name, if its first argument is in quotes.
QUOTED_FIRST_ARGUMENT = r"""\(\s*(?P<quote>["'])(?P<name>.+?)(?P=quote)\s*[,)]"""
COMMENT = re.compile("#.*")
FENCED_CODE = re.compile("```.*?```", re.DOTALL)
HEADING = re.compile("^(?P<signs>#+) (?P<title>.*)", re.MULTILINE)
TOP_HEADING = re.compile("^# (?P<title>.+)", re.MULTILINE)
OPTIONAL = re.compile(r"\boptional\b", re.IGNORECASE)


@dataclass
class Part:
    """One notebook, or one of an instructor's modules whose exercises are in no notebook."""

    title: str
    notebook: str = ""
    kind: str = "others"  # or the list that it is in: "lessons" or "projects"
    exercises: list[str] = field(default_factory=list)  # by their keys in the record
    questions: list[str] = field(default_factory=list)
    # the names of the exercises under a heading that has the word "optional"
    optional: list[str] = field(default_factory=list)
    # the names of the exercises that the notebook itself declares
    declared: list[str] = field(default_factory=list)

    @property
    def required(self) -> list[str]:
        """The keys of the exercises that are not optional."""
        return [key for key in self.exercises if name_in(key) not in self.optional]

    @property
    def declared_keys(self) -> list[str]:
        return [f"{Path(self.notebook).name}:{name}" for name in self.declared]

    @classmethod
    def from_data(cls, data: Any) -> "Part":
        """The part that `asdict` made this from."""

        def strings(name: str) -> list[str]:
            return [str(item) for item in data.get(name, [])]

        return cls(
            title=str(data["title"]),
            notebook=str(data["notebook"]),
            kind=str(data["kind"]),
            exercises=strings("exercises"),
            questions=strings("questions"),
            optional=strings("optional"),
            declared=strings("declared"),
        )


@dataclass
class Outline:
    """A course's title, and its parts in order."""

    title: str = ""
    parts: list[Part] = field(default_factory=list)

    @property
    def exercises(self) -> list[str]:
        return [key for part in self.parts for key in part.exercises]

    @property
    def questions(self) -> list[str]:
        return [key for part in self.parts for key in part.questions]

    @property
    def declared_keys(self) -> list[str]:
        """The keys of the exercises that the notebooks themselves declare."""
        return [key for part in self.parts for key in part.declared_keys]

    def key_now(self, key: str) -> str:
        """The key that this course now has for one in a record.

        An instructor may rename a module, or move an exercise to another. The work still counts.
        """
        if not MODULES_KEY.fullmatch(key):
            return key
        keys = self.exercises + self.questions
        if key in keys:
            return key
        name = name_in(key)
        same_name = {other for other in keys if ":" in other and name_in(other) == name}
        return same_name.pop() if len(same_name) == 1 else key

    @classmethod
    def from_data(cls, data: Any) -> "Outline | None":
        """The outline that `asdict` made this from, or None. A student's file may hold anything."""
        try:
            parts = [Part.from_data(part) for part in data["parts"]]
            return cls(str(data["title"]), parts)
        except (TypeError, KeyError, AttributeError):
            return None


def name_in(key: str) -> str:
    """A key without its source: "total" for both "extra:total" and "total"."""
    _, _, name = key.partition(":")
    return name or key


def names_given_to(function: str, source: str) -> list[str]:
    """The names in this code's calls such as check("name", f), outside comments.

    `function` may be a pattern.
    """
    code = COMMENT.sub("", source)
    calls = re.finditer(rf"\b{function}{QUOTED_FIRST_ARGUMENT}", code)
    return [call["name"] for call in calls]


def text_of(notebook: Notebook, cell_type: str) -> str:
    """All of a notebook's "code" cells, or all of its "markdown" cells, as one text."""
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == cell_type]
    return "\n".join("".join(cell["source"]) for cell in cells)


def optional_in(notebook: Notebook) -> list[str]:
    """The names of the exercises that are under a heading with the word "optional"."""
    names: list[str] = []
    headings: dict[int, str] = {}  # those that the current cell is under, by their levels
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            for heading in HEADING.finditer(FENCED_CODE.sub("", source)):
                new_level = len(heading["signs"])
                headings = {level: title for level, title in headings.items() if level < new_level}
                headings[new_level] = heading["title"]
        elif any(OPTIONAL.search(title) for title in headings.values()):
            names += [name_in(key) for key in names_given_to("check", source)]
    return names


def part_for(name: str, kind: str, notebook: Notebook) -> Part:
    """A notebook as a part, with its first heading as the title and the names that its code has."""
    heading = TOP_HEADING.search(text_of(notebook, "markdown"))
    title = heading["title"].strip() if heading else Path(name).stem
    code = text_of(notebook, "code")
    return Part(
        title=title,
        notebook=name,
        kind=kind,
        exercises=list(dict.fromkeys(names_given_to("check", code))),
        questions=list(dict.fromkeys(names_given_to("ask", code))),
        optional=optional_in(notebook),
        declared=names_given_to(EXERCISE_KIND, code),
    )


@cache
def task_files(kind: str) -> dict[str, Path]:
    """The file of each "exercise" or "question" that the kit declares, by name.

    The files are read as text, and none is imported.
    """
    files = {}
    for path in TASKS.rglob("*.py"):
        for declaration in DECLARATION.finditer(path.read_text(encoding="utf-8")):
            is_question = declaration["maker"] == "Question"
            if is_question == (kind == "question"):
                files[declaration["name"]] = path
    return files


@cache
def kit_settings() -> dict[str, Any]:
    """The kit's own course file, with each notebook by its path."""
    import tomllib

    file = NOTEBOOKS / COURSE_FILE
    settings: dict[str, Any] = {"title": ""}
    if file.exists():  # A site's Python has only the tasks.
        settings = tomllib.loads(file.read_text(encoding="utf-8"))
    for kind, folder in FOLDERS.items():
        settings[kind] = [f"{folder}{name}.ipynb" for name in settings.get(kind, [])]
    return settings


@cache
def kit_outline() -> Outline:
    """The outline of the kit's own lessons and projects."""
    settings = kit_settings()
    parts = []
    for kind in "lessons", "projects":
        for name in settings[kind]:
            notebook = json.loads((NOTEBOOKS / name).read_bytes())
            part = part_for(name, kind, notebook)
            # `ask` also takes a generator's name, but practice is not recorded.
            part.questions = [key for key in part.questions if key in task_files("question")]
            parts.append(part)
    return Outline(settings["title"], parts)
