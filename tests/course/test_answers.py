"""Wherever an exercise is handed out, its cell holds the student's latest version of it."""

import os
import shutil
from datetime import UTC, datetime, timedelta

import nbformat
import pytest

from minetutor.course.work.copies import origin_of
from minetutor.student import record
from minetutor.student.folder import RECORD
from tests.course.student import (
    ALSO_RIGHT,
    COUNTING,
    RIGHT,
    WRONG,
    add_note,
    answer,
    cell_for,
    position,
    read,
    run,
    save,
    texts,
    type_in,
    work_on,
)
from tests.course.test_course_folder import contents
from tests.course.test_migrations import start_with
from tests.course.words import write_course, write_notebook
from tests.refresh import NOTEBOOKS
from tests.support import released

STUB = cell_for(NOTEBOOKS / COUNTING)
STARTS = {1: "minelib.cli", 2: "minetutor.course.cli", 3: "minetutor.cli"}


@pytest.fixture(scope="module")
def kits(tmp_path_factory):
    return {version: released(version, tmp_path_factory.mktemp("kit")) for version in STARTS}


@pytest.fixture
def lesson(course_folder):
    return course_folder / COUNTING


@pytest.fixture
def ours(tmp_path):
    """An instructor's course, which has two of the kit's lessons."""
    folder = tmp_path / "ours"
    folder.mkdir()
    hand_out(folder, "00-play", "01-counting")
    return folder


def hand_out(folder, *lessons):
    (folder / "course.toml").write_text(f"lessons = {list(lessons)}\nprojects = []\n")


def rename_counting(ours):
    shutil.copy(NOTEBOOKS / COUNTING, ours / "week1.ipynb")
    hand_out(ours, "00-play", "week1")


def move_total_mines(ours):
    counting = read(NOTEBOOKS / COUNTING)
    exercise = counting.cells.pop(position(counting, "total_mines"))
    nbformat.write(counting, ours / COUNTING)
    imports = nbformat.v4.new_code_cell("from minetutor import check")
    cells = [nbformat.v4.new_markdown_cell("# Warming up"), imports, exercise]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), ours / "week1.ipynb")
    hand_out(ours, "00-play", "week1", "01-counting")


def is_settled(folder, minelib):
    """Whether more commands leave every file as it is."""
    before = contents(folder)
    minelib("start", folder)
    return "is up to date" in minelib("update", folder) and contents(folder) == before


def backed_up(folder, text):
    paths = (folder / "backups").glob("*.ipynb")
    return any(text in texts(path) for path in paths)


# A lesson is renamed, or an exercise moves


@pytest.mark.parametrize("command", ["start", "update"])
@pytest.mark.parametrize("change", [rename_counting, move_total_mines])
def test_an_answer_goes_with_its_exercise(ours, tmp_path, minelib, change, command):
    folder = tmp_path / "course"
    minelib("start", folder, "--lessons", ours)
    work_on(folder / COUNTING, RIGHT, above="MINE = 'm'", below="I like this one.")
    change(ours)

    said = minelib(command, folder)
    assert "week1.ipynb now has your latest answer to total_mines, and 2 cells" in said
    assert "up to date" not in said
    new = texts(folder / "week1.ipynb")
    assert new[new.index(RIGHT) - 1 :][:3] == ["MINE = 'm'", RIGHT, "I like this one."]
    nbformat.validate(read(folder / "week1.ipynb"))
    assert backed_up(folder, RIGHT)
    if change is rename_counting:
        assert not (folder / COUNTING).exists()
    else:
        assert not {RIGHT, "MINE = 'm'"} & set(texts(folder / COUNTING))
    minelib("update", folder)
    assert is_settled(folder, minelib)


