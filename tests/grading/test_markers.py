"""The last word on an essay is its mark, and a changed question is a changed question."""

import base64
import io
import re

import pytest
from PIL import Image

from tests.grading.course import Course, cell_named, words
from tests.grading.test_decisions import after, points
from tests.grading.test_term import notebook, replacing
from tests.support import released

pytestmark = pytest.mark.slow

STUDENTS = "ada", "bo", "cy"


class Team:
    """Markers, who know each essay by the code that it had when the page was last read."""

    def __init__(self, course):
        self.course, self.codes = course, {}
        for student in STUDENTS:
            course.hand_in(student, "counting", notebook(course, essay=f"By {student}."))
        course.grade("counting")
        self.read_codes()

    def page(self):
        return (self.course.folder / "review" / "counting-essays.html").read_text("utf-8")

    def read_codes(self):
        self.codes |= {
            student: code
            for code, student in re.findall(r'(?s)id="([a-z-]+)".*?By (\w+)\.', self.page())
        }

    def sheet(self, name, **rows):
        lines = [f"{code},4,{rows.get(student, ',')}" for student, code in self.codes.items()]
        (self.course.folder / name).write_text("\n".join(["essay,out of,mark,comment", *lines]))
        return name

    def give(self, *sheets):
        """What needs attention afterward, without the codes."""
        self.course.grade("counting", "--marks", *sheets)
        return re.sub(r"[a-z]{4}-[a-z]{4}: ", "", self.course.attention())

    def decisions(self):
        with self.course.gradebook() as gradebook:
            finders = gradebook.find_grade, gradebook.find_comment
            found = {
                student: [find("written", "counting", "counting", student) for find in finders]
                for student in STUDENTS
            }
            return {
                student: (grade.manual_score, said.manual_comment)
                for student, (grade, said) in found.items()
            }


def test_a_marker_corrects_clears_and_withdraws(counting):
    team = Team(counting)
    team.give(team.sheet("lee.csv", ada="3,Good.", bo="2,Thin.", cy="1,"))
    said = team.give(team.sheet("lee (1).csv", ada="4,Very good.", bo=",Thin.", cy="Withdraw,"))
    assert team.decisions() == (
        corrected := {"ada": (4, "Very good."), "bo": (2, "Thin."), "cy": (None, None)}
    )
    for line in (
        "ada (3 to 4 in lee (1).csv)",
        "ada (the comment was “Good.”)",
        "cy (1 to Withdraw in",
    ):
        assert line in said
    assert "bo (2; empty in lee (1).csv)" in said and "By cy." in team.page()

    # The first sheet again, under another name and as another spreadsheet saves it.
    said = team.give(team.sheet("copy.csv", ada='"3,00",Good.', bo="2.0,Thin.", cy="1,"))
    assert team.decisions() == corrected and "ada (3,00 in copy.csv; now 4)" in said


def test_a_dispute_is_settled_once_and_keeps_its_comments(counting):
    team = Team(counting)
    both = (
        team.sheet("sam.csv", ada="1,Vague.", bo="1,"),
        team.sheet("kim.csv", ada="3,Clear.", bo="2,"),
    )
    for _ in range(2):
        assert "ada (1 in sam.csv; 3 in kim.csv)" in team.give(*both)
        assert team.decisions()["ada"] == (None, "Vague.\n\nClear.")
    # This settles nothing.
    corrected = team.sheet("sam (1).csv", ada="1,Vague.", bo="1,", cy=",Later.")
    assert "ada (1 in sam (1).csv; 3 in kim.csv)" in team.give(corrected, "kim.csv")
    assert "disagree: 1 in sam (1).csv; 3 in kim.csv" in team.page() and "Vague. Clear." in words(
        team.page()
    )
    team.give(corrected, "kim.csv", team.sheet("agreed.csv", ada="2,We met."))
    team.give(team.sheet("as kim says.csv", ada="3,Clear.", bo="2,"))
    settled = {"ada": (2, "Vague.\n\nClear.\n\nWe met."), "bo": (2, None), "cy": (None, "Later.")}
    assert team.decisions() == settled
    assert "disagree" not in team.give(*both) and team.decisions() == settled
    assert "Vague. Clear. We met." in words(counting.page("ada", "counting"))


def test_a_comment_outlasts_its_mark_while_the_essay_is_the_same(counting):
    team = Team(counting)
    team.give(team.sheet("sam.csv", ada="3,Say why."))
    after(counting, points(written=8))
    assert team.decisions()["ada"] == (None, "Say why.")
    assert "bo (2 and “Too late.”" in team.give(team.sheet("old.csv", bo="2,Too late."))
    team.read_codes(), team.give(team.sheet("new.csv", ada="6,"))
    assert "6 of 8 From your marker:Say why." in words(counting.page("ada", "counting"))


def test_a_comment_that_is_given_again_is_set_aside_again(counting):
    answers = counting.answers("counting")
    for version in range(3):
        code = answers["count_bricks"].replace(":\n", f":\n    version = {version}\n", 1)
        counting.hand_in(
            "ada", "counting", counting.filled_in("counting", answers | {"count_bricks": code})
        )
        assert ("had “Tidy.” before the work changed" in counting.grade("counting")) == (
            version > 0
        )
        counting.mark("ada", "counting", None, "Tidy.", cell="count_bricks-answer")


