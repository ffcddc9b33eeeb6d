"""Which parts of grading may use nbgrader and its database."""

import ast
import subprocess
import sys

from tests.support import ROOT

GRADING = ROOT / "minetutor" / "grading"


def imported_by(path):
    """The dotted name of everything that a file imports, at any depth."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def importers_of(*modules):
    """The files of grading that import one of these modules, or anything in one."""
    prefixes = tuple(f"{module}." for module in modules)
    return {
        path.relative_to(GRADING).as_posix()
        for path in GRADING.rglob("*.py")
        if any(f"{name}.".startswith(prefixes) for name in imported_by(path))
    }


def test_only_one_file_uses_the_database():
    assert importers_of("nbgrader.api", "sqlalchemy", "sqlite3") == {"gradebook/database.py"}


def test_the_gradebook_is_used_through_its_front():
    inner = "minetutor.grading.gradebook.database", "minetutor.grading.gradebook.records"
    assert all(name.startswith("gradebook/") for name in importers_of(*inner))


def test_few_files_import_nbgrader():
    assert importers_of("nbgrader") == {
        "autograde.py",
        "config.py",
        "gradebook/database.py",
        "nbgrader_utils.py",
        "plugins.py",
        "release.py",
    }


def test_the_preview_needs_no_nbgrader():
    code = "import sys; sys.modules['nbgrader'] = None; import minetutor.grading.preview"
    subprocess.run([sys.executable, "-c", code], check=True)
