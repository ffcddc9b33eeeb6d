"""Each way of making one small change to some code. Start reading at `mutants`."""

import ast
import copy
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

Node = TypeVar("Node", bound=ast.AST)
Confusions = Callable[[str], Iterable[str]]  # gives the names that might be written for a name

# For each operator, those that might be written in its place.
OTHER_OPERATORS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE],
    ast.LtE: [ast.Lt, ast.Eq],
    ast.Gt: [ast.GtE],
    ast.GtE: [ast.Gt, ast.Eq],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
}

CONFUSED_BUILT_INS = [("min", "max"), ("any", "all")]

# A loop may skip its first item, skip its last, or stop after ten.
LOOP_SLICES = ["[1:]", "[:-1]", "[:10]"]


def mutants(source: str, confusions: Confusions) -> Iterator[str]:
    """The source of each mutant, as `ast.unparse` writes it."""
    tree = ast.parse(source)
    for index, node in enumerate(in_order(tree)):
        for new in replacements(node, confusions):
            mutated_tree = Replace(index, new).visit(copy.deepcopy(tree))
            yield ast.unparse(mutated_tree)


def confusing(pairs: Iterable[tuple[str, str]]) -> Confusions:
    """The confusions in which either name of a pair might be written for the other."""
    all_pairs = [*pairs, *CONFUSED_BUILT_INS]

    def confused_with(name: str) -> Iterator[str]:
        for first, second in all_pairs:
            if name == first:
                yield second
            elif name == second:
                yield first

    return confused_with


def changed(node: Node, **fields: Any) -> Node:
    """A copy of a node, with new values for these fields."""
    new = copy.copy(node)
    vars(new).update(fields)
    return new


def replacements(node: ast.AST, confusions: Confusions) -> Iterable[ast.AST]:
    """Each node that might be written in place of this one."""
    match node:
        case ast.Compare():
            return other_comparisons(node)
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            return other_operations(node)
        case ast.Constant():
            return other_constants(node.value)
        case ast.Name(name, ast.Load()):
            return [ast.Name(other) for other in confusions(name)]
        case ast.Call(ast.Name("abs" | "list" | "set"), [argument]):
            return [argument]
        case ast.If():
            return [changed(node, test=ast.Constant(value)) for value in (True, False)]
        case ast.Expr() | ast.Assign(targets=[ast.Subscript()]):
            return [ast.Pass()]
        case ast.For():
            return shorter_loops(node)
    return []


def other_comparisons(node: ast.Compare) -> Iterator[ast.AST]:
    """The comparison with one of its operators changed."""
    for i, operator in enumerate(node.ops):
        for other in OTHER_OPERATORS[type(operator)]:
            operators = list(node.ops)
            operators[i] = other()
            yield changed(node, ops=operators)


def other_operations(node: ast.BinOp | ast.BoolOp | ast.AugAssign) -> Iterator[ast.AST]:
    """The operation with another operator, and then with no operator."""
    for other in OTHER_OPERATORS.get(type(node.op), []):
        yield changed(node, op=other())

    if isinstance(node, ast.AugAssign):
        yield ast.Assign([node.target], node.value, lineno=0)
    elif isinstance(node, ast.BoolOp):
        yield from node.values
    else:
        yield node.left
        yield node.right


def other_constants(value: object) -> list[ast.AST]:
    """The opposite of a boolean, or the two whole numbers beside a whole number."""
    if isinstance(value, bool):
        return [ast.Constant(not value)]
    if isinstance(value, int):
        return [ast.Constant(value + 1), ast.Constant(value - 1)]
    return []


def shorter_loops(node: ast.For) -> Iterator[ast.AST]:
    """The `for` loop over only some of its items."""
    items = ast.unparse(node.iter)
    for part in LOOP_SLICES:
        fewer_items = ast.parse(f"list({items}){part}", mode="eval").body
        yield changed(node, iter=fewer_items)


def in_order(node: ast.AST) -> Iterator[ast.AST]:
    """A node and all the nodes within it, in the order that a NodeTransformer visits them."""
    yield node
    for child in ast.iter_child_nodes(node):
        yield from in_order(child)


class Replace(ast.NodeTransformer):
    """Puts a new node in place of the one that has this index in `in_order`."""

    def __init__(self, index: int, new: ast.AST) -> None:
        self.index = index
        self.new = new
        self.visited = 0

    def visit(self, node: ast.AST) -> ast.AST:
        is_target = self.visited == self.index
        self.visited += 1
        if is_target:
            return self.new
        return self.generic_visit(node)
