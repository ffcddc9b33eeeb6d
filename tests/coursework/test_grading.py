import html
import re

import nbformat
import pytest

from tests.coursework.course import ASSIGNMENTS, Course, cell_named
from tests.support import needs_teach_extra
from tests.tutor.answers import but

pytestmark = pytest.mark.slow

# For each task, one typical slip in the model answer, and the points out of 4 that it should keep.
SLIPS = {
    "count_wrapped": (3, "{((row + dr) % rows, (col + dc) % cols) for dr, dc in EIGHT}", "[((row + dr) % rows, (col + dc) % cols) for dr, dc in EIGHT]"),
    "wrong_number": (2, "range(len(grid)):", "range(len(grid) - 1):"),
    "count_within": (3, "    rows, cols =", "    reach = reach or 1\n    rows, cols ="),
    "count_bricks": (2, "1 if row % 2 else -1", "-1"),
    "place_per_row": (2, "rng.sample(range(cols), count)", "range(count)"),
    "place_avoiding": (3, "return set(rng.sample(allowed, mines))", "found = set()\n    while len(found) < mines:\n        found |= {divmod(rng.randrange(rows * cols), cols)} - forbidden\n    return found"),
    "expected_picks": (1, " - forbidden", ""),
    "place_symmetric": (3, "if mines % 2", "if False"),
    "best_click": (3, "0 if grid[row][col] == 9 else ", ""),
    "ripples": (1, "pop(0)", "pop()"),
    "reveal_wrapped": (2, "(r + dr) % rows", "min(max(r + dr, 0), rows - 1)"),
    "shortest_walk": (3, "steps.get(goal)", "steps[goal]"),
}  # fmt: skip
SPIN = "while True:\n        try:\n            while True:\n                pass\n        except:\n            pass"
ACCIDENTS = {
    "loops": f"def count_wrapped(B):\n    {SPIN}",
    "loops_at_once": f"def count_wrapped(B):\n    {SPIN}\ncount_wrapped([['m']])",
    "kills_kernel": "import os\ndef count_wrapped(B):\n    os._exit(1)",
    "bad_syntax": "def count_wrapped(B)\n    return B",
}


def memorized(course, assignment):
    """Answers that look up the visible cases, and know nothing else."""
    source, space, answers = course.read("source", assignment), {}, {}
    exec(cell_named(source, "setup").source, space)
    for task, code in course.answers(assignment).items():
        exec(code, space)
        table, model = {}, space[task]

        def recording(*args, table=table, model=model):
            return table.setdefault(repr([a for a in args if not hasattr(a, "random")]), model(*args))

        exec(cell_named(source, f"{task}-check").source, space | {task: recording})
        answers[task] = (
            f"def {task}(*args):\n    return {table}.get(repr([a for a in args if not hasattr(a, 'random')]))"
        )
    return answers


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    needs_teach_extra()
    course = Course(tmp_path_factory.mktemp("course"))
    for assignment in ASSIGNMENTS:
        course.nbgrader("generate_assignment", assignment)
        model = course.answers(assignment)
        wrong = {task: but(code, *SLIPS[task][1:]) for task, code in model.items()}
        untidy = {task: f"{code}\nstats = Counter = next = min = 0" for task, code in model.items()}  # names reused
        classes = {"model": untidy, "blank": {}, "wrong": wrong, "memorized": memorized(course, assignment)}
        for student, answers in classes.items():
            course.hand_in(student, assignment, course.filled_in(assignment, answers))

    model = course.answers("counting")
    for student, code in ACCIDENTS.items():
        course.hand_in(student, "counting", course.filled_in("counting", model | {"count_wrapped": code}))
    stripped = course.filled_in("counting", model)
    stripped.cells = [cell for cell in stripped.cells if cell.id.endswith(("-answer", "-task"))]
    course.hand_in("deletes_cells", "counting", stripped)
    skipping = course.filled_in("counting", {})
    cell_named(skipping, "count_wrapped-large").metadata.tags = ["skip-execution"]
    skipping.cells.append(nbformat.v4.new_code_cell("print(In)"))
    course.hand_in("meddles", "counting", skipping)
    essay = course.filled_in("counting", model)
    cell_named(essay, "written").source = "It does not work."
    course.hand_in("renames", "counting", course.filled_in("counting", {}), "counting (1).ipynb")
    course.hand_in("renames", "counting", essay, "counting (10).ipynb")
    course.hand_in("corrupt", "counting", "{not a notebook")
    course.hand_in("no_notebook", "counting", "print(1)", "=counting.py")
    course.nbgrader("db", "student", "add", "absent", "--last-name==1+1", "--first-name=Zoë, Jr.")

    for assignment in ASSIGNMENTS:
        course.nbgrader("autograde", assignment, "--Execute.timeout=15", check=assignment != "counting")
        course.nbgrader("generate_feedback", assignment)
    return course


