"""The library's own code, shown in a lesson."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from mineview.wording import brief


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
    for function in functions:
        if not callable(function) and not inspect.ismodule(function):
            raise TypeError(
                "source needs a function, a class or a module, as in source(cascade), "
                f"but was given {brief(function)}."
            )
    return Listing("\n\n".join(inspect.getsource(function) for function in functions))
