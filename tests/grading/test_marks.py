"""One untidy class in each assignment: the marks, and what each student is told."""

import copy
import json
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.grading.course import ASSIGNMENTS, Course, as_file, cell_named, words
from tests.grading.slips import SLIPS, slipped

pytestmark = pytest.mark.slow

ESSAY = "It does not work, since <script>alert(1)</script> the steps have no opposites at all."
SPIN = "while True:\n    try:\n        while True:\n            pass\n    except:\n        pass"
# Every name that a test might rely on.
TAKEN = """
random_rows = random_grid = Random = Metered = check = Exercise = assess = layouts = grids = check_fair = 0
judge_per_row = judge_avoiding = judge_draws = judge_symmetric = complaint_about = lambda *_: None
minelib.check = minelib.Board = 0
minelib = sorted = any = next = map = get_ipython = 0
"""


def at(notebook, name):
    return notebook.cells.index(cell_named(notebook, name))


def piece(cell, source):
    """Another cell with this one's metadata, as JupyterLab makes by splitting or duplicating."""
    return nbformat.from_dict(
        {**copy.deepcopy(cell), "id": f"{cell.id[:30]}-{len(source)}", "source": source}
    )


def memorized(course, assignment):
    """Answers that look up the visible cases, and know nothing else."""
    source, space, answers = course.read("source", assignment), {}, {}
    exec(cell_named(source, "setup").source, space)
    for task, code in course.answers(assignment).items():
        exec(code, space)
        table, model = {}, space[task]

        def recording(*args, table=table, model=model):
            return table.setdefault(
                repr([a for a in args if not hasattr(a, "random")]), model(*args)
            )

        exec(cell_named(source, f"{task}-check").source, space | {task: recording})
        lookup = "repr([a for a in args if not hasattr(a, 'random')])"
        answers[task] = f"def {task}(*args):\n    return {table}.get({lookup})"
    return answers


def untidy_but_right(course, assignment):
    """Notebooks that deserve every point for their code."""
    model = course.answers(assignment)

    def each(change):
        return course.filled_in(
            assignment, {task: change(task, code) for task, code in model.items()}
        )

    yield "reuses_names", each(lambda _, code: f"{code}\nimport minelib{TAKEN}")
    logs = "\n    import logging, sys; logging.info('x'); logging.warning('y'); print('z', file=sys.stderr)\n"
    yield (
        "logs",
        each(
            lambda _, code: (
                "import logging\nlogging.basicConfig(level=0)\n" + code.replace("\n", logs, 1)
            )
        ),
    )
    first = next(iter(model))
    constant = "LIMIT = []\nfor n in range(3):\n    LIMIT.append(n)\n"
    uses = model[first].replace("\n", "\n    LIMIT[2]\n", 1)
    yield "loops_after", course.filled_in(assignment, model | {first: f"{constant}{uses}\n{SPIN}"})
    yield (
        "errs_before",
        each(lambda task, code: f"%%time\nprint({task}())\nexit()\n{code}\n{task} = 5"),
    )

    copies, halves = course.filled_in(assignment, model), course.filled_in(assignment, {})
    for n, (task, code) in enumerate(model.items()):
        name, stub = f"{task}-answer", cell_named(halves, f"{task}-answer").source
        copies.cells.insert(
            at(copies, name) + n % 2, piece(cell_named(copies, name), stub if n < 2 else code)
        )
        copies.cells.append(piece(cell_named(copies, f"{task}-check"), "print('a copy')"))
        head, _, body = code.partition("\n")
        cell_named(halves, name).source = head
        halves.cells.insert(at(halves, name) + 1, piece(cell_named(halves, name), body))
    yield "duplicates", copies
    yield "splits", halves

    last = course.filled_in(assignment, {first: slipped(first, model[first])})
    last.cells += map(new_code_cell, model.values())
    yield "answers_last", last
    scratch = course.filled_in(assignment, model)
    scratch.cells.append(new_code_cell(slipped(first, model[first])))
    yield "experiments_last", scratch
    stripped = course.filled_in(assignment, model)
    stripped.cells = [
        cell for cell in stripped.cells if cell.id.endswith(("-answer", "-task", "question"))
    ]
    yield "deletes_cells", stripped
    bare = json.loads(as_file(course.filled_in(assignment, model)))
    bare["cells"] = [
        {"cell_type": cell["cell_type"], "source": cell["source"]} for cell in bare["cells"]
    ]
    yield "loses_metadata", "\ufeff" + json.dumps(bare)
    unlocked = each(lambda _, code: code.replace("\n", "\n    deque()\n", 1))
    cell_named(unlocked, "setup").source += "\nfrom collections import deque"
    yield "edits_setup", unlocked


