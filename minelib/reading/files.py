"""A file that a person saved, as text."""

import math
import re
from os import PathLike
from pathlib import Path

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
CONTROL_CHARACTER = re.compile(r"\0\0|[\x01-\x08\x0e-\x19]")
OFFICE_FILE_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
BYTES_AT_A_TIME = 10_000_000


def read_text(path: str | PathLike[str], most_bytes: int) -> str:
    """The text of a file that is not too large."""
    data = b""
    with Path(path).open("rb") as file:
        while len(data) <= most_bytes:
            piece = file.read(BYTES_AT_A_TIME)
            if not piece:
                break
            data += piece
    if len(data) > most_bytes:
        raise ValueError(f"The file is larger than the limit of {most_bytes // 1_000_000} MB.")
    if data.startswith(OFFICE_FILE_STARTS):
        raise ValueError(
            "This is a workbook or a document, not plain text. Save it as CSV or as text."
        )
    return decode(data)


def decode(data: bytes) -> str:
    """The text in these bytes, in any of the encodings that editors and spreadsheets save."""
    from charset_normalizer import from_bytes

    # It prefers what looks like prose, and a board or a few names do not.
    # So let it judge one character, and leniently.
    guesses = from_bytes(data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=ENCODINGS)
    best = guesses.best()
    if best is None or CONTROL_CHARACTER.search(str(best)):
        raise ValueError(
            "This is not text in UTF-8, UTF-16 or the Windows encoding. "
            "It may be a binary file, such as a picture. Save it as plain text."
        )
    return str(best)
