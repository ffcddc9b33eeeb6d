"""What an error means, in terms of the values that the crashing line was using."""

import ast
import builtins
import re
from typing import NamedTuple

import minelib
from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.trials import Evidence
from minetutor.explaining.common import raised
from minetutor.explaining.error_meanings import MEANINGS, noun
from minetutor.explaining.quoting import here, value_clause, values_clause
from minetutor.tracing.syntax import function_name
from minetutor.tracing.trace import Access, Put, Step

QUOTED_NAME = r"'(\w+)'"
NO_SUCH_ATTRIBUTE = r"'(?P<kind>\w+)' object has no attribute '(?P<attribute>\w+)'"


def crashing_step(evidence: Evidence) -> Step | None:
    """The step that raised the error that is shown."""
    error = evidence.shown.outcome.error
    if not error:
        return None
    steps = evidence.trace.steps
    if steps and type(steps[-1].error) is type(error):
        return steps[-1]
    return None


def step_that_raised(evidence: Evidence, kind: type[Exception], words: str = "") -> Step | None:
    """The crashing step, if its error is of this kind and has these words in it."""
    return crashing_step(evidence) if raised(evidence, kind, words) else None


@recognizes("exits")
def exits(evidence: Evidence) -> bool:
    """`exit()` ends the whole of Python, and not only your function. How does a function hand back
    its answer?"""
    return isinstance(evidence.shown.outcome.error, SystemExit)


# An index or a key that is not there


class FailedLookup(NamedTuple):
    """The access that raised an IndexError or a KeyError, and its step."""

    step: Step
    access: Access


def failed_lookup(evidence: Evidence) -> FailedLookup | None:
    """The lookup that crashed the call, if one did and the trace has it."""
    step = crashing_step(evidence)
    if not step or not isinstance(step.error, LookupError):
        return None
    missed = [access for access in step.events_of(Access) if access.missed]
    return FailedLookup(step, missed[-1]) if missed else None


def missed_index(evidence: Evidence) -> str:
    """The sentence that says which index was asked for and which there are, or ""."""
    lookup = failed_lookup(evidence)
    if not lookup:
        return ""
    step, access = lookup
    written = step.page.quote(access.node).replace(" ", "")
    asks = "is asked for" if written == str(access) else f"asks for `{access}`"
    owner, _, _ = str(access).rpartition("[")
    return f"On {step.quote(access.node)} {asks}, but `{owner}` {index_range(access.sizes[-1])}."


def index_range(size: int) -> str:
    """What is said of the indexes of a list of this length."""
    if size == 0:
        return "is empty"
    if size == 1:
        return "has only index 0"
    return f"has only indexes 0 to {size - 1}"


@recognizes("tests_too_late")
def guard_too_late(evidence: Evidence) -> Blanks:
    """{fact} The test that should protect it comes after it, and `and` works from left to right."""
    lookup = failed_lookup(evidence)
    if not lookup:
        return None
    step, access = lookup
    variable = ast.unparse(access.node.slice).split()[0]  # the `row` of `row + 1`
    for node in step.nodes(ast.BoolOp):
        if not isinstance(node.op, ast.And):
            continue
        if any(is_bounds_test(side, variable) for side in sides_after(node, access.node)):
            return {"fact": missed_index(evidence)}
    return None


def sides_after(node: ast.BoolOp, part: ast.AST) -> list[ast.expr]:
    """The sides of an `and` or an `or` that follow the side which holds this part."""
    for i, side in enumerate(node.values):
        if part in ast.walk(side):
            return node.values[i + 1 :]
    return []


def is_bounds_test(test: ast.expr, variable: str) -> bool:
    """Whether a test mentions a variable, and takes a length or else indexes nothing."""
    text = ast.unparse(test)
    return variable in text and ("len(" in text or "[" not in text)


@recognizes("bad_index")
def bad_index(evidence: Evidence) -> str:
    """An index is out of range."""
    if not raised(evidence, IndexError):
        return ""
    lookup = failed_lookup(evidence)
    if not lookup or type(lookup.access.indexes[-1]) is not int:
        return ""
    return missed_index(evidence) + question_about_index(lookup.step, lookup.access)


def question_about_index(step: Step, access: Access) -> str:
    """Where to look for the cause of an index that is out of range, to follow another sentence."""
    is_just_past_the_end = access.sizes[-1] in (0, access.indexes[-1])
    if access.writes and not access.places and is_just_past_the_end:
        return " An index can only reach an item that is already there. How does a list grow?"

    maker = step.source_of(access.name)
    if maker and isinstance(maker.node, ast.Assign) and "[" in ast.unparse(maker.node.value):
        return " Is the index too large, or the list too small?"
    if isinstance(access.node.slice, ast.Constant):
        return " Does every input have that many?"
    return " Where does that index come from, and what should have ruled it out?"


@recognizes("missing_key")
def missing_key(evidence: Evidence) -> str:
    """A dictionary or a set is asked for something that it does not hold."""
    step = step_that_raised(evidence, KeyError)
    if not step:
        return ""
    key = evidence.shown.outcome.error  # The text of a KeyError is its key.
    return f"On {step.quote()} needs {key} to be there already, and it is not."


# A name that is not what it was taken for