@pytest.fixture(scope="module")
def sheet(course):
    return course.sheet()


def points(course, row, assignment):
    return {task: float(row[f"{assignment}: {task}"]) for task in course.answers(assignment)}


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_marks(course, sheet, assignment):
    tasks = course.answers(assignment)
    assert len(tasks) == 4
    assert points(course, sheet["model"], assignment) == dict.fromkeys(tasks, 4)
    assert points(course, sheet["wrong"], assignment) == {task: SLIPS[task][0] for task in tasks}
    for student in "blank", "memorized":
        assert (sheet[student][f"{assignment}: status"], sheet[student][f"{assignment}: total"]) == ("graded", "0.0")


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
@pytest.mark.parametrize(
    ("student", "status"), [("model", "right"), ("memorized", "right"), ("blank", "not attempted")]
)
def test_visible_checks(course, assignment, student, status):
    notebook = course.read(f"autograded/{student}", assignment)
    for task in course.answers(assignment):
        assert cell_named(notebook, f"{task}-check").outputs[0].data["text/plain"].startswith(f"{task}: {status}.")


@pytest.mark.parametrize("student", ACCIDENTS)
def test_an_accident_costs_only_its_own_task(course, sheet, student):
    assert list(points(course, sheet[student], "counting").values()) == [0, 4, 4, 4]


def test_deleted_cells_come_back_and_meddling_gains_nothing(sheet):
    assert (sheet["deletes_cells"]["counting: total"], sheet["meddles"]["counting: total"]) == ("16.0", "0.0")


def test_a_renamed_file_is_graded_and_an_essay_waits_for_a_marker(sheet):
    row = {name.removeprefix("counting: "): value for name, value in sheet["renames"].items()}
    assert (row["status"], row["total"], row["written"]) == ("needs marking", "16.0", "")
    assert row["other files"] == "counting (1).ipynb, counting (10).ipynb"


@pytest.mark.parametrize(
    ("student", "status"),
    [("absent", "not handed in"), ("corrupt", "grading failed"), ("no_notebook", "grading failed")],
)
def test_no_mark_is_not_zero(sheet, student, status):
    assert [sheet[student][f"counting: {name}"] for name in ("status", "total", "count_wrapped")] == [status, "", ""]


def test_text_stays_text(sheet):
    assert (sheet["absent"]["last name"], sheet["absent"]["first name"]) == ("'=1+1", "Zoë, Jr.")
    assert sheet["no_notebook"]["counting: other files"] == "'=counting.py"


def squeezed(text):
    return re.sub(r"\s", "", text)


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_nothing_secret_reaches_a_student(course, assignment):
    source = course.read("source", assignment)
    regions = [part for cell in source.cells for part in re.findall(r"(?s)### BEGIN.*?\n(.*?)### END", cell.source)]
    public = squeezed("".join(re.sub(r"(?s)### BEGIN.*?### END", "", cell.source) for cell in source.cells[:-1]))
    lines = map(squeezed, "\n".join([*regions, cell_named(source, "written").source]).splitlines())
    secrets = {line for line in lines if len(line) > 25 and line not in public}
    assert len(secrets) > 20
    seen = ["".join(cell.source for cell in course.read("release", assignment).cells)]
    for student in ["blank", "memorized", "meddles"][: 3 if assignment == "counting" else 2]:
        page = (course.folder / "feedback" / student / assignment / f"{assignment}.html").read_text(encoding="utf-8")
        seen.append(html.unescape(re.sub("<[^>]*>", "", page)))
    for text in map(squeezed, seen):
        assert squeezed("Written question") in text
        assert not [secret for secret in secrets if secret in text]


def test_a_mistyped_marker_stops_the_release(tmp_path):
    needs_teach_extra()
    course = Course(tmp_path)
    path = tmp_path / "source" / "counting" / "counting.ipynb"
    path.write_text(path.read_text(encoding="utf-8").replace("BEGIN HIDDEN", "BEGIN HIDEN", 1), encoding="utf-8")
    assert "mistyped marker" in course.nbgrader("generate_assignment", "counting", check=False).stderr
    assert not (tmp_path / "release" / "counting").exists()
