"""What a worker is sent in order to grade one notebook."""

from dataclasses import dataclass

from minetutor.grading.cells import Cell


@dataclass
class Job:
    """One notebook to grade. Neither `key` nor `key_files` ever goes to the student's process."""

    student: str
    cells: list[Cell]  # the student's code cells
    files: dict[str, bytes]  # the files beside the student's notebook
    key: list[Cell]  # the instructor's code cells
    key_files: dict[str, bytes]  # the files beside the instructor's notebook
    seconds: float  # the time allowed for one statement or one test