def test_a_lesson_is_split_and_each_note_follows_its_cell(ours, tmp_path, minelib):
    folder = tmp_path / "course"
    minelib("start", folder, "--lessons", ours)
    mine = read(folder / COUNTING)
    last_prose = [cell for cell in mine.cells if cell.cell_type == "markdown"][-2]
    last_prose.source += " My remark."
    mine.cells.insert(mine.cells.index(last_prose) + 1, nbformat.v4.new_markdown_cell("My note."))
    save(mine, folder / COUNTING)

    cells = read(NOTEBOOKS / COUNTING).cells
    for number, cell in enumerate(cells[20:]):
        cell.id = f"pasted-{number}"
    for name, half in (COUNTING, cells[:20]), ("01b.ipynb", cells[20:]):
        nbformat.write(nbformat.v4.new_notebook(cells=half), ours / name)
    hand_out(ours, "01-counting", "01b")
    minelib("update", folder)
    new = texts(folder / "01b.ipynb")
    assert new[new.index(last_prose.source) + 1] == "My note."
    assert "My " not in str(texts(folder / COUNTING)) and is_settled(folder, minelib)


def test_a_lesson_whose_capitals_change_stays_on_a_disk_that_ignores_them(ours, tmp_path, minelib):
    folder = tmp_path / "course"
    write_notebook(ours / "Week1.ipynb", ["# Week 1", STUB])
    hand_out(ours, "Week1")
    minelib("start", folder, "--lessons", ours)
    type_in(folder / "Week1.ipynb", RIGHT)
    (ours / "Week1.ipynb").rename(ours / "week1.ipynb")
    hand_out(ours, "week1")
    if not (folder / "week1.ipynb").exists():  # On this disk, a link makes the two names one file.
        (folder / "week1.ipynb").symlink_to("Week1.ipynb")
    minelib("update", folder)
    assert cell_for(folder / "week1.ipynb") == RIGHT


def test_work_waits_while_the_lesson_that_it_goes_to_is_open(ours, tmp_path, minelib, monkeypatch):
    folder = tmp_path / "course"
    minelib("start", folder, "--lessons", ours)
    type_in(folder / COUNTING, WRONG)
    rename_counting(ours)
    with monkeypatch.context() as patch:
        patch.setattr("minetutor.course.install.open_notebooks", lambda: {folder / COUNTING})
        assert f"{COUNTING} is open" in minelib("update", folder)
        assert cell_for(folder / "week1.ipynb") == WRONG
        work_on(folder / COUNTING, RIGHT)
        patch.setattr("minetutor.course.install.open_notebooks", lambda: {folder / "week1.ipynb"})
        assert "week1.ipynb is open" in minelib("update", folder)
        assert cell_for(folder / COUNTING) == RIGHT
    minelib("start", folder)
    assert cell_for(folder / "week1.ipynb") == RIGHT and not (folder / COUNTING).exists()


@pytest.mark.parametrize("writes", range(2, 8))
def test_a_move_can_be_interrupted(ours, tmp_path, minelib, monkeypatch, writes):
    folder = tmp_path / "course"
    minelib("start", folder, "--lessons", ours)
    type_in(folder / COUNTING, RIGHT, below="My note.")
    move_total_mines(ours)
    allowed = iter(range(writes))

    def interrupted(descriptor):
        if next(allowed, None) is None:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="Nothing is lost"):
        patch.setattr(os, "fsync", interrupted)
        minelib("update", folder)
    minelib("update", folder)
    assert texts(folder / "week1.ipynb")[2:4] == [RIGHT, "My note."]
    assert texts(folder / "week1.ipynb").count("My note.") == 1
    assert "My note." not in texts(folder / COUNTING)


