"""The `minelib` command.

Each subcommand has one function that adds its arguments, and one that runs it. The second imports
what it needs, so that no subcommand waits for another's imports or needs another's extra.
"""

import io
import os
import sys
from argparse import Action, ArgumentParser, Namespace
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from minetutor.course import lab_options
from minetutor.student.folder import USUAL_NAME, Manifest, enclosing_course, folder_with
from minetutor.student.outline import COURSE_FILE
from mineview.safe_files import DRAFT

PATH_OPTIONS = "lessons", "folder", "path", "output", "pyodide", "zip", "roster"
START_OPTIONS = "--lessons", "--restore", "--no-launch"
TEACH_EXTRA_MODULES = "nbgrader", "cloudpickle", "latex2mathml", "pypdf", "typst"

Paths = dict[str, Path]  # the real path that each of PATH_OPTIONS has, if it was given


class Subcommand(NamedTuple):
    summary: str
    add_arguments: Callable[[ArgumentParser], None]
    run: Callable[[Namespace, Paths], None]


# What several subcommands share


def add_folder_argument(command: ArgumentParser) -> None:
    command.add_argument(
        "folder", metavar="FOLDER", nargs="?", help=f"your course folder (default: {USUAL_NAME})"
    )


def add_lessons_argument(command: ArgumentParser) -> None:
    command.add_argument(
        "--lessons", metavar="DIR", help="use the course in an instructor's folder"
    )


def add_unconfined_argument(command: ArgumentParser) -> None:
    command.add_argument(
        "--unconfined", action="store_true", help="let students' code do all that you can"
    )


def path_from(text: str) -> Path:
    """The real path that an argument means."""
    if not text:
        raise ValueError("a path is empty. Give the name of a file or a folder, or . for this one.")
    try:
        path = Path(text).expanduser()
    except RuntimeError:
        home = Path(text).parts[0]
        raise ValueError(f"cannot use {text}: there is no home folder called {home}.") from None
    return Path(os.path.realpath(path))


def paths_in(options: Namespace) -> Paths:
    paths = {}
    for name in PATH_OPTIONS:
        text = getattr(options, name, None)
        if text is not None:
            paths[name] = path_from(text)
    return paths


def chosen_folder(paths: Paths) -> Path:
    """The folder that was given, or else the course folder around here, or else the usual one."""
    return paths.get("folder") or enclosing_course() or path_from(USUAL_NAME)


def chosen_lessons(paths: Paths) -> Path | None:
    """The instructor's folder that was given, or else the one for the current folder."""
    return paths.get("lessons") or course_here()


def course_here() -> Path | None:
    """The instructor's folder that this is, or that this course folder was made from."""
    remembered = Manifest.read(enclosing_course()).lessons
    return Path(remembered) if remembered else folder_with(COURSE_FILE)


def require_teach_extra(command: str) -> None:
    if not all(find_spec(module) for module in TEACH_EXTRA_MODULES):
        raise ValueError(
            f"{command} needs the teach extra. In a clone, `uv sync --extra teach` adds it."
        )


# The subcommands


def add_start_arguments(command: ArgumentParser) -> None:
    add_folder_argument(command)
    add_lessons_argument(command)
    command.add_argument(
        "--restore",
        metavar="NAME",
        help="get a fresh copy of this notebook, with a backup of yours",
    )
    command.add_argument("--no-launch", action="store_true", help="do not open JupyterLab")
    command.epilog = "Other options, such as --port 9000 and --no-browser, go to JupyterLab."
    command.allow_abbrev = False  # The start of one of ours may be meant for one of JupyterLab's.
    command.set_defaults(for_jupyterlab=lab_options.LabOptions([], {}))


def run_start(options: Namespace, paths: Paths) -> None:
    from minetutor.course.install import start
    from minetutor.course.launching import launch

    folder = chosen_folder(paths)
    reached = start(folder, paths.get("lessons"), options.restore)
    if not options.no_launch:
        launch(folder, reached, options.for_jupyterlab)


def add_update_arguments(command: ArgumentParser) -> None:
    add_folder_argument(command)
    add_lessons_argument(command)


def run_update(options: Namespace, paths: Paths) -> None:
    from minetutor.course.install import update

    update(chosen_folder(paths), paths.get("lessons"))