@recognizes("no_value_yet")
def no_value_yet(evidence: Evidence) -> str:
    """A name is used before it has a value."""
    step = step_that_raised(evidence, NameError)
    if not step:
        return ""
    message = str(step.error)
    name = re.findall(QUOTED_NAME, message)[0]
    is_a_variable = isinstance(step.error, UnboundLocalError) or "free variable" in message
    if not is_a_variable:
        return (
            f"Nothing is called `{name}` when line {step.node.lineno} runs. Is it misspelled, "
            "inside another function, or in a cell that has not been run?"
        )
    if any(function_name(call) == name for call in step.nodes(ast.Call)):
        return (
            f"On {step.quote()} calls `{name}`, but you also have a variable of that name, "
            "which hides the function."
        )
    if step.call.caller and isinstance(step.node, ast.AugAssign):
        return (
            f"On {step.quote()} changes a `{name}` that belongs to `{step.call.name}` alone, "
            "and has no value yet."
        )
    return (
        f"On {step.quote()} uses `{name}` before any line of `{step.call.name}` has given it a "
        "value on this input."
    )


@recognizes("name_hidden")
def name_hidden(evidence: Evidence) -> Blanks:
    """On {line} calls `{name}`, but {whose} variable of that name hides the function. Give the
    variable another name{then}."""
    step = step_that_raised(evidence, TypeError, "not callable")
    if not step:
        return None
    for call in step.nodes(ast.Call):
        name = function_name(call)
        if name not in dir(builtins) and name not in minelib.__all__:
            continue
        value = step.values_in(call.func).get(name)
        if not value or f"'{value.kind}'" not in str(step.error):
            continue
        if name in step.variables:
            whose = "your"
            then = ""
        else:
            whose = "the notebook's"
            then = ", restart the kernel, and run the cells again"
        return {"line": step.quote(call), "name": name, "whose": whose, "then": then}
    return None


# A value of the wrong kind


@recognizes("wrong_kind")
def not_a_pair(evidence: Evidence) -> Blanks:
    """On {line} puts `{item}` in `{name}` as a single item, where one `(row, col)` pair is
    needed later."""
    if not raised(evidence, ValueError, "unpack") and not raised(evidence, TypeError):
        return None
    step = crashing_step(evidence)
    if not step:
        return None
    for adder, put in evidence.trace.events(Put):
        is_list_but_no_cell = put.item.kind == "list" and not put.item.has_data
        if is_list_but_no_cell and adder is not step and step.reads(put.name):
            return {"line": adder.quote(), "item": put.item.text, "name": put.name}
    return None


@recognizes("wrong_kind")
def wrong_kind(evidence: Evidence) -> str:
    """A value is used in a way that its kind does not allow."""
    step = crashing_step(evidence)
    if not step:
        return ""
    for pattern, meaning in MEANINGS.items():
        match = re.search(pattern, str(step.error))
        if not match:
            continue
        kinds = match.groups()
        nouns = [noun(kind) for kind in kinds]
        first_sentence, _, rest = meaning.format(*nouns).partition(". ")
        values = here(values_at_fault(step, pattern, kinds))
        return f"On {step.quote()} {first_sentence.removesuffix('.')}.{values} {rest}".strip()
    return ""


def values_at_fault(step: Step, pattern: str, kinds: tuple[str, ...]) -> str:
    """A clause with the crashing step's values that are of the kinds which its error names."""
    puts = step.events_of(Put)
    if puts and "unhashable" in pattern:
        return f"that is `{puts[-1].item.text}`"
    if not kinds:
        return ""
    for access in reversed(step.events_of(Access)):
        if access.value and access.value.kind in kinds:
            return value_clause(access, access.value)

    indexes = [node.slice for node in step.nodes(ast.Subscript)]
    if indexes and "indices" in pattern:
        return values_clause(step, ast.Tuple(indexes), kinds)
    head = getattr(step.node, "test", None) or getattr(step.node, "iter", None)
    return values_clause(step, head or step.node, kinds)


@recognizes("wrong_method")
def wrong_method(evidence: Evidence) -> str:
    """A method of one kind of collection is used on another."""
    match = re.search(NO_SUCH_ATTRIBUTE, str(evidence.shown.outcome.error))
    if not match:
        return ""
    step = crashing_step(evidence)
    if not step:
        return ""
    kind, attribute = match["kind"], match["attribute"]
    owners = [node.value for node in step.nodes(ast.Attribute) if node.attr == attribute]
    if not owners:
        return ""
    owner = step.page.quote(owners[0])
    fact = f"On line {step.node.lineno}, `{owner}` is {noun(kind)}, which has no `.{attribute}`."
    if kind == "dict" and attribute == "add" and any(evidence.trace.nodes(ast.Dict)):
        return f"{fact} Empty braces, `{{}}`, make a dictionary. How is an empty set written?"
    return f"{fact} What kind of thing should it be, and what are that kind's methods?"


@recognizes("refused_call")
def refused_call(evidence: Evidence) -> str:
    """A function of the library refuses its arguments."""
    step = crashing_step(evidence)
    error = evidence.shown.outcome.error
    if not step or not isinstance(error, ValueError | TypeError):
        return ""
    called = [function_name(call) for call in step.nodes(ast.Call)]
    from_library = [name for name in called if name in minelib.__all__]
    if not from_library:
        return ""
    only_passes_them_on = len(step.call.steps) == 2  # a helper's start, and its one line
    if step.call.caller and only_passes_them_on:
        step = step.call.caller.steps[-1]
    return (
        f"On {step.quote()} gives `{from_library[0]}` something that it refuses: {error} "
        "Look at each argument, and at their order."
    )


MISTAKES = [
    bad_index,
    missing_key,
    no_value_yet,
    wrong_method,
    name_hidden,
    not_a_pair,
    wrong_kind,
    refused_call,
]
