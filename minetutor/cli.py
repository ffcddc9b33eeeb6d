"""The `minelib` command."""

import argparse
import io
import os
import shlex
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from minetutor.student.folder import USUAL_NAME, enclosing_course


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="minelib", description="Minesweeper lessons for Jupyter.")
    top.add_argument("--version", action="version", version=f"minelib {version('minelib')}")
    commands = top.add_subparsers(dest="command", required=True)
    summaries = {
        "start": "copy the lessons to FOLDER, keeping any that are there, and open the one that you have reached",
        "update": "bring newer lessons into FOLDER, keeping your answers and a backup",
        "lecture": "run a deck and present it in the browser",
        "site": "build the course as a static web site, which students use with nothing to install",
        "report": "write report.html and report.csv from the records of a class",
        "grade": "bring an assignment's marks and feedback up to date; run it in the coursework's folder",
    }
    start, update, lecture, site, report, grade = (
        commands.add_parser(name, help=text, description=text) for name, text in summaries.items()
    )
    for command in start, update:
        command.add_argument("folder", metavar="FOLDER", nargs="?", help=f"your course folder (default: {USUAL_NAME})")
    lecture.add_argument("deck", metavar="DECK", help="counting, placement, cascade, or the path of a notebook")
    site.add_argument("folder", metavar="FOLDER", help="where to build it")
    site.add_argument("--pyodide", metavar="PATH", help="a copy of Pyodide to serve, in place of the usual one")
    for command in start, update, site:
        command.add_argument("--lessons", metavar="DIR", help="also copy an instructor's notebooks and modules")
    start.add_argument("--no-launch", action="store_true", help="do not open JupyterLab")
    report.add_argument("path", metavar="PATH", help="a folder or a zip that holds the students' records")
    report.add_argument("--output", metavar="FOLDER", default=".", help="where to write (default: here)")
    grade.add_argument("assignment", metavar="ASSIGNMENT", help="its name, such as counting")
    grade.add_argument("zip", metavar="ZIP", nargs="?", help="the submissions, as Moodle or Canvas downloads them")
    grade.add_argument("--roster", metavar="CSV", help="a class list, or Moodle's or Canvas's grade sheet to fill in")
    return top


def path_from(text: str) -> Path:
    try:
        path = Path(text).expanduser()
    except RuntimeError:
        raise ValueError(f"cannot use {text}: there is no home folder called {Path(text).parts[0]}.") from None
    return Path(os.path.realpath(path))


def launch(folder: Path, notebook: str) -> None:
    """Serve the folder. Each of these settings, if left to the user's own configuration, could serve another."""
    from jupyterlab.labapp import LabApp

    os.chdir(folder)
    roots = (
        "ServerApp.root_dir",
        "ServerApp.notebook_dir",
        "FileContentsManager.root_dir",
        "MappingKernelManager.root_dir",
    )
    settings = dict.fromkeys([*roots, "ServerApp.preferred_dir"], str(folder)) | {"ContentsManager.preferred_dir": ""}
    settings |= dict.fromkeys(["LabApp.default_url", "ServerApp.default_url"], f"/lab/tree/{quote(notebook)}")
    sys.argv[1:] = [f"--{name}={value}" for name, value in settings.items()]
    LabApp.launch_instance()


def run(options: argparse.Namespace) -> tuple[Path, str] | None:
    """Do what the options ask. Returns the folder and the notebook to open, if any."""
    from minetutor.course import install
    from minetutor.publishing.report import report

    if options.command == "lecture":
        from minetutor.publishing.lecture.present import present

        present(options.deck)
        return None
    if options.command == "grade":
        if not find_spec("nbgrader"):
            raise ValueError("grading needs the teach extra. In a clone, `uv sync --extra teach` adds it.")
        from minetutor.grading.command import grade

        zip_path, roster = (path_from(text) if text else None for text in (options.zip, options.roster))
        grade(options.assignment, zip_path, roster)
        return None
    if options.command == "report":
        report.write(path_from(options.path), path_from(options.output))
        return None
    folder = path_from(options.folder) if options.folder else enclosing_course() or path_from(USUAL_NAME)
    lessons = path_from(options.lessons) if options.lessons else None
    if options.command == "site":
        from minetutor.publishing.site.build import build

        build(path_from(options.folder), lessons, path_from(options.pyodide) if options.pyodide else None)
        return None
    if options.command == "update":
        install.update(folder, lessons)
        return None
    update_command = f"minelib update {shlex.quote(options.folder)}" if options.folder else "minelib update"
    reached = install.start(folder, lessons, update_command)
    return None if options.no_launch else (folder, reached)


def main(arguments: list[str] | None = None) -> None:
    options = parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A student's name may not fit the terminal's encoding.
    try:
        lesson = run(options)
    except ValueError as error:
        sys.exit(f"minelib: {error}")
    except OSError as error:
        place = str(error.filename or "a file").partition(".minelib-draft")[0]
        sys.exit(f"minelib: cannot use {place}: {error.strerror}.")
    except KeyboardInterrupt:
        sys.exit("minelib: stopped. Nothing is lost; run the command again to finish.")
    if lesson:
        launch(*lesson)
