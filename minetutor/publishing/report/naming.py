"""Whose record is whose. A record holds no name, so its path has to say."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from minetutor.course.zips import Parts, is_zip
from minetutor.student.folder import RECORD, USUAL_NAME, WORK
from minetutor.student.record import Entry, in_order

RECORD_STEM = re.escape(Path(RECORD).stem)
# The name of a file that may be a record. A student's name may come first.
RECORD_NAME = re.compile(
    rf"(?i)(?P<before_stem>.*?)[\s._-]*{RECORD_STEM}.*"
    r"|(?P<before_suffix>.*?)(?:\.jsonl|\.json|\.txt)+"
)
# The name of the site's download, with any number that a browser has added.
DOWNLOAD_NAME = re.compile(rf"(?i)[\s._-]*{Path(WORK).stem}(\s*\(\d+\)|-\d+)?")

# A folder or file in an LMS's download. docs/coursework.md says where these forms come from.
LETTER = r"[0-9A-Z_a-z\x80-\U0010ffff]"  # \w leaves out the vowel signs of Hindi and Thai.
MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<number>[0-9]+))?"
    r"_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)"
)
CANVAS = re.compile(
    rf"(?P<name>{LETTER}+?)_(?P<late>(?i:late)_)?(?P<number>[0-9]+)_"
    r"(?:[0-9]+_|(?=text|link))(?P<file>.+)"
)


class Owner(NamedTuple):
    """What a record's path says about its student."""

    names: Parts  # the parts of the path that might say whose the record is
    number: str = ""  # the student's number in an LMS, if the path has one


def by_student(records: dict[Parts, list[Entry]], root_name: str) -> dict[str, list[Entry]]:
    """Each student's entries, under the part of their path that differs from everyone else's."""
    owners = {path: owner_of(path, records) for path in records}
    students = {}
    for name, paths in paths_by_name(owners, root_name).items():
        copies = [records[path] for path in paths]
        has_lms_number = bool(owners[paths[0]].number)
        if len(copies) == 1:
            students[name] = copies[0]
        elif has_lms_number or have_a_line_in_common(copies):
            students[name] = merged(copies)
        else:  # These are different students' records, as when a browser numbers its downloads.
            for path in paths:
                students["/".join(path)] = records[path]
    return {name: students[name] for name in sorted(students, key=str.casefold)}


def owner_of(path: Parts, all_paths: Iterable[Parts]) -> Owner:
    """The owner that an LMS has named in a record's path, or else the path's own names."""
    for depth, part in enumerate(path, 1):
        match = MOODLE.fullmatch(part)
        if not match:
            match = CANVAS.fullmatch(part)
            # A whole class's zip, such as cs_101_2026_fall.zip, can look like one student's file.
            if match and has_several_folders(path[:depth], all_paths):
                continue
        if match:
            return Owner((match["name"],), match["number"] or "")
    return Owner(possible_names(path))


def has_several_folders(place: Parts, all_paths: Iterable[Parts]) -> bool:
    """Whether the records at or under this place are in more than one folder."""
    folders = {path[:-1] for path in all_paths if path[: len(place)] == place}
    return len(folders) > 1


def possible_names(path: Parts) -> Parts:
    """The parts of a record's path, without the names that the kit gives to its own files."""
    *folders, file = path
    match = RECORD_NAME.fullmatch(file)
    if match:
        file = match["before_stem"] or match["before_suffix"] or ""

    names = []
    for name in [*folders, file]:
        if is_zip(name):
            name = name[: -len(".zip")]
        names.append(DOWNLOAD_NAME.sub("", name))
    without_repeats = [name for name, _ in groupby(names)]  # as in ada.zip/ada/
    return tuple(name for name in without_repeats if name and name != USUAL_NAME)


def paths_by_name(owners: dict[Parts, Owner], root_name: str) -> dict[str, list[Parts]]:
    """The paths of the records that go by each student's name."""
    without_numbers = {owner.names for owner in owners.values() if not owner.number}
    shared_first, shared_last = shared_ends(without_numbers)
    namesakes = Counter(owner.names for owner in set(owners.values()))

    paths = defaultdict(list)
    for path, owner in owners.items():
        names = owner.names
        if not owner.number:
            names = names[shared_first : len(names) - shared_last]
        name = "/".join(names) or root_name
        if owner.number and namesakes[owner.names] > 1:
            name += f" ({owner.number})"
        paths[name].append(path)
    return paths


def shared_ends(paths: set[Parts]) -> tuple[int, int]:
    """How many parts all these paths share at their start, and how many at their end.

    At least one part of each path is left over. Of a single path, that is its first part.
    """
    if not paths:
        return 0, 0
    most_shared = min(len(path) for path in paths) - 1
    first = 0
    last = 0
    while first + last < most_shared:
        next_from_start = {path[first] for path in paths}
        next_from_end = {path[-1 - last] for path in paths}
        if len(paths) > 1 and len(next_from_start) == 1:
            first += 1
        elif len(next_from_end) == 1:
            last += 1
        else:
            break
    return first, last


def have_a_line_in_common(records: list[list[Entry]]) -> bool:
    lines_of_each = [{entry.line() for entry in entries} for entries in records]
    return bool(set.intersection(*lines_of_each))


def merged(copies: list[list[Entry]]) -> list[Entry]:
    """The entries in several copies of one student's record, each once, in order of time."""
    by_line = {entry.line(): entry for entries in copies for entry in entries}
    return in_order(list(by_line.values()))
