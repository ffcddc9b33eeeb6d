"""Opening what an earlier release stored.

CHANGELOG.md says what changed. Nothing here writes a file.
"""

import ast
import hashlib
import io
import json
import pickle
import re
import sys
from functools import cache
from importlib import import_module
from typing import Any

from minelib.game import Game
from minetutor.tasks import NOTEBOOKS

# Code: some lines that versions 1 and 2 handed out take the tutor's names from minelib.
# Only a line that is exactly one of them is replaced. What people wrote themselves is theirs.


OLD_IMPORTS = {
    "from minelib import check, hint, progress, solution": (
        "from minetutor import check, hint, progress, solution"
    ),
    "from minelib import Exercise, check": "from minetutor import Exercise, check",
    "from minelib import EIGHT, Board, Exercise, check, neighbors, show": (
        "from minelib import EIGHT, Board, neighbors, show\nfrom minetutor import Exercise, check"
    ),
    "from minelib import CARDINAL, EIGHT, Board, Exercise, cascade, check, neighbors, show": (
        "from minelib import CARDINAL, EIGHT, Board, cascade, neighbors, show\n"
        "from minetutor import Exercise, check"
    ),
}
# Lines of the coursework's tests that call `minelib.check` or `minelib.Exercise`. Those are secret,
# so this has the start of each one's SHA-256.
OLD_TEST_LINES = {
    "07bcb4ab3804",
    "09635114b88b",
    "13452d84a53d",
    "1bd3f3648d7b",
    "1d42ef7e44c4",
    "330306e12acf",
    "538494681ae1",
    "5b07712d96f2",
    "5fc190d8fdc1",
    "6ebf139e534f",
    "9041a197bd9f",
    "d2e1d6a63795",
    "d622d7282c70",
    "d67d1c224f66",
    "f22222b5df4a",
}


@cache
def imports_of_version_3() -> dict[str, str]:
    """The lines by which its lessons and records import a helper that has moved, and today's."""
    table: dict[str, str] = json.loads((NOTEBOOKS / "version-3.json").read_bytes())
    return table


def migrated_line(line: str) -> str:
    """The one or two lines that take this one's place. Nearly always, that is itself."""
    if line.startswith("from minetutor.tasks."):
        return imports_of_version_3().get(line, line)
    if "minelib." not in line:
        return OLD_IMPORTS.get(line, line)
    digest = hashlib.sha256(line.encode(errors="replace")).hexdigest()
    if digest[:12] in OLD_TEST_LINES:
        return line.replace("minelib.check", "check").replace("minelib.Exercise", "Exercise")
    return line


def migrated_code(code: str, keep_line_numbers: bool = False) -> str:
    """The code with those lines replaced."""
    lines = []
    for line in code.splitlines(keepends=True):
        old = line.rstrip("\r\n")
        new = migrated_line(old)
        if keep_line_numbers:
            new = new.replace("\n", "; ")
        line_end = line.removeprefix(old)
        lines.append(new + line_end)
    return "".join(lines)


def migrated_file(name: str, content: bytes) -> bytes:
    """A module or a notebook with those lines replaced. Any other file is as it was."""
    if name.endswith(".py"):
        code = content.decode("latin-1")  # Whatever its encoding, each byte stays.
        return migrated_code(code, keep_line_numbers=True).encode("latin-1")
    if name.endswith(".ipynb"):
        return migrated_notebook(content)
    return content


def migrated_notebook(content: bytes) -> bytes:
    try:
        notebook = json.loads(content)
        code_cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        old_sources = ["".join(cell["source"]) for cell in code_cells]
    except (ValueError, TypeError, KeyError, RecursionError):
        return content  # Whoever opens it next will say that it is damaged.
    new_sources = [migrated_code(source) for source in old_sources]
    if new_sources == old_sources:
        return content
    for cell, source in zip(code_cells, new_sources):
        cell["source"] = source.splitlines(keepends=True)
    text = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace")


# Records: an answer's code names the module of each function and object that it used.

MOVED_MODULES = {
    "minelib._support.dealing": "minelib.dealing",
    "minelib.display.pictures.folds": "minelib.display",
    "minelib.display.pictures.listing": "minelib.display",
    "minelib.display.pictures.plots": "minelib.display",
    "minelib.display.widgets.sliders": "minelib.display",
    "minetutor.asking.ask": "minetutor",
    "minetutor.asking.question": "minetutor",
    "minetutor.overview": "minetutor",
    "minetutor.tutor": "minetutor",
    "minetutor.watching.watch": "minetutor",
}


def runnable_answer(code: str) -> str:
    """The code of an answer from the record, ready to run whichever release wrote it."""
    for old, new in MOVED_MODULES.items():
        if old in code:
            sys.modules[old] = import_module(new)
    code = migrated_code(code)
    return code.replace("from _pickle import loads\n", "from minetutor.migrations import loads\n")


# An answer that uses a game has it as a pickle. Up to version 3, its parts had other names.

RENAMED_IN_GAME = {"_numbers": "grid", "_moves": "history", "_rules": "rules", "_setup": "setup"}


class StoredGame(Game):
    """Stands in while a pickled game is read, and then becomes a plain Game."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            setattr(self, RENAMED_IN_GAME.get(name, name), value)
        self.__class__ = Game  # type: ignore[assignment]


class RecordUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        return StoredGame if found is Game else found


def loads(data: bytes) -> Any:
    return RecordUnpickler(io.BytesIO(data)).load()


# Course folders: in version 1, a notebook did not list its cells as they were handed out.


@cache
def cells_of_version_1() -> dict[str, list[str]]:
    table: dict[str, list[str]] = json.loads((NOTEBOOKS / "version-1.json").read_bytes())
    return table


# Coursework: in version 1, the plug-ins were two modules beside the settings.

PLUG_INS = "safeguards.py", "grade_sheet.py"
PLUG_IN_SETTING = re.compile(r"safeguards|grade_sheet|\.default\(\)|nbgrader\.converters")


def mended_settings(source: str) -> str:
    """An nbgrader_config.py without the statements that set up those plug-ins."""
    if not re.search(r"(?m)^import safeguards\b", source):
        return source
    lines = source.splitlines(keepends=True)
    for statement in reversed(ast.parse(source).body):
        if PLUG_IN_SETTING.search(ast.unparse(statement)):
            del lines[statement.lineno - 1 : statement.end_lineno]
    kept = re.sub(r"\n{3,}", "\n\n", "".join(lines)).rstrip()
    return f"{kept}\n\nfrom minetutor.grading.config import configure\n\nconfigure(c, __file__)\n"
