"""Sentences about how a variable came by its value.

Each begins with a space, so that it can follow another, or is "" when there is nothing to say.
"""

import ast
from itertools import groupby, pairwise, takewhile

from minetutor.explaining.quoting import because, deciding_step, formula_with_values, rounded_text
from minetutor.tracing.syntax import Loop
from minetutor.tracing.trace import Step
from mineview.wording import joined

MOST_LISTED = 5  # values of one variable
FIRST_LISTED = 3  # of more than that, before the dots and the last


def history(step: Step, *names: str) -> str:
    """The assignments to the first of these variables, or else the latest change to any."""
    return assignment_history(step, names[0]) or latest_change(step, names)


def assignment_history(step: Step, name: str, if_unchanged: str = "") -> str:
    """How a total or a flag came by the value that it has at a step.

    `if_unchanged` is said too if the variable still holds the constant that it began with.
    """
    assignments = assignments_before(step, name)
    if not assignments or not step.variables[name].has_data:
        return ""
    last = assignments[0]
    finished_loops = [loop for loop in last.loops() if loop not in step.loops()]
    if is_update(last, name):
        return growth(assignments, name) + range_covered(step, finished_loops)
    if finished_loops:
        return replacements(assignments, name, finished_loops[0])
    if isinstance(last.node.value, ast.Constant) and not deciding_step(last):
        return f" `{name}` never changes after {last.quote()}.{if_unchanged}"
    return ""


def assignment_histories(step: Step, names: list[str], most: int, if_unchanged: str = "") -> str:
    """The histories of the first few of these variables that have one."""
    histories = [assignment_history(step, name, if_unchanged) for name in names]
    found = [text for text in histories if text]
    return "".join(found[:most])


def assignments_before(step: Step, name: str) -> list[Step]:
    """The earlier assignments to a variable, latest first, back to anything else that set it."""
    assignments = []
    for _, steps_of_one_run in groupby(step.before(), key=lambda earlier: earlier.node):
        latest = next(steps_of_one_run)
        if not latest.sets(name):
            continue
        if not isinstance(latest.node, ast.Assign | ast.AugAssign):
            break
        assignments.append(latest)
    return assignments


def is_update(assignment: Step, name: str) -> bool:
    """Whether an assignment works out a variable's new value from its old one."""
    return isinstance(assignment.node, ast.AugAssign) or assignment.reads(name)


def growth(assignments: list[Step], name: str) -> str:
    """The values that a variable has gone through since it was last started afresh."""
    values = []
    for assignment in assignments:
        values.append(rounded_text(assignment.variables[name]))
        if not is_update(assignment, name):
            break
    values.reverse()
    if len(values) > MOST_LISTED:
        values = [*values[:FIRST_LISTED], "…", values[-1]]

    last = assignments[0]
    sentence = f" `{name}` goes {' → '.join(values)}, last on {last.quote()}"
    formula = formula_with_values(last, last.node.value)
    if formula:
        sentence += f", which works out `{formula}`"
    return f"{sentence}.{because(last)}"


def replacements(assignments: list[Step], name: str, loop: Loop) -> str:
    """Where a loop last set a variable, and how often it did so."""
    last = assignments[0]
    text = f" `{name}` is last set on {last.quote()}.{because(last)}"
    times = sum(assignment.innermost_loop() is loop for assignment in assignments)
    if times > 1:
        text += f" It is replaced {times} times in that loop, and only the last counts."
    return text


def range_covered(step: Step, loops: list[Loop]) -> str:
    """The few numbers that a loop over a range went through before a step, if there is one loop."""
    if len(loops) != 1:
        return ""
    [loop] = loops
    if not isinstance(loop, ast.For) or not ast.unparse(loop.iter).startswith("range("):
        return ""
    name = ast.unparse(loop.target)
    enclosing = list(step.page.around(loop))
    latest_first = []
    for earlier in takewhile(lambda other: other.node not in enclosing, step.before()):
        if earlier.node is loop and name in earlier.variables:
            latest_first.append(earlier.variables[name].text)
    values = list(dict.fromkeys(latest_first))
    values.reverse()
    if not 0 < len(values) <= MOST_LISTED:
        return ""
    return f" Its loop gives `{name}` just {joined(values)}."


def latest_change(step: Step, names: tuple[str, ...]) -> str:
    """The latest line before a step to assign to one of these variables, or to change its items."""
    for earlier, before_that in pairwise(step.before()):
        for name in names:
            if earlier.sets(name) or snapshots(earlier, name) != snapshots(before_that, name):
                return change_sentence(earlier, name)
    return ""


def snapshots(step: Step, name: str) -> tuple[object, ...]:
    """Everything that a step keeps of one variable, to compare with another step's."""
    drawn_name = step.drawn_as.get(name, "")
    return (
        step.variables.get(name),
        step.grids.get(drawn_name),
        step.groups.get(drawn_name),
        step.lists.get(drawn_name or name),
    )


def change_sentence(change: Step, name: str) -> str:
    sentence = f" `{name}` is last changed on {change.quote()}"
    if change.sets(name) and isinstance(change.node, ast.Assign | ast.AugAssign):
        formula = formula_with_values(change, change.node.value)
        if formula:
            sentence += f", which here is `{formula}`"
    return f"{sentence}.{because(change)}"
