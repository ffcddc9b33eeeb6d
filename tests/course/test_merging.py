"""Bringing a newer lesson into a student's copy, cell by cell."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_notebook

from minetutor.course import notebook_files
from minetutor.course.work import settling
from minetutor.course.work.folders import BrowserFolder, File
from minetutor.course.work.lessons import Lessons
from minetutor.student.folder import RECORD
from minetutor.student.outline import Outline, Part
from minetutor.student.record import Entry

CORRECTION = r"\*\*The cell above has been corrected.*\n\n`+python\n(.*)\n`+"


def notebook_of(text):
    """Cells written as id=source. An id that starts with x is an exercise, named by two letters."""
    cells = []
    for item in text.split():
        cell_id, _, source = item.partition("=")
        metadata = {"exercise": cell_id[:2]} if cell_id[0] == "x" else {}
        cells.append(new_code_cell(source, id=cell_id, metadata=metadata))
    return notebook_files.read(json.dumps({**new_notebook(), "cells": cells}).encode())


def lesson_of(text):
    return notebook_files.students_copy(notebook_of(text))


def folder_of(**copies):
    """Each copy is given as its cells when it was handed out, and its cells now."""
    files = {}
    for name, (base, theirs) in copies.items():
        copy = lesson_of(base) | {"cells": notebook_of(theirs)["cells"]}
        files[f"{name}.ipynb"] = File(notebook_files.as_bytes(copy), 1.7e9)
    parts = [{"title": name, "notebook": name, "kind": "lessons"} for name in files]
    start = Entry("start", course={"title": "", "parts": parts})
    return BrowserFolder(files | {RECORD: File(start.line(), 1.7e9)})


def update(folder, **lessons):
    by_name = {f"{name}.ipynb": lesson_of(text) for name, text in lessons.items()}
    outline = Outline("", [Part(name, name) for name in by_name])
    for name in by_name:
        settling.settle_lesson(name, folder, Lessons(by_name, outline))
    return folder


def cells_in(folder, name="one"):
    return notebook_files.read(folder.read(f"{name}.ipynb").content)["cells"]


def text_in(folder, name="one"):
    text = " ".join(cell["source"] for cell in cells_in(folder, name))
    return re.sub(CORRECTION, r"[\1]", text)


@pytest.mark.parametrize(
    ("theirs", "new", "expected"),
    [
        ("a=A x1=stub b=B", "a=A2 n=N x1=stub2", "A2 N stub2"),
        ("a=A x1=answer b=B", "b=B x1=stub2 a=A", "B answer [stub2] A"),
        ("m=top a=A x1=stub k=mine b=B", "a=A x1=stub n=N b=B", "top A stub mine N B"),
        ("a=A k=helper x1=answer b=B", "a=A n=N x1=stub b=B", "A N helper answer B"),
        ("a=edit x1=stub b=B", "a=A x1=stub b=B2", "edit stub B2"),
        ("a=edit x1=stub b=B", "a=A2 x1=stub b=B", "A2 edit stub B"),
        ("a=A x1=answer k=mine b=B", "a=A b=B", "A answer mine B"),  # The exercise has gone.
        ("a=A k=answer b=B", "a=A x1=stub b=B2", "A answer B2"),  # The student deleted its cell.
        ("pasted=A x1pasted=answer b=B", "a=A2 x1=stub b=B", "A2 answer B"),
        # The author's ids have changed.
        ("a=A x1=answer k=mine b=B", "p=A x1new=stub2 q=B", "A answer [stub2] mine B"),
        ("a=A x1=answer x1copy=again b=B", "a=A x1=stub b=B2", "A answer again B2"),
        ("a=A x1copy=try x1=answer b=B", "a=A x1=stub2 b=B", "A try answer [stub2] B"),
    ],
)
def test_merging(theirs, new, expected):
    assert text_in(update(folder_of(one=("a=A x1=stub b=B", theirs)), one=new)) == expected


def test_a_correction_is_shown_once_however_often_there_is_an_update():
    folder = folder_of(one=("x1=stub b=B", "x1=answer b=B"))
    for stub, last in ("stub2", "B"), ("stub2", "B2"), ("stub3", "B2"):
        update(folder, one=f"x1={stub} b={last}")
        assert text_in(folder) == f"answer [{stub}] {last}"


@pytest.mark.parametrize(
    "change",
    [
        lambda cell: {"source": cell["source"] + "\n\nAsk about this."},
        lambda cell: {"source": cell["source"].replace("stub2", "Ask about this.")},
        lambda cell: {"source": "# Ask about this.", "cell_type": "code"},
    ],
)
def test_what_a_student_writes_in_a_correction_outlives_the_next(change):
    folder = update(folder_of(one=("x1=stub", "x1=answer")), one="x1=stub2")
    notebook = notebook_files.read(folder.read("one.ipynb").content)
    notebook["cells"][1] |= change(notebook["cells"][1])
    written = notebook["cells"][1]["source"]
    folder.write("one.ipynb", File(notebook_files.as_bytes(notebook), 1.8e9))
    for stub in "stub3", "stub4":
        answer, correction, note = cells_in(update(folder, one=f"x1={stub}"))
        assert (answer["source"], note["source"]) == ("answer", written)
        assert stub in correction["source"]


@pytest.mark.parametrize("call", ["check(e,{})", "v=check('e',{})", "print(check(module.e,{}))"])
def test_a_cell_that_calls_check_is_an_answer_cell(call):
    stub, answer, new = (f"a={call.format(word)}" for word in ("stub", "answer", "stub2"))
    [first, _] = cells_in(update(folder_of(one=(stub, answer)), one=new))
    assert first["source"] == call.format("answer")


BASE = "i=import a=A x1=stub1 b=B x2=stub2 c=C"
WORKED = "i=import a=A x1=one n=note b=B2mine h=helper x2=two k=mine c=C"


@pytest.mark.parametrize(
    ("lessons", "expected"),
    [
        (
            {"renamed": BASE},
            {"renamed": "import A one note B2mine helper two mine C"},
        ),
        (
            {"one": "i=import a=A x1=stub1 c=C", "two": "i=import b=B x2=stub2"},
            {"one": "import A one note C", "two": "import B2mine helper two mine"},
        ),
        (  # The exercise is reworded as it moves, and its cell gets a new id.
            {"one": "i=import a=A x1=stub1 b=B c=C", "two": "p=P x2new=stub3"},
            {"one": "import A one note B2mine C", "two": "P helper two [stub3] mine"},
        ),
        (  # The lessons are numbered again, so an old name has another lesson.
            {"one": "i=import a=New x3=stub", "two": BASE},
            {"one": "import New stub", "two": "import A one note B2mine helper two mine C"},
        ),
        (  # The lesson is dropped, and only one exercise is kept.
            {"two": "p=P x2=stub2"},
            {"one": "import A one note C", "two": "P B2mine helper two mine"},
        ),
    ],
)
def test_an_answer_and_the_cells_beside_it_go_with_the_exercise(lessons, expected):
    folder = update(folder_of(one=(BASE, WORKED)), **lessons)
    names = [name.removesuffix(".ipynb") for name in folder.names() if "/" not in name]
    assert {name: text_in(folder, name) for name in names if name != RECORD} == expected
    assert update(BrowserFolder(folder.files), **lessons).changed == {}


def test_a_helper_that_an_answer_needs_is_copied_along_with_it():
    base = "a=A b=B x1=stub"
    worked = "k=K=1 a=A h=h=K u=unused=2 b=B x1=h+1"
    folder = update(folder_of(one=(base, worked)), one="a=A b=B", two="x1=stub")
    assert (text_in(folder), text_in(folder, "two")) == ("K=1 A h=K unused=2 B", "K=1 h=K h+1")


def test_a_helper_that_leaves_with_one_answer_also_stays_for_another():
    folder = folder_of(one=("x1=stub1 b=B x2=stub2", "h=h=1 x1=h+1 b=B x2=h+2"))
    update(folder, one="b=B x2=stub2", two="x1=stub1")
    assert (text_in(folder), text_in(folder, "two")) == ("B h=1 h+2", "h=1 h+1")


def test_a_note_stays_behind_if_its_cell_only_happens_to_be_in_another_lesson():
    folder = folder_of(one=("i=import a=A", "i=import k=note a=A"))
    update(folder, one="i=import2 a=A", two="j=import b=B")
    assert text_in(folder) == "import2 note A" and not folder.has("two.ipynb")


def test_an_answer_that_was_pasted_into_another_lesson_stays_there():
    folder = folder_of(one=("x1=stub", "x1=answer"), two=("a=A", "a=A x1pasted=variant"))
    update(folder, one="x1=stub", two="a=A2")
    assert (text_in(folder), text_in(folder, "two")) == ("answer", "A2 variant")


def test_an_answer_waits_for_an_exercise_that_is_handed_out_again_later():
    folder = update(folder_of(one=("a=A x1=stub", "a=A x1=answer")), one="a=A")
    update(folder, one="a=A", two="x1=stub")
    assert (text_in(folder), text_in(folder, "two")) == ("A", "answer")


def versions(*texts, unique_by=None):
    cells = st.tuples(st.sampled_from(["a", "b", "c", "x1", "x1b", "x2"]), st.sampled_from(texts))
    return st.lists(cells, max_size=6, unique_by=unique_by).map(written_out)


def written_out(pairs):
    """As in a real lesson, an exercise's cell is handed out with its name in it."""
    items = []
    for cell_id, text in pairs:
        is_stub = cell_id[0] == "x" and text.isupper()
        items.append(f"{cell_id}={text}{cell_id[:2] if is_stub else ''}")
    return " ".join(items)


