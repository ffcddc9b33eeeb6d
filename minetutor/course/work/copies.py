"""A student's copies of the lessons, and which lesson each began as."""

import posixpath
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from minetutor.course import notebook_files
from minetutor.course.notebook_files import Cell, Notebook
from minetutor.course.work.folders import File
from minetutor.student.record import Entry

# What a syncing program or a browser adds to a file's name, if two files would have the same one.
# A copy that a student makes on purpose has some other name, and is left alone.
SECOND_COPY = re.compile(
    r"""
    [ ._-] .* (?i:[ck]onfli) .*          # Dropbox's "(conflicted copy)", in several languages
    | [ ]? \(\d+\) | [ ]\d               # a browser's or Google Drive's "(1)", and iCloud's "2"
    | - (                                # OneDrive adds the name of the computer:
        (?=.*\d) [A-Z] [A-Z\d-]{5,}      # "LIB-042"
        | .* (?i: \bPC\b | laptop | desktop | macbook | imac | mac[ -]mini | surface | thinkpad) .*
    )
    """,
    re.VERBOSE,
)


@dataclass(eq=False)
class Copy:
    """A student's notebook that began as a lesson."""

    name: str
    origin: str  # the name that it was handed out with
    file: File
    notebook: Notebook
    entries: list[Entry]  # the record that was kept beside it
    is_brought: bool = False  # from another computer, and so is not in the folder

    @cached_property
    def handed_out(self) -> dict[str, str]:
        """The fingerprint that each cell had when it was handed out, by its id."""
        return notebook_files.fingerprints_by_id(
            notebook_files.original_stamp(self.origin, self.notebook)
        )

    @cached_property
    def cells(self) -> dict[str, Cell]:
        """Its cells in order, by the ids that they were handed out with or else by their own."""
        return notebook_files.by_original_id(self.notebook["cells"], self.handed_out)

    def is_resident_of(self, lesson: str) -> bool:
        return self.name == lesson and not self.is_brought


def origin_of(name: str, handed_out: Collection[str]) -> str | None:
    """Which of these notebooks a file is, or is a second copy of, by its name."""
    if name in handed_out:
        return name
    stem, suffix = posixpath.splitext(name)
    if suffix != ".ipynb":
        return None
    for origin in sorted(handed_out, key=len, reverse=True):
        origin_stem = origin.removesuffix(".ipynb")
        if stem.startswith(origin_stem) and SECOND_COPY.fullmatch(stem, len(origin_stem)):
            return origin
    return None
