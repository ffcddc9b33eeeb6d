"""What Python's error messages mean, in a beginner's words."""

# For each type's name, what a value of that type is called.
NOUNS = {
    "int": "a number",
    "float": "a number",
    "str": "text",
    "bool": "`True` or `False`",
    "NoneType": "`None`",
    "dict": "a dictionary",
    "builtin_function_or_method": "a function",
    "function": "a function",
    "method": "a function",
}

# For each pattern in a message, what the crashing line does. The first that matches is used. A
# pattern's groups are the names of types, and their nouns fill the blanks.
MEANINGS = {
    r"unhashable type: '(\w+)'": (
        "uses {0} as an item of a set or a key of a dictionary. Those must be things that cannot "
        "change, such as a `(row, col)` pair."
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
    r"'(\w+)' object cannot be interpreted as an int": (
        "is given {0} where a whole number is needed."
    ),
    r'can only concatenate (str) \(not "(int)"\)': (
        "adds a number to text. Should anything be added to that?"
    ),
    r"unsupported operand type\(s\) for \+=?: '(set)' and '(set)'": (
        "adds two sets with `+`. Sets are joined with `|`."
    ),
    r"unsupported operand type\(s\) for [-|&]=?: '(set)' and '(tuple)'": (
        "combines a set with a tuple. For a set with just that one item, put braces around it."
    ),
    r"unsupported operand type\(s\) for [-|&]=?: (?:'dict' and 'set'|'set' and 'dict')": (
        "combines a dictionary with a set. `{{}}` makes a dictionary, and `set()` an empty set."
    ),
    r"unsupported operand type\(s\) for .*: '(\w+)' and '(\w+)'": (
        "combines {0} with {1}, and that operator cannot."
    ),
    r'can only concatenate (\w+) \(not "(\w+)"\)': (
        "adds {1} to {0}, and `+` joins only two of a kind."
    ),
    r"not supported between instances of '(\w+)' and '(\w+)'": (
        "compares {0} with {1}, which have no order."
    ),
    r"'(function|method|builtin_function_or_method)' object is not subscriptable": (
        "has square brackets after a function. A call takes round ones."
    ),
    r"'(\w+)' object is not subscriptable": "indexes {0}, which has no numbered items.",
    r"'(\w+)' object does not support item assignment": (
        "changes a part of {0}, which cannot be changed that way."
    ),
    r"cannot unpack non-iterable (\w+)": "takes {0} apart as if it were a pair.",
    r"'(\w+)' (?:object )?is not (?:a container or )?iterable": (
        "looks through {0} as if it held several items."
    ),
    r"type '(\w+)' has no len": "asks for the length of {0}, which has none.",
    r"'(\w+)' object is not callable": (
        "calls {0} as if it were a function. Has a variable taken a function's name?"
    ),
    r"(?:too many|not enough) values to unpack": (
        "has a different number of names on the left than it has items to give them."
    ),
    r"changed size during iteration|mutated during iteration": (
        "is looping over a collection that the loop itself changes."
    ),
    r"\.(?:add|append)\(\) takes exactly one argument": (
        "must hand over exactly one item. A cell is one item only in its own parentheses."
    ),
    r"positional arguments?|expected at most \d argument": (
        "calls a function with the wrong number of arguments. Compare it with that function's "
        "parameters."
    ),
    r"empty range|choose from an empty|larger than population": (
        "picks from fewer choices than it needs. What are the first and the last that it should be "
        "able to give?"
    ),
    r"pop index out of range": (
        "asks for a place that the list no longer has. How long is the list by then?"
    ),
    r"pop from (?:an )?empty": "takes an item from a collection that has none left.",
    r"not in list": (
        "looks for an item that the list does not hold. What exactly is it given to look for?"
    ),
    r"division by zero|modulo by zero": (
        "divides by zero. What should it divide by, and can that be 0?"
    ),
    r"Population must be a sequence": "picks from a set. A pick needs its choices in an order.",
}


def noun(kind: str) -> str:
    """What a value of the type with this name is called, such as "a number" for "int"."""
    return NOUNS.get(kind, f"a {kind}")
