"""What a kernel on the site does as it starts: it makes the course folder, and loads large libraries on demand.

Pyodide loads what a cell imports, but not what the kit imports on a cell's behalf. And when loading fails, the
ImportError would stop Run All. So each cell is looked at just before it runs.
"""

import ast
import dis
import inspect
import warnings
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any

from minetutor.student import record
from minetutor.student.folder import Manifest
from minetutor.student.outline import task_files

LARGE = {"numpy": "NumPy", "scipy": "SciPy", "matplotlib": "matplotlib", "tqdm": "tqdm"}
DRIVE = Path("/drive")
SKIPPED = (
    "This cell was skipped: it needs {}, which could not be loaded. "
    "Check your connection and run it again, or go on, since the cells that do not need it still work."
)


class Loader:
    """Called with a cell's lines, it loads what they need and returns the lines to run."""

    def __init__(self, load: Callable[[str], Awaitable[bool]], defined: Mapping[str, Any]) -> None:
        self.load, self.defined = load, defined
        self.lacking: dict[str, str] = {}  # each name that a skipped cell would have defined, and the library at fault

    async def __call__(self, lines: list[str]) -> list[str]:
        source = "".join(line for line in lines if not line.lstrip().startswith(("%", "!")))
        try:
            with warnings.catch_warnings(action="ignore"):  # The kernel will give them.
                tree = ast.parse(source)
                code = compile(tree, "cell", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        except SyntaxError:
            return lines
        reads, defines, libraries = globals_in(code, "LOAD"), globals_in(code, "STORE"), libraries_for(ast.walk(tree))
        libraries |= (for_figures := self.for_figures(tree))
        needed = [library for library in LARGE if library in libraries]
        missing = [library for library in needed if not await self.load(library)]
        missing += [self.lacking[name] for name in sorted(reads - defines) if self.is_lacking(name)]
        if missing:
            self.lacking |= dict.fromkeys(defines, missing[0])
            return [f"print({SKIPPED.format(LARGE[missing[0]])!r})\n"]
        if "plot" in reads | for_figures:  # A plot that cannot be drawn says so itself.
            await self.load("matplotlib")
        return lines

    def for_figures(self, tree: ast.AST) -> set[str]:
        """What the functions of a task module need, where a cell calls them as `figures.name(...)`."""
        found = set()
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                module = self.defined.get(node.value.id)
                if inspect.ismodule(module) and module.__name__.startswith("minetutor.tasks."):
                    with suppress(AttributeError, TypeError, OSError):
                        nodes = list(ast.walk(ast.parse(inspect.getsource(getattr(module, node.attr)))))
                        found |= libraries_for(nodes) | ({"plot"} & {getattr(part, "id", "") for part in nodes})
        return found

    def is_lacking(self, name: str) -> bool:
        return name in self.lacking and name not in self.defined


def libraries_for(nodes: Iterable[ast.AST]) -> set[str]:
    """The packages that this code imports, and those that the kit will import for it."""
    found = set()
    for node in nodes:
        if isinstance(node, ast.Import):
            found |= {part for alias in node.names for part in alias.name.split(".")}
        elif isinstance(node, ast.ImportFrom):
            found |= {*(node.module or "").split("."), *(alias.name for alias in node.names)}
            found |= {"scipy"} if node.module == "minelib.arrays" else set()
        elif isinstance(node, ast.Constant) and node.value in (files := task_files("exercise")):
            found |= imported_by(files[str(node.value)])
        elif isinstance(node, ast.Attribute) and ast.unparse(node).endswith(("arrays.cascade", "arrays.min_clicks")):
            found.add("scipy")
    if "arrays" in found:
        found.add("numpy")
    return found


@cache
def imported_by(task_file: Path) -> set[str]:
    statements = ast.parse(task_file.read_bytes()).body
    return libraries_for(node for node in statements if isinstance(node, ast.Import | ast.ImportFrom))


def globals_in(code: CodeType, action: str) -> set[str]:
    """The notebook's variables that this code would "LOAD" or "STORE"."""
    steps = dis.get_instructions(code)
    names = {step.argval for step in steps if step.opname in (f"{action}_NAME", f"{action}_GLOBAL")}
    return names.union(*(globals_in(inner, action) for inner in code.co_consts if isinstance(inner, CodeType)))


async def load_with_pyodide(library: str) -> bool:
    import pyodide_js

    with suppress(Exception):  # Whatever went wrong, the answer is below.
        await pyodide_js.loadPackage(library, messageCallback=str, errorCallback=str)
    return hasattr(pyodide_js.loadedPackages, library)


def start(hidden_files: dict[str, bytes]) -> None:
    """A site serves no hidden file, so the manifest and an instructor's answers are written from here."""
    from IPython.core.getipython import get_ipython

    shell: Any = get_ipython()
    shell.kernel.lite_transform_manager.cleanup_transforms.append(Loader(load_with_pyodide, shell.user_ns))
    with suppress(OSError):  # A browser that gives the kernel no files can still run the lessons.
        for name, content in hidden_files.items():
            if not (path := DRIVE / name).exists() or path.read_bytes() != content:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        record.Record(DRIVE).begin(Manifest.read(DRIVE).outline)
