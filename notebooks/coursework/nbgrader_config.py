"""Run nbgrader from this folder. Its stock commands do the work; the plug-ins close gaps in them."""

import sys
from pathlib import Path

from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback

COURSE = Path(__file__).resolve().parent
sys.path.insert(0, str(COURSE))

import grade_sheet  # noqa: E402
import safeguards  # noqa: E402

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "minesweeper"
c.CourseDirectory.root = str(COURSE)
c.ClearSolutions.code_stub = {"python": "# Your code goes here.\nraise NotImplementedError"}
c.Execute.timeout = 30  # seconds for one cell

c.GenerateAssignment.preprocessors = [
    *GenerateAssignment.preprocessors.default(),
    safeguards.RefuseStrayMarkers,
]
c.Autograde.pre_convert_hook = safeguards.adopt_renamed_notebook
clear_output, deduplicate, *other_sanitizers = Autograde.sanitize_preprocessors.default()
c.Autograde.sanitize_preprocessors = [
    clear_output,
    deduplicate,
    safeguards.RestoreCells,
    *other_sanitizers,
]
_execute, *other_graders = Autograde.autograde_preprocessors.default()
c.Autograde.autograde_preprocessors = [safeguards.ExecuteAroundTrouble, *other_graders]
c.GenerateFeedback.preprocessors = [safeguards.HideTests, *GenerateFeedback.preprocessors.default()]
c.ExportApp.plugin_class = grade_sheet.GradeSheet
