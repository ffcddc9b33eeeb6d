"""How a kernel on the site starts: it makes the course folder, and loads large libraries on demand.

Pyodide loads what a cell imports, but not what the kit imports on a cell's behalf. And when loading
fails, the ImportError would stop Run All. So each cell is looked at just before it runs.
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
from typing import Any, Literal

from minetutor.student import record
from minetutor.student.folder import Manifest
from minetutor.student.outline import task_files

# The libraries that are loaded on demand, each with its name in a sentence.
LARGE = {"numpy": "NumPy", "scipy": "SciPy", "matplotlib": "matplotlib", "tqdm": "tqdm"}
USES_SCIPY = "arrays.cascade", "arrays.min_clicks"
DRIVE = Path("/drive")
SKIPPED = (
    "This cell was skipped: it needs {}, which could not be loaded. "
    "Check your connection and run it again, or go on, since the cells that do not need it still "
    "work."
)


class Loader:
    """Called with a cell's lines, it loads what they need and returns the lines to run."""

    def __init__(self, load: Callable[[str], Awaitable[bool]], defined: Mapping[str, Any]) -> None:
        self.load = load  # loads a library, and returns whether it could
        self.defined = defined  # the notebook's variables
        # each name that a skipped cell would have defined, and the library at fault
        self.lacking: dict[str, str] = {}

    async def __call__(self, lines: list[str]) -> list[str]:
        source = "".join(line for line in lines if not is_magic(line))
        try:
            with warnings.catch_warnings(action="ignore"):  # The kernel will give them.
                tree = ast.parse(source)
                code = compile(tree, "cell", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        except SyntaxError:
            return lines

        reads = globals_in(code, "LOAD")
        defines = globals_in(code, "STORE")
        for_figures = self.needs_of_figures(tree)
        missing = await self.load_all(libraries_for(ast.walk(tree)) | for_figures)
        for name in sorted(reads - defines):
            if name in self.lacking and name not in self.defined:
                missing.append(self.lacking[name])

        if missing:
            library = missing[0]
            self.lacking |= dict.fromkeys(defines, library)
            message = SKIPPED.format(LARGE[library])
            return [f"print({message!r})\n"]
        if "plot" in reads or "plot" in for_figures:
            await self.load("matplotlib")  # If this fails, the plot says so itself.
        return lines

    async def load_all(self, libraries: set[str]) -> list[str]:
        """Load the large ones among these libraries. Returns those that could not be loaded."""
        failed = []
        for library in LARGE:
            if library in libraries and not await self.load(library):
                failed.append(library)
        return failed

    def needs_of_figures(self, tree: ast.AST) -> set[str]:
        """What the functions of a task module need, where a cell has `figures.name(...)`."""
        needs = set()
        for node in ast.walk(tree):
            if not isinstance(node, ast.Attribute) or not isinstance(node.value, ast.Name):
                continue
            module = self.defined.get(node.value.id)
            if inspect.ismodule(module) and module.__name__.startswith("minetutor.tasks."):
                with suppress(AttributeError, TypeError, OSError):
                    needs |= needs_of_function(getattr(module, node.attr))
        return needs


def is_magic(line: str) -> bool:
    """Whether a line is for IPython or the shell, and is not Python."""
    return line.lstrip().startswith(("%", "!"))


def needs_of_function(function: Callable[..., Any]) -> set[str]:
    """The libraries that a function's own code needs, and also "plot" if it draws one."""
    nodes = list(ast.walk(ast.parse(inspect.getsource(function))))
    needs = libraries_for(nodes)
    if any(isinstance(node, ast.Name) and node.id == "plot" for node in nodes):
        needs.add("plot")
    return needs


def libraries_for(nodes: Iterable[ast.AST]) -> set[str]:
    """The names in this code's imports, and the libraries that the kit will import for it."""
    found = set()
    for node in nodes:
        found |= libraries_for_node(node)
    if "arrays" in found:
        found.add("numpy")
    return found


def libraries_for_node(node: ast.AST) -> set[str]:
    """What one import, one exercise's name or one use of `arrays` calls for."""
    found = set()
    if isinstance(node, ast.Import):
        for alias in node.names:
            found.update(alias.name.split("."))
    elif isinstance(node, ast.ImportFrom):
        module = node.module or ""
        found.update(module.split("."))
        found.update(alias.name for alias in node.names)
        if module == "minelib.arrays":
            found.add("scipy")
    elif isinstance(node, ast.Constant) and node.value in task_files("exercise"):
        task_file = task_files("exercise")[str(node.value)]
        found.update(imported_by(task_file))
    elif isinstance(node, ast.Attribute) and ast.unparse(node).endswith(USES_SCIPY):
        found.add("scipy")
    return found


@cache
def imported_by(task_file: Path) -> set[str]:
    """The libraries that a task file imports at its top level."""
    statements = ast.parse(task_file.read_bytes()).body
    imports = [node for node in statements if isinstance(node, ast.Import | ast.ImportFrom)]
    return libraries_for(imports)


def globals_in(code: CodeType, action: Literal["LOAD", "STORE"]) -> set[str]:
    """The notebook's variables that this code, or a function in it, would load or store."""
    operations = f"{action}_NAME", f"{action}_GLOBAL"
    names = set()
    for instruction in dis.get_instructions(code):
        if instruction.opname in operations:
            names.add(instruction.argval)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= globals_in(constant, action)
    return names


async def load_with_pyodide(library: str) -> bool:
    """Load a library quietly, and return whether it is now there."""
    import pyodide_js

    with suppress(Exception):  # Whatever went wrong, the last line finds out.
        await pyodide_js.loadPackage(library, messageCallback=str, errorCallback=str)
    return hasattr(pyodide_js.loadedPackages, library)


def start(hidden_files: dict[str, bytes]) -> None:
    """Put the loader in front of each cell, and make the drive a course folder.

    A site serves no hidden file, so the manifest and an instructor's answers are written from here.
    """
    from IPython.core.getipython import get_ipython

    shell: Any = get_ipython()
    loader = Loader(load_with_pyodide, shell.user_ns)
    shell.kernel.lite_transform_manager.cleanup_transforms.append(loader)
    record.home = DRIVE
    with suppress(OSError):  # A browser that gives the kernel no files can still run the lessons.
        for name, content in hidden_files.items():
            path = DRIVE / name
            if not path.exists() or path.read_bytes() != content:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        record.Record(DRIVE).begin(Manifest.read(DRIVE).outline)
