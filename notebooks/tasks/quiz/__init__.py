"""The generators for practice and for `minelib quiz`, and what they share.

Each returns None for a draw that needs too little work or too much. Every answer, right or wrong, comes from a run.
"""

from collections.abc import Callable, Iterable
from itertools import groupby
from random import Random
from typing import Any, NamedTuple

from minelib.grid import EIGHT, Cell, Grid, around, shape_of
from minetutor import Question

Slips = dict[str, dict[str, Any]]  # for each reply, the options that make a function commit that mistake


def two_of(rng: Random, slips: Slips, run: Callable[..., str]) -> list[tuple[str, str]]:
    """Two mistakes alone and together. With the right answer they make a square, so no choice stands out."""
    (a, first), (b, second) = sorted(rng.sample(list(slips.items()), 2))
    return [(run(**first), a), (run(**second), b), (run(**first | second), f"{a} {b}")]


def each_of(slips: Slips, run: Callable[..., int]) -> list[tuple[int, str]]:
    return [(run(**options), reply) for reply, options in slips.items()]


def listed(items: Iterable[Any]) -> str:
    return ", ".join(map(str, items))


def by_rows(cells: Iterable[Cell]) -> str:
    rows = groupby(sorted(cells), lambda cell: cell[0])
    return "; ".join(f"row {row} [{listed(col for _, col in found)}]" for row, found in rows)


def eight_around(grid: Grid, cell: Cell) -> list[Cell]:
    return around(cell, shape_of(grid), EIGHT)


def run(code: str, call: str, **given: Any) -> Any:
    """What this call gives, with the listing that the student sees."""
    exec(code, space := {"around": eight_around, **given})
    return eval(call, space)


def times_run(code: str, line: int, call: str, **given: Any) -> int:
    lines, ticks = code.splitlines(), list[int]()
    text = lines[line - 1]
    lines.insert(line - 1, text[: len(text) - len(text.lstrip())] + "ticks.append(1)")
    run("\n".join(lines), call, ticks=ticks, **given)
    return len(ticks)


class Bug(NamedTuple):
    right: str  # a piece of one line
    wrong: str
    effect: str  # what the function then does

    def line_in(self, code: str) -> int:
        return code[: code.index(self.right)].count("\n") + 1


def find_the_bug(
    rng: Random,
    title: str,
    prompt: str,
    code: str,
    bugs: list[Bug],
    result: Callable[[str], str | None],
    **picture: Any,
) -> Question | None:
    """One of the bugs is in the listing. The wrong result and the wrong line are those of another.

    `result(code)` is what a version gives, as text, or None if it would not do as a choice.
    """
    bug, other = rng.sample(bugs, 2)
    versions = [code, *(code.replace(each.right, each.wrong) for each in (bug, other))]
    meant, gives, decoy = results = list(map(result, versions))
    line, innocent = bug.line_in(code), other.line_in(code)
    if None in results or len(set(results)) < 3 or line == innocent:
        return None
    misread = f"That result is from a version that {other.effect}."
    blameless = f"Line {innocent} is right as it stands."
    choice = "{}; the fault is on line {}".format
    return Question(
        title,
        f"{prompt} One line is wrong. What does the function give as it is written, and which line is at fault?",
        choice(gives, line),
        f"Line {line} has `{bug.wrong}` where it needs `{bug.right}`, so it {bug.effect}. Mended, it gives {meant}.",
        mistakes=[
            (choice(decoy, line), misread),
            (choice(gives, innocent), blameless),
            (choice(decoy, innocent), f"{misread} {blameless}"),
        ],
        code=versions[1],
        **picture,
    )
