"""Finding copies, and how often honest answers raise a false alarm. docs/coursework.md quotes these counts."""

import ast
from collections import Counter
from itertools import combinations

import pytest

from tests.grading.course import ASSIGNMENTS
from tests.grading.test_hidden_tests import MODELS, RIGHT_ANSWERS

likeness = pytest.importorskip("minetutor.grading.review.likeness")

TASKS = dict(zip(ASSIGNMENTS, [list(MODELS)[n : n + 4] for n in (0, 4, 8)]))
HONEST = {path.stem: path.read_text(encoding="utf-8") for path in RIGHT_ANSWERS}
ESSAY = " ".join(f"word{n}" for n in range(60))


def work(assignment, program, essay=""):
    return likeness.Work(dict.fromkeys(TASKS[assignment], program), {"written": essay})


def model(assignment):
    return work(assignment, "\n".join(MODELS.values()), ESSAY)


def disguised(program):
    """The same program with other names, another layout, docstrings, annotations and printing."""
    tree = ast.parse(program)
    nodes = list(ast.walk(tree))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {n.arg for n in nodes if isinstance(n, ast.arg)} | {n.name for n in nodes if isinstance(n, ast.FunctionDef)}
    for node in nodes:
        for field in "id", "arg", "name":
            if not isinstance(node, ast.keyword | ast.alias) and getattr(node, field, None) in own - set(MODELS):
                setattr(node, field, f"my_{getattr(node, field)[::-1]}")
        if isinstance(node, ast.FunctionDef):
            node.body[:0], node.returns = ast.parse("'Mine.'\nprint(1)").body, ast.Name("list")
    return ast.unparse(tree)


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_disguised_copies_are_found(assignment):
    copies = {"public": work(assignment, disguised("\n".join(MODELS.values()))), "essay": work(assignment, "", ESSAY)}
    found = likeness.matches(copies, model(assignment))
    assert found == [(["public"], True, TASKS[assignment]), (["essay"], True, ["written"])]
    for program in HONEST.values():
        pair = {"one": work(assignment, program), "other": work(assignment, disguised(program))}
        assert (["one", "other"], False, sorted(TASKS[assignment])) in likeness.matches(pair, model(assignment))


def test_false_alarms():
    counts = Counter()
    for assignment in ASSIGNMENTS:
        works = {name: work(assignment, program) for name, program in HONEST.items()}
        counts["model"] += sum(match.is_model for match in likeness.matches(works, model(assignment)))
        counts["like the model"] += sum(not one for one, _ in likeness.shared_parts(works | {"": model(assignment)}))
        for pair in combinations(works, 2):
            two = {name: works[name] for name in pair}
            counts["pairs"] += 1
            counts["share a function"] += bool(likeness.shared_parts(two))
            counts["listed"] += bool(likeness.matches(two, likeness.Work({}, {})))
    assert counts == {"model": 0, "like the model": 6, "pairs": 198, "share a function": 14, "listed": 3}


def test_blank_answers_match_nothing():
    blank = "\n".join(f"def {task}(B):\n    raise NotImplementedError" for task in MODELS)
    assert (
        likeness.matches({name: work("counting", blank, "YOUR ANSWER HERE") for name in "ab"}, model("counting")) == []
    )
