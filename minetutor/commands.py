"""Writing a `minelib` command in advice, as the person who reads it must type it."""

import os
import re
import shlex
import sys
from pathlib import Path

NEEDS_NO_QUOTES_ON_WINDOWS = r"[\w.:\\/-]+"


def quoted(word: str) -> str:
    """A path as this system's shell needs it. Windows's cmd knows only double quotes."""
    if sys.platform != "win32":
        return shlex.quote(word)
    if re.fullmatch(NEEDS_NO_QUOTES_ON_WINDOWS, word):
        return word
    return f'"{word}"'


def command(words: str) -> str:
    """The `minelib` command with these arguments. Under uv, the bare name is not on the PATH."""
    project = Path(sys.prefix).parent
    is_under_uv = "UV" in os.environ and (project / "pyproject.toml").exists()
    if not is_under_uv:
        return f"minelib {words}"
    if Path.cwd().is_relative_to(project):
        return f"uv run minelib {words}"
    return f"uv run --project {quoted(str(project))} minelib {words}"
