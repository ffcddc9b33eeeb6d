"""Sentences that read a step of a trace aloud. Each begins with a space, so that it can follow another or be empty."""

import ast
import copy
from itertools import groupby, pairwise, takewhile

from minetutor.tracing.snapshots import Value
from minetutor.tracing.trace import Access, Step
from mineview.wording import joined


def where(step: Step, node: ast.AST, kinds: tuple[str, ...] = ()) -> str:
    """The short variables in a piece of code, or those of these kinds, as a clause."""
    values = short_values(step, node)
    return joined([f"`{name}` is `{v.text}`" for name, v in values.items() if not kinds or v.kind in kinds][:3])


def short_values(step: Step, node: ast.AST) -> dict[str, Value]:
    return {name: value for name, value in step.values_in(node).items() if is_short(value) and not step.sets(name)}


def is_short(value: Value) -> bool:
    return len(value.text) <= 30 and "..." not in value.text and not value.text.startswith("<")


def sentence(clause: str) -> str:
    return f" Here {clause}." if clause else ""


def in_hand(step: Step, test: ast.expr) -> str:
    """The cells that a test read and its other short values, as a clause."""
    reads = [event for event in step.events if isinstance(event, Access) and not event.writes]
    cells = [*dict.fromkeys(f"`{e}` is `{e.value.text}`" for e in reads if e.value and len(e.places) == 1)][-2:]
    indexing = {name for read in reads if cells for name in step.values_in(read.node)} | step.grids.keys()
    others = short_values(step, test)
    return joined([*cells, *(f"`{name}` is `{v.text}`" for name, v in others.items() if name not in indexing)][:3])


def told(asked: Step, outcome: bool) -> str:
    """How an `if` came out, as a clause."""
    clause = in_hand(asked, asked.node.test)
    return f"`{asked.call.page.quote(asked.node.test)}` is {str(outcome).lower()}" + f" ({clause})" * bool(clause)


def choice_of(step: Step) -> Step | None:
    """The turn of the innermost `if` that led to a step."""
    choice = next((node for node in step.call.page.around(step.node) if isinstance(node, ast.If)), None)
    return next((earlier for earlier in step.before() if earlier.node is choice), None)


def because(step: Step) -> str:
    asked = choice_of(step)
    outcome = bool(asked and step.node.lineno <= asked.node.body[-1].end_lineno)
    return f" That line runs because {told(asked, outcome)}." if asked else ""


class Filler(ast.NodeTransformer):
    """Replaces each short variable by its value."""

    def __init__(self, known: dict[str, Value]) -> None:
        self.known = known

    def visit_Name(self, name: ast.Name) -> ast.AST:
        value = self.known.get(name.id)
        return ast.Name(figure(value)) if value and is_short(value) else name

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        pair = self.known.get(getattr(node.value, "id", ""))
        if pair and type(pair.data) is tuple and (index := getattr(node.slice, "value", None)) in (0, 1):
            return ast.Constant(pair.data[index])
        return node

    def visit_Call(self, call: ast.Call) -> ast.AST:
        value = self.known.get(getattr(call.args[0], "id", "")) if getattr(call.func, "id", "") == "len" else None
        return ast.Constant(value.size) if value and value.size is not None else self.generic_visit(call)


def figure(value: Value) -> str:
    return f"{value.data:.4g}" if value.kind == "float" else value.text


def worked(step: Step, node: ast.expr) -> str:
    """A formula with its values in place, or nothing if it is no formula."""
    known = step.values_in(node)
    if (
        isinstance(node, ast.Name | ast.Subscript | ast.Tuple)
        or any(map(step.sets, known))
        or any(step.nodes(ast.comprehension))
    ):
        return ""
    text = ast.unparse(Filler(known).visit(copy.deepcopy(node)))
    return "" if text == ast.unparse(node) or len(text) > 70 else text


def changes_to(step: Step, name: str) -> list[Step]:
    """Each earlier run of a statement that gave a variable a value, latest first."""
    runs = [next(group) for _, group in groupby(step.before(), lambda earlier: earlier.node)]
    return list(takewhile(lambda s: isinstance(s.node, ast.Assign | ast.AugAssign), (s for s in runs if s.sets(name))))


def story(step: Step, name: str, if_unchanged: str = "") -> str:
    """How a total or a flag came by the value that it has at a step."""
    changes = changes_to(step, name)
    if not changes or step.variables[name].data is ...:
        return ""
    last, page = changes[0], step.call.page
    loops = [loop for loop in page.loops_around(last.node) if loop not in page.loops_around(step.node)]
    if updates := list(takewhile(lambda s: isinstance(s.node, ast.AugAssign) or s.reads(name), changes)):
        figures = [figure(s.variables[name]) for s in reversed(changes[: len(updates) + 1])]
        figures[3:-1] = ["…"] if len(figures) > 5 else figures[3:-1]
        formula = worked(last, last.node.value)
        how = f", which works out `{formula}`" * bool(formula)
        return f" `{name}` goes {' → '.join(figures)}, last on {last.quote()}{how}.{because(last)}{turns(step, loops)}"
    if loops:
        times = sum(page.loops_around(change.node)[:1] == loops[:1] for change in changes)
        often = f" It is replaced {times} times in that loop, and only the last counts." * (times > 1)
        return f" `{name}` is last set on {last.quote()}.{because(last)}{often}"
    is_constant = isinstance(last.node.value, ast.Constant) and not choice_of(last)
    return f" `{name}` never changes after {last.quote()}.{if_unchanged}" if is_constant else ""


def turns(step: Step, loops: list[ast.For | ast.While]) -> str:
    """The numbers that a single loop over a range has gone through."""
    if len(loops) != 1 or not isinstance(loop := loops[0], ast.For) or not ast.unparse(loop.iter).startswith("range("):
        return ""
    name = ast.unparse(loop.target)
    since = takewhile(lambda earlier: earlier.node not in step.call.page.around(loop), step.before())
    values = [*dict.fromkeys(s.variables[name].text for s in since if s.node is loop and name in s.variables)][::-1]
    return f" Its loop gives `{name}` just {joined(values)}." if 0 < len(values) < 6 else ""


def history(step: Step, *names: str) -> str:
    """A variable's story, or else the latest line to change one of these variables."""

    def state(when: Step, name: str) -> object:
        drawn = when.drawn_as.get(name, "")
        return when.variables.get(name), when.grids.get(drawn), when.groups.get(drawn), when.lists.get(drawn or name)

    if found := story(step, names[0]):
        return found
    for earlier, before in pairwise(step.before()):
        for name in names:
            if earlier.sets(name) or state(earlier, name) != state(before, name):
                is_assigned = earlier.sets(name) and isinstance(earlier.node, ast.Assign | ast.AugAssign)
                formula = worked(earlier, earlier.node.value) if is_assigned else ""
                how = f", which here is `{formula}`" * bool(formula)
                return f" `{name}` is last changed on {earlier.quote()}{how}.{because(earlier)}"
    return ""
