"""On the site, a slip in the file browser, a broken cell or a missing Python loses no work."""

import json
import re
import struct
import time
import zipfile
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from minetutor.course.files import backup_place
from minetutor.student import record
from minetutor.student.folder import RECORD
from tests.browser.lab import IS_FIREFOX, middle
from tests.browser.site import Site, bring, course_of, download, serve_files
from tests.browser.test_site import LESSON_01, follow, new_tab, toasts
from tests.course.kit import COURSE
from tests.course.words import write_notebook
from tests.support import sampled

pytestmark = [
    pytest.mark.slow,
    pytest.mark.xdist_group("site mishaps"),
    pytest.mark.skipif(IS_FIREFOX, reason="needs controls that only Chromium has"),
]

OWN_LESSON = [
    "# Mine",
    "from minetutor import Exercise, check\nsize = Exercise('size', abs, cases=[-2])",
]
NO_PYTHON = "Python could not be loaded. Check your connection, and try again."
ALL_COUNTS = """\
def all_counts(B):
    return [[mines_near(B, r, c) for c in range(len(B[0]))] for r in range(len(B))]
check("all_counts", all_counts)"""
COUNT_AROUND = """\
def count_around(B, row, col):
    near = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    return sum(on_board(B, r, c) and B[r][c] == "m" for r, c in near)
check("count_around", count_around)"""
ON_BOARD = "def on_board(B, row, col):\n    return 0 <= row < len(B) and 0 <= col < len(B[0])"


@pytest.fixture(scope="module")
def site(tmp_path_factory, browser, playwright):
    folder = tmp_path_factory.mktemp("site")
    own = course_of(folder / "own", "01-counting", "mine", projects=["honeycomb"])
    write_notebook(own / "mine.ipynb", OWN_LESSON)
    with serve_files(folder / "www") as server:
        site = Site(folder, *server, playwright)
        site.build("--lessons", own)
        yield site


def backup_of(name, number=1):
    """Where Python would put today's backup of a file, if it has this number."""
    answers = iter([True] * (number - 1) + [False])
    return backup_place(name, is_taken=lambda _: next(answers)).as_posix()


def work_of(student, site, folder):
    """Each file that Download my work gives, by its name."""
    front = new_tab(student, site.url).page
    with zipfile.ZipFile(download(front, folder)) as archive:
        front.close()
        return {name: archive.read(name) for name in archive.namelist()}


def events(work, event):
    entries, unread = record.parse(work[RECORD])
    assert not unread
    return [entry for entry in entries if entry.event == event]


def type_in(student, text, typed):
    student.cell(text).locator(".cm-content").click()
    student.page.keyboard.insert_text(typed)


def listed(student, name):
    exactly = re.compile(f"^{re.escape(name)}$")
    return student.page.locator(".jp-DirListing-itemText", has_text=exactly)


def press(student, label):
    student.page.locator(".jp-Dialog").get_by_role("button", name=label).click()


def upload(student, path):
    with student.page.expect_file_chooser() as chooser:
        student.page.get_by_role("button", name="Upload Files").click()
    chooser.value.set_files(path)


def drop(student, path):
    """Drag a file or a folder from the desktop to the file browser."""
    x, y = middle(student.page.locator(".jp-DirListing-content"))
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    mouse = student.page.context.new_cdp_session(student.page)
    for step in "dragEnter", "dragOver", "drop":
        mouse.send("Input.dispatchDragEvent", {"type": step, "x": x, "y": y, "data": data})


def choose(student, name, item):
    listed(student, name).click(button="right")
    student.page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def delete(student, name):
    choose(student, name, "Delete")
    press(student, "Delete")


def rename(student, name, new_name):
    choose(student, name, "Rename")
    student.page.locator(".jp-DirListing-editor").fill(new_name)
    student.page.keyboard.press("Enter")


def dismiss(student, message):
    """Read a message, and close it."""
    toast = student.page.locator(".Toastify__toast", has_text=message)
    toast.hover()
    toast.get_by_title("Hide notification").click()
    expect(toast).to_have_count(0)


