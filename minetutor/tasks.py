"""Where the kit is. This module also makes notebooks/tasks/NAME.py `minetutor.tasks.NAME`."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
NOTEBOOKS = PACKAGE / "notebooks"  # in a wheel
if not NOTEBOOKS.is_dir():
    NOTEBOOKS = PACKAGE.parent / "notebooks"  # in a clone
TASKS = NOTEBOOKS / "tasks"
CODE_FOLDERS = PACKAGE.with_name("minelib"), PACKAGE.with_name("mineview"), PACKAGE, TASKS

__path__ = [str(TASKS)]
