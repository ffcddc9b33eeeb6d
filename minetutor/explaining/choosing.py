"""Choosing the explanation of a failure.

What would spoil any answer comes first, and then a known mistake that accounts for all of an
answer's behavior. After that come the facts that the trace of the failing call shows, from those
that are surely a fault to the rule of the task that the result breaks.
"""

from collections.abc import Sequence
from contextlib import suppress

from minetutor.checking.judging import ODD_RESULT
from minetutor.checking.misses import Rules
from minetutor.checking.mistake import LocalMistake, Mistake
from minetutor.checking.outside.memory import AFRESH
from minetutor.checking.outside.verdicts import REMEMBERS, RNG_IGNORED
from minetutor.checking.trials import Diagnosis, Evidence, Trial
from minetutor.explaining import (
    caught_errors,
    common,
    conditions,
    crashes,
    idioms,
    indexes,
    loops,
    patterns,
    results,
    runaways,
    totals,
    typos,
    variables,
    wrong_values,
)
from minetutor.explaining.composing import CITED_LINE, composed
from minetutor.explaining.origins import origin_of

# Each list is tried in order.

# These would make any answer behave like some other mistake.
FIRST = [
    crashes.exits,
    crashes.guard_too_late,
    variables.notebooks_variable,
    caught_errors.error_swallowed,
]
# These explain an error.
OF_CRASH = [*idioms.BEHIND_ERRORS, typos.not_a_square, *crashes.MISTAKES]
# These explain a result as a whole, so nothing is said of any one place in it.
OF_FORM = [
    *idioms.BEHIND_ERRORS,
    typos.result_dropped,
    results.wrong_form,
    loops.one_turn,
    loops.never_restarted,
    totals.never_reset,
    results.wrong_size,
]
# Where a known mistake or a rule says what goes wrong, one of these may say why.
CAUSES = [
    *idioms.MISTAKES,
    *conditions.MISTAKES,
    *typos.MISTAKES,
    typos.result_dropped,
    loops.one_turn,
    *loops.MISTAKES,
    totals.reset_too_often,
    *variables.MISTAKES,
]
# These are less sure, so they may follow a rule but not a known mistake.
LIKELY_CAUSES = [*indexes.MISTAKES, typos.argument_unused, conditions.never_runs]

# The mistakes of no exercise in particular, for the grader and the class report to find by name.
GENERAL = [
    Mistake(REMEMBERS, AFRESH, lambda _: False),  # `checking.outside` finds this one.
    *FIRST,
    *common.MISTAKES,
    *runaways.MISTAKES,
    *OF_FORM,
    *CAUSES,
    *LIKELY_CAUSES,
    *patterns.MISTAKES,
]
COMMON_NAMES = {mistake.name for mistake in common.MISTAKES}


def explain(
    evidence: Evidence, own: Sequence[Mistake], rules: Rules | None = None
) -> Diagnosis | None:
    """The diagnosis of a failure, given the exercise's own mistakes and its rules."""
    found = first_of(FIRST, evidence)
    if found:
        return alone(found)

    known = known_mistakes(own)
    whole = [mistake for mistake in known if not isinstance(mistake, LocalMistake)]
    local = [mistake for mistake in known if isinstance(mistake, LocalMistake)]
    found = first_of(whole, evidence)
    if found:
        try:
            return with_its_line(found, evidence)
        except ODD_RESULT:
            return found

    if evidence.shown.outcome.error and not evidence.shown.ran_away:
        found = first_of([*OF_CRASH, *local], evidence)
        return alone(found) if found else None
    found = first_of([*runaways.MISTAKES, *OF_FORM], evidence)
    if found:
        return alone(found)
    return explain_wrong_result(evidence, local, rules)


def known_mistakes(own: Sequence[Mistake]) -> list[Mistake]:
    """The mistakes that any exercise can have, and then the exercise's own.

    An exercise's own mistake takes the place of a common one of the same name.
    """
    own_by_name = {mistake.name: mistake for mistake in own}
    shared = [own_by_name.get(mistake.name, mistake) for mistake in common.MISTAKES]
    others = [mistake for mistake in own if mistake.name not in COMMON_NAMES]
    return shared + others


def first_of(mistakes: Sequence[Mistake], evidence: Evidence) -> Diagnosis | None:
    """The diagnosis of the first mistake that fits, here or in the grader's other process.

    A mistake may assume the usual form of a result or of code. If it raises one of the errors that
    another form causes, it does not fit.
    """
    for mistake in mistakes:
        with suppress(*ODD_RESULT):
            found = mistake.diagnose(evidence)
            if found:
                return found
        if mistake.name in evidence.known:
            return evidence.known[mistake.name]
    return None


def explain_wrong_result(
    evidence: Evidence, local: Sequence[Mistake], rules: Rules | None
) -> Diagnosis | None:
    """What is wrong with a result, and then a line that cannot be right, or else its origin."""
    fault = first_of([*patterns.MISTAKES, *local], evidence)
    cause = first_of([*CAUSES, *LIKELY_CAUSES], evidence)
    origin = ""
    if has_result_to_judge(evidence.shown):
        with suppress(*ODD_RESULT, StopIteration):
            miss, broken = wrong_values.broken_rule(evidence, rules)
            if not fault:
                fault = broken
            if not cause:
                origin = origin_of(evidence, miss, broken.advice)

    rule = fault.advice if fault else ""
    shown = evidence.shown
    if cause:
        return cause._replace(advice=composed(rule, cause.advice))
    # A grid that is changed is usually the result too, and a judge sees the changed arguments.
    change_bears = shown.wants_grid or bool(shown.complaint)
    if shown.changed and (change_bears or not origin):
        line = common.change_to_input(evidence) if change_bears else ""
        advice = composed(rule, line or common.input_overwritten.advice)
        return Diagnosis(common.input_overwritten.name, advice)
    if fault and CITED_LINE.search(rule):
        return alone(fault)
    if fault and (rule or origin):
        return fault._replace(advice=composed(rule, origin, is_cause=False))
    return None


def has_result_to_judge(trial: Trial) -> bool:
    """Whether the call returned, and there is an expected result or a judge's complaint."""
    if not trial.outcome.returned:
        return False
    return bool(trial.complaint) or trial.expected is not None


def with_its_line(found: Diagnosis, evidence: Evidence) -> Diagnosis:
    """A known mistake, with the line where it can be seen."""
    if isinstance(evidence.shown.outcome.error, IndexError):
        line = crashes.missed_index(evidence)
    elif found.name == indexes.index_wraps.name:
        line = indexes.wrapped_index(evidence) or indexes.wrapped_slice(evidence)
    elif found.name == common.input_overwritten.name:
        line = common.change_to_input(evidence)
    elif found.name == RNG_IGNORED:  # No other fault makes a seed give two results.
        line = ""
    else:
        causes = idioms.BEHIND_ERRORS if found.name in COMMON_NAMES else CAUSES
        cause = first_of(causes, evidence)
        line = cause.advice if cause else ""
    return found._replace(advice=composed(found.advice, line))


def alone(found: Diagnosis) -> Diagnosis:
    """A diagnosis that needs no rule before it."""
    return found._replace(advice=composed("", found.advice))