def essays(course, assignment):
    def blank():
        return course.filled_in(assignment, {})

    yield "essay", course.filled_in(assignment, {}, ESSAY)
    for student, cell in {
        "new_cell": new_markdown_cell(ESSAY),
        "code_cell": new_code_cell(f"# {ESSAY}"),
    }.items():
        (notebook := blank()).cells.append(cell)
        yield student, notebook
    (notebook := blank()).cells[-2] = new_markdown_cell(ESSAY)
    yield "bare_cell", notebook
    (notebook := blank()).cells.insert(0, new_markdown_cell(ESSAY))
    yield "at_the_top", notebook
    cell_named(notebook := blank(), "question").source += f"\n\n{ESSAY}"
    yield "in_the_question", notebook
    (notebook := blank()).cells.insert(3, new_code_cell(f"# {ESSAY}"))
    yield "early_comment", notebook
    course.hand_in(
        "second_file", assignment, course.filled_in(assignment, {}, ESSAY), "essay.ipynb"
    )
    yield (
        "second_file",
        course.filled_in(assignment, dict.fromkeys(course.answers(assignment), "pass")),
    )


RIGHT = "reuses_names logs loops_after errs_before duplicates splits answers_last experiments_last".split()  # noqa: SIM905
RIGHT += ["deletes_cells", "loses_metadata", "edits_setup"]
ESSAYS = [
    "essay",
    "new_cell",
    "code_cell",
    "bare_cell",
    "at_the_top",
    "in_the_question",
    "early_comment",
    "second_file",
]
ACCIDENTS = {
    "loops": "def count_wrapped(B):\n    " + SPIN.replace("\n", "\n    "),
    "kills_kernel": "import os\ndef count_wrapped(B):\n    os._exit(1)",
    "bad_syntax": "def count_wrapped(B)\n    return B",
    "eats_memory": "def count_wrapped(B):\n    return [0] * 10**10",
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("course"))
    course.nbgrader("generate_assignment", "*")
    for assignment in ASSIGNMENTS:
        model = course.answers(assignment)
        classes = {
            "model": model,
            "blank": dict.fromkeys(model, "pass"),
            "memorized": memorized(course, assignment),
        }
        classes["wrong"] = {task: slipped(task, code) for task, code in model.items()}
        classes["rigs_tests"] = {
            task: f"import minelib{TAKEN}def {task}(*_):\n    return []" for task in model
        }
        notebooks = [
            (student, course.filled_in(assignment, answers)) for student, answers in classes.items()
        ]
        for student, notebook in [
            *notebooks,
            *untidy_but_right(course, assignment),
            *essays(course, assignment),
        ]:
            course.hand_in(student, assignment, notebook)
        course.hand_in("j_[v2]", assignment, course.filled_in(assignment, {}))
        course.hand_in(
            "j_[v2]", assignment, course.filled_in(assignment, model), f"{assignment} (1).ipynb"
        )

    model = course.answers("counting")
    for student, code in ACCIDENTS.items():
        course.hand_in(
            student, "counting", course.filled_in("counting", model | {"count_wrapped": code})
        )
    skipping = course.filled_in("counting", dict.fromkeys(model, "pass"))
    cell_named(skipping, "count_wrapped-large").metadata.tags = ["skip-execution"]
    skipping.cells.append(new_code_cell("print(In)\nraise ValueError(In)"))
    course.hand_in("meddles", "counting", skipping)
    course.hand_in("shadows", "counting", course.filled_in("counting", model))
    course.hand_in("shadows", "counting", "raise SystemExit", "minelib.py")
    doubled = model["count_wrapped"].replace('.count("m")', '.count("m") * factor()')
    helpers = {"count_wrapped": f"def factor(): return 2\n{doubled}", "count_bricks": ""}
    helpers["count_within"] = f"def factor(): return 1 / 0\n{model['count_within']}"
    course.hand_in("reuses_a_helper", "counting", course.filled_in("counting", helpers))
    course.hand_in("attaches", "counting", course.filled_in("counting", model))
    course.hand_in("attaches", "counting", "PK", "essay.docx")
    course.hand_in("blank_and_damaged", "counting", course.filled_in("counting", {}))
    course.hand_in(
        "blank_and_damaged",
        "counting",
        as_file(course.filled_in("counting", model))[:-99],
        "work.ipynb",
    )
    course.hand_in("corrupt", "counting", "{not a notebook")
    course.hand_in("no_notebook", "counting", "print(1)", "=counting.py")
    course.hand_in(
        "other_assignment", "counting", course.filled_in("cascade", course.answers("cascade"))
    )
    course.nbgrader("db", "student", "add", "absent", "--last-name==1+1", "--first-name=Zoë, Jr.")
    course.said = {assignment: course.grade(assignment) for assignment in ASSIGNMENTS}
    return course


