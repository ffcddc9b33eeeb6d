"""The first line of a file of answers. Its checksum shows whether the rest has been edited."""

import hashlib
from contextlib import suppress
from pathlib import Path

OPENING = "# From save_answers"


def stamped(code: str) -> str:
    """The code, below its stamp."""
    checksum = hashlib.sha256(code.encode()).hexdigest()[:8]
    return f"{OPENING} ({checksum}). Once you edit it, it is not saved over.\n{code}"


def is_unedited(text: str) -> bool:
    """Whether a file's text is just as `save_answers` wrote it."""
    _stamp, _, code = text.partition("\n")
    return text == stamped(code)


def is_saved_answers(path: Path) -> bool:
    """Whether a file was written by `save_answers`, even if it has been edited since."""
    if path.suffix == ".py" and path.is_file():
        with suppress(OSError), path.open("rb") as file:
            return file.read(len(OPENING)) == OPENING.encode()
    return False