def test_an_upload_over_a_lesson_and_a_delete_keep_backups(site, tmp_path):
    brought = tmp_path / LESSON_01
    lesson = nbformat.read(site.files / "files" / LESSON_01, 4)
    with site.visit("uploads") as student:
        follow(student, "01 · Counting")
        # The second is large enough to be uploaded in pieces.
        for number, padding in enumerate(["", "é" * 1_200_000], 1):
            lesson.cells[0].source = f"Upload number {number}"
            lesson.metadata.padding = padding
            nbformat.write(lesson, brought)
            type_in(student, "def total_mines", f"# typed {number}")
            upload(student, brought)
            press(student, "Overwrite")
            dismiss(student, f"The earlier {LESSON_01} is now {backup_of(LESSON_01, number)}.")
            expect(student.notebook).to_contain_text(f"Upload number {number}")
        type_in(student, "def total_mines", "# typed 3")
        student.save()
        work = work_of(student, site, tmp_path)
        backups = [backup_of(LESSON_01, number) for number in (1, 2, 3)]
        assert set(work) == {LESSON_01, RECORD, *backups[:2]} and not events(work, "fresh")
        assert json.loads(work[LESSON_01])["metadata"]["padding"] == padding

        type_in(student, "def total_mines", "# and more")
        delete(student, LESSON_01)
        dismiss(student, f"The earlier {LESSON_01} is now {backups[2]}.")
        dismiss(student, f"The course's links will open a fresh {LESSON_01}.")
        work = work_of(student, site, tmp_path)
        typed = [set(re.findall(rb"# typed (\d)", work[name])) for name in backups]
        assert typed == [{b"1"}, {b"2"}, {b"3"}] and b"# and more" in work[backups[2]]
        [part] = [part for part in COURSE if part.notebook == LESSON_01]
        assert [entry.exercise for entry in events(work, "fresh")] == part.exercises
        assert LESSON_01 not in work

        listed(student, "backups").dblclick()
        first_backup = Path(backups[0]).name
        delete(student, first_backup)
        expect(listed(student, first_backup)).to_have_count(0)
        assert set(work_of(student, site, tmp_path)) == {RECORD, *backups[1:]}


def test_a_drop_save_as_and_deleting_a_folder_or_the_record_keep_backups(site, tmp_path):
    notes = tmp_path / "données"
    notes.mkdir()
    with site.visit("drops") as student:
        follow(student, "01 · Counting")
        for name in "a.txt", "b":
            (notes / name).write_text("first")
        drop(student, notes)
        expect(listed(student, "données")).to_be_visible()
        listed(student, "données").dblclick()
        expect(student.page.locator(".jp-DirListing-itemText")).to_have_text(["a.txt", "b"])
        (notes / "b").write_text("second")
        drop(student, notes / "b")
        press(student, "Overwrite")
        dismiss(student, f"The earlier données/b is now {backup_of('données/b')}.")
        student.page.locator(".jp-BreadCrumbs-home").click()
        rename(student, "mine.ipynb", "données")
        expect(student.page.locator(".jp-Dialog")).to_contain_text("is the name of a folder")
        student.page.keyboard.press("Escape")
        delete(student, "données")
        dismiss(student, "The 2 earlier files of données are now in backups/données/.")

        rename(student, "mine.ipynb", "kept.ipynb")
        dismiss(student, "will open a fresh mine.ipynb. Your work is in kept.ipynb.")
        expect(student.page.locator(".jp-DirListing-item.jp-mod-selected")).to_contain_text("kept")
        delete(student, RECORD)
        dismiss(student, f"The earlier {RECORD} is now {backup_of(RECORD)}.")

        # The lesson is open in this tab, and another tab saves over it.
        type_in(student, "def total_mines", "# precious")
        other = new_tab(student, site.url)
        follow(other, "Mine")
        other.menu("File", "Save Notebook As…")
        other.page.locator(".jp-Dialog input").fill(LESSON_01)
        press(other, "Save")
        press(other, "Overwrite")
        dismiss(other, f"The earlier {LESSON_01} is now {backup_of(LESSON_01)}.")
        expect(other.tab).to_have_text(LESSON_01)
        expect(student.page.get_by_text(f"Another tab has taken {LESSON_01}")).to_be_visible()
        work = work_of(student, site, tmp_path)

    assert b"# precious" in work[backup_of(LESSON_01)]
    assert b"# precious" not in work[LESSON_01]
    assert work[backup_of("données/a.txt")] == work[backup_of("données/b")] == b"first"
    assert work[backup_of("données/b", 2)] == b"second" and "données/b" not in work
    assert events(work, "start") and not events(work, "fresh")
    earlier = {RECORD: work[backup_of(RECORD)]}
    assert [entry.exercise for entry in events(earlier, "fresh")] == ["notebook:size"]


def test_reverting_and_deleting_everything_at_once_keep_backups(site, tmp_path):
    with site.visit("everything") as student:
        follow(student, "01 · Counting")
        type_in(student, "def total_mines", "# reverted")
        student.menu("File", "Revert Notebook to Checkpoint…")
        press(student, "Revert")
        dismiss(student, f"The earlier {LESSON_01} is now {backup_of(LESSON_01)}.")
        expect(student.cell("def total_mines")).not_to_contain_text("# reverted")
        assert b"# reverted" in work_of(student, site, tmp_path)[backup_of(LESSON_01)]

        type_in(student, "def total_mines", "# deleted")
        (tmp_path / "damaged.ipynb").write_text("half a {")
        upload(student, tmp_path / "damaged.ipynb")
        expect(student.page.locator(".jp-Dialog").first).to_be_visible()
        while student.page.locator(".jp-Dialog").count():  # It cannot be read, and stays open.
            student.page.keyboard.press("Escape")
            student.page.wait_for_timeout(500)
        listed(student, "backups").click()
        listed(student, RECORD).click(modifiers=["Shift"])
        delete(student, LESSON_01)
        expect(toasts(student)).to_contain_text(f"The earlier {RECORD} is now")
        # The lesson goes last, since its Python is stopped first.
        expect(toasts(student)).to_contain_text(f"will open a fresh {LESSON_01}")
        work = work_of(student, site, tmp_path)
    assert b"# deleted" in work[backup_of(LESSON_01)] and LESSON_01 not in work
    assert work[backup_of("damaged.ipynb")] == b"half a {"


