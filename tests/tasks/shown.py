"""What the notebooks have shown a student by the time that they reach an exercise."""

import ast
import builtins
import keyword
import re
from dataclasses import dataclass, field
from functools import cache

import nbformat

from tests.course.kit import LESSONS, NOTEBOOK_OF
from tests.refresh import NOTEBOOKS

PRIMER = "python-primer.ipynb"
FIRST_TO_NEED_THE_PRIMER = "06"
# The last lesson that each of these says that it needs. The primer is begun from lesson 00.
LAST_LESSON_NEEDED = {
    PRIMER: "00",
    "projects/bot-league.ipynb": "07",
    "projects/honeycomb.ipynb": "05",
    "projects/elsewhere.ipynb": "04",
}

# The course takes loops, lists and functions for granted.
ASSUMED = """
def assumed(items):
    found = []
    for i in range(len(items)):
        if i < 1 or i <= 2 and not i > 3 or i >= 4:
            found.append(items[i] + 1 - 2 * 3 / -4)
        elif i == 5 or i != 6:
            return True
    return found
"""

FENCED = re.compile(r"```python\n(.*?)```", re.DOTALL)
BACKTICKED = re.compile(r"`([^`\n]+)`")
STRING = re.compile(r'"[^"]*"')
NAME = re.compile(r"\b[A-Za-z_]\w*")
CALLED_NAME = re.compile(r"(?<![.\w])([A-Za-z_]\w*)\(")


@dataclass
class Shown:
    """Some kinds of syntax, some names, and those names that a cell of this notebook can use."""

    syntax: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    defined: set[str] = field(default_factory=set)

    def add_code(self, code):
        self.syntax |= syntax_in(code)
        self.names |= names_in(code)

    def add_cells(self, cells):
        for cell in cells:
            if cell.cell_type == "code":
                self.add_code(without_remarks(cell.source))
            else:
                for code in code_in_prose(cell.source):
                    self.add_code(code)


@cache
def cells_of(notebook):
    return nbformat.read(NOTEBOOKS / notebook, 4).cells


def position_of(number):
    """The place in the course of the lesson with this number, such as "04"."""
    return [lesson.notebook.partition("-")[0] for lesson in LESSONS].index(number)


def notebooks_before(notebook):
    """The notebooks that a reader of this one has finished."""
    lessons = [lesson.notebook for lesson in LESSONS]
    if notebook in lessons:
        reached = lessons.index(notebook)
        earlier = lessons[:reached]
    else:
        reached = position_of(LAST_LESSON_NEEDED[notebook])
        earlier = lessons[: reached + 1]
    if reached >= position_of(FIRST_TO_NEED_THE_PRIMER):
        earlier.append(PRIMER)
    return earlier


def cells_up_to(exercise):
    """The cells of an exercise's notebook, as far as its own."""
    cells = cells_of(NOTEBOOK_OF[exercise])
    exercises = [cell.metadata.get("exercise") for cell in cells]
    return cells[: exercises.index(exercise) + 1]


@cache
def shown_in(notebook):
    """All that a whole notebook shows."""
    shown = Shown()
    shown.add_cells(cells_of(notebook))
    return shown


@cache
def shown_before(exercise):
    """All that has been shown when this exercise's own cell has been read."""
    shown = Shown()
    shown.add_code(ASSUMED)
    for notebook in notebooks_before(NOTEBOOK_OF[exercise]):
        shown.syntax |= shown_in(notebook).syntax
        shown.names |= shown_in(notebook).names

    cells = cells_up_to(exercise)
    shown.add_cells(cells)
    shown.defined = shown.names & set(dir(builtins))
    for cell in cells:
        if cell.cell_type == "code":
            shown.defined |= functions_and_imports(cell.source)
    return shown


def without_remarks(code):
    """Code without its comments and docstrings, whose words are not names."""
    return re.sub(r'(?s)""".*?"""', '""', ast.unparse(ast.parse(code)))


def code_in_prose(text):
    """Each block of Python in some Markdown, and each piece in backticks."""
    return FENCED.findall(text) + BACKTICKED.findall(FENCED.sub("", text))


def names_in(code):
    """The names and attributes in some code, which may be only part of a statement."""
    without_strings = STRING.sub("", code.replace("'", '"'))
    return {name for name in NAME.findall(without_strings) if not keyword.iskeyword(name)}


def called_in(code):
    """The functions that some code calls by their bare names."""
    return set(CALLED_NAME.findall(code))


def functions_and_imports(code):
    """The names that some code defines at its top level with `def`, `import` or `yours`.

    A constant counts too, but no other variable, since an answer should not lean on one.
    """
    names = set()
    for statement in ast.parse(code).body:
        if isinstance(statement, ast.FunctionDef):
            names.add(statement.name)
        elif isinstance(statement, ast.Import | ast.ImportFrom):
            names |= {alias.asname or alias.name for alias in statement.names}
        elif isinstance(statement, ast.Assign) and "= yours(" in ast.unparse(statement):
            names |= variables_in(ast.unparse(statement))
        elif isinstance(statement, ast.Assign):
            names |= {name for name in variables_in(ast.unparse(statement)) if name.isupper()}
    return names


def variables_in(code):
    """The functions, parameters and variables of some code."""
    names = set()
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.FunctionDef):
            names.add(node.name)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


def syntax_in(code):
    """The kinds of syntax in some code, which may be the start of a block or the end of a test."""
    for whole in code, f"{code} ...", f"x {code}":
        try:
            tree = ast.parse(whole)
        except SyntaxError:
            continue
        return {kind for node in ast.walk(tree) for kind in kinds_of(node)}
    return set()


def kinds_of(node):
    """A node's type, and any special form that it has."""
    yield type(node).__name__
    match node:
        case ast.Compare(ops=[_, _, *_]):
            yield "chained comparison"
        case ast.Tuple(ctx=ast.Store()):
            yield "unpacking"
        case ast.For(orelse=[_, *_]) | ast.While(orelse=[_, *_]):
            yield "else after a loop"
        case ast.Slice(step=ast.expr()):
            yield "slice with a step"
        case ast.arguments(defaults=[_, *_]):
            yield "default argument"
