"""Whose record is whose. A record holds no name, so its path has to say."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from minetutor.student.folder import RECORD, USUAL_NAME, WORK
from minetutor.student.record import Entry

Parts = tuple[str, ...]  # a path within what the instructor gave

STEM = re.escape(Path(RECORD).stem)
RECORD_NAME = re.compile(rf"(?i)(.*?)[\s._-]*{STEM}.*|(.*?)(?:\.jsonl|\.json|\.txt)+")  # with a name, perhaps
# A folder or file in an LMS's download. docs/coursework.md says where these forms come from.
LETTER = r"[0-9A-Z_a-z\x80-\U0010ffff]"  # \w leaves out the vowel signs of Hindi and Thai.
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<number>[0-9]+))?_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)")
CANVAS = re.compile(
    rf"(?P<name>{LETTER}+?)_(?P<late>(?i:late)_)?(?P<number>[0-9]+)_(?:[0-9]+_|(?=text|link))(?P<file>.+)"
)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def owner(parts: Parts, everyone: Iterable[Parts]) -> tuple[Parts, str]:
    """The parts of a record's path that might say whose it is, and their number in an LMS if it has one."""
    for n, part in enumerate(parts, 1):
        match = MOODLE.fullmatch(part) or CANVAS.fullmatch(part)
        # A whole class's zip, such as cs_101_2026_fall.zip, can look like one student's file from Canvas.
        if match and (match.re is MOODLE or len({other[:-1] for other in everyone if other[:n] == parts[:n]}) == 1):
            return (match["name"],), match["number"] or ""
    match = RECORD_NAME.fullmatch(parts[-1])
    prefix = (match[1] or match[2] or "") if match else parts[-1]
    names = [name[:-4] if is_zip(name) else name for name in [*parts[:-1], prefix]]
    names = [re.sub(rf"(?i)[\s._-]*{Path(WORK).stem}(\s*\(\d+\)|-\d+)?", "", name) for name in names]
    return tuple(name for name, _ in groupby(names) if name and name != USUAL_NAME), ""


def by_student(records: dict[Parts, list[Entry]], root_name: str) -> dict[str, list[Entry]]:
    """Each student's entries, under the part of their path that differs from everyone else's."""
    owners = {parts: owner(parts, records) for parts in records}
    paths = {path for path, number in owners.values() if not number}
    first, last = 0, 0
    while paths and all(len(path) > first + last + 1 for path in paths):
        if len(paths) > 1 and len({path[first] for path in paths}) == 1:
            first += 1
        elif len({path[-1 - last] for path in paths}) == 1:
            last += 1
        else:
            break
    namesakes = Counter(path for path, _ in set(owners.values()))
    named: dict[str, list[Parts]] = defaultdict(list)
    for parts, (path, number) in owners.items():
        name = "/".join(path if number else path[first : len(path) - last]) or root_name
        named[f"{name} ({number})" if number and namesakes[path] > 1 else name].append(parts)
    students = {}
    for name, files in named.items():
        copies = [{entry.line(): entry for entry in records[parts]} for parts in files] if len(files) > 1 else []
        if not copies:
            students[name] = records[files[0]]
        elif owners[files[0]][1] or set.intersection(*map(set, copies)):
            merged = {line: entry for copy in copies for line, entry in copy.items()}
            students[name] = sorted(merged.values(), key=lambda entry: entry.time)
        else:  # With no line in common they are different students', as when a browser numbers its downloads.
            students |= {"/".join(parts): records[parts] for parts in files}
    return dict(sorted(students.items(), key=lambda item: item[0].casefold()))
