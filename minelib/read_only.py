"""The rows of a Board. They read as lists do, but they refuse a change and a negative index.

You can skip this file. `class ReadOnlyList(list)` has all that a list has, except what it replaces.
"""

from typing import Any, NoReturn

from minelib import require


class ReadOnlyList(list[Any]):
    """A Board's list of rows, or one row. A slice or a copy of it is an ordinary list."""

    def __init__(self, items: list[Any], name: str) -> None:
        super().__init__(items)
        self._name = name  # what an index is called: "row" or "column"

    def __getitem__(self, index: Any) -> Any:
        if type(index) is not int and not isinstance(index, slice):
            index = require.whole_number(index, f"A {self._name}")
        if isinstance(index, slice) or 0 <= index < len(self):
            return super().__getitem__(index)
        raise IndexError(
            f"This board has no {self._name} {index}: "
            f"the first is 0, and the last is {len(self) - 1}."
        )

    def __reduce__(self) -> Any:
        """Python calls this to make a copy."""
        return list, (list(self),)

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError(
            "A Board never changes. For a grid that you can change, write grid = board.numbers(). "
            "For a board with one more mine, write "
            "Board(board.shape, board.mines | {(row, col)}, board.neighborhood)."
        )

    # These are all the ways to change a list.
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = extend = insert = pop = remove = clear = reverse = sort = _refuse