def test_an_exercise_in_two_lessons_has_the_latest_answer_in_both(ours, tmp_path, minelib):
    folder = tmp_path / "course"
    write_notebook(ours / "revision.ipynb", ["# Revision", STUB])
    write_notebook(ours / "uses.ipynb", ["# Uses", "check('total_mines', len)"])
    hand_out(ours, "01-counting", "revision", "uses")
    minelib("start", folder, "--lessons", ours)
    uses = (folder / "uses.ipynb").read_bytes()
    for name, text in (COUNTING, WRONG), ("revision.ipynb", RIGHT):
        type_in(folder / name, text)
        minelib("start", folder)
        assert cell_for(folder / COUNTING) == cell_for(folder / "revision.ipynb") == text
    assert (folder / "uses.ipynb").read_bytes() == uses and is_settled(folder, minelib)
    minelib("start", folder, "--restore", "revision")
    assert is_settled(folder, minelib) and cell_for(folder / "revision.ipynb") == STUB


def test_exercises_that_two_notebooks_declare_with_one_name_stay_apart(ours, tmp_path, minelib):
    folder = tmp_path / "course"
    declarations = {
        "a": "task = Exercise('warmup', abs, cases=[-1])",
        "b": "task = Exercise('warmup', str, cases=[-1])",
    }
    for name, declaration in declarations.items():
        stub = f"def warmup(n):\n    ...  # {name}\n\ncheck(task, warmup)"
        write_notebook(ours / f"{name}.ipynb", [f"# {name}", declaration, stub])
    hand_out(ours, "a", "b")
    minelib("start", folder, "--lessons", ours)
    mine = "def warmup(n):\n    return -n\n\ncheck(task, warmup)"
    assert "right" in run(folder / "a.ipynb", declarations["a"], mine)

    minelib("start", folder)
    assert mine in texts(folder / "a.ipynb") and mine not in texts(folder / "b.ipynb")
    (ours / "a.ipynb").rename(ours / "c.ipynb")
    hand_out(ours, "b", "c")
    minelib("update", folder)
    assert mine in texts(folder / "c.ipynb") and mine not in texts(folder / "b.ipynb")


# An answer was never saved


@pytest.mark.parametrize("command", ["start", "update"])
@pytest.mark.parametrize("saved", [STUB, WRONG, "def total_mines(B):\n    return su"])
@pytest.mark.parametrize("is_saved_again", [False, True])
def test_an_answer_that_passed_comes_back(lesson, minelib, command, saved, is_saved_again):
    if saved == WRONG:
        run(lesson, WRONG)
    type_in(lesson, saved)
    assert "total_mines: right" in run(lesson, RIGHT)
    if is_saved_again and saved in (STUB, WRONG):
        add_note(lesson)
    assert f"Put your latest answer to total_mines back in {COUNTING}" in minelib(command)
    assert cell_for(lesson) == RIGHT and len(texts(lesson)) <= len(texts(NOTEBOOKS / COUNTING)) + 1
    assert is_settled(lesson.parent, minelib)


def test_an_answer_that_failed_comes_back_too_even_with_the_instructors_folder_gone(
    tmp_path, minelib
):
    words, folder = write_course(tmp_path / "words"), tmp_path / "course"
    minelib("start", folder, "--lessons", words)
    add_note(folder / "mirrors.ipynb")
    before = texts(folder / "mirrors.ipynb")
    shutil.rmtree(words)
    attempt = "%%time\ndef backward(word):\n    return word\n"
    run(folder / "mirrors.ipynb", attempt, "check('backward', backward)")
    minelib("start", folder)
    with_check = f"{attempt}\n\ncheck('backward', backward)"
    assert texts(folder / "mirrors.ipynb") == [*before[:2], with_check, *before[3:]]
    assert is_settled(folder, minelib)


@pytest.mark.parametrize("later", ["", "def total_mines(B):\n    pass  # Again, from nothing."])
def test_an_answer_that_was_emptied_or_written_over_stays_so(lesson, minelib, later):
    work_on(lesson, RIGHT)
    type_in(lesson, later)
    assert is_settled(lesson.parent, minelib)


def test_an_answer_whose_cell_was_deleted_stays_away(lesson, minelib):
    work_on(lesson, RIGHT)
    notebook = read(lesson)
    del notebook.cells[position(notebook, "total_mines")]
    save(notebook, lesson)
    assert is_settled(lesson.parent, minelib)


