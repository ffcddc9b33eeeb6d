"""What a reading page keeps of an exercise's cell."""

import pytest

from minetutor.publishing.site.stubs import without_stub

CHECK = '\n\n\ncheck("f", f)'
STUB = "def f(x):\n    # Your code goes here.\n    ..."
HELPER = "def helper(x):\n    return x"


@pytest.mark.parametrize(
    ("source", "kept"),
    [
        (STUB + CHECK, ""),
        (f"from math import comb\n\n\n{STUB}{CHECK}", ""),
        ("# Write it.\n@cache\ndef f(x):\n    raise NotImplementedError" + CHECK, ""),
        (f"import math\n\n{HELPER}\n\n\n{STUB}{CHECK}", f"import math\n\n{HELPER}"),
        ('def f(x):\n    """Twice x."""\n    pass' + CHECK, 'def f(x):\n    """Twice x."""'),
    ],
)
def test_a_stub_and_its_check_are_left_out(source, kept):
    assert without_stub(source) == kept


@pytest.mark.parametrize("body", ["return x + ...", "return x - 1", "%time x"])
def test_a_cell_with_gaps_or_a_bug_stays_whole(body):
    source = f"def f(x):\n    {body}{CHECK}"
    assert without_stub(source) == source