def add_verify_arguments(command: ArgumentParser) -> None:
    command.add_argument(
        "lessons",
        metavar="DIR",
        nargs="?",
        help="an instructor's course (default: here, or the kit's)",
    )


def run_verify(options: Namespace, paths: Paths) -> None:
    from minetutor.course.verify import verify

    verify(chosen_lessons(paths))


def add_lecture_arguments(command: ArgumentParser) -> None:
    command.add_argument(
        "deck", metavar="DECK", help="the name of one of the course's decks, or a notebook's path"
    )
    add_lessons_argument(command)


def run_lecture(options: Namespace, paths: Paths) -> None:
    from minetutor.publishing.lecture.present import present

    present(options.deck, chosen_lessons(paths))


def add_site_arguments(command: ArgumentParser) -> None:
    command.add_argument("folder", metavar="FOLDER", help="where to build it")
    command.add_argument(
        "--pyodide", metavar="PATH", help="a copy of Pyodide to serve, in place of the usual one"
    )
    add_lessons_argument(command)


def run_site(options: Namespace, paths: Paths) -> None:
    from minetutor.publishing.site.build import build

    build(chosen_folder(paths), paths.get("lessons"), paths.get("pyodide"))


def add_report_arguments(command: ArgumentParser) -> None:
    add_lessons_argument(command)
    command.add_argument(
        "path", metavar="PATH", help="a folder or a zip that holds the students' records"
    )
    command.add_argument(
        "--output", metavar="FOLDER", default=".", help="where to write (default: here)"
    )


def run_report(options: Namespace, paths: Paths) -> None:
    from minetutor.course import material
    from minetutor.publishing.report import report

    lessons = paths.get("lessons")
    outline = material.of(lessons).outline if lessons else None
    report.write(paths["path"], paths["output"], outline)


def add_grade_arguments(command: ArgumentParser) -> None:
    command.add_argument(
        "assignment", metavar="ASSIGNMENT", help="the name of its folder in source/"
    )
    command.add_argument(
        "zip", metavar="ZIP", nargs="?", help="the submissions, as Moodle or Canvas downloads them"
    )
    command.add_argument(
        "--roster",
        metavar="CSV",
        help="a class list, or Moodle's or Canvas's grade sheet to fill in",
    )
    command.add_argument(
        "--marks",
        metavar="FILE",
        nargs="+",
        action="extend",
        default=[],
        help="markers' sheets for the essays",
    )
    command.add_argument(
        "--column",
        metavar="NUMBER",
        default="",
        help="the column of Canvas's sheet, if you are asked which",
    )
    command.add_argument(
        "--keep-marks",
        action="store_true",
        help="the written question was only reworded, so its marks stand",
    )
    add_unconfined_argument(command)


def run_grade(options: Namespace, paths: Paths) -> None:
    require_teach_extra("grade")
    from minetutor.grading.command import Request, grade

    marks_sheets = [path_from(text) for text in options.marks]
    request = Request(
        options.assignment,
        paths.get("zip"),
        paths.get("roster"),
        marks_sheets,
        options.column,
        options.keep_marks,
        options.unconfined,
    )
    grade(request)


def add_quiz_arguments(command: ArgumentParser) -> None:
    add_lessons_argument(command)
    command.add_argument("name", metavar="NAME", help="what to call it; a resit needs another name")
    students = command.add_mutually_exclusive_group(required=True)
    students.add_argument(
        "--papers", metavar="N", type=int, help="how many papers to make, with no names on them"
    )
    students.add_argument("--roster", metavar="CSV", help="a class list, for a named paper each")
    command.add_argument(
        "--topics", metavar="NAME", nargs="+", help="topics, or single generators (default: all)"
    )
    command.add_argument(
        "--questions", metavar="N", type=int, help="how many are on a paper (default: 6)"
    )


def run_quiz(options: Namespace, paths: Paths) -> None:
    require_teach_extra("quiz")
    from minetutor.grading.lms.roster import candidates_in
    from minetutor.publishing.quiz.command import make_quiz

    students = candidates_in(paths["roster"]) if "roster" in paths else options.papers
    make_quiz(options.name, students, options.topics, options.questions, chosen_lessons(paths))


def add_league_arguments(command: ArgumentParser) -> None:
    command.add_argument(
        "folder",
        metavar="FOLDER",
        help="it holds a Python file for each student, which defines my_bot",
    )
    command.add_argument(
        "--games",
        metavar="N",
        type=int,
        default=1000,
        help="how many boards to play (default: 1000)",
    )
    add_unconfined_argument(command)


