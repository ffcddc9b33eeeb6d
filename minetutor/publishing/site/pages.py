"""The front page and the reading pages.

Each page holds its own scripts, so a rebuild cannot break one that is open.
"""

import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from minelib import Game, play
from minetutor.course import notebook_files
from minetutor.course.files import printable
from minetutor.course.running import run
from minetutor.publishing.site.capturing import data_of
from minetutor.publishing.site.lite import WEB, link
from minetutor.publishing.site.reading import PageWriter, widget_block
from minetutor.student.asking import widget as asking
from minetutor.student.outline import Outline, Part
from minetutor.student.watching import widget as watching
from mineview.widgets.grid_widget import joined, script, style

SETUP_CODE = "__import__('importlib').import_module('minetutor.publishing.site.capturing').start()"
# drawings.js starts work as soon as it is read, so it comes after those that it calls.
COMMON_SCRIPTS = "store.js", "loading.js", "python.js", "progress.js", "scrolling.js", "drawings.js"
PAGE_SCRIPTS = {
    "front": ("zip.js", "work.js", "front.js", "front_drawings.js"),
    "reading": ("reading.js",),
}
WIDGET_SCRIPTS = "controls.js", "board.js", "transport.js", "rows.js", "replay.js"
TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader(WEB), autoescape=True)
MOST_KERNELS = 4  # at one time
FRONT_PAGE_CELL_SIZE = 44  # pixels


class ReadingPage(NamedTuple):
    files: dict[str, bytes]  # the page and its pictures, by their paths in the site
    editors: list[dict[str, str]]  # the page, file and start of each


def pages(
    outline: Outline, folder: Path, site: dict[str, Any], has_kit_notebooks: bool
) -> dict[str, bytes]:
    """The pages and their pictures, by their paths in the site.

    The notebooks are run in this folder, as a student gets them.
    """
    parts = [part for part in outline.parts if part.notebook]
    names = page_names(parts)
    files = {}
    editors = []
    page_for = partial(reading_page, folder=folder, names=names, site=site)
    kernels = min(MOST_KERNELS, os.cpu_count() or 1)
    with ThreadPoolExecutor(kernels) as pool:
        for page in pool.map(page_for, parts):
            files.update(page.files)
            editors.extend(page.editors)

    has_game = has_kit_notebooks or any(b'data-widget="play"' in page for page in files.values())
    files["index.html"] = render_page(
        "front",
        has_widgets=has_game,
        root="",
        site=site | {"editors": editors},
        title=outline.title,
        parts=parts,
        pages=names,
        link=link,
        game=front_page_game() if has_game else "",
    )
    return files


def page_names(parts: list[Part]) -> dict[str, str]:
    """The name of each notebook's page. It includes the folder only if two would have one name."""
    paths = [Path(part.notebook) for part in parts]
    stem_counts = Counter(path.stem.lower() for path in paths)
    names = {}
    for path in paths:
        if stem_counts[path.stem.lower()] == 1:
            stem = path.stem
        else:
            stem = "-".join(path.with_suffix("").parts)
        names[path.as_posix()] = f"{stem}.html"
    return names


def reading_page(
    part: Part, folder: Path, names: dict[str, str], site: dict[str, Any]
) -> ReadingPage:
    """Run a part's notebook, and make its page."""
    path = folder / part.notebook
    result = run(notebook_files.read(path.read_bytes()), path.parent, SETUP_CODE)
    lines = [f"Ran {part.notebook}."]
    for fault in result.faults:
        lines.append(f"  Its page shows a fault in cell {fault.number}. {fault.text}")
    # The lines are one write, so that another thread cannot come between them.
    print("".join(f"{printable(line)}\n" for line in lines), end="", flush=True)

    writer = PageWriter(part, names)
    body = writer.body(result.cells)
    page = render_page(
        "reading",
        has_widgets='class="widget"' in body,
        root="../",
        site=site | {"editors": writer.editors},
        title=part.title,
        notebook=link(part.notebook),
        content=body,
    )
    files = writer.pictures | {names[part.notebook]: page}
    by_path = {f"read/{name}": content for name, content in files.items()}
    return ReadingPage(by_path, writer.editors)


def front_page_game() -> str:
    """The HTML of a game that needs no guess, and whose Python starts before it is clicked."""
    game = Game.new(9, 9, 10, first_click="opening", no_guess=True)
    player = play(game, size=FRONT_PAGE_CELL_SIZE)
    data = data_of(player) | {"is_eager": True}
    return widget_block(data, player.picture().html())


def render_page(kind: str, has_widgets: bool, **values: Any) -> bytes:
    """A "front" or "reading" page, with its scripts and styles, from its template's values."""
    script_paths = [WEB / name for name in (*COMMON_SCRIPTS, *PAGE_SCRIPTS[kind])]
    code = joined(*script_paths)
    sheet = ""
    if has_widgets:
        code += script(*WIDGET_SCRIPTS, asking.WEB / "ask.js", watching.WEB / "watch.js")
        code += joined(WEB / "answering.js", WEB / "widgets.js")
        sheet = style("rows.css", asking.WEB / "ask.css", watching.WEB / "watch.css")
    sheet += joined(WEB / "page.css")
    template = TEMPLATES.get_template(f"{kind}.html.jinja")
    return template.render(script=code, style=sheet, **values).encode(errors="replace")
