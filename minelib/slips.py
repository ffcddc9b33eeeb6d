"""What to write instead, when a call is a near miss. These sentences go at the end of errors.

You can skip this file. `@slips.example(...)` above a function changes nothing about a right call.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def example(call: str) -> Callable[[Function], Function]:
    """A decorator. When Python finds that the arguments do not fit, its error shows this call."""

    def decorate(function: Function) -> Function:
        @wraps(function)
        def checked(*arguments: Any, **options: Any) -> Any:
            try:
                return function(*arguments, **options)
            except TypeError as error:
                has_begun = error.__traceback__ and error.__traceback__.tb_next
                if has_begun:
                    raise
                raise TypeError(f"{error}. Write it like this: {call}.") from None

        return cast(Function, checked)

    return decorate


def advice_on(thing: Any) -> str:
    """How to get a board or a grid from this thing, which is neither. It may be empty."""
    if thing is None:
        return (
            " A new game's board is None until its first click, such as game.reveal(4, 4). "
            "A function with no `return` gives None too."
        )
    if callable(thing):
        return " To call it, put parentheses after its name."
    if hasattr(thing, "view") and hasattr(thing, "board"):
        return " For what the player sees, write game.view(). For all the numbers, game.board."
    for name in "game", "board":  # what `play` and `edit` give
        if hasattr(thing, name):
            return f" Put .{name} after it."
    if isinstance(thing, set | frozenset):
        return " For a board with mines on these cells, write Board((rows, cols), cells)."
    if isinstance(thing, dict):
        return " To draw a chance for each cell, write show(game, chances=chances)."
    if isinstance(thing, str):
        return " For a board that is written as text, write Board.parse(text)."
    return ""


def no_such_name(thing: Any, name: str, advice: str) -> AttributeError:
    """The error for `thing.name`. After the advice, it lists the names that there are."""
    names = [other for other in dir(thing) if not other.startswith("_")]
    return AttributeError(
        f"A {type(thing).__name__} has no {name!r}.\n{advice}\nAll its names: {', '.join(names)}."
    )
