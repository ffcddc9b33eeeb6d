"""Download my work, and Bring my work here."""

import csv
import io
import zipfile

import pytest

from minetutor.cli import main
from minetutor.course import merging
from minetutor.course.carrying import File, Workspace, packed
from minetutor.student.folder import RECORD
from minetutor.student.record import Entry, parse

NAME, MONDAY, FRIDAY = "projects/poem.ipynb", 1.7e9, 1.7e9 + 400_000


def notebook(**sources):
    cells = [
        {"cell_type": "code", "id": name, "metadata": {}, "source": text}
        for name, text in sources.items()
    ]
    return {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}


LESSON = merging.students_copy(notebook(a="a = ...", b="b = ...", c="c = ..."))


def copy(time, **changes):
    sources = {cell["id"]: cell["source"] for cell in LESSON["cells"]} | changes
    return File(merging.as_bytes(LESSON | {"cells": notebook(**sources)["cells"]}), time)


def bringing(work, chosen, lesson=LESSON):
    workspace = Workspace(dict(work), {NAME: merging.as_bytes(lesson)})
    workspace.bring(chosen)
    return workspace


def zipped(files):
    return {"minelib-work (1).zip": File(packed(files), FRIDAY + 99)}


def sources(workspace, kind="code"):
    return [
        cell["source"]
        for cell in merging.read(workspace.work[NAME].content)["cells"]
        if cell["cell_type"] == kind
    ]


def lines(*names):
    return File(
        b"".join(Entry("attempt", name, "2026-01-01T00:00:00.000+00:00").line() for name in names),
        MONDAY,
    )


@pytest.mark.parametrize("is_brought_later", [True, False])
def test_two_copies_become_one_in_which_the_later_answer_runs(is_brought_later):
    earlier, later = (
        copy(MONDAY, a="a = 1", b="b = 'old'", mine="notes"),
        copy(FRIDAY, b="b = 'new'", c="c = 3"),
    )
    here, brought = (earlier, later) if is_brought_later else (later, earlier)
    workspace = bringing({NAME: here}, zipped({NAME: brought}))
    assert sources(workspace) == ["a = 1", "b = 'new'", "c = 3", "notes"]
    assert ["b = 'old'" in text for text in sources(workspace, "markdown")] == [True]
    assert here in workspace.work.values() and "1 cell in both copies" in workspace.news[0]
    home = bringing({NAME: earlier}, zipped(workspace.work))
    assert sources(home) == sources(workspace) and "1 cell in both copies" in home.news[0]
    for again in here, brought:
        assert bringing(workspace.work, zipped({NAME: again})).changed == {}


def test_a_lesson_that_was_only_opened_takes_nothing_from_older_work_and_corrections_come_too():
    corrected = merging.students_copy(notebook(a="a = ...", b="b = ...", c="c = ... # mended"))
    workspace = bringing(
        {NAME: copy(FRIDAY)}, {"Poem (2).ipynb": copy(MONDAY, a="a = 1")}, corrected
    )
    assert sources(workspace) == ["a = 1", "b = ...", "c = ... # mended"]


@pytest.mark.parametrize(
    "name", [RECORD, "minelib-record (1).jsonl", "Ada - MINELIB-RECORD.jsonl.txt"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_records_are_joined(name, encoding):
    brought = lines("b", "é").content.decode().replace("\n", "\r\n").encode(encoding)
    workspace = bringing({RECORD: lines("a", "b")}, {name: File(brought, MONDAY)})
    assert [entry.exercise for entry in parse(workspace.work[RECORD].content)[0]] == ["a", "b", "é"]


def test_of_any_other_file_the_later_keeps_its_name_and_the_earlier_is_backed_up():
    work = {"old.txt": File(b"1", MONDAY), "new.txt": File(b"2", FRIDAY)}
    brought = zipped(
        {
            "old.txt": File(b"3", FRIDAY),
            "new.txt": File(b"4", MONDAY),
            "a/b.txt": File(b"5", MONDAY),
            RECORD: lines(),
        }
    )
    workspace = bringing(work, brought)
    assert [workspace.work[name].content for name in ("old.txt", "new.txt", "a/b.txt")] == [
        b"3",
        b"2",
        b"5",
    ]
    assert sorted(
        file.content for name, file in workspace.work.items() if name.startswith("backups/")
    ) == [b"1", b"4"]
    assert bringing(workspace.work, brought).changed == {}


def test_a_zipped_course_folder_is_brought_without_its_hidden_files():
    files = {
        RECORD: lines("a"),
        NAME: copy(MONDAY, a="a = 1"),
        ".hidden.py": lines(),
        "../up.txt": lines(),
    }
    workspace = bringing({}, zipped({f"my-course/{name}": file for name, file in files.items()}))
    assert sorted(workspace.work) == [RECORD, NAME, "up.txt"]


def test_what_cannot_be_brought_is_named():
    with pytest.raises(ValueError, match=r"a\.zip is not a zip"):
        bringing({}, {"a.zip": File(packed({RECORD: lines("a")})[:-30], MONDAY)})
    with pytest.raises(ValueError, match="records of 2 course folders"):
        bringing({}, zipped({f"{name}/{RECORD}": lines(name) for name in "ab"}))
    with pytest.raises(ValueError, match="At most 1,000 files"):
        bringing({}, zipped({str(n): lines() for n in range(1001)}))
    with pytest.raises(ValueError, match="no notebook or record in that"):
        bringing({}, zipped({"cat.png": lines("a")}))
    assert not bringing({}, {"mine.ipynb": File(b"not json", MONDAY)}).changed
    workspace = bringing({NAME: copy(MONDAY)}, {"poem.ipynb": File(b"<html>", FRIDAY)})
    assert not workspace.changed and workspace.news == [
        "Left out poem.ipynb: it is not a notebook that can be read."
    ]


@pytest.mark.parametrize(
    "paths",
    [
        ["ada/minelib-work.zip", "bo/minelib-work (1).zip"],
        ["ada minelib-work.zip", "bo.zip"],
        [
            "ada_1_assignsubmission_file/minelib-work.zip",
            "bo_2_assignsubmission_file/minelib-work-2.zip",
        ],
    ],
)
def test_the_class_report_reads_downloads(tmp_path, paths):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for path in paths:
            archive.writestr(path, packed({RECORD: lines(path), NAME: copy(MONDAY)}))
    main(["report", str(tmp_path / "class.zip"), "--output", str(tmp_path)])
    rows = csv.DictReader(io.StringIO((tmp_path / "report.csv").read_text(encoding="utf-8-sig")))
    assert [row["student"] for row in rows] == ["ada", "bo"]


def test_an_empty_record_is_called_empty():
    (workspace := Workspace({}, {})).bring({"minelib-record.jsonl": File(b"", 0)})
    assert (workspace.news, workspace.changed) == (["minelib-record.jsonl is empty."], {})
