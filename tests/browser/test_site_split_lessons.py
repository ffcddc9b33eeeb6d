"""A browser that did a lesson on a site of version 3 comes back to today's."""

import zipfile

import nbformat
import pytest
from playwright.sync_api import expect

from minetutor.student.folder import RECORD
from tests.browser.site import bring, build_released, course_of, download
from tests.browser.test_site import ERRORS
from tests.course import veteran
from tests.course.kit import NOTEBOOK_OF
from tests.course.student import position

pytestmark = pytest.mark.slow


def open_lesson(student, title):
    """Wait until it is shown. One Python settles it before that, and then its kernel starts."""
    student.page.get_by_role("link", name=f"Work on {title}").click()
    expect(student.page.locator(".jp-CodeCell").first).to_be_attached(timeout=120_000)


def test_a_split_lessons_answers_are_in_their_new_places_and_run_all_works(site, tmp_path):
    """tests/course/test_split_lessons.py takes the whole course through the same code."""
    as_it_was = course_of(tmp_path / "as it was", "04-cascade")
    kit = build_released(tmp_path / "kit", site.files, "--lessons", as_it_was, version=3)
    answers = veteran.do_the_course(kit, tmp_path / "course", ["04-cascade.ipynb"])
    work = [tmp_path / "course" / name for name in ("04-cascade.ipynb", RECORD)]
    with site.visit() as student:
        expect(bring(student.page, *work)).to_contain_text("Brought your work", timeout=120_000)

    site.build("--lessons", course_of(tmp_path / "now", "04-cascade", "04b-recursion"))
    with site.visit() as student:
        open_lesson(student, "04b · Recursion")  # It must fetch its answers from the old lesson.
        student.wait_for_kernel()
        student.run_all()
        expect(student.notebook.locator(ERRORS)).to_have_count(0)
        expect(student.notebook).to_contain_text("You have passed")
        student.save()
        student.page.goto(site.url)
        open_lesson(student, "04 · Cascade")
        student.page.goto(site.url)
        saved = download(student.page, tmp_path / "saved")

    assert {NOTEBOOK_OF[name] for name in answers} == {"04-cascade.ipynb", "04b-recursion.ipynb"}
    with zipfile.ZipFile(saved) as archive:
        for name, answer in answers.items():
            notebook = nbformat.reads(archive.read(NOTEBOOK_OF[name]).decode(), 4)
            assert notebook.cells[position(notebook, name)].source == answer
        record = archive.read(RECORD).decode()
    assert '"verdict": "right"' in record and '"verdict": "crashed"' not in record
