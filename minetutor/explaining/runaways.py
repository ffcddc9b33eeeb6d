"""Why a call does not finish, from its first few thousand steps."""

import ast
from collections import Counter
from itertools import pairwise

from minelib.grid import Cell
from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.trials import Evidence
from minetutor.explaining.nodes import called_name, is_if_ending_in, nodes_in
from minetutor.explaining.quoting import here, values_clause
from minetutor.tracing.snapshots import as_cell
from minetutor.tracing.trace import Call, Comparison, Result, Step
from mineview.wording import listed

OFTEN = 10  # No cell has more than eight neighbors to come to it from.
LATE_STEPS = 500  # the last of a trace, by when a runaway has settled into what it repeats
MOST_CELLS_LISTED = 4
TAKING_METHODS = ("pop", "popleft", "remove")
TAKING_INDEXES = ("0", "1:")  # as in `cell = queue[0]` and `queue = queue[1:]`


def runaway_steps(evidence: Evidence) -> list[Step]:
    """The steps of the call that is shown, or none if that call finished."""
    return evidence.trace.steps if evidence.shown.ran_away else []


def has_picks(steps: list[Step]) -> bool:
    """Whether any of these steps takes a value from a random generator."""
    return any(result.is_pick for step in steps for result in step.events_of(Result))


@recognizes("sleeps")
def sleeps(evidence: Evidence) -> bool:
    """It spends its time in `sleep`. A check calls it many times, so take the pause out."""
    outcome = evidence.shown.outcome
    if not outcome.stopped or outcome.lines > evidence.subject.budget.most_lines:
        return False
    return any(map(calls_sleep, evidence.trace.steps))


def calls_sleep(step: Step) -> bool:
    return any(called_name(call) == "sleep" for call in step.nodes(ast.Call))


# Recursion


@recognizes("goes_in_circles")
def goes_in_circles(evidence: Evidence) -> Blanks:
    """`{call}` is called again before it has returned, {times:,} times over. Should the next
    call be given something else? Or what tells it that it has been there already?"""
    steps = runaway_steps(evidence)
    if not steps:
        return None
    stack = steps[-1].call.stack()
    counts = Counter(call_key(call) for call in stack)
    for call in stack:
        times = counts[call_key(call)]
        if times > OFTEN:
            return {"call": call.text, "times": times}
    return None


def call_key(call: Call) -> tuple[str, ...]:
    """What two calls share if they are the same: the name, and each simple argument or cell."""
    arguments = [value.text for value in call.arguments.values() if value.has_data]
    return (call.name, *arguments)


# A queue or a stack


@recognizes("queued_again")
def queued_again(evidence: Evidence) -> Blanks:
    """In its first {steps:,} steps, {cell} is put in `{name}` {times:,} times. What stops it
    from being queued while it is still waiting, or after its turn?"""
    steps = runaway_steps(evidence)
    if not steps or has_picks(steps):
        return None
    queues = set()
    for step in steps[-LATE_STEPS:]:
        for name in taken_from(step):
            queues.add(step.drawn_as.get(name, name))
    additions = count_additions(steps, queues)
    if not additions:
        return None
    [((name, cell), times)] = additions.most_common(1)
    if times < OFTEN:
        return None
    return {"steps": len(steps), "cell": cell, "name": name, "times": times}


def taken_from(step: Step) -> list[str]:
    """The collections that a step takes its next item from, as from a queue or a stack."""
    owners = [node.value for node in step.nodes(ast.Attribute) if node.attr in TAKING_METHODS]
    if isinstance(step.node, ast.For) and not step.loops():  # Its list may grow on the way.
        owners.append(step.node.iter)
    for subscript in step.nodes(ast.Subscript):
        if ast.unparse(subscript.slice) in TAKING_INDEXES:
            owners.append(subscript.value)
    return [owner.id for owner in owners if isinstance(owner, ast.Name)]


def count_additions(steps: list[Step], names: set[str]) -> Counter[tuple[str, Cell]]:
    """How many times each of the groups with these names gains each cell."""
    additions: Counter[tuple[str, Cell]] = Counter()
    for before, step in pairwise(steps):
        if step.begins:
            continue
        for name, group in step.groups.items():
            old_group = before.groups.get(name, Counter())
            if name not in names or group is old_group:
                continue
            for cell, times in (group - old_group).items():
                additions[name, cell] += times
    return additions


# A `while` loop
#
# Below, `late` is the last steps of the trace, and `turns` is those of them that test the loop.
# Each function gives the sentences for one way of being stuck, or "".


