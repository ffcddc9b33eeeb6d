"""A term's coursework, by the steps of the teaching guide."""

import re
import select
import shlex
import shutil
import socket
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from minetutor.cli import main
from tests.browser.lab import Student, serve
from tests.grading.course import Course, words
from tests.grading.lms import CANVAS, MOODLE, PLAIN, zipped
from tests.grading.test_confinement import attempted, require_untouched
from tests.grading.test_lms import uploaded
from tests.grading.test_markers import hand_in_picture
from tests.grading.test_term import ESSAY, notebook, totals
from tests.publishing.made_up_class import write_class
from tests.support import ROOT, needs_teach_extra

pytestmark = pytest.mark.slow

GUIDE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
SCRIPT = "<img src=x onerror=f()>"


def step(number):
    return re.search(rf"(?s)### {number}\. .*?(?=\n##)", GUIDE)[0]


def follow(course, number, which=0):
    command = re.findall(r"(?m)^uv run (.*)", step(number))[which]
    return course.run(*shlex.split(command)).stdout


@contextmanager
def formgrader(browser, course):
    assert "uv run jupyter lab\n" in step(3)
    with (
        serve(course.folder) as (url, token),
        browser.new_context(viewport={"width": 1400, "height": 900}) as context,
    ):
        page = context.new_page()
        page.goto(f"{url}/lab?token={token}&reset")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0, timeout=60_000)
        Student(page).menu("Nbgrader", "Formgrader")
        yield page, page.frame_locator("iframe")


def open_submission(frame):
    frame.get_by_role("link", name="Manual Grading").first.click()
    for table in "Assignment ID", "Notebook ID":
        expect(frame.locator("thead")).to_contain_text(table)
        frame.locator("tbody").get_by_role("link", name="counting", exact=True).click()
    frame.locator("tbody tr", has=frame.locator(".glyphicon-ok")).get_by_role("link").first.click()


def type_into(page, frame, box, text):
    frame.locator(box).click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(text)
    with page.expect_response(
        lambda response: response.request.method == "PUT" and "formgrader" in response.url
    ):
        frame.get_by_text("Student's answer").last.click()


def mark_in_formgrader(browser, course, points, shown):
    with formgrader(browser, course) as (page, frame):
        open_submission(frame)
        expect(frame.locator("#written")).to_have_value(shown)
        expect(frame.locator("body")).to_contain_text("Expected: (")
        expect(frame.locator(".nbgrader_cell", has=frame.locator("#written"))).to_contain_text(
            SCRIPT
        )
        expect(frame.locator("[onerror], [href^=javascript]")).to_have_count(0)
        type_into(page, frame, "#written", str(points))
        type_into(page, frame, "#written-comment", f"Worth {points}.")
        expect(frame.get_by_role("alert")).to_have_count(0)


def test_a_term(browser, tmp_path):
    needs_teach_extra()
    course = Course(tmp_path)
    assert "Wrote release/counting" in follow(course, 1)

    (tmp_path / "students.csv").write_text(PLAIN, encoding="utf-8")
    course.hand_in("bpark", "counting", notebook(course), "my answers.ipynb")
    assert "Not handed in (1): zli" in follow(course, 2, 1)
    (tmp_path / "sheet.csv").write_text(MOODLE, encoding="utf-8")
    name = "Zoë Li_17_assignsubmission_file/counting.ipynb"
    zipped(
        tmp_path / "submissions.zip",
        {name: notebook(course, "wrong_number", essay=f"{ESSAY} {SCRIPT} [a](javascript:f())")},
    )
    assert "Needs marking (1): zli" in follow(course, 2)

    blank = (tmp_path / "review" / "counting-essays.csv").read_bytes()
    (tmp_path / "sam.csv").write_bytes(blank.replace(b",4,,", b",4,2,"))
    (tmp_path / "kim.csv").write_bytes(blank)
    assert "Took in marks for 1 essay" in follow(course, 3)
    mark_in_formgrader(browser, course, 3, shown="2")
    (tmp_path / "sheet.csv").touch()  # It is downloaded again.
    assert "Needs marking" not in follow(course, 4)
    named = re.findall(r"`(counting-[\w.]+)`", step(4))
    assert sorted(named) == sorted(path.name for path in tmp_path.glob("review/*"))
    assert "3 of 4 From your marker:Worth 3." in words(course.page("zli", "counting"))
    assert [row[3] for row in uploaded(course)[0][1:]] == ["85.00", "80.00"]

    zipped(
        tmp_path / "submissions.zip",
        {name: notebook(course, "wrong_number", essay=f"{SCRIPT}\n\nOr do they?")},
    )
    assert "zli (written had 3 and “Worth 3.”" in follow(course, 2)
    mark_in_formgrader(browser, course, 4, shown="")
    follow(course, 4)
    assert totals(course)["zli"] == ("graded", "18.0") and uploaded(course)[0][1][3] == "90.00"


