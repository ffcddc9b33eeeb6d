"""The hidden tests themselves, run without a kernel: what passes, and what a failure is called."""

from pathlib import Path

import nbformat
import pytest

from minetutor import coursework
from tests.grading.course import ASSIGNMENTS
from tests.support import ROOT
from tests.tasks.answers import but, run_cell

RIGHT_ANSWERS = sorted(Path(__file__).with_name("right_answers").glob("*.py"))
CELLS = [
    cell
    for name in ASSIGNMENTS
    for cell in nbformat.read(
        ROOT / "notebooks" / "coursework" / "source" / name / f"{name}.ipynb", 4
    ).cells
    if cell.cell_type == "code"
]
MODELS = {
    cell.id.removesuffix("-answer"): cell.source for cell in CELLS if cell.id.endswith("-answer")
}


def namespace(*sources):
    space = {}
    for source in [*(cell.source for cell in CELLS if cell.id == "setup"), *sources]:
        run_cell(source, space)
    return space


@pytest.fixture
def failures(monkeypatch):
    """A function that gives the verdict of each hidden test that an answer fails."""

    def run(task, code):
        space = namespace(
            MODELS[task], *(cell.source for cell in CELLS if cell.id == f"{task}-check")
        )
        monkeypatch.setattr(coursework, "models", {task: space[task]})
        monkeypatch.setattr(coursework, "answers", {task: namespace(code)[task]})
        tests = [
            cell for cell in CELLS if cell.id.startswith(task) and cell.metadata.nbgrader.grade
        ]
        assert len(tests) >= 2
        for test in tests:
            try:
                exec(test.source, space)
            except AssertionError as error:
                yield error.args[0]

    return run


@pytest.mark.slow
@pytest.mark.parametrize("path", RIGHT_ANSWERS, ids=lambda path: path.stem)
def test_right_answers_in_other_styles_pass(failures, path):
    assert [
        verdict for task in MODELS for verdict in failures(task, path.read_text(encoding="utf-8"))
    ] == []


