"""A student who did every exercise in a course folder of version 3, and checked each."""

import ast
import copy
import json
import os
from unittest import mock

import nbformat
from nbformat.v4 import new_code_cell

from tests.course.student import position, read
from tests.course.test_migrations import start_with
from tests.refresh import run
from tests.student.kernel import run_cells

MODEL_ANSWERS = """
import json
from minetutor.checking.model_answer import model_code
from minetutor.student.catalog import find
from minetutor.student.outline import kit_outline
parts = kit_outline().parts
print(json.dumps({name: model_code(find(name, None)) for part in parts for name in part.exercises}))
"""

# A model answer brings its own helpers. These lean on the old lesson, as a student's do.
OWN_ANSWERS = {
    "count_around": """def count_around(B, row, col):
    sides = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    return [B[r][c] for r, c in sides if on_board(B, r, c)].count("m")""",
    "all_counts": """def all_counts(B):
    return [[mines_near(B, r, c) for c in range(len(B[0]))] for r in range(len(B))]""",
    "count_cardinal": """def count_cardinal(B):
    return [
        ["m" if B[r][c] == "m" else mines_near(B, r, c) for c in range(len(B[0]))]
        for r in range(len(B))
    ]""",
    "remove_mine": """def remove_mine(grid, row, col):
    B = [["m" if number == 9 else "_" for number in line] for line in grid]
    B[row][col] = "_"
    return count_from_cells(B, EIGHT)""",
    "shuffle_mines": """def shuffle_mines(rows, cols, mines, rng):
    picks = [rng.randrange(i, rows * cols) for i in range(mines)]
    deck = swap_cards(list(range(rows * cols)), picks)
    return [divmod(card, cols) for card in deck[:mines]]""",
    "make_field": """from minelib import count_mines

def make_field(rows, cols, mines, rng):
    return Board((rows, cols), retry(rows, cols, mines, rng)).numbers()""",
}

# Below each of these exercises, the student added a cell.
OWN_CELLS = {
    "total_mines": 'hint("total_mines")',
    "shuffle_mines": 'print("placed:", len(naive(16, 30, 1, Random(1))))',
    "place_mines": "figures.race(10, 10, 99)",
    "recursive_reveal": "print(game.status, len(game.revealed))",
}

# In each of these notebooks, the student changed one text to another in a cell of the lesson's.
EDITS = {
    "03-placement.ipynb": (
        "place_naive(16, 30, 99, Random(1))",
        "place_naive(16, 30, 9, Random(1))",
    ),
    "04-cascade.ipynb": ("longest_frontiers(100)", "longest_frontiers(10)"),
    "projects/elsewhere.ipynb": ("100, our_step)", "100, life_step)"),  # as it told them to
}


def notebooks_in(folder):
    paths = [*sorted(folder.glob("*.ipynb")), *sorted(folder.glob("projects/*.ipynb"))]
    return [path.relative_to(folder).as_posix() for path in paths]


def verdicts_in(notebook):
    """The first words of the verdict below each exercise, such as "right"."""
    verdicts = {}
    for cell in notebook.cells:
        if "exercise" in cell.metadata:
            texts = [output.get("data", {}).get("text/plain", "") for output in cell.outputs]
            start = f"{cell.metadata.exercise}: "
            verdict = next((text for text in texts if text.startswith(start)), "")
            verdicts[cell.metadata.exercise] = verdict.removeprefix(start).partition(".")[0]
    return verdicts


def do_the_course(kit, folder, names=None):
    """Make the folder, and do these notebooks or else all. Returns each exercise's cell."""
    start_with(kit, "minetutor.cli", folder)
    answers = {}
    with mock.patch.dict(os.environ, PYTHONPATH=str(kit)):
        code = json.loads(run_cells(folder, MODEL_ANSWERS)) | OWN_ANSWERS
        for name in names or notebooks_in(folder):
            notebook = read(folder / name)
            answers |= answer_all(notebook, code)
            verdicts = verdicts_in(run(without_experiments(notebook), (folder / name).parent))
            assert set(verdicts.values()) <= {"right"}, verdicts
            if name in EDITS:
                [cell] = [cell for cell in notebook.cells if EDITS[name][0] in cell.source]
                cell.source = cell.source.replace(*EDITS[name])
            nbformat.write(notebook, folder / name)
    return answers


def answer_all(notebook, code):
    answers = {}
    for cell in list(notebook.cells):
        name = cell.metadata.get("exercise")
        if name:
            cell.source = f'{code[name].strip()}\n\n\ncheck("{name}", {name})  # mine'
            answers[name] = cell.source
        if name in OWN_CELLS:
            notebook.cells.insert(position(notebook, name) + 1, new_code_cell(OWN_CELLS[name]))
    return answers


def without_experiments(notebook):
    """A copy with only the exercises, imports and functions, which is much quicker to run."""
    notebook = copy.deepcopy(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "code" and "exercise" not in cell.metadata:
            kinds = ast.Import | ast.ImportFrom | ast.FunctionDef
            kept = [node for node in ast.parse(cell.source).body if isinstance(node, kinds)]
            cell.source = "\n".join(map(ast.unparse, kept))
    return notebook
