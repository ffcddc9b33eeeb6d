"""`progress`: the whole course at a glance."""

import os
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from minetutor.commands import command
from minetutor.student import record
from minetutor.student.folder import Manifest
from minetutor.student.history import History, NextExercise, histories, next_up, parts_for
from minetutor.student.outline import Outline, Part, name_in
from mineview.pictures.picture import prose


class Badge(NamedTuple):
    """How an exercise's state is shown. The colors are see-through, to suit both themes."""

    sign: str
    color: str


PASSED = Badge("✓", "rgba(46, 154, 78, 0.25)")
SHORTCUT = Badge("~", "rgba(46, 154, 78, 0.12)")
TRIED = Badge("✗", "rgba(217, 115, 13, 0.28)")
UNTRIED = Badge("·", "transparent")

AFTER_HELP = {
    "passed after the lines": "after the lines",
    "passed after the solution": "after the solution",
}

LEGEND = "✓ passed   ✗ tried, and not passed yet   · not started"
SHORTCUT_LEGEND = "~ right results, but not in the way that the task asks"
CELL_STYLE = "text-align: left; padding: 3px 10px"
BADGE_STYLE = "padding: 1px 6px; white-space: nowrap; display: inline-block"
TABLE_STYLE = "margin-left: 0; font-size: 13px"


def badge_for(history: History) -> Badge:
    state = history.state
    if history.latest_pass:
        return SHORTCUT if state == "passed by a shortcut" else PASSED
    return TRIED if state == "stuck" else UNTRIED


@dataclass(repr=False)
class Overview:
    """A row for each lesson, and what comes next."""

    course: list[Part]
    histories: dict[str, History]
    next_exercise: NextExercise | None
    notes: list[str]

    def score(self, keys: list[str]) -> str:
        """How many of these exercises are passed, as in "2 of 5"."""
        passed = [key for key in keys if self.histories[key].latest_pass]
        return f"{len(passed)} of {len(keys)}"

    def headline(self) -> str:
        keys = [key for part in self.course for key in part.exercises]
        return f"You have passed {self.score(keys)} exercises."

    def label(self, key: str) -> str:
        """An exercise's name, after the sign for its state, and the help that led to a pass."""
        history = self.histories[key]
        label = f"{badge_for(history).sign} {name_in(key)}"
        if history.state in AFTER_HELP:
            label += f" ({AFTER_HELP[history.state]})"
        return label

    def __repr__(self) -> str:
        top = self.headline()
        if self.next_exercise:
            part, key = self.next_exercise
            top += f" Next: {name_in(key)}, in {part.title}."
        lines = [top]
        width = max((len(part.title) for part in self.course), default=0)
        for part in self.course:
            labels = "  ".join(self.label(key) for key in part.exercises)
            lines.append(f"{part.title:{width}}  {self.score(part.exercises)}  {labels}")
        return "\n".join([*lines, LEGEND, *self.notes])

    def _repr_html_(self) -> str:
        top = f"<b>{self.headline()}</b>"
        if self.next_exercise:
            part, key = self.next_exercise
            top += f" Next: <code>{escape(name_in(key))}</code>, in {link_to(part)}."
        rows = "".join(self._row_html(part) for part in self.course)
        table = f'<table style="{TABLE_STYLE}">{rows}</table>'
        legend = LEGEND.replace("   ", "\N{EM SPACE}\N{EM SPACE}")
        notes = "".join(f"<p>{prose(note)}</p>" for note in [legend, *self.notes])
        return f'<div class="tex2jax_ignore mathjax_ignore"><p>{top}</p>{table}{notes}</div>'

    def _row_html(self, part: Part) -> str:
        score = unbreakable(self.score(part.exercises))
        badges = " ".join(self._badge_html(key) for key in part.exercises)
        cells = [f'<td style="{CELL_STYLE}">{cell}</td>' for cell in (link_to(part), score, badges)]
        return f"<tr>{''.join(cells)}</tr>"

    def _badge_html(self, key: str) -> str:
        color = badge_for(self.histories[key]).color
        style = f"background-color: {color}; {BADGE_STYLE}"
        return f'<span style="{style}">{escape(self.label(key))}</span>'


def unbreakable(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def link_to(part: Part) -> str:
    """A part's title as HTML, which is a link if the part has a notebook."""
    title = unbreakable(escape(part.title))
    if not part.notebook:
        return title
    return f'<a href="{quote(part.notebook)}">{title}</a>'


def progress() -> Overview:
    """Which exercises you have passed, in every lesson, and what comes next.

    >>> from minetutor import Exercise, check
    >>> verdict = check(Exercise("size", abs, cases=[-2]), abs)
    >>> str(progress()).splitlines()[0]
    'You have passed 1 of 1 exercises.'
    """
    book = record.current()
    entries = book.entries()
    history_of = histories(entries)
    outline = Manifest.read(book.folder).outline
    seen = book.checked | history_of.keys()
    if seen and not book.folder:
        outline = narrowed_to(seen, outline)

    parts = [part for part in parts_for(outline, entries) if part.exercises]
    for part in parts:
        part.notebook = path_from_here(book.folder, part.notebook)
    return Overview(parts, history_of, next_up(parts, entries), notes_on(book, history_of))


def narrowed_to(keys: set[str], outline: Outline) -> Outline:
    """Only the parts that have one of these exercises, each as a lesson so that it is shown."""
    parts = [part for part in outline.parts if keys.intersection(part.exercises)]
    return Outline(outline.title, [replace(part, kind="lessons") for part in parts])


def path_from_here(folder: Path | None, notebook: str) -> str:
    """The way to a course's notebook from the running one, which may be in a subfolder.

    It is "" if there is no such file.
    """
    if not folder or not (folder / notebook).is_file():
        return ""
    return Path(os.path.relpath(folder / notebook)).as_posix()


def notes_on(book: record.Record, history_of: dict[str, History]) -> list[str]:
    """The sentences that go below the table."""
    notes = []
    if any(badge_for(history) == SHORTCUT for history in history_of.values()):
        notes.append(SHORTCUT_LEGEND)
    for key, history in history_of.items():
        if history.built_from_lines and not history.latest_pass:
            notes.append(
                f"You have built `{name_in(key)}` from lines. To pass, run that code in its cell."
            )
    if not book.folder:
        notes.append(
            "This notebook is not in a course folder, so only what it has checked since its kernel "
            f"started is shown. `{command('start')}` makes a folder that remembers."
        )
    if book.trouble:
        notes.append(book.trouble)
    return notes
