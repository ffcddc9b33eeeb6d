"""Turning a failed trial into a verdict: the input, with expected beside actual."""

from random import Random
from types import FunctionType
from typing import Any

from minelib.grid import Cell, Grid, all_cells, shape_of
from minetutor.checking.comparing import in_style_of, is_cells, is_list_of_cells, same
from minetutor.checking.trials import Args, Diagnosis, Subject, Trial, arguments_text, as_code
from minetutor.checking.verdict import FailingCall, Status, Table, Verdict, drawable
from mineview.values import is_cell, is_grid, plain
from mineview.wording import brief

Pair = tuple[Any, Any]  # what was expected, and what the student's function gave
Titles = tuple[str, str]


def failure(subject: Subject, trial: Trial, diagnosis: Diagnosis | None) -> Verdict:
    """The verdict on a call that crashed, was stopped, or gave the wrong result."""
    status, summary = status_and_summary(trial)
    verdict = Verdict(subject.name, status, summary, printed=trial.outcome.printed)
    add_call(verdict, subject, trial.args)
    verdict.given = arguments_text(trial.args)
    if diagnosis:
        verdict.mistake, verdict.advice = diagnosis

    input_tables = input_table(trial)
    add_what_went_wrong(verdict, trial, input_tables)
    given = given_line(subject, trial.args, drawn=len(input_tables))
    verdict.details = f"{given}\n{verdict.details}".strip()

    verdict.summary += about_wrong_shape(trial)
    if any(table.mark for table in verdict.tables):
        verdict.summary += " The cells that differ are marked."
    return verdict


def add_call(verdict: Verdict, subject: Subject, args: Args) -> None:
    """Give a verdict a call to step through: as code to paste, and as objects for its button."""
    verdict.call = subject.call_text(args)
    verdict.failing_call = FailingCall(subject.function, args)


def status_and_summary(trial: Trial) -> tuple[Status, str]:
    if trial.outcome.stopped:
        return "too slow", "It did not finish on this input."
    if trial.outcome.error:
        return "crashed", "This is the smallest input that we found it to crash on."
    if trial.right:
        return "wrong", "It returns the right answer, but it changes its input."
    return "wrong", "This is the smallest input that we found it to get wrong."


def add_what_went_wrong(verdict: Verdict, trial: Trial, input_tables: list[Table]) -> None:
    """Give a verdict its tables and details."""
    if trial.right and trial.changed:
        titles = "Input before", "Input after"
        compare(verdict, trial.changed, changed_argument(trial, trial.changed), titles)
        return

    verdict.tables = list(input_tables)
    if not trial.outcome.returned:
        verdict.details = trial.outcome.trouble()
    elif trial.complaint:
        verdict.summary = trial.complaint
        verdict.details = f"Yours: {brief(trial.raw)}"
    else:
        compare(verdict, (trial.expected, trial.actual), (trial.wanted, trial.raw))


def changed_argument(trial: Trial, plain_change: Pair) -> Pair:
    """The argument that a call changed, before and after, in its own types if it can be found."""
    for before_and_after in zip(trial.args, trial.given):
        if same(plain(before_and_after), list(plain_change)):
            return before_and_after
    return plain_change


def about_wrong_shape(trial: Trial) -> str:
    """A sentence, after a space, if the result is a grid of the wrong shape. Otherwise ""."""
    if not trial.wants_grid or not is_grid(trial.actual):
        return ""
    wanted_rows, wanted_cols = shape_of(trial.expected)
    rows, cols = shape_of(trial.actual)
    if (rows, cols) == (wanted_rows, wanted_cols):
        return ""
    return f" It should be {wanted_rows}×{wanted_cols}, and is {rows}×{cols}."


