import pytest

from tests.grading.course import Course
from tests.support import needs_teach_extra


@pytest.fixture(scope="module", autouse=True)
def teach_extra():
    needs_teach_extra()


@pytest.fixture
def counting(tmp_path):
    """A course whose first assignment has been released."""
    course = Course(tmp_path / "my [2027] course")
    course.grade("counting")
    return course
