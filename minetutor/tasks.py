"""The tasks of the course that comes with the kit: `minetutor.tasks.NAME` is notebooks/tasks/NAME.py."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel holds the notebooks inside this package, and a clone holds them beside it.
NOTEBOOKS = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"
TASKS = NOTEBOOKS / "tasks"
CODE_FOLDERS = PACKAGE.with_name("minelib"), PACKAGE.with_name("mineview"), PACKAGE, TASKS

__path__ = [str(TASKS)]
