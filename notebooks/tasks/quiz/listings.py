"""Running the code that a question shows, and planting a bug in it."""

from collections.abc import Callable
from functools import lru_cache
from random import Random
from types import CodeType
from typing import Any, NamedTuple

from minelib.grid import EIGHT, Cell, Grid, around, shape_of
from minetutor import Question


def eight_around(grid: Grid, cell: Cell) -> list[Cell]:
    """A cell's neighbors in reading order. A listing knows this function as `around`."""
    return around(cell, shape_of(grid), EIGHT)


@lru_cache(maxsize=1024)
def compiled(code: str, mode: str) -> CodeType:
    return compile(code, "<listing>", mode)


def run(code: str, expression: str, **variables: Any) -> Any:
    """The value of an expression, after a listing has run with these variables."""
    namespace = {"around": eight_around, **variables}
    exec(compiled(code, "exec"), namespace)
    return eval(compiled(expression, "eval"), namespace)


def times_run(code: str, line: int, expression: str = "None", **variables: Any) -> int:
    """How many times a line of a listing runs, while the listing and then the expression run."""
    lines = code.splitlines()
    counted = lines[line - 1]
    indent = counted.removesuffix(counted.lstrip())
    lines.insert(line - 1, f"{indent}ticks.append(1)")
    ticks: list[int] = []
    run("\n".join(lines), expression, ticks=ticks, **variables)
    return len(ticks)


class Bug(NamedTuple):
    """A change to one line of a listing."""

    right: str  # a piece of the line
    wrong: str  # what takes its place
    effect: str  # what the function then does

    def line_in(self, code: str) -> int:
        """The number of the line that this bug changes."""
        before = code[: code.index(self.right)]
        return before.count("\n") + 1

    def planted_in(self, code: str) -> str:
        """The listing with this bug."""
        return code.replace(self.right, self.wrong)


def find_the_bug(
    rng: Random,
    title: str,
    prompt: str,
    code: str,
    bugs: list[Bug],
    result_of: Callable[[str], str | None],
    **picture: Any,
) -> Question | None:
    """A question about a listing with one of the bugs. The wrong choices come from another bug.

    `result_of(code)` is what a version gives, as text, or None if it would not do as a choice.
    """
    bug, decoy = rng.sample(bugs, 2)
    bug_line = bug.line_in(code)
    decoy_line = decoy.line_in(code)
    if bug_line == decoy_line:
        return None
    right_result = result_of(code)
    bug_result = result_of(bug.planted_in(code))
    decoy_result = result_of(decoy.planted_in(code))
    results = {right_result, bug_result, decoy_result}
    if None in results or len(results) < 3:
        return None

    def choice(result: str | None, line: int) -> str:
        return f"{result}; the fault is on line {line}"

    wrong_result = f"That result is from a version that {decoy.effect}."
    wrong_line = f"Line {decoy_line} is right as it stands."
    return Question(
        title,
        prompt=(
            f"{prompt} One line is wrong. What is the result of the code as it is written, and "
            "which line is at fault?"
        ),
        answer=choice(bug_result, bug_line),
        reason=(
            f"Line {bug_line} has `{bug.wrong}` where it needs `{bug.right}`, so it {bug.effect}. "
            f"Mended, it gives {right_result}."
        ),
        mistakes=[
            (choice(decoy_result, bug_line), wrong_result),
            (choice(bug_result, decoy_line), wrong_line),
            (choice(decoy_result, decoy_line), f"{wrong_result} {wrong_line}"),
        ],
        code=bug.planted_in(code),
        **picture,
    )
