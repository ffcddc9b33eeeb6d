"""Working out what a marker's decision is given for: some work, a question or test, and points.

Instructors' ledgers hold these fingerprints. A change to what goes into one sets their marks
aside, unless `migrations` allows for it.
"""

import ast
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from minetutor.grading import cells
from minetutor.grading.cells import Cell, Notebook, name_of, task_of
from minetutor.grading.decisions import Basis
from minetutor.grading.fingerprints import digest
from minetutor.grading.marks.wording import wording_of
from minetutor.grading.places import in_same_task, place_of
from minetutor.grading.submission import version_of

COMMENT = re.compile(r"(?m)(^|\s)#.*")


def bases(
    name: str,
    notebook: Notebook,
    paper: list[Cell],
    folder: Path,
    autos: Mapping[str, float | None],
    enclosed: list[Path],
) -> dict[str, Basis]:
    """By place, the basis of each cell of a student's notebook that can have a mark or a comment.

    `folder` has the student's modules, `autos` the points that each test gave, and `enclosed`
    the files that may be part of an essay.
    """
    filled_in = {name_of(cell): cell for cell in notebook.cells}
    points = {place_of(name, name_of(cell)): cells.points_of(cell) for cell in paper}
    marked = [cell for cell in paper if is_marked(cell)]
    tasks = {task_of(name_of(cell)) for cell in marked}
    code = {task: code_of(task, notebook, folder) for task in tasks}

    found = {}
    for cell in marked:
        place = place_of(name, name_of(cell))
        work = code[task_of(name_of(cell))]
        if cells.is_test(cell):
            found[place] = Basis(work, points[place], autos.get(place), fingerprint_of_test(cell))
        elif cells.is_answer(cell) and not cells.is_graded(cell):
            # Its comment speaks for the task's tests.
            tests = [other for other in points if in_same_task(other, place)]
            most = sum(points[test] for test in tests)
            auto = sum(autos.get(test) or 0 for test in tests)
            found[place] = Basis(work, most, auto)
        else:
            work = work_to_read(cell, filled_in, work, enclosed)
            found[place] = Basis(work, points[place], question=asked_for(cell, paper))
    return found


def is_marked(cell: Cell) -> bool:
    """Whether the gradebook has a box for a cell."""
    return cells.is_graded(cell) or cells.is_solution(cell) or bool(cells.role(cell).get("task"))


def work_to_read(cell: Cell, filled_in: dict[str, Cell], code: str, enclosed: list[Path]) -> str:
    """Fingerprints of the essay or code that a marker reads and, after a +, of an essay's files."""
    if not cells.is_essay(cell):
        return f"{code}+{digest([])}"
    essay = filled_in[name_of(cell)]
    text = digest(essay.source.split(), essay.get("attachments", {}))
    files = digest([version_of(path) for path in enclosed])
    return f"{text}+{files}"


# Code


class Essentials(ast.NodeTransformer):
    """Takes out what does not change how code works: docstrings, annotations, imports, printing."""

    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        is_print = isinstance(node.value, ast.Call) and ast.unparse(node.value.func) == "print"
        if is_print or isinstance(node.value, ast.Constant):
            return None
        return node

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.Assign | None:
        if node.value is None:
            return None
        return ast.Assign([node.target], node.value, lineno=0)

    def drop(self, node: ast.AST) -> None:
        return None

    visit_Import = visit_ImportFrom = visit_Pass = drop


def essentials_of(source: str) -> ast.Module:
    """The code that can be read in a cell, with only its essentials."""
    module: ast.Module = Essentials().visit(ast.parse(cells.readable(source).code))
    return module


def fingerprint_of_test(test: Cell) -> str:
    """A fingerprint of a test's code."""
    return digest(ast.unparse(essentials_of(test.source)))


class Piece(NamedTuple):
    """A statement, or the whole of a cell that cannot be read."""

    defines: list[str]
    code: str  # without comments, docstrings, printing or layout


def pieces_of(source: str) -> list[Piece]:
    """The substance of a cell or a module, without its assertions."""
    try:
        if cells.is_python(source):
            return [
                Piece(cells.names_bound(statement), ast.unparse(statement))
                for statement in essentials_of(source).body
                if not isinstance(statement, ast.Assert)
            ]
    except RecursionError:
        pass
    functions = re.findall(r"def (\w+)", source)
    words = COMMENT.sub("", source).split()
    return [Piece(functions, " ".join(words))]


def code_of(task: str, notebook: Notebook, folder: Path) -> str:
    """A fingerprint of a task's code, with the helpers that it has in other cells and files."""
    own_cells = cells.students_code(notebook)
    pieces = []
    of_task = set()
    for cell in own_cells:
        for piece in pieces_of(cell.source):
            pieces.append(piece)
            if task_of(name_of(cell)) == task or task in piece.defines:
                of_task.add(piece.code)

    everything = [piece.code for piece in pieces]
    used = with_helpers(of_task, pieces) if of_task else set(everything)
    trial_call = f"{task}("
    answer = [code for code in everything if code in used and not code.startswith(trial_call)]

    modules = []
    for path in sorted(folder.glob("*.py")):
        if path.stem in cells.words_in(own_cells):
            modules.append(pieces_of(path.read_text("utf-8", "replace")))
    return digest(answer, modules)


def with_helpers(code: set[str], pieces: list[Piece]) -> set[str]:
    """Some pieces of code, with each piece that defines a word in them, and so on."""
    while True:
        words = set(re.findall(r"\w+", " ".join(code)))
        helpers = {piece.code for piece in pieces if words.intersection(piece.defines)}
        if helpers <= code:
            return code
        code = code | helpers


# Questions


def question_for(cell: Cell, paper: list[Cell]) -> list[Cell]:
    """The text cells just above an answer. One of nbgrader's "task" cells is its own question."""
    names = [name_of(other) for other in paper]
    end = names.index(name_of(cell))
    if not cells.is_solution(cell):
        end += 1
    start = end
    while start > 0 and is_instructors_text(paper[start - 1]):
        start -= 1
    return paper[start:end]


def is_instructors_text(cell: Cell) -> bool:
    return cell.cell_type != "code" and not cells.is_solution(cell)


def asked_for(cell: Cell, paper: list[Cell]) -> str:
    """The wording of an answer's question and, on a second line, a fingerprint of its pictures."""
    question = question_for(cell, paper)
    text = " ".join(part.source for part in question)
    pictures = [part["attachments"] for part in question if part.get("attachments")]
    return f"{wording_of(text)}\n{digest(pictures)}"