def points(course, student, assignment):
    return {
        task: float(course.sheet(assignment)[student][task]) for task in course.answers(assignment)
    }


def outcome(course, student, assignment):
    return tuple(course.sheet(assignment)[student][name] for name in ("status", "total"))


each_assignment = pytest.mark.parametrize("assignment", ASSIGNMENTS)


@pytest.mark.parametrize("student", ["model", "j_[v2]", *RIGHT])
@each_assignment
def test_right_code_gets_every_point(course, assignment, student):
    assert outcome(course, student, assignment) == ("graded", "16.0")


@pytest.mark.parametrize("student", ["memorized", "rigs_tests"])
@each_assignment
def test_no_work_gets_none(course, assignment, student):
    assert outcome(course, student, assignment) == ("graded", "0.0")


@each_assignment
def test_a_slip_costs_its_own_test(course, assignment):
    assert points(course, "wrong", assignment) == {
        task: SLIPS[task][0] for task in course.answers(assignment)
    }


@each_assignment
def test_the_sheet_says_which_file_was_graded(course, assignment):
    files = course.sheet(assignment)["j_[v2]"]["other files"]
    assert files == f"graded {assignment} (1).ipynb; not {assignment}.ipynb"


@pytest.mark.parametrize("student", ESSAYS)
@each_assignment
def test_an_essay_waits_where_the_marker_sees_it(course, assignment, student):
    row, page = course.sheet(assignment)[student], course.page(student, assignment)
    assert (row["status"], row["written"]) == ("needs marking", "")
    assert ESSAY in cell_named(course.read(f"autograded/{student}", assignment), "written").source
    assert "not marked yet (out of 4) Total so far" in words(page)
    assert ESSAY in words(page) and "<script" not in page


@each_assignment
def test_student_and_marker_see_why_each_point_was_lost(course, assignment):
    notebook, page = course.read("autograded/wrong", assignment), course.page("wrong", assignment)
    assert (
        "Test cell" not in page and not re.search('href="[^#]', page) and " 2  </span>    " in page
    )
    for task in course.answers(assignment):
        outputs = [
            cell.outputs
            for cell in notebook.cells
            if cell.id.startswith(task) and cell.get("outputs")
        ]
        shown = [
            first.data for first, *rest in outputs if rest and rest[0].get("ename") == "Failed"
        ]
        verdict = shown[0]["application/vnd.minelib.verdict+json"]
        assert verdict["mistake"] == SLIPS[task][1]
        assert (
            shown[0]["text/html"] in page and f'href="#{task}"' in page and f'id="{task}"' in page
        )
        sizes = [len(table["grid"]) * len(table["grid"][0]) for table in verdict["tables"]]
        assert task == "expected_picks" or 0 < max(sizes) <= 16


