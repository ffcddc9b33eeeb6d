"""The front page and the reading pages. Each holds its own scripts, so a rebuild cannot break an open one."""

import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import jinja2

from minelib import Game, play
from minetutor.course import merging
from minetutor.course.files import printable
from minetutor.course.running import run
from minetutor.publishing.site.capturing import data_of
from minetutor.publishing.site.lite import WEB, link
from minetutor.publishing.site.reading import Reading, widget_block
from minetutor.student.asking import widget as asking
from minetutor.student.outline import Outline, Part
from minetutor.student.watching import widget as watching
from mineview.widgets.grid_widget import joined, script, style

FIRST_CELL = "__import__('importlib').import_module('minetutor.publishing.site.capturing').start()"
FRONT_ENDS = "controls.js", "board.js", "transport.js", "rows.js", "replay.js"
TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader(WEB), autoescape=True)


def page(kind: str, has_widgets: bool, **values: Any) -> bytes:
    code, sheet = joined(*(WEB / f"{name}.js" for name in ("store", "python", "progress", kind))), ""
    if has_widgets:
        code += script(*FRONT_ENDS, asking.WEB / "ask.js", watching.WEB / "watch.js")
        code += joined(WEB / "answering.js", WEB / "widgets.js")
        sheet = style("rows.css", asking.WEB / "ask.css", watching.WEB / "watch.css")
    template = TEMPLATES.get_template(f"{kind}.html.jinja")
    return template.render(script=code, style=sheet + joined(WEB / "page.css"), **values).encode(errors="replace")


def page_names(parts: list[Part]) -> dict[str, str]:
    """A page is named for its notebook, with its folder only if two would have one name."""
    paths = [Path(part.notebook) for part in parts]
    stems = Counter(path.stem.lower() for path in paths)
    plain = {
        path: path.stem if stems[path.stem.lower()] == 1 else "-".join(path.with_suffix("").parts) for path in paths
    }
    return {path.as_posix(): f"{name}.html" for path, name in plain.items()}


def pages(outline: Outline, folder: Path, site: dict[str, Any], has_the_game: bool) -> dict[str, bytes]:
    """Each file by its place in the site. The notebooks are run in this folder, as a student gets them."""
    parts = [part for part in outline.parts if part.notebook]
    names = page_names(parts)

    def reading(part: Part) -> dict[str, bytes]:
        path = folder / part.notebook
        cells, faults = run(merging.read(path.read_bytes()), path.parent, FIRST_CELL)
        lines = [f"Ran {part.notebook}.", *(f"  Its page shows a fault in cell {n}. {text}" for n, text in faults)]
        print("".join(f"{printable(line)}\n" for line in lines), end="", flush=True)
        body = (writer := Reading(part, names)).body(cells)
        values = {"title": part.title, "notebook": link(part.notebook), "content": body}
        text = page("reading", 'class="widget"' in body, root="../", site=site, **values)
        made = writer.pictures | {names[part.notebook]: text}
        return {f"read/{name}": content for name, content in made.items()}

    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        files = {name: content for made in pool.map(reading, parts) for name, content in made.items()}
    game = ""
    if has_the_game or any(b'data-widget="play"' in content for content in files.values()):
        board = play(Game.new(9, 9, 10, first_click="opening", no_guess=True), size=44)
        game = widget_block(data_of(board) | {"is_eager": True}, board.picture().html())
    values = {"title": outline.title, "parts": parts, "pages": names, "link": link, "game": game}
    return files | {"index.html": page("front", bool(game), root="", site=site, **values)}
