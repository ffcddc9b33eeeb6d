"""Mistakes in placing mines."""

import ast
from typing import NamedTuple

from minelib.placement import place_retry, place_shuffle
from minetutor.checking.mistake import Mistake, recognizes
from minetutor.checking.shortcuts import not_from
from minetutor.checking.trials import Seed
from minetutor.explaining.nodes import called_name
from minetutor.tracing.syntax import name_of
from minetutor.tracing.trace import Put, Step

from ..checks.placement import PlacementEvidence
from ..checks.placement_calls import Request, request_of
from . import bias, counting, layouts

PICKS = "random", "uniform", "randint", "randrange", "choice", "choices", "getrandbits"


class Total(NamedTuple):
    """How many different cells one call returned."""

    request: Request
    placed: int


def totals(evidence: PlacementEvidence) -> list[Total]:
    """The total of each trial, or [] unless the totals are what is wrong."""
    if layouts.cells_off_board(evidence) or evidence.fault != "invalid":
        return []
    found = []
    for trial in evidence.trials:
        cells = evidence.cells(trial)
        if cells is None:
            return []
        found.append(Total(request_of(trial), len(set(cells))))
    return found


def surpluses(evidence: PlacementEvidence, mines: int) -> set[int]:
    """The amounts by which the total is too large, in the calls that asked for this many mines.

    The set is empty if the same request always gives the same total.
    """
    different_totals = set(totals(evidence))
    requests = {total.request for total in different_totals}
    if len(different_totals) == len(requests):
        return set()
    return {total.placed - mines for total in different_totals if total.request.mines == mines}


@recognizes("rng_ignored")
def rng_ignored(evidence: PlacementEvidence) -> bool:
    """Some randomness is not coming from `rng`, so a seed cannot repeat a board. Use only its
    methods."""
    return evidence.fault == "unrepeatable"


@recognizes("too_many_picks")
def too_many_picks(evidence: PlacementEvidence) -> bool:
    """Which are fewer on this board, the mines or the clear cells, and which of them does it
    pick?"""
    return evidence.fault == "wasteful"


@recognizes("lists_every_layout")
def lists_every_layout(evidence: PlacementEvidence) -> bool:
    """Is it listing every possible layout before it picks one? A beginner's board has nearly two
    trillion."""
    if evidence.fault != "heavy":
        return False
    calls = [called_name(call) for _, call in evidence.trace.nodes(ast.Call)]
    return any(name in ("combinations", "permutations", "product") for name in calls)


@recognizes("swapped")
def swapped(evidence: PlacementEvidence) -> bool:
    """Its cells are valid on every square board, but not on this one. Are `rows` and `cols` mixed
    up?"""
    if evidence.fault != "invalid" or any(trial.ran_away for trial in evidence.trials):
        return False
    if sum(request_of(evidence.shown).shape) > counting.TINY_BOARD:
        return False
    for trial in evidence.trials:
        rows, cols = request_of(trial).shape
        if rows == cols and not evidence.is_valid(trial):
            return False
    return True


@recognizes("clear_cells")
def clear_cells(evidence: PlacementEvidence) -> bool:
    """Here it returns as many cells as should be left clear."""
    found = totals(evidence)
    for request, placed in found:
        clear = request.rows * request.cols - request.mines
        # An answer may pick the clear cells only where they are fewer than the mines.
        is_right_on_sparse_board = placed == request.mines and request.mines <= clear
        if placed != clear and not is_right_on_sparse_board:
            return False
    return bool(found)


@recognizes("duplicates")
def duplicates(evidence: PlacementEvidence) -> str:
    """Asked for one mine it is right, but of two it can lose one. What stops one cell from being
    chosen twice?"""
    if surpluses(evidence, mines=1) != {0} or surpluses(evidence, mines=2) != {0, -1}:
        return ""
    for step, put in evidence.trace.events(Put):
        if put.again:
            fact, question = duplicates.advice.split(". ")
            return f"{fact}. On {step.quote()} adds {put.item.text} again. {question}"
    return duplicates.advice


@recognizes("coin_flip")
def coin_flip(evidence: PlacementEvidence) -> bool:
    """The number of mines varies from call to call, even when one is asked for. If each cell
    decides for itself, what makes the total come out exact?"""
    varies = surpluses(evidence, mines=1) >= {-1, 0} and surpluses(evidence, mines=0) == {0}
    return varies and flips_coins(evidence)


def flips_coins(evidence: PlacementEvidence) -> bool:
    """Whether the call shown makes a yes or no of a pick, more often than there are mines."""
    trace = evidence.trace
    for step, call in trace.nodes(ast.Call):
        if called_name(call) not in PICKS or not is_tested(step, call):
            continue
        runs = sum(other.node is step.node for other in trace.steps)
        if runs > request_of(evidence.shown).mines or any(step.nodes(ast.comprehension)):
            return True
    return False


def is_tested(step: Step, pick: ast.Call) -> bool:
    """Whether a pick, or the variable that it is assigned to, is compared or is a whole test."""
    uses: list[ast.AST] = [pick]
    if isinstance(step.node, ast.Assign):
        name = name_of(step.node.targets[0])
        uses += [node for node in ast.walk(step.call.definition) if name and name_of(node) == name]
    for use in uses:
        parent = step.page.parents[use]
        if isinstance(parent, ast.BinOp):  # as in `rng.random() * cells < mines`
            parent = step.page.parents[parent]
        if isinstance(parent, ast.Compare):
            if not isinstance(parent.ops[0], ast.In | ast.NotIn):
                return True
        elif isinstance(parent, ast.If | ast.IfExp | ast.BoolOp | ast.comprehension):
            return True
    return False


def in_the_numbers(mistake: Mistake) -> Mistake:
    """A mistake of counting, made by a function that places its own mines first."""

    def test(evidence: PlacementEvidence) -> object:
        if evidence.numbering is None:
            return False
        return mistake.test(evidence.numbering)

    return mistake._replace(test=test)


def in_the_mines(mistake: Mistake) -> Mistake:
    """A mistake of placement, made by a function that goes on to number its mines."""

    def test(evidence: PlacementEvidence) -> object:
        if evidence.numbering is not None:
            return False
        return mistake.test(evidence)

    return mistake._replace(test=test)


NOT_THE_LIBRARYS = not_from([place_retry, place_shuffle], 3, 4, 5, Seed(0))
MISTAKES = [
    lists_every_layout,
    rng_ignored,
    swapped,
    *bias.MISTAKES,
    clear_cells,
    duplicates,
    coin_flip,
    *layouts.MISTAKES,
]
NUMBERED_MISTAKES = [
    layouts.not_numbered,
    *(in_the_numbers(mistake) for mistake in counting.MISTAKES),
    *(in_the_mines(mistake) for mistake in MISTAKES),
]
