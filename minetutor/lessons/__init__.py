"""One file of exercises for each lesson. They hold the model answers, so reading them spoils the exercises.

A file is imported when one of its exercises is first asked for, so the table below repeats their names.
"""

from importlib import import_module
from typing import NamedTuple

from minetutor.checking.exercise import Exercise


class Lesson(NamedTuple):
    title: str
    module: str
    names: list[str]

    @property
    def notebook(self) -> str:
        return self.title.lower().replace(" · ", "-").replace(" ", "-") + ".ipynb"

    def exercises(self) -> list[Exercise]:
        return list(import_module(f"{__name__}.{self.module}").EXERCISES)


FIRST_NOTEBOOK = "00-play.ipynb"  # It has no exercises.
LESSONS = [
    Lesson("01 · Counting", "counting", ["total_mines", "on_board", "diagonal", "count_cardinal", "count_in_sight"]),
    Lesson("02 · Neighborhoods", "neighborhoods", ["touching", "count_eight", "add_mine", "remove_mine"]),
    Lesson("03 · Placement", "placement", ["cell_number", "place_mines", "deal_mines", "make_field", "place_thrifty"]),
    Lesson("04 · Cascade", "cascade", ["first_ring", "reveal", "uncover", "count_openings"]),
    Lesson("05 · Your game", "your_game", ["toggle_flag", "player_view", "click", "game_status", "chord_cells"]),
    Lesson("06 · Fairness", "fairness", ["share_with", "restless_orders", "chi_square", "corner_chance"]),
    Lesson("07 · Deduction", "deduction", ["sure_mines", "subset_safe", "fits", "count_layouts"]),
    Lesson("08 · At scale", "at_scale", ["shift_east", "count_array", "mask_from", "lonely_cells"]),
]
LESSON_OF = {name: lesson for lesson in LESSONS for name in lesson.names}


def exercise_named(name: str) -> Exercise:
    return next(exercise for exercise in LESSON_OF[name].exercises() if exercise.name == name)