def test_a_try_that_was_undone_or_made_elsewhere_displaces_nothing(lesson, minelib):
    work_on(lesson, RIGHT)
    work_on(lesson, WRONG)
    type_in(lesson, RIGHT)
    assert is_settled(lesson.parent, minelib)
    write_notebook(lesson.with_name("scratch.ipynb"), [ALSO_RIGHT])
    run(lesson.with_name("scratch.ipynb"), ALSO_RIGHT)
    assert is_settled(lesson.parent, minelib)
    run(lesson.with_name("scratch.ipynb"), WRONG)  # and this is not saved
    assert is_settled(lesson.parent, minelib)


def test_an_unsaved_answer_comes_back_with_its_unsaved_helper(lesson, minelib):
    mine = answer("sum(map(in_row, B))")
    run(lesson, "def in_row(row):\n    return row.count('m')", mine)
    minelib("start")
    assert cell_for(lesson).endswith(mine) and is_settled(lesson.parent, minelib)
    assert "total_mines: right" in run(lesson, cell_for(lesson))


def test_an_attempt_from_a_clock_that_was_a_year_ahead_is_not_the_latest_for_a_year(
    lesson, minelib
):
    next_year = record.timestamp(datetime.now(UTC) + timedelta(days=365))
    attempt = record.Entry("attempt", "total_mines", next_year, "right", cell=ALSO_RIGHT)
    record.append(lesson.with_name(RECORD), attempt)
    work_on(lesson, RIGHT)
    assert is_settled(lesson.parent, minelib)
    assert "2" in run(lesson, "my_answer('total_mines')([['m', 'm']])")


def test_a_fresh_copy_stays_fresh_until_there_is_a_new_answer(lesson, minelib):
    run(lesson, RIGHT)
    minelib("start", "--restore", "01-counting")
    assert cell_for(lesson) == STUB and backed_up(lesson.parent, RIGHT)
    shutil.rmtree(lesson.parent / "backups")
    assert is_settled(lesson.parent, minelib) and "✓ total_mines" in run(lesson, "progress()")
    run(lesson, RIGHT)
    minelib("start")
    assert cell_for(lesson) == RIGHT


def test_a_damaged_lesson_is_restored_with_its_answers(lesson, minelib):
    work_on(lesson, RIGHT)
    lesson.write_bytes(lesson.read_bytes()[:1000])
    assert "--restore 01-counting.ipynb" in minelib("start")
    minelib("start", "--restore", COUNTING)
    assert cell_for(lesson) == RIGHT


# A syncing program leaves a second copy


@pytest.mark.parametrize(
    "ending",
    [
        "-DESKTOP-4F2K9QA",
        "-Ada’s MacBook Air",
        "-lab-pc-2",
        " (Ada's conflicted copy 2027-01-02)",
        ".sync-conflict-20270102-101500-ABCDEFG",
        " (In Konflikt stehende Kopie 2027-01-02)",
        "-L12345",
        " (1)",
        " 2",
    ],
)
def test_the_names_of_second_copies(ending):
    assert origin_of(f"01-counting{ending}.ipynb", [COUNTING, "01.ipynb"]) == COUNTING


@pytest.mark.parametrize("ending", ["-Copy1", " - Copy", " copy", "-old", "-BACKUP", "-V2", "2"])
def test_a_copy_that_was_made_on_purpose_is_the_students_own(ending):
    assert origin_of(f"01-counting{ending}.ipynb", [COUNTING]) is None


