"""A wrong answer loses at least a point, whether it is a wrong idea or a small change to the model answer.

The wrong algorithms were written by a language model, and are no student's.
"""

# ruff: noqa: F811
# (The fixture `failures` is imported, and then named as an argument.)

import ast
from collections import Counter
from functools import cache
from itertools import combinations, product
from pathlib import Path
from random import Random

import pytest
from scipy.stats import chisquare

from minelib import EIGHT, Board
from minetutor import coursework
from mineview.guard import guarded
from tests.grading import wrong_algorithms
from tests.grading.test_hidden_tests import MODELS, failures, namespace  # noqa: F401
from tests.support import cells_of, sampled

pytestmark = pytest.mark.slow

BANK = ast.parse(Path(wrong_algorithms.__file__).read_text(encoding="utf-8")).body

COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.FloorDiv: [ast.Mod, ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.BitOr: [ast.BitAnd, ast.BitXor],
    ast.And: [ast.Or],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    **{kind: [other for other in COMPARISONS if other is not kind] for kind in COMPARISONS},
}
ALIKE = [
    "rows cols",
    "row col r",
    "row col c",
    "r c",
    "dr dc",
    "start goal cell",
    "max min",
    "EIGHT CARDINAL",
]
ALIKE += ["cells mines forbidden placed", "size most"]


def changed(node, **fields):
    return type(node)(**dict(ast.iter_fields(node)) | fields)


def names(tree):
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def handed_in(task, name):
    """A banked algorithm as the answer to its task, with only the helpers that it uses."""
    needed, functions = {name}, []
    for node in reversed(BANK):  # Each helper stands above its users.
        if isinstance(node, ast.FunctionDef) and node.name in needed:
            functions.insert(0, changed(node, decorator_list=[]))
            needed |= names(functions[0])
    imports = [node for node in BANK if isinstance(node, ast.ImportFrom)]
    code = "\n".join(ast.unparse(ast.fix_missing_locations(node)) for node in imports + functions)
    return code.replace(f"def {name}(", f"def {task}(")


def changes_to(node):
    """What might be written in place of this node."""
    yield from (kind() for kind in OPERATORS.get(type(node), []))
    yield from changes_to_value(node)
    yield from changes_to_flow(node)
    yield from changes_to_items(node)
    if isinstance(node, ast.stmt) and not isinstance(node, ast.FunctionDef):
        yield ast.Pass()


def changes_to_value(node):
    """Changes to a constant, a name or an operation."""
    match node:
        case ast.Constant(value=int(number)):
            yield from map(ast.Constant, [number - 1, number + 1])
        case ast.Constant(value="m"):
            yield ast.Constant("_")
        case ast.Constant(value=None):
            yield ast.parse("(0, 0)", mode="eval").body
        case ast.Name(id=name, ctx=ast.Load()):
            others = {
                other for group in map(str.split, ALIKE) if name in group for other in group
            } - {name}
            yield from (changed(node, id=other) for other in sorted(others))
        case ast.BinOp(left=left, right=right):
            yield from (left, right, changed(node, left=right, right=left))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.BoolOp(values=values):
            yield from values
        case ast.Compare(left=left, ops=[first, second], comparators=[middle, right]):
            yield from (
                ast.Compare(left, [first], [middle]),
                ast.Compare(middle, [second], [right]),
            )
        case ast.AugAssign(target=target, value=value):
            yield ast.Assign([target], value)


def changes_to_flow(node):
    """Changes to a condition or a loop."""
    match node:
        case ast.If() | ast.IfExp():
            yield from (changed(node, test=ast.Constant(truth)) for truth in (True, False))
        case ast.While(test=test, body=body):
            yield ast.If(test, body, [])
        case ast.For(body=body):
            yield changed(node, body=[*body, ast.Break()])
        case ast.comprehension(ifs=[_]):
            yield changed(node, ifs=[])


def changes_to_items(node):
    """Changes to a collection, a slice or a call's arguments."""
    match node:
        case ast.SetComp(elt=item, generators=generators):
            yield ast.ListComp(item, generators)
        case ast.Tuple(elts=[first, second]):
            yield changed(node, elts=[second, first])
        case ast.List(elts=[_, _, *_] as items):
            yield from (changed(node, elts=items[:n] + items[n + 1 :]) for n in range(len(items)))
        case ast.Slice():
            yield from (changed(node, lower=None), changed(node, upper=None))
        case ast.Call(func=ast.Name(id="range"), args=[end]):
            fewer, more = (ast.BinOp(end, sign(), ast.Constant(1)) for sign in (ast.Sub, ast.Add))
            yield from (
                changed(node, args=args) for args in ([ast.Constant(1), end], [fewer], [more])
            )
        case ast.Call(args=[*others, _]):
            yield changed(node, args=others)


def variants(node):
    """Every tree that differs from this one in one place."""
    yield from changes_to(node)
    for field, value in ast.iter_fields(node):
        if isinstance(value, ast.AST):
            yield from (changed(node, **{field: other}) for other in variants(value))
        elif isinstance(value, list):
            for n, item in enumerate(value):
                yield from (
                    changed(node, **{field: [*value[:n], other, *value[n + 1 :]]})
                    for other in variants(item)
                )


@cache
def mutants(task):
    """The model answer with one change each. A change to a name that the answer does not have is left out."""
    model = ast.parse(MODELS[task])
    known = names(model) | {"max", "min", "EIGHT", "CARDINAL"}
    codes = [
        ast.unparse(ast.fix_missing_locations(tree))
        for tree in variants(model)
        if names(tree) <= known
    ]
    return [code for code in dict.fromkeys(codes) if code != ast.unparse(model)]


