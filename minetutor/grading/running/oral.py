"""Choosing the question for a student's oral check, and running their own code on it."""

import inspect
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from minelib.grid import shape_of
from minetutor.checking.answer_code import Kept, revive
from minetutor.checking.exercise import Exercise
from minetutor.checking.failures import input_table
from minetutor.checking.trials import Args, Function, Subject, fresh
from minetutor.checking.verdict import Table, drawable
from minetutor.grading.cells import names_in
from minetutor.grading.running.drawing import draw_layouts
from minetutor.grading.running.fair_task import FairTask
from minetutor.grading.running.process import Ended, Process
from minetutor.grading.running.remote import RemoteSubject
from minetutor.grading.running.task import answers, cached, is_placement, models
from mineview.values import is_cell, is_grid, plain
from mineview.wording import brief

# For a question that takes a minute by hand.
FEWEST_CELLS = 8
MOST_CELLS = 16
FEWEST_PICKS = 2
MOST_PICKS = 4

SMALLEST_FEW = 3  # how many of the smallest boards to choose among, if none has such a size
MOST_CELLS_SOLVED = 100  # The model answer is not run on a larger board.
MOST_NOTES = 12  # calls of `rng` that are shown
LONGEST_ARGUMENT = 39  # characters, in one of those calls


class Question(NamedTuple):
    """A case that a student could be asked to work through by hand."""

    name: str  # of the function
    args: Args
    size: int  # cells of its board
    interest: int  # how much there is to its answer


class WorkedQuestion(NamedTuple):
    """A question, and what the student's code does with it."""

    given: list[str]  # the arguments that are not drawn, and the calls of `rng`
    boards: list[Table]  # the input
    result: Any
    drawn_result: list[Table]  # empty if the result cannot be drawn
    trouble: str  # why there is no result, if there is none


def oral_question(
    student: str, exercises: list[Exercise], code: dict[str, str], process: Process
) -> dict[str, Any]:
    """A question on one of the functions in `code`, which differs from student to student.

    The dictionary is empty if there is no question to ask.
    """
    rng = Random(student)
    names = list(code)
    rng.shuffle(names)
    for name in names:
        questions = []
        for exercise in dict.fromkeys(exercises):
            if exercise.name == name:
                questions += questions_in(exercise)
        if not questions:
            continue
        question = rng.choice(best_questions(questions))
        # If the student's code cannot be brought back, ask about another function.
        with suppress(Exception, Ended):
            return question_as_data(question, code[name], student, process)
    return {}


