"""The part of grading that runs inside the student's kernel.

The student's cells run in the notebook's namespace, a statement at a time and under the guard, so an error or an
endless loop costs only its own statement. The tests run in a namespace of their own, which is built from the
instructor's cells and is given the student's answers and nothing else.
"""

import ast
import builtins
import json
import linecache
import re
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, cast

from IPython.core.getipython import get_ipython
from IPython.display import display

from minelib.guard import Outcome, guarded
from minetutor.checking.answer_code import keep
from minetutor.checking.exercise import Exercise
from minetutor.checking.verdict import Verdict
from minetutor.grading import cells
from minetutor.grading.cells import Cell, name_of, task_of
from minetutor.grading.oral import oral_question
from minetutor.grading.task import answers, models
from minetutor.student import record, tutor
from minetutor.student.folder import enclosing_course

RESULTS = "application/vnd.minelib.results+json"
MOST_LINES, MOST_DISPLAYS = 2_000_000, 20  # for one statement of a student's
MOST_BYTES, MOST_CPU_SECONDS = 4_000_000_000, 900  # for a kernel, where the system can limit them
LONGEST_CALL = 400  # characters
STOPPED = "did not finish, or it ended Python"
STAFF_FILE = str(Path(__file__).with_name("<hidden test>"))  # The guard leaves it alone, and no traceback can quote it.

Space = dict[str, Any]


@dataclass
class Result:
    """How one test cell went."""

    passed: bool
    verdict: dict[str, Any] = field(default_factory=dict)
    points: float | None = None  # for nbgrader, a number on a test's last line is partial credit
    stopped: bool = False

    @property
    def was_too_soon(self) -> bool:
        """Whether the answer, or a helper of it, had not been written by that point in the notebook."""
        return self.verdict.get("status") == "not attempted" or "NameError" in self.verdict.get("details", "")


