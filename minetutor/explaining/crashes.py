"""What an error means, in terms of the values that the crashing line had in hand."""

import ast
import builtins
import re

import minelib
from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.trials import Evidence
from minetutor.explaining.common import raised
from minetutor.explaining.quoting import sentence, where
from minetutor.tracing.trace import Access, Put, Step

NOUNS = {"int": "a number", "float": "a number", "str": "text", "NoneType": "`None`", "bool": "`True` or `False`"}
NOUNS |= dict.fromkeys(["builtin_function_or_method", "function", "method"], "a function")


def noun(kind: str) -> str:
    return NOUNS.get(kind, "a dictionary" if kind == "dict" else f"a {kind}")


def crash(evidence: Evidence) -> Step | None:
    """The step that raised the error that is shown."""
    error, steps = evidence.shown.outcome.error, evidence.trace.steps if evidence.shown.outcome.error else []
    return steps[-1] if steps and type(steps[-1].error) is type(error) else None


@recognizes("exits")
def exits(evidence: Evidence) -> bool:
    """`exit()` ends the whole of Python, and not only your function. How does a function hand back its answer?"""
    return isinstance(evidence.shown.outcome.error, SystemExit)


def miss(evidence: Evidence) -> tuple[Step, Access] | None:
    step = crash(evidence)
    misses = [event for event in step.events if isinstance(event, Access) and event.missed] if step else []
    return (step, misses[-1]) if step and misses and isinstance(step.error, LookupError) else None


def missed_index(evidence: Evidence) -> str:
    if not (found := miss(evidence)):
        return ""
    step, access = found
    size, owner = access.sizes[-1], str(access).rpartition("[")[0]
    has = "is empty" if not size else "has only index 0" if size == 1 else f"has only indexes 0 to {size - 1}"
    written = step.call.page.quote(access.node).replace(" ", "")
    asks = "is asked for" if written == str(access) else f"asks for `{access}`"
    return f"On {step.quote(access.node)} {asks}, but `{owner}` {has}."


@recognizes("tests_too_late")
def guard_too_late(evidence: Evidence) -> str:
    """{fact} The test that should protect it comes after it, and `and` works from left to right."""
    if not (found := miss(evidence)):
        return ""
    step, access = found
    index = ast.unparse(access.node.slice).split()[0]
    for node in step.nodes(ast.BoolOp):
        places = [n for n, part in enumerate(node.values) if access.node in ast.walk(part)]
        later = map(ast.unparse, node.values[places[0] + 1 :] if places else [])
        if isinstance(node.op, ast.And) and any(
            index in test and ("len(" in test or "[" not in test) for test in later
        ):
            return guard_too_late.advice.format(fact=missed_index(evidence))
    return ""


@recognizes("bad_index")
def bad_index(evidence: Evidence) -> str:
    """An index is out of range."""
    if not raised(evidence, IndexError) or not (found := miss(evidence)) or type(found[1].indexes[-1]) is not int:
        return ""
    (step, access), fact = found, missed_index(evidence)
    index, maker = access.node.slice, step.source_of(access.name)
    if access.writes and not access.places and access.sizes[-1] in (0, access.indexes[-1]):
        return f"{fact} An index can only reach an item that is already there. How does a list grow?"
    if maker and isinstance(maker.node, ast.Assign) and maker.node.value and "[" in ast.unparse(maker.node.value):
        return f"{fact} `{access.name}` is made on {maker.quote()}. Is the index too large, or the list too small?"
    if isinstance(index, ast.Constant):
        return f"{fact} Does every input have that many?"
    if isinstance(index, ast.Name) and (source := step.source_of(index.id)):
        return f"{fact} `{index.id}` comes from {source.quote()}. Is it the right variable here, with the right range?"
    return f"{fact}{sentence(where(step, index))} What should have ruled that index out?"


@recognizes("missing_key")
def missing_key(evidence: Evidence) -> str:
    """A dictionary or a set is asked for something that it does not hold."""
    if not raised(evidence, KeyError) or not (step := crash(evidence)):
        return ""
    return f"On {step.quote()} needs {evidence.shown.outcome.error} to be there already, and it is not."


