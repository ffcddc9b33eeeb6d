"""Listing an instructor's files, and running their modules.

In a course folder, a module with answers has a dot before its name, which hides it.
"""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import chdir
from functools import cache
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec, spec_from_file_location
from itertools import islice
from pathlib import Path
from types import ModuleType

from minetutor.checking.declaring import DECLARED
from minetutor.student.folder import BACKUPS, MANIFEST, RECORD, SITE_MARKER, enclosing_course
from minetutor.student.outline import EXERCISE_KIND
from minetutor.student.private import COURSEWORK_FILE, is_private

MOST_FILES = 10_000  # in an instructor's folder
# An editor's copy of a file may have answers in it.
HIDDEN_OR_COPY = re.compile(
    r"""
    [.~#].*                 # .hidden, ~lock or #autosave
    | .*~                   # notes.py~
    | .*\.(bak|old|orig)    # notes.bak
    | .*\.(py|ipynb)\.\w+   # notes.py.swp
    """,
    re.VERBOSE,
)
# A folder with one of these files is a course folder, a site, coursework or a Python environment.
NOT_MATERIAL = MANIFEST, RECORD, SITE_MARKER, COURSEWORK_FILE, "pyvenv.cfg"
DECLARING_WORD = re.compile(f"{EXERCISE_KIND}|Question|@generator".encode())


def files_under(source: Path) -> list[Path]:
    """The files that `walk` finds. Too many are a ValueError."""
    paths = list(islice(walk(source), MOST_FILES + 1))
    if len(paths) > MOST_FILES:
        raise ValueError(
            f"a course's folder may hold at most {MOST_FILES:,} files, and {source} has more."
        )
    return paths


def walk(folder: Path) -> Iterator[Path]:
    """The files in a folder and its subfolders that can be a course's material, in order."""
    for parent, subfolders, names in os.walk(folder):
        # os.walk goes only into the subfolders that are left in this list.
        subfolders[:] = [name for name in sorted(subfolders) if is_material(Path(parent, name))]
        for name in sorted(names):
            path = Path(parent, name)
            if is_material(path) and path.is_file():
                yield path


def is_material(path: Path) -> bool:
    """Whether a file or a folder can be part of a course."""
    if path.name in (BACKUPS, "__pycache__") or HIDDEN_OR_COPY.fullmatch(path.name):
        return False
    if is_private(path):
        return False
    return not any(os.path.exists(path / marker) for marker in NOT_MATERIAL)


class HiddenModules:
    """Lets `import extra` find .extra.py in a course folder."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        _, _, last_name = name.rpartition(".")
        for folder in path or sys.path:
            file = Path(folder, f".{last_name}.py")
            if file.is_file() and enclosing_course(file):
                return spec_from_file_location(name, file.resolve())
        return None


sys.meta_path.append(HiddenModules)


def load_all(paths: Iterable[Path], root: Path) -> dict[Path, str]:
    """Run each module that might declare something. Returns a sentence about each that fails."""
    troubles = {}
    for path in paths:
        try:
            content = path.read_bytes()
            if might_declare(content):
                load(path, content, root)
        except (Exception, SystemExit) as error:
            DECLARED.pop(path, None)
            name = path.name.lstrip(".")
            reason = f"{type(error).__name__}: {error}"
            troubles[path] = f"The exercises in {name} could not be loaded. {reason}"
    return troubles


def might_declare(content: bytes) -> bool:
    """Whether a module mentions an exercise, a question or a generator, even in UTF-16."""
    without_nulls = content.replace(b"\0", b"")
    return bool(DECLARING_WORD.search(without_nulls))


@cache
def load(path: Path, content: bytes, root: Path) -> None:
    """Run a module as if from the top of the course. It can also import the modules beside it.

    `content` is only for the cache, so that the module runs again once it has changed.
    """
    package = ModuleType(f"instructors_{abs(hash(path.parent))}")
    package.__path__ = [str(path.parent)]
    name = path.stem.lstrip(".")
    spec = spec_from_file_location(f"{package.__name__}.{name}", path)
    assert spec and spec.loader
    module = module_from_spec(spec)
    sys.modules[package.__name__] = package
    sys.modules[spec.name] = module
    DECLARED.pop(path, None)

    import_folders = [str(path.parent), str(root)]
    sys.path[:0] = import_folders
    try:
        with chdir(root):
            spec.loader.exec_module(module)
    finally:
        for folder in import_folders:
            sys.path.remove(folder)
