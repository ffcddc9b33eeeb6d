"""Run All works, whatever a reader has written in the exercises or been told to change."""

import re

import nbformat
import pytest

from tests.course.kit import COURSE
from tests.refresh import NOTEBOOKS, run

PROJECTS = [part.notebook for part in COURSE if part.kind == "projects"]
SENTENCE_END = re.compile(r"(?<=[.?!])\s+")
SWAP = re.compile(r"(?i)\b(in place of|instead of|replace|swap)\b[^`]*`[^`]+`.*\b(above|earlier)\b")


def swaps_in(text):
    """The sentences that tell a reader to replace some code in an earlier cell."""
    return [sentence for sentence in SENTENCE_END.split(text) if SWAP.search(sentence)]


def test_a_swap_in_an_earlier_cell_is_noticed():
    instruction = "Then put it in place of `our_step` above."
    assert swaps_in(f"Write `life_step(world)`. {instruction}") == [instruction]


@pytest.mark.parametrize("part", COURSE, ids=lambda part: part.notebook)
def test_no_reader_is_told_to_put_an_answer_in_an_earlier_cell(part):
    """It would not be defined there after a restart. `yours` is for that."""
    cells = nbformat.read(NOTEBOOKS / part.notebook, 4).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert swaps_in(prose) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", PROJECTS)
def test_a_project_runs_to_its_end_with_answers_that_spoil_their_input_and_crash(name, tmp_path):
    notebook = nbformat.read(NOTEBOOKS / name, 4)
    exercises = [cell for cell in notebook.cells if "exercise" in cell.metadata]
    for cell in exercises:
        exercise = cell.metadata.exercise
        answer = f"def {exercise}(first, *others):\n    first.clear()\n    return 1 / 0"
        cell.source = f"{answer}\n\n\ncheck({exercise!r}, {exercise})"
    run(notebook, tmp_path)
    assert all(": crashed." in str(cell.outputs) for cell in exercises)
