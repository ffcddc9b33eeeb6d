"""A student who types in a course folder's notebooks, runs cells, and saves or does not."""

import os
import time
from unittest import mock

import nbformat

from minetutor.course.notebook_files import exercise_in
from tests.student.kernel import run_cells

COUNTING = "01-counting.ipynb"


def answer(body, name="total_mines"):
    return f'def {name}(B):\n    return {body}\n\n\ncheck("{name}", {name})'


RIGHT = answer('sum(row.count("m") for row in B)  # é×')
ALSO_RIGHT = answer('str(B).count("m")')
WRONG = answer("0")


def read(path):
    return nbformat.read(path, as_version=4)


def texts(path):
    return [cell.source for cell in read(path).cells]


def position(notebook, exercise):
    return [exercise_in(cell) for cell in notebook.cells].index(exercise)


def cell_for(path, exercise="total_mines"):
    notebook = read(path)
    return notebook.cells[position(notebook, exercise)].source


def save(notebook, path):
    nbformat.write(notebook, path)
    now = time.time()  # A file's own clock can be a little behind the record's.
    os.utime(path, (now, now))


def type_in(path, text, exercise="total_mines", above=None, below=None):
    """Save this text in an exercise's cell, with any cells of the student's own beside it."""
    notebook = read(path)
    at = position(notebook, exercise)
    notebook.cells[at].source = text
    if below:
        notebook.cells.insert(at + 1, nbformat.v4.new_markdown_cell(below))
    if above:
        notebook.cells.insert(at, nbformat.v4.new_code_cell(above))
    save(notebook, path)


def add_note(path, text="A note."):
    notebook = read(path)
    notebook.cells.append(nbformat.v4.new_markdown_cell(text))
    save(notebook, path)


def run(path, *cells, kit=None):
    """Run cells in a notebook's kernel, with today's kit or a released one."""
    environment = {"JPY_SESSION_NAME": str(path)} | ({"PYTHONPATH": str(kit)} if kit else {})
    with mock.patch.dict(os.environ, environment):
        return run_cells(path.parent, *cells)


def work_on(path, text, exercise="total_mines", kit=None, **beside):
    """Type an answer, run it and save it."""
    said = run(path, text, kit=kit)
    type_in(path, text, exercise, **beside)
    return said
