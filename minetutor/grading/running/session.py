"""Grading one notebook. This runs in a worker, with the model answers and the hidden tests.

The student's cells run in a confined process. In the tests, the name of each answer means a
stand-in, which sends each call's arguments there and brings back data.
"""

import tempfile
from collections.abc import Sequence
from contextlib import chdir, suppress
from pathlib import Path
from typing import Any

from minetutor.checking.answer_code import keep
from minetutor.checking.comparing import same
from minetutor.checking.examining import examined_by, repeatable
from minetutor.checking.exercise import Exercise
from minetutor.checking.mistake import Mistake
from minetutor.checking.outside.verdicts import BUILTIN_REPLACED, REMEMBERS
from minetutor.checking.trials import Diagnosis, Evidence, Function, Subject
from minetutor.checking.verdict import Verdict
from minetutor.course.files import write_files
from minetutor.explaining.choosing import explain
from minetutor.grading import cells
from minetutor.grading.cells import Cell, name_of, task_of, words_in
from minetutor.grading.running import key_cells, results, second_run, student_side
from minetutor.grading.running.job import Job
from minetutor.grading.running.notebook_run import NotebookRun, UngradableNotebook
from minetutor.grading.running.oral import oral_question
from minetutor.grading.running.process import Ended
from minetutor.grading.running.remote import RemoteFunction, RemoteSubject
from minetutor.grading.running.results import Failure, Result
from minetutor.grading.running.task import answers, models
from minetutor.grading.running.workers import Fault
from mineview.values import plain

# In characters, for what the second run sends back.
LONGEST_MISTAKE_NAME = 80
LONGEST_ADVICE = 1000

Code = dict[str, str]  # for each function's name, its text with that of its helpers


def grade(job: Job) -> dict[str, Any]:
    """Grade a notebook.

    Returns "tests", the result of each test by name; "outputs", those of each cell by number; and
    "oral", a question for an oral check. If the notebook cannot be graded, returns only "problem".
    """
    with tempfile.TemporaryDirectory(prefix="minelib") as folder, chdir(folder):
        write_files(Path(folder), job.key_files)
        session = Session(job)
        try:
            with examined_by(session.check):
                return session.run()
        except UngradableNotebook as error:
            return {"problem": str(error)}
        finally:
            session.notebook.process.end()