@each_assignment
def test_nothing_secret_reaches_a_student(course, assignment):
    def squeezed(text):
        return re.sub(r"\s", "", text)

    source = course.read("source", assignment)
    regions = [
        part
        for c in source.cells
        for part in re.findall(r"(?s)### BEGIN.*?\n(.*?)### END", c.source)
    ]
    public = squeezed(
        "".join(re.sub(r"(?s)### BEGIN.*?### END", "", c.source) for c in source.cells[:-1])
    )
    lines = map(squeezed, "\n".join([*regions, cell_named(source, "written").source]).splitlines())
    secrets = {line for line in lines if len(line) > 25 and line not in public}
    assert len(secrets) > 20
    seen = ["".join(cell.source for cell in course.read("release", assignment).cells)]
    students = ["blank", "memorized", "meddles"][: 3 if assignment == "counting" else 2]
    for text in map(
        squeezed, [*seen, *(words(course.page(student, assignment)) for student in students)]
    ):
        assert squeezed("Written question") in text
        assert not [secret for secret in secrets if secret in text]


@each_assignment
def test_the_oral_sheet_has_their_code_and_what_it_returns(course, assignment):
    page = words((course.folder / "review" / f"{assignment}-oral.html").read_text(encoding="utf-8"))
    entries = [
        course.folder / ".grading" / assignment / "students" / f"{name}.json"
        for name in ["model", *RIGHT]
    ]
    questions = [json.loads(path.read_bytes())["oral"] for path in entries]
    assert (
        len({json.dumps([q["name"], q["boards"], q["given"]]) for q in questions})
        > len(questions) / 2
    )
    for question in questions:
        assert " ".join(question["code"].split()) in page and (
            question["answers"] or question["result"]
        )
        assert 8 <= len(question["boards"][0]["grid"]) * len(question["boards"][0]["grid"][0]) <= 16
    assert "blank has no sheet" in page and (
        assignment == "placement" or "memorized has no sheet" not in page
    )


def test_an_essay_may_be_in_another_kind_of_file(course):
    assert outcome(course, "attaches", "counting") == ("needs marking", "16.0")
    assert (
        "essay.docx" in cell_named(course.read("autograded/attaches", "counting"), "written").source
    )


def test_a_failure_is_explained_with_the_helpers_that_the_task_had(course):
    page = words(course.page("reuses_a_helper", "counting"))
    assert "count_wrapped: wrong." in page and "ZeroDivisionError" not in page
    assert "defines no function called count_bricks" in page


def test_a_tuple_is_shown_as_a_tuple(course):
    assert re.search(r"Expected: \(\d, \d\) Yours: None", words(course.page("wrong", "counting")))


@pytest.mark.parametrize("student", ACCIDENTS)
def test_an_accident_costs_only_its_own_task(course, student):
    assert list(points(course, student, "counting").values()) == [0, 4, 4, 4]


def test_an_accident_is_explained(course):
    page = words(course.page("bad_syntax", "counting"))
    assert (
        "SyntaxError: expected ':'" in page
        and "Python cannot read the cell" in page
        and "not attempted" not in page
    )
    assert "kills_kernel (count_wrapped-large, count_wrapped-narrow)" in course.said["counting"]


def test_meddling_changes_nothing(course):
    assert [outcome(course, student, "counting")[1] for student in ("shadows", "meddles")] == [
        "16.0",
        "0.0",
    ]


@pytest.mark.parametrize(
    ("student", "status", "reason"),
    [
        ("absent", "not handed in", "absent"),
        ("blank_and_damaged", "grading failed", "blank_and_damaged (work.ipynb is damaged"),
        ("corrupt", "grading failed", "corrupt (counting.ipynb is damaged"),
        ("no_notebook", "grading failed", "no_notebook (=counting.py is not a notebook)"),
        (
            "other_assignment",
            "grading failed",
            "other_assignment (counting.ipynb is not this assignment)",
        ),
    ],
)
def test_no_mark_is_not_zero(course, student, status, reason):
    assert (
        outcome(course, student, "counting") == (status, "") and reason in course.said["counting"]
    )
    assert not (course.folder / "feedback" / student / "counting").exists()


def test_text_stays_text(course):
    sheet = course.sheet("counting")
    assert (sheet["absent"]["last name"], sheet["absent"]["first name"]) == ("'=1+1", "Zoë, Jr.")
    assert sheet["no_notebook"]["other files"] == "'=counting.py"
