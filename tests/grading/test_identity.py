"""The right student, and the work that the LMS now holds."""

import shutil
import zipfile

import pytest

from tests.grading.course import Course, words
from tests.grading.lms import moodle_sheet, moodle_zip, uploaded_marks, zipped
from tests.grading.test_term import ESSAY, contents, notebook, totals
from tests.support import released

pytestmark = pytest.mark.slow

ADA, BO, CY = "ada@example.edu", "bo@example.edu", "cy@example.edu"


def test_the_work_that_moodle_holds(counting):
    course, a, b = counting, notebook(counting), notebook(counting, "wrong_number")
    work = {"Ada Li": a, "Bo Park": a, "Cy Diaz": a, "Di Ito": b}
    sheet = moodle_sheet(course, list(work)[:3], status={"Bo Park": "Draft (not submitted)"})
    said = course.grade("counting", moodle_zip(course, work, name="first.zip"), "--roster", sheet)
    assert (
        "2 graded now" in said
        and f"{BO} (the worksheet says: Draft" in said
        and "Matches no student (1)" in said
    )
    assert (
        uploaded_marks(course) == {"Ada Li": "80.00", "Cy Diaz": "80.00"}
        and totals(course)[BO][1] == ""
    )

    course.grade("counting", "--roster", moodle_sheet(course, work))
    assert uploaded_marks(course)["Di Ito"] == "70.00" and not contents(course.folder / "unmatched")

    said = course.grade(
        "counting", moodle_zip(course, work | {"Ada Li": b, "Cy Diaz": None}, name="second.zip")
    )
    assert f"{CY} (the latest zip does not have their work)" in said
    assert uploaded_marks(course) == {"Ada Li": "70.00", "Bo Park": "80.00", "Di Ito": "70.00"}
    said = course.grade(
        "counting", shutil.copy(course.folder / "first.zip", course.folder / "last week's.zip")
    )
    assert f"were not used (1): {ADA}" in said and uploaded_marks(course)["Ada Li"] == "70.00"

    sheet = moodle_sheet(course, work, status={"Cy Diaz": "No submission"})
    # Only hers is downloaded.
    course.grade("counting", moodle_zip(course, {"Ada Li": a}), "--roster", sheet)
    assert uploaded_marks(course) == {"Ada Li": "80.00", "Bo Park": "80.00", "Di Ito": "70.00"}
    assert totals(course)[CY] == ("not handed in", "")

    course.hand_in(CY, "counting", b, "work.ipynb")  # This came by email.
    sheet = moodle_sheet(course, work, status={"Cy Diaz": "No submission"}, time="9 February")
    assert f"{ADA} (they changed their work between" in course.grade(
        "counting", "submissions.zip", "--roster", sheet
    )
    assert uploaded_marks(course) == {"Cy Diaz": "70.00"}


def test_nobody_is_enrolled_twice(counting):
    course, work = (
        counting,
        {"Ada Li": notebook(counting), "Bo Park": notebook(counting, "wrong_number")},
    )
    # Nothing shows yet that it is wrong.
    course.grade("counting", "--roster", moodle_sheet(course, work, first=517))
    assert "different assignments" in course.refusal("counting", moodle_zip(course, work))
    course.grade("counting", moodle_zip(course, work), "--roster", moodle_sheet(course, work))
    before = (
        contents(course.folder / ".grading" / "counting"),
        (course.folder / ".grading/enrolled.json").read_bytes(),
    )
    assert "different assignments" in course.refusal(
        "counting", "--roster", moodle_sheet(course, work, first=517)
    )
    assert "blind marking" in course.refusal(
        "cascade", "--roster", moodle_sheet(course, work, first=517, blind=True)
    )
    assert before == (
        contents(course.folder / ".grading/counting"),
        (course.folder / ".grading/enrolled.json").read_bytes(),
    )
    with course.gradebook() as gradebook:
        assert [student.id for student in gradebook.students] == [ADA, BO]
    # A run that stops leaves nothing that might be stale.
    assert not list(course.folder.glob("upload/counting*"))
    course.grade("counting")
    assert uploaded_marks(course, by="Identifier") == {
        "Participant 17": "80.00",
        "Participant 18": "70.00",
    }


