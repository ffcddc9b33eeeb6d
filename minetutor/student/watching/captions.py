"""Each step of a trace in a sentence or two. Code is written `like this`."""

import ast
import traceback
from collections.abc import Iterator

from minetutor.tracing.scope import RETURNED
from minetutor.tracing.snapshots import as_cell
from minetutor.tracing.trace import Access, Event, Put, Result, Step, Test, Trace

MOST_TOLD = 4  # events of one step


def about_access(access: Access) -> str:
    if access.missed:
        return f"There is no `{access}`."
    value = f"`{access.value.text}`" if access.value else ""
    if access.writes:
        copies = sorted({cell for name, cell in access.places if name == access.places[0][0]})
        shared = " Those rows are one list, so it shows in each." if len({row for row, _ in copies}) > 1 else ""
        return f"`{access}` becomes {value}.{shared}" if value else f"`{access}` is written."
    landing = f" wraps around to {access.places[0][1]}, which" if access.wraps and len(access.places) == 1 else ""
    return f"`{access}`{landing} is {value}."


def about(event: Event) -> str:
    match event:
        case Access() if event.places or event.missed or event.writes or (event.value and as_cell(event.value.data)):
            return about_access(event)
        case Put() if as_cell(event.item.data):
            return (
                f"{event.item.text} is in `{event.name}` already."
                if event.again
                else f"`{event.name}` gets {event.item.text}."
            )
        case Test(op="In" | "NotIn", found=bool()) if as_cell(event.left.data):
            return (
                f"{event.left.text} is {'' if event.found else 'not '}in `{ast.unparse(event.node.comparators[-1])}`."
            )
        case Result(is_pick=True) if event.value.kind != "NoneType":
            return f"`{event.name}` picks {event.value.text}."
        case Result(is_pick=False) if as_cell(event.value.data):
            return f"`{event.name}` gives {event.value.text}."
    return ""


def assignments(step: Step) -> Iterator[str]:
    """The simple variables that a step sets by name."""
    targets = [*getattr(step.node, "targets", []), getattr(step.node, "target", None)]
    for node in (node for target in targets if target for node in ast.walk(target)):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id in step.variables:
            drawn, text = step.drawn_as.get(node.id), step.variables[node.id].text
            if drawn in step.grids:
                text = "a new grid" if drawn == node.id else f"the same grid as `{drawn}`"
            yield f"`{node.id}` is {text}."


def caption(step: Step, following: Step | None) -> str:
    if step.begins:
        return f"`{step.call.text}` begins."
    told = list(dict.fromkeys(filter(None, map(about, step.events))))
    parts = told[-MOST_TOLD:] if step.error else told[:MOST_TOLD]
    goes_on = following if following and following.call is step.call and following.node is not step.node else None
    is_entered = bool(goes_on and goes_on.node in getattr(step.node, "body", ()))
    if step.error:
        parts.append(f"It raises `{traceback.format_exception_only(step.error)[-1].strip()[:200]}`.")
    elif step.returned:
        is_grid = step.drawn_as.get(RETURNED) in step.grids
        parts.append(f"`{step.call.name}` returns {step.drawn_as[RETURNED] if is_grid else step.returned.text}.")
    elif following and following.begins:
        parts.append(f"It calls `{following.call.name}`.")
    elif isinstance(step.node, ast.For) and goes_on and not is_entered and step.node.body[0].lineno > step.last_line:
        parts.append("The loop is over.")
    elif isinstance(step.node, ast.If | ast.While) and goes_on and step.node.body[0].lineno > step.last_line:
        parts.append(f"The test is {'true' if is_entered else 'false'}.")
    elif goes_on and not (told and isinstance(step.node, ast.Assign)):
        parts += assignments(step)
    return " ".join(parts) or (f"Back in `{step.call.name}`." if step.resumes else "")


def captions(trace: Trace) -> list[str]:
    found = [caption(step, following) for step, following in zip(trace.steps, [*trace.steps[1:], None])]
    if trace.outcome.stopped:
        found[-1] = f"It went on from here, and was stopped: {trace.outcome.stopped}."
    elif trace.is_cut:
        found[-1] = f"Many steps later: {found[-1]}"
    return found


def ending(trace: Trace) -> str:
    """How the call ended, in a line."""
    steps = f"{len(trace.steps):,} steps"
    if trace.outcome.stopped:
        return f"It did not finish, and may never. These are its first {steps}."
    result = f"It crashes with {type(trace.outcome.error).__name__}" if trace.outcome.error else "It returns"
    if trace.is_cut:
        return f"{result} after a long run. These are its first {len(trace.steps) - 1:,} steps, and its last."
    return f"{result} after {steps}."
