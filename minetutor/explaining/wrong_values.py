"""What the task asks for at one place in a wrong result, and what the student's has there."""

from minetutor.checking.misses import Miss, Rules, misses_in
from minetutor.checking.trials import Args, Diagnosis, Evidence
from mineview.wording import brief

BEFORE_YOURS = "; yours"  # in the advice, between the rule and what the student's result has
PLACE_NOUNS = {"grid": "The cell", "dict": "The key", "list": "Item"}


def broken_rule(evidence: Evidence, rules: Rules | None) -> tuple[Miss, Diagnosis]:
    """The first miss that the task's rules speak of, or else the first of all, and its sentence.

    A result of another form has no misses, and raises IndexError.
    """
    misses = list(misses_in(evidence.shown))
    # A rule's clause may be projected to the class, so no rule is given an item or a key that the
    # student made up.
    for miss in misses:
        if is_made_up(miss):
            advice = f"`{brief(miss.place)}` does not belong in the result."
            return miss, Diagnosis("wrong_cell", advice)

    miss, rule = first_rule(misses, rules, evidence.shown.args)
    if not rule.advice or rule.advice.endswith("."):  # It is no clause that waits for an ending.
        return miss, rule
    return miss, Diagnosis(rule.name, f"{rule.advice}{BEFORE_YOURS} {what_yours_does(miss)}.")


def is_made_up(miss: Miss) -> bool:
    """Whether a miss is an item or key that only the student has, and not just whole numbers."""
    if miss.kind not in ("set", "dict") or miss.place in miss.expected:
        return False
    parts = miss.place if isinstance(miss.place, tuple) else [miss.place]
    return any(type(part) is not int for part in parts)


def first_rule(misses: list[Miss], rules: Rules | None, args: Args) -> tuple[Miss, Diagnosis]:
    """The first miss that has a rule, with that rule's name and clause, or else a default."""
    if rules:
        for miss in misses:
            broken = rules(miss, *args)
            if broken:
                name, clause = broken
                return miss, Diagnosis(name, clause)
    return misses[0], default_rule(misses[0])


def default_rule(miss: Miss) -> Diagnosis:
    """What should be at a miss that the task has no rule for. Of a lone value, it says nothing."""
    if miss.kind == "value":
        return Diagnosis("wrong_line", "")
    place = brief(miss.place)
    if miss.kind == "set":
        verb = "belongs" if miss.wanted else "does not belong"
        return Diagnosis("wrong_cell", f"{place} {verb} in the result")
    noun = PLACE_NOUNS[miss.kind]
    if miss.wanted is None:
        return Diagnosis("wrong_cell", f"{noun} {place} should not be there")
    return Diagnosis("wrong_cell", f"{noun} {place} should have `{brief(miss.wanted)}`")


def what_yours_does(miss: Miss) -> str:
    """What the student's result has at a miss, as the words that follow "yours"."""
    if miss.kind == "set":
        return "includes it" if miss.got else "leaves it out"
    if miss.kind == "value" and isinstance(miss.got, float):
        return f"gives `{miss.got:.4g}`"
    if miss.kind == "value":
        return f"gives `{brief(miss.got)}`"
    if miss.got is None and miss.kind != "grid":
        return "has nothing there"
    return f"has `{brief(miss.got)}`"
