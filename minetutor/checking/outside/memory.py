"""Failures that come from state: which variable it is, and which earlier call changed it."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from minetutor.checking.outside import conditions
from minetutor.checking.outside.experiments import Experiments
from minetutor.checking.outside.state import DEFAULT_LABEL
from minetutor.checking.trials import Args
from mineview.wording import joined

MOST_EARLIER_TRIED = 20  # single calls, as the one that spoils a later call
MOST_LATER_TRIED = 40  # cases, in the search for one that fails on a first call
MOST_VARIABLES = 6  # that are tried one at a time
MOST_HELPERS = 6
MOST_NAMED = 2  # variables in one sentence

AFRESH = "How can each call start afresh?"


class LaterFailure(NamedTuple):
    """A case that passes as a first call, and fails after these earlier calls."""

    args: Args
    earlier: list[Args]


def first_to_fail(experiments: Experiments) -> int | None:
    """The position of the first case that fails when all are tried in turn."""
    exercise = experiments.exercise
    experiments.start()
    subject = experiments.under(forgotten=())
    for position, args in enumerate(experiments.cases):
        if not exercise.is_valid(exercise.run_case(subject, args)):
            return position
    return None


def later_failure(experiments: Experiments, args: Args, before: list[Args]) -> LaterFailure | None:
    """The fewest calls that are found to spoil a case, which failed after all those `before` it."""
    if not experiments.passes(args):
        return None
    for earlier in shortest_first(args, before):
        if not experiments.passes(args, earlier):
            return LaterFailure(args, earlier)
    return None


def shortest_first(args: Args, before: list[Args]) -> Iterator[list[Args]]:
    """Series of calls that may spoil a case: one call, and then ever more of those before it."""
    for earlier in [*reversed(before[-MOST_EARLIER_TRIED:]), args]:
        yield [earlier]
    count = 1
    while count < len(before):
        count *= 2
        yield [args] * count
        yield before[-count:]


def about_later_failure(experiments: Experiments, failure: LaterFailure) -> str:
    """The advice that names the variable which carries the harm from one call to the next."""
    experiments.start(failure.earlier)
    changed = list(experiments.subject.inspected(conditions.changed_variables))
    needed = changed[:MOST_VARIABLES]
    for label in reversed(changed[:MOST_VARIABLES]):
        others = tuple(other for other in changed if other != label)
        if experiments.passes(failure.args, failure.earlier, forgotten=others):
            needed.remove(label)
            changed.remove(label)
    return about_variables(needed or list(experiments.usual.forgotten))


def about_variables(labels: list[str]) -> str:
    """The advice for variables that outlive a call."""
    variables = joined(labels[:MOST_NAMED])
    return f"Each call starts with whatever the last one left in {variables}. {AFRESH}"


# State that spoils even a first call


def about_first_call(experiments: Experiments, args: Args, grown: list[str]) -> str:
    """The advice if state is why a case fails on a first call, or else "".

    `grown` has the labels of the variables that the check has seen grow.
    """
    return (
        about_iterator(experiments, args)
        or about_leftovers(experiments, args, grown)
        or about_helper(experiments, args)
    )


def about_iterator(experiments: Experiments, args: Args) -> str:
    """The advice if the call loops over an iterator that has nothing left."""
    subject = experiments.subject
    if not experiments.usual.forgotten or experiments.passes(args):
        return ""
    labels = subject.inspected(conditions.used_up_iterators)
    if not labels:
        return ""
    return (
        f"A loop finds nothing left in {labels[0]}. That is an iterator, which gives its items "
        "only once. What kind of collection would keep them?"
    )


def about_leftovers(experiments: Experiments, args: Args, grown: list[str]) -> str:
    """The advice if the fault is what calls before the check have left in a variable."""
    filled = experiments.subject.inspected(conditions.filled_variables)
    likeliest_first = sorted(filled, key=lambda label: label not in grown)
    for label in likeliest_first[:MOST_VARIABLES]:
        if not experiments.passes(args, emptied=label):
            continue
        # A table that no call adds to is a constant, however wrong.
        is_refilled = experiments.subject.inspected(conditions.holds_something, label)
        is_confirmed = label in grown or (is_refilled and experiments.passes_sample(emptied=label))
        if is_confirmed and not experiments.passes(args):
            return (
                f"The call starts with something already in {label}, which outlives each call. "
                f"Without that, this input comes out right. {AFRESH}"
            )
    return ""


def about_helper(experiments: Experiments, args: Args) -> str:
    """The advice if a variable outlives one call of a helper, and spoils the next."""
    for label, reset in resets_for_helpers(experiments):
        is_cured = experiments.passes(args, **reset) and experiments.passes_sample(**reset)
        if is_cured and not experiments.passes(args):
            helper = reset["helper"]
            fact = f"Each call of `{helper}` starts with whatever the last one left in {label}."
            return f"{fact} {AFRESH}"
    return ""


def resets_for_helpers(experiments: Experiments) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each variable that a helper may share between its calls, with conditions that reset it."""
    subject = experiments.subject
    changed = experiments.usual.forgotten
    filled = subject.inspected(conditions.filled_variables)
    helpers = subject.inspected(conditions.helper_names)
    for helper, label in product(helpers[:MOST_HELPERS], changed[:MOST_VARIABLES]):
        yield label, {"helper": helper, "forgotten": (label,)}
        if label in filled:  # Calls before the check may have filled it.
            yield label, {"helper": helper, "emptied": label}
    for helper, parameter in subject.inspected(conditions.inner_defaults)[:MOST_HELPERS]:
        yield DEFAULT_LABEL.format(parameter), {"helper": helper, "parameter": parameter}


def next_to_fail_alone(experiments: Experiments, position: int) -> Args | None:
    """The first of the next few cases that fails on a first call."""
    for args in experiments.cases[position : position + MOST_LATER_TRIED]:
        if not experiments.passes(args):
            return args
    return None
