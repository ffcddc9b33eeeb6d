"""A model answer, its hints and its reasoning use only what the student has been shown."""

import ast

import pytest

from minetutor.checking.model_answer import model_code
from tests.course.kit import COURSE, exercises_of
from tests.tasks import shown

LONGEST_LINE = 60  # characters, without the indent
DEEPEST_CALLS = 2  # one inside another, not counting `len`

each_exercise = pytest.mark.parametrize(
    "exercise", exercises_of(*COURSE), ids=lambda exercise: exercise.name
)


@each_exercise
def test_a_model_answer_has_only_syntax_that_has_been_shown(exercise):
    known = shown.shown_before(exercise.name)
    assert shown.syntax_in(model_code(exercise)) - known.syntax == set()


@each_exercise
def test_a_model_answer_has_only_names_that_its_notebook_has(exercise):
    known = shown.shown_before(exercise.name)
    code = model_code(exercise)
    used = set()
    attributes = set()
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Name):
            used.add(node.id)
        elif isinstance(node, ast.Attribute):
            attributes.add(node.attr)
    assert used - shown.variables_in(code) - known.defined == set()
    assert attributes - known.names == set()


@each_exercise
def test_a_model_answer_has_one_short_step_on_each_line(exercise):
    """A line that the notebook itself has shown is allowed as it is."""
    notebook_lines = set()
    for cell in shown.cells_up_to(exercise.name):
        notebook_lines |= {line.strip() for line in cell.source.splitlines()}

    code = model_code(exercise)
    lines = [line.strip() for line in code.splitlines()]
    faults = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.stmt) and not isinstance(node, ast.Import | ast.ImportFrom):
            line = lines[node.lineno - 1]
            if line not in notebook_lines and (len(line) > LONGEST_LINE or is_packed(node)):
                faults.append(line)
    assert faults == []
    assert "#" not in code and ";" not in code


def is_packed(statement):
    """Whether a statement, without its block, spans lines or does several things."""
    match statement:
        case ast.Assign(value=ast.Tuple(), targets=[ast.Tuple()]):
            return True
        case ast.If(body=[first, *_]) | ast.For(body=[first, *_]) | ast.While(body=[first, *_]):
            if first.lineno != statement.lineno + 1:
                return True
    parts = [part for part in ast.iter_child_nodes(statement) if isinstance(part, ast.expr)]
    spans_lines = any(part.end_lineno != statement.lineno for part in parts)
    return spans_lines or any(depth_of_calls(part) > DEEPEST_CALLS for part in parts)


def depth_of_calls(node):
    deepest = max(map(depth_of_calls, ast.iter_child_nodes(node)), default=0)
    if isinstance(node, ast.Call) and ast.unparse(node.func) != "len":
        return deepest + 1
    return deepest


@each_exercise
def test_hints_and_reasoning_have_only_python_that_has_been_shown(exercise):
    known = shown.shown_before(exercise.name)
    own_variables = shown.variables_in(model_code(exercise))
    for text in [*exercise.hints, exercise.reasoning]:
        for code in shown.code_in_prose(text):
            assert shown.syntax_in(code) - known.syntax == set(), code
            assert shown.names_in(code) - known.names - own_variables == set(), code
            assert shown.called_in(code) - known.defined - own_variables == set(), code
