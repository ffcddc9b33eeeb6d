"""Trying a failed answer again, under other conditions."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from minetutor.checking.outside.conditions import Conditions, answer_under, start_over
from minetutor.checking.trials import Args, Subject, Trial
from minetutor.checking.verdict import Verdict

if TYPE_CHECKING:
    from minetutor.checking.exercise import Exercise

SAMPLE_SIZE = 12  # cases, of all sizes


@dataclass
class Experiments:
    """Each experiment starts from the state as the check found it.

    The `changes` that a method takes are fields of Conditions.
    """

    exercise: "Exercise"
    subject: Subject
    usual: Conditions = field(default_factory=Conditions)  # those of a first call

    @cached_property
    def cases(self) -> list[Args]:
        return list(self.exercise.all_cases())

    def under(self, **changes: Any) -> Subject:
        """The subject, under the usual conditions with these changes."""
        answer = self.subject.inspected(answer_under, self.usual._replace(**changes))
        return replace(self.subject, function=answer)

    def start(self, earlier: Iterable[Args] = ()) -> None:
        """Go back to the state as it was found, and then make these calls."""
        self.subject.inspected(start_over)
        remembering = self.under(forgotten=())
        for args in earlier:
            remembering.trial(args)

    def trial(self, args: Args, earlier: Iterable[Args] = (), **changes: Any) -> Trial:
        """The trial of one case, as a first call or else after these earlier calls."""
        self.start(earlier)
        if earlier:
            changes.setdefault("forgotten", ())
        return self.exercise.run_case(self.under(**changes), args)

    def passes(self, args: Args, earlier: Iterable[Args] = (), **changes: Any) -> bool:
        """Whether that trial passes."""
        return self.exercise.is_valid(self.trial(args, earlier, **changes))

    def passes_sample(self, **changes: Any) -> bool:
        """Whether some cases of all sizes pass. One alone may come right by luck."""
        stride = len(self.cases) // SAMPLE_SIZE + 1
        return all(self.passes(args, **changes) for args in self.cases[::stride])

    def verdict(self, **changes: Any) -> Verdict:
        """The exercise's verdict when every call is a first call."""
        self.start()
        return self.exercise.verdict_on_results(self.under(**changes))
