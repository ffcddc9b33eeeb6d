"""Keeping an instructor's model answers out of a student's file browser.

A module that has answers is handed out with a dot before its name. student/modules.py finds it.
"""

import re
from pathlib import Path

from minetutor.course.notebook_files import Notebook
from minetutor.course.references import imported_by, text_in

FIRST_LINE = "import minetutor  # It finds the next import.\n"
FILE_NAME = re.compile(r"[^/]+$")  # the last part of a path
HIDDEN_FILE_NAME = re.compile(r"(?P<before_dot>^|/)\.(?P<after_dot>[^/]+)$")
START_OF_CODE = re.compile(r"\A(%%.*\n)?")  # A cell magic has to stay on the first line.


def hidden(name: str) -> str:
    """A path with a dot before its file's name."""
    return FILE_NAME.sub(r".\g<0>", name)


def unhidden(name: str) -> str:
    """A path without the dot before its file's name, if it has one."""
    return HIDDEN_FILE_NAME.sub(r"\g<before_dot>\g<after_dot>", name)


def modules_to_hide(declaring: set[str], files: dict[str, Path]) -> set[str]:
    """The files that may have answers in them, of those that are handed out.

    They are the declaring modules, the modules in tasks/, and any that only such modules import.
    """
    modules = {name for name in files if name.endswith(".py") and Path(name).stem != "__init__"}
    importers: dict[str, set[str]] = {}  # of each module that anything imports
    for name, path in files.items():
        for module in imported_by(name, text_in(path), modules):
            importers.setdefault(module, set()).add(name)

    to_hide = declaring | {name for name in modules if name.startswith("tasks/")}
    while True:
        helpers = {module for module in importers if importers[module] <= to_hide}
        if helpers <= to_hide:
            return to_hide
        to_hide |= helpers


def import_minetutor_first(name: str, notebook: Notebook, hidden_modules: set[str]) -> None:
    """Add an import of minetutor to a notebook that imports a hidden module before minetutor.

    Python finds a hidden module only once minetutor is imported.
    """
    for cell in notebook["cells"]:
        if cell["cell_type"] != "code":
            continue
        code_before_minetutor, _, _ = cell["source"].partition("minetutor")
        if imported_by(name, code_before_minetutor, hidden_modules):
            cell["source"] = START_OF_CODE.sub(rf"\g<0>{FIRST_LINE}", cell["source"])
            return
        if "minetutor" in cell["source"]:
            return