class Session:
    def __init__(self, plan: dict[str, Any]) -> None:
        """The plan has the instructor's cells, the student's id, places to skip, and a file to note the place in."""
        self.student, self.skipped, self.bookmark = plan["student"], set(plan["skipped"]), Path(plan["bookmark"])
        self.staff: list[Cell] = [SimpleNamespace(**cell) for cell in plan["cells"]]
        self.waiting = list(self.staff)  # those that the tests' namespace has not yet run
        self.names = [name for cell in self.staff if cells.is_answer(cell) for name in cells.names_in(cell.source)]
        self.shell = cast(Any, get_ipython())
        self.tests: Space = {"__name__": "__main__"}
        self.results: dict[str, Result] = {}
        self.code: dict[str, dict[str, str]] = {}  # for each task, the answers that its results are for
        self.exercises: list[Exercise] = []
        self.verdicts: list[Verdict] = []
        limit_resources()
        record.records[enclosing_course()] = record.Record(None)
        model: Space = {"__name__": "__main__"}
        for cell in self.staff:
            if not cells.is_test(cell):
                self.prepare(cell, model)
        models.update({name: model.get(name) for name in self.names})
        import_module("minetutor.coursework")  # Hidden tests are written with it, so it is among those restored.
        ours = [m for name, m in sys.modules.items() if re.match(r"(minelib|minetutor|random)\b", name)]
        self.modules = {module: dict(vars(module)) for module in [builtins, *ours]}

    def arrive(self, place: str) -> bool:
        """Note where the work has reached, in case it ends here. False if it did so on an earlier try."""
        with self.bookmark.open("a", encoding="utf-8") as file:  # Replacing it would wait for the disk.
            file.write(f"\n{place}")
        return place not in self.skipped

    def restore_modules(self) -> None:
        """Undo `minelib.cascade = mine` and the like."""
        for module, names in self.modules.items():
            vars(module).update(names)
            for name in [] if module is builtins else [*(vars(module).keys() - names.keys())]:
                if not isinstance(vars(module)[name], ModuleType):
                    delattr(module, name)

    # The student's cells

    def run(self, number: int, source: str) -> None:
        filename = f"<cell {number}>"
        try:
            text = cells.as_python(source)
            linecache.cache[filename] = len(text), None, text.splitlines(keepends=True), filename
            body = ast.parse(text, filename).body
        except (SyntaxError, ValueError, RecursionError) as error:
            print(*traceback.format_exception_only(error), sep="", file=sys.stderr)
            return
        for index, statement in enumerate(body):
            if cells.is_stub(statement) and cells.names_bound(statement)[0] in answers:
                continue  # The answer is in a cell above.
            if not self.arrive(f"{number}:{index}"):
                print(f"Line {statement.lineno} was left out, because it {STOPPED}.", file=sys.stderr)
                continue
            outcome = attempt(partial(self.execute, statement, filename, is_last=statement is body[-1]))
            print(outcome.printed, end="")
            if not outcome.returned:
                print(outcome.trouble(), file=sys.stderr)
            for name in self.names:  # After `ripples = ripples(...)`, the function is still the answer.
                value = self.shell.user_ns.get(name)
                if name in self.shell.user_ns and (callable(value) or not callable(answers.get(name))):
                    answers[name] = value
        self.restore_modules()

    def execute(self, statement: ast.stmt, filename: str, is_last: bool) -> None:
        if is_last and isinstance(statement, ast.Expr):
            value = eval(compile(ast.Expression(statement.value), filename, "eval"), self.shell.user_ns)
            if value is not None:
                display(value)  # type: ignore[no-untyped-call]
        else:
            exec(self.shell.compile(ast.Module([statement], []), filename, "exec"), self.shell.user_ns)

    # The tests

    def prepare(self, cell: Cell, space: Space, only_imports: bool = False) -> None:
        """Run one of the instructor's cells for what it defines. Its visible checks are left out."""
        for index, statement in enumerate(cells.statements(cell.source) or []):
            words = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
            is_check = isinstance(statement, ast.Expr | ast.Assert) and not words.isdisjoint(self.names)
            is_wanted = isinstance(statement, ast.Import | ast.ImportFrom) or not (only_imports or is_check)
            if is_wanted and self.arrive(f"{self.staff.index(cell)}:{index} for the tests"):
                attempt(partial(exec, compile(ast.Module([statement], []), STAFF_FILE, "exec"), space))

    def test(self, name: str) -> None:
        """Run a test where it stands in the notebook."""
        [cell] = [cell for cell in self.staff if name_of(cell) == name]
        if cell in self.waiting:
            above = self.waiting[: self.waiting.index(cell) + 1]
            del self.waiting[: len(above)]
            for other in above[:-1]:
                self.tests.update(answers)
                if cells.is_test(other):  # The student has moved it below, and this one may need its helpers.
                    self.results[name_of(other)] = self.result_of(other, "")
                else:
                    self.prepare(other, self.tests, only_imports=cells.is_answer(other))
        self.code[task_of(name)] = self.code_for(task_of(name))
        self.results[name] = self.result_of(cell, "")

    def tests_of(self, task: str) -> list[Cell]:
        return [cell for cell in self.staff if cells.is_test(cell) and task_of(name_of(cell)) == task]

    def code_for(self, task: str) -> dict[str, str]:
        """The student's functions that a task's tests mention, each with the helpers that it has now."""
        words = {word for cell in self.tests_of(task) for word in re.findall(r"\w+", cell.source)}
        return {name: keep(f, name).code for name, f in answers.items() if name in words and callable(f)}

    def result_of(self, cell: Cell, when: str) -> Result:
        task, self.verdicts = task_of(name_of(cell)), []
        if not self.arrive(name_of(cell) + when):
            return Result(False, Verdict(task, "too slow", f"It {STOPPED}.")._as_data(), stopped=True)
        self.tests.update(answers)
        tutor.listeners.append(self.listen)
        try:
            value = evaluate(cell.source, self.tests)
        except BaseException as error:
            return Result(False, self.explanation(task, error)._as_data())
        finally:
            tutor.listeners.remove(self.listen)
            self.restore_modules()
        return Result(True, points=float(value) if type(value) in (int, float) else None)

    def listen(self, exercise: Exercise, verdict: Verdict) -> None:
        self.exercises.append(exercise)
        self.verdicts.append(verdict)

    def explanation(self, task: str, error: BaseException) -> Verdict:
        """Why a test failed, in words that do not quote it."""
        if isinstance(error, AssertionError) and self.verdicts and not self.verdicts[-1].passed:
            verdict = self.verdicts[-1]
            if verdict.status == "not attempted":
                verdict.summary = "There is no answer here."
            if len(verdict.call) > LONGEST_CALL or not any(f"watch({name}," in verdict.call for name in self.names):
                verdict.call = ""
            verdict.given = verdict.warning = ""
            return verdict
        if isinstance(error, NameError) and error.name in self.names:
            return Verdict(task, "not attempted", f"The notebook defines no function called `{error.name}`.")
        if isinstance(error, AssertionError):
            return Verdict(task, "wrong", str(error)[:LONGEST_CALL] or "It failed a hidden test.")
        return Verdict(task, "crashed", "It raised an error in a hidden test.", details=Outcome(error=error).trouble())

    def points(self, results: dict[str, Result], task: str) -> float:
        pairs = [(results[name_of(cell)], cells.role(cell)["points"]) for cell in self.tests_of(task)]
        return float(sum(result.passed * (most if result.points is None else result.points) for result, most in pairs))

    def finish(self) -> None:
        """Test again each task that lost points and was changed further down, and send back all the results."""
        for task, before in self.code.items():
            tests, now = self.tests_of(task), self.code_for(task)
            if now != before and self.points(self.results, task) < sum(cells.role(cell)["points"] for cell in tests):
                again = {name_of(cell): self.result_of(cell, " again") for cell in tests}
                gain = self.points(again, task) - self.points(self.results, task)
                if gain > 0 or (gain == 0 and any(self.results[name].was_too_soon for name in again)):
                    self.results, self.code[task] = self.results | again, now
        code = {name: text for functions in self.code.values() for name, text in functions.items()}
        earned = {
            name for task, functions in self.code.items() for name in functions if self.points(self.results, task)
        }
        written = {name for name, text in code.items() if not any(map(cells.is_stub, cells.statements(text) or []))}
        oral = {}
        if self.arrive("oral"):
            oral = oral_question(self.student, self.exercises, {name: code[name] for name in sorted(earned or written)})
        self.arrive("")
        found = {"tests": {name: asdict(result) for name, result in self.results.items()}, "code": code, "oral": oral}
        display({RESULTS: json.loads(json.dumps(found, default=repr))}, raw=True)  # type: ignore[no-untyped-call]


def attempt(call: Callable[[], Any]) -> Outcome:
    try:
        return guarded(call, MOST_LINES, displays=MOST_DISPLAYS)
    except KeyboardInterrupt as error:  # Nobody is at the keyboard, so the code raised it.
        return Outcome(error=error)


def evaluate(source: str, space: Space) -> Any:
    """Run a test cell, and return the value of its last line."""
    body = ast.parse(cells.as_python(source), STAFF_FILE).body
    last = body[-1].value if body and isinstance(body[-1], ast.Expr) else None
    exec(compile(ast.Module(body[:-1] if last else body, []), STAFF_FILE, "exec"), space)
    return eval(compile(ast.Expression(last), STAFF_FILE, "eval"), space) if last else None


def limit_resources() -> None:
    """Keep one notebook from using up the machine, even if its grader has been killed."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))


current: list[Session] = []


def call(method: str, *arguments: Any) -> None:
    """The one way in, for the code that execution.py sends to the kernel."""
    if method == "begin":
        current[:] = [Session(*arguments)]
    else:
        getattr(current[0], method)(*arguments)
