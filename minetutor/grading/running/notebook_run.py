"""A student's notebook, running in a process of its own."""

import base64
from typing import Any

from minetutor.grading import cells
from minetutor.grading.running import student_side
from minetutor.grading.running.job import Job
from minetutor.grading.running.process import Ended, Process

# The whole notebook may take the time limit this many times, and some more for each test.
LIMITS_PER_NOTEBOOK = 20
LIMITS_PER_TEST = 3

MOST_OUTPUTS = 20  # for one cell
MOST_TEXT = 5000  # characters in one output
MOST_PICTURE = 1_000_000  # bytes in one PNG

Output = dict[str, Any]  # one output of a cell, in a notebook's own format


class UngradableNotebook(Exception):
    """The notebook cannot be graded, through some fault of its own."""


class NotebookRun:
    """Runs a notebook one statement at a time, so that an error costs only that statement.

    Ending Python costs no more: the notebook starts again in a new process, without that statement.
    """

    def __init__(self, job: Job, answer_names: list[str]) -> None:
        self.job = job
        self.answer_names = answer_names
        self.place = 0  # how many cells have been run in this process
        self.outputs: dict[int, list[Output]] = {}  # for each cell's number
        # For a cell's number and a statement's index, how that statement ended Python.
        self.left_out: dict[tuple[int, int], str] = {}
        test_count = sum(map(cells.is_test, job.key))
        self.seconds_left = job.seconds * (LIMITS_PER_NOTEBOOK + LIMITS_PER_TEST * test_count)
        self.process = Process(job.files, job.seconds)

    def run_to(self, place: int) -> dict[str, Any]:
        """Run the cells above this place that have not been run, and return the answers so far."""
        while True:
            if isinstance(self.process.failure, Ended):
                self._restart()
            try:
                for number in range(self.place, place):
                    self._run_cell(number)
                self.place = max(self.place, place)
                self.process.begin()
                answers = self.process.ask(student_side.answers_now)
                return {name: answers[name] for name in self.answer_names if name in answers}
            except Ended:
                continue
            except (TypeError, ValueError, LookupError):
                self.process.end()  # The student's code has been writing replies of its own.

    def _restart(self) -> None:
        """Go back to the top, in a new process. That is charged as if the old process had hung."""
        self._charge_time(penalty=self.job.seconds)
        self.process.end()
        self.process = Process(self.job.files, self.job.seconds)
        self.place = 0

    def _charge_time(self, penalty: float = 0) -> None:
        """Count the process's finished work against the limit for the notebook as a whole."""
        self.seconds_left -= self.process.seconds_spent_before + penalty
        self.process.seconds_spent_before = 0
        if self.seconds_left < 0:
            raise UngradableNotebook("the notebook takes too long, or keeps ending Python")

    def _run_cell(self, number: int) -> None:
        """Run what can be read of a cell, and keep its outputs. Tests and checks are not run."""
        cell = self.job.cells[number]
        outputs: list[Output] = []
        self.outputs[number] = outputs
        if cells.is_test(cell):
            return
        text, syntax_errors = cells.readable(cell.source)
        for error in syntax_errors:
            outputs.append(stream_output("stderr", error))
        if not text:
            return

        is_locked = cells.is_locked(cell)
        statements = cells.statements(cell.source)
        for index, statement in enumerate(statements):
            if is_locked and cells.is_check(statement, self.answer_names):
                continue
            reason = self.left_out.get((number, index))
            if reason:
                message = f"Line {statement.lineno} was left out, because it {reason}.\n"
                outputs.append(stream_output("stderr", message))
                continue
            shows_value = statement is statements[-1] and not is_locked
            outputs += self._run_statement(number, text, index, shows_value)
            del outputs[MOST_OUTPUTS:]

    def _run_statement(self, number: int, text: str, index: int, shows_value: bool) -> list[Output]:
        """Run the statement at this index in a cell's text, and return its outputs."""
        self.process.begin()
        self._charge_time()
        filename = f"<cell {number}>"
        try:
            printed, trouble, displays = self.process.ask(
                student_side.run_statement, filename, text, index, shows_value, self.answer_names
            )
        except Ended as ending:
            self.left_out[number, index] = str(ending)
            raise
        except Exception as error:  # such as a KeyboardInterrupt that the student's code raised
            printed = ""
            trouble = getattr(error, "trouble", "")
            displays = []

        outputs = []
        if printed:
            outputs.append(stream_output("stdout", printed))
        for shown_text, png in displays[:MOST_OUTPUTS]:
            outputs.append(display_output(shown_text, png))
        if trouble:
            outputs.append(stream_output("stderr", f"{trouble}\n"))
        return outputs


def stream_output(name: str, text: str) -> Output:
    """The output for text that was written to "stdout" or "stderr"."""
    return {"output_type": "stream", "name": name, "text": str(text)[:MOST_TEXT]}


def display_output(text: str, png: bytes) -> Output:
    """The output for a display, which has only text and a PNG.

    Formgrader would run any script in HTML or SVG, with the marker's rights.
    """
    data = {"text/plain": str(text)[:MOST_TEXT]}
    if 0 < len(png) <= MOST_PICTURE:
        data["image/png"] = base64.b64encode(png).decode()
    return {"output_type": "display_data", "data": data, "metadata": {}}
