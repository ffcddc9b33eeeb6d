"""Turning a failed trial into a verdict: the input, with expected beside actual."""

from itertools import chain, repeat
from random import Random
from typing import Any

from minelib.grid import Cell, all_cells, shape_of
from minetutor.checking.comparing import in_style_of, is_cells, is_list_of_cells, same
from minetutor.checking.trials import Args, Diagnosis, Subject, Trial, arguments_text, as_code
from minetutor.checking.verdict import Status, Table, Verdict, drawable
from mineview.values import is_cell, is_grid, plain
from mineview.wording import brief

Pair = tuple[Any, Any]


def failure(subject: Subject, trial: Trial, diagnosis: Diagnosis | None) -> Verdict:
    """The verdict on a call that crashed, was stopped, or gave the wrong result."""
    status: Status
    if trial.outcome.stopped:
        status, summary = "too slow", "It did not finish on this input."
    elif trial.outcome.error:
        status, summary = "crashed", "This is the smallest input that we found it to crash on."
    elif trial.right:
        status, summary = "wrong", "It returns the right answer, but it changes its input."
    else:
        status, summary = "wrong", "This is the smallest input that we found it to get wrong."
    verdict = Verdict(
        subject.name, status, summary, call=subject.call_text(trial.args), given=arguments_text(trial.args)
    )
    verdict.mistake, verdict.advice = diagnosis or (None, "")
    given = input_table(trial)
    verdict.printed = trial.outcome.printed
    if not trial.outcome.returned:
        verdict.tables, verdict.details = given, trial.outcome.trouble()
    elif trial.right and trial.changed:
        pairs = [pair for pair in zip(trial.args, trial.given) if same(plain(pair), list(trial.changed))]
        compare(verdict, trial.changed, pairs[0] if pairs else trial.changed, titles=("Input before", "Input after"))
    elif trial.complaint:
        verdict.summary, verdict.tables, verdict.details = trial.complaint, given, f"Yours: {brief(trial.raw)}"
    else:
        verdict.tables = list(given)
        compare(verdict, (trial.expected, trial.actual), (trial.wanted, trial.raw))
    verdict.details = f"{given_line(subject, trial.args, drawn=len(given))}\n{verdict.details}".strip()
    if trial.wants_grid and is_grid(trial.actual) and shape_of(trial.expected) != shape_of(trial.actual):
        verdict.summary += " It should be {}×{}, and is {}×{}.".format(
            *shape_of(trial.expected), *shape_of(trial.actual)
        )
    if any(table.mark for table in verdict.tables):
        verdict.summary += " The cells that differ are marked."
    return verdict


def given_line(subject: Subject, args: Args, drawn: int = 0) -> str:
    """The arguments that are not in a picture, with their names."""
    names = chain((f"{name} = " for name in subject.parameters), repeat(""))
    named = [name + (as_code(arg) if isinstance(arg, Random) else brief(arg)) for name, arg in zip(names, args)]
    return f"Given: {', '.join(named[drawn:])}" if named[drawn:] else ""


def input_table(trial: Trial) -> list[Table]:
    """The first argument, if it is a grid, with the cell that the other arguments name."""
    grid: Any = plain(trial.args[0]) if trial.args else None
    if not drawable(grid) or is_list_of_cells(trial.args[0]):
        return []
    for cell in trial.args[1:3], trial.args[-1]:
        if is_cell(cell) and cell in set(all_cells(shape_of(grid))):
            return [Table(f"Input, at {cell}", grid, focus=cell)]
    return [Table("Input", grid)]


def compare(verdict: Verdict, values: Pair, originals: Pair, titles: Pair = ("Expected", "Yours")) -> None:
    """Add two plain values to a verdict, as grids if they can be drawn and as code if not."""
    expected, actual = values
    if drawable(expected) and drawable(actual) and not is_list_of_cells(originals[0]):
        ours, theirs = set(all_cells(shape_of(expected))), set(all_cells(shape_of(actual)))
        differ = ours ^ theirs | {(r, c) for r, c in ours & theirs if not same(expected[r][c], actual[r][c])}
        verdict.tables += [
            Table(title, grid, differ & cells, literal=differ & cells)
            for title, grid, cells in zip(titles, (expected, actual), (ours, theirs))
        ]
    elif verdict.tables and is_cells(expected) and is_cells(actual):
        grid = verdict.tables[0].grid
        board = set(all_cells(shape_of(grid)))
        verdict.tables += [
            Table(title, only(grid, cells), (expected ^ actual) & board)
            for title, cells in zip(titles, (expected, actual))
        ]
        groups = {
            "Missing": expected - actual,
            "Extra": (actual - expected) & board,
            "Off the board": actual - board,
        }
        verdict.details = "\n".join(f"{name}: {brief(sorted(cells))[1:-1]}" for name, cells in groups.items() if cells)
    else:
        width = max(map(len, titles)) + 1
        shown = map(as_written, originals, values)
        verdict.details = "\n".join(f"{t + ':':{width}} {brief(v)}" for t, v in zip(titles, shown))


def as_written(original: Any, value: Any) -> Any:
    """A plain value with its tuples back, unless a later call has changed the original."""
    is_kept = isinstance(original, tuple | list | dict) and same(value, in_style_of(value, plain(original)))
    return original if is_kept else value


def only(grid: list[list[Any]], cells: set[Cell]) -> list[list[Any]]:
    """The grid with every other cell hidden."""
    return [
        [("_" if value in (None, "-") else value) if (r, c) in cells else "-" for c, value in enumerate(row)]
        for r, row in enumerate(grid)
    ]
