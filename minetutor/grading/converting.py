"""What our three converters share with one another."""

from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from nbgrader.converters import Autograde, NbGraderException

from minetutor.grading.assignment import Assignment
from minetutor.grading.submission import files_in


def resources_for(assignment: Assignment, notebook: str, student: str) -> dict[str, Any]:
    """What nbgrader's preprocessors are told."""
    names = {
        "student": student,
        "assignment": assignment.name,
        "notebook": notebook,
        "db_url": assignment.course.db_url,
    }
    return {"nbgrader": names, "unique_key": notebook}


def companions(assignment: Assignment, step: str, student: str = ".") -> dict[str, Path]:
    """The files beside the notebooks, such as data. nbgrader's own search fails in a folder with [ in its name."""
    ignored = [*assignment.course.ignore, "*.ipynb"]
    found = files_in(assignment.folder(step, student)).items()
    return {n: path for n, path in found if not any(fnmatch(part, p) for part in n.split("/") for p in ignored)}


def contents(files: dict[str, Path]) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in files.items()}


def key_files(assignment: Assignment, config: Any) -> dict[str, bytes]:
    """The instructor's files, but for those that students are to edit."""
    theirs = Autograde(config=config).exclude_overwriting.get(assignment.name, [])
    return contents({name: path for name, path in companions(assignment, "source").items() if name not in theirs})


def wants_confinement(config: Any) -> bool:
    return config.Minelib.get("unconfined") is not True


def is_kind(preprocessor: Any, *kinds: type) -> bool:
    return isinstance(preprocessor, type) and issubclass(preprocessor, kinds)


@contextmanager
def in_nbgraders_way(converter: Any) -> Iterator[None]:
    """Report a refusal as nbgrader's commands and Formgrader expect."""
    try:
        yield
    except ValueError as error:
        converter.log.error("%s", error)
        raise NbGraderException(str(error)) from None