WITHIN = """
def count_within(B, reach):
    def near(row, col):
        steps = range(-reach, reach + 1)
        cells = [(row + dr, col + dc) for dr in steps for dc in steps]
        return [B[r][c] for r, c in cells if 0 <= r < len(B) and 0 <= c < len(B[0])].count("m")
    return [["m" if B[r][c] == "m" else near(r, c) for c in range(len(B[0]))] for r in range(len(B))]
"""
RECURSIVE = """
def ripples(grid, row, col):
    found = {}
    def visit(cell, number):
        if number < found.get(cell, 10**6):
            found[cell] = number
            for other in neighbors(cell, (len(grid), len(grid[0]))) if grid[cell[0]][cell[1]] == 0 else []:
                visit(other, number + 1)
    visit((row, col), 0)
    return found
"""
PICKS = """
def place_per_row(cols, counts, rng):
    return {(row, rng.randrange(cols)) for row, count in enumerate(counts) for _ in range(count)}
"""
RETRY = """
def place_per_row(cols, counts, rng):
    layout = set()
    for row, count in enumerate(counts):
        while sum(r == row for r, _ in layout) < count:
            layout.add((row, rng.randint(0, cols)))
    return layout
"""
MISTAKES = [
    ("wraps", "count_within", but(WITHIN, "0 <= r < len(B) and 0 <= c <", "-len(B) <= r < len(B) and -len(B[0]) <= c <")),
    ("wraps", "count_within", but(MODELS["count_within"], "max(0, row - reach)", "row - reach")),
    ("off_by_one", "count_within", but(WITHIN, "0 <= r <", "0 < r <")),
    ("bound_missing", "count_within", but(WITHIN, "r < len(B)", "r <= len(B)")),
    ("argument_unused", "count_within", but(WITHIN, "-reach, reach + 1", "-1, 2")),
    ("mine_marker", "count_within", but(WITHIN, '[["m" if', "[[9 if")),
    ("swapped", "count_within", but(WITHIN, "c < len(B[0])]", "c < min(len(B), len(B[0])) and r < len(B[0])]")),
    ("rows_aliased", "count_wrapped", but(MODELS["count_wrapped"], "[[9] * cols for _ in range(rows)]", "[[9] * cols] * rows")),
    ("direction_missing", "count_wrapped", but(MODELS["count_wrapped"], "in EIGHT", "in EIGHT[1:]")),
    ("ordinary_numbers", "count_wrapped", "def count_wrapped(B):\n    return Board.parse(B).numbers()"),
    ("prints", "count_bricks", but(MODELS["count_bricks"], "return result", "print(result)")),
    ("stack_for_queue", "shortest_walk", but(MODELS["shortest_walk"], "pop(0)", "pop()")),
    ("start_counted", "shortest_walk", but(MODELS["shortest_walk"], "{start: 0}", "{start: 1}")),
    ("start_counted", "ripples", but(MODELS["ripples"], "col): 0}", "col): 1}")),
    ("four_way", "ripples", but(MODELS["ripples"], "(r, c), shape)", "(r, c), shape, CARDINAL)")),
    ("no_rim", "ripples", but(MODELS["ripples"], "not in found:", "not in found and grid[neighbor[0]][neighbor[1]] == 0:")),
    ("queued_again", "ripples", but(MODELS["ripples"], "neighbor not in found", "True")),
    ("too_deep", "ripples", RECURSIVE),
    ("never_wraps", "reveal_wrapped", "def reveal_wrapped(grid, row, col):\n    return cascade(grid, row, col)"),
    ("four_way", "reveal_wrapped", but(MODELS["reveal_wrapped"], "in EIGHT", "in CARDINAL")),
    ("through_numbers", "reveal_wrapped", but(MODELS["reveal_wrapped"], "== 0", "!= 9")),
    ("duplicates", "place_per_row", PICKS),
    ("inclusive_end", "place_per_row", RETRY),
    ("rng_ignored", "place_per_row", "import random\n" + but(MODELS["place_per_row"], "rng.sample", "random.sample")),
    ("unfair", "place_per_row", but(RETRY, "rng.randint(0, cols)", "rng.randint(0, cols) % cols")),
    ("input_overwritten", "place_avoiding", but(MODELS["place_avoiding"], "    return", "    forbidden.add((9, 9))\n    return")),
    ("no_return", "count_bricks", but(MODELS["count_bricks"], "return result", "pass")),
    ("wrong_cell", "count_bricks", but(MODELS["count_bricks"], "1 if row % 2 else -1", "-1 if row % 2 else 1")),
    ("wrong_line", "best_click", but(MODELS["best_click"], "size > most", "size >= most > 0 or size > most")),
]  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "task", "code"), MISTAKES, ids=[f"{task}-{name}" for name, task, _ in MISTAKES]
)
def test_a_mistake_is_named_as_in_the_lessons(failures, name, task, code):
    assert next(failures(task, code)).mistake == name


@pytest.mark.slow
def test_a_slow_way_that_is_right_passes(failures):
    rescans = but(
        MODELS["ripples"],
        "        if grid",
        "        for _ in found:\n            pass\n        if grid",
    )
    assert list(failures("ripples", rescans)) == []


def test_a_name_with_no_model_answer_is_refused():
    with pytest.raises(ValueError, match="no model answer called 'riples'"):
        coursework.assess("riples", [1])


def test_a_result_is_shown_as_it_was_returned(failures):
    keeps = "found = []\ndef wrong_number(grid):\n    found.append((0, 0))\n    return found"
    assert next(failures("wrong_number", keeps)).details == "Expected: (1, 1)\nYours:    [(0, 0)]"
    assert next(
        failures("wrong_number", "def wrong_number(grid):\n    return 0, len(grid)")
    ).details.endswith("(0, 3)")
