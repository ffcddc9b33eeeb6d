"""What our three converters share with one another."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from nbconvert.exporters import Exporter
from nbgrader.converters import NbGraderException

from minetutor.grading.assignment import Assignment
from minetutor.grading.cells import Notebook
from minetutor.grading.submission import files_in
from minetutor.migrations import mended_file


def exporter(converter: Any, preprocessors: Iterable[Any]) -> Any:
    """Something that runs a notebook through these preprocessors, with a converter's settings."""
    made: Any = Exporter(parent=converter, config=converter.config, optimistic_validation=True)  # type: ignore[no-untyped-call]
    for preprocessor in preprocessors:
        made.register_preprocessor(preprocessor)
    return made


def convert(through: Any, notebook: Notebook, assignment: Assignment, name: str, student: str, **more: Any) -> Any:
    """A notebook after an exporter's preprocessors, and their resources. `more` adds to the resources."""
    names = {"student": student, "assignment": assignment.name, "notebook": name, "db_url": assignment.course.db_url}
    return through.from_notebook_node(notebook, {"nbgrader": names, "unique_key": name, **more})


def companions(assignment: Assignment, step: str, student: str = ".") -> dict[str, Path]:
    """The files beside the notebooks, such as data. nbgrader's own search fails in a folder with [ in its name."""
    ignored = [*assignment.course.ignore, "*.ipynb"]
    found = files_in(assignment.folder(step, student)).items()
    return {n: path for n, path in found if not any(fnmatch(part, p) for part in n.split("/") for p in ignored)}


def copy_to(folder: Path, files: dict[str, Path]) -> None:
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).unlink(missing_ok=True)
        (folder / name).write_bytes(mended_file(name, path.read_bytes()))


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
