"""Each edit is dated in the cell's metadata, and nothing else is."""

import json
import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def dated_cells(student, path):
    """Save, and return each dated cell's source with its date."""
    student.save()
    content = path.read_bytes()
    if not content.rstrip().endswith(b"}"):  # An automatic save is writing it.
        student.page.wait_for_timeout(2000)
        content = path.read_bytes()
    cells = json.loads(content)["cells"]
    return {
        "".join(cell["source"]): cell["metadata"]["edited"]
        for cell in cells
        if "edited" in cell["metadata"]
    }


def test_typing_undo_and_redo_are_dated_but_running_and_loading_are_not(day, tmp_path):
    lesson = tmp_path / "my-course" / "00-play.ipynb"
    with day() as student:
        page = student.page
        student.run("play(game)")
        student.board("play(game)").cell(4, 4).click()
        assert dated_cells(student, lesson) == {}

        editor = student.cell("play(game)").locator(".cm-content")
        editor.click()
        page.keyboard.press("ControlOrMeta+End")
        page.keyboard.insert_text("  # mine")
        [(typed, first)] = dated_cells(student, lesson).items()
        assert typed.endswith("  # mine") and first["text"] == typed
        assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", first["time"])

        editor.click()
        page.keyboard.press("ControlOrMeta+z")
        expect(editor).not_to_contain_text("# mine")
        [(undone, second)] = dated_cells(student, lesson).items()
        assert second["text"] == undone == typed.removesuffix("  # mine")

        editor.click()
        page.keyboard.press("ControlOrMeta+Shift+z")
        expect(editor).to_contain_text("# mine")
        redone = dated_cells(student, lesson)
        assert redone[typed]["text"] == typed
        assert first["time"] < second["time"] < redone[typed]["time"]

        with page.expect_response(re.compile("00-play.ipynb.*content=1")):
            student.menu("File", "Reload Notebook from Disk")
        assert dated_cells(student, lesson) == redone
        page.reload()
        student.wait_for_kernel()
        assert dated_cells(student, lesson) == redone
        # Only a trusted notebook shows a live board.
        expect(student.board("play(game)").status).to_have_text("23 clear cells to go.")

        own = lesson.with_name("own.ipynb")
        own.write_text(lesson.read_text("utf-8").replace('"minelib": {', '"other": {'), "utf-8")
        page.get_by_role("button", name="Refresh the file browser").click()
        student.open("own.ipynb")
        student.notebook.locator(".jp-CodeCell .cm-content").nth(1).click()
        page.keyboard.type("x")
        assert dated_cells(student, own) == redone
