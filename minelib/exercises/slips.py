"""Mistakes that can be made in any exercise."""

import inspect

from minelib.exercises.trials import Args, Diagnosis, Evidence, Function, Trial, as_code
from minelib.exercises.values import is_cells


def slip(evidence: Evidence) -> Diagnosis | None:
    subject, shown = evidence.subject, evidence.shown
    if isinstance(shown.outcome.error, TypeError) and not accepts(subject.function, shown.args):
        names = ", ".join(subject.parameters or map(as_code, shown.args))
        return Diagnosis("wrong_parameters", f"The check calls `{subject.name}({names})`. Compare your `def` line.")
    if isinstance(shown.outcome.error, AttributeError) and "'dict' object has no attribute 'add'" in str(
        shown.outcome.error
    ):
        return Diagnosis("dict_for_set", "Empty braces, `{}`, make a dictionary. An empty set is written `set()`.")
    if isinstance(shown.outcome.error, ValueError) and "truth value of an array" in str(shown.outcome.error):
        return Diagnosis(
            "array_as_condition",
            "An array is being used as a single yes or no. For masks, write `&`, `|` and `~` in place of `and`, `or` "
            "and `not`, with parentheses around each comparison.",
        )
    if not shown.outcome.returned:
        return remembers(evidence)
    return overwrites(shown) or returns_nothing(evidence) or misbuilt(shown) or remembers(evidence)


def overwrites(shown: Trial) -> Diagnosis | None:
    if not shown.changed:
        return None
    advice = "Your function changes what it was given, and the caller still needs that. A second name is not a copy"
    rows = isinstance(shown.changed[0], list)
    return Diagnosis("input_overwritten", advice + ", and a copy of a list of rows still shares the rows" * rows + ".")


def returns_nothing(evidence: Evidence) -> Diagnosis | None:
    if evidence.shown.raw is not None:
        return None
    if evidence.shown.outcome.printed and evidence.always(lambda trial: trial.raw is None):
        return Diagnosis(
            "prints", "Your function prints, but returns nothing. Printing shows a value to you, not to the caller."
        )
    return Diagnosis(
        "no_return",
        "On this input your function returns `None`. It does that when it ends without reaching a `return`, or when "
        "it returns the result of a method such as `.add` or `.append`.",
    )


def misbuilt(shown: Trial) -> Diagnosis | None:
    if isinstance(shown.raw, list) and isinstance(shown.expected, list):
        rows = [id(row) for row in shown.raw if isinstance(row, list)]
        if len(set(rows)) < len(rows) and not all(row == shown.expected[0] for row in shown.expected):
            return Diagnosis(
                "rows_aliased",
                "The rows of your result are one and the same list, so a change to any row shows in all of them. "
                "Look at how the rows are made.",
            )
    if is_cells(shown.expected) and isinstance(shown.actual, set) and any(type(n) is int for n in shown.actual):
        return Diagnosis(
            "cell_taken_apart",
            "Your result holds single numbers where it should hold (row, col) pairs. `set(cell)` takes a pair apart; "
            "`{cell}` keeps it whole.",
        )
    return None


def remembers(evidence: Evidence) -> Diagnosis | None:
    earlier = [trial for trial in evidence.trials if trial.passed and trial.expected is not None][:3]
    repeats = [evidence.subject.trial(trial.args, trial.expected) for trial in earlier]
    if any(again.outcome.returned and not again.right for again in repeats):
        return Diagnosis(
            "remembers",
            "Your function gives different answers to the same input. Does something outlive a call, such as a "
            "global variable, or a list or set used as a default argument?",
        )
    return None


def accepts(function: Function, args: Args) -> bool:
    try:
        inspect.signature(function).bind(*args)
    except TypeError:
        return False
    except ValueError:  # a built-in that does not say
        pass
    return True
