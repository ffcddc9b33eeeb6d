"""Dealing a puzzle: which of a model's lines are given, and the order of the rest."""

from random import Random

from minetutor.checking.exercise import Exercise
from minetutor.student.building.decoys import decoys_for
from minetutor.student.building.model import Model
from minetutor.student.building.puzzle import Puzzle

MOST_DEALT = 20  # lines. The opening of a longer function is given.
# A helper is given, unless there would be too few lines without it, and not too many with it.
FEWEST_DEALT = 4
MOST_WITH_HELPERS = 12


def deal(exercise: Exercise, model: Model) -> Puzzle:
    """The puzzle for an exercise, which is the same every time."""
    rng = Random(exercise.name)
    dealt = positions_to_deal(model)
    right_texts = [model.lines[position].text for position in dealt]
    decoys = decoys_for(exercise, model, dealt, rng)

    pile = right_texts + [decoy.text for decoy in decoys]
    rng.shuffle(pile)
    can_be_disordered = len(set(right_texts)) > 1
    while can_be_disordered and [text for text in pile if text in right_texts] == right_texts:
        rng.shuffle(pile)
    return Puzzle(model.lines, dealt, pile)


def positions_to_deal(model: Model) -> list[int]:
    """The positions of the function's own lines, and of a helper's if that does the work."""
    helpers = model.bodies()
    dealt = list(helpers.pop(model.name)[-MOST_DEALT:])
    for body in reversed(helpers.values()):
        if len(dealt) < FEWEST_DEALT and len(dealt) + len(body) <= MOST_WITH_HELPERS:
            dealt += body
    return sorted(dealt)
