"""Working out the value of an expression in a running function, without running any of the student's code again.

Python tells a tracer that an index is about to be used, but not which. So the index is worked out a second time,
from the variables. Only plain arithmetic on Python's own types is repeated, since that can change nothing.
"""

import ast
import inspect
import operator
from collections import deque
from collections.abc import Mapping
from typing import Any

from mineview.values import SIMPLE, unboxed

OPERATORS: dict[type, Any] = {
    **{ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv},
    **{ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod, ast.USub: operator.neg, ast.UAdd: operator.pos},
    **{ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le},
    **{ast.Gt: operator.gt, ast.GtE: operator.ge, ast.Not: operator.not_},
}
ON_NUMBERS = abs, divmod, int, max, min, range
COLLECTIONS = list, tuple, set, frozenset, dict, deque, str, range


class Unknown(Exception):
    """The value cannot be found without a risk of changing something."""


def is_array(value: Any) -> bool:
    return type(value).__name__ == "ndarray"


def is_index(index: Any) -> bool:
    parts = index if type(index) is tuple else [index]
    return all(type(part) in SIMPLE or type(part) is slice for part in parts)


def is_indexable(value: Any) -> bool:
    """Whether indexing it is sure to change nothing, which is not so of a defaultdict."""
    return type(value) in (list, tuple, str, dict, deque, range) or is_array(value)


class Peeker:
    """`names` are the variables, and `results` has what each call last returned."""

    def __init__(self, names: Mapping[str, Any], results: Mapping[ast.AST, Any]) -> None:
        self.names, self.results = names, results

    def __call__(self, node: ast.AST) -> Any:
        try:
            return unboxed(self.value_of(node))
        except Exception as error:
            raise Unknown from error

    def number(self, node: ast.AST) -> Any:
        if type(value := self(node)) not in (int, float, bool):
            raise Unknown
        return value

    def value_of(self, node: ast.AST) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return self.names[name]
            case ast.Tuple(items):
                return tuple(map(self, items))
            case ast.List(items):
                return list(map(self, items))
            case ast.Set(items) if all(is_index(self(item)) for item in items):
                return set(map(self, items))
            case ast.Slice(lower, upper, step):
                return slice(*(part and self(part) for part in (lower, upper, step)))
            case ast.UnaryOp(op, operand):
                return OPERATORS[type(op)](self.number(operand))
            case ast.BinOp(left, op, right):
                return OPERATORS[type(op)](self.number(left), self.number(right))
            case ast.Compare(left, [op], [right]):
                return OPERATORS[type(op)](self.number(left), self.number(right))
            case ast.IfExp(test, body, orelse):
                return self(body if self.number(test) else orelse)
            case ast.Subscript(owner, index) if is_indexable(self(owner)) and is_index(self(index)):
                return self(owner)[self(index)]
            case ast.Attribute(owner, "shape") if is_array(self(owner)):
                return self(owner).shape
            case ast.Attribute(owner, name):
                found = inspect.getattr_static(self(owner), name)
                if not inspect.isdatadescriptor(found):
                    return found
            case ast.Call() if node in self.results:
                return self.results[node]
            case ast.Call(function, [only], []) if self(function) is len:
                if type(self(only)) in COLLECTIONS or is_array(self(only)):
                    return len(self(only))
            case ast.Call(function, items, []) if any(self(function) is known for known in ON_NUMBERS):
                return self(function)(*map(self.number, items))
        raise Unknown
