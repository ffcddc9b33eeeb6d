"""The ipywidgets controls around a live board."""

import random
from collections.abc import Callable
from typing import Any

import ipywidgets

from minelib._support.dealing import Setup
from minelib.display.widgets.grid_widget import require_small
from minelib.display.widgets.live import control
from minelib.grid import NEIGHBORHOODS, Neighborhood

LEVELS = {"Beginner": (9, 9, 10), "Intermediate": (16, 16, 40), "Expert": (16, 30, 99)}


def button(label: str, action: Callable[[], object], **options: Any) -> ipywidgets.Button:
    made = control(ipywidgets.Button, description=label, **options)
    made.on_click(lambda _: action())
    return made


def neighborhood_menu(current: Neighborhood) -> ipywidgets.Dropdown:
    options = {name.title(): steps for name, steps in NEIGHBORHOODS.items()}
    if current not in options.values():
        options["Your own"] = current
    return control(ipywidgets.Dropdown, options=list(options.items()), value=current, description="Neighbors")


def switch(name: str) -> ipywidgets.ToggleButton:
    """A button that says in words whether it is on."""
    made = control(ipywidgets.ToggleButton, description=f"{name}: off")
    made.observe(lambda change: made.set_trait("description", f"{name}: {'on' if change.new else 'off'}"), "value")
    return made


def random_seed() -> int:
    """A seed short enough to read out to a friend."""
    return random.SystemRandom().randrange(1_000_000)


class SetupForm:
    """The choices for the next game. Any choice but a typed one calls `start` at once."""

    def __init__(self, setup: Setup, start: Callable[[], object]) -> None:
        self.start, self.following = start, False
        self.level = control(ipywidgets.Dropdown, options=[*LEVELS, "Custom"], description="Level")
        self.sizes = [control(ipywidgets.IntText, description=name) for name in ("Rows", "Columns", "Mines")]
        self.neighborhood = neighborhood_menu(setup.neighborhood)
        self.seed = control(ipywidgets.Text, description="Seed", placeholder="random")
        self.no_guess = control(ipywidgets.Checkbox, description="No guessing", indent=False)
        self.controls = [self.level, *self.sizes, self.neighborhood, self.seed, self.no_guess]
        self.follow(setup)
        self.level.observe(self.level_chosen, "value")
        for choice in self.neighborhood, self.no_guess:
            choice.observe(lambda _: self.following or start(), "value")

    def follow(self, setup: Setup) -> None:
        """Show the setup of the game being played, without starting another."""
        self.following = True
        size = (*setup.shape, setup.mines)
        self.level.value = next((name for name in LEVELS if LEVELS[name] == size), "Custom")
        self.neighborhood.value = setup.neighborhood
        self.no_guess.value = bool(setup.no_guess)
        self.fill(size)
        self.following = False

    def fill(self, size: tuple[int, ...]) -> None:
        for box, number in zip(self.sizes, size):
            box.value = number
            box._dom_classes = () if self.level.value == "Custom" else ("minelib-unused",)

    def level_chosen(self, change: Any) -> None:
        self.fill(LEVELS.get(change.new) or tuple(box.value for box in self.sizes))
        if change.new in LEVELS and not self.following:
            self.start()

    def setup(self, previous: Setup) -> Setup:
        """The setup that the form describes. What it does not ask about stays as it was."""
        rows, cols, mines = (box.value for box in self.sizes)
        require_small((max(rows, 1), max(cols, 1)))
        try:
            seed = int(self.seed.value) if self.seed.value.strip() else random_seed()
        except ValueError:
            raise ValueError(
                f"The seed must be a whole number, or empty for a random board, but it is {self.seed.value!r}."
            ) from None
        rule = "safe" if self.no_guess.value and previous.first_click == "any" else previous.first_click
        return Setup((rows, cols), mines, self.neighborhood.value, seed, rule, self.no_guess.value)
