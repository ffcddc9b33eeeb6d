"""Making sure that a failing verdict can be repeated, and naming any cause outside the call."""

from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from minetutor.checking import failures
from minetutor.checking.outside import conditions, memory
from minetutor.checking.outside.experiments import Experiments
from minetutor.checking.outside.memory import LaterFailure
from minetutor.checking.outside.replaced import about_builtins
from minetutor.checking.trials import Args, Diagnosis, Subject
from minetutor.checking.verdict import Verdict
from mineview.wording import brief

if TYPE_CHECKING:
    from minetutor.checking.exercise import Exercise

# The names of the mistakes
REMEMBERS = "remembers"
BUILTIN_REPLACED = "builtin_replaced"
RNG_IGNORED = "rng_ignored"  # Chance is the very fault, so no seed should hide it.

MOST_SEEDS = 100  # that are tried, for one with which a call fails


def with_outside_cause(exercise: "Exercise", subject: Subject, verdict: Verdict) -> Verdict:
    """A failing verdict whose call fails as it is shown, and whose advice names an outside cause.

    For an answer with no such cause, it is the verdict that was given.
    """
    if verdict.status == "not attempted" or not verdict.failing_call or subject.budget.excess():
        return verdict
    experiments = Experiments(exercise, subject)
    is_answers_call = verdict.failing_call.function is subject.function
    if is_answers_call:
        verdict = repeatable_verdict(experiments, verdict)
    if verdict.mistake == REMEMBERS:
        return verdict
    advice = about_builtins(experiments, shown_args(verdict) if is_answers_call else None)
    if advice:
        return replace(verdict, mistake=BUILTIN_REPLACED, advice=advice)
    return verdict


def shown_args(verdict: Verdict) -> Args:
    return verdict.failing_call.args if verdict.failing_call else ()


def repeatable_verdict(experiments: Experiments, verdict: Verdict) -> Verdict:
    """The verdict with state and chance taken into account."""
    subject = experiments.subject
    args = shown_args(verdict)
    changed = subject.inspected(conditions.changed_variables)
    seedings = subject.inspected(conditions.seedings_needed)
    # Two calls may undo each other's changes, and a model answer may draw by chance.
    may_have_changed_back = verdict.status != "too slow" and has_state(subject)
    if seedings or may_have_changed_back:
        experiments.start()
        subject.trial(args)
        changed = subject.inspected(conditions.changed_variables) | changed
        seedings = subject.inspected(conditions.seedings_needed)
    if seedings and verdict.mistake == RNG_IGNORED:
        return verdict

    experiments.usual = conditions.Conditions(forgotten=tuple(changed))
    grown = [label for label in changed if changed[label]]
    if not changed and not seedings:
        return with_any_state(experiments, verdict, grown)

    if seedings:
        experiments.usual = experiments.usual._replace(seed=failing_seed(experiments, args))
    verdict, earlier = verdict_and_earlier_calls(experiments, verdict, grown)
    add_preparation(verdict, experiments, earlier, seedings)
    return verdict


def has_state(subject: Subject) -> bool:
    return bool(subject.inspected(conditions.filled_variables))


def failing_seed(experiments: Experiments, args: Args) -> int:
    """A seed for the shared generators with which a first call fails, or else 0."""
    for seed in range(MOST_SEEDS):
        if not experiments.passes(args, seed=seed):
            return seed
    return 0


def verdict_and_earlier_calls(
    experiments: Experiments, verdict: Verdict, grown: list[str]
) -> tuple[Verdict, list[Args]]:
    """The verdict on an answer that has state or draws by chance, and any calls that it needs."""
    changed = list(experiments.usual.forgotten)
    position = memory.first_to_fail(experiments) if changed else None
    if position is not None:
        cases = experiments.cases
        later = memory.later_failure(experiments, cases[position], cases[:position])
        if later:
            # One call is easier to follow than two, if it shows the same fault.
            alone = memory.next_to_fail_alone(experiments, position)
            advice = "" if alone is None else memory.about_first_call(experiments, alone, grown)
            if alone is None or not advice:
                return later_verdict(experiments, later), later.earlier
            return verdict_on_call(experiments, alone, [], advice), []

    of_first_calls = experiments.verdict()
    if experiments.subject.budget.excess():
        return verdict, []
    if not of_first_calls.passed:
        return with_any_state(experiments, of_first_calls, grown), []
    if not changed or experiments.usual.seed is not None:  # It fails too seldom to be repeated.
        return verdict, []

    # No case shows the fault, which may be that the same seed gives another result the next time.
    args = shown_args(verdict)
    later = memory.later_failure(experiments, args, experiments.cases)
    if later:
        return later_verdict(experiments, later), later.earlier
    summary = f"{verdict.summary} It is right if every call is a first call."
    advice = memory.about_variables(grown or changed)
    return replace(verdict, summary=summary, mistake=REMEMBERS, advice=advice), [args]


def with_any_state(experiments: Experiments, verdict: Verdict, grown: list[str]) -> Verdict:
    """A verdict on a first call, with other advice if state is the cause even so."""
    if verdict.status == "too slow":  # Each experiment would be slow too.
        return verdict
    advice = memory.about_first_call(experiments, shown_args(verdict), grown)
    if advice:
        return replace(verdict, mistake=REMEMBERS, advice=advice)
    return verdict


def verdict_on_call(
    experiments: Experiments, args: Args, earlier: list[Args], advice: str
) -> Verdict:
    """The verdict on one call that fails because of state."""
    trial = experiments.trial(args, earlier)
    if trial.expected is None and not trial.complaint:  # The exercise has no one right result.
        trial.complaint = "This is not a result that the task allows."
    return failures.failure(experiments.subject, trial, Diagnosis(REMEMBERS, advice))


def later_verdict(experiments: Experiments, failure: LaterFailure) -> Verdict:
    """The verdict on a call that fails only after others."""
    advice = memory.about_later_failure(experiments, failure)
    verdict = verdict_on_call(experiments, failure.args, failure.earlier, advice)
    count = len(failure.earlier)
    others = "another call" if count == 1 else f"{count:,} other calls"
    verdict.summary = f"It gets this input right on a first call, but not after {others}."
    title = "The call before" if count == 1 else "The last of them"
    arguments = ", ".join(map(brief, failure.earlier[-1]))
    call = f"{title}: {experiments.subject.name}({arguments})"
    verdict.details = f"{call}\n{verdict.details}".strip()
    return verdict


def add_preparation(
    verdict: Verdict, experiments: Experiments, earlier: list[Args], seedings: list[str]
) -> None:
    """Put the earlier calls and the seed in a verdict's code to paste, and behind its button."""
    subject = experiments.subject
    seed = experiments.usual.seed
    if not verdict.failing_call:
        return
    imports, last_line = subject.call_text(verdict.failing_call.args).splitlines()
    lines = [imports]
    for text, repeats in groupby(earlier, key=subject.call_text):
        earlier_imports, line = text.splitlines()
        if earlier_imports not in lines:
            lines.append(earlier_imports)
        times = len(list(repeats))
        lines.append(line if times == 1 else f"for _ in range({times}): {line}")
    lines += [seeding.format(seed) for seeding in seedings]
    verdict.call = "\n".join([*lines, last_line])
    answer = conditions.answer_to_step_through(subject.function, earlier, seed)
    verdict.failing_call.function = answer
