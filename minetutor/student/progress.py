"""`progress`: the whole course at a glance."""

import os
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path
from urllib.parse import quote

from minetutor.commands import command
from minetutor.student import record
from minetutor.student.folder import Manifest
from minetutor.student.history import History, histories, next_up, parts_for
from minetutor.student.outline import Outline, Part, name_in
from mineview.pictures.picture import prose

# A sign and a color for each state. The colors are see-through, so that they suit both themes.
PASSED, TRIED, UNTRIED = ("✓", "rgba(46, 154, 78, 0.25)"), ("✗", "rgba(217, 115, 13, 0.28)"), ("·", "transparent")
SHORTCUT, SHORTCUT_KEY = ("~", "rgba(46, 154, 78, 0.12)"), "~ right results, but not in the way that the task asks"
KEY = "✓ passed   ✗ tried, and not passed yet   · not started"
CELL = "text-align: left; padding: 3px 10px"


def look_of(history: History) -> tuple[str, str]:
    if history.latest_pass:
        return SHORTCUT if history.state == "passed by a shortcut" else PASSED
    return TRIED if history.state == "stuck" else UNTRIED


@dataclass(repr=False)
class Overview:
    """A row for each lesson, and what comes next."""

    course: list[Part]
    histories: dict[str, History]
    coming: tuple[Part, str] | None
    notes: list[str]

    def score(self, keys: list[str]) -> str:
        return f"{sum(bool(self.histories[key].latest_pass) for key in keys)} of {len(keys)}"

    def headline(self) -> str:
        return f"You have passed {self.score([key for part in self.course for key in part.exercises])} exercises."

    def __repr__(self) -> str:
        lines = [self.headline()]
        if self.coming:
            lines[0] += f" Next: {name_in(self.coming[1])}, in {self.coming[0].title}."
        width = max((len(part.title) for part in self.course), default=0)
        for part in self.course:
            marks = "  ".join(f"{look_of(self.histories[key])[0]} {name_in(key)}" for key in part.exercises)
            lines.append(f"{part.title:{width}}  {self.score(part.exercises)}  {marks}")
        return "\n".join([*lines, KEY, *self.notes])

    def _repr_html_(self) -> str:
        def chip(key: str) -> str:
            sign, color = look_of(self.histories[key])
            style = f"background-color: {color}; padding: 1px 6px; white-space: nowrap; display: inline-block"
            return f'<span style="{style}">{sign} {escape(name_in(key))}</span>'

        def row(part: Part) -> str:
            cells = link(part), self.score(part.exercises).replace(" ", "\xa0"), " ".join(map(chip, part.exercises))
            return "<tr>" + "".join(f'<td style="{CELL}">{cell}</td>' for cell in cells) + "</tr>"

        top = f"<b>{self.headline()}</b>"
        if self.coming:
            top += f" Next: <code>{escape(name_in(self.coming[1]))}</code>, in {link(self.coming[0])}."
        table = f'<table style="margin-left: 0; font-size: 13px">{"".join(map(row, self.course))}</table>'
        notes = "".join(f"<p>{prose(note)}</p>" for note in [KEY.replace("   ", "\u2003\u2003"), *self.notes])
        return f'<div class="tex2jax_ignore mathjax_ignore"><p>{top}</p>{table}{notes}</div>'


def link(part: Part) -> str:
    title = escape(part.title).replace(" ", "\xa0")
    return f'<a href="{quote(part.notebook)}">{title}</a>' if part.notebook else title


def progress() -> Overview:
    """Which exercises you have passed, in every lesson, and what comes next.

    >>> from minetutor import Exercise, check
    >>> verdict = check(Exercise("size", abs, cases=[-2]), abs)
    >>> str(progress()).splitlines()[0]
    'You have passed 1 of 1 exercises.'
    """
    book = record.current()
    entries, outline, notes = book.entries(), Manifest.read(book.folder).outline, []
    work = histories(entries)
    if not book.folder and (met := book.checked | work.keys()):
        parts = [replace(part, kind="lessons") for part in outline.parts if met.intersection(part.exercises)]
        outline = Outline(outline.title, parts)
    parts = [part for part in parts_for(outline, entries) if part.exercises]
    for part in parts:  # Links start from this notebook, which may be in a subfolder.
        path = book.folder and book.folder / part.notebook
        part.notebook = Path(os.path.relpath(path)).as_posix() if path and path.is_file() else ""
    if any(look_of(history) == SHORTCUT for history in work.values()):
        notes.append(SHORTCUT_KEY)
    if not book.folder:
        notes.append(
            "This notebook is not in a course folder, so only what it has checked since its kernel started is shown. "
            f"`{command('start')}` makes a folder that remembers."
        )
    return Overview(parts, work, next_up(parts, entries), notes + [book.trouble] * bool(book.trouble))
