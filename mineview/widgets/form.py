"""The settings above a live board. web/controls.js draws them, and sends all of their values with each change.

Separate widgets would each report on their own, and late while a cell is running, so a game could start on half a seed.
"""

import random
from typing import Any

from minelib.dealing import NoRoom, Setup, checked
from minelib.grid import NEIGHBORHOODS, Neighborhood
from mineview.widgets.frames import require_small

Field = dict[str, Any]  # a label and a value; a menu also has options
Values = dict[str, Any]  # by label

LEVELS = {"Beginner": (9, 9, 10), "Intermediate": (16, 16, 40), "Expert": (16, 30, 99)}
SIZES = "Rows", "Columns", "Mines"


def random_seed() -> int:
    """A seed short enough to read out to a friend."""
    return random.SystemRandom().randrange(1_000_000)


def neighborhoods(first: Neighborhood) -> dict[str, Neighborhood]:
    """The choices for a board that began with this neighborhood."""
    named = {name.title(): steps for name, steps in NEIGHBORHOODS.items()}
    return named if first in named.values() else {**named, "Your own": first}


def neighbors_menu(choices: dict[str, Neighborhood], current: Neighborhood) -> Field:
    name = next((name for name in choices if choices[name] == current), "Your own")
    return {"label": "Neighbors", "value": name, "options": list(choices)}


def number_in(values: Values, label: str, otherwise: str = "") -> int:
    try:
        return int(values[label])
    except ValueError:
        raise ValueError(f"{label} must be a whole number{otherwise}, but it is {values[label]!r}.") from None


def fields_for(setup: Setup, seed: str, choices: dict[str, Neighborhood], fixed_neighbors: bool) -> list[Field]:
    size = (*setup.shape, setup.mines)
    level = next((name for name in LEVELS if LEVELS[name] == size), "Custom")
    return [
        {"label": "Level", "value": level, "options": [*LEVELS, "Custom"]},
        *({"label": label, "value": number, "custom": True} for label, number in zip(SIZES, size)),
        {**neighbors_menu(choices, setup.neighborhood), "disabled": fixed_neighbors},
        {"label": "Seed", "value": seed, "placeholder": "random"},
        {"label": "No guessing", "value": bool(setup.no_guess)},
    ]


def setup_from(values: Values, previous: Setup, choices: dict[str, Neighborhood]) -> Setup:
    """The setup that the form describes. What it does not ask about stays as it was."""
    rows, cols, mines = LEVELS.get(values["Level"]) or (number_in(values, label) for label in SIZES)
    require_small((max(rows, 1), max(cols, 1)))
    seed = number_in(values, "Seed", ", or empty for a random board") if values["Seed"].strip() else random_seed()
    rule = "safe" if values["No guessing"] and previous.first_click == "any" else previous.first_click
    try:
        return checked(Setup((rows, cols), mines, choices[values["Neighbors"]], seed, rule, values["No guessing"]))
    except NoRoom as error:  # Its own advice is about an argument for which there is no control.
        raise ValueError(f"{mines:,} mines leave no room for the first click. The most is {error.most:,}.") from None