@recognizes("no_value_yet")
def no_value_yet(evidence: Evidence) -> str:
    """A name is used before it has a value."""
    if not raised(evidence, NameError) or not (step := crash(evidence)):
        return ""
    name = re.findall(r"'(\w+)'", str(step.error))[0]
    if not isinstance(step.error, UnboundLocalError) and "free variable" not in str(step.error):
        return (
            f"Nothing is called `{name}` when line {step.node.lineno} runs. Check its spelling. If it is a variable of "
            "another function, this one cannot see it; if it is in another cell, has that cell been run?"
        )
    if any(getattr(call.func, "id", "") == name for call in step.nodes(ast.Call)):
        return f"On {step.quote()} calls `{name}`, but you also have a variable of that name, which hides the function."
    if step.call.caller and isinstance(step.node, ast.AugAssign):
        return f"On {step.quote()} changes a `{name}` that belongs to `{step.call.name}` alone, and has no value yet."
    return f"On {step.quote()} uses `{name}` before any line of `{step.call.name}` has given it a value on this input."


# For each error's words, what they mean. The kinds of value that they name fill the blanks.
MEANINGS = {
    r"unhashable type: '(\w+)'": (
        "uses {0} as an item of a set or a key of a dictionary. Those must be things that cannot change, such as a "
        "`(row, col)` pair."
    ),
    r"indices must be integers.*not '?(tuple)": (
        "uses a whole pair as one index. A list of rows takes the row and the column one at a time."
    ),
    r"indices must be integers.*not '?(float)": (
        "uses a float as an index. Which kind of division gives a whole number?"
    ),
    r"'(float)' object cannot be interpreted as an int": (
        "uses a float where a whole number is needed. Which kind of division gives one?"
    ),
    r"indices must be integers.*not '?(\w+)": (
        "uses {0} as an index. Is that a position, or the item itself?"
    ),
    r"'(\w+)' object cannot be interpreted as an int": "is given {0} where a whole number is needed.",
    r'can only concatenate (str) \(not "(int)"\)': (
        "adds a number to a cell that holds text. Which cells have no count to add to?"
    ),
    r"unsupported operand type\(s\) for .*: '(\w+)' and '(\w+)'": "combines {0} with {1}, and that operator cannot.",
    r'can only concatenate (\w+) \(not "(\w+)"\)': "adds {1} to {0}, and `+` joins only two of a kind.",
    r"not supported between instances of '(\w+)' and '(\w+)'": "compares {0} with {1}, which have no order.",
    r"'(function|method|builtin_function_or_method)' object is not subscriptable": (
        "has square brackets after a function. A call takes round ones."
    ),
    r"'(\w+)' object is not subscriptable": "indexes {0}, which has no numbered items.",
    r"'(\w+)' object does not support item assignment": "changes a part of {0}, which cannot be changed that way.",
    r"cannot unpack non-iterable (\w+)": "takes {0} apart as if it were a pair.",
    r"'(\w+)' (?:object )?is not (?:a container or )?iterable": "looks through {0} as if it held several items.",
    r"type '(\w+)' has no len": "asks for the length of {0}, which has none.",
    r"'(\w+)' object is not callable": "calls {0} as if it were a function. Has a variable taken a function's name?",
    r"(?:too many|not enough) values to unpack": (
        "has a different number of names on the left than it has items to give them."
    ),
    r"changed size during iteration|mutated during iteration": (
        "is looping over a collection that the loop itself changes."
    ),
    r"\.(?:add|append)\(\) takes exactly one argument": (
        "hands over the row and the column as two things. How is a cell written as one?"
    ),
    r"positional arguments?|expected at most \d argument": (
        "calls a function with the wrong number of arguments. Compare it with that function's parameters."
    ),
    r"empty range|choose from an empty|larger than population": (
        "picks from fewer choices than it needs. What are the first and the last that it should be able to give?"
    ),
    r"pop index out of range": "asks for a place that the list no longer has. How long is the list by then?",
    r"pop from (?:an )?empty": "takes an item from a collection that has none left.",
    r"not in list": "looks for an item that the list does not hold. What exactly is it given to look for?",
    r"division by zero|modulo by zero": "divides by zero. What should it divide by, and can that be 0?",
    r"Population must be a sequence": "picks from a set. A pick needs its choices in an order.",
}  # fmt: skip