@given(versions("P", "Q", "R"), versions("P", "Q", "mine", "own"), versions("P", "Q", "S"))
def test_no_merge_loses_a_students_cell_or_a_new_one(base, theirs, new):
    cells = cells_in(update(folder_of(one=(base, theirs)), one=f"{new} last=Z"))
    texts = [cell["source"] for cell in cells]
    for word in "mine", "own":
        assert texts.count(word) == theirs.count(word)
    new_cells = notebook_of(new)["cells"]
    new_prose = [cell for cell in new_cells if cell["source"] == "S" and not cell["metadata"]]
    assert texts.count("S") >= len(new_prose)


def exercise_or_id(pair):
    return pair[0][:2]


@given(
    st.lists(versions("P", "Q", "R", unique_by=exercise_or_id), min_size=4, max_size=4),
    versions("P", "Q", "mine"),
    versions("Q", "R", "own"),
    st.sampled_from([("one", "two"), ("two", "three"), ("three", "four")]),
)
def test_a_reordered_course_loses_no_cell_and_comes_to_rest(texts, first, second, names):
    folder = folder_of(one=(texts[0], first), two=(texts[1], second))
    lessons = dict(zip(names, texts[2:]))
    update(folder, **lessons)
    update(folder, **lessons)  # What is left of a dropped lesson may now be mostly another's.
    everything = b"".join(file.content for file in folder.files.values())
    for word in "mine", "own":
        assert (f'"{word}"'.encode() in everything) == (word in first + second)
    assert update(BrowserFolder(folder.files), **lessons).changed == {}