class Session:
    """The grading of one notebook."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.tests = [cell for cell in job.key if cells.is_test(cell)]
        self.namespace = key_cells.new_namespace()  # in which the tests are run
        self.results: dict[str, Result] = {}  # for each test's name
        self.graded_code: dict[str, Code] = {}  # for each task, the code that its results are for
        self.exercises: list[Exercise] = []  # all that the tests have checked

        # From the latest `check` in the test that is running.
        self.latest_verdict: Verdict | None = None
        self.latest_failure: Failure | None = None

        defined = names_in_answer_cells(job.key)
        mentioned = words_in([cell for cell in job.key if not cells.is_answer(cell)])
        self.answer_names = [name for name in dict.fromkeys(defined) if name in mentioned]

        sources = tuple(cell.source for cell in job.key if not cells.is_test(cell))
        if defined:
            model_namespace = key_cells.model_namespace(sources, tuple(self.answer_names))
            models.update({name: model_namespace.get(name) for name in defined})
        self.notebook = NotebookRun(job, self.answer_names)

    def run(self) -> dict[str, Any]:
        """Run the tests, choose the oral question, and explain the failures. See `grade`."""
        self.run_key()
        self.retest_changed_answers()
        oral_code = self.code_to_ask_about()

        self.run_notebook_to(len(self.job.cells))
        outputs = dict(self.notebook.outputs)  # a copy, since the second run makes them again
        oral = oral_question(self.job.student, self.exercises, oral_code, self.notebook.process)
        if self.notebook.process.disk_is_full():
            raise Fault("the disk is full")

        self.explain_failures()
        tests = {name: result.as_data() for name, result in self.results.items()}
        return {"tests": tests, "outputs": outputs, "oral": oral}

    def run_key(self) -> None:
        """Go down the instructor's cells, and keep the student's notebook in step with them."""
        places = {name_of(cell): place for place, cell in enumerate(self.job.cells)}
        for index, cell in enumerate(self.job.key):
            # A test is run where it stands, unless it was moved below a later one.
            tests_left = filter(cells.is_test, self.job.key[index:])
            place = min((places[name_of(test)] for test in tests_left), default=0)

            if cells.is_test(cell):
                task = task_of(name_of(cell))
                if cell is self.tests_of(task)[0]:
                    self.graded_code[task] = self.code_for(task, place)
                self.results[name_of(cell)] = self.run_test(cell, place)
                continue
            self.run_notebook_to(place)
            if cells.is_answer(cell):
                key_cells.run_imports(cell.source, self.namespace)
            else:
                key_cells.run_definitions(cell.source, self.namespace, self.answer_names)

    def run_notebook_to(self, place: int) -> None:
        """Run the student's cells above this place, and give their answers to the tests."""
        found = self.notebook.run_to(place)
        for name in self.answer_names:
            answers.pop(name, None)
        answers.update(found)
        self.namespace.update(found)
        self.notebook.process.error_classes = self.namespace

    def tests_of(self, task: str) -> list[Cell]:
        """The test cells of a task, in order."""
        return [test for test in self.tests if task_of(name_of(test)) == task]

    def code_for(self, task: str, place: int) -> Code:
        """The student's functions that a task's tests mention, as they are at this place."""
        self.run_notebook_to(place)
        mentioned = words_in(self.tests_of(task))
        code = {}
        try:
            for name, answer in answers.items():
                if name in mentioned and callable(answer):
                    kept = self.notebook.process.ask(keep, answer, name)
                    code[name] = str(kept[1])  # `Kept.code`, but the reply need not be a Kept
        except (Exception, Ended):
            return {}
        return code

    def run_test(self, test: Cell, place: int) -> Result:
        """Run a test cell on the answers that the notebook has at this place."""
        self.run_notebook_to(place)
        task = task_of(name_of(test))
        self.latest_verdict = None
        self.latest_failure = None
        try:
            last_value = key_cells.run_test(test.source, self.namespace)
            result = results.passed_test(last_value)
        except BaseException as error:
            result = self.result_of_error(task, error)

        ending = self.notebook.process.failure  # The test may have caught it.
        if isinstance(ending, Fault):
            raise ending
        if ending:
            return Result(Verdict(task, "too slow", f"It {ending}."), stopped=True)
        return result

    def result_of_error(self, task: str, error: BaseException) -> Result:
        """The result of a test that raised this error."""
        verdict = self.latest_verdict
        if isinstance(error, AssertionError) and verdict is not None and not verdict.passed:
            return results.failed_check(verdict, self.latest_failure, self.answer_names)
        if isinstance(error, NameError) and error.name in self.answer_names:
            return results.missing_answer(task, error.name, self.job.cells)
        if isinstance(error, AssertionError):
            return results.failed_assertion(task, error)
        return results.crashed_test(task, error)

    def check(self, exercise: Exercise, function: Function) -> Verdict:
        """What `check` does in a hidden test. The function is a stand-in, or the test's own."""

        def diagnose_from_results(
            evidence: Evidence, own: Sequence[Mistake], rules: object = None
        ) -> Diagnosis | None:
            """Diagnose without the student's code, and keep what the second run will need."""
            case = second_run.failing_case(evidence, own)
            for name, answer in answers.items():
                if answer is function:
                    self.latest_failure = Failure(
                        name, self.notebook.place, subject.budget, case, evidence.shown.actual
                    )
            return case.diagnosis(evidence)

        self.latest_verdict = None
        self.latest_failure = None
        parameters = exercise.parameter_names(function)
        subject: Subject
        if isinstance(function, RemoteFunction):
            subject = RemoteSubject(function, exercise.name, parameters, diagnose_from_results)
            self.notebook.process.ask(student_side.begin_check, function)
        else:
            subject = Subject(function, exercise.name, parameters, explain)
            self.notebook.process.ask(student_side.begin_check, None)

        self.exercises.append(exercise)
        with repeatable(function):
            self.latest_verdict = exercise.verdict_on(subject)
        if self.latest_verdict.mistake in (REMEMBERS, BUILTIN_REPLACED):
            self.latest_failure = None  # A second run sees one call, and would miss that cause.
        return self.latest_verdict

    def points(self, task: str, test_results: dict[str, Result]) -> float:
        """The points that these results earn for a task."""
        return sum(
            test_results[name_of(test)].points_earned(worth(test)) for test in self.tests_of(task)
        )

    def retest_changed_answers(self) -> None:
        """Test again each task that lost points, and whose code was changed further down."""
        end = len(self.job.cells)
        for task, first_code in self.graded_code.items():
            tests = self.tests_of(task)
            first_points = self.points(task, self.results)
            lost_points = first_points < sum(map(worth, tests))
            if not lost_points:
                continue
            last_code = self.code_for(task, end)
            if last_code == first_code:
                continue

            new_results = {name_of(test): self.run_test(test, end) for test in tests}
            gain = self.points(task, new_results) - first_points
            was_too_soon = any(self.results[name].was_too_soon for name in new_results)
            if gain > 0 or (gain == 0 and was_too_soon):
                self.results.update(new_results)
                self.graded_code[task] = last_code

    def code_to_ask_about(self) -> Code:
        """The functions that earned points or, if none did, those that are more than a stub."""
        code: Code = {}
        earned: set[str] = set()
        for task, functions in self.graded_code.items():
            code.update(functions)
            if self.points(task, self.results):
                earned.update(functions)
        written = {name for name, text in code.items() if not has_stub(text)}
        return {name: code[name] for name in sorted(earned or written)}

    def explain_failures(self) -> None:
        """Improve each failure's advice in a new process, going down the notebook once."""
        self.notebook.process.end()
        to_explain = [
            (result.failure, result.verdict)
            for result in self.results.values()
            if result.failure and result.verdict is not None
        ]
        for failure, verdict in sorted(to_explain, key=lambda pair: pair[0].place):
            with suppress(Exception, Ended):
                self.explain_failure(failure, verdict)

    def explain_failure(self, failure: Failure, verdict: Verdict) -> None:
        """Give a verdict the second run's advice, if the answer fails there in the same way."""
        function = self.notebook.run_to(failure.place)[failure.answer_name]
        self.notebook.process.ask(student_side.begin_check, function)
        subject = RemoteSubject(function, "", budget=failure.budget)
        actual, (name, advice) = subject.inspected(second_run.rerun_and_diagnose, failure.case)
        if not same(plain(failure.actual), plain(actual)):
            return
        # Either `str` can fail on a stand-in, so both come before the verdict is changed.
        name = str(name)[:LONGEST_MISTAKE_NAME]
        advice = str(advice)[:LONGEST_ADVICE]
        verdict.mistake = name or None
        verdict.advice = advice


def names_in_answer_cells(key: list[Cell]) -> list[str]:
    """The names that the model answers' cells define, in order."""
    names: list[str] = []
    for cell in key:
        if cells.is_answer(cell):
            names += cells.names_in(cell.source)
    return names


def worth(test: Cell) -> float:
    """The most points that a test cell can give."""
    points: float = cells.role(test)["points"]
    return points


def has_stub(code: str) -> bool:
    """Whether this code has a function that is still as it was handed out."""
    return any(cells.is_stub(statement) for statement in cells.statements(code))
