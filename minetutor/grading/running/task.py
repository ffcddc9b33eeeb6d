"""A task of the coursework: an exercise whose verdict is read later, by a student who has lost marks, and a marker."""

import inspect
import pickle
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from random import Random
from typing import Any

from minelib.board import Board
from minelib.grid import Cell, all_cells, shape_of
from minetutor.checking import fairness
from minetutor.checking.comparing import cells_in, is_cells, same
from minetutor.checking.exercise import Exercise
from minetutor.checking.failures import given_line
from minetutor.checking.trials import (
    Args,
    Diagnosis,
    Evidence,
    Function,
    Seed,
    Subject,
    T,
    Trial,
    fresh,
)
from minetutor.checking.verdict import MOST_SHOWN, Table, Verdict
from minetutor.explaining.typos import argument_unused
from minetutor.grading.running import quick_trials
from minetutor.grading.running.remote import RemoteSubject
from mineview.guard import MOST_LINES
from mineview.student_rules import written
from mineview.values import copied, is_cell, is_grid, plain

SAMPLES, FEWEST_SIGHTINGS = 1500, 10
MOST_REMEMBERED = 10_000

mistakes_for = import_module("minetutor.tasks.coursework").mistakes_for  # the course's known mistakes, for any task

# While a notebook is graded, these hold its functions and those of the source notebook.
answers: dict[str, Any] = {}
models: dict[str, Any] = {}
remembered: dict[Any, Any] = {}


def once(work: Callable[[Args], T], model: Function, args: Args) -> T:
    """`work(args)`, which depends only on these and the model answer. Every student gets the same cases."""
    try:
        key = work.__name__, model, pickle.dumps(args)
    except (pickle.PicklingError, AttributeError, TypeError):
        return work(args)
    if len(remembered) > MOST_REMEMBERED:
        remembered.clear()
    found: T = remembered[key] if key in remembered else remembered.setdefault(key, work(args))
    return found


def lines_for(args: Args) -> int:
    """No task asks for speed."""
    cells = sum(map(len, args[0])) if args and is_grid(args[0]) else 0
    return MOST_LINES + 4 * min(cells, 1500) ** 2


class Task(Exercise):
    """Checks an answer against the model answer, or only that part of each result which `only` picks out."""

    solution: Function
    only: Function | None = None

    def expected_result(self, args: Args) -> tuple[Any, Any]:
        return once(super().expected_result, self.solution, args)

    def verdict_on_results(self, subject: Subject) -> Verdict:
        subject.budget.lines_for = lines_for
        return super().verdict_on_results(subject)

    def run_case(self, subject: Subject, args: Args) -> Trial:
        trial = super().run_case(subject, args)
        with suppress(TypeError, LookupError):
            if (
                self.only
                and trial.outcome.returned
                and not trial.right
                and same(self.only(copied(trial.expected)), self.only(trial.actual))
            ):
                trial.complaint = ""
        return trial

    def diagnose(self, evidence: Evidence) -> Diagnosis | None:
        return evidence.subject.explain(evidence, [*self.known_mistakes, *mistakes_for(evidence.shown)])

    def failing_verdict(self, evidence: Evidence) -> Verdict:
        verdict, trial = super().failing_verdict(evidence), evidence.shown
        if trial.outcome.returned and not trial.right:
            if trial.args and isinstance(trial.args[-1], Random | Seed):
                verdict.tables += draw_layouts(self.solution, trial.args, {"Yours": trial.actual})
            elif len(verdict.tables) == 1:
                draw_on_input(verdict, trial)
        return verdict


def draw_layouts(model: Function, args: Args, results: dict[str, Any]) -> list[Table]:
    """Each result of a placement that is a collection of cells, as a board. Cells among the arguments are marked."""
    given = dict(zip(inspect.signature(model).parameters, args))
    marked: set[Cell] = set().union(*filter(is_cells, args))
    fair = [cells_in(plain(model(*map(fresh, args[:-1]), Random(seed)))) for seed in range(30)]
    layouts = {title: cells for title, result in results.items() if (cells := cells_in(result)) is not None}
    every = marked.union(*filter(None, fair), *layouts.values())
    rows = max([given.get("rows", 1), *(row + 1 for row, _ in every)])
    cols = max([given.get("cols", 1), *(col + 1 for _, col in every)])
    if rows * cols > MOST_SHOWN or any(min(cell) < 0 for cell in every):
        return []
    board = set(all_cells((given.get("rows", rows), given.get("cols", cols))))
    key = "".join(f" ({name} marked)" for name, value in given.items() if value and is_cells(value))
    boards = {title + key: Board((rows, cols), cells) for title, cells in layouts.items()}
    return [Table(title, written(drawn), marked | (drawn.mines - board)) for title, drawn in boards.items()]


