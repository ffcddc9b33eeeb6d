"""Rosters, the zips that an LMS gives, and what goes back to it."""

import zipfile
from contextlib import chdir

import nbformat
import pytest

from minetutor.cli import main
from tests.grading.course import words
from tests.grading.lms import CANVAS, MOODLE, PLAIN, rows_of, saved_by_excel, zipped
from tests.grading.test_term import ESSAY, contents, notebook, totals

pytest.importorskip("nbgrader")

from minetutor.grading.lms import download, roster, sheets


def people(tmp_path, content):
    (path := tmp_path / "roster.csv").write_bytes(
        content if isinstance(content, bytes) else content.encode()
    )
    found = roster.read_roster(path)
    if isinstance(found, sheets.LmsSheet):
        found.mark_column("counting")
    return [(p.ids[0], p.last_name, p.first_name, p.number, p.late) for p in found.people]


@pytest.mark.parametrize("text", [PLAIN, MOODLE, CANVAS], ids=["plain", "Moodle", "Canvas"])
@pytest.mark.parametrize(
    ("encoding", "delimiter"),
    [("utf-8-sig", ","), ("windows-1252", ";"), ("utf-16", "\t"), ("utf-8-sig", ";")],
)
def test_a_roster_saved_by_excel(tmp_path, text, encoding, delimiter):
    found = people(tmp_path, saved_by_excel(f"Class list\n\n{text},,\n", encoding, delimiter))
    assert found == people(tmp_path, text) and found[0][1:3] == ("Li", "Zoë")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize(
    "name", ["É", "Zoë", "Núñez", "Søren", "Weiß", "Šimek", "O’Neil", "Þór", "Ångström"]
)
def test_one_accented_name_is_enough_to_go_by(tmp_path, name, encoding):
    assert people(tmp_path, f"id,last_name\na,{name}".encode(encoding)) == [("a", name, "", "", "")]
    assert people(tmp_path, f"id\r\n{name}\r\n".encode(encoding)) == [(name, "", "", "", "")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["李", "Łukasz", "Ольга", "Nguyễn", "अनु"])
def test_a_name_in_any_script(tmp_path, name, encoding):
    assert people(tmp_path, f"id,last_name\na,{name}".encode(encoding)) == [("a", name, "", "", "")]


@pytest.mark.parametrize(
    "text", [PLAIN, MOODLE, CANVAS, "id\nada\nbo\n"], ids=["plain", "Moodle", "Canvas", "ids"]
)
@pytest.mark.parametrize(
    "page",
    [
        "```csv\n{}```\n",
        "The list:\n\n~~~\n{}\n~~~\n\n",
        "{}```",
        "```\n{}  ````,,\n",
        "{}---\n",
        "{}...\n",
    ],
)
def test_what_is_pasted_around_a_roster_is_no_student(tmp_path, text, page):
    assert people(tmp_path, page.format(text)) == people(tmp_path, text)


def test_a_markdown_table_is_a_roster(tmp_path):
    table = "| id | last_name |\n|:---|---|\n| zli | Li |\n| bpark | |\n"
    assert people(tmp_path, table) == [("zli", "Li", "", "", ""), ("bpark", "", "", "", "")]


def test_a_fence_inside_a_comment_is_kept(tmp_path):
    comment = "Try\n```python\nx = 1\n```\n"
    (path := tmp_path / "sheet.csv").write_bytes(MOODLE.replace("- see me", comment).encode())
    assert [row[-1] for row in roster.read_roster(path).rows[1:]] == ["", comment, "", ""]


def test_who_is_in_an_lms_sheet(tmp_path):
    assert people(tmp_path, MOODLE)[1] == (
        "bo@example.edu",
        "Park",
        "Bo",
        "18",
        "2 days 3 hours late",
    )
    assert [found[0] for found in people(tmp_path, CANVAS)] == ["zli", "bpark", "cdiaz", "dito"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("name\nAda", "needs a column called id"),
        ("id\n", "has no students"),
        ("id\nada\nAda", "ada is on the roster more than once"),
        ("id\n../ada", "cannot be the name of a folder"),
        ("id,last_name\n,Li", "Li has the id ''"),
        ("id,last_name\nada,Li, Jr.", "roster.csv: Row 2 has more values"),
        (f"```\n{PLAIN}```\nThanks, Ada", "Row 6 is outside the fence"),
        ("```\nid\nada\n```\nbo", "Row 5 is outside the fence"),
        (f"{PLAIN}Total", "Row 4 holds only 'Total'"),
        (f"{PLAIN}2 students,,,", "Row 4 holds only '2 students'"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary file"),
        (b"PK\x03\x04", "Save it as CSV"),
        pytest.param(b"id\n" * 4_000_000, "larger than the limit of 10 MB", id="large"),
        (MOODLE.replace("Maximum grade", "Scale"), "grade type to Point"),
        (MOODLE.replace("Last modified (grade)", "Marked"), "lost its column"),
        (CANVAS.replace("Counting", "Mines"), "which column of the sheet is for counting"),
        (
            CANVAS.replace("Quiz", "Counting"),
            r"--column: Counting \(700\), Assignment 1: Counting \(701\)\.",
        ),
        (CANVAS.replace("20.00", "0"), "should be a number above 0"),
    ],
)
def test_a_bad_roster_is_refused(tmp_path, content, reason):
    with pytest.raises(ValueError, match=reason):
        people(tmp_path, content)


