"""An exercise's cell without the parts that only ask the reader to write in it."""

import ast

# The statements that stand in for an answer, as `ast.unparse` writes them.
PLACEHOLDERS = "...", "pass", "return", "return None", "return ..."


def without_stub(source: str) -> str:
    """A cell's code, without any function that is still to be written, or the check of it.

    What else it has stays, such as a helper, or a stub's docstring, which may state the task.
    Imports and comments are not worth showing alone.
    A cell with no stub, such as one with gaps or a bug, stays whole.
    """
    try:
        statements = ast.parse(source).body
    except SyntaxError:  # It has one of IPython's magics.
        return source
    stubs = [statement for statement in statements if is_stub(statement)]
    if not stubs:
        return source

    dropped: set[int] = set()  # the numbers of the lines, from 1
    for statement in statements:
        if statement in stubs or is_check(statement):
            last_line = statement.end_lineno or statement.lineno
            dropped.update(range(first_dropped_line(statement), last_line + 1))
    lines = source.split("\n")
    kept = [line for number, line in enumerate(lines, 1) if number not in dropped]
    if all(line.startswith(("#", "import ", "from ")) or not line.strip() for line in kept):
        return ""
    return "\n".join(kept).strip("\n")


def is_stub(statement: ast.stmt) -> bool:
    """Whether this defines a function that has nothing in it but a docstring and a placeholder."""
    if not isinstance(statement, ast.FunctionDef):
        return False
    body = statement.body[1:] if ast.get_docstring(statement) else statement.body
    lines = [ast.unparse(inner) for inner in body]
    return all(line in PLACEHOLDERS or line.startswith("raise NotImplemented") for line in lines)


def is_check(statement: ast.stmt) -> bool:
    return ast.unparse(statement).startswith(("check(", "minetutor.check("))


def first_dropped_line(statement: ast.stmt) -> int:
    """A statement's first line or, for a function with a docstring, the line after that."""
    if not isinstance(statement, ast.FunctionDef):
        return statement.lineno
    if ast.get_docstring(statement):
        docstring = statement.body[0]
        return (docstring.end_lineno or docstring.lineno) + 1
    decorator_lines = [decorator.lineno for decorator in statement.decorator_list]
    return min([statement.lineno, *decorator_lines])
