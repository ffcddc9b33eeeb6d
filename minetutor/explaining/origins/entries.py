"""The origin of a wrong entry in a dictionary or a list."""

import ast
import re
from typing import Any

from minetutor.explaining.histories import history
from minetutor.explaining.quoting import (
    because,
)
from minetutor.tracing.trace import Access, Put, Step, Trace

REORDERING_CODE = r"reverse|sort|insert|::-1"


def origin_of_dict_value(trace: Trace, key: Any) -> str:
    """The last line to give a key its value."""
    writer = None
    for step, access in trace.events(Access):
        if access.writes and access.indexes == (key,):
            writer = step
    return comes_from(writer) if writer else ""


def origin_of_list_item(trace: Trace, item: Any) -> str:
    """The first line to put an item in a list, of those that share a variable with the `return`."""
    if item is None:
        return ""
    if any(re.search(REORDERING_CODE, step.quote()) for step in trace.statements()):
        return ""  # The line that added an item may not have given it its place.
    end = trace.steps[-1]
    for step, put in trace.events(Put):
        if put.item.data == item and any(end.reads(name) for name in step.values_in(step.node)):
            return comes_from(step)
    return ""


def comes_from(step: Step) -> str:
    """A line that stored an entry, with the history of its key, or else why the line ran."""
    key_history = ""
    for subscript in step.nodes(ast.Subscript):
        if isinstance(subscript.ctx, ast.Store) and isinstance(subscript.slice, ast.Name):
            key_history = history(step, subscript.slice.id)
            break
    return f"That comes from {step.quote()}.{key_history or because(step)}"
