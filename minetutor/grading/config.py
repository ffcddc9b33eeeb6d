"""Giving nbgrader the plug-ins. A course's nbgrader_config.py calls `configure`."""

from functools import partial
from pathlib import Path
from typing import Any

from nbgrader import converters
from nbgrader.apps import api, autogradeapp, generateassignmentapp, generatefeedbackapp
from nbgrader.apps.baseapp import NbGrader
from nbgrader.coursedir import CourseDirectory

from minetutor.grading.autograde import Grader
from minetutor.grading.migrations import mend_settings
from minetutor.grading.plugins import Feedback, GradeSheet
from minetutor.grading.release import Release
from minetutor.grading.review.pages import TEMPLATES, markdown_in_formgrader
from minetutor.student.private import COURSEWORK_FILE

__all__ = ["configure"]

CODE_STUB = "# Your code goes here.\nraise NotImplementedError"


def configure(c: Any, file: str) -> None:
    """Set up the course whose nbgrader_config.py is this file."""
    c.Minelib.version = 1
    c.CourseDirectory.root = str(Path(file).resolve().parent)
    c.ExportApp.plugin_class = GradeSheet
    c.HTMLExporter.filters = {"markdown2html": markdown_in_formgrader}
    c.HTMLExporter.extra_template_paths = [str(TEMPLATES)]
    c.HTMLExporter.template_file = "formgrade.html.j2"
    c.ClearSolutions.setdefault("code_stub", {"python": CODE_STUB})

    # nbgrader has no setting for its converters, which decide what to skip and what to delete.
    replace_converter("GenerateAssignment", Release, generateassignmentapp)
    replace_converter("Autograde", Grader, autogradeapp)
    replace_converter("GenerateFeedback", Feedback, generatefeedbackapp)


def replace_converter(name: str, ours: type, app_module: object) -> None:
    """Have one of nbgrader's commands, and Formgrader, use our converter for the one so named."""
    for module in app_module, api:
        setattr(module, name, partial(make_converter, name, ours))


def make_converter(name: str, ours: type, **options: Any) -> Any:
    """Our converter for one of our courses. A Formgrader may serve others, which get nbgrader's."""
    is_our_course = "Minelib" in options["parent"].config
    kind = ours if is_our_course else getattr(converters, name)
    return kind(**options)


def settings_file() -> Path:
    """The nbgrader_config.py in the current folder, which must have one."""
    file = Path(COURSEWORK_FILE)
    if not file.exists():
        raise ValueError(
            f"there is no {file} here. "
            "Run this in the course's folder, such as notebooks/coursework."
        )
    return file


def load() -> Any:
    """The settings of the course in the current folder."""
    file = settings_file()
    app = NbGrader(raise_config_file_errors=True)
    try:
        mend_settings(file)
        app.load_config_file(suppress_errors=False)
    except Exception as error:
        raise ValueError(f"{file} has an error: {type(error).__name__}: {error}") from None
    configure(app.config, str(file))
    return app.config


def course_with(settings: Any) -> Any:
    """nbgrader's CourseDirectory for these settings."""
    return CourseDirectory(config=settings)
