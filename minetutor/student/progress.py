"""`progress`: this lesson's exercises, and a score for each of the other lessons."""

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
from minetutor.student.outline import Part, name_in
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

# Everything wraps, so nothing scrolls sideways. The lines stand in two columns where there is room.
PAGE_STYLE = "max-width: 56em; font-size: 13px; line-height: 1.5; overflow-wrap: anywhere"
BLOCK_STYLE = "margin: 6px 0"
IN_FULL_STYLE = f"{BLOCK_STYLE}; padding: 2px 8px; border-left: 3px solid rgba(128, 128, 128, 0.5)"
BADGE_STYLE = "padding: 0 6px; margin: 1px 0; display: inline-block"
COLUMNS_STYLE = f"{BLOCK_STYLE}; columns: 20em 2; column-gap: 2em"
LINE_STYLE = (
    "display: flex; justify-content: space-between; gap: 1em; break-inside: avoid; "
    "border-bottom: 1px solid rgba(128, 128, 128, 0.2)"
)


def badge_for(history: History) -> Badge:
    state = history.state
    if history.latest_pass:
        return SHORTCUT if state == "passed by a shortcut" else PASSED
    return TRIED if state == "stuck" else UNTRIED


@dataclass(repr=False)
class Overview:
    """What comes next, this lesson in full, and a line for each of the others."""

    in_full: list[Part]
    others: list[Part]
    histories: dict[str, History]
    next_exercise: NextExercise | None
    notes: list[str]

    def passes(self, keys: list[str]) -> int:
        """How many of these exercises are passed."""
        return len([key for key in keys if self.histories[key].latest_pass])

    def tally(self, keys: list[str]) -> str:
        return f"{self.passes(keys)} of {len(keys)}"

    def score(self, part: Part) -> str:
        """The required exercises, and any optional ones that are passed: "2 of 5 + 1 optional"."""
        optional = optional_keys(part)
        if not part.required:
            return f"{self.tally(optional)} optional"
        score = self.tally(part.required)
        if self.passes(optional):
            score += f" + {self.passes(optional)} optional"
        return score

    def headline(self) -> str:
        parts = self.in_full + self.others
        required = [key for part in parts for key in part.required]
        every = [key for part in parts for key in part.exercises]
        passed = f"You have passed {self.tally(every)} exercises"
        if 0 < len(required) < len(every):
            passed += f" ({self.tally(required)} required)"
        return f"{passed}."

    def label(self, key: str) -> str:
        """An exercise's name, after the sign for its state, and the help that led to a pass."""
        history = self.histories[key]
        label = f"{badge_for(history).sign} {name_in(key)}"
        if history.state in AFTER_HELP:
            label += f" ({AFTER_HELP[history.state]})"
        return label

    def legend(self) -> list[str]:
        """What the signs mean, if any are shown."""
        badges = [badge_for(self.histories[key]) for part in self.in_full for key in part.exercises]
        if SHORTCUT in badges:
            return [LEGEND, SHORTCUT_LEGEND]
        return [LEGEND] if badges else []

    def __repr__(self) -> str:
        top = self.headline()
        if self.next_exercise:
            part, key = self.next_exercise
            top += f" Next: {name_in(key)}, in {part.title}."
        lines = [top]
        for part in self.in_full:
            lines.append(f"{part.title}  {self.score(part)}")
            for heading, keys in groups_in(part).items():
                lines.append(f"  {heading}: " + "  ".join(self.label(key) for key in keys))
        lines += [f"  {line}" for line in self.legend()]
        lines += [f"{part.title}  {self.score(part)}" for part in self.others]
        return "\n".join(lines + self.notes)

    def _repr_html_(self) -> str:
        top = f"<b>{self.headline()}</b>"
        if self.next_exercise:
            part, key = self.next_exercise
            advice = f"Next: <code>{escape(name_in(key))}</code>, in {link_to(part)}."
            top += f' <span style="display: inline-block">{advice}</span>'
        blocks = [div(top, BLOCK_STYLE)]
        if self.in_full:
            lessons = "".join(self._in_full_html(part) for part in self.in_full)
            legend = "   ".join(self.legend()).replace("   ", "\N{EM SPACE} ")
            blocks.append(div(f"{lessons}<small>{legend}</small>", IN_FULL_STYLE))
        if self.others:
            blocks.append(div("".join(map(self._line_html, self.others)), COLUMNS_STYLE))
        blocks += [div(prose(note), BLOCK_STYLE) for note in self.notes]
        page = "".join(blocks)
        return f'<div class="tex2jax_ignore mathjax_ignore" style="{PAGE_STYLE}">{page}</div>'

    def _in_full_html(self, part: Part) -> str:
        rows = [f"<b>{link_to(part)}</b>\N{EM SPACE}{self.score(part)}"]
        for heading, keys in groups_in(part).items():
            rows.append(f"{heading}: " + " ".join(self._badge_html(key) for key in keys))
        return "".join(f"<div>{row}</div>" for row in rows)

    def _line_html(self, part: Part) -> str:
        score = f'<span style="white-space: nowrap">{self.score(part)}</span>'
        return div(f"<span>{link_to(part)}</span> {score}", LINE_STYLE)

    def _badge_html(self, key: str) -> str:
        color = badge_for(self.histories[key]).color
        style = f"background-color: {color}; {BADGE_STYLE}"
        return f'<span style="{style}">{escape(self.label(key))}</span>'


def optional_keys(part: Part) -> list[str]:
    return [key for key in part.exercises if key not in part.required]


def groups_in(part: Part) -> dict[str, list[str]]:
    """The keys of a part's exercises under their headings, without a heading that has none."""
    groups = {"Required": part.required, "Optional": optional_keys(part)}
    return {heading: keys for heading, keys in groups.items() if keys}


def div(html: str, style: str) -> str:
    return f'<div style="{style}">{html}</div>'


def link_to(part: Part) -> str:
    """A part's title as HTML, which is a link if the part has a notebook."""
    title = escape(part.title)
    if not part.notebook:
        return title
    return f'<a href="{quote(part.notebook)}">{title}</a>'


def progress() -> Overview:
    """This lesson's exercises, your score in each of the other lessons, and what comes next.

    This lesson is any whose exercises have been checked since the kernel started. If there is none,
    it is the one with your next exercise.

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
        outline = replace(outline, parts=having_any(seen, outline.parts))

    parts = [part for part in parts_for(outline, entries, book.checked) if part.exercises]
    for part in parts:
        part.notebook = path_from_here(book.folder, part.notebook)
    next_exercise = next_up(parts, entries)
    in_full = having_any(book.checked, parts)
    if next_exercise and not in_full:
        in_full = [next_exercise.part]
    others = [part for part in parts if part not in in_full]
    return Overview(in_full, others, history_of, next_exercise, notes_on(book, history_of))


def having_any(keys: set[str], parts: list[Part]) -> list[Part]:
    """The parts that have one of these exercises."""
    return [part for part in parts if keys.intersection(part.exercises)]


def path_from_here(folder: Path | None, notebook: str) -> str:
    """The way to a course's notebook from the running one, which may be in a subfolder.

    It is "" if there is no such file.
    """
    if not folder or not (folder / notebook).is_file():
        return ""
    return Path(os.path.relpath(folder / notebook)).as_posix()


def notes_on(book: record.Record, history_of: dict[str, History]) -> list[str]:
    """The sentences that go below the lessons."""
    notes = []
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
