"""The settings above a live board.

web/controls.js draws them, and sends all of their values with each change. Separate widgets would
each report on their own, and late while a cell is running, so a game could start on half a seed.
"""

import random
from typing import Any, NamedTuple

from minelib.dealing import NoRoom, Setup, checked
from minelib.grid import NEIGHBORHOODS, Neighborhood
from mineview.widgets.frames import require_small

Field = dict[str, Any]  # a label and a value; a menu also has options
Values = dict[str, Any]  # by label
Choices = dict[str, Neighborhood]  # by name in the Neighbors menu


class Level(NamedTuple):
    """The size of a game."""

    rows: int
    cols: int
    mines: int


LEVELS = {
    "Beginner": Level(9, 9, 10),
    "Intermediate": Level(16, 16, 40),
    "Expert": Level(16, 30, 99),
}
CUSTOM_LEVEL = "Custom"
CUSTOM_NEIGHBORHOOD = "Your own"


def random_seed() -> int:
    """A seed short enough to read out to a friend."""
    return random.SystemRandom().randrange(1_000_000)


# From a setup to the form


def neighborhoods(first: Neighborhood) -> Choices:
    """The choices for a board that began with this neighborhood."""
    choices = {name.title(): steps for name, steps in NEIGHBORHOODS.items()}
    if first not in choices.values():
        choices[CUSTOM_NEIGHBORHOOD] = first
    return choices


def name_in(options: dict[str, Any], wanted: Any, otherwise: str) -> str:
    """The name that a menu has for this value."""
    for name, value in options.items():
        if value == wanted:
            return name
    return otherwise


def neighbors_menu(choices: Choices, current: Neighborhood) -> Field:
    """The Neighbors menu, set to the current neighborhood."""
    name = name_in(choices, current, otherwise=CUSTOM_NEIGHBORHOOD)
    return {"label": "Neighbors", "value": name, "options": list(choices)}


def fields_for(
    setup: Setup, seed_text: str, choices: Choices, fixed_neighbors: bool
) -> list[Field]:
    """The fields of a game's form, filled in with this setup."""
    rows, cols = setup.shape
    level = name_in(LEVELS, Level(rows, cols, setup.mines), otherwise=CUSTOM_LEVEL)
    return [
        {"label": "Level", "value": level, "options": [*LEVELS, CUSTOM_LEVEL]},
        {"label": "Rows", "value": rows, "custom": True},
        {"label": "Columns", "value": cols, "custom": True},
        {"label": "Mines", "value": setup.mines, "custom": True},
        {**neighbors_menu(choices, setup.neighborhood), "disabled": fixed_neighbors},
        {"label": "Seed", "value": seed_text, "placeholder": "random"},
        {"label": "No guessing", "value": bool(setup.no_guess)},
    ]


# From the form to a setup


def number_in(values: Values, label: str, otherwise: str = "") -> int:
    """The whole number in a box. `otherwise` tells, in the error, what else the box may hold."""
    text = values[label]
    try:
        return int(text)
    except ValueError:
        raise ValueError(
            f"{label} must be a whole number{otherwise}, but it is {text!r}."
        ) from None


def level_in(values: Values) -> Level:
    """The size that is chosen in the Level menu, or else typed in the boxes."""
    if values["Level"] in LEVELS:
        return LEVELS[values["Level"]]
    rows = number_in(values, "Rows")
    cols = number_in(values, "Columns")
    mines = number_in(values, "Mines")
    return Level(rows, cols, mines)


def seed_in(values: Values) -> int:
    """The seed that is typed, or a random one if the box is empty."""
    if not values["Seed"].strip():
        return random_seed()
    return number_in(values, "Seed", otherwise=", or empty for a random board")


def setup_from(values: Values, previous: Setup, choices: Choices) -> Setup:
    """The setup that the form describes. What the form does not ask about stays as it was."""
    rows, cols, mines = level_in(values)
    require_small((max(rows, 1), max(cols, 1)))  # A side below 1 is refused by `checked`.
    seed = seed_in(values)
    no_guess = values["No guessing"]
    first_click = previous.first_click
    if no_guess and first_click == "any":
        first_click = "safe"
    neighborhood = choices[values["Neighbors"]]
    try:
        return checked(Setup((rows, cols), mines, neighborhood, seed, first_click, no_guess))
    except NoRoom as error:  # Its own advice is about an argument for which there is no control.
        raise ValueError(
            f"{mines:,} mines leave no room for the first click. The most is {error.most:,}."
        ) from None
