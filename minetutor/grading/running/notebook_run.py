"""A student's notebook, running in a process of its own."""

import base64
from typing import Any

from minetutor.grading import cells
from minetutor.grading.running import student_side
from minetutor.grading.running.job import Job
from minetutor.grading.running.process import Ended, Process

MOST_RESTARTS, MOST_OUTPUTS, MOST_TEXT, MOST_PICTURE = 20, 20, 5000, 1_000_000


class UngradableNotebook(Exception):
    """The notebook cannot be graded, through some fault of its own."""


class NotebookRun:
    """It runs a statement at a time, so an error costs only that statement. So does ending Python: it starts again."""

    def __init__(self, job: Job, names: list[str]) -> None:
        self.job, self.names = job, names
        self.left_out: dict[tuple[int, int], str] = {}  # for a cell and a statement, why
        self.outputs: dict[int, list[dict[str, Any]]] = {}
        self.reached, self.room = 0, job.seconds * (MOST_RESTARTS + 3 * sum(map(cells.is_test, job.key)))
        self.process = Process(job.files, job.seconds)

    def reach(self, place: int) -> dict[str, Any]:
        """Run the cells above this place. Returns the answers that they have given."""
        while True:
            if isinstance(self.process.failure, Ended):
                self.spend(self.process.spent_before + self.job.seconds)
                self.process.end()
                self.process, self.reached = Process(self.job.files, self.job.seconds), 0
            try:
                for number in range(self.reached, place):
                    self.run(number)
                self.reached = max(self.reached, place)
                self.process.begin()
                found = self.process.ask(student_side.answers_now)
                return {name: found[name] for name in self.names if name in found}
            except Ended:
                continue
            except (TypeError, ValueError, LookupError):  # Their code has been writing replies of its own.
                self.process.end()

    def spend(self, seconds: float) -> None:
        """The notebook as a whole has a limit too. A new start is charged as if the old process had hung."""
        self.room, self.process.spent_before = self.room - seconds, 0
        if self.room < 0:
            raise UngradableNotebook("the notebook takes too long, or keeps ending Python")

    def run(self, number: int) -> None:
        cell = self.job.cells[number]
        text, errors = ("", ()) if cells.is_test(cell) else cells.readable(cell.source)
        outputs = self.outputs[number] = [stream("stderr", error) for error in errors]
        body = cells.statements(cell.source) if text else []
        for index, statement in enumerate(body):
            if cells.is_locked(cell) and cells.is_check(statement, self.names):
                continue
            if reason := self.left_out.get((number, index)):
                outputs.append(stream("stderr", f"Line {statement.lineno} was left out, because it {reason}.\n"))
                continue
            self.process.begin()
            self.spend(self.process.spent_before)
            where, shows = (f"<cell {number}>", text, index), statement is body[-1] and not cells.is_locked(cell)
            try:
                printed, trouble, displays = self.process.ask(student_side.run_statement, *where, shows, self.names)
            except Ended as ending:
                self.left_out[number, index] = str(ending)
                raise
            except Exception as error:  # such as a KeyboardInterrupt of their own
                printed, trouble, displays = "", getattr(error, "trouble", ""), []
            outputs += [stream("stdout", printed)] if printed else []
            outputs += [picture(*shown) for shown in displays[:MOST_OUTPUTS]]
            outputs += [stream("stderr", f"{trouble}\n")] if trouble else []
            del outputs[MOST_OUTPUTS:]


def stream(name: str, text: str) -> dict[str, Any]:
    return {"output_type": "stream", "name": name, "text": str(text)[:MOST_TEXT]}


def picture(text: str, png: bytes) -> dict[str, Any]:
    """Formgrader would run any script in HTML or SVG, as the marker. So it gets only text and PNG."""
    data = {"text/plain": str(text)[:MOST_TEXT]}
    data |= {"image/png": base64.b64encode(png).decode()} if 0 < len(png) <= MOST_PICTURE else {}
    return {"output_type": "display_data", "data": data, "metadata": {}}