def given_line(subject: Subject, args: Args, drawn: int = 0) -> str:
    """A line that names the arguments, except the first `drawn` of them, which are in a picture."""
    texts = []
    for i in range(drawn, len(args)):
        argument = args[i]
        has_short_code = isinstance(argument, Random | FunctionType)
        text = as_code(argument) if has_short_code else brief(argument)
        if i < len(subject.parameters):
            text = f"{subject.parameters[i]} = {text}"
        texts.append(text)
    return f"Given: {', '.join(texts)}" if texts else ""


def input_table(trial: Trial) -> list[Table]:
    """A table of the first argument, if that is a grid, with any cell that the others name."""
    args = trial.args
    if not args:
        return []
    grid = plain(args[0])
    if not drawable(grid) or is_list_of_cells(args[0]):
        return []
    row_and_col = args[1:3]
    for cell in row_and_col, args[-1]:
        if is_cell(cell) and cell in cells_of(grid):
            return [Table(f"Input, at {cell}", grid, focus=cell)]
    return [Table("Input", grid)]


def compare(
    verdict: Verdict, values: Pair, originals: Pair, titles: Titles = ("Expected", "Yours")
) -> None:
    """Add two plain values to a verdict, as grids if they can be drawn and as code if not.

    `originals` are the same two values before they were made plain.
    """
    expected, actual = values
    original_expected, _ = originals
    if drawable(expected) and drawable(actual) and not is_list_of_cells(original_expected):
        verdict.tables += grid_tables(expected, actual, titles)
    elif verdict.tables and is_cells(expected) and is_cells(actual):
        compare_cells(verdict, expected, actual, titles)
    else:
        width = max(map(len, titles)) + len(":")
        lines = []
        for title, original, value in zip(titles, originals, values):
            label = f"{title}:".ljust(width)
            lines.append(f"{label} {brief(as_written(original, value))}")
        verdict.details = "\n".join(lines)


def grid_tables(expected: list[list[Any]], actual: list[list[Any]], titles: Titles) -> list[Table]:
    """Two grids, with a mark on each cell that differs or that only one of them has."""
    expected_cells = cells_of(expected)
    actual_cells = cells_of(actual)
    differing = expected_cells ^ actual_cells
    for r, c in expected_cells & actual_cells:
        if not same(expected[r][c], actual[r][c]):
            differing.add((r, c))

    tables = []
    for title, grid in zip(titles, (expected, actual)):
        marked = differing & cells_of(grid)
        tables.append(Table(title, grid, marked, literal=set(marked)))
    return tables


def compare_cells(verdict: Verdict, expected: set[Cell], actual: set[Cell], titles: Titles) -> None:
    """Draw two sets of cells on the verdict's input, and list the cells that differ."""
    grid = verdict.tables[0].grid
    board = cells_of(grid)
    for title, cells in zip(titles, (expected, actual)):
        marked = (expected ^ actual) & board
        verdict.tables.append(Table(title, hide_all_but(cells, grid), marked))

    differences = {
        "Missing": expected - actual,
        "Extra": (actual - expected) & board,
        "Off the board": actual - board,
    }
    lines = []
    for name, cells in differences.items():
        if cells:
            without_brackets = brief(sorted(cells))[1:-1]
            lines.append(f"{name}: {without_brackets}")
    verdict.details = "\n".join(lines)


def as_written(original: Any, value: Any) -> Any:
    """A plain value with its tuples back, unless a later call has changed the original."""
    if not isinstance(original, tuple | list | dict):
        return value
    is_unchanged = same(value, in_style_of(value, plain(original)))
    return original if is_unchanged else value


def cells_of(grid: Grid) -> set[Cell]:
    return set(all_cells(shape_of(grid)))


def hide_all_but(cells: set[Cell], grid: Grid) -> list[list[Any]]:
    """The grid with only these cells uncovered. One that was hidden is shown as a clear cell."""

    def shown(row: int, col: int) -> Any:
        if (row, col) not in cells:
            return "-"
        value = grid[row][col]
        return "_" if value in (None, "-") else value

    rows, cols = shape_of(grid)
    return [[shown(row, col) for col in range(cols)] for row in range(rows)]