def test_a_gradebook_that_version_2_split_is_mended(tmp_path):
    kit = released(2, tmp_path / "kit")
    course = Course(tmp_path / "course", kit / "notebooks" / "coursework")
    course.env["PYTHONPATH"] = str(kit)
    course.grade_as_released("counting"), course.grade_as_released("cascade")
    work = {"Ada Li": notebook(course, essay=ESSAY), "Bo Park": notebook(course, "wrong_number")}
    course.grade_as_released(
        "counting", moodle_zip(course, work), "--roster", moodle_sheet(course, work)
    )
    course.grade_as_released("counting", "--roster", moodle_sheet(course, work, first=517))
    second = dict.fromkeys(work, course.filled_in("cascade", course.answers("cascade"), ESSAY))
    blind = (
        moodle_zip(course, second, 917, blind=True),
        "--roster",
        moodle_sheet(course, work, 917, blind=True),
    )
    course.grade_as_released("cascade", *blind)
    course.mark(ADA, "counting", 3), course.mark("participant 918", "cascade", 2, "Why?")
    assert len(course.sheet()) == 6

    del course.env["PYTHONPATH"]
    said = course.grade("counting")
    assert (
        f"{ADA} was enrolled twice" in said
        and "was another assignment's" in said
        and len(course.sheet()) == 4
    )
    assert not (course.folder / "upload" / "counting-grades.csv").exists()
    course.grade("cascade", "--roster", moodle_sheet(course, work, 917))
    assert uploaded_marks(course, "cascade", "Identifier") == {"Participant 918": "90.00"}
    course.grade("counting", "--roster", moodle_sheet(course, work))
    marks = {
        student: (row["counting: total"], row["cascade: total"])
        for student, row in course.sheet().items()
    }
    assert marks == {ADA: ("19.0", "16.0"), BO: ("14.0", "18.0")} and "Why?" in course.page(
        BO, "cascade"
    )
    assert uploaded_marks(course, by="Identifier") == {
        "Participant 17": "95.00",
        "Participant 18": "70.00",
    }


@pytest.mark.parametrize("zip_first", [False, True])
def test_each_member_gets_the_groups_mark(counting, zip_first):
    course, groups = (
        counting,
        {"Ada Li": "Team: A_1", "Bo Park": "B", "Cy Diaz": "Team: A_1", "Di Ito": "Default group"},
    )
    files = {"Team A 1_18": notebook(course, essay=ESSAY), "B_17": notebook(course, "wrong_number")}
    files["Default group"] = notebook(course, "count_wrapped")
    path = zipped(
        course.folder / "a.zip",
        {f"{f}_assignsubmission_file/a.ipynb": nb for f, nb in files.items()},
    )
    arguments = [path, "--roster", moodle_sheet(course, groups, groups=groups)]
    if zip_first:
        course.grade("counting", arguments.pop(0))
        course.mark("Team A 1", "counting", 3)
    said = course.grade("counting", *arguments)
    if not zip_first:
        assert "To mark: 1 " in said
        course.mark(CY, "counting", 3)
        said = course.grade("counting")
    assert uploaded_marks(course) == {
        "Ada Li": "95.00",
        "Bo Park": "70.00",
        "Cy Diaz": "95.00",
        "Di Ito": "75.00",
    }
    assert len(course.sheet()) == 4 and "no place for their feedback (1): di@" in said
    with zipfile.ZipFile(course.folder / "upload" / "counting-feedback.zip") as archive:
        assert [name.partition("_a")[0] for name in archive.namelist()] == ["Team A 1_18", "B_17"]
        assert "feedback for Team: A_1" in words(archive.read(archive.namelist()[0]).decode())
    if not zip_first:
        with course.gradebook() as gradebook:
            gradebook.find_grade("written", "counting", "counting", CY).manual_score = None
            gradebook.db.commit()
        assert "have different marks" in course.grade(
            "counting"
        ) and "Cy Diaz" not in uploaded_marks(course)