@recognizes("name_hidden")
def name_hidden(evidence: Evidence) -> Blanks:
    """On {line} calls `{name}`, but {whose} variable of that name hides the function. Give the variable another
    name{then}."""
    step = crash(evidence) if raised(evidence, TypeError, "not callable") else None
    for call in step.nodes(ast.Call) if step else ():
        name = getattr(call.func, "id", "")
        value = step and step.values_in(call.func).get(name)
        if step and value and f"'{value.kind}'" in str(step.error) and name in [*dir(builtins), *minelib.__all__]:
            is_own = name in step.variables
            whose, then = (
                ("your", "") if is_own else ("the notebook's", ", restart the kernel, and run the cells again")
            )
            return {"line": step.quote(call), "name": name, "whose": whose, "then": then}
    return None


@recognizes("wrong_kind")
def not_a_pair(evidence: Evidence) -> Blanks:
    """On {line} needs one `(row, col)` pair, but line {adder} put `{item}` in `{name}` as a single item."""
    step = crash(evidence) if raised(evidence, ValueError, "unpack") or raised(evidence, TypeError) else None
    for adder, put in evidence.trace.events(Put) if step else ():
        if step and adder is not step and step.reads(put.name) and put.item.data is ... and put.item.kind == "list":
            return {"line": step.quote(), "adder": adder.node.lineno, "item": put.item.text, "name": put.name}
    return None


@recognizes("wrong_kind")
def wrong_kind(evidence: Evidence) -> str:
    """A value is used in a way that its kind does not allow."""
    if not (step := crash(evidence)):
        return ""
    for words, meaning in MEANINGS.items():
        if found := re.search(words, str(step.error)):
            head = getattr(step.node, "test", None) or getattr(step.node, "iter", step.node)
            first, _, rest = meaning.format(*map(noun, found.groups())).partition(". ")
            cells = [e for e in step.events if isinstance(e, Access) and e.value and e.value.kind in found.groups()]
            slices = [node.slice for node in step.nodes(ast.Subscript)] if "indices" in words else []
            values = where(step, ast.Tuple(slices) if slices else head, found.groups()) if found.groups() else ""
            if cells and cells[-1].value:
                values = f"`{cells[-1]}` is `{cells[-1].value.text}`"
            for put in (e for e in step.events if isinstance(e, Put) and "unhashable" in words):
                values = f"that is `{put.item.text}`"
            return f"On {step.quote()} {first.removesuffix('.')}.{sentence(values)} {rest}".strip()
    return ""


@recognizes("wrong_method")
def wrong_method(evidence: Evidence) -> str:
    """A method of one kind of collection is used on another."""
    found = re.search(r"'(\w+)' object has no attribute '(\w+)'", str(evidence.shown.outcome.error))
    if not found or not (step := crash(evidence)):
        return ""
    owners = [step.call.page.quote(node.value) for node in step.nodes(ast.Attribute) if node.attr == found[2]]
    fact = f"On line {step.node.lineno}, `{owners[0]}` is {noun(found[1])}, which has no `.{found[2]}`."
    if found.groups() == ("dict", "add"):
        return f"{fact} Empty braces, `{{}}`, make a dictionary. How is an empty set written?"
    return f"{fact} What kind of thing should it be, and what are that kind's methods?"


@recognizes("refused_call")
def refused_call(evidence: Evidence) -> str:
    """A function of the library refuses its arguments."""
    step, error = crash(evidence), evidence.shown.outcome.error
    if not step or not isinstance(error, ValueError | TypeError) or not (calls := list(step.nodes(ast.Call))):
        return ""
    names = [call for call in calls if getattr(call.func, "id", "") in minelib.__all__]
    if not names:
        return ""
    only_passes_on = len(step.call.steps) == 2  # a helper's start, and its one line
    asker = step.call.caller.steps[-1] if step.call.caller and only_passes_on else step
    return (
        f"On {asker.quote()} gives `{names[0].func.id}` something that it refuses: {error} Look at each argument, and "
        "at their order."
    )


MISTAKES = [bad_index, missing_key, no_value_yet, wrong_method, name_hidden, not_a_pair, wrong_kind, refused_call]
