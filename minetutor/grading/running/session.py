"""Grading one notebook. This runs in a worker, with the model answers and the hidden tests.

The student's cells run in a confined process. In the tests, the names of their answers mean stand-ins, which send each
call's arguments there and bring back data.
"""

import ast
import re
import tempfile
import traceback
from collections.abc import Sequence
from contextlib import chdir, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from minetutor.checking.answer_code import keep
from minetutor.checking.comparing import same
from minetutor.checking.examining import examined_by, repeatable
from minetutor.checking.exercise import Exercise
from minetutor.checking.mistake import Mistake
from minetutor.checking.trials import Budget, Diagnosis, Evidence, Function, Subject
from minetutor.checking.verdict import Verdict
from minetutor.course.files import copy_to
from minetutor.explaining.choosing import explain
from minetutor.grading import cells
from minetutor.grading.cells import Cell, name_of, task_of, words_in
from minetutor.grading.running import student_side
from minetutor.grading.running.notebook_run import Job, NotebookRun, UngradableNotebook
from minetutor.grading.running.oral import oral_question
from minetutor.grading.running.process import Ended
from minetutor.grading.running.remote import RemoteFunction, RemoteSubject
from minetutor.grading.running.second_run import FailingCase, follow, lead_from
from minetutor.grading.running.task import answers, models
from minetutor.grading.running.workers import Fault
from mineview.values import plain

LONGEST_CALL, LONGEST_ADVICE = 400, 1000  # characters
KEY_FILE = "<hidden test>"  # It has no lines, so no traceback can quote it.

Space = dict[str, Any]


@dataclass
class Failure:
    """What a second run needs to explain a verdict."""

    answer: str
    place: int  # in the notebook
    budget: Budget
    lead: FailingCase
    actual: Any


@dataclass
class Result:
    """How one test cell went."""

    verdict: Verdict | None = None  # if it failed
    points: float | None = None  # for nbgrader, a number on a test's last line is partial credit
    stopped: bool = False
    failure: Failure | None = None

    @property
    def was_too_soon(self) -> bool:
        """Whether the answer, or a helper of it, had not been written by that point in the notebook."""
        return self.verdict is not None and (
            self.verdict.status == "not attempted" or bool(re.search("NameError|SyntaxError", self.verdict.details))
        )


def grade(job: Job) -> dict[str, Any]:
    """The result of each test, the outputs of the other cells, and a question for an oral check."""
    with tempfile.TemporaryDirectory(prefix="minelib") as folder, chdir(folder):
        copy_to(Path(folder), job.key_files)
        session = Session(job)
        try:
            with examined_by(session.check):
                return session.run()
        except UngradableNotebook as error:
            return {"problem": str(error)}
        finally:
            session.notebook.process.end()


