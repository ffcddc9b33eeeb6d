"""Finding what some code uses of the kit's tasks, and they no longer have.

The tasks are read as text, since the Python that settles a site's work cannot import them all.
"""

import ast
from collections.abc import Iterable
from functools import cache
from itertools import chain

from minetutor.course.work.code import names_defined_by, simple_statements_in
from minetutor.tasks import TASKS

PACKAGE = "minetutor.tasks."


def gone_in(cells: Iterable[str], cells_above: Iterable[str] = ()) -> list[str]:
    """Each such module or function, as `figures.NAME.function`. The cells above may import some."""
    imported: dict[str, str] = {}
    for node in chain(*map(nodes_in, cells_above)):
        imported |= paths_imported_by(node)

    used: list[str] = []
    for node in chain(*map(nodes_in, cells)):
        imported |= paths_imported_by(node)
        used += paths_imported_by(node).values()
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            owner = imported.get(node.value.id, "")
            used.append(f"{owner}.{node.attr}")

    in_tasks = [path.removeprefix(PACKAGE) for path in used if path.startswith(PACKAGE)]
    gone = [path for path in dict.fromkeys(in_tasks) if not exists(path)]
    # A module needs no mention beside one of its functions.
    return [path for path in gone if not any(other.startswith(f"{path}.") for other in gone)]


@cache
def nodes_in(cell: str) -> list[ast.AST]:
    """A cell's imports and attributes."""
    nodes: list[ast.AST] = []
    for statement in simple_statements_in(cell):
        nodes += ast.walk(ast.parse(statement))
    return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom | ast.Attribute)]


def paths_imported_by(node: ast.AST) -> dict[str, str]:
    """For each name that an import defines, the dotted path of what it stands for."""
    if isinstance(node, ast.Import):
        return {name.asname or name.name: name.name for name in node.names}
    if isinstance(node, ast.ImportFrom):
        return {name.asname or name.name: f"{node.module}.{name.name}" for name in node.names}
    return {}


@cache
def exists(path: str) -> bool:
    """Whether the tasks have a package, a module or a module's name with this dotted path."""
    module = TASKS / "__init__.py"
    for part in path.split("."):
        candidates = [module.parent / part / "__init__.py", module.parent / f"{part}.py"]
        inside = [file for file in candidates if module.stem == "__init__" and file.is_file()]
        if not inside:
            return part == "*" or part in names_defined_by(module.read_text(encoding="utf-8"))
        module = inside[0]
    return True
