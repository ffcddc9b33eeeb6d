"""The library's own code, shown in a lesson."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any


@dataclass(frozen=True, repr=False)
class Listing:
    """Python code, which Jupyter shows in color."""

    code: str

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        return f"```python\n{self.code}```"


def source(*functions: Callable[..., Any] | ModuleType) -> Listing:
    """The code of these functions or modules, as it is now.

    >>> from minelib.grid import shape_of
    >>> str(source(shape_of)).splitlines()[-1]
    '    return len(grid), len(grid[0])'
    """
    return Listing("\n\n".join(inspect.getsource(function) for function in functions))