def test_a_link_to_an_exercise_runs_past_broken_cells_and_names_them(site, tmp_path):
    with site.visit("broken") as student:
        page = student.page
        follow(student, "01 · Counting")
        student.run('"rows and"', "1 / 0  # <b>mine</b>")
        student.run("def total_mines", ON_BOARD.replace("col):", "col)"))
        page.get_by_role("link", name="Front page").click()
        page.get_by_role("link", name="Read 01 · Counting").click()
        page.get_by_role("link", name="Do all_counts in the notebook").click()
        notice = page.locator(".minetutor-notice")
        expect(notice).to_contain_text(
            "The cell of total_mines has an error (SyntaxError).", timeout=90_000
        )
        expect(notice).to_contain_text("“1 / 0  # <b>mine</b>” has an error (ZeroDivisionError).")
        expect(student.notebook.locator(".jp-Cell.jp-mod-active")).to_be_in_viewport()
        expect(student.run("def all_counts", ALL_COUNTS)).to_contain_text("all_counts: right.")

        # This answer is right too, but it needs the broken cell.
        expect(student.run("def count_around", COUNT_AROUND)).to_contain_text(
            "This cell was skipped: it needs `on_board`"
        )
        notice.get_by_role("button", name="Show that cell").last.click()
        active = student.notebook.locator(".jp-Cell.jp-mod-active")
        expect(active).to_contain_text("def on_board")
        expect(active).to_be_in_viewport()
        student.run("def total_mines", ON_BOARD)
        notice.get_by_role("button", name="Run the cells above again").click()
        expect(notice.get_by_role("button", name="Show that cell")).to_have_count(1)
        expect(student.cell("def count_around")).to_contain_text("count_around: right.")
        notice.get_by_role("button", name="Close").click()
        expect(notice).to_have_count(0)
        attempts = events(work_of(student, site, tmp_path), "attempt")
    verdicts = [(entry.exercise, entry.verdict) for entry in attempts]
    assert verdicts == [("all_counts", "right"), ("count_around", "right")]


@contextmanager
def withholding(path):
    """The server does not have this file for a while."""
    aside = path.rename(path.with_name("withheld"))
    try:
        yield
    finally:
        aside.rename(path)


PARTS_OF_PYTHON = [
    "static/pyodide/pyodide.asm.wasm",
    "wheels/minelib.whl",
    "static/pyodide/pyodide.mjs",
    "static/pyodide/python_stdlib.zip",
]


@pytest.mark.parametrize("part", sampled(PARTS_OF_PYTHON, 4))
def test_without_python_the_notebook_says_so_and_work_is_saved_and_downloaded(site, tmp_path, part):
    began = time.time()
    with site.visit(tmp_path.name, "read/mine.html", timezone_id="Asia/Tokyo") as student:
        page = student.page
        with withholding(site.files / part):
            page.goto(site.url)
            page.get_by_role("link", name="Work on 01 · Counting").click()
            expect(page.locator(".minetutor-notice")).to_contain_text(NO_PYTHON, timeout=90_000)
            student.run("def total_mines", "# é× without Python")
            page.get_by_role("link", name="Front page").click()
            saved = download(page, tmp_path)
            expect(bring(page, saved)).to_contain_text(NO_PYTHON, timeout=60_000)
            page.get_by_role("link", name="Work on 01 · Counting").click()
            expect(page.locator(".minetutor-notice")).to_contain_text(NO_PYTHON, timeout=90_000)
        with page.expect_navigation():
            page.get_by_role("button", name="Try again").click()
        student.wait_for_kernel()
        expect(page.locator(".minetutor-notice")).to_have_count(0)
        expect(student.cell("def total_mines")).to_contain_text("# é× without Python")

    with zipfile.ZipFile(saved) as archive:
        assert "# é× without Python" in archive.read(LESSON_01).decode()
        member = archive.getinfo(LESSON_01)
    kind, size, flags, seconds = struct.unpack("<HHBI", member.extra)
    assert (kind, size, flags) == (0x5455, 5, 1) and began - 1 <= seconds <= time.time()
    in_tokyo = time.gmtime(seconds - seconds % 2 + 9 * 3600)
    assert member.date_time == in_tokyo[:6]
