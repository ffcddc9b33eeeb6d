"""Choosing the lines that do not belong. Each is run in its place, to show that it is wrong."""

import builtins
import inspect
import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import islice
from random import Random
from typing import NamedTuple

from minetutor.checking.definitions import CannotKeep, source_of_function
from minetutor.checking.examining import repeatable
from minetutor.checking.exercise import Exercise
from minetutor.checking.kinds import Counterexample
from minetutor.checking.model_answer import without_annotations
from minetutor.checking.trials import Budget, Function, Subject, Trial
from minetutor.student.building.lines import Line, code_of, lines_of
from minetutor.student.building.model import Model, with_def
from minetutor.student.building.slips import confusions_in, slips_of

MOST_DECOYS = 2
LIKENESS = 0.6  # the least that a mistake's line must have to one of the model's, out of 1
# These limits are on work and not on time, so that every computer makes the same choice.
MOST_SLIPS = 30
MOST_CASES = 100
MOST_LINES = 10_000  # in one call

# A line that fails with one of these makes no sense, so it would tempt no one.
NONSENSE = NameError, TypeError, AttributeError
NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")


class Candidate(NamedTuple):
    position: int  # of the model's line that it might be taken for
    text: str


def decoys_for(exercise: Exercise, model: Model, dealt: list[int], rng: Random) -> list[Candidate]:
    """Up to two wrong lines, each for a different one of the lines at these positions."""
    tester = Tester(exercise, model)
    slips = slips_for(model, dealt)
    rng.shuffle(slips)
    del slips[MOST_SLIPS:]

    decoys: list[Candidate] = []
    for candidate in mistakes_for(exercise, model, dealt):
        if has_room(candidate, decoys, model) and tester.is_wrong(candidate, may_check=True):
            decoys.append(candidate)
    for candidate in slips:
        if has_room(candidate, decoys, model) and tester.is_wrong(candidate, may_check=False):
            decoys.append(candidate)
    if decoys:
        return decoys

    for candidate in [*slips, *prints_for(model, dealt)]:
        if has_room(candidate, [], model) and tester.is_wrong(candidate, may_check=True):
            return [candidate]
    return []


def has_room(candidate: Candidate, decoys: list[Candidate], model: Model) -> bool:
    """Whether a candidate is a new line, and may join these decoys.

    A line has only one imitation. With two, the right line would be the one that is like both.
    """
    texts = [line.text for line in model.lines] + [decoy.text for decoy in decoys]
    imitated = [model.lines[decoy.position].text for decoy in decoys]
    is_new = candidate.text not in texts and model.lines[candidate.position].text not in imitated
    return is_new and len(decoys) < MOST_DECOYS


def mistakes_for(exercise: Exercise, model: Model, dealt: list[int]) -> Iterator[Candidate]:
    """The lines of the starter and of the known mistakes that are much like one of the model's."""
    position_of = {model.lines[position].text: position for position in dealt}
    known_names = {*NAME.findall(code_of(model.lines)), *vars(builtins)}
    for wrong_answer in exercise.starter, *exercise.mistakes:
        for line in body_of(wrong_answer):
            if not known_names.issuperset(NAME.findall(line.text)):
                continue
            for text in get_close_matches(line.text, position_of, n=1, cutoff=LIKENESS):
                yield Candidate(position_of[text], line.text)


def body_of(wrong_answer: object) -> list[Line]:
    """The lines in a function. A mistake that is a test of the evidence has none."""
    if not inspect.isfunction(wrong_answer):
        return []
    try:
        code = source_of_function(wrong_answer, with_decorators=False).text
    except CannotKeep:
        return []
    if code.startswith("(lambda"):
        code = with_def(f"wrong = {code}")
    return lines_of(without_annotations(code))[1:]


def slips_for(model: Model, dealt: list[int]) -> list[Candidate]:
    """Each of these lines of the model's, with each small change."""
    confusions = confusions_in(code_of(model.lines))
    slips = []
    for position in dealt:
        texts = slips_of(model.lines[position].text, confusions)
        slips += [Candidate(position, text) for text in texts]
    return slips


def prints_for(model: Model, dealt: list[int]) -> Iterator[Candidate]:
    """A `print` for each `return`, which is a mistake that any function can have."""
    for position in reversed(dealt):
        first_word, _, result = model.lines[position].text.partition(" ")
        if first_word == "return":
            yield Candidate(position, f"print({result})")


class Tester:
    """Tries candidates on an exercise's first few cases, which is far quicker than a check."""

    def __init__(self, exercise: Exercise, model: Model) -> None:
        self.exercise = exercise
        self.model = model
        self.right_answer: Function = model.run(model.lines).value
        self.cases = list(islice(exercise.all_cases(), MOST_CASES))

    def is_wrong(self, candidate: Candidate, may_check: bool) -> bool:
        """Whether the model is seen to fail with this line in it, as a student's answer might.

        Some kinds of exercise can tell only by a whole check, which is made if it may be.
        """
        lines = list(self.model.lines)
        lines[candidate.position] = lines[candidate.position]._replace(text=candidate.text)
        outcome = self.model.run(lines)
        if not outcome.returned:
            return False
        try:
            with repeatable(outcome.value):
                return self._fails(outcome.value, may_check)
        except ValueError:  # The exercise's judge cannot cope with its result.
            return False

    def _fails(self, answer: Function, may_check: bool) -> bool:
        needs_check = isinstance(self.exercise, Counterexample)
        for args in self.cases:
            trial = self._trial(answer, args)
            if trial.ran_away:  # If the model does too, the case is merely a large one.
                needs_check = self._trial(self.right_answer, args).ran_away
                break
            if isinstance(trial.outcome.error, NONSENSE):
                return False
            if trial.outcome.error:
                return self._trial(self.right_answer, args).outcome.returned
            if trial.passed or needs_check:
                continue
            if self._trial(self.right_answer, args).passed:
                return True
            needs_check = True  # This kind does not judge one trial at a time.

        if not needs_check or not may_check:
            return False
        verdict = self.exercise.verdict_on_results(Subject(answer, self.exercise.name))
        return verdict.status in ("wrong", "crashed")

    def _trial(self, answer: Function, args: tuple[object, ...]) -> Trial:
        subject = Subject(answer, self.exercise.name, budget=Budget(most_lines=MOST_LINES))
        return self.exercise.run_case(subject, args)