@pytest.mark.parametrize(
    ("path", "whose"),
    [
        ("Zoë Li_17_assignsubmission_file/counting.ipynb", ("Moodle", "17", "counting.ipynb", "")),
        (
            "all/Zoë Li_17_assignsubmission_file_/a/counting.ipynb",
            ("Moodle", "17", "a-counting.ipynb", ""),
        ),
        (
            "Zoë Li_17_assignsubmission_file_counting_2_.ipynb",
            ("Moodle", "17", "counting_2_.ipynb", ""),
        ),
        ("lizoë_41_901_counting_2_3_.ipynb", ("Canvas", "41", "counting_2_3_.ipynb", "")),
        ("van_der_berg_LATE_42_902_counting-1.ipynb", ("Canvas", "42", "counting-1.ipynb", "late")),
        ("शर्माअनु_45_904_counting.ipynb", ("Canvas", "45", "counting.ipynb", "")),
        ("ใจดีสมศักดิ์_LATE_46_905_counting.ipynb", ("Canvas", "46", "counting.ipynb", "late")),
        ("parkbo_42_text.html", ("Canvas", "42", "text.html", "")),
    ],
)
def test_names_in_a_zip(tmp_path, path, whose):
    [found] = download.read_zip(
        zipped(tmp_path / "a.zip", {path: "x", "__MACOSX/._a": "", "b/.DS_Store": ""})
    ).uploads
    assert (found.system, found.person.number, found.name, found.person.late) == whose


def test_a_zip_cannot_unpack_past_its_limits(tmp_path, monkeypatch):
    path = zipped(tmp_path / "a.zip", {"large": bytes(20_000_001), "small": "x"})
    found = download.read_zip(path)
    assert ([file.path for file in found.uploads], found.unread) == (
        ["small"],
        ["large (it is larger than 20 MB)"],
    )
    monkeypatch.setattr(download, "MOST_UNPACKED_MEGABYTES", 20)
    with pytest.raises(ValueError, match="more than the limit"):
        download.read_zip(path)


def uploaded(course):
    with zipfile.ZipFile(course.folder / "upload" / "counting-feedback.zip") as archive:
        pages = {name: archive.read(name).decode() for name in archive.namelist()}
    return rows_of(
        (course.folder / "upload" / "counting-grades.csv").read_text(encoding="utf-8-sig")
    ), pages


