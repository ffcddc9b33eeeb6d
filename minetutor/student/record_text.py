"""How a record is written down: how a line starts, its encoding and its times."""

import codecs
import re
from datetime import UTC, datetime, timedelta

# Within a JSON string its quotes would be escaped, so this text only ever starts an entry.
LINE_START = '{"minelib":'
# from a byte-order mark to the next entry in UTF-8, or to the end
UTF16_PART = re.compile(rb'(?:\xff\xfe|\xfe\xff).*?(?=\{"minelib":|\Z)', re.DOTALL)
MOST_AHEAD = timedelta(hours=24)  # Another computer's clock may be set for the wrong time zone.


def timestamp(time: datetime) -> str:
    """A time as the record writes it. Such times sort as text."""
    return time.astimezone(UTC).isoformat(timespec="milliseconds")


def latest_believable() -> str:
    """The time beyond which a clock must have been wrong."""
    return timestamp(datetime.now(UTC) + MOST_AHEAD)


def may_have_utf16(data: bytes) -> bool:
    """Whether there is a byte that both of UTF-16's marks have, and that UTF-8 never does."""
    return b"\xff" in data


def as_utf8(data: bytes) -> bytes:
    """A record's content in UTF-8.

    An editor may have saved it in UTF-16, and the lines that were added after that are in UTF-8.
    """

    def converted(part: re.Match[bytes]) -> bytes:
        return b"\n" + part[0].decode("utf-16", errors="ignore").encode() + b"\n"

    if may_have_utf16(data):
        data = UTF16_PART.sub(converted, data)
    return data.removeprefix(codecs.BOM_UTF8)
