"""A line with one small change, written as its author would have written it.

A change that the author's spacing or quotation marks would give away is not made.
"""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from minetutor.checking.mutants import Confusions, changed, confusing, replacements
from minetutor.student.building.lines import Wrapping

Changeable = ast.expr | ast.AugAssign

# No one writes `x + 0`, `x - -1` or `x = x`.
UNLIKELY = re.compile(r"[-+]=? (0\b|-)|-0\b|\b0 \+|^(?P<name>\w+) = (?P=name)$")


def confusions_in(code: str) -> Confusions:
    """Names that are given their values side by side, as parameters or in a tuple, are confused."""
    pairs: list[tuple[str, str]] = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.arguments):
            pairs += pairwise(parameter.arg for parameter in node.args)
        elif isinstance(node, ast.Tuple) and isinstance(node.ctx, ast.Store):
            pairs += pairwise(item.id for item in node.elts if isinstance(item, ast.Name))
    return confusing(pairs)


def slips_of(text: str, confusions: Confusions) -> list[str]:
    """Each text that might be written by mistake for this line's."""
    wrapping = Wrapping.around(text)
    code = wrapping.added_to(text)
    try:
        tree = ast.parse(code)
    except SyntaxError:  # It is a line such as `else:`.
        return []

    slips = []
    for node in changeable_nodes(tree):
        if written(node, code) != ast.get_source_segment(code, node):
            continue
        for new in [*replacements(node, confusions), *rearrangements(node)]:
            slipped = spliced(code, node, written(new, code))
            slips.append(wrapping.removed_from(slipped))
    return [slip for slip in dict.fromkeys(slips) if is_likely(slip, text)]


def is_likely(slip: str, text: str) -> bool:
    """Whether a person might write this slip in place of this line."""
    if slip == text or slip.startswith("if False:"):  # That is a change to an `elif`'s wrapping.
        return False
    return len(UNLIKELY.findall(slip)) <= len(UNLIKELY.findall(text))


def changeable_nodes(node: ast.AST) -> Iterator[Changeable]:
    """The expressions in some code, and statements such as `x += 1`. An f-string is left alone."""
    if isinstance(node, ast.JoinedStr):
        return
    if isinstance(node, Changeable):
        yield node
    for child in ast.iter_child_nodes(node):
        yield from changeable_nodes(child)


def rearrangements(node: Changeable) -> Iterator[ast.AST]:
    """A node with two of its items exchanged, or with its call of a method forgotten."""
    match node:
        case ast.Call(ast.Attribute(owner), []):
            yield owner
        case ast.Call(args=[first, second, *rest]):
            yield changed(node, args=[second, first, *rest])
        case ast.Tuple([first, second, *rest]) | ast.List([first, second, *rest]):
            yield changed(node, elts=[second, first, *rest])


def written(node: ast.AST, code: str) -> str:
    """A node as text, in which each part that comes from this code is as it was written there."""

    def quoted(part: Any) -> Any:
        if isinstance(part, list):
            return [quoted(item) for item in part]
        if isinstance(part, ast.expr):
            return ast.Name(ast.get_source_segment(code, part) or ast.unparse(part))
        return part

    if isinstance(node, ast.Constant):
        return ast.get_source_segment(code, node) or ast.unparse(node)
    parts = {name: quoted(part) for name, part in ast.iter_fields(node)}
    text = ast.unparse(changed(node, **parts))
    if isinstance(node, ast.Tuple):
        original = ast.get_source_segment(code, node) or ""
        if not original.startswith("("):
            return text[1:-1]
    return text


def spliced(code: str, node: Changeable, text: str) -> str:
    """Some code, with this text in place of one of its nodes."""
    rows = code.encode().splitlines(keepends=True)  # Columns count bytes.
    first = node.lineno - 1
    last = (node.end_lineno or node.lineno) - 1
    before = b"".join([*rows[:first], rows[first][: node.col_offset]])
    after = b"".join([rows[last][node.end_col_offset :], *rows[last + 1 :]])
    return before.decode() + text + after.decode()
