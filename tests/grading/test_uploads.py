"""An upload never undoes a mark that was changed in the LMS. Each LMS here follows its importer's source."""

import os
import shutil
import time
import zipfile
from datetime import datetime, timedelta

import pytest

from tests.grading.course import Course
from tests.grading.lms import rows_of, zipped
from tests.grading.test_term import ESSAY, notebook
from tests.support import released

pytestmark = pytest.mark.slow

NUMBERS = {"ada": 17, "bo": 18, "cy": 19}


class LMS:
    def __init__(self, course):
        self.course, self.work, self.marks = course, {}, {}

    def change(self, student, mark):
        self.marks[student] = mark

    def download(self):
        """The arguments that give the command both of its files."""
        files = {self.file_name(student): work for student, work in self.work.items()}
        return zipped(self.course.folder / "submissions.zip", files), *self.sheet()

    def sheet(self):
        (path := self.course.folder / "sheet.csv").write_text(
            "\n".join(self.lines()), encoding="utf-8"
        )
        return "--roster", path

    def uploaded_rows(self):
        path = self.course.folder / "upload" / "counting-grades.csv"
        header, *rows = rows_of(path.read_text("utf-8-sig")) if path.exists() else [[]]
        return [dict(zip(header, row)) for row in rows]


class Moodle(LMS):
    DATE = "%A, %d %B %Y, %I:%M %p"

    def __init__(self, course):
        super().__init__(course)
        self.now, self.modified = datetime(2027, 2, 1, 9), {}

    def file_name(self, student):
        return f"{student} Li_{NUMBERS[student]}_assignsubmission_file/a.ipynb"

    def touch(self, student):
        self.now += timedelta(minutes=5)
        self.modified[student] = self.now

    def change(self, student, mark):
        super().change(student, mark), self.touch(student)

    def lines(self):
        yield "Identifier,Full name,Username,Status,Grade,Maximum grade,Last modified (grade)"
        for student, number in NUMBERS.items():
            status = "Submitted for grading" if student in self.work else "No submission"
            date = self.modified[student].strftime(self.DATE) if student in self.marks else "-"
            yield f'Participant {number},{student} Li,{student},{status},{self.marks.get(student, "")},20,"{date}"'

    def upload(self, allow_newer=False):
        for row in self.uploaded_rows():
            student, date = row["Full name"].split()[0], row["Last modified (grade)"]
            known = datetime.min if date == "-" else datetime.strptime(date, self.DATE)
            is_stale = self.modified.get(student, datetime.min) > known + timedelta(minutes=1)
            if float(row["Grade"]) and (allow_newer or not is_stale):
                self.change(student, float(row["Grade"]))


class Canvas(LMS):
    def file_name(self, student):
        return f"li{student}_{NUMBERS[student]}_900_a.ipynb"

    def lines(self):
        yield "Student,ID,SIS Login ID,Section,Counting (701)\nPoints Possible,,,,20"
        for student, number in NUMBERS.items():
            yield f'"Li, {student}",{number},{student},CS,{self.marks.get(student, "")}'

    def upload(self):
        for row in self.uploaded_rows():
            self.change(row["SIS Login ID"], float(row["Counting (701)"]))


def with_feedback(course):
    with zipfile.ZipFile(course.folder / "upload" / "counting-feedback.zip") as archive:
        return [
            student
            for student in NUMBERS
            if any(f"_{NUMBERS[student]}_" in n for n in archive.namelist())
        ]


