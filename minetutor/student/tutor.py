"""`check`, `hint` and `solution`: what a student calls to work on an exercise."""

from collections.abc import Callable, Sequence
from functools import partial
from weakref import WeakSet

from minelib import require
from minetutor.checking.answer_code import Kept, keep
from minetutor.checking.examining import current_examiner, repeatable
from minetutor.checking.exercise import Exercise, not_attempted
from minetutor.checking.kinds import Scaffold
from minetutor.checking.model_answer import shown_code
from minetutor.checking.program import MOST_CODE
from minetutor.checking.trials import Function, Subject, fresh
from minetutor.checking.verdict import FailingCall, Note, Verdict
from minetutor.commands import command
from minetutor.explaining.choosing import explain
from minetutor.student import record
from minetutor.student.building.model import Model, model_of
from minetutor.student.building.playing import Play, puzzle_for
from minetutor.student.catalog import find, key_of
from minetutor.student.cells import cell_of, running_shell
from minetutor.student.folder import Manifest
from minetutor.student.history import LINES_OPENED, History, histories
from minetutor.student.magics import restore_source
from minetutor.student.record import Entry, Record
from minetutor.student.watching.watch import watch
from minetutor.tracing.nesting import refusing_nesting
from mineview.wording import brief, some

MOST_KEPT = 2000  # characters that the record keeps of a failing input, or of what came back

stand_ins: WeakSet[Function] = WeakSet()  # the model answers that `yours` has given out


def check(name: str | Exercise, function: Function) -> Verdict:
    """Try a function on many inputs.

    The verdict shows the smallest that goes wrong, and the likely mistake.

    >>> from minetutor import Exercise
    >>> check(Exercise("size", abs, cases=[0, 3, -2]), lambda number: number).given
    '-2'
    """
    book = record.current()
    exercise = find(name, book.folder)
    if not callable(function):
        raise TypeError(
            f"check needs your function itself, but was given {brief(function)}. "
            f'Leave off its parentheses: check("{exercise.name}", {exercise.name})'
        )
    examiner = current_examiner()
    if examiner:
        return examiner(exercise, function)

    book.checked.add(key_of(exercise))
    if any(function is ours for ours in stand_ins):
        summary = "That function is ours, from `yours`. Check the name after your own `def`."
        return not_attempted(exercise, summary)
    restore_source(function)
    # It is kept first, since running it may change its tables.
    kept = keep(function, exercise.name, with_comments=True)
    verdict = examine(exercise, function)

    if verdict.status != "not attempted":
        add_attempt(book, exercise, verdict, kept, cell_of(function))
        verdict.warning = book.trouble
        # An exercise that is given by name is a course's, and a student expects that to count.
        if isinstance(name, str) and not book.folder and running_shell():
            verdict.warning = (
                "This check is not recorded, since the notebook is not in a course folder. "
                f"`{command('start')}` makes one."
            )
    if is_to_put_in_order(exercise) and finds_fault(verdict):
        model = model_of(exercise, kept.function)
        verdict.lines = puzzle_for(exercise, model, book).as_text() if model else ""
    if verdict.call or exercise.solution or exercise.hints:
        verdict.display_with_help = partial(offer_help, exercise, verdict, book, kept.function)
    return verdict


def examine(exercise: Exercise, function: Function) -> Verdict:
    """The verdict on a function. Nothing is recorded."""
    with refusing_nesting("check"), repeatable(function):
        subject = Subject(function, exercise.name, exercise.parameter_names(function), explain)
        return exercise.verdict_on(subject)


def is_to_write(exercise: Exercise, function: Function, verdict: Verdict) -> bool:
    """Whether a lesson's function is the student's to write. Any other may be meant to fail.

    It is theirs if it is named for its exercise, or is not attempted.
    """
    is_named_for_it = getattr(function, "__name__", "") == exercise.name
    return is_named_for_it or verdict.status == "not attempted"


def is_to_put_in_order(exercise: Exercise) -> bool:
    """Whether building the answer from its lines is the exercise itself, and not help with it."""
    return isinstance(exercise, Scaffold) and exercise.put_in_order


