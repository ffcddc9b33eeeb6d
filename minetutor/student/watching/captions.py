"""Each step of a trace in a sentence or two. Code is written `like this`."""

import ast
import traceback
from itertools import zip_longest

from minetutor.tracing.scope import RETURNED
from minetutor.tracing.snapshots import as_cell
from minetutor.tracing.trace import Access, Comparison, Event, Put, Result, Step, Trace

MOST_EVENTS = 4  # that are told of one step
MOST_IN_ERROR = 200  # characters


def captions(trace: Trace) -> list[str]:
    """The caption of each step. The last one says so if the trace is not complete."""
    steps = trace.steps
    found = [caption(step, following) for step, following in zip_longest(steps, steps[1:])]
    if trace.outcome.stopped:
        found[-1] = f"It went on from here, and was stopped: {trace.outcome.stopped}."
    elif trace.is_cut:
        found[-1] = f"Many steps later: {found[-1]}"
    return found


def caption(step: Step, following: Step | None) -> str:
    """What a step did to cells, and then how it ended."""
    if step.begins:
        return f"`{step.call.text}` begins."
    events = about_events(step)
    sentences = events + about_end_of(step, following, has_events=bool(events))
    if not sentences and step.resumes:
        return f"Back in `{step.call.name}`."
    return " ".join(sentences)


def about_events(step: Step) -> list[str]:
    """Sentences about a step's first few events or, if it raised an error, its last few."""
    sentences = [about_event(event) for event in step.events]
    distinct = [sentence for sentence in dict.fromkeys(sentences) if sentence]
    return distinct[-MOST_EVENTS:] if step.error else distinct[:MOST_EVENTS]


def about_event(event: Event) -> str:
    """A sentence about an event, or "" if it has nothing to do with cells, writes or picks."""
    match event:
        case Access() if is_worth_telling(event):
            return about_access(event)
        case Put() if as_cell(event.item.data):
            if event.again:
                return f"{event.item.text} is in `{event.name}` already."
            return f"`{event.name}` gets {event.item.text}."
        case Comparison(op="In" | "NotIn", found=bool()) if as_cell(event.left.data):
            collection = ast.unparse(event.node.comparators[-1])
            verb = "is" if event.found else "is not"
            return f"{event.left.text} {verb} in `{collection}`."
        case Result(is_pick=True) if event.value.kind != "NoneType":
            return f"`{event.name}` picks {event.value.text}."
        case Result(is_pick=False) if as_cell(event.value.data):
            return f"`{event.name}` gives {event.value.text}."
    return ""


def is_worth_telling(access: Access) -> bool:
    """Whether an access is to a grid, is out of range, is a write, or reads out a cell."""
    if access.places or access.missed or access.writes:
        return True
    return bool(access.value and as_cell(access.value.data))


def about_access(access: Access) -> str:
    """A sentence or two about one read or write, such as that of `B[1][2]`."""
    if access.missed:
        return f"There is no `{access}`."
    value = f"`{access.value.text}`" if access.value else ""
    if access.writes:
        if not value:
            return f"`{access}` is written."
        if is_in_several_rows(access):
            return f"`{access}` becomes {value}. Those rows are one list, so it shows in each."
        return f"`{access}` becomes {value}."
    if access.wraps and len(access.places) == 1:
        [(_, cell)] = access.places
        return f"`{access}` wraps around to {cell}, which is {value}."
    return f"`{access}` is {value}."


def is_in_several_rows(access: Access) -> bool:
    """Whether an access reaches more than one row of its grid, because those are one list."""
    if not access.places:
        return False
    own_grid, _ = access.places[0]
    rows = {row for grid, (row, _) in access.places if grid == own_grid}
    return len(rows) > 1


def about_end_of(step: Step, following: Step | None, has_events: bool) -> list[str]:
    """Sentences about what a step raised, returned, called, decided or assigned."""
    if step.error:
        error = traceback.format_exception_only(step.error)[-1].strip()
        return [f"It raises `{error[:MOST_IN_ERROR]}`."]
    if step.returned:
        grid_name = step.drawn_as.get(RETURNED)
        result = grid_name if grid_name in step.grids else step.returned.text
        return [f"`{step.call.name}` returns {result}."]
    if not following:
        return []
    if following.begins:
        return [f"It calls `{following.call.name}`."]
    if following.call is not step.call or following.node is step.node:
        return []

    decision = about_decision(step, following)
    if decision:
        return [decision]
    if has_events and isinstance(step.node, ast.Assign):
        return []  # The events have already given the value.
    return about_assignments(step)


def about_decision(step: Step, following: Step) -> str:
    """A sentence about which way an `if` or a loop went, or "" if there is nothing to say."""
    node = step.node
    if not isinstance(node, ast.For | ast.If | ast.While):
        return ""
    if node.body[0].lineno <= step.last_line:
        return ""  # Its body is on the same line, so the next step does not show the way it went.
    enters_body = following.node in node.body
    if isinstance(node, ast.For):
        return "" if enters_body else "The loop is over."
    return "The test is true." if enters_body else "The test is false."


def about_assignments(step: Step) -> list[str]:
    """A sentence for each variable that a step sets by name."""
    sentences = []
    for name in assigned_names(step.node):
        if name not in step.variables:
            continue
        drawn_as = step.drawn_as.get(name)
        if drawn_as not in step.grids:
            value = step.variables[name].text
        elif drawn_as == name:
            value = "a new grid"
        else:
            value = f"the same grid as `{drawn_as}`"
        sentences.append(f"`{name}` is {value}.")
    return sentences


def assigned_names(statement: ast.AST) -> list[str]:
    """The variables in the targets of an assignment or a `for`."""
    targets = list(getattr(statement, "targets", []))
    if hasattr(statement, "target"):
        targets.append(statement.target)
    names = []
    for target in targets:
        for node in ast.walk(target):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                names.append(node.id)
    return names


def ending(trace: Trace) -> str:
    """How the call ended, in a line."""
    count = len(trace.steps)
    if trace.outcome.stopped:
        return f"It did not finish, and may never. These are its first {count:,} steps."
    result = "It returns"
    if trace.outcome.error:
        result = f"It crashes with {type(trace.outcome.error).__name__}"
    if trace.is_cut:
        return f"{result} after a long run. These are its first {count - 1:,} steps, and its last."
    return f"{result} after {count:,} steps."
