"""Making an answer run under other conditions, and the questions that an experiment asks of it.

A function here that takes a subject is for `Subject.inspected`.
"""

import ast
import builtins
import functools
import inspect
import pickle
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, NamedTuple

from minetutor.checking.outside.state import State, current_state, kept_as_found
from minetutor.checking.trials import Args, Function, Subject, fresh
from minetutor.tracing.syntax import definition_of
from mineview.guard import guarded
from mineview.values import copied

# Chance


class SharedGenerator(NamedTuple):
    """A module whose functions draw from one generator that the whole notebook shares."""

    module: str
    get_state: str  # the names of two of its functions
    set_state: str
    seeding: str  # the code that seeds it


SHARED_GENERATORS = [
    SharedGenerator("random", "getstate", "setstate", "import random; random.seed({})"),
    SharedGenerator(
        "numpy.random", "get_state", "set_state", "import numpy; numpy.random.seed({})"
    ),
]


def generator_states() -> dict[SharedGenerator, Any]:
    """The state of each shared generator that has been imported."""
    states = {}
    for generator in SHARED_GENERATORS:
        if generator.module in sys.modules:
            states[generator] = getattr(sys.modules[generator.module], generator.get_state)()
    return states


def seed_all(seed: int) -> None:
    """Seed each shared generator that has been imported."""
    random.seed(seed)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(seed)


@contextmanager
def repeatable(function: object) -> Iterator[None]:
    """Start from the same random numbers, and afterward put them and the answer's state back."""
    states = generator_states()
    seed_all(0)
    try:
        with kept_as_found(function):
            yield
    finally:
        for generator, state in states.items():
            getattr(sys.modules[generator.module], generator.set_state)(state)


def start_over(_subject: Subject) -> None:
    """Make the next call a first call."""
    current_state().restore()
    seed_all(0)


def seedings_needed(_subject: Subject) -> list[str]:
    """The code that seeds each shared generator that has been drawn from, which starts again."""
    states = generator_states()
    seed_all(0)
    seedings = []
    for generator, seeded in generator_states().items():
        if pickle.dumps(seeded) != pickle.dumps(states[generator]):  # NumPy's hold an array.
            seedings.append(generator.seeding)
    return seedings


# Questions about the state


def changed_variables(_subject: Subject) -> dict[str, bool]:
    """The label of each variable that has changed, and whether it has grown."""
    return {change.label: change.has_grown for change in current_state().changes()}


def filled_variables(_subject: Subject) -> list[str]:
    """The labels of the variables that held items, or a number other than 0, to begin with."""
    return list(current_state().filled)


def holds_something(_subject: Subject, label: str) -> bool:
    """Whether one of those variables does so now."""
    return bool(current_state().filled[label].holds_something())


def used_up_iterators(_subject: Subject) -> list[str]:
    """The labels of the iterators in which a loop has found nothing left."""
    stand_ins = [stand_in for _, _, stand_in in current_state().stand_ins]
    return [stand_in.label for stand_in in stand_ins if stand_in.was_found_empty]


def helper_names(subject: Subject) -> list[str]:
    """The names of the other functions that the student wrote for this answer."""
    answer = inspect.unwrap(subject.function)
    functions = [function for function in current_state().functions if function is not answer]
    return [function.__code__.co_name for function in functions]


def inner_defaults(_subject: Subject) -> list[tuple[str, str]]:
    """The name and parameter of each function, inside another, that has a collection as default."""
    found = []
    for function in current_state().functions:
        outer = definition_of(function)
        for node in ast.walk(outer) if outer else ():
            if not isinstance(node, ast.FunctionDef) or node is outer:
                continue
            for parameter, default in zip(reversed(node.args.args), reversed(node.args.defaults)):
                if isinstance(default, ast.List | ast.Dict | ast.Call):
                    found.append((node.name, parameter.arg))
    return found


def replaced_builtins(_subject: Subject) -> list[str]:
    """The built-ins that the answer mentions, and whose names now mean something else."""
    return list(current_state().replaced)


# Other conditions


class Conditions(NamedTuple):
    """What is done before each call of an answer."""

    forgotten: tuple[str, ...] = ()  # the labels of variables that are put back as they were found
    emptied: str = ""  # the label of a variable that is then emptied
    helper: str = ""  # Before each call of this function too, those two things are done.
    parameter: str = ""  # of that helper, whose argument is emptied too
    real: tuple[str, ...] = ()  # built-ins that get their names back
    seed: int | None = None


def answer_under(subject: Subject, conditions: Conditions) -> Function:
    """The answer, as a function that sets up these conditions each time that it is called."""
    state = current_state()
    function = subject.function

    def reset_variables() -> None:
        state.forget(conditions.forgotten)
        if conditions.emptied:
            state.filled[conditions.emptied].empty()

    def reset_for_helper(frame: FrameType) -> None:
        reset_variables()
        if conditions.parameter:
            frame.f_locals[conditions.parameter].clear()

    @functools.wraps(function)
    def answer(*args: Any) -> Any:
        reset_variables()
        for name in conditions.real:
            state.replaced[name].__globals__[name] = getattr(builtins, name)
        if conditions.seed is not None:
            seed_all(conditions.seed)
        with before_each_call(conditions.helper, reset_for_helper):
            return detached(function(*args), state)

    return answer


@contextmanager
def before_each_call(name: str, action: Callable[[FrameType], None]) -> Iterator[None]:
    """Within this block, act whenever the function of this name starts, unless it called itself."""

    def on_event(frame: FrameType, event: str, _arg: Any) -> None:
        if event == "call" and frame.f_code.co_name == name and not is_recursive(frame):
            action(frame)

    usual = sys.getprofile()
    if name:
        sys.setprofile(on_event)
    try:
        yield
    finally:
        if name:
            sys.setprofile(usual)


def is_recursive(frame: FrameType) -> bool:
    """Whether another call of the same function is waiting for this one."""
    caller = frame.f_back
    while caller and caller.f_code is not frame.f_code:
        caller = caller.f_back
    return caller is not None


def detached(result: Any, state: State) -> Any:
    """A result that stays as it is when the state is put back."""
    is_state = id(result) in state.seen and isinstance(result, list | set | dict)
    return copied(result) if is_state else result


def answer_to_step_through(function: Function, earlier: list[Args], seed: int | None) -> Function:
    """The answer, as a function that fails as its verdict says and leaves no trace."""

    def run_to_end(args: Args) -> Any:
        result = function(*args)
        return list(result) if inspect.isgenerator(result) else result

    @functools.wraps(function)
    def answer(*args: Any) -> Any:
        with repeatable(function):
            for earlier_args in earlier:
                guarded(functools.partial(run_to_end, tuple(map(fresh, earlier_args))))
            if seed is not None:
                seed_all(seed)
            return detached(run_to_end(args), current_state())

    return answer
