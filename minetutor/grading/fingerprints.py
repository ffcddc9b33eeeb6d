"""Short hashes that show whether something has changed.

The ledger stores these. Changing what goes into one of marks/basis.py sets aside marks that were
given. Changing another only has some work done again.
"""

import json
from functools import cache

from minetutor.course.files import fingerprint
from minetutor.tasks import CODE_FOLDERS


def digest(*parts: object) -> str:
    """A fingerprint of some values, as JSON writes them."""
    return fingerprint(json.dumps(parts, sort_keys=True, default=str).encode())


@cache
def kit_fingerprint() -> str:
    """A fingerprint of the kit's code, so that a fix reaches work that was graded before it."""
    files = []
    for folder in CODE_FOLDERS:
        files += sorted(folder.rglob("*.py"))
        files += sorted(folder.rglob("*.jinja"))
    return fingerprint(b"".join(path.read_bytes() for path in files))