class Session:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.tests = [cell for cell in job.key if cells.is_test(cell)]
        bound = [name for cell in job.key if cells.is_answer(cell) for name in cells.names_in(cell.source)]
        mentioned = words_in([cell for cell in job.key if not cells.is_answer(cell)])
        self.names = [name for name in dict.fromkeys(bound) if name in mentioned]
        self.space: Space = {"__name__": "__main__"}
        self.results: dict[str, Result] = {}
        self.code: dict[str, dict[str, str]] = {}  # for each task, the answers that its results are for
        self.exercises: list[Exercise] = []
        self.latest = Result()  # of the latest check in a test
        sources = tuple(cell.source for cell in job.key if not cells.is_test(cell))
        models.update({name: model_space(sources, tuple(self.names)).get(name) for name in bound})
        self.notebook = NotebookRun(job, self.names)

    def run(self) -> dict[str, Any]:
        places = {name_of(cell): place for place, cell in enumerate(self.job.cells)}
        for n, cell in enumerate(self.job.key):
            # A test is run where it stands, unless it was moved below a later one.
            place = min([places[name_of(later)] for later in self.job.key[n:] if cells.is_test(later)], default=0)
            if not cells.is_test(cell):
                self.reach(place)
                prepare(cell.source, self.space, self.names, only_imports=cells.is_answer(cell))
                continue
            if cell is self.tests_of(task := task_of(name_of(cell)))[0]:
                self.code[task] = self.code_for(task, place)
            self.results[name_of(cell)] = self.result_of(cell, place)
        self.test_again()
        code = {name: text for functions in self.code.values() for name, text in functions.items()}
        earned = {name for task, found in self.code.items() for name in found if self.points(self.results, task)}
        written = {name for name, text in code.items() if not any(map(cells.is_stub, cells.statements(text)))}
        self.reach(len(self.job.cells))
        outputs, asked = dict(self.notebook.outputs), {name: code[name] for name in sorted(earned or written)}
        oral = oral_question(self.job.student, self.exercises, asked, self.notebook.process)
        if self.notebook.process.disk_is_full():
            raise Fault("the disk is full")
        self.explain_failures()
        tests = {
            name: {"verdict": r.verdict is not None and r.verdict.as_data(), "points": r.points, "stopped": r.stopped}
            for name, r in self.results.items()
        }
        return {"tests": tests, "outputs": outputs, "oral": oral}

    def reach(self, place: int) -> None:
        found = self.notebook.reach(place)
        for name in self.names:
            answers.pop(name, None)
        answers.update(found)
        self.space.update(found)
        self.notebook.process.errors = self.space

    def tests_of(self, task: str) -> list[Cell]:
        return [cell for cell in self.tests if task_of(name_of(cell)) == task]

    def code_for(self, task: str, place: int) -> dict[str, str]:
        """The student's functions that a task's tests mention, each with the helpers that it has at this place."""
        self.reach(place)
        words, ask = words_in(self.tests_of(task)), self.notebook.process.ask
        with suppress(Exception, Ended):
            return {n: str(ask(keep, f, n)[1]) for n, f in answers.items() if n in words and callable(f)}
        return {}

    def result_of(self, test: Cell, place: int) -> Result:
        self.reach(place)
        task, self.latest = task_of(name_of(test)), Result()
        try:
            value = evaluate(test.source, self.space)
            result = Result(points=float(value) if type(value) in (int, float) else None)
        except BaseException as error:
            result = self.failed(task, error)
        if isinstance(ending := self.notebook.process.failure, Fault):  # A test may have caught it.
            raise ending
        return Result(Verdict(task, "too slow", f"It {ending}."), stopped=True) if ending else result

    def check(self, exercise: Exercise, function: Function) -> Verdict:
        """`check`, for a hidden test."""

        def diagnose_from_results(evidence: Evidence, own: Sequence[Mistake], rules: object = None) -> Diagnosis | None:
            lead = lead_from(evidence, own)
            for name in [name for name, answer in answers.items() if answer is function]:
                self.latest.failure = Failure(name, self.notebook.reached, subject.budget, lead, evidence.shown.actual)
            return lead.diagnosis(evidence)

        self.latest = Result()
        subject = Subject(function, exercise.name, exercise.parameter_names(function), explain)
        if isinstance(function, RemoteFunction):
            subject = RemoteSubject(function, exercise.name, subject.parameters, diagnose_from_results)
        self.notebook.process.ask(student_side.begin_check, function if isinstance(function, RemoteFunction) else None)
        self.exercises.append(exercise)
        with repeatable(function):
            self.latest.verdict = exercise.verdict_on(subject)
        return self.latest.verdict

    def failed(self, task: str, error: BaseException) -> Result:
        """Why a test failed, in words that do not quote it."""
        if isinstance(error, AssertionError) and (verdict := self.latest.verdict) is not None and not verdict.passed:
            if verdict.status == "not attempted":
                verdict.summary = "It gives no result. Is the `raise` line still there, or your code in a second `def`?"
            if len(verdict.call) > LONGEST_CALL or not any(f"watch({name}," in verdict.call for name in self.names):
                verdict.call = ""
            verdict.given, self.latest.stopped = "", "PermissionError" in verdict.details
            return self.latest
        if isinstance(error, NameError) and error.name in self.names:
            for cell in (cell for cell in self.job.cells if re.search(rf"def\s+{error.name}\b", cell.source)):
                if errors := cells.readable(cell.source)[1]:
                    summary = f"Python cannot read the cell that defines `{error.name}`."
                    return Result(Verdict(task, "crashed", summary, details=errors[0].strip()[-LONGEST_CALL:]))
            return Result(Verdict(task, "not attempted", f"The notebook defines no function called `{error.name}`."))
        if isinstance(error, AssertionError):
            return Result(Verdict(task, "wrong", text_of(error)[:LONGEST_CALL] or "It failed a hidden test."))
        details = getattr(error, "trouble", "") or traceback.format_exception_only(error)[-1].strip()[:LONGEST_CALL]
        verdict = Verdict(task, "crashed", "It raised an error in a hidden test.", details=details)
        return Result(verdict, stopped=isinstance(error, PermissionError))

    def points(self, results: dict[str, Result], task: str) -> float:
        pairs = [(results[name_of(cell)], cells.role(cell)["points"]) for cell in self.tests_of(task)]
        return sum(float(most if r.points is None else r.points) for r, most in pairs if r.verdict is None)

    def test_again(self) -> None:
        """Test again each task that lost points and was changed further down."""
        end = len(self.job.cells)
        for task, before in self.code.items():
            tests = self.tests_of(task)
            lost = self.points(self.results, task) < sum(cells.role(cell)["points"] for cell in tests)
            if lost and (now := self.code_for(task, end)) != before:
                again = {name_of(cell): self.result_of(cell, end) for cell in tests}
                gain = self.points(again, task) - self.points(self.results, task)
                if gain > 0 or (gain == 0 and any(self.results[name].was_too_soon for name in again)):
                    self.results, self.code[task] = self.results | again, now

    def explain_failures(self) -> None:
        """In a new process. If the answer does not fail there in the same way, the first thoughts stand."""
        self.notebook.process.end()
        found = [(r.failure, r.verdict) for r in self.results.values() if r.failure and r.verdict is not None]
        for failure, verdict in sorted(found, key=lambda pair: pair[0].place):
            with suppress(Exception, Ended):
                function = self.notebook.reach(failure.place)[failure.answer]
                self.notebook.process.ask(student_side.begin_check, function)
                actual, (name, advice) = RemoteSubject(function, "", budget=failure.budget).inspected(
                    follow, failure.lead
                )
                if same(plain(failure.actual), plain(actual)):
                    verdict.mistake, verdict.advice = str(name)[:80] or None, str(advice)[:LONGEST_ADVICE]


def prepare(source: str, space: Space, names: Sequence[str], only_imports: bool = False) -> None:
    """Run one of the instructor's cells for what it defines. Its visible checks of these names are left out."""
    for statement in cells.statements(source):
        if isinstance(statement, ast.Import | ast.ImportFrom) or not (only_imports or cells.is_check(statement, names)):
            with suppress(Exception, Ended):
                exec(compile(ast.Module([statement], []), KEY_FILE, "exec"), space)


@cache
def model_space(sources: tuple[str, ...], names: tuple[str, ...]) -> Space:
    space: Space = {"__name__": "__main__"}
    for source in sources:
        prepare(source, space, names)
    return space


def text_of(error: BaseException) -> str:
    with suppress(Exception, Ended):  # It may show an object of theirs, whose process has ended.
        return str(error)
    return ""


def evaluate(source: str, space: Space) -> Any:
    """Run a test cell, and return the value of its last line."""
    body = ast.parse(cells.as_python(source), KEY_FILE).body
    last = body[-1].value if body and isinstance(body[-1], ast.Expr) else None
    exec(compile(ast.Module(body[:-1] if last else body, []), KEY_FILE, "exec"), space)
    return eval(compile(ast.Expression(last), KEY_FILE, "eval"), space) if last else None
