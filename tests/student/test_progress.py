"""Which lesson `progress` shows in full, and how it scores the others."""

import pytest

from minetutor import check, progress
from minetutor.cli import main
from minetutor.student import record
from tests.course.long_course import LESSON_COUNT, name_of, write_long_course


@pytest.fixture(autouse=True)
def long_course(tmp_path, monkeypatch):
    course = write_long_course(tmp_path / "long")
    main(["start", str(tmp_path / "mine"), "--lessons", str(course), "--no-launch"])
    monkeypatch.chdir(tmp_path / "mine")


def unwritten(number): ...


def titles_in_full():
    return [part.title[:2] for part in progress().in_full]


def restart():
    record.records.clear()


def test_the_lesson_that_this_kernel_has_checked_is_in_full_and_each_other_has_a_line():
    check(name_of(2, 0), abs), check(name_of(2, 8), abs)
    restart()
    check(name_of(5, 0), unwritten)
    lines = str(progress()).splitlines()
    assert lines[0].startswith("You have passed 2 of 117 exercises (1 of 65 required). Next: ")
    assert lines[1] == "05 · Neighborhoods and more  0 of 5"
    assert "02 · Neighborhoods and more  1 of 5 + 1 optional" in lines
    assert len(lines) == LESSON_COUNT + 4  # the headline, two rows of exercises, and the legend
    assert name_of(2, 0) not in progress()._repr_html_()


def test_optional_exercises_stand_apart():
    check(name_of(5, 0), abs), check(name_of(5, 8), str)
    required, optional = str(progress()).splitlines()[2:4]
    assert required.startswith(f"  Required: ✓ {name_of(5, 0)}") and name_of(5, 8) not in required
    assert optional.startswith("  Optional: ") and optional.endswith(f"✗ {name_of(5, 8)}")


def test_a_check_from_another_lesson_shows_both():
    check(name_of(5, 0), unwritten), check(name_of(2, 0), unwritten)
    assert titles_in_full() == ["02", "05"]


def test_before_any_check_it_is_the_lesson_with_the_next_exercise():
    assert titles_in_full() == ["00"]
    check(name_of(7, 0), abs)
    restart()
    assert titles_in_full() == ["07"]


def test_with_nothing_checked_and_nothing_left_each_lesson_has_only_its_line():
    for lesson in range(LESSON_COUNT):
        for number in range(5):
            check(name_of(lesson, number), abs)
    check("project_task", abs)
    restart()
    headline, *lines = str(progress()).splitlines()
    assert headline == "You have passed 66 of 118 exercises (66 of 66 required)."
    assert len(lines) == LESSON_COUNT + 1


def test_a_project_is_shown_in_its_own_notebook_before_it_is_begun():
    check("project_task", unwritten)
    assert "A project  0 of 1\n  Required: · project_task" in str(progress())
    restart()
    assert "A project" not in str(progress())
