"""`progress`: the whole course at a glance."""

import os
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote

from minetutor.checking.verdict import prose
from minetutor.student import record
from minetutor.student.catalog import added_exercises
from minetutor.student.folder import Manifest
from minetutor.student.history import Group, Standing, groups, name_in, next_up, standings
from minetutor.student.record import Entry

# A sign and a color for each state. The colors are see-through, so that they suit both themes.
PASSED, TRIED, UNTRIED = ("✓", "rgba(46, 154, 78, 0.25)"), ("✗", "rgba(217, 115, 13, 0.28)"), ("·", "transparent")
SHORTCUT, SHORTCUT_KEY = ("~", "rgba(46, 154, 78, 0.12)"), "~ right results, but not in the way that the task asks"
KEY = "✓ passed   ✗ tried, and not passed yet   · not started"
CELL = "text-align: left; padding: 3px 10px"


def look_of(standing: Standing) -> tuple[str, str]:
    if standing.latest_pass:
        return SHORTCUT if standing.state == "passed by a shortcut" else PASSED
    return TRIED if standing.entries else UNTRIED


@dataclass(repr=False)
class Overview:
    """A row for each lesson, and what comes next."""

    course: list[Group]
    standings: dict[str, Standing]
    coming: tuple[Group, str] | None
    notes: list[str]

    def score(self, keys: list[str]) -> str:
        return f"{sum(bool(self.standings[key].latest_pass) for key in keys)} of {len(keys)}"

    def headline(self) -> str:
        return f"You have passed {self.score([key for group in self.course for key in group.keys])} exercises."

    def __repr__(self) -> str:
        lines = [self.headline()]
        if self.coming:
            lines[0] += f" Next: {name_in(self.coming[1])}, in {self.coming[0].title}."
        width = max(len(group.title) for group in self.course)
        for group in self.course:
            marks = "  ".join(f"{look_of(self.standings[key])[0]} {name_in(key)}" for key in group.keys)
            lines.append(f"{group.title:{width}}  {self.score(group.keys)}  {marks}")
        return "\n".join([*lines, KEY, *self.notes])

    def _repr_html_(self) -> str:
        def chip(key: str) -> str:
            sign, color = look_of(self.standings[key])
            style = f"background-color: {color}; padding: 1px 6px; white-space: nowrap; display: inline-block"
            return f'<span style="{style}">{sign} {escape(name_in(key))}</span>'

        def row(group: Group) -> str:
            cells = link(group), self.score(group.keys).replace(" ", "\xa0"), " ".join(map(chip, group.keys))
            return "<tr>" + "".join(f'<td style="{CELL}">{cell}</td>' for cell in cells) + "</tr>"

        top = f"<b>{self.headline()}</b>"
        if self.coming:
            top += f" Next: <code>{escape(name_in(self.coming[1]))}</code>, in {link(self.coming[0])}."
        table = f'<table style="margin-left: 0; font-size: 13px">{"".join(map(row, self.course))}</table>'
        notes = "".join(f"<p>{prose(note)}</p>" for note in [KEY.replace("   ", "\u2003\u2003"), *self.notes])
        return f'<div class="tex2jax_ignore mathjax_ignore"><p>{top}</p>{table}{notes}</div>'


def link(group: Group) -> str:
    title = escape(group.title).replace(" ", "\xa0")
    return f'<a href="{quote(group.notebook)}">{title}</a>' if group.notebook else title


def notebook_for(group: Group, folder: Path) -> str:
    """The instructor's notebook that declared these exercises, or else the first that mentions one of them."""
    notebooks = sorted(name for name in Manifest.read(folder).files if name.endswith(".ipynb"))
    for name in [name for name in notebooks if Path(name).name == group.title] or notebooks:
        with suppress(OSError):
            text = (folder / name).read_text(encoding="utf-8", errors="replace")
            if any(name_in(key) in text for key in group.keys):
                return name
    return ""


def whole_course(folder: Path | None, entries: list[Entry]) -> tuple[list[Group], list[str]]:
    """Every group of exercises, with its notebook's place in the folder, and any trouble in finding them."""
    added, troubles = added_exercises(folder)
    course = groups([*added, *standings(entries)])
    if folder:
        course = [group._replace(notebook=group.notebook or notebook_for(group, folder)) for group in course]
    return course, troubles


def progress() -> Overview:
    """Which exercises you have passed, in every lesson, and what comes next.

    >>> from minetutor import check
    >>> verdict = check("total_mines", lambda B: sum(row.count("m") for row in B))
    >>> str(progress()).splitlines()[0]
    'You have passed 1 of 51 exercises. Next: on_board, in 01 · Counting.'
    """
    book = record.current()
    entries = book.entries()
    course, notes = whole_course(book.folder, entries)
    if book.folder:
        way_up = Path(os.path.relpath(book.folder))  # Links start from this notebook, which may be in a subfolder.
        course = [g._replace(notebook=(way_up / g.notebook).as_posix()) if g.notebook else g for g in course]
    else:
        notes.append(
            "This notebook is not in a course folder, so only what it has checked since its kernel started is shown. "
            "`minelib start` makes a folder that remembers."
        )
    if any(look_of(standing) == SHORTCUT for standing in standings(entries).values()):
        notes.insert(0, SHORTCUT_KEY)
    if book.trouble:
        notes.append(book.trouble)
    return Overview(course, standings(entries), next_up(course, entries), notes)
