"""How a kernel on the site starts: it makes the course folder, and loads large libraries on demand.

Pyodide loads what a cell imports, but not what the kit imports on a cell's behalf. And when loading
fails, the ImportError would stop Run All. So each cell is looked at just before it runs.
A cell that needs one that failed is skipped too, or a right answer would be recorded as crashed.
"""

import ast
import builtins
import dis
import re
import sys
import warnings
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any, Literal

from minetutor.student import record
from minetutor.student.folder import RECORD, Manifest
from minetutor.student.outline import task_files

# The libraries that are loaded on demand, each with its name in a sentence.
LARGE = {"numpy": "NumPy", "scipy": "SciPy", "matplotlib": "matplotlib", "tqdm": "tqdm"}
USES_SCIPY = "arrays.cascade", "arrays.min_clicks"
# A browser has no threads. tqdm warns that it cannot start one, and then works well without it.
NO_THREAD_WARNING = "tqdm:disabling monitor support"
DRIVE = Path("/drive")
INBOX = DRIVE / ".inbox" / RECORD  # see `onlyAddToTheRecord` in the site's uploads.js
SKIPPED = (
    "This cell was skipped: it needs {}, which could not be loaded. "
    "Check your connection and run it again, or go on, since the cells that do not need it still "
    "work."
)
WAITING = (
    "This cell was skipped: it needs `{name}`, which is not defined yet. "
    "The cell that begins `{first_line}` has to run without an error first."
)
# A line at the margin that defines a name, whether or not the rest of it is valid Python.
DEFINITION = re.compile(r"(?:async def|def|class) +(\w+)|(\w+) *=(?!=)")


class Loader:
    """Called with a cell's lines, it loads what they need and returns the lines to run."""

    def __init__(self, load: Callable[[str], Awaitable[bool]], defined: Mapping[str, Any]) -> None:
        self.load = load  # loads a library, and returns whether it could
        self.defined = defined  # the notebook's variables
        # each name that a skipped cell would have defined, and the library at fault
        self.lacking: dict[str, str] = {}
        # each name that a failed cell would have defined, and that cell's first line
        self.unfinished: dict[str, str] = {}

    async def __call__(self, lines: list[str]) -> list[str]:
        try:
            tree, code = compiled(lines)
        except SyntaxError:
            return lines

        reads = globals_in(code, "LOAD")
        defines = globals_in(code, "STORE")
        missing = await self.load_all(libraries_for(ast.walk(tree)))
        undefined = sorted(reads - defines - self.defined.keys() - vars(builtins).keys())
        missing += [self.lacking[name] for name in undefined if name in self.lacking]

        if missing:
            library = missing[0]
            self.lacking |= dict.fromkeys(defines, library)
            return printing(SKIPPED.format(LARGE[library]))
        for name in undefined:
            if name in self.unfinished:
                message = WAITING.format(name=name, first_line=self.unfinished[name])
                self.note_unfinished(lines)
                return printing(message)
        if "plot" in reads:
            await self.load("matplotlib")  # If this fails, the plot says so itself.
        return lines

    def after_cell(self, result: Any) -> None:
        """Note a cell that ended in an error. IPython calls this with each cell's result."""
        if not result.success:
            self.note_unfinished(result.info.raw_cell.splitlines(keepends=True))

    def note_unfinished(self, lines: list[str]) -> None:
        """Remember which names this cell would have defined, had it run to its end."""
        first_line = "".join(lines).strip().partition("\n")[0]
        self.unfinished |= dict.fromkeys(names_defined_by(lines), first_line)

    async def load_all(self, libraries: set[str]) -> list[str]:
        """Load the large ones among these libraries. Returns those that could not be loaded."""
        failed = []
        for library in LARGE:
            if library in libraries and not await self.load(library):
                failed.append(library)
        return failed


def printing(message: str) -> list[str]:
    """The lines of a cell that only prints this."""
    return [f"print({message!r})\n"]


def compiled(lines: list[str]) -> tuple[ast.Module, CodeType]:
    """The tree and the code of a cell's Python, or a SyntaxError."""
    source = "".join(line for line in lines if not is_magic(line))
    with warnings.catch_warnings(action="ignore"):  # The kernel will give them.
        tree = ast.parse(source)
        return tree, compile(tree, "cell", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)


def names_defined_by(lines: list[str]) -> set[str]:
    """The notebook's variables that a cell defines. With a syntax error, it is read by lines."""
    with suppress(SyntaxError):
        _, code = compiled(lines)
        return globals_in(code, "STORE")
    if len(lines) > 1:
        return {name for line in lines for name in names_defined_by([line])}
    definition = DEFINITION.match(lines[0])
    return {definition[1] or definition[2]} if definition else set()


def is_magic(line: str) -> bool:
    """Whether a line is for IPython or the shell, and is not Python."""
    return line.lstrip().startswith(("%", "!"))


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


def print_errors_in_callbacks(shell: Any) -> None:
    """Let an `Output` widget show a callback's error, as it does in any other kernel.

    JupyterLite keeps a traceback for its reply to a cell, so one from a callback goes nowhere.
    """
    keep_for_reply = shell._showtraceback

    def show(kind: Any, error: Any, lines: list[str]) -> None:
        request = shell.kernel.get_parent()
        if request and request["header"]["msg_type"] == "comm_msg":
            print("\n".join(lines), file=sys.stderr)
        else:
            keep_for_reply(kind, error, lines)

    shell._showtraceback = show


def start(hidden_files: dict[str, bytes]) -> None:
    """Put the loader in front of each cell, and make the drive a course folder.

    A site serves no hidden file, so the manifest and an instructor's answers are written from here.
    """
    from IPython.core.getipython import get_ipython

    shell: Any = get_ipython()
    loader = Loader(load_with_pyodide, shell.user_ns)
    shell.kernel.lite_transform_manager.cleanup_transforms.append(loader)
    warnings.filterwarnings("ignore", NO_THREAD_WARNING)
    print_errors_in_callbacks(shell)
    record.home = DRIVE
    shell.events.register("post_run_cell", loader.after_cell)
    with suppress(OSError):  # A browser that gives the kernel no files can still run the lessons.
        for name, content in hidden_files.items():
            path = DRIVE / name
            if not path.exists() or path.read_bytes() != content:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        book = record.current()
        if INBOX.exists():  # The page makes it.
            book.inbox = INBOX
        book.begin(Manifest.read(DRIVE).outline)
