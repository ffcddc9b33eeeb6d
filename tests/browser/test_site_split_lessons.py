"""A browser that did the course on a site of version 3 comes back to today's."""

import shutil
import zipfile

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.site import bring, build_released, download
from tests.browser.test_site import ERRORS
from tests.course import veteran
from tests.course.kit import COURSE, NOTEBOOK_OF
from tests.course.student import position

pytestmark = [pytest.mark.slow, pytest.mark.exhaustive]

# The halves that are new come first, so that they must fetch their answers from the old ones.
TO_RUN = "03b · Shuffle", "04b · Recursion", "03 · Placement", "04 · Cascade", "01 · Counting"


def open_lesson(student, title):
    """Wait until it is shown. One Python settles it before that, and then its kernel starts."""
    student.page.get_by_role("link", name=f"Work on {title}").click()
    expect(student.page.locator(".jp-CodeCell").first).to_be_attached(timeout=120_000)


def test_each_answer_is_in_its_new_place_and_run_all_works(site, tmp_path):
    kit = build_released(tmp_path / "kit", site.files, version=3)
    answers = veteran.do_the_course(kit, tmp_path / "course")
    work = shutil.make_archive(tmp_path / "work", "zip", tmp_path / "course")
    with site.visit() as student:
        expect(bring(student.page, work)).to_contain_text("Brought your work", timeout=120_000)

    site.build()
    others = [part for part in COURSE if part.title not in TO_RUN and part.exercises]
    with site.visit() as student:
        for title in TO_RUN:
            open_lesson(student, title)
            student.wait_for_kernel()
            student.run_all()
            expect(student.notebook.locator(ERRORS)).to_have_count(0)
            expect(student.notebook).to_contain_text("You have passed")
            student.save()
            student.page.goto(site.url)
        for part in others:
            open_lesson(student, part.title)
            student.page.goto(site.url)
        saved = download(student.page, tmp_path / "saved")

    with zipfile.ZipFile(saved) as archive:
        for name, answer in answers.items():
            notebook = nbformat.reads(archive.read(NOTEBOOK_OF[name]).decode(), 4)
            assert notebook.cells[position(notebook, name)].source == answer
        record = archive.read("minelib-record.jsonl").decode()
    assert '"verdict": "right"' in record and '"verdict": "crashed"' not in record
