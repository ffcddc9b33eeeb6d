"""A kernel on the site skips a cell that needs a name from one that failed."""

from types import SimpleNamespace

import pytest

from minetutor.student.browser import Loader, names_defined_by


async def load_nothing(library):
    return True


def fail(loader, source):
    loader.after_cell(SimpleNamespace(success=False, info=SimpleNamespace(raw_cell=source)))


def what_runs(loader, source):
    with pytest.raises(StopIteration) as end:
        loader(source.splitlines(keepends=True)).send(None)
    return "".join(end.value.value)


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("def f(x)\n    inner = 1\n\nclass C\nTABLE = [\n1,", {"f", "C", "TABLE"}),
        ("from a import b, c as d\nx, y = 1, 2\nprint(", {"b", "d", "x", "y"}),
        ("%time 1\nif 1 / 0:\n    x = 1", {"x"}),
        ("count == (", set()),
        ("", set()),
    ],
)
def test_the_names_of_a_cell_are_found_even_with_a_syntax_error(source, names):
    assert names_defined_by(source.splitlines(keepends=True)) == names


def test_a_cell_waits_for_the_nearest_cell_that_it_needs_until_that_has_run():
    defined = {}
    loader = Loader(load_nothing, defined)
    fail(loader, "\ndef helper(x)\n    return x\nsum = 0")
    answer = "def answer(x):\n    return helper(x)"
    assert "`helper`" in what_runs(loader, answer)
    assert "begins `def helper(x)`" in what_runs(loader, answer)
    assert "begins `def answer(x):`" in what_runs(loader, "answer(1)")
    for unaffected in "sum([1])", "def f(helper): return helper", "def helper(): helper()", "typo":
        assert what_runs(loader, unaffected) == unaffected
    defined["helper"] = abs
    assert what_runs(loader, answer) == answer
