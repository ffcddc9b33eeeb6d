"""Download my work, and Bring my work here."""

import csv
import io
import re
import struct
import time
import zipfile
from dataclasses import asdict
from datetime import UTC, datetime
from typing import NamedTuple

import pytest

from minetutor.cli import main
from minetutor.course import notebook_files
from minetutor.course.work.carrying import bring
from minetutor.course.work.folders import BrowserFolder, File
from minetutor.course.work.lessons import Lessons
from minetutor.student.folder import RECORD
from minetutor.student.outline import Outline, Part
from minetutor.student.record import Entry, parse, timestamp
from minetutor.student.saving.stamp import stamped

NAME, MONDAY, FRIDAY = "projects/poem.ipynb", 1.7e9, 1.7e9 + 400_000
DAY = 86_400


def notebook(**sources):
    cells = [
        {"cell_type": "code", "id": name, "metadata": {}, "source": text}
        for name, text in sources.items()
    ]
    return {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}


LESSON = notebook_files.students_copy(notebook(a="a = ...", b="b = ...", c="c = ..."))


def copy(time, **changes):
    sources = {cell["id"]: cell["source"] for cell in LESSON["cells"]} | changes
    return File(notebook_files.as_bytes(LESSON | {"cells": notebook(**sources)["cells"]}), time)


class Outcome(NamedTuple):
    work: dict
    changed: dict
    news: list


def bringing(work, chosen, lesson=LESSON):
    folder = BrowserFolder(work)
    news = bring(chosen, folder, Lessons({NAME: lesson}, Outline("", [Part("Poem", NAME)])))
    return Outcome(folder.files, folder.changed, news)