def test_a_changed_question_sets_the_marks_aside_unless_they_are_kept(counting):
    team = Team(counting)
    team.give(team.sheet("sam.csv", ada="3,Good.", bo="1,"))
    still_out = team.sheet("kim.csv", cy="2,")
    assert "set aside" not in after(
        counting, replacing("question", "In about 150 words,", "IN about *150*  words:")
    )

    said = after(counting, replacing("question", "north and east", "south and west"))
    assert (
        "ada (written had 3 and “Good.” before the question changed)" in said
        and "--keep-marks" in said
    )
    assert "cy (2, kim.csv" in team.give(still_out) and {
        mark for mark, _ in team.decisions().values()
    } == {None}
    counting.mark("bo", "counting", 4)
    assert "Kept 1 mark" in counting.grade("counting", "--keep-marks", "--marks", still_out)
    assert team.decisions() == (kept := {"ada": (3, "Good."), "bo": (4, None), "cy": (2, None)})

    with counting.editing("counting") as source:
        replacing("question", "A classmate", "A friend")(source)
    assert (
        "Nobody needs attention" in counting.grade("counting", "--keep-marks")
        and team.decisions() == kept
    )

    after(counting, replacing("question", "50 mines", "50,000 mines"))
    with counting.editing("counting") as source:
        replacing("question", "A friend", "Someone")(source)
    # It speaks only of the latest change.
    assert "Kept 0 marks" in counting.grade("counting", "--keep-marks")


def hand_in_picture(course, student, name, color):
    Image.new("RGB", (3000, 20), color).save(
        course.folder / "submitted" / student / "counting" / name
    )


def colors_in(page):
    pictures = re.findall(r'src="data:image/jpeg;base64,(.*?)"', page)
    pixels = [Image.open(io.BytesIO(base64.b64decode(data))).getpixel((0, 0)) for data in pictures]
    return ["rgb"[pixel.index(max(pixel))] for pixel in pixels]


def test_markers_see_a_picture_that_came_with_its_essay(counting):
    essay = 'See ![it](figures/zebedee%20two.png "Mine") and <img src="a.JPG" width=9>.'
    counting.hand_in("ada", "counting", notebook(counting, essay=essay))
    for name, color in ("a.JPG", "red"), ("b.png", "blue"), ("zebedee two.png", "green"):
        hand_in_picture(counting, "ada", name, color)
    counting.hand_in("ada", "counting", "no picture", "c.png")
    counting.grade("counting")
    page = (counting.folder / "review" / "counting-essays.html").read_text("utf-8")
    assert (
        colors_in(page) == list("grb") == colors_in(counting.page("ada", "counting"))
        and "zebedee" not in page
    )
    # for Formgrader
    assert len(cell_named(counting.read("autograded/ada", "counting"), "written").attachments) == 3
    assert len(list(counting.folder.glob("review/counting-essays/*"))) == 4

    counting.mark("ada", "counting", 4)
    counting.hand_in("ada", "counting", "%PDF", "the real essay.pdf")
    assert "had 4 before the work changed" in counting.grade("counting")


def test_version_3_opens_with_every_mark_comment_and_sheet(tmp_path):
    course = Course(tmp_path / "course")
    course.env["PYTHONPATH"] = str(released(3, tmp_path / "kit"))
    course.grade("counting")
    team = Team(course)
    hand_in_picture(course, "ada", "a.png", "red")
    both = (
        team.sheet("sam.csv", ada="1,", bo="1,Vague."),
        team.sheet("kim.csv", ada="3,", bo="3,Clear."),
    )
    team.give(*both), team.give(team.sheet("agreed.csv", ada="2,Fair."))
    course.mark("ada", "counting", 1, cell="count_wrapped-large")
    course.hand_in("di", "counting", first := notebook(course, essay="First."))
    course.grade("counting"), course.mark("di", "counting", 4, "Kept.")
    course.hand_in("di", "counting", notebook(course, essay="Second."))
    course.grade("counting")
    before = course.sheet()

    del course.env["PYTHONPATH"]
    assert "bo (1 in sam.csv; 3 in kim.csv)" in team.give(*both) and course.sheet() == before
    assert team.decisions() == {
        "ada": (2, "Fair."),
        "bo": (None, "Vague.\n\nClear."),
        "cy": (None, None),
    }
    course.hand_in("di", "counting", first)
    team.give(team.sheet("late.csv", bo="2,", cy="4,"))
    assert [row["total"] for row in course.sheet("counting").values()] == [
        "16.0",
        "18.0",
        "20.0",
        "20.0",
    ]
    assert "Kept." in course.page("di", "counting")


def test_a_rewording_that_version_3_let_pass_is_put_to_the_instructor(tmp_path):
    course = Course(tmp_path / "course")
    course.env["PYTHONPATH"] = str(released(3, tmp_path / "kit"))
    course.grade("counting")
    team = Team(course)
    course.mark("ada", "counting", 3, "Good.")
    assert "Your mark stands" in after(course, replacing("question", "A classmate", "A friend"))
    del course.env["PYTHONPATH"]
    assert "--keep-marks" in course.grade("counting")
    course.grade("counting", "--keep-marks", "--marks", team.sheet("sam.csv", bo="1,"))
    assert team.decisions() == {"ada": (3, "Good."), "bo": (1, None), "cy": (None, None)}