@pytest.mark.slow
def test_moodle(counting, tmp_path):
    course, sheet = counting, tmp_path / "worksheet.csv"
    moodle = MOODLE.replace("zoe@example.edu", "=1+1@x")
    sheet.write_bytes(saved_by_excel(moodle))
    files = {
        "Zoë Li_17_assignsubmission_file/counting.ipynb": notebook(course, "wrong_number"),
        "Bo Park_18_assignsubmission_file/counting (1).ipynb": notebook(course, essay=ESSAY),
        "Bo Park_19_assignsubmission_file/counting.pdf": "%PDF",
        "Ed Roy_21_assignsubmission_file/counting.ipynb": notebook(course),
        "../../outside.txt": "x",
        "/absolute.txt": "x",
        "Bo Park_18_assignsubmission_file/..\\..\\..\\..\\timestamp.txt": "x",
    }
    said = course.grade("counting", zipped(tmp_path / "first.zip", files), "--roster", sheet)
    assert "Matches no student (3)" in said and "Ed Roy" in said and "scaled from 20 to 100" in said
    assert len(list(course.folder.glob("unmatched/counting/*"))) == 3
    assert {path.name for path in tmp_path.iterdir()} == {
        course.folder.name,
        "first.zip",
        "worksheet.csv",
    }
    ([header, [*row, date]], pages) = first = uploaded(course)
    assert header == [
        "Identifier",
        "Full name",
        "Email address",
        "Grade",
        "Maximum grade",
        "Last modified (grade)",
    ]
    assert row == ["Participant 17", "Zoë Li", "'=1+1@x", "70.00", "100.00"]
    assert date == "-"
    assert list(pages) == ["=1+1@x_17_assignsubmission_file_/counting-feedback.html"]
    assert course.sheet("counting")["bo@example.edu"]["late"] == "2 days 3 hours late"

    course.mark("bo@example.edu", "counting", 30)
    assert "written: 30 of 4" in course.grade("counting") and uploaded(course) == first
    course.mark("bo@example.edu", "counting", 3, extra=2)
    assert "cuts their extra credit (1): bo@example.edu (105 to 100)" in course.grade("counting")
    rows, pages = uploaded(course)
    assert [row[3] for row in rows[1:]] == ["70.00", "100.00"] and len(pages) == 2

    del files["Zoë Li_17_assignsubmission_file/counting.ipynb"]
    files["Zoë Li_17_assignsubmission_file/final.ipynb"] = notebook(course)
    sheet.write_text(
        moodle + '"Participant 21","Ed Roy",ed@example.edu,,,100.00,Yes,-,-,\n', encoding="utf-8"
    )
    said = course.grade("counting", zipped(tmp_path / "second.zip", files), "--roster", sheet)
    assert [row[3] for row in uploaded(course)[0][1:]] == ["80.00", "100.00", "80.00"]
    assert (
        "Matches no student (2)" in said
        and len(list(course.folder.glob("replaced/counting/=1*/*.ipynb"))) == 1
    )

    sheet.write_text(moodle.replace('grading",,', 'grading",75,', 1), encoding="utf-8")
    said = course.grade("counting", tmp_path / "first.zip", "--roster", sheet)
    assert "were not used (1): =1+1@x" in said and "=1+1@x (75.00 there, 80.00 here)" in said

    # A sheet that cannot be replaced, as when Excel has it open, leaves no old marks to upload.
    (grades := course.folder / "grades.csv").unlink()
    grades.mkdir()
    with pytest.raises(SystemExit, match=r"cannot use .*grades\.csv: "), chdir(course.folder):
        main(["grade", "counting"])
    assert not list(course.folder.glob("upload/*"))
    grades.rmdir()

    # In the next assignment, Moodle has new numbers for the same students.
    sheet.write_text(moodle.replace("Participant ", "Participant 5"), encoding="utf-8")
    course.grade("cascade", "--roster", sheet)
    assert len(course.sheet()) == 5


@pytest.mark.slow
def test_canvas(counting, tmp_path):
    course, sheet = counting, tmp_path / "gradebook.csv"
    files = {
        "lizoë_41_901_counting.ipynb": notebook(course, "wrong_number"),
        "parkbo_LATE_42_902_counting-1.ipynb": notebook(course),
        "itodi_44_903_counting.ipynb": notebook(course),
    }
    assert "3 graded now" in course.grade("counting", zipped(tmp_path / "submissions.zip", files))
    sheet.write_text(
        CANVAS.replace("Quiz", "Counting").replace(",ID,", ",Kennung,"), encoding="utf-8"
    )
    assert "which column" in course.refusal("counting", "--roster", sheet)
    assert "0 graded now" in course.grade("counting", "--roster", sheet, "--column", "701")
    sheet.touch()  # It is exported again.
    said = course.grade("counting", tmp_path / "submissions.zip", "--roster", sheet)
    assert (
        "2 marks, for the column Assignment 1: Counting (701)" in said
        and "left out of the upload (1): itodi" in said
    )
    rows, pages = uploaded(course)
    expected = rows_of(
        "Student,ID,SIS User ID,SIS Login ID,Section,Assignment 1: Counting (701)\n"
        '"Li, Zoë",41,S001,zli,CS 101,14.00\n"Park, Bo",42,S002,bpark,CS 101,16.00'
    )
    assert rows == expected and set(pages) == set(files)
    [cell] = nbformat.reads(pages["lizoë_41_901_counting.ipynb"], 4).cells
    assert "Total14 of 20" in words(cell.outputs[0].data["text/html"])
    assert {
        student: row["late"] for student, row in course.sheet("counting").items() if row["late"]
    } == {"parkbo": "late"}
    assert totals(course)["cdiaz"] == ("not handed in", "")

    before = contents(course.folder / "submitted")
    assert "Is it another assignment's?" in course.refusal("cascade", tmp_path / "submissions.zip")
    assert "is not a zip" in course.refusal("counting", sheet)
    assert "The assignments are cascade, counting, placement" in course.refusal("countng")
    assert contents(course.folder / "submitted") == before
