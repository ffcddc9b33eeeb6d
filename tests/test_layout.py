"""Which way the imports run, and what they load."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

import minelib
import minetutor
from tests.support import ROOT

FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(path.read_bytes())
    for package in ("minelib", "minetutor")
    for path in (ROOT / package).rglob("*.py")
}


def imports(node):
    """The modules of ours that this code imports, apart from those for type checkers and for a rich repr."""
    if isinstance(node, ast.ImportFrom):
        names = [f"{node.module}.{alias.name}" for alias in node.names]
        return {name if name in FILES else node.module for name in names} & set(FILES)
    if isinstance(node, ast.Import):
        return {alias.name for alias in node.names} & set(FILES)
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return set()
    if isinstance(node, ast.FunctionDef) and node.name == "_repr_mimebundle_":
        return set()
    return set().union(*map(imports, ast.iter_child_nodes(node)))


def test_imports_run_one_way():
    graph = {name: imports(tree) for name, tree in FILES.items()}
    assert "minelib.board" in graph["minelib.game"]
    TopologicalSorter(graph).prepare()  # raises if there is a circle
    for name, used in graph.items():
        if name.startswith("minelib"):
            banned = ("minetutor",) if name.startswith("minelib.display") else ("minetutor", "minelib.display")
            assert not [module for module in used if module.startswith(banned)], name


def test_the_display_uses_no_private_member_of_a_game():
    private = {name for name in dir(minelib.Game.new(1, 1, 0)) if name[0] == "_" and name[-1] != "_"}
    uses = [
        ast.unparse(node)
        for name, tree in FILES.items()
        for node in ast.walk(tree)
        if name.startswith("minelib.display") and isinstance(node, ast.Attribute) and node.attr in private
    ]
    assert "_revealed" in private and [use for use in uses if use.rpartition(".")[0] != "self"] == []


def loaded_by(script):
    return set(subprocess.check_output([sys.executable, "-c", f"{script}\nimport sys; print(*sys.modules)"]).split())


LARGE = {b"matplotlib", b"numpy", b"ipywidgets", b"IPython", b"scipy"}


def test_the_core_loads_no_large_library():
    loaded = loaded_by("import minelib; minelib.Game.new(9, 9, 10).reveal(0, 0)")
    assert b"minelib.game" in loaded and not (LARGE | {b"minetutor"}) & loaded


def test_a_check_loads_only_its_own_lesson():
    loaded = loaded_by("from minetutor import *; check('count_cardinal', list); hint('on_board'); progress()")
    assert [
        name
        for name in loaded
        if name.startswith(b"minetutor.tasks.") and name.count(b".") == 2 and b"mistakes" not in name
    ] == [b"minetutor.tasks.counting"]
    assert not LARGE & loaded


@pytest.mark.parametrize("name", ["Exercise", "check", "hint", "progress", "solution"])
def test_the_tutors_first_names_are_also_in_minelib(name):
    assert getattr(minelib, name) is getattr(minetutor, name) and name in minelib.__all__


def test_every_public_name_exists():
    assert all(hasattr(minelib, name) for name in minelib.__all__)
    assert not hasattr(minelib, "plot")
