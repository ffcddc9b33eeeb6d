"""A page of the ledger holds records in memory, and lists in its file."""

import json

import pytest

from minetutor.grading.ledger import Collected, Graded
from tests.grading.lms import CANVAS, MOODLE, rows_of

BASIS = ["5d41402abc4b+7d793037a076", 4.0, None, None, "why\n4f53cda18c2b"]
ENTRY = {
    "basis": {"counting/written": BASIS},
    "kept": {"counting/written": [[BASIS, [2.5, None, "Good."]]]},
    "set_aside": {"counting/written": ["written had 2.5 before the work changed", ""]},
    "same_basis": {"counting/written": [BASIS]},
    "before_rewording": {"counting/written": [BASIS]},
}
COLLECTED = {
    "sheet": rows_of(MOODLE),
    "files": {"zli": {"work.ipynb": ["5d41402abc4b", "Work.ipynb"]}},
    "groups": {"zli": ["Group A", "Group_A", "7"]},
    "withheld": {"zli": ["held", "the latest zip does not have their work"]},
}


def page_with(kind, fields, folder):
    path = folder / "page.json"
    path.write_text(json.dumps({"version": 1} | fields))
    return kind.read(path)


@pytest.mark.parametrize(("kind", "fields"), [(Graded, ENTRY), (Collected, COLLECTED)])
def test_a_page_is_saved_as_it_was_stored(tmp_path, kind, fields):
    page = page_with(kind, fields, tmp_path)
    page.save()
    saved = json.loads(page.path.read_text())
    assert {name: saved[name] for name in fields} == fields


def test_a_damaged_field_costs_no_other(tmp_path):
    entry = page_with(Graded, ENTRY | {"basis": {"counting/written": 3}}, tmp_path)
    assert entry.basis == {}
    assert entry.kept["counting/written"][0].decision.mark == 2.5


@pytest.mark.parametrize(("text", "system"), [(MOODLE, "Moodle"), (CANVAS, "Canvas")])
def test_stored_rows_become_a_sheet_once(tmp_path, text, system):
    collected = page_with(Collected, {"sheet": rows_of(text)}, tmp_path)
    assert collected.lms_sheet is collected.lms_sheet
    assert collected.lms_sheet.system == system
    collected.save()
    assert "lms_sheet" not in json.loads(collected.path.read_text())
