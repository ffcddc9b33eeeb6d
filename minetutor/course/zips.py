"""Reading a zip that someone has handed in.

No name in the zip is used as a path, and no size in it is trusted.
"""

import re
from collections.abc import Iterator
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from minetutor.course.files import is_hidden

Parts = tuple[str, ...]  # a path, as its folders and then its file's name


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def parts_in(member: ZipInfo) -> Parts:
    """A member's folders and name, however its system wrote them."""
    parts = re.split(r"[/\\]", member.filename)
    return tuple(part for part in parts if part not in ("", ".", ".."))


def visible_files(archive: ZipFile) -> Iterator[tuple[Parts, ZipInfo]]:
    """Each member that is a file, and is neither hidden nor in a hidden folder, after its path."""
    for member in archive.infolist():
        parts = parts_in(member)
        if member.is_dir() or not parts:
            continue
        if not any(is_hidden(part) for part in parts):
            yield parts, member


def opened(archive: ZipFile, member: ZipInfo) -> IO[bytes]:
    """A member that unpacks only as far as it is read."""
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError("it is compressed in an unusual way, whose size cannot be limited")
    return archive.open(member)
