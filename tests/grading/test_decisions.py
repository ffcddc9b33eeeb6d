"""A marker's decision stands while what it was given for is the same in substance. Otherwise it is kept, and held."""

import pytest

from tests.grading.course import cell_named, words
from tests.grading.lms import moodle_sheet, moodle_zip, uploaded_marks
from tests.grading.test_term import ESSAY, notebook, replacing, totals

basis = pytest.importorskip("minetutor.grading.marks.basis")
wording = pytest.importorskip("minetutor.grading.marks.wording")

CODE = "def f(B):\n    return g(B) + 1"


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("Why is it faster?", "why is it  **faster**", True),
        ("north-east, isn't it", "Northeast; isnt it", True),
        ("a 1,000×1,000 board, with `x<3`", "a 1000 × 1000 board (with `x < 3`)", True),
        ("north and east", "south and west", False),
        ("faster", "slower", False),
        ("detector", "detecter", False),
        ("if x < y", "if x > y", False),
        ("row -1", "row 1", False),
        ("1.5 mines", "15 mines", False),
        ("2 * 3", "2 / 3", False),
        ("the row 1 2", "the row 12", False),
        ("`B[r][c]`", "`B[r, c]`", False),
        ("$n - k$", "$n / k$", False),
        ("_ m", "m _", False),
        ("दिन", "दान", False),
    ],
)
def test_only_case_spacing_and_punctuation_may_change(old, new, is_same):
    assert (wording.wording_of(old) == wording.wording_of(new)) == is_same


@pytest.mark.parametrize(
    ("answer", "other", "is_same"),
    [
        (f"# mine\n{CODE}  # plus one\n\n", "def g(B): return 1", True),
        (
            'def f( B ):\n\t"""Doc."""\n\tprint(B)\n\treturn (g(B)+1)\nf([])',
            "def g(B): return 1\ndef h(): 2",
            True,
        ),
        (CODE.replace("1", "2"), "def g(B): return 1", False),
        (CODE, "def g(B): return 2", False),
        (CODE + "\n  oops(", "def g(B): return 1", False),
    ],
)
def test_code_in_other_words(tmp_path, answer, other, is_same):
    from nbformat.v4 import new_code_cell, new_notebook

    def fingerprint(answer, other):
        own = new_code_cell(
            answer, metadata={"nbgrader": {"grade_id": "f-answer", "solution": True}}
        )
        return basis.code_of("f", new_notebook(cells=[new_code_cell(other), own]), tmp_path)

    assert (fingerprint(answer, other) == fingerprint(CODE, "def g(B): return 1")) == is_same


def points(**worth):
    def change(source):
        for name, most in worth.items():
            cell_named(source, name.replace("__", "-")).metadata.nbgrader.points = most

    return change


def after(course, *changes):
    with course.editing("counting") as source:
        for change in changes:
            change(source)
    return course.grade("counting")


@pytest.mark.slow
def test_marks_on_tests(counting):
    course, work = (
        counting,
        {"Ada Li": notebook(counting), "Bo Park": notebook(counting, "count_wrapped")},
    )
    course.grade("counting", moodle_zip(course, work), "--roster", moodle_sheet(course, work))
    ada, bo = "ada@example.edu", "bo@example.edu"
    course.mark(ada, "counting", 0, cell="count_bricks-even")
    course.mark(ada, "counting", None, "no credit for this", cell="count_bricks-answer")
    course.mark(ada, "counting", None, cell="count_within-extreme", extra=1)
    course.mark(bo, "counting", 0.5, cell="count_wrapped-narrow")

    for task in "count_bricks", "count_within":
        cell_named(work["Ada Li"], f"{task}-answer").source += "\n# comment"
    said = after(course, replacing("count_wrapped-narrow", "boards with", "each board with"))
    assert "set aside" not in said + course.grade("counting", moodle_zip(course, work))
    assert uploaded_marks(course) == {"Ada Li": "75.00", "Bo Park": "77.50"}

    corrected = replacing(
        "count_wrapped-narrow", "len(B) < 3 or len(B[0]) < 3", "len(B) == 3 and len(B[0]) == 3"
    )
    said = after(course, points(count_bricks__even=3, count_within__extreme=2), corrected)
    said += (course.folder / "review" / "counting-attention.txt").read_text("utf-8")
    for note in (
        f"{ada} (count_bricks-even had 0, out of 2, before the points changed)",
        f"{ada} (count_bricks-answer had “no credit for this”",
        f"{ada} (count_within-extreme had 1 extra",
        f"{bo} (count_wrapped-narrow had 0.5 before the test changed)",
    ):
        assert note in said
    assert uploaded_marks(course) == {} and "no credit" not in course.page(ada, "counting")

    course.mark(bo, "counting", 1, cell="count_wrapped-narrow")
    course.mark(ada, "counting", 2, cell="count_within-extreme")
    assert "had 0," in course.grade("counting") and uploaded_marks(course) == {"Bo Park": "81.82"}

    # Nobody has decided anything newer, so these come back.
    said = after(course, points(count_bricks__even=2))
    assert "set aside" not in said and totals(course)[ada] == ("graded", "15.0")
    assert "no credit for this 0 of 2" in words(course.page(ada, "counting"))


@pytest.mark.slow
def test_marks_on_essays(counting):
    from nbgrader.api import MissingEntry

    course = counting
    for student in "ada", "bo":
        course.hand_in(student, "counting", notebook(course, essay=ESSAY))
    course.grade("counting")
    course.mark("ada", "counting", 3, "Say why."), course.mark("bo", "counting", 2)
    with course.gradebook() as gradebook:
        in_an_open_tab = gradebook.find_grade("written", "counting", "counting", "ada").id

    course.hand_in("ada", "counting", notebook(course, essay="It works."))
    course.hand_in("bo", "counting", notebook(course, essay=ESSAY.replace(" ", "\n")))
    said = course.grade("counting")
    assert "ada (written had 3 and “Say why.” before the work changed)" in said
    with course.gradebook() as gradebook, pytest.raises(MissingEntry):
        assert (
            "Set aside: written had 3"
            in gradebook.find_comment("written", "counting", "counting", "ada").comment
        )
        gradebook.find_grade_by_id(in_an_open_tab)
    course.mark("ada", "counting", 1)
    course.grade("counting")
    assert totals(course) == {"ada": ("graded", "17.0"), "bo": ("graded", "18.0")}
    assert "Say why" not in course.page("ada", "counting")

    course.hand_in("ada", "counting", notebook(course, essay=ESSAY))
    after(course, points(written=6))
    course.mark("bo", "counting", 5)
    said = after(course, points(written=4))
    assert "bo (written had 5, out of 6, before the points changed)" in said
    assert totals(course) == {"ada": ("graded", "19.0"), "bo": ("needs marking", "16.0")}
    assert "Say why" in course.page("ada", "counting")

    said = after(
        course,
        replacing("question", "Lesson 02 counted in two ways", "Describe your favorite board"),
    )
    assert "ada (written had 3 and “Say why.” before the question changed)" in said
    assert set(totals(course).values()) == {("needs marking", "16.0")}
