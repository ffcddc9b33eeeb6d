"""The line on which a text names its board's neighborhood, such as "Neighborhood: HEX"."""

import re
import reprlib

from minelib import require
from minelib.grid import NEIGHBORHOODS, Neighborhood

LINE = re.compile(r'(?im)^[ \t"#]*neighbou?rhood[ \t]*[:=](.*)')
STEP = re.compile(r"[(\[] *([-+]?\d{1,9}) *, *([-+]?\d{1,9}) *[)\]]")
PADDING = ' \t",;'  # what a spreadsheet may put around the line


def named_in(text: str) -> Neighborhood | None:
    """The neighborhood that a text names, by its name or by its steps, if it names one."""
    found = LINE.findall(text)
    if not found:
        return None
    if len(found) > 1:
        raise ValueError("More than one line names a neighborhood. Give one board at a time.")
    written = found[0].strip(PADDING)
    if written.upper() in NEIGHBORHOODS:
        return NEIGHBORHOODS[written.upper()]
    if not written or STEP.sub("", written).strip("()[], "):
        raise ValueError(
            f"The neighborhood is given as {reprlib.repr(written)}. "
            f"Write one of {', '.join(NEIGHBORHOODS)}, or steps such as (0, -1), (0, 1)."
        )
    return require.small_neighborhood((int(dr), int(dc)) for dr, dc in STEP.findall(written))