def packed(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, file in files.items():
            archive.writestr(zipfile.ZipInfo(name, time.localtime(file.time)[:6]), file.content)
    return data.getvalue()


def zipped(files):
    return {"minelib-work (1).zip": File(packed(files), FRIDAY + 99)}


def sources(workspace, kind="code"):
    return [
        cell["source"]
        for cell in notebook_files.read(workspace.work[NAME].content)["cells"]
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
    for kind in "code", "markdown":
        assert sources(home, kind) == sources(workspace, kind)
    for again in here, brought:
        assert bringing(workspace.work, zipped({NAME: again})).changed == {}


class Computer:
    """A browser's files. Each thing that is done in it is done on a day of the week."""

    STUB = "def f(): ...\ncheck('f', f)"
    LESSON = notebook_files.students_copy(notebook(a=STUB, b="b = ..."))

    def __init__(self, dates_edits):
        self.files = {NAME: File(notebook_files.as_bytes(self.LESSON), MONDAY)}
        self.dates_edits = dates_edits  # The released sites did not.
        self.add(0, "start", course={"title": str(id(self))})

    def add(self, day, event, **fields):
        when = timestamp(datetime.fromtimestamp(MONDAY + day * DAY, UTC))
        before = self.files[RECORD].content if RECORD in self.files else b""
        self.files[RECORD] = File(before + Entry(event, time=when, **fields).line(), MONDAY)

    def type(self, day, cell_id, text):
        copy = notebook_files.read(self.files[NAME].content)
        at = [cell["id"] for cell in copy["cells"]].index(cell_id)
        copy["cells"][at]["source"] = text
        if self.dates_edits:
            copy["cells"][at] = notebook_files.edited_at(MONDAY + day * DAY, copy["cells"][at])
        self.files[NAME] = File(notebook_files.as_bytes(copy), MONDAY + day * DAY + 2)

    def answer(self, day, value, is_run=True):
        text = self.STUB.replace("...", f"return {value}")
        self.type(day, "a", text)
        code = text.splitlines()[0] + "\n"
        if is_run:
            fields = {"code": code, "function": "f", "cell": text if self.dates_edits else ""}
            self.add(day, "attempt", exercise="f", verdict="wrong", **fields)

    def bring(self, download):
        outcome = bringing(self.files, download, self.LESSON)
        self.files = outcome.work
        return outcome

    def shown(self):
        """The answer that runs, and each that is quoted."""
        cells = notebook_files.read(self.files[NAME].content)["cells"]
        return re.findall(r"return (\w+)", " ".join(cell["source"] for cell in cells))


@pytest.fixture(params=[True, False], ids=["today", "released"])
def computers(request):
    return Computer(request.param), Computer(request.param)


@pytest.mark.parametrize("was_carried", [True, False])
def test_a_note_elsewhere_does_not_make_mondays_answer_the_later(computers, was_carried):
    lab, home = computers
    lab.answer(0.1, "monday")
    if was_carried:
        home.bring(zipped(lab.files))
    home.answer(1, "tuesday")
    lab.type(2, "b", "b = 'a note'")
    from_lab = zipped(lab.files)

    news = lab.bring(zipped(home.files)).news[0]
    home.bring(from_lab)
    assert news.startswith(f"Brought your work in {NAME}: your latest answer to f.")
    assert ("in both copies" in news) != was_carried
    expected = ["tuesday"] if was_carried else ["tuesday", "monday"]
    for computer in lab, home:
        assert computer.shown() == expected and b"a note" in computer.files[NAME].content


def test_an_answer_that_was_never_run_goes_by_when_it_was_typed():
    lab, home = Computer(True), Computer(True)
    lab.answer(0.1, "monday", is_run=False)
    home.answer(1, "tuesday", is_run=False)
    lab.type(2, "b", "b = 'a note'")
    lab.bring(zipped(home.files))
    assert lab.shown() == ["tuesday", "monday"]


@pytest.mark.parametrize("is_run", [True, False])
def test_an_old_zip_changes_no_lesson_and_loses_nothing(computers, is_run):
    lab, _ = computers
    lab.answer(0.1, "monday", is_run)
    old_zip = zipped(lab.files)
    lab.answer(1, "tuesday")
    outcome = lab.bring(old_zip)
    assert NAME not in outcome.changed and "both copies" not in outcome.news[0]
    assert any(b"monday" in file.content for file in lab.files.values())
    assert (outcome.news == ["All of that is here already."]) == is_run
    assert lab.bring(old_zip).changed == {}


def test_an_answer_that_was_taken_out_does_not_keep_a_brought_one_away(computers):
    lab, home = computers
    home.answer(1, "tuesday")
    lab.answer(2, "wednesday")
    lab.type(3, "a", "")
    lab.bring(zipped(home.files))
    assert lab.shown() == ["tuesday"]


def test_an_unsaved_pass_comes_back_even_if_the_saved_answer_has_been_run_again():
    lab = Computer(True)
    lab.answer(1, "saved")
    for day, value, verdict in (2, "unsaved", "right"), (3, "saved", "wrong"):
        text = lab.STUB.replace("...", f"return {value}")
        lab.add(day, "attempt", exercise="f", verdict=verdict, cell=text)
    lab.bring({RECORD: lab.files[RECORD]})
    assert lab.shown() == ["unsaved"]


def test_a_record_alone_brings_its_answers(computers):
    lab, home = computers
    home.answer(1, "tuesday")
    lab.bring({RECORD: home.files[RECORD]})
    assert lab.shown() == ["tuesday"]


def test_a_zip_from_before_a_lesson_was_renamed_is_brought_into_it():
    old = Computer(True)
    old.answer(1, "tuesday")
    old.add(1, "start", course=asdict(Outline("", [Part("Old", "old.ipynb")])))
    old.files["old.ipynb"] = old.files.pop(NAME)
    here = Computer(True)
    here.bring(zipped(old.files))
    assert here.shown() == ["tuesday"] and "old.ipynb" not in here.files


def test_a_zip_from_another_time_zone_goes_by_its_time_in_utc():
    member = zipfile.ZipInfo("notes.txt", time.localtime(MONDAY - 8 * 3600)[:6])
    member.extra = struct.pack("<HHBI", 0x5455, 5, 1, int(MONDAY))
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(member, b"later")
        archive.writestr(RECORD, lines("a").content)
    here = {"notes.txt": File(b"earlier", MONDAY - 3600)}
    outcome = bringing(here, {"work.zip": File(data.getvalue(), FRIDAY)})
    assert outcome.work["notes.txt"] == File(b"later", MONDAY)


def test_a_lesson_that_was_only_opened_takes_nothing_from_older_work_and_corrections_come_too():
    corrected = notebook_files.students_copy(
        notebook(a="a = ...", b="b = ...", c="c = ... # mended")
    )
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
    workspace = bringing({}, {"minelib-record.jsonl": File(b"", 0)})
    assert (workspace.news, workspace.changed) == (["minelib-record.jsonl is empty."], {})


@pytest.mark.parametrize("is_brought", [True, False])
def test_an_edited_file_of_answers_keeps_its_name_though_run_all_has_since_made_another(is_brought):
    untouched = File(stamped("x = 1\n").encode(), FRIDAY)
    edited = File(untouched.content + b"y = 2\n", MONDAY)
    here, brought = (untouched, edited) if is_brought else (edited, untouched)
    outcome = bringing({"game.py": here}, {NAME: copy(MONDAY), "game.py": brought})
    assert outcome.work["game.py"].content == edited.content
    assert any(line.startswith("Kept the game.py that you edited.") for line in outcome.news)
