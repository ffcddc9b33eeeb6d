"""Which submissions match the model answers or each other. It is a pointer for the instructor, and changes no mark."""

import ast
import re
from collections import defaultdict
from functools import cache
from itertools import combinations
from typing import NamedTuple

from minetutor.grading import cells
from minetutor.grading.repair import FOUND_ELSEWHERE

# Honest short answers coincide, so what two submissions share must add up to this many pieces of syntax, or be this
# many functions. docs/coursework.md gives the false alarms.
LEAST_SHARED, MANY_FUNCTIONS = 150, 4
LEAST_FUNCTION = 12  # pieces. Anything smaller is a stub.
RUN, FEWEST_RUNS, SAME_ESSAY = 5, 25, 0.8  # An essay is compared by its runs of this many words.
MODEL = ""  # No student has this id.


class Work(NamedTuple):
    code: dict[str, str]  # for each function, a program that defines it
    essays: dict[str, str]


class Match(NamedTuple):
    students: list[str]
    is_model: bool
    parts: list[str]  # the functions and essays that they share


class Bare(ast.NodeTransformer):
    """Takes out what does not change how code works: docstrings, annotations, imports and printing."""

    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        is_print = isinstance(node.value, ast.Call) and ast.unparse(node.value.func) == "print"
        return None if is_print or isinstance(node.value, ast.Constant) else node

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.Assign | None:
        return ast.Assign([node.target], node.value, lineno=0) if node.value else None

    def drop(self, node: ast.AST) -> None:
        return None

    visit_Import = visit_ImportFrom = visit_Pass = drop


@cache
def skeleton(program: str, name: str) -> tuple[str, ...]:
    """A function and its helpers as pieces of syntax, with each name of the writer's own replaced by a number."""
    statements = ast.parse(cells.readable(program)[0]).body  # These are about to be changed.
    bound = {n: statement for statement in statements for n in cells.names_bound(statement)}
    order, pieces = [name if name in bound else next(iter(bound), "")], []
    for current in order:  # It grows as helpers are met.
        nodes = list(ast.walk(Bare().visit(bound[current]))) if current in bound else []
        local = [node.arg for node in nodes if isinstance(node, ast.arg)]
        local += [node.name for node in nodes[1:] if isinstance(node, ast.FunctionDef)]
        local += [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store) and n.id != current]
        for node in nodes:
            if isinstance(node, ast.Name) and node.id in local:
                pieces.append(f"local {list(dict.fromkeys(local)).index(node.id)}")
            elif isinstance(node, ast.Name) and node.id in bound:
                order += [] if node.id in order else [node.id]
                pieces.append(f"helper {order.index(node.id)}")
            elif not isinstance(node, ast.expr_context):
                detail = (
                    node.value if isinstance(node, ast.Constant) else getattr(node, "id", getattr(node, "attr", ""))
                )
                pieces.append(f"{type(node).__name__} {detail!r} {len(list(ast.iter_child_nodes(node)))}")
    return tuple(pieces)


def runs_of(essay: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", essay.replace(FOUND_ELSEWHERE, "").casefold())
    return {tuple(words[n : n + RUN]) for n in range(len(words) - RUN + 1)}


def shared_parts(works: dict[str, Work]) -> dict[tuple[str, str], dict[str, int]]:
    """For each pair that has something in common, the size of each such part."""
    shared: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    writers = defaultdict(list)
    for student, work in sorted(works.items()):
        for name, program in work.code.items():
            writers[name, skeleton(program, name)].append(student)
    for (name, pieces), students in writers.items():
        for pair in combinations(students if len(pieces) >= LEAST_FUNCTION else [], 2):
            shared[pair][name] = len(pieces)
    essays = [
        (student, name, runs_of(text)) for student in sorted(works) for name, text in works[student].essays.items()
    ]
    for (one, name, ours), (other, same, theirs) in combinations([e for e in essays if len(e[2]) >= FEWEST_RUNS], 2):
        if name == same and len(ours & theirs) >= SAME_ESSAY * min(len(ours), len(theirs)):
            shared[one, other][name] = LEAST_SHARED
    return shared


def is_enough(sizes: list[int]) -> bool:
    return sum(sizes) >= LEAST_SHARED or len(sizes) >= MANY_FUNCTIONS


def matches(works: dict[str, Work], model: Work) -> list[Match]:
    """Those who match the model answers, and then groups who match each other in something else."""
    shared = shared_parts(works | {MODEL: model})
    enough = {pair: parts for pair, parts in shared.items() if is_enough(list(parts.values()))}
    public = {other: parts for (one, other), parts in enough.items() if one == MODEL}
    found = [Match([student], True, list(parts)) for student, parts in public.items()]
    groups: list[Match] = []
    for (one, other), parts in enough.items():
        explained = public.get(one, {}).keys() & public.get(other, {}).keys()
        if one != MODEL and is_enough([size for name, size in parts.items() if name not in explained]):
            joined = [group for group in groups if {one, other} & set(group.students)]
            students = sorted({one, other}.union(*(group.students for group in joined)))
            names = sorted(set(parts).union(*(group.parts for group in joined)))
            groups = [*(group for group in groups if group not in joined), Match(students, False, names)]
    return [*sorted(found, key=lambda match: (-len(match.parts), match.students)), *sorted(groups)]
