"""Naming a command in advice."""

import os
import re
import shlex
import sys
from pathlib import Path


def quoted(word: str) -> str:
    """A path as this system's shell needs it. Windows's cmd knows only double quotes."""
    if sys.platform != "win32":
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w.:\\/-]+", word) else f'"{word}"'


def command(words: str) -> str:
    """A command of ours as this person types it. Under uv, the bare name is not on their PATH."""
    project = Path(sys.prefix).parent
    if "UV" not in os.environ or not (project / "pyproject.toml").exists():
        return f"minelib {words}"
    elsewhere = "" if Path.cwd().is_relative_to(project) else f"--project {quoted(str(project))} "
    return f"uv run {elsewhere}minelib {words}"
