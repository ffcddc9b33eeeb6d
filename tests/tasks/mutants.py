"""Each way of making one small change to a model answer. Start reading at `mutants`."""

import ast
import copy
import re

# For each operator, those that might be written in its place.
OTHER_OPERATORS = {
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

# Either name of a pair might be written for the other.
CONFUSED_NAMES = [
    ("row", "col"),
    ("rows", "cols"),
    ("r", "c"),
    ("dr", "dc"),
    ("i", "j"),
    ("a", "b"),
    ("min", "max"),
    ("any", "all"),
    ("flags", "revealed"),
    ("new", "grid"),
    ("new", "world"),
    ("HEX", "EIGHT"),
]
BUILT_INS = {"min", "max", "any", "all"}  # which a mutant may use even if the model answer does not

# A loop may skip its first item, skip its last, or stop after ten.
LOOP_SLICES = ["[1:]", "[:-1]", "[:10]"]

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


def changed(node, **fields):
    """A copy of a node, with new values for these fields."""
    new = copy.copy(node)
    vars(new).update(fields)
    return new


def replacements(node, names):
    """Each node that might be written in place of this one, using only these names."""
    match node:
        case ast.Compare():
            return other_comparisons(node)
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            return other_operations(node)
        case ast.Constant():
            return other_constants(node.value)
        case ast.Name(name, ast.Load()):
            return [ast.Name(other) for other in confused_with(name) if other in names]
        case ast.Call(ast.Name("abs" | "list" | "set"), [argument]):
            return [argument]
        case ast.If():
            return [changed(node, test=ast.Constant(value)) for value in (True, False)]
        case ast.Expr() | ast.Assign(targets=[ast.Subscript()]):
            return [ast.Pass()]
        case ast.For():
            return shorter_loops(node)
    return []


def other_comparisons(node):
    """The comparison with one of its operators changed."""
    for i, operator in enumerate(node.ops):
        for other in OTHER_OPERATORS[type(operator)]:
            operators = list(node.ops)
            operators[i] = other()
            yield changed(node, ops=operators)


def other_operations(node):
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


def other_constants(value):
    """The opposite of a boolean, or the two whole numbers beside a whole number."""
    if isinstance(value, bool):
        return [ast.Constant(not value)]
    if isinstance(value, int):
        return [ast.Constant(value + 1), ast.Constant(value - 1)]
    return []


def confused_with(name):
    """The names that might be written for this one."""
    for first, second in CONFUSED_NAMES:
        if name == first:
            yield second
        elif name == second:
            yield first


def shorter_loops(node):
    """The `for` loop over only some of its items."""
    items = ast.unparse(node.iter)
    for part in LOOP_SLICES:
        fewer_items = ast.parse(f"list({items}){part}", mode="eval").body
        yield changed(node, iter=fewer_items)


def in_order(node):
    """A node and all the nodes within it, in the order that a NodeTransformer visits them."""
    yield node
    for child in ast.iter_child_nodes(node):
        yield from in_order(child)


class Replace(ast.NodeTransformer):
    """Puts a new node in place of the one that has this index in `in_order`."""

    def __init__(self, index, new):
        self.index = index
        self.new = new
        self.visited = 0

    def visit(self, node):
        is_target = self.visited == self.index
        self.visited += 1
        if is_target:
            return self.new
        return self.generic_visit(node)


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
    names = BUILT_INS | {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}

    found = {}
    for index, node in enumerate(in_order(tree)):
        for new in replacements(node, names):
            mutated_tree = Replace(index, new).visit(copy.deepcopy(tree))
            mutant = ast.unparse(mutated_tree)
            label = label_of(mutant, original)
            if label:
                found[label] = mutant
    return found
