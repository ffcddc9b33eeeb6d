"""One file of exercises for each lesson, and one in questions/. They hold the answers, so reading them spoils the fun.

A file is imported when one of its exercises is first asked for, so the table below repeats their names.
"""

from importlib import import_module
from typing import NamedTuple

from minetutor.checking.exercise import Exercise
from minetutor.student.asking.question import Question


class Lesson(NamedTuple):
    title: str
    module: str
    names: list[str]
    folder: str = ""

    @property
    def notebook(self) -> str:
        return self.folder + self.title.lower().replace(" · ", "-").replace(" ", "-") + ".ipynb"

    def exercises(self) -> list[Exercise]:
        """In the order of the notebook."""
        declared = {exercise.name: exercise for exercise in import_module(f"minetutor.tasks.{self.module}").EXERCISES}
        return [declared[name] for name in self.names]


def lesson(title: str, module: str, names: str, folder: str = "") -> Lesson:
    return Lesson(title, module, names.split(), folder)


PLAY = lesson("00 · Play", "play", "")
LESSONS = [
    lesson(
        "01 · Counting",
        "counting",
        "total_mines on_board count_around all_counts count_cardinal break_count diagonal count_in_sight",
    ),
    lesson("02 · Neighborhoods", "neighborhoods", "touching count_eight add_mine remove_mine"),
    lesson(
        "03 · Placement",
        "placement",
        "cell_number place_mines swap_cards deal_mines shuffle_mines break_deal make_field place_thrifty",
    ),
    lesson("04 · Cascade", "cascade", "first_ring recursive_reveal uncover reveal break_cascade count_openings"),
    lesson("05 · Your game", "your_game", "toggle_flag player_view click game_status chord_cells"),
    lesson("06 · Fairness", "fairness", "share_with restless_orders chi_square corner_chance"),
    lesson("07 · Deduction", "deduction", "sure_mines subset_safe fits count_layouts"),
    lesson("08 · At scale", "at_scale", "shift_east count_array mask_from lonely_cells"),
]
PRIMER = lesson(
    "Python primer",
    "primer",
    "south_of different_cells mines_by_row east_of mine_columns with_mine cells_where run_east",
)
PROJECTS = [
    lesson("Bot league", "bot_league", "safe_cells my_bot outcomes luck", "projects/"),
    lesson("Honeycomb", "honeycomb", "hex_distance count_hex reveal_hex zero_chance", "projects/"),
    lesson("Elsewhere", "elsewhere", "life_step paint way_back", "projects/"),
]
COURSE = [*LESSONS, PRIMER, *PROJECTS]  # every notebook that has exercises
LESSON_OF = {name: part for part in COURSE for name in part.names}


def exercise_named(name: str) -> Exercise:
    return next(exercise for exercise in LESSON_OF[name].exercises() if exercise.name == name)


def questions_of(number: str) -> list[Question]:
    """The questions of the lesson with this number, such as "01"."""
    modules = [f"minetutor.tasks.questions.{part.module}" for part in [PLAY, *LESSONS] if part.title[:2] == number]
    return [question for module in modules for question in import_module(module).QUESTIONS]
