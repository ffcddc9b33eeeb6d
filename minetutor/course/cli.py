"""`minelib start FOLDER`: copy the lessons to a folder of your own, and open the first."""

import argparse
import os
import sys
from importlib.metadata import version
from pathlib import Path


def lessons() -> list[Path]:
    """The notebooks inside the installed package, or else those of the checkout that it runs from."""
    package = Path(__file__).parents[1]
    return sorted((package / "notebooks").glob("*.ipynb")) or sorted((package.parent / "notebooks").glob("*.ipynb"))


def copy_new(lesson: Path, folder: Path) -> bool:
    """Copy a lesson unless something has its name already. Returns whether it did."""
    target, content = folder / lesson.name, lesson.read_bytes()
    try:
        file = target.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        target.unlink()  # Half a lesson would be kept next time, as if it were the student's work.
        raise
    return True


def start(folder: Path, launch: bool) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        copied = {lesson.name: copy_new(lesson, folder) for lesson in lessons()}
    except OSError as error:
        reason = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
        sys.exit(f"minelib: cannot copy the lessons to {folder}: {reason}.")
    for name, is_new in copied.items():
        print(f"Copied {name}" if is_new else f"Kept your {name}")
    if not all(copied.values()):
        print("For a fresh copy of a lesson, rename yours and run this again.")
    print(f"The lessons are in {folder}.", flush=True)
    if launch:
        from jupyterlab.labapp import LabApp

        os.chdir(folder)
        sys.argv[1:] = [f"--LabApp.default_url=/lab/tree/{min(copied)}"]
        LabApp.launch_instance()


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="minelib", description="Minesweeper lessons for Jupyter.")
    parser.add_argument("--version", action="version", version=f"minelib {version('minelib')}")
    summary = "copy the lessons to FOLDER, keeping any that are there, and open the first in JupyterLab"
    command = parser.add_subparsers(metavar="start", required=True).add_parser(
        "start", help=summary, description=summary
    )
    command.add_argument("folder", metavar="FOLDER", help="where your copy goes; it is made if it does not exist")
    command.add_argument("--no-launch", action="store_true", help="only copy")
    options = parser.parse_args(arguments)
    start(Path(options.folder).expanduser(), launch=not options.no_launch)