def numbers(task, shape, mines):
    """The true grid for these mines."""
    grid = Board(shape, mines).numbers()
    for row, col in set(cells_of(*shape)) - mines if task == "reveal_wrapped" else []:
        grid[row][col] = len(
            mines & {((row + dr) % shape[0], (col + dc) % shape[1]) for dr, dc in EIGHT}
        )
    return grid


def legal_input(task, rng):
    """Arguments that the task's statement allows, made without the hidden tests' boards."""
    rows, cols = rng.randint(1, 9), rng.randint(1, 9)
    cells = cells_of(rows, cols)
    mines = set(rng.sample(cells, rng.randint(0, len(cells) // rng.choice([1, 3, 8]))))
    B = [["m" if (r, c) in mines else "_" for c in range(cols)] for r in range(rows)]
    grid, clear = numbers(task, (rows, cols), mines), [cell for cell in cells if cell not in mines]
    if task == "wrong_number" and clear:
        row, col = rng.choice(clear)
        grid[row][col] = rng.randrange(9)
    if task == "shortest_walk":
        return (grid, rng.choice(clear), rng.choice(clear)) if clear else legal_input(task, rng)
    return {
        "count_wrapped": (B,),
        "count_bricks": (B,),
        "count_within": (B, rng.randrange(11)),
        "expected_picks": (len(cells), len(mines), rng.randint(0, len(clear))),
        "ripples": (grid, *rng.choice(cells)),
        "reveal_wrapped": (grid, *rng.choice(cells)),
    }.get(task, (grid,))


def legal_placement(task, rng):
    """Arguments for a small board, and every layout that the task's statement allows for them."""
    rows, cols = rng.choice(
        [shape for shape in product(range(1, 8), repeat=2) if shape[0] * shape[1] <= 15]
    )
    cells = cells_of(rows, cols)
    mines = rng.randint(0, len(cells))
    layouts = list(map(frozenset, combinations(cells, mines)))
    some = rng.choice(layouts)
    if task == "place_per_row":
        counts = Counter(row for row, _ in some)
        args = cols, [counts[row] for row in range(rows)]
        layouts = [layout for layout in layouts if Counter(row for row, _ in layout) == counts]
    elif task == "place_avoiding":
        args = (
            rows,
            cols,
            mines,
            {cell for cell in cells if cell not in some and rng.random() < 0.6},
        )
        layouts = [layout for layout in layouts if not layout & args[3]]
    else:
        args = rows, cols, mines
        layouts = [
            layout
            for layout in layouts
            if layout == {(rows - 1 - r, cols - 1 - c) for r, c in layout}
        ]
    return (args, layouts) if 0 < len(layouts) <= 40 else legal_placement(task, rng)


@cache
def sample(task):
    rng = Random(task)
    if task.startswith("place_"):
        return [legal_placement(task, rng) for _ in range(60)]
    model = namespace(MODELS[task])[task]
    return [(args, model(*args)) for args in (legal_input(task, rng) for _ in range(1000))]


def counterexample(task, code):
    """Arguments on which this code differs from the model answer or, for a placement, is not valid and fair."""
    space = namespace(code)

    def agrees(args, expected):
        return space[task](*args) == (
            pytest.approx(expected, rel=1e-12) if isinstance(expected, float) else expected
        )

    def is_fair(args, layouts):
        rng, calls = space["Metered"](0), 60 * len(layouts)
        seen = Counter(tuple(sorted(space[task](*args, rng))) for _ in range(calls))
        if task == "place_avoiding" and rng.draws > 2 * args[2] * calls:
            return False
        is_even = len(layouts) == 1 or chisquare(list(seen.values())).pvalue > 1e-6
        return set(seen) == {tuple(sorted(layout)) for layout in layouts} and is_even

    right = is_fair if task.startswith("place_") else agrees
    for case in sample(task):
        if not guarded(lambda case=case: right(*case), 5_000_000).value:
            return case[0]
    return None


@pytest.mark.parametrize(("task", "name", "one_test"), sampled(wrong_algorithms.WRONG, 3))
def test_a_wrong_algorithm_loses_marks(failures, task, name, one_test):
    lost = failures(task, handed_in(task, name))
    verdict = next(lost, None)
    assert verdict is not None and "NameError" not in str(verdict)
    assert not one_test or list(lost) == []


@pytest.mark.parametrize(
    ("task", "n"), sampled([(task, n) for task in MODELS for n in range(len(mutants(task)))], 25)
)
def test_a_mutant_loses_marks_unless_it_is_right(failures, task, n):
    code = mutants(task)[n]
    assert next(failures(task, code), None) is not None or counterexample(task, code) is None, code


@pytest.mark.parametrize("task", MODELS)
def test_the_sample_tells_a_wrong_algorithm_from_the_model_answer(task):
    name = next(name for other, name, _ in wrong_algorithms.WRONG if other == task)
    assert counterexample(task, handed_in(task, name)) is not None


@pytest.mark.parametrize(
    "task", ["wrong_number", "best_click", "ripples", "reveal_wrapped", "shortest_walk"]
)
def test_the_hidden_grids_are_numbered_as_the_task_says(failures, monkeypatch, task):
    cases = []
    monkeypatch.setattr(coursework, "assess", lambda _, more: cases.extend(more))
    assert list(failures(task, MODELS[task])) == [] and cases
    for grid, *rest in (case if isinstance(case, tuple) else (case,) for case in cases):
        shape = len(grid), len(grid[0])
        mines = {(r, c) for r, c in cells_of(*shape) if grid[r][c] == 9}
        true = numbers(task, shape, mines)
        assert sum(grid[r][c] != true[r][c] for r, c in cells_of(*shape)) <= (
            task == "wrong_number"
        ), grid
        assert task != "shortest_walk" or mines.isdisjoint(rest)
