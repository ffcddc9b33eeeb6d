"""Choosing the explanation of a failure.

A known mistake that accounts for all of an answer's behavior comes first. After that come the facts that the trace of
the failing call shows, from those that are surely a fault to the rule of the task that the result breaks.
"""

from collections.abc import Sequence
from contextlib import suppress

from minetutor.checking.judging import ODD_RESULT
from minetutor.checking.misses import Rules
from minetutor.checking.mistake import Local, Mistake
from minetutor.checking.trials import Diagnosis, Evidence
from minetutor.explaining import (
    common,
    conditions,
    crashes,
    idioms,
    indexes,
    loops,
    patterns,
    results,
    runaways,
    typos,
    variables,
    wrong_values,
)
from mineview.wording import sentences

# These would make any answer behave like some other mistake.
FIRST = [crashes.exits, crashes.guard_too_late, variables.notebooks_variable]
OF_FORM = [
    *idioms.BEHIND_ERRORS,
    typos.result_dropped,
    results.wrong_form,
    loops.one_turn,
    loops.never_restarted,
    variables.never_reset,
    results.wrong_size,
]
# Where a known mistake says what goes wrong, one of these may say why.
CAUSES = [*idioms.MISTAKES, *conditions.MISTAKES, *typos.MISTAKES, typos.result_dropped]
CAUSES += [loops.one_turn, *loops.MISTAKES, *variables.MISTAKES]
LIKELY = [*indexes.MISTAKES, typos.argument_unused, conditions.never_runs]
COMMON = {mistake.name for mistake in common.MISTAKES}
GENERAL = [*FIRST, *common.MISTAKES, *runaways.MISTAKES, *OF_FORM, *CAUSES, *LIKELY, *patterns.MISTAKES]


def explain(evidence: Evidence, own: Sequence[Mistake], rules: Rules | None = None) -> Diagnosis | None:
    """The first mistake that fits: one that any exercise can have, one of the exercise's own, or one that is seen.

    An exercise's own mistake takes the place of a common one of the same name.
    """
    instead = {mistake.name: mistake for mistake in own}
    declared = [*(instead.get(m.name, m) for m in common.MISTAKES), *(m for m in own if m.name not in COMMON)]
    whole = [mistake for mistake in declared if not isinstance(mistake, Local)]
    local = [mistake for mistake in declared if isinstance(mistake, Local)]
    if found := first_of(FIRST, evidence):
        return found
    if found := first_of(whole, evidence):
        with suppress(*ODD_RESULT):
            return with_its_line(found, evidence, rules)
    if evidence.shown.outcome.error and not evidence.shown.ran_away:
        return found or first_of([*idioms.BEHIND_ERRORS, typos.not_a_square, *crashes.MISTAKES, *local], evidence)
    return found or first_of([*runaways.MISTAKES, *OF_FORM], evidence) or from_the_task(evidence, local, rules)


def from_the_task(evidence: Evidence, local: Sequence[Mistake], rules: Rules | None) -> Diagnosis | None:
    """What is wrong with the result, and then a line that cannot be right, or else the line that gave it."""
    what, line = first_of([*patterns.MISTAKES, *local], evidence), ""
    cause = first_of([*CAUSES, *LIKELY], evidence)
    with suppress(*ODD_RESULT, StopIteration):
        if evidence.shown.outcome.returned and (evidence.shown.complaint or evidence.shown.expected is not None):
            miss, broken = wrong_values.broken_rule(evidence, rules)
            what = what or broken
            line = "" if cause else wrong_values.origin(evidence, miss, broken.advice)
    if cause:
        return cause._replace(advice=f"{symptom(what.advice) if what else ''} {cause.advice}".strip())
    return what._replace(advice=f"{what.advice} {line}".strip()) if what and (what.advice or line) else None


def first_of(mistakes: Sequence[Mistake], evidence: Evidence) -> Diagnosis | None:
    for mistake in mistakes:
        with suppress(*ODD_RESULT):
            if found := mistake.diagnose(evidence):
                return found
        if mistake.name in evidence.known:
            return evidence.known[mistake.name]
    return None


def symptom(advice: str) -> str:
    """The first sentence of a mistake's advice says what goes wrong, and the rest guesses why."""
    return sentences(advice)[0]


def with_its_line(found: Diagnosis, evidence: Evidence, rules: Rules | None) -> Diagnosis:
    """A known mistake, with the line where it can be seen."""
    fact = ""
    if isinstance(evidence.shown.outcome.error, IndexError):
        fact = crashes.missed_index(evidence)
    elif found.name == indexes.index_wraps.name:
        fact = indexes.wrapped_index(evidence) or indexes.wrapped_slice(evidence)
    elif found.name == common.input_overwritten.name:
        fact = wrong_values.change_to_input(evidence)
        if not evidence.shown.right and (more := from_the_task(evidence, [], rules)):
            return found._replace(advice=f"{more.advice} {fact} {symptom(found.advice)}".replace("  ", " "))
    elif cause := first_of(idioms.BEHIND_ERRORS if found.name in COMMON else CAUSES, evidence):
        return found._replace(advice=f"{symptom(found.advice)} {cause.advice}")
    return found._replace(advice=f"{fact} {found.advice}".strip())