def draw_on_input(verdict: Verdict, trial: Trial) -> None:
    """Draw a result that is one cell of the input, or a number for each of some cells."""
    [table] = verdict.tables
    board = set(all_cells(shape_of(table.grid)))
    results = {"Expected": trial.expected, "Yours": trial.actual}
    if all(isinstance(result, dict) and result.keys() <= board for result in results.values()):
        differ = {cell for cell in board if not same(trial.expected.get(cell), trial.actual.get(cell))}
        for title, result in results.items():
            grid = [[result.get((r, c), "-") for c in range(len(row))] for r, row in enumerate(table.grid)]
            if all(type(value) in (int, str) for row in grid for value in row):
                verdict.tables.append(Table(title, grid, differ, literal=set(result)))
        if len(verdict.tables) == 3:
            verdict.details = verdict.details.partition("Expected:")[0].strip()
            verdict.summary += " The cells that differ are marked."
    elif len(trial.args) == 3 and all(map(is_cell, trial.args[1:])) and set(trial.args[1:]) <= board:
        start, end = trial.args[1:]
        verdict.tables = [Table(f"From {start} to {end}", table.grid, {end}, start)]
    else:
        for title, result in results.items():
            if isinstance(result, list) and is_cell(cell := tuple(result)) and cell in board:
                verdict.tables.append(replace(table, title=f"{title}: {cell}", focus=(cell[0], cell[1])))


class FairTask(Task):
    """Checks that a placement makes the model answer's layouts, and each of them equally often."""

    def __init__(self, name: str, model: Function, arguments: Args) -> None:
        def fair_layouts(given: Args) -> Counter[fairness.Layout]:
            rng = Random(0)
            return Counter(frozenset(map(tuple, model(*map(fresh, given), rng))) for _ in range(SAMPLES))

        self.arguments, fair = arguments, once(fair_layouts, model, arguments)
        if min(fair.values()) < FEWEST_SIGHTINGS:
            raise ValueError(f"{name} has too many layouts to tally for {arguments}. Give it a smaller board.")
        self.tally: dict[fairness.Layout, int] = dict.fromkeys(fair, 0)
        cases = [(*arguments, Seed(seed)) for seed in range(SAMPLES)]
        super().__init__(name, model, cases=cases, judge=self._count)

    def _allows(self, cells: Any) -> bool:
        return (layout := frozenset(map(tuple, cells))) in self.tally and len(cells) == len(layout)

    def _count(self, cells: Any, *_: Any) -> str | None:
        if not self._allows(cells):
            return "This is not a layout that the task allows."
        self.tally[frozenset(map(tuple, cells))] += 1
        return None

    def verdict_on_results(self, subject: Subject) -> Verdict:
        """Trials one by one are needed only to explain a call that goes wrong."""
        seen = isinstance(subject, RemoteSubject) and subject.inspected(quick_trials.layouts, self.arguments, SAMPLES)
        if not seen or seen.total() != SAMPLES or not all(map(self._allows, seen)):
            return super().verdict_on_results(subject)
        for cells, times in seen.items():
            self.tally[frozenset(cells)] += times
        return self.passing_verdict(subject, SAMPLES)

    def passing_verdict(self, subject: Subject, tried: int) -> Verdict:
        first, *others = list(self.all_cases())[:20]
        subject.expect([args for args in others for _ in range(2)])
        if any(cells_in(subject.trial(args).actual) != cells_in(subject.trial(args).actual) for args in others):
            verdict = Verdict(self.name, "wrong", "The same `rng` gave two different layouts.", "rng_ignored")
            verdict.advice = (
                "Some randomness is not coming from `rng`, so a seed cannot repeat a board. Use only its methods."
            )
        elif fairness.evenness(self.tally) < fairness.ALARM:
            share = f"each of the {len(self.tally)} layouts should come up about {tried // len(self.tally)} times"
            verdict = Verdict(self.name, "wrong", f"It is not fair: in {tried:,} calls, {share}.", "unfair")
            ranked = sorted(self.tally, key=lambda layout: (self.tally[layout], sorted(layout)))
            ends = ("Rarest", ranked[0]), ("Commonest", ranked[-1])
            layouts = {f"{word}: {self.tally[layout]:,} times": set(layout) for word, layout in ends}
            verdict.tables = draw_layouts(self.solution, first, layouts)
            verdict.advice = "In how many ways can your picks lead to each of these two layouts?"
            if found := argument_unused.diagnose(Evidence(subject, [], subject.trial(first), model=self.solution)):
                verdict.mistake, verdict.advice = found
        else:
            return Verdict(self.name, "right", f"Its layouts were even in {tried:,} calls.")
        verdict.details, verdict.call = given_line(subject, first[:-1]), subject.call_text(first)
        return verdict