def run_league(options: Namespace, paths: Paths) -> None:
    require_teach_extra("league")
    from minetutor.bots.command import play_folder

    play_folder(chosen_folder(paths), options.games, confined=not options.unconfined)


SUBCOMMANDS = {
    "start": Subcommand(
        "copy the lessons to FOLDER, keeping any that are there, "
        "and open the one that you have reached",
        add_start_arguments,
        run_start,
    ),
    "update": Subcommand(
        "bring newer lessons into FOLDER, keeping your answers and a backup",
        add_update_arguments,
        run_update,
    ),
    "verify": Subcommand(
        "run a course as a student gets it and with the model answers, and name its faults",
        add_verify_arguments,
        run_verify,
    ),
    "lecture": Subcommand(
        "run a deck and present it in the browser",
        add_lecture_arguments,
        run_lecture,
    ),
    "site": Subcommand(
        "build the course as a static web site, which students use with nothing to install",
        add_site_arguments,
        run_site,
    ),
    "report": Subcommand(
        "write a report, a sheet and a page to project, from the records of a class",
        add_report_arguments,
        run_report,
    ),
    "grade": Subcommand(
        "bring an assignment's marks and feedback up to date; run it in the coursework's folder",
        add_grade_arguments,
        run_grade,
    ),
    "quiz": Subcommand(
        "write a different paper for each student, with a key; run it in the coursework's folder",
        add_quiz_arguments,
        run_quiz,
    ),
    "league": Subcommand(
        "play a class's bots against each other, on boards that none of them can know",
        add_league_arguments,
        run_league,
    ),
}


# Running one


class ShowVersion(Action):
    """`--version`. In a clone that takes a call to git, which no other command should wait for."""

    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from minetutor.version import kit_version

        print(f"minelib {kit_version()}")
        parser.exit()


def parser() -> ArgumentParser:
    top = ArgumentParser(prog="minelib", description="Minesweeper lessons for Jupyter.")
    top.add_argument("--version", action=ShowVersion, nargs=0, help="show the version and exit")
    subparsers = top.add_subparsers(dest="command", required=True)
    for name, subcommand in SUBCOMMANDS.items():
        summary = subcommand.summary
        subcommand.add_arguments(subparsers.add_parser(name, help=summary, description=summary))
    return top


def options_in(arguments: list[str]) -> Namespace:
    """What the arguments say. Only `start` takes options that it does not know, for JupyterLab."""
    top = parser()
    options, unknown = top.parse_known_args(arguments)
    if options.command != "start" or not unknown:
        return top.parse_args(arguments)

    # JupyterLab's options are taken out first, or else the value of one would pass for FOLDER.
    for_jupyterlab, others = lab_options.take_from(arguments)
    options, unknown = top.parse_known_args(others)
    if unknown:
        raise ValueError(lab_options.refusal(unknown[0], START_OPTIONS))
    options.for_jupyterlab = for_jupyterlab
    return options


def file_trouble(error: OSError) -> str:
    """A sentence about a file that could not be read or written, with any advice."""
    path = str(error.filename2 or error.filename or "a file")
    # A draft's name would mean nothing, so its folder is named.
    place, _, _ = path.partition(DRAFT)
    reason = str(error.strerror).rstrip(".")
    message = f"cannot use {place}: {reason}."
    if sys.platform == "win32" and isinstance(error, PermissionError):
        message += (
            " It is out of date. "
            "If it is open in a program such as Excel, close it and run this again."
        )
    return message


def main(arguments: list[str] | None = None) -> None:
    """Run the subcommand that the arguments name. Bad input ends in a sentence, not a traceback."""
    if arguments is None:
        arguments = sys.argv[1:]
    # This stops jsonschema from importing a slow module that it can do without.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A student's name may not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="replace")
    try:
        options = options_in(arguments)
        SUBCOMMANDS[options.command].run(options, paths_in(options))
    except ValueError as error:
        sys.exit(f"minelib: {error}")
    except OSError as error:
        sys.exit(f"minelib: {file_trouble(error)}")
    except KeyboardInterrupt:
        sys.exit("minelib: stopped. Nothing is lost; run the command again to finish.")
