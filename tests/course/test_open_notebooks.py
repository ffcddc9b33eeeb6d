"""Which notebooks are open, with real kernels that are set up as each editor does it."""

import json
import os
from contextlib import contextmanager

import pytest
from jupyter_client import KernelManager

from minetutor.course import notebook_files
from minetutor.course.opening import open_notebooks
from minetutor.student.kernel_note import note_path

pytestmark = pytest.mark.slow


@pytest.fixture
def lesson(course_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))
    return course_folder / "01-counting.ipynb"


@contextmanager
def kernel(**variables):
    """Yields a kernel's manager, and a function that runs a cell in it."""
    manager = KernelManager()
    manager.start_kernel(env=os.environ | variables)
    client = manager.client()
    client.start_channels()

    def run(code):
        assert client.execute_interactive(code, timeout=60)["content"]["status"] == "ok"

    try:
        client.wait_for_ready(60)
        yield manager, run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def open_in(folder):
    return {path for path in open_notebooks() if path.is_relative_to(folder)}


def test_an_update_waits_for_a_notebook_that_is_open_in_vs_code(lesson, minelib):
    old = notebook_files.read(lesson.read_bytes())
    old["cells"][0]["source"] += " A slip."
    lesson.write_bytes(notebook_files.as_bytes(notebook_files.students_copy(old)))
    files = set(lesson.parent.rglob("*"))

    with kernel() as (manager, run):
        run(f"__vsc_ipynb_file__ = {str(lesson)!r}")  # VS Code runs this when a kernel starts.
        run("%cd ..")
        run("from minetutor import check")
        assert set(lesson.parent.rglob("*")) == files  # There is nothing to be synced.
        assert "01-counting.ipynb is open" in minelib("update")
        assert "A slip." in lesson.read_text("utf-8")
        left_behind = note_path(manager.provisioner.pid)

    assert left_behind.exists()  # The kernel was killed.
    minelib("update")
    assert "A slip." not in lesson.read_text("utf-8")


def test_a_servers_kernel_is_known_before_any_import_and_after_a_rename(lesson):
    folder = lesson.parent
    with kernel(JPY_SESSION_NAME=str(lesson)) as (manager, run):
        note = note_path(manager.provisioner.pid)
        note.parent.mkdir(exist_ok=True)
        earlier = {"notebook": str(folder / "00-play.ipynb"), "inode": 1, "arguments": ["-f", "x"]}
        for stale in json.dumps(earlier), "", "[]":  # from a process that had the same id
            note.write_text(stale)
            assert open_in(folder) == {lesson}

        run("import minetutor")
        assert open_in(folder) == {lesson}
        renamed = lesson.rename(folder / "projects" / "mine.ipynb")
        lesson.write_text("a fresh copy")
        assert open_in(folder) == {renamed}
    assert open_in(folder) == set()


def test_the_kit_is_imported_even_if_no_note_can_be_written(lesson):
    with kernel(JPY_SESSION_NAME=str(lesson), JUPYTER_RUNTIME_DIR=str(lesson)) as (_, run):
        run("import minetutor")
        assert open_in(lesson.parent) == {lesson}
