"""A task that lacks something is held, and the assignment's last cell warns of the same thing."""

import pytest
from nbformat.v4 import new_code_cell

from tests.grading.course import Course, cell_named
from tests.grading.test_preview import last_cell
from tests.grading.test_term import totals

pytestmark = pytest.mark.slow

STUB = "def count_wrapped(B):\n    raise NotImplementedError"
FETCH = "from minetutor import my_answer\n"
# For each student: their answer's cell, a cell of their own, what the instructor is told, and what they are told.
# RIGHT(name) stands for a right answer under that name.
LACKING = {
    "misspelt": (
        "RIGHT(count_wraped)",
        "",
        "may be their count_wraped",
        "If `count_wraped` is your answer",
    ),
    "camel": (
        "RIGHT(countWrapped)",
        "",
        "may be their countWrapped",
        "If `countWrapped` is your answer",
    ),
    "own_name": ("RIGHT(solve)", "", "may be their solve", "If `solve` is your answer"),
    "beside_the_stub": (
        STUB,
        "RIGHT(Count_Wrapped)",
        "may be their Count_Wrapped",
        "If `Count_Wrapped` is your",
    ),
    "fetches_above": (
        f"{FETCH}eight = my_answer('count_eight')\nCALLS(eight)",
        "",
        "needs the record of passed answers",
        "It needs the record of passed answers",
    ),
    "fetches_inside": (
        "import minetutor\nCALLS(minetutor.my_answer('count_eight'))",
        "",
        "needs the record of passed answers",
        "It needs the record of passed answers",
    ),
    "fetches_or_ours": (
        "from minetutor import yours\neight = yours('count_eight')\nCALLS(eight)",
        "",
        "needs the record of passed answers",
        "It needs the record of passed answers",
    ),
    "module": (
        "import mine\nCALLS(mine.wrap)",
        "",
        "needs the module mine",
        "Hand in `mine.py` too",
    ),
    "star": ("CALLS(wrap)", "from mine import *", "needs the module mine", "Hand in `mine.py` too"),
    "over_the_stub": (
        STUB,
        "from mine import count_wrapped",
        "needs the module mine",
        "Hand in `mine.py` too",
    ),
    "deleted_helper": ("CALLS(wrap)", "", "met NameError: name 'wrap'", "It needs `wrap`"),
    "data": (
        "CALLS(open('steps.txt'))",
        "",
        "needs the file steps.txt",
        "It needs the file `steps.txt`",
    ),
    "empty_table": (
        "T = []\nwith open('steps.txt') as file: T = list(file)\nCALLS((lambda B: [T]))",
        "",
        "needs the file steps.txt",
        "It needs the file `steps.txt`",
    ),
    "one_branch": (
        "RIGHT(f)\nCALLS((f if len(B) > 1 else thin))",
        "",
        "met NameError: name 'thin'",
        "It needs `thin`",
    ),
}
FINAL = {
    "untried": (STUB, "import absent", "0.0"),
    "wrong": ("def count_wrapped(B):\n    return B if B else absent", "", "0.0"),
    "crashes": ("def count_wrapped(B):\n    return B[99]", "", "0.0"),
    "too_early": ("def count_wrapped(B):\n    n += 1", "", "0.0"),
    "right": (
        "RIGHT(f)\ndef count_wrapped(B):\n    my_answer = f(B)\n    return my_answer",
        "import absent",
        "4.0",
    ),
}


def work(course, answer, extra):
    def spelled_out(source):
        lines = []
        for line in source.split("\n"):
            if line.startswith("RIGHT("):
                line = course.answers("counting")["count_wrapped"].replace(
                    "count_wrapped", line[6:-1]
                )
            elif line.startswith("CALLS("):
                line = f"def count_wrapped(B):\n    return {line[6:-1]}(B)"
            lines.append(line)
        return "\n".join(lines)

    notebook = course.filled_in(
        "counting", course.answers("counting") | {"count_wrapped": spelled_out(answer)}
    )
    place = notebook.cells.index(cell_named(notebook, "count_wrapped-answer")) + 1
    notebook.cells.insert(place, new_code_cell(spelled_out(extra)))
    return notebook


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("course"))
    (course.folder / "source/counting/given.py").write_text("same = lambda B: B")
    course.grade("counting")
    for student, (answer, extra, *_) in (LACKING | FINAL).items():
        course.hand_in(student, "counting", work(course, answer, extra))
    course.hand_in("half", "counting", work(course, STUB, "from mine import count_wrapped"))
    course.hand_in("half", "counting", "from other import count_wrapped", "mine.py")
    course.grade("counting")
    return course


@pytest.mark.parametrize("student", LACKING)
def test_it_is_held_and_the_student_is_warned(course, student, tmp_path, monkeypatch):
    answer, extra, told, warned = LACKING[student]
    assert (
        totals(course)[student] == ("held", "")
        and f"{student} (count_wrapped {told}" in course.attention()
    )
    monkeypatch.chdir(tmp_path), monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "mine.py").touch()
    said = last_cell(work(course, answer, extra))
    assert warned in said and said.count("**found.**\n") == 3


@pytest.mark.parametrize("student", FINAL)
def test_their_own_result_is_final(course, student):
    row = course.sheet("counting")[student]
    assert (row["status"], row["count_wrapped"]) == ("graded", FINAL[student][2])


def test_a_module_that_was_handed_in_may_need_another(course):
    assert (
        "half (count_wrapped met ModuleNotFoundError: No module named 'other')"
        in course.attention()
    )


def test_what_the_grader_has_gets_no_warning(course, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "given.py").touch()
    answer = "import given, numpy, math\nfrom minelib import *\nCALLS(given.same or numpy or math or Board or later)"
    assert last_cell(work(course, answer, "for later in [1]: pass")).count("**found.**\n") == 4


def test_a_hold_ends_with_the_file_or_with_a_mark(counting):
    for student in "ada", "bo":
        counting.hand_in(student, "counting", work(counting, *LACKING["module"][:2]))
    counting.grade("counting")
    counting.hand_in(
        "ada",
        "counting",
        "from minelib import EIGHT\n" + work(counting, "RIGHT(wrap)", "").cells[3].source,
        "mine.py",
    )
    counting.mark("bo", "counting", 0, cell="count_wrapped-large")
    counting.grade("counting")
    assert totals(counting) == {"ada": ("graded", "16.0"), "bo": ("graded", "12.0")}
