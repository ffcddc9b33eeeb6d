"""Each way of making one small change to a model answer."""

import ast
import copy
import re

SWAPS = {ast.Lt: [ast.LtE], ast.LtE: [ast.Lt, ast.Eq], ast.Gt: [ast.GtE], ast.GtE: [ast.Gt, ast.Eq]}
SWAPS |= {ast.Eq: [ast.NotEq, ast.LtE, ast.GtE], ast.NotEq: [ast.Eq, ast.Lt, ast.Gt]}
SWAPS |= {
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
}
OPPOSITES = [
    (ast.In, ast.NotIn),
    (ast.Is, ast.IsNot),
    (ast.And, ast.Or),
    (ast.Add, ast.Sub),
    (ast.BitAnd, ast.BitOr),
]
SWAPS |= {one: [other] for pair in OPPOSITES for one, other in (pair, pair[::-1])}
PAIRS = [
    ("row", "col"),
    ("rows", "cols"),
    ("r", "c"),
    ("dr", "dc"),
    ("i", "j"),
    ("a", "b"),
    ("min", "max"),
]
PAIRS += [
    ("any", "all"),
    ("flags", "revealed"),
    ("new", "grid"),
    ("new", "world"),
    ("HEX", "EIGHT"),
]
OTHERS = [*PAIRS, *(pair[::-1] for pair in PAIRS)]


def changed(node, **fields):
    new = copy.copy(node)
    vars(new).update(fields)
    return new


def replacements(node, names):
    match node:
        case ast.Compare(ops=ops):
            for n, op in enumerate(ops):
                yield from (
                    changed(node, ops=[*ops[:n], other(), *ops[n + 1 :]])
                    for other in SWAPS[type(op)]
                )
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (changed(node, op=other()) for other in SWAPS.get(type(node.op), []))
            if isinstance(node, ast.AugAssign):
                yield ast.Assign([node.target], node.value, lineno=0)
            else:
                yield from node.values if isinstance(node, ast.BoolOp) else [node.left, node.right]
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Name(name, ast.Load()):
            yield from (ast.Name(other) for one, other in OTHERS if one == name and other in names)
        case ast.Call(ast.Name("abs" | "list" | "set"), [argument]):
            yield argument
        case ast.If():
            yield from (changed(node, test=ast.Constant(value)) for value in (True, False))
        case ast.Expr() | ast.Assign(targets=[ast.Subscript()]):
            yield ast.Pass()
        case ast.For():
            items = ast.unparse(node.iter)
            for other in f"list({items})[1:]", f"list({items})[:-1]", f"list({items})[:10]":
                yield changed(node, iter=ast.parse(other, mode="eval").body)


class Replace(ast.NodeTransformer):
    def __init__(self, place, new):
        self.places, self.place, self.new = iter(range(10**6)), place, new

    def visit(self, node):
        return self.new if next(self.places) == self.place else self.generic_visit(node)


def in_order(node):
    yield node
    for child in ast.iter_child_nodes(node):
        yield from in_order(child)


# These change nothing: all rows are as long, 0 and 9 are the ends of the numbers, "m" sorts after "_", a copy of a
# grid has its size, and no cell has ten neighbors.
HARMLESS = re.compile(
    r"len\(\w+\[-1\]\)|<= 0\b|(>=|<) (9|'m')|len\(new|(neighbors|around|EIGHT|\(row - 1).*\[:10\]"
)


def mutants(source):
    """The source of each, under its first line that differs."""
    tree, found = ast.parse(source), {}
    names = {
        "min",
        "max",
        "any",
        "all",
        *(node.id for node in ast.walk(tree) if isinstance(node, ast.Name)),
    }
    lines = ast.unparse(tree).splitlines()
    for place, node in enumerate(in_order(tree)):
        for new in replacements(node, names):
            mutant = ast.unparse(Replace(place, new).visit(copy.deepcopy(tree)))
            old, line = next(
                (pair for pair in zip(lines, mutant.splitlines()) if pair[0] != pair[1]), ("", "")
            )
            if len(HARMLESS.findall(line)) <= len(HARMLESS.findall(old)) and line:
                is_bare = line.strip() in ("pass", "if True:", "if False:")
                found[line.strip() + f" for {old.strip()}" * is_bare] = mutant
    return found