def best_questions(questions: list[Question]) -> list[Question]:
    """The more interesting half of the questions that are of a good size."""
    small = [question for question in questions if FEWEST_CELLS <= question.size <= MOST_CELLS]
    if not small:
        small = sorted(questions, key=lambda question: question.size)[:SMALLEST_FEW]
    interests = sorted(question.interest for question in small)
    median = interests[len(interests) // 2]
    return [question for question in small if question.interest >= median]


def questions_in(exercise: Exercise) -> list[Question]:
    """The cases of a hidden test that have a board, and something to work out."""
    model = models[exercise.name]

    def questions_for(cases: tuple[Args, ...]) -> list[Question]:
        questions = []
        for args in cases:
            with suppress(Exception):  # A test may check some other function under the task's name.
                question = question_for(exercise.name, model, args)
                if question:
                    questions.append(question)
        return questions

    cases = tuple(exercise.all_cases())
    if isinstance(exercise, FairTask):
        cases = cases[:1]  # They differ only in their seeds.
    return cached(questions_for, model, cases)


def question_for(name: str, model: Function, args: Args) -> Question | None:
    """The question that a case makes, if it is worth asking."""
    if is_grid(args[0]):
        rows, cols = shape_of(args[0])
        expected = None
        if rows * cols <= MOST_CELLS_SOLVED:
            expected = plain(model(*map(fresh, args)))
        if isinstance(expected, set | dict) and len(expected) <= 2:
            return None  # A cell or two have nothing to follow.
        distinct_characters = len(set(repr(expected)))
        return Question(name, args, size=rows * cols, interest=distinct_characters)

    if is_placement(args):
        mines = model(*map(fresh, args))
        [table] = draw_layouts(model, args, {"": plain(mines)})
        if FEWEST_PICKS <= len(mines) <= MOST_PICKS:
            rows, cols = shape_of(table.grid)
            return Question(name, args, size=rows * cols, interest=0)
    return None


def question_as_data(
    question: Question, code: str, student: str, process: Process
) -> dict[str, Any]:
    """Run the student's code on a question, and return all that the examiner is shown."""
    name = question.name
    name_in_code = name if name in names_in(code) else answers[name].__name__
    subject = RemoteSubject(process.ask(revive, Kept(name_in_code, code)), name)
    if is_grid(question.args[0]):
        worked = work_on_grid(subject, models[name], question.args)
    else:
        worked = work_placement(subject, models[name], question.args, seed=student)

    result = worked.result
    if isinstance(result, set) and all(map(is_cell, result)):
        result = sorted(result)
    written_result = ""
    if not worked.drawn_result:
        written_result = str(worked.trouble) or brief(result)
    boards = [table.as_data() for table in worked.boards]
    drawn_result = [table.as_data() for table in worked.drawn_result]
    return {
        "name": name,
        "code": code,
        "given": worked.given,
        "boards": boards,
        "answers": drawn_result,
        "result": written_result,
    }


def written_arguments(model: Function, args: Args) -> list[str]:
    """Each argument as `parameter = value`, with the model answer's names."""
    parameters = inspect.signature(model).parameters
    return [f"{parameter} = {brief(value)}" for parameter, value in zip(parameters, args)]


def work_on_grid(subject: Subject, model: Function, args: Args) -> WorkedQuestion:
    """Run a function whose first argument is a grid."""
    trial = subject.trial(args)
    result = trial.raw if isinstance(trial.raw, tuple | dict) else trial.actual
    trouble = "" if trial.outcome.returned else trial.outcome.trouble()
    drawn_result = []
    if drawable(trial.actual):
        drawn_result = [Table("Their code returns", trial.actual)]
    return WorkedQuestion(
        given=written_arguments(model, args)[1:],
        boards=input_table(trial),
        result=result,
        drawn_result=drawn_result,
        trouble=trouble,
    )


def work_placement(subject: Subject, model: Function, args: Args, seed: str) -> WorkedQuestion:
    """Run a placement, and list what `rng` gave it."""
    result, trouble, notes = subject.inspected(run_with_notes, args, seed)
    if not notes:
        raise ValueError("Its randomness does not come from rng, so it cannot be followed by hand.")
    return WorkedQuestion(
        given=[*written_arguments(model, args)[:-1], *map(str, notes)],
        boards=draw_layouts(model, args, {"The board": set()}),
        result=result,
        drawn_result=draw_layouts(model, args, {"Their code returns": result}),
        trouble=trouble,
    )


def run_with_notes(subject: Subject, args: Args, seed: str) -> tuple[Any, str, list[str]]:
    """A placement's result, what went wrong, and its first calls of `rng`.

    This runs in the student's process.
    """
    rng = RecordingRandom(seed)
    outcome = subject.run(*map(fresh, args[:-1]), rng)
    trouble = "" if outcome.returned else outcome.trouble()
    return outcome.value, trouble, rng.notes[:MOST_NOTES]


class RecordingRandom:
    """Stands in for `rng` and notes what it gives, so that the code can be followed by hand."""

    def __init__(self, seed: str) -> None:
        self.rng = Random(seed)
        self.notes: list[str] = []

    def __getattr__(self, name: str) -> Any:
        def method(*args: Any, **options: Any) -> Any:
            call = f"rng.{name}({', '.join(map(short_text, args))})"
            result = getattr(self.rng, name)(*args, **options)
            if name == "shuffle":
                self.notes.append(f"{call} leaves {brief(args[0])}")
            else:
                self.notes.append(f"{call} gives {brief(result)}")
            return result

        return method


def short_text(argument: Any) -> str:
    """An argument as text, or "..." if that would be long."""
    text = brief(argument)
    return text if len(text) <= LONGEST_ARGUMENT else "..."
