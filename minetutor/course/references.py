"""The files that a notebook or a module imports, links or names.

Each file is given by its path from the top of the course.
"""

import posixpath
import re
from collections.abc import Container, Iterable, Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote

from minetutor.course import links, notebook_files
from minetutor.student.outline import text_of

STRING_OR_COMMENT = re.compile(r"""(?P<string>"[^"\n]*"|'[^'\n]*')|#.*""")
HTML_COMMENT = re.compile(r"(?s)<!--.*?-->")
IMPORT = re.compile(
    r"(?m)(?:^|[;:])[ \t]*"  # the start of a statement
    r"(?:from +(?P<dots>\.*)(?P<package>[\w.]*) +)?"
    r"import +(?P<names>\([^)]*\)|(?:\\\n|[^;\n])*)"  # in brackets, or to the statement's end
)
IMPORTED_NAME = re.compile(r"(?:^|,)[\s(\\]*([\w.*]+)")  # the first word after each comma
# This starts only where a word does, or it would be slow.
FILE_NAME = re.compile(r"(?<![\w./-])[\w./-]*\.\w+")
BETWEEN_PATH_PARTS = re.compile(r"""["']\)? *[/,] *["']""")  # as in Path("data") / "words.txt"


def without_comments(code: str) -> str:
    return STRING_OR_COMMENT.sub(r"\g<string>", code)


def text_in(path: Path) -> str:
    """What a notebook or a module says, without its comments. Any other file refers to nothing."""
    if path.suffix not in (".py", ".ipynb"):
        return ""
    try:
        if path.suffix == ".py":
            return without_comments(path.read_text(encoding="utf-8", errors="replace"))
        notebook = notebook_files.read(path.read_bytes())
    except (OSError, ValueError):  # A draft that is held back may be broken, or closed to students.
        return ""
    prose = HTML_COMMENT.sub("", text_of(notebook, "markdown"))
    code = without_comments(text_of(notebook, "code"))
    return f"{prose}\n{code}"


def paths_imported(text: str) -> Iterator[str]:
    """Each file that an import in this text could mean."""
    for dots, package, names in IMPORT.findall(text):
        way_up = "../" * (len(dots) - 1)
        for name in IMPORTED_NAME.findall(names):
            parts = f"{package}.{name}".strip(".").split(".")
            for depth in range(1, len(parts) + 1):
                module = way_up + "/".join(parts[:depth])
                yield f"{module}.py"
                yield f"{module}/__init__.py"


def paths_named(text: str) -> Iterator[str]:
    """Each link in this text, each word that looks like a file's name, and all text in quotes."""
    for link in links.LINK.finditer(text):
        yield links.file_in(link)
    text = re.sub(r"\\+", "/", text)
    yield from FILE_NAME.findall(text)
    with_joined_paths = BETWEEN_PATH_PARTS.sub("/", text)
    for quotation_mark in "\"'`":
        for piece in text.split(quotation_mark):
            yield unquote(piece)
        yield from with_joined_paths.split(quotation_mark)


def files_meant(paths: Iterable[str], name: str, available: Container[str]) -> set[str]:
    """The available files that these paths mean, in the file of this name.

    A path is taken from that file's own folder, or else from the top of the course.
    """
    files = set()
    for path in set(paths):
        beside = links.resolved(path, name)
        from_the_top = posixpath.normpath(path)
        if beside in available:
            files.add(beside)
        elif from_the_top in available:
            files.add(from_the_top)
    return files


def imported_by(name: str, text: str, available: Container[str]) -> set[str]:
    """The available files that are imported by the file with this name and text."""
    return files_meant(paths_imported(text), name, available)


def needed_by(wanted: Iterable[str], files: Mapping[str, Path]) -> set[str]:
    """The wanted files and all that they refer to, directly or not.

    A notebook is included only if it is wanted itself.
    """
    available = {name for name in files if not name.endswith(".ipynb")}
    needed = set(wanted)
    unread = list(needed)
    while unread:
        name = unread.pop()
        text = text_in(files[name])
        imported = imported_by(name, text, available)
        named = files_meant(paths_named(text), name, available)
        newly_needed = (imported | named) - needed
        unread.extend(newly_needed)
        needed |= newly_needed
    return needed
