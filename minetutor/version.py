"""The kit's version: the time of its last change, in UTC.

15:12:04 on 4 January 2027 is 2027.1.4.151204. The last change is the last commit, or an edit made
since. That needs no tag and no history. The build runs this file alone, so it imports nothing of
the kit.
"""

import importlib.metadata
import subprocess
import tomllib
from datetime import UTC, datetime
from pathlib import Path

ROOT = Path(__file__).parent.parent

# `git archive` writes the commit's time in this file. By its name, it is unpacked after the kit.
STAMP = ROOT / "version.txt"


def kit_version() -> str:
    """The version of the code that is running, whether from a wheel or from its source."""
    if STAMP.exists() and (ROOT / "pyproject.toml").exists():
        return source_version()
    return importlib.metadata.version("minelib")


def source_version() -> str:
    """The version that a wheel would get, if it were built now."""
    time = datetime.fromtimestamp(last_change(), UTC)
    clock = int(f"{time:%H%M%S}")
    return f"{time.year}.{time.month}.{time.day}.{clock}"


def last_change() -> int:
    """The time of the last commit or edit, in seconds since 1970."""
    try:
        committed, is_edited = ask_git() if (ROOT / ".git").exists() else ask_archive()
    except (OSError, ValueError, subprocess.CalledProcessError):
        return last_edit()  # This is a plain copy of the folder, or there is no git to ask.
    if is_edited:
        return max(last_edit(), committed + 1)
    return committed


def ask_git() -> tuple[int, bool]:
    """The time of a clone's commit, and whether the kit has been edited since."""
    committed = git("log", "-1", "--no-show-signature", "--format=%ct")
    paths = [f":(glob){pattern}" for pattern in patterns()]
    edits = git("status", "--porcelain", "--untracked-files=normal", "--", *paths)
    return int(committed), bool(edits)


def ask_archive() -> tuple[int, bool]:
    """The time of an unpacked archive's commit, and whether the kit has been edited since."""
    committed = int(STAMP.read_bytes())
    unpacked = STAMP.stat().st_mtime
    return committed, any(file.stat().st_mtime > unpacked for file in files())


def git(*arguments: str) -> bytes:
    """What a git command prints."""
    command = ["git", "--no-optional-locks", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout


def last_edit() -> int:
    """When a file of the kit last changed. Deleting one shows in the time of its folder."""
    paths = set(files())
    folders = {path.parent for path in paths} - {ROOT}
    stats = [path.stat() for path in paths | folders]
    return int(max(max(stat.st_mtime, stat.st_ctime) for stat in stats))


def patterns() -> list[str]:
    """The patterns of the files and folders that a wheel is made from."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    included = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["include"]
    return ["pyproject.toml", *(pattern.removeprefix("/") for pattern in included)]


def files() -> list[Path]:
    """The files that a wheel is made from."""
    paths: list[Path] = []
    for pattern in patterns():
        paths += ROOT.glob(pattern)
        paths += ROOT.glob(f"{pattern}/**/*")
    return [path for path in paths if path.is_file() and path.suffix != ".pyc"]
