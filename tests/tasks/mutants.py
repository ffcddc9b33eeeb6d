"""The mutants of one of the kit's model answers, each with a label. Start reading at `mutants`."""

import ast
import re

from minetutor.checking import mutants as mutating

# Either name of a pair might be written for the other.
CONFUSED_NAMES = [
    ("row", "col"),
    ("rows", "cols"),
    ("r", "c"),
    ("dr", "dc"),
    ("i", "j"),
    ("a", "b"),
    ("flags", "revealed"),
    ("new", "grid"),
    ("new", "world"),
    ("HEX", "EIGHT"),
]

# Code that a mutant can gain with no change in its results.
HARMLESS = re.compile(
    "|".join(
        [
            r"len\(\w+\[-1\]\)",  # All rows are equally long.
            r"<= 0\b",  # No number is less than 0.
            r"(>=|<) (9|'m')",  # No number is more than 9, and "m" sorts after "_".
            r"len\(new",  # A copy of a grid has the grid's size.
            r"(neighbors|around|EIGHT|\(row - 1).*\[:10\]",  # No cell has ten neighbors.
        ]
    )
)

# These lines do not show what they replaced, so a mutant's label adds the old line.
BARE_LINES = ("pass", "if True:", "if False:")


def label_of(mutant, original):
    """A mutant's first line that differs, or None if no line does or the change is harmless."""
    for old, new in zip(original.splitlines(), mutant.splitlines()):
        if old == new:
            continue
        if len(HARMLESS.findall(new)) > len(HARMLESS.findall(old)):
            return None
        label = new.strip()
        if label in BARE_LINES:
            return f"{label} for {old.strip()}"
        return label
    return None


def mutants(source):
    """A dictionary from each mutant's label to its source."""
    tree = ast.parse(source)
    original = ast.unparse(tree)
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    pairs = [pair for pair in CONFUSED_NAMES if names.issuperset(pair)]

    found = {}
    for mutant in mutating.mutants(source, mutating.confusing(pairs)):
        label = label_of(mutant, original)
        if label:
            found[label] = mutant
    return found
