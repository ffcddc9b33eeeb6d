"""What a failed test lacked. A test that fails for lack of something earns no final zero."""

import re
from collections.abc import Collection
from typing import Any

import psutil

from minetutor.grading import cells, needs
from minetutor.grading.cells import Notebook, name_of, task_of
from minetutor.grading.running.confinement import MOST_MEMORY

# Patterns for the last line of a traceback.
NOT_THERE = [
    r"(ModuleNotFound|Import|FileNotFound)Error: .*",
    r"ValueError: You have not passed .*",  # from `my_answer`
    r"OSError: .*(No space left|quota exceeded).*",
]
NO_SUCH_NAME = r"NameError: .*"
NO_MEMORY = r"MemoryError.*"
MOST_QUOTED = 200  # characters of an error


def lacks_in(
    tests: dict[str, Any], notebook: Notebook, handout: Notebook, files: Collection[str]
) -> dict[str, str]:
    """For each test of a graded notebook that lacked something, a clause that says what."""
    lacks = {}
    for test, result in tests.items():
        if result["verdict"]:
            lack = lack_behind(result["verdict"], task_of(test), notebook, handout, files)
            if lack:
                lacks[test] = lack
    return lacks


def lack_behind(
    verdict: dict[str, Any],
    task: str,
    notebook: Notebook,
    handout: Notebook,
    files: Collection[str],
) -> str:
    """What a task lacked, if that may be why a test of it gave this verdict."""
    functions = functions_of(task, handout)
    is_unwritten = verdict["status"] == "not attempted"
    for function in functions:
        if is_unwritten:
            other_name = needs.other_name_for(function, notebook, handout)
            if other_name:
                return f"{function} may be their {other_name}"
        unmet = needs.unmet_needs(function, notebook, files)
        if unmet:
            listed = " and ".join(need.what for need in unmet).replace("`", "")
            return f"{function} needs {listed}"

    if is_unwritten:
        error = first_error(NOT_THERE, errors_around(functions, notebook))
    else:
        patterns = [NO_SUCH_NAME, *NOT_THERE]
        if psutil.virtual_memory().available < MOST_MEMORY:
            patterns.append(NO_MEMORY)
        error = first_error(patterns, verdict["details"])
    return f"{task} met {error}" if error else ""


def functions_of(task: str, handout: Notebook) -> list[str]:
    """The names of the functions that a task asks for."""
    functions = []
    for cell in handout.cells:
        if task_of(name_of(cell)) == task:
            functions += cells.stubs_in(cell)
    return functions


def first_error(patterns: list[str], text: str) -> str:
    """The first line of a text that starts like one of these patterns, or ""."""
    found = re.search(rf"(?m)^({'|'.join(patterns)})", text)
    return found[0][:MOST_QUOTED] if found else ""


def errors_around(functions: list[str], notebook: Notebook) -> str:
    """What went wrong in those of the student's cells that mention these functions."""
    errors = ""
    for cell in cells.students_code(notebook):
        if not cells.is_test(cell) and cells.words_in([cell]).intersection(functions):
            errors += cells.errors_under(cell)
    return errors
