"""A second version of a function's code, which does the same and also reports to a counter.

Python shows a tracer that something is about to be added or called, but not what. So the text is
compiled again with each such step passing through the counter, which then has the real values:

    as written              as compiled
    queue.pop(0)            counter.callee(queue.pop)(0)
    path + [cell]           counter.operate("+", path, [cell])
    cell in seen            counter.contains(cell, seen)
    del queue[0]            del counter.editing(queue)[0]
    for cell in cells:      for cell in counter.each(cells):

Each expression is still worked out once, in the same order and on the same line.
"""

import ast
from typing import Any

from mineview.recompiling import listeners, placed

SYMBOLS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.BitOr: "|",
    ast.BitAnd: "&",
    ast.BitXor: "^",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
NOT_RUN = "annotation", "returns", "pattern", "type_params"  # parts of a node that stay as written


def report(method: str, *arguments: ast.expr) -> ast.expr:
    """A call of one of the counter's methods."""
    return ast.Call(listeners(method), list(arguments), [])


def is_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, int | float)


def is_text(node: ast.expr) -> bool:
    """Whether this is a string that is written out, and so is as short on any board."""
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def has_star(target: ast.expr) -> bool:
    """Whether what is assigned to is like `head, *rest`."""
    parts = getattr(target, "elts", [])
    return any(isinstance(part, ast.Starred) for part in parts)


def with_tick(body: list[ast.stmt], position: int = 0) -> list[ast.stmt]:
    """A block, with a statement at this position that counts one unit."""
    tick = ast.Expr(report("tick"))
    neighbor = body[min(position, len(body) - 1)]
    return [*body[:position], placed(tick, neighbor), *body[position:]]


class Rewriter(ast.NodeTransformer):
    """Each `rewrite_` method is given a node whose parts are done, and returns its new form."""

    def visit(self, node: ast.AST) -> Any:
        set_aside = {name: vars(node).pop(name) for name in NOT_RUN if vars(node).get(name)}
        self.generic_visit(node)
        vars(node).update(set_aside)
        rewrite = getattr(self, f"rewrite_{type(node).__name__}", None)
        new = rewrite(node) if rewrite else node
        if new is node:
            return node
        if isinstance(new, list):
            return [placed(statement, node) for statement in new]
        return placed(new, node)

    # Calls and turns

    def rewrite_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        has_docstring = ast.get_docstring(node) is not None
        node.body = with_tick(node.body, position=1 if has_docstring else 0)
        return node

    rewrite_AsyncFunctionDef = rewrite_FunctionDef

    def rewrite_Lambda(self, node: ast.Lambda) -> ast.AST:
        node.body = ast.BoolOp(ast.And(), [report("tick"), node.body])  # A tick is never 0.
        return node

    def rewrite_While(self, node: ast.While) -> ast.AST:
        node.body = with_tick(node.body)
        return node

    def rewrite_For(self, node: ast.For | ast.comprehension) -> ast.AST:
        turns = report("each", node.iter)
        if has_star(node.target):
            turns = report("read_each", turns)
        node.iter = placed(turns, node.iter)
        return node

    def rewrite_comprehension(self, node: ast.comprehension) -> ast.AST:
        return node if node.is_async else self.rewrite_For(node)

    def rewrite_Call(self, node: ast.Call) -> ast.AST:
        node.func = report("callee", node.func)
        return node

    # Operators

    def rewrite_BinOp(self, node: ast.BinOp) -> ast.AST:
        symbol = SYMBOLS.get(type(node.op))
        if not symbol:
            return node
        return report("operate", ast.Constant(symbol), node.left, node.right)

    def rewrite_Compare(self, node: ast.Compare) -> ast.AST:
        operands = [node.left, *node.comparators]
        if len(node.ops) > 1:
            middles_are_names = all(isinstance(middle, ast.Name) for middle in operands[1:-1])
            if any(map(is_number, operands)) or not middles_are_names:
                return node
        links = list(map(self.link, operands, node.ops, node.comparators))
        return ast.BoolOp(ast.And(), links) if len(links) > 1 else links[0]

    def link(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> ast.expr:
        """One comparison, which may be part of a chain such as `a == b == c`."""
        if isinstance(op, ast.In):
            return report("contains", left, right)
        if isinstance(op, ast.NotIn):
            return ast.UnaryOp(ast.Not(), report("contains", left, right))
        if type(op) not in SYMBOLS or is_text(left) or is_text(right):
            return ast.Compare(left, [op], [right])
        return report("operate", ast.Constant(SYMBOLS[type(op)]), left, right)

    def rewrite_AugAssign(self, node: ast.AugAssign) -> Any:
        """`rows[i] += more` becomes three statements, so that `rows` and `i` are found once."""
        if type(node.op) not in SYMBOLS:
            return node
        statements: list[ast.stmt] = []
        parts = dict(ast.iter_fields(node.target))
        for field, part in parts.items():
            if isinstance(part, ast.expr):
                name = f".{field}"  # No variable of a student's can have this name.
                statements.append(ast.Assign([ast.Name(name, ast.Store())], part))
                parts[field] = ast.Name(name, ast.Load())
        kind: Any = type(node.target)
        target = kind(**parts)
        old_value = kind(**parts | {"ctx": ast.Load()})
        symbol = ast.Constant(SYMBOLS[type(node.op)] + "=")
        new_value = report("operate", symbol, old_value, node.value)
        return [*statements, ast.Assign([target], new_value)]

    # Slices and unpacking

    def rewrite_Subscript(self, node: ast.Subscript) -> ast.AST:
        is_slice = isinstance(node.slice, ast.Slice)
        if isinstance(node.ctx, ast.Load):
            return report("copied", node) if is_slice else node
        if is_slice or isinstance(node.ctx, ast.Del):
            node.value = report("editing", node.value)
        return node

    def rewrite_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                part.value = report("copied", part.value)
        return node

    def rewrite_Starred(self, node: ast.Starred) -> ast.AST:
        if isinstance(node.ctx, ast.Load):
            node.value = report("read", node.value)
        return node

    def rewrite_Dict(self, node: ast.Dict) -> ast.AST:
        for i, key in enumerate(node.keys):
            if key is None:  # as in `{**old, key: value}`
                node.values[i] = report("read", node.values[i])
        return node

    def rewrite_Assign(self, node: ast.Assign) -> ast.AST:
        if len(node.targets) == 1 and has_star(node.targets[0]):
            node.value = report("read", node.value)
        return node