def add_attempt(book: Record, exercise: Exercise, verdict: Verdict, kept: Kept, cell: str) -> None:
    """Record an attempt, unless it is the latest one over again."""
    entry = Entry(
        "attempt",
        key_of(exercise),
        verdict=verdict.status,
        function=kept.function,
        code=kept.code,
        problem=kept.problem,
        cell=cell if len(cell) <= MOST_CODE else "",
    )
    if finds_fault(verdict):
        entry.mistake = verdict.mistake or ""
        entry.advice = verdict.advice
        entry.input = verdict.given[:MOST_KEPT]
        entry.details = verdict.details[:MOST_KEPT]
        entry.boards = [table.as_data() for table in verdict.tables]
    if not history_of(exercise, book).ends_with(entry):
        book.add(entry)


def offer_help(exercise: Exercise, verdict: Verdict, book: Record, name: str) -> None:
    """Show a verdict with its buttons. `name` is what the student calls their function."""
    from minetutor.student.helping.widget import LINES, Help

    hint_count = len(hints_for(exercise, book)) if finds_fault(verdict) else 0
    hints = [partial(hint, exercise, number) for number in range(1, hint_count + 1)]

    other_buttons: dict[str, Callable[[], object]] = {}
    if verdict.failing_call:
        other_buttons["Step through it"] = partial(step_through, verdict.failing_call)
    model = model_of(exercise, name) if finds_fault(verdict) else None
    if model:
        other_buttons[LINES] = partial(build_from_lines, exercise, model, book)
    history = history_of(exercise, book)
    if exercise.solution and history.attempts:
        label = "Our version" if verdict.passed else "Solution"
        other_buttons[label] = partial(solution, exercise)
    hints_opened = min(history.hints, hint_count)
    Help(verdict, hints, hints_opened, other_buttons, has_tried=bool(history.attempts)).show()


def build_from_lines(exercise: Exercise, model: Model, book: Record) -> object:
    """The widget that deals a model answer's lines."""
    from minetutor.student.building.widget import Builder

    if not is_to_put_in_order(exercise) and not history_of(exercise, book).saw_lines:
        book.add(Entry(LINES_OPENED, key_of(exercise)))
    return Builder(Play(exercise, model, book, examine), step_through)


def step_through(call: FailingCall) -> object:
    """The widget that plays a failing call, with each generator in its starting state."""
    return watch(call.function, *map(fresh, call.args), hexagons=call.hexagons)


def finds_fault(verdict: Verdict) -> bool:
    """Whether the answer did not pass, or passed by a shortcut."""
    return not verdict.passed or bool(verdict.mistake)


def history_of(exercise: Exercise, book: Record) -> History:
    """Where the student stands with an exercise. It has too few entries to count tries from."""
    key = key_of(exercise)
    return histories(book.about(key))[key]


def hints_for(exercise: Exercise, book: Record) -> Sequence[str]:
    """An exercise's hints, as the instructor has reworded them if they have."""
    reworded = Manifest.read(book.folder).hints
    return reworded.get(key_of(exercise), exercise.hints)


def hint(name: str | Exercise, number: int = 1) -> Note:
    """An exercise's first hint, or the one with this number.

    >>> from minetutor import Exercise
    >>> hint(Exercise("size", abs, cases=[-2], hints=["What if it is negative?"]))
    **Hint 1 of 1.** What if it is negative?
    """
    book = record.current()
    exercise = find(name, book.folder)
    hints = hints_for(exercise, book)
    number = require.whole_number(number, "A hint's number", least=1)
    if number > len(hints):
        argument = f'"{name}"' if isinstance(name, str) else "..."
        count = some(len(hints), "hint")
        call = f"from minetutor import solution; solution({argument})"
        return Note(f"{exercise.name} has {count}. For a model answer, run `{call}`.")

    if number > history_of(exercise, book).hints:
        book.add(Entry("hint", key_of(exercise), hint=number))
    text = f"**Hint {number} of {len(hints)}.** {hints[number - 1]}"
    if isinstance(name, str) and number < len(hints):
        text += f'\n\nFor the next, run `hint("{name}", {number + 1})`.'
    return Note(text)


def solution(name: str | Exercise) -> Note:
    """A model answer, with its reasoning.

    >>> from minetutor import Exercise
    >>> size = Exercise("size", abs, cases=[-2], reasoning="Python has one.")
    >>> str(solution(size)).splitlines()[-1]
    'Python has one.'
    """
    book = record.current()
    exercise = find(name, book.folder)
    book.add(Entry("solution", key_of(exercise)))
    return Note(solution_text(exercise))


def solution_text(exercise: Exercise) -> str:
    """A model answer and its reasoning, in Markdown."""
    return f"```python\n{shown_code(exercise)}```\n\n{exercise.reasoning}".strip()