@recognizes("endless_loop")
def endless_loop(evidence: Evidence) -> str:
    """A `while` loop gets no nearer to its end."""
    late = runaway_steps(evidence)[-LATE_STEPS:]
    loop_counts = Counter(step.node for step in late if isinstance(step.node, ast.While))
    if loop_counts.total() < OFTEN:
        return ""
    [(loop, _)] = loop_counts.most_common(1)
    turns = [step for step in late if step.node is loop]
    reason = (
        nothing_changes(turns, late)
        or nothing_could_change_the_test(turns[0])
        or stuck_comparison(turns, late)
        or same_cells_added(turns)
        or same_values_tested(turns)
    )
    if reason:
        return f"The loop on {turns[0].quote()} never ends. {reason}"
    return (
        f"The loop on {turns[0].quote()} goes on and on. "
        "What would end it, and does each turn bring that nearer?"
    )


def nothing_changes(turns: list[Step], late: list[Step]) -> str:
    """Every turn has the same variables, and nothing is left to chance."""
    states = {tuple(step.variables.values()) for step in turns}
    if len(states) != 1 or has_picks(late):
        return ""
    return "Every turn leaves every variable as it was. What should be different on the next?"


def nothing_could_change_the_test(turn: Step) -> str:
    """The test calls nothing, and has only simple variables that the loop never assigns to."""
    tested = turn.values_in(turn.node.test)
    if not tested or any(turn.nodes(ast.Call)):
        return ""
    if not all(value.has_data for value in tested.values()):  # A collection can change in place.
        return ""
    for node in nodes_in(turn.node.body):
        if isinstance(node, ast.Name) and node.id in tested and isinstance(node.ctx, ast.Store):
            return ""
    names = "` or `".join(tested)
    return f"No line in it changes `{names}`, so its test always comes out the same."


def stuck_comparison(turns: list[Step], late: list[Step]) -> str:
    """The test that should end the loop compares the same two whole numbers every time."""
    comparisons = exit_comparisons(turns, late)
    if len({(test.left, test.right) for _, test in comparisons}) != 1:
        return ""
    _, test = comparisons[-1]
    fact = f"It keeps comparing {test.left.text} with {test.right.text}"
    if test.op in ("Eq", "NotEq") and test.left.data > test.right.data > 0:
        return f"{fact}. It went past the goal before it was tested."
    if test.left.data == test.right.data:
        return f"{fact}. What should change one of them, and can it?"
    cells = cells_seen(late)
    if has_picks(late) and 0 < len(cells) <= MOST_CELLS_LISTED:
        found = ", ".join(str(cell) for cell in sorted(cells))
        return (
            f"{fact}, and it only ever finds {found}. "
            "Can it ever have as many cells as it is waiting for?"
        )
    return f"{fact}. What should bring the two closer, and can it?"


def exit_comparisons(turns: list[Step], late: list[Step]) -> list[tuple[Step, Comparison]]:
    """The comparisons of whole numbers in the loop's test or, for `while True`, in its exits."""
    if isinstance(turns[0].node.test, ast.Constant):
        exits = [step for step in late if is_if_ending_in(step.node, ast.Return | ast.Break)]
    else:
        exits = turns
    comparisons = []
    for step in exits:
        for test in step.events_of(Comparison):
            if test.left.kind == "int" and test.right.kind == "int":
                comparisons.append((step, test))
    return comparisons


def cells_seen(steps: list[Step]) -> set[Cell]:
    """The cells that a variable holds in any of these steps, or that a group holds in the last."""
    cells = set()
    for step in steps:
        for value in step.variables.values():
            cell = as_cell(value.data)
            if cell:
                cells.add(cell)
    for group in steps[-1].groups.values():
        cells.update(group)
    return cells


def same_cells_added(turns: list[Step]) -> str:
    """A group keeps gaining the same few cells."""
    first, last = turns[0], turns[-1]
    for name, group in last.groups.items():
        gained = group - first.groups.get(name, group)
        repeated = {cell for cell in gained if group[cell] >= OFTEN}
        if 0 < len(repeated) <= MOST_CELLS_LISTED:
            return (
                f"It adds {listed(repeated)} to `{name}` over and over. "
                "What should be different on each turn?"
            )
    return ""


def same_values_tested(turns: list[Step]) -> str:
    """The variables of the test could change, but do not."""
    test = turns[0].node.test
    tested = turns[0].values_in(test)
    if not tested or any(step.values_in(test) != tested for step in turns):
        return ""
    return f"Its test has the same values on every turn.{here(values_clause(turns[0], test))}"


MISTAKES = [sleeps, goes_in_circles, queued_again, endless_loop]
