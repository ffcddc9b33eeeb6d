"""The links between a course's notebooks."""

import posixpath
import re
from collections.abc import Container
from urllib.parse import quote, unquote

from minetutor.course.notebook_files import Cell, Notebook
from minetutor.student.outline import Part

# A Markdown link or picture, as in [text](file#heading). One to another host has a colon.
LINK = re.compile(
    r"!?\[(?P<text>[^\]\n]*)\]"
    r"\(<?(?P<file>[^)>#:\n]*)(?:#(?P<heading>[^)>\n]*))?>?\)"
)
LINK_TITLE = re.compile(r"""\s+(".*"|'.*')$""")  # as in [text](file "title")
NEXT_LINE = re.compile(r"(?m)\n*^Next: \[.*\]\(.*\)\.?[ \t]*$")  # with the line breaks before it
ROW_START = "| "  # of a table


def file_in(link: re.Match[str]) -> str:
    """The path that a link has, or "" if it leads within its own notebook."""
    return unquote(LINK_TITLE.sub("", link["file"]))


def resolved(path: str, name: str) -> str:
    """A path that is relative to the file of this name, as a path from the top of the course."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


def target(link: re.Match[str], name: str) -> str:
    """The file that a link in the notebook of this name leads to, from the top of the course."""
    file = file_in(link)
    return resolved(file, name) if file else name


def markdown_cells(notebook: Notebook) -> list[Cell]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]


def next_line(name: str, following: Part) -> str:
    """The line of Markdown that leads from the notebook of this name to the following part."""
    folder = posixpath.dirname(name) or "."
    path = posixpath.relpath(following.notebook, folder)
    title = following.title.replace("[", "").replace("]", "")
    return f"Next: [{title}]({quote(path)})"


def set_next_link(notebook: Notebook, name: str, following: Part | None) -> None:
    """Make a notebook's Next link lead to the following part, or remove it if there is none."""
    line = next_line(name, following) if following else ""
    with_links = [cell for cell in markdown_cells(notebook) if NEXT_LINE.search(cell["source"])]
    if not with_links:
        if line:
            link = {"cell_type": "markdown", "id": "minelib-next", "metadata": {}, "source": line}
            notebook["cells"].append(link)
        return

    cell = with_links[-1]
    # A function gives the replacement, so that a backslash in the title is not an escape.
    source = NEXT_LINE.sub(lambda _: f"\n\n{line}", cell["source"]).strip()
    if source:
        cell["source"] = source
    else:
        notebook["cells"].remove(cell)


def unlink(notebook: Notebook, name: str, dropped: Container[str]) -> None:
    """Replace each link to a dropped notebook with its text.

    A table's row that begins with such a link is removed.
    """

    def is_dropped_row(line: str) -> bool:
        if not line.startswith(ROW_START):
            return False
        link = LINK.match(line.removeprefix(ROW_START))
        return link is not None and target(link, name) in dropped

    def replacement(link: re.Match[str]) -> str:
        return link["text"] if target(link, name) in dropped else link.group()

    for cell in markdown_cells(notebook):
        lines = [line for line in cell["source"].split("\n") if not is_dropped_row(line)]
        cell["source"] = LINK.sub(replacement, "\n".join(lines))
