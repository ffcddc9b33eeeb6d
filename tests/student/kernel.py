"""Running cells as a student does, each time in a new Python."""

import json
import subprocess
import sys

SHELL = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config
shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
for cell in json.loads(sys.argv[1]):
    if not shell.run_cell(cell, store_history=True).success:
        sys.exit(1)
"""


def command(*cells, before_import=()):
    return [
        sys.executable,
        "-X",
        "utf8",
        "-c",
        SHELL,
        json.dumps([*before_import, "from minetutor import *", *cells]),
    ]


def run_cells(folder, *cells, before_import=()):
    """What these cells print in a new IPython in this folder."""
    result = subprocess.run(
        command(*cells, before_import=before_import),
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
