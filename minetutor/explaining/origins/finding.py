"""Finding the origin of a miss, whatever the kind of result."""

import re

from minelib.grid import Cell
from minetutor.checking.misses import Miss
from minetutor.checking.trials import Evidence
from minetutor.explaining.origins.entries import origin_of_dict_value, origin_of_list_item
from minetutor.explaining.origins.grids import origin_of_cell
from minetutor.explaining.origins.returns import origin_of_result
from minetutor.explaining.origins.sets import origin_of_set_item
from minetutor.explaining.wrong_values import BEFORE_YOURS

CELL_IN_TEXT = r"\((-?\d+), (-?\d+)\)"


def origin_of(evidence: Evidence, miss: Miss, advice: str) -> str:
    """Sentences about the line behind a miss, to follow the advice from its rule, or ""."""
    trace = evidence.trace
    if not trace.steps or trace.is_cut:
        return ""
    named = cells_in_rule(advice)
    if miss.kind == "grid":
        return origin_of_cell(trace, evidence.shown.actual, miss.place, named)
    if miss.kind == "set":
        found = origin_of_set_item(trace.steps, miss, named)
    elif miss.kind == "dict":
        found = origin_of_dict_value(trace, miss.place)
    elif miss.kind == "list":
        found = origin_of_list_item(trace, miss.got)
    else:
        found = ""
    return found or origin_of_result(trace, named)


def cells_in_rule(advice: str) -> list[Cell]:
    """The cells that some advice mentions before it turns to the student's result."""
    rule, _, _ = advice.rpartition(BEFORE_YOURS)
    return [(int(row), int(col)) for row, col in re.findall(CELL_IN_TEXT, rule)]
