"""Working out an expression's value in a running function, without running the student's code.

Python tells a tracer that an index is about to be used, but not which. So the index is worked out
a second time, from the variables. Only plain arithmetic on Python's own types is repeated, since
that can change nothing.
"""

import ast
import inspect
import operator
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from minelib.board import Board
from minelib.read_only import ReadOnlyList
from mineview.values import SIMPLE, unboxed

OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Not: operator.not_,
}
NUMBER_FUNCTIONS = (abs, divmod, int, max, min, range)  # safe to call again on numbers
COLLECTIONS = (list, tuple, set, frozenset, dict, deque, str, range)
BOARD_AND_ROW = (Board, ReadOnlyList)


class Unknown(Exception):
    """The value cannot be found without a risk of changing something."""


def is_array(value: Any) -> bool:
    """Whether a value is a NumPy array. This does not import NumPy."""
    return type(value).__name__ == "ndarray"


def is_index(index: Any) -> bool:
    """Whether a value is simple, a slice, or a tuple of those, and so is safe to index with."""
    parts = index if type(index) is tuple else [index]
    return all(type(part) in SIMPLE or type(part) is slice for part in parts)


def is_indexable(value: Any) -> bool:
    """Whether indexing a value is sure to change nothing, which is not so of a defaultdict."""
    return type(value) in (list, tuple, str, dict, deque, range, *BOARD_AND_ROW) or is_array(value)


class Peeker:
    """Call it with an expression's node to get the expression's value, or else `Unknown` is raised.

    `names` are the variables, and `results` has what each call last returned.
    """

    def __init__(self, names: Mapping[str, Any], results: Mapping[ast.AST, Any]) -> None:
        self.names = names
        self.results = results

    def __call__(self, node: ast.AST) -> Any:
        try:
            return unboxed(self.value_of(node))
        except Exception as error:
            raise Unknown from error

    def number(self, node: ast.AST) -> Any:
        """The value of an expression, which must be a number."""
        value = self(node)
        if type(value) not in (int, float, bool):
            raise Unknown
        return value

    def value_of(self, node: ast.AST) -> Any:
        """The value of any kind of expression. This may raise any error."""
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return self.names[name]
            case ast.Subscript(owner, index):
                return self.item(self(owner), index)
            case ast.BinOp() | ast.UnaryOp() | ast.Compare() | ast.IfExp():
                return self.arithmetic(node)
            case ast.Attribute(owner, name):
                return attribute(self(owner), name)
            case ast.Call():
                return self.result(node)
        return self.literal(node)

    def item(self, owner: Any, index_node: ast.expr) -> Any:
        """The value of `owner[index]`."""
        if not is_indexable(owner):
            raise Unknown
        index = self(index_node)
        if not is_index(index):
            raise Unknown
        return owner[index]

    def arithmetic(self, node: ast.AST) -> Any:
        """The value of an operator on numbers, or of a choice that a number decides."""
        match node:
            case ast.BinOp(left, op, right):
                return OPERATORS[type(op)](self.number(left), self.number(right))
            case ast.UnaryOp(op, operand):
                return OPERATORS[type(op)](self.number(operand))
            case ast.Compare(left, [op], [right]):
                return OPERATORS[type(op)](self.number(left), self.number(right))
            case ast.IfExp(test, body, orelse):
                return self(body if self.number(test) else orelse)
        raise Unknown

    def result(self, call: ast.Call) -> Any:
        """What a call last returned, or else what it returns if it is safe to make again."""
        if call in self.results:
            return self.results[call]
        if call.keywords:
            raise Unknown
        function = self(call.func)
        if function is len and len(call.args) == 1:
            measured = self(call.args[0])
            if type(measured) in COLLECTIONS or is_indexable(measured):
                return len(measured)
        elif any(function is safe for safe in NUMBER_FUNCTIONS):
            return function(*map(self.number, call.args))
        raise Unknown

    def literal(self, node: ast.AST) -> Any:
        """The value of a tuple, a list, a set or a slice that is written out."""
        match node:
            case ast.Tuple(items):
                return tuple(map(self, items))
            case ast.List(items):
                return list(map(self, items))
            case ast.Set(items) if all(is_index(self(item)) for item in items):
                return set(map(self, items))
            case ast.Slice(lower, upper, step):
                parts = [self(part) if part else None for part in (lower, upper, step)]
                return slice(*parts)
        raise Unknown


def attribute(owner: Any, name: str) -> Any:
    """An array's shape, or an attribute that can be read without running a property."""
    if name == "shape" and is_array(owner):
        return owner.shape
    found = inspect.getattr_static(owner, name)
    if inspect.isdatadescriptor(found):
        raise Unknown
    return found
