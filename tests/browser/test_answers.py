"""An exercise keeps the student's latest answer, in JupyterLab and on the site."""

import zipfile

import nbformat
import pytest
from playwright.sync_api import expect

from minetutor.student.folder import RECORD
from tests.browser.site import bring, build_released, course_of, download
from tests.browser.test_site import follow, toasts
from tests.course.student import COUNTING, RIGHT, WRONG, cell_for
from tests.course.test_answers import STUB, move_total_mines, rename_counting

pytestmark = pytest.mark.slow

QUOTED = "Your other copy of this notebook had"


def give_answer(student, text, verdict):
    student.run("from minetutor import")
    output = student.run("def total_mines", text)
    expect(output).to_contain_text(f"total_mines: {verdict}", timeout=60_000)


def to_front_page(student):
    student.page.get_by_role("link", name="Front page").click()
    expect(student.page.get_by_role("heading", name="Your work")).to_be_visible()
    return student.page


def texts_in(work, name):
    with zipfile.ZipFile(work) as archive:
        return [cell.source for cell in nbformat.reads(archive.read(name).decode(), 4).cells]


def test_an_answer_that_was_never_saved_comes_back_and_one_that_was_undone_does_not(day, tmp_path):
    lesson = tmp_path / "my-course" / COUNTING
    with day() as student:
        student.open(COUNTING)
        student.page.route("**/api/contents/01-counting.ipynb*", lambda request: None)  # It hangs.
        give_answer(student, RIGHT, "right")
    assert cell_for(lesson) == STUB

    with day() as student:
        expect(student.cell("def total_mines")).to_contain_text("# é×")
        give_answer(student, STUB, "not attempted")
        student.save()

    with day() as student:
        expect(student.cell("def total_mines")).to_contain_text("Your code goes here")


def test_work_from_the_released_site_goes_to_the_lab_and_back_into_a_renamed_lesson(site, tmp_path):
    as_it_was = course_of(tmp_path / "as it was", "00-play", "01-counting")
    kit = build_released(tmp_path / "kit", site.files, "--lessons", as_it_was, version=3)
    with site.visit("lab") as student:
        student.course = kit / "notebooks"
        follow(student, "01 · Counting")
        give_answer(student, WRONG, "wrong")
        monday = download(to_front_page(student), tmp_path / "monday")
    with site.visit("home") as student:
        student.course = kit / "notebooks"
        expect(bring(student.page, monday)).to_contain_text("Brought your work")
        follow(student, "01 · Counting")
        give_answer(student, RIGHT, "right")
        tuesday = download(to_front_page(student), tmp_path / "tuesday")
    with site.visit("lab") as student:
        student.course = kit / "notebooks"
        follow(student, "01 · Counting")
        student.run("def diagonal", "# Ask about this one.")
        to_front_page(student)

    ours = course_of(tmp_path / "ours")
    rename_counting(ours)
    site.build("--lessons", ours)
    with site.visit("lab") as student:
        outcome = bring(student.page, tuesday)
        expect(outcome).to_contain_text(
            "Brought your work in week1.ipynb: your latest answer to total_mines.", timeout=60_000
        )
        expect(outcome).to_contain_text("The course no longer has 01-counting.ipynb.")
        expect(bring(student.page, monday)).to_have_text("All of that is here already.")
        texts = texts_in(download(student.page, tmp_path / "wednesday"), "week1.ipynb")
        assert RIGHT in texts and "# Ask about this one." in texts and QUOTED not in str(texts)
    with site.visit("home") as student:
        student.course = ours
        follow(student, "01 · Counting")
        expect(toasts(student)).to_contain_text("week1.ipynb now has your latest answer")
        give_answer(student, None, "right")
        expect(student.page.locator(".jp-DirListing-itemText", has_text=COUNTING)).to_have_count(0)


def test_an_answer_follows_its_exercise_and_its_record_and_a_fresh_copy_stays_fresh(site, tmp_path):
    ours = course_of(tmp_path / "ours", "00-play", "01-counting")
    site.build("--lessons", ours)
    with site.visit() as student:
        follow(student, "01 · Counting")
        expect(student.run("def diagonal", "%cd /tmp")).to_contain_text("/tmp")
        give_answer(student, RIGHT, "right")
        with zipfile.ZipFile(download(to_front_page(student), tmp_path)) as archive:
            record = archive.extract(RECORD, tmp_path)
        follow(student, "01 · Counting")
        expect(student.cell("def total_mines")).to_contain_text("# é×")
        assert student.page.get_by_text("with your latest work").count() == 0  # no second Python

    with site.visit("another computer") as student:
        page = student.page
        expect(bring(page, record)).to_contain_text("Put your latest answer", timeout=60_000)
        follow(student, "01 · Counting")
        expect(student.cell("def total_mines")).to_contain_text("# é×")
        page.locator(".jp-DirListing-itemText", has_text=COUNTING).click(button="right")
        page.locator(".lm-Menu").get_by_text("Delete", exact=True).click()
        page.locator(".jp-Dialog").get_by_role("button", name="Delete").click()
        expect(toasts(student)).to_contain_text("will open a fresh")
        expect(bring(to_front_page(student), record)).to_have_text("All of that is here already.")
        follow(student, "01 · Counting")
        expect(student.cell("def total_mines")).to_contain_text("Your code goes here")

    move_total_mines(ours)
    site.build("--lessons", ours)
    with site.visit() as student:
        follow(student, "Warming up")
        expect(student.notebook).to_contain_text("# é×")
        work = download(to_front_page(student), tmp_path / "moved")
        assert RIGHT in texts_in(work, "week1.ipynb") and RIGHT not in texts_in(work, COUNTING)
