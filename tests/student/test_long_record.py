"""What a student calls reads no more of a long record than of a short one."""

from dataclasses import replace

import pytest

from minetutor import ask, check, hint, my_answer, solution
from minetutor.student import record
from minetutor.student.folder import RECORD
from tests.student.test_record import first_row, right


@pytest.mark.parametrize(
    "call",
    [
        lambda: check("total_mines", first_row).display_with_help(),
        lambda: hint("total_mines"),
        lambda: solution("total_mines"),
        lambda: my_answer("total_mines"),
        lambda: ask("02-doubling"),
    ],
)
def test_few_lines_are_read_even_in_a_new_kernel(call, course_folder, monkeypatch):
    check("total_mines", right)
    attempt = record.current().entries()[-1]
    with (course_folder / RECORD).open("ab") as file:
        for number in range(1000):
            file.write(replace(attempt, verdict="wrong", code=f"# {number}").line())

    read = []
    parse = record.Entry.parse
    monkeypatch.setattr(record.Entry, "parse", lambda line: read.append(line) or parse(line))
    monkeypatch.setattr(record, "records", {})
    call()
    assert len(read) < 50
