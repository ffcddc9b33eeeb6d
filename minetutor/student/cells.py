"""What IPython knows of the notebook that it runs: the text of its cells, and where it started."""

import inspect
import sys
from pathlib import Path
from typing import Any


def running_shell() -> Any:
    """This kernel's IPython, or None in a plain Python. It is not imported for the asking."""
    if "IPython" not in sys.modules:
        return None
    return sys.modules["IPython"].get_ipython()


def starting_folder() -> Path | None:
    """The folder that the kernel started in, which is its notebook's, whatever `%cd` has done."""
    shell = running_shell()
    return Path(shell.starting_dir) if shell else None


def cell_of(function: Any) -> str:
    """The text of the latest cell that defined a function, or else of the cell that is running.

    In a plain Python it is "".
    """
    shell = running_shell()
    if not shell:
        return ""
    cells: list[str] = shell.history_manager.input_hist_raw
    try:
        definition = inspect.getsource(function).strip()
    except Exception:  # A student may check anything that can be called.
        return cells[-1]
    for cell in reversed(cells):
        if definition in cell:
            return cell
    return cells[-1]