def test_a_formgrader_page_that_can_no_longer_save_says_so(browser, tmp_path):
    needs_teach_extra()
    course = Course(tmp_path)
    follow(course, 1)
    course.hand_in("ada", "counting", notebook(course, "wrong_number", essay=ESSAY))
    hand_in_picture(course, "ada", "board.png", "green")
    follow(course, 1)
    with formgrader(browser, course) as (page, frame):
        open_submission(frame)
        expect(frame.get_by_alt_text("A picture that came with the essay")).to_be_visible()
        course.hand_in("ada", "counting", notebook(course, "wrong_number", essay="Rewritten."))
        follow(course, 1)
        type_into(page, frame, "#written", "3")
        expect(frame.get_by_role("alert")).to_contain_text(
            "Not saved. This work or its question has changed"
        )
        expect(frame.get_by_role("alert")).to_be_in_viewport()


def test_formgraders_own_button_confines_the_code(browser, tmp_path):
    needs_teach_extra()
    with ExitStack() as stack:
        aims = attempted(tmp_path, stack)
        _, frame = stack.enter_context(formgrader(browser, aims.course))
        frame.locator("tbody tr", has_text="counting").locator(".num-submissions a").click()
        frame.locator("tbody tr", has_text="tries").locator(".autograde a").click()
        expect(frame.locator(".modal")).to_contain_text("Successfully autograded", timeout=90_000)
        require_untouched(aims)


def test_a_student_checks_the_saved_file_and_reads_canvass_feedback(new_student, tmp_path):
    needs_teach_extra()
    course, home, student = Course(tmp_path / "course"), tmp_path / "home", new_student()
    follow(course, 1)
    student.course = shutil.copytree(course.folder / "release" / "counting", tmp_path / "handout")
    shutil.copytree(student.course, home)
    with serve(home) as (url, token), socket.create_server(("127.0.0.1", 0)) as listener:
        student.visit(f"{url}/lab/tree/counting.ipynb?token={token}")
        student.run("def count_wrapped", "def count_wrapped(B):\n    return B")
        student.run("def count_bricks", "def count_bricks(B)\n    return B")
        expect(student.run("before_handing_in")).to_contain_text(
            "count_wrapped: empty. What you last ran is not"
        )
        student.save()
        expect(said := student.run("before_handing_in")).to_contain_text(
            "count_bricks: broken. Python cannot read line 1"
        )
        expect(said).to_contain_text("count_wrapped: found.")
        expect(said).not_to_contain_text("What you last ran")

        essay = f"It is $x^2$, or $5. ![a](http://127.0.0.1:{listener.getsockname()[1]}/a.png)"
        work = (
            (home / "counting.ipynb").read_text("utf-8").replace('"YOUR ANSWER HERE"', f'"{essay}"')
        )
        zipped(course.folder / "submissions.zip", {"lizoë_41_901_counting.ipynb": work})
        (course.folder / "sheet.csv").write_text(CANVAS, encoding="utf-8")
        follow(course, 2)
        course.mark("zli", "counting", 1, "2*50 vs 2*999,950")
        (course.folder / "sheet.csv").touch()  # It is exported again.
        follow(course, 4)
        (home / "feedback.ipynb").write_text(*uploaded(course)[1].values(), encoding="utf-8")
        student.page.goto(f"{url}/lab/tree/feedback.ipynb?token={token}")
        expect(page := student.page.locator(".jp-RenderedHTML:visible")).to_contain_text(
            "2*50 vs 2*999,950", timeout=60_000
        )
        expect(page.locator("mjx-container")).to_have_count(1)
        assert (
            "before_handing_in" not in page.inner_text()
            and not select.select([listener], [], [], 0)[0]
        )


def test_the_class_report_has_a_line_for_each_name(browser, tmp_path):
    write_class(tmp_path / "a class", 3)
    for n, home in enumerate(sorted((tmp_path / "a class").iterdir())):
        home.rename(home.with_name(f"Maria del Carmen Fernandez {n}"))
    main(["report", str(tmp_path / "a class"), "--output", str(tmp_path)])
    with browser.new_context(viewport={"width": 800, "height": 600}) as context:
        (page := context.new_page()).goto((tmp_path / "report.html").as_uri())
        boxes = [name.bounding_box() for name in page.locator("#grid [scope=row]").all()]
    assert len(boxes) == 3 and all(box["width"] > 150 and box["height"] < 30 for box in boxes)