@pytest.mark.parametrize("is_second_later", [True, False])
def test_second_copies_of_a_lesson_and_of_the_record_are_merged(
    lesson, tmp_path, minelib, is_second_later
):
    folder = lesson.parent
    other = shutil.copytree(folder, tmp_path / "laptop") / COUNTING
    earlier, later = (lesson, other) if is_second_later else (other, lesson)
    work_on(earlier, WRONG)
    work_on(later, RIGHT, below="Done.")
    add_note(earlier)
    shutil.copy2(other, folder / "01-counting-LAPTOP.ipynb")
    shutil.copy2(other.with_name(RECORD), folder / "minelib-record (conflicted copy).jsonl")
    assert "✓ total_mines" in run(lesson, "progress()")

    said = minelib("start")
    assert "01-counting-LAPTOP.ipynb was a second copy" in said and "to your record" in said
    assert cell_for(lesson) == RIGHT and {"Done.", "A note."} <= set(texts(lesson))
    assert backed_up(folder, WRONG) and not list(folder.glob("*LAPTOP*"))
    assert [path.name for path in folder.glob("*.jsonl")] == [RECORD]
    entries = record.Record(folder).entries()
    assert [entry.verdict for entry in entries] == ["", "wrong", "right"]
    assert "Students: 1," in minelib("report", folder, "--output", tmp_path)
    assert is_settled(folder, minelib)


def test_a_second_copy_that_cannot_be_read_is_named_and_left(lesson, minelib):
    lesson.with_name("01-counting (1).ipynb").write_bytes(lesson.read_bytes()[:1000])
    assert "Left 01-counting (1).ipynb as it is: it is not a notebook" in minelib("start")
    assert lesson.with_name("01-counting (1).ipynb").exists()


# Folders that the released kits made


@pytest.mark.slow
@pytest.mark.parametrize("version", STARTS)
@pytest.mark.parametrize("change", [rename_counting, move_total_mines])
def test_an_answer_in_a_released_folder_goes_with_its_exercise(
    kits, ours, tmp_path, minelib, version, change
):
    folder = start_with(kits[version], STARTS[version], tmp_path / "old")
    type_in(folder / COUNTING, RIGHT, below="My note.")
    change(ours)
    minelib("update", folder, "--lessons", ours)
    new = texts(folder / "week1.ipynb")
    assert RIGHT in new and "My note." in new and is_settled(folder, minelib)
    assert not (folder / COUNTING).exists() or RIGHT not in texts(folder / COUNTING)


@pytest.mark.slow
def test_a_renaming_that_version_3_left_blank_is_made_good(kits, ours, tmp_path, minelib):
    folder = start_with(kits[3], STARTS[3], tmp_path / "old", "--lessons", ours)
    work_on(folder / COUNTING, RIGHT, kit=kits[3], below="My note.")
    rename_counting(ours)
    start_with(kits[3], STARTS[3], folder)
    assert cell_for(folder / "week1.ipynb") == STUB
    minelib("start", folder)
    assert {RIGHT, "My note."} <= set(texts(folder / "week1.ipynb"))
    assert not (folder / COUNTING).exists()


@pytest.mark.slow
@pytest.mark.parametrize("version", [2, 3])
def test_an_unsaved_answer_in_a_released_record_comes_back_with_its_helpers(
    kits, tmp_path, minelib, version
):
    folder = start_with(kits[version], STARTS[version], tmp_path / "old")
    helper = "MINE = 'm'\n\n\ndef in_row(row):\n    return row.count(MINE)"
    mine = "def my_total(B):\n    return sum(map(in_row, B))\n\ncheck('total_mines', my_total)"
    assert "right" in run(folder / COUNTING, helper, mine, kit=kits[version])
    minelib("start", folder)
    assert "total_mines: right" in run(folder / COUNTING, cell_for(folder / COUNTING))


@pytest.mark.slow
def test_a_fresh_copy_from_version_3_stays_fresh(kits, tmp_path, minelib):
    folder = start_with(kits[3], STARTS[3], tmp_path / "old")
    work_on(folder / COUNTING, RIGHT, kit=kits[3])
    start_with(kits[3], STARTS[3], folder, "--restore", COUNTING)
    minelib("update", folder)
    assert cell_for(folder / COUNTING) == STUB
