"""Reading a zip that someone has handed in. No name in it is used as a path, and no size in it is trusted."""

import re
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo


def parts_in(member: ZipInfo) -> tuple[str, ...]:
    """A member's folders and name, however its system wrote them."""
    return tuple(part for part in re.split(r"[/\\]", member.filename) if part not in ("", ".", ".."))


def opened(archive: ZipFile, member: ZipInfo) -> IO[bytes]:
    """A member that unpacks only as far as it is read."""
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError("it is compressed in an unusual way, whose size cannot be limited")
    return archive.open(member)
