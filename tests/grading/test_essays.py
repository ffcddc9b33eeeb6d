"""Marking by question, and the Markdown that markers and students write."""

import re

import pytest

from tests.grading.course import words
from tests.grading.lms import rows_of, saved_by_excel
from tests.grading.test_term import notebook, totals

sheet_files = pytest.importorskip("minetutor.grading.marks.sheet_files")
markdown = pytest.importorskip("minetutor.grading.review.markdown")

SHEET = 'essay,out of,mark,comment\nbcdf-ghjk,4,"2,5","Naïve; but\nright"\nbcdf-mnpr,4,,\n'


@pytest.mark.parametrize(
    "text",
    [
        "2*50 vs 2*999,950",
        "2**10 or 3**4",
        "(a+b)*c*(d)",
        "_m_ and __m__",
        "$5 and $10",
        "# of mines",
        "> 3",
        "a<b>c",
    ],
)
def test_a_comment_loses_no_character(text):
    assert words(markdown.as_html("comment", text)) == text


def test_markdown_and_formulas():
    page = markdown.as_html(
        "essay", "*So* $p^k \\times a_1 < a_2$, $ x $ and `$y$`:\n$$\\frac{1}{2}$$\n_ m\n___"
    )
    assert (
        "<em>So</em>" in page and "<msup><mi>p</mi><mi>k</mi></msup>" in page and "<mfrac>" in page
    )
    assert words(page) == "So pk×a1<a2, x and $y$: 12 _ m ___" and page.count("<br />") == 3


@pytest.mark.parametrize(
    "text",
    [
        "![a](https://example.org/a.png) ![b](//example.org/b.png) ![c][r]\n\n[r]: http://example.org/c",
        '<img src="https://example.org/a.png"> [a](javascript:f()) [primer](python-primer.ipynb#Sets)',
        r'$\text{<img src=x>}$ $\href{javascript:f()}{a}$ $\style{background:url(x)}{a}$ $a" onclick="f$',
        r"$\frac{$ $\def\a{\a\a}\a$ $" + "{" * 900 + "$",
    ],
)
def test_an_essay_fetches_nothing_and_links_to_nothing_dead(text):
    tags = re.sub(
        r'alttext="[^"]*"', "", "".join(re.findall("<[^>]*>", markdown.as_html("essay", text)))
    )
    assert not re.search("img|href|style|onclick", tags)


def test_a_pasted_picture_is_shown():
    page = markdown.as_html(
        "essay", "![b](attachment:my%20b.png)", {"my b.png": {"image/png": "AAAA"}}
    )
    assert '<img src="data:image/png;base64,AAAA"' in page


@pytest.mark.parametrize(
    ("encoding", "delimiter"), [("utf-8-sig", ","), ("windows-1252", ";"), ("utf-16", "\t")]
)
def test_a_sheet_saved_by_excel(tmp_path, encoding, delimiter):
    (path := tmp_path / "a.csv").write_bytes(
        saved_by_excel(f"Sam's\n{SHEET.title()},,,\n", encoding, delimiter)
    )
    assert sheet_files.read_sheet(path).rows == [(3, "bcdf-ghjk", "2,5", "Naïve; But\nRight")]
    path.write_text("essay,Marks,Comments,second mark\nbcdf-ghjk,1,So.,2")
    assert sheet_files.read_sheet(path) == sheet_files.Sheet(
        path, [(2, "bcdf-ghjk", "1", "So.")], [], ["second mark"]
    )


@pytest.mark.slow
def test_a_team_marks_the_essays(counting):
    course, names, review = (
        counting,
        ["ada", "bo", "cy", "di", "ed", "flo", "gus"],
        counting.folder / "review",
    )
    for n, student in enumerate(names):
        course.hand_in(student, "counting", notebook(course, essay=f"Essay number {n}."))
    course.hand_in("hal", "counting", notebook(course))
    course.hand_in("hal", "counting", "PK", "hal.docx")
    assert "To mark: 8 in review/counting-essays.html" in course.grade("counting")
    page = (review / "counting-essays.html").read_text("utf-8")
    assert [
        words(page).count(text) for text in ("A classmate plans", "the property of", "For markers")
    ] == [1, 1, 1]
    assert not set(re.findall(r"\w+", page)) & {*names, "hal"}
    assert (review / re.search('href="(.*?)"', page)[1]).read_text() == "PK"
    code = {
        names[int(n)]: code
        for code, n in re.findall(r'(?s)id="([a-z-]+)"(?:(?!<article).)*?number (\d)', page)
    }
    header, *rows = rows_of((review / "counting-essays.csv").read_text("utf-8-sig"))
    assert [row[0] for row in rows] == re.findall('<article id="(.*?)"', page)

    def filled(path, **marks):
        lines = [
            ",".join(header),
            *(f"{code[student]},4,{mark}" for student, mark in marks.items()),
        ]
        path.write_bytes(saved_by_excel("\n".join(lines)))
        return path

    sam = filled(
        course.folder / "sam.csv",
        ada='"3,5",2*50 vs 2*999',
        bo="5,",
        cy="1,",
        di="2,",
        ed="4,Good.",
    )
    kim = filled(course.folder / "kim.csv", cy="2,", ed="4,Clear.", flo="03-Apr,")
    filled(review / "counting-essays.csv", gus="0,")  # This marker did not take a copy.
    course.hand_in("di", "counting", notebook(course, essay="Rewritten."))
    said = course.grade("counting", "--marks", sam, "--marks", kim)
    assert (
        f"bo ({code['bo']}: 5 is not from 0 to 4, or the word withdraw, sam.csv row 3), flo" in said
    )
    assert f"cy ({code['cy']}: 1 in sam.csv; 2 in kim.csv)" in said
    assert f"have changed (1): di ({code['di']}: 2, sam.csv row 5)" in said and "To mark: 5" in said
    done = {
        student: total for student, (status, total) in totals(course).items() if status == "graded"
    }
    assert (
        done == {"ada": "19.5", "ed": "20.0", "gus": "16.0"}
        and len(list(course.folder.glob("backups/review/*"))) == 1
    )
    assert "2*50 vs 2*999" in words(course.page("ada", "counting")) and "Good. Clear." in words(
        course.page("ed", "counting")
    )

    course.mark("ada", "counting", 4)  # The old file undoes nothing.
    said = course.grade(
        "counting", "--marks", sam, filled(course.folder / "lee.csv", ed="3,", flo=",Ask Kim.")
    )
    assert (
        "3,5 in sam.csv; now 4" in said
        and "a comment but no mark (1): flo" in said
        and "4 to 3 in lee.csv" in said
    )
    assert totals(course)["ada"] == ("graded", "20.0") and totals(course)["ed"] == (
        "graded",
        "19.0",
    )
    said = course.grade("counting", "--marks", filled(course.folder / "agreed.csv", cy="2,Fair."))
    assert totals(course)["cy"] == ("graded", "18.0") and "disagree" not in said
    assert "is not a sheet of marks" in course.refusal("counting", "--marks", "grades.csv")