@pytest.mark.parametrize("kind", [Moodle, Canvas])
def test_an_appeal_outlasts_every_later_upload(counting, kind):
    course, lms = counting, kind(counting)
    lms.work = {"ada": notebook(course, essay=ESSAY), "bo": notebook(course, "wrong_number")}
    course.grade("counting", *lms.download())
    course.mark("ada", "counting", 3)
    course.grade("counting", *lms.sheet()), lms.upload()
    assert lms.marks == {"ada": 19, "bo": 14}

    lms.change("bo", 15)
    course.mark("ada", "counting", 4)
    for arguments in [], ["--roster", "sheet.csv"]:  # the remembered sheet, and last week's file
        said = course.grade("counting", *arguments)
        lms.upload()
        assert lms.marks == {"ada": 19, "bo": 15} and "Download the sheet again" in said

    # Its date is new, so it can only be doubted.
    shutil.copy(course.folder / "sheet.csv", course.folder / "copy.csv")
    assert "make sure that this sheet is new" in course.grade("counting", "--roster", "copy.csv")

    lms.work["cy"] = notebook(course)
    said = course.grade("counting", *lms.download())
    assert "not one that was sent from here (1): bo (15.00 there, 14.00 here)" in said
    assert "ada (19.00 to 20.00)" in said and with_feedback(course) == ["ada", "cy"]
    lms.upload()
    assert lms.marks == {"ada": 20, "bo": 15, "cy": 16}

    course.mark("bo", "counting", 1)  # The two now agree, so all is in.
    assert (
        "Nobody needs attention" in course.grade("counting", *lms.sheet())
        and lms.uploaded_rows() == []
    )
    del lms.marks["cy"]
    assert "cy (none there, 16.00 here)" in course.grade("counting", *lms.sheet())


def test_what_moodle_passes_over_is_named_and_can_be_got_in(counting):
    course, moodle = counting, Moodle(counting)
    gave_up = course.filled_in("counting", {"count_wrapped": "def count_wrapped(B): pass"})
    moodle.work = {"ada": notebook(course), "bo": gave_up, "cy": notebook(course)}
    # Opening her in Moodle's grader leaves a date that the worksheet does not show.
    moodle.touch("ada")
    assert "the newest Moodle passes over (1): bo" in course.grade("counting", *moodle.download())
    moodle.upload()
    assert moodle.marks == {"cy": 16}
    said = course.grade("counting", *moodle.sheet())
    assert (
        "In an earlier upload, but not in Moodle (1): ada" in said and "passes over (1): bo" in said
    )
    moodle.upload(allow_newer=True), moodle.change("bo", 0)
    assert moodle.marks == {"ada": 16, "bo": 0, "cy": 16}
    assert "Nobody needs attention" in course.grade("counting", *moodle.sheet())

    del moodle.marks["cy"], moodle.modified["cy"]  # A reopened attempt has no mark.
    moodle.work["cy"] = notebook(course, "wrong_number")
    course.grade("counting", *moodle.download()), moodle.upload()
    assert moodle.marks["cy"] == 14


def test_an_old_export_of_canvas_is_not_used_even_once(counting):
    canvas = Canvas(counting)
    canvas.work = {"ada": notebook(counting)}
    arguments = canvas.download()
    os.utime(arguments[-1], (time.time() - 86400,) * 2)
    assert (
        "No marks to upload yet" in counting.grade("counting", *arguments)
        and canvas.uploaded_rows() == []
    )


def test_a_mistyped_file_leaves_nothing_to_upload(counting):
    moodle = Moodle(counting)
    moodle.work = {"ada": notebook(counting)}
    counting.grade("counting", *moodle.download())
    upload = counting.folder / "upload"
    files = {path: path.read_bytes() for path in upload.iterdir()} | {
        upload / "counting-2-grades.csv": b""
    }
    for mistake in (
        ["submisions.zip"],
        ["sheet.csv"],
        ["--roster", "shet.csv"],
        ["--marks", "sheet.csv"],
    ):
        for path, content in files.items():
            path.write_bytes(content)
        counting.refusal("counting", *mistake)
        assert len(files) == 3 and os.listdir(upload) == ["counting-2-grades.csv"]


def test_the_marks_that_version_3_sent_are_known_as_ours(tmp_path):
    course = Course(tmp_path / "course")
    course.env["PYTHONPATH"], canvas = str(released(3, tmp_path / "kit")), Canvas(course)
    course.grade("counting")
    canvas.work = {"ada": notebook(course), "bo": notebook(course)}
    course.grade("counting", *canvas.download()), canvas.upload()
    canvas.change("bo", 18)

    del course.env["PYTHONPATH"]
    with course.editing("counting") as source:
        next(cell for cell in source.cells if cell.id == "written").metadata.nbgrader.points = 16
    assert "Submissions are no longer compared" in course.grade("counting", *canvas.sheet())
    canvas.upload()
    assert canvas.marks == {"ada": 10, "bo": 18} and not list(
        course.folder.glob("review/*matches*")
    )
