"""Keeping an instructor's model answers out of a student's file browser. student/modules.py finds them again."""

import re
from pathlib import Path

from minetutor.course.merging import Notebook

FIRST_LINE = "import minetutor  # It finds the next import.\n"


def hidden(name: str) -> str:
    return re.sub(r"[^/]+$", r".\g<0>", name)


def imports(code: str, module: str) -> bool:
    return bool(re.search(rf"(?m)^\s*(from|import) .*\b{re.escape(Path(module).stem)}\b", code))


def with_answers(declaring: set[str], code: dict[str, str]) -> set[str]:
    """These modules, those in tasks/, and those that only they import. `code` is that of every module and notebook."""
    modules = {name for name in code if name.endswith(".py") and Path(name).stem != "__init__"}
    secret = declaring | {name for name in modules if name.startswith("tasks/")}
    users = {module: {name for name in code if imports(code[name], module)} for module in modules}
    while helpers := {module for module in modules - secret if users[module] and users[module] <= secret}:
        secret |= helpers
    return secret


def import_minetutor_first(notebook: Notebook, secret: set[str]) -> None:
    """Python finds a hidden module only once minetutor is imported."""
    for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
        before, found, _ = cell["source"].partition("minetutor")
        if is_needed := any(imports(before, module) for module in secret):
            cell["source"] = re.sub(r"\A(%%.*\n)?", rf"\g<0>{FIRST_LINE}", cell["source"])
        if is_needed or found:
            return
