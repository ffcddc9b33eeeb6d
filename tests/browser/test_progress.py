"""`progress()` in a narrow window."""

import pytest
from playwright.sync_api import expect

from minetutor.cli import main
from tests.browser.lab import Student
from tests.course.long_course import LESSON_COUNT, name_of, write_long_course

pytestmark = pytest.mark.slow

OVERFLOWING = (
    "area => [area, ...area.querySelectorAll('*')]"
    ".filter(each => each.clientWidth && each.scrollWidth > each.clientWidth).length"
)


def test_a_long_course_fits_800_pixels_and_its_links_open_the_lessons(lab, tmp_path):
    course = write_long_course(tmp_path / "long")
    main(["start", str(lab.folder / "long"), "--lessons", str(course), "--no-launch"])
    lab.page.set_viewport_size({"width": 800, "height": 900})
    lab.open("long/05.ipynb")
    student = Student(lab.page)
    student.course = course
    student.run_all()
    output = student.cell("progress()").locator(".jp-OutputArea-output")
    expect(output).to_contain_text(f"✓ {name_of(5, 8)}")
    expect(output.get_by_role("link")).to_have_count(LESSON_COUNT + 1)  # and the link to Next
    assert output.evaluate(OVERFLOWING) == 0
    assert output.bounding_box()["height"] < 360
    output.get_by_role("link", name="12 ·").click()
    expect(student.tab).to_have_text("12.ipynb")
