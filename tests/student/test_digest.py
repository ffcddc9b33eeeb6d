"""`Record.about` agrees with the whole record, whatever happens to the file, and reads little."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from minetutor.student import digest, record
from minetutor.student.folder import MANIFEST, RECORD, Manifest
from minetutor.student.history import History
from minetutor.student.outline import Outline, Part
from minetutor.student.record import Entry, Record, timestamp

START = datetime(2025, 1, 1, tzinfo=UTC)
KEYS = "reveal", "old:total", "new:total", 'é:"odd"'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A course folder, in which a few lines are already a long record."""
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))
    for name, value in {"SHORT": 2000, "LONG": 4000, "BLOCK": 1500, "MOST_ALIKE": 5}.items():
        monkeypatch.setattr(digest, name, value)
    (tmp_path / "course").mkdir()
    return tmp_path / "course"


def any_entry(rng):
    seconds = rng.choice([rng.randrange(5), rng.randrange(10**6), 10**10])
    time = timestamp(START + timedelta(seconds=seconds))
    event = rng.choice([*["attempt"] * 6, "hint", "solution", "fresh", "answer", "a later event"])
    entry = Entry(event, rng.choice(KEYS), time)
    if event == "attempt":
        entry.verdict = rng.choice(["right", "wrong"])
        entry.mistake = rng.choice(["", "wraps"])
        entry.code = f"é = '{{\"minelib\": {rng.random()}'"
    entry.hint = rng.randint(1, 3) if event == "hint" else 0
    entry.answer = rng.choice("abc") if event == "answer" else ""
    return entry


def any_line(rng):
    """A line as the kit writes it, or as another program might, or one that is cut short."""
    line = any_entry(rng).line()
    fields = json.loads(line)
    shuffled = {name: fields[name] for name in rng.sample(list(fields), len(fields))}
    reordered = json.dumps({"minelib": 1} | shuffled).encode() + b"\n"
    compact = json.dumps(fields, separators=(",", ":")).encode() + b"\r\n"
    cut = line[: rng.randrange(len(line))]
    return rng.choice([*[line] * 8, reordered, compact, cut, cut + b"\n"])


def mishap(rng, folder):
    """Do one of the things that people, programs and other kernels do to a record."""
    path = folder / RECORD
    content = path.read_bytes() if path.exists() else b""
    more = b"".join(any_line(rng) for _ in range(rng.choice([1, 30])))
    text = record.as_utf8(content).decode(errors="replace")
    contents = [
        content + more,
        content + more,
        more + content,
        content[: rng.randint(0, len(content))],
        content.replace(b'"right"', b'"wrong"', 3) + more,
        text.encode(rng.choice(["utf-16", "utf-8-sig", "cp1252"]), errors="replace"),
    ]
    match rng.randrange(8):
        case 0:
            Record(folder).add(any_entry(rng))
        case 1:
            (folder / "minelib-record (conflicted copy).jsonl").write_bytes(more)
        case 2:
            outline = Outline("Course", [Part("One", exercises=rng.sample(KEYS, 2))])
            (folder / MANIFEST).write_bytes(Manifest(course=outline).as_bytes())
        case 3:
            path.unlink(missing_ok=True)
        case _:
            path.write_bytes(rng.choice(contents))


def standing(entries):
    """All that a check, a hint, `my_answer` or a question asks of an exercise's entries."""
    history = History(entries)
    latest = {entry.event: entry for entry in entries}
    last_change = [entry for entry in entries if entry.event in ("attempt", "fresh")][-1:]
    answers = list(dict.fromkeys(entry.answer for entry in entries if entry.answer))
    return history.hints, history.latest_pass, history.state, latest, last_change, answers


@pytest.mark.parametrize("seed", range(8))
def test_it_agrees_with_the_whole_record_whatever_happens(seed, folder):
    rng = Random(seed)
    book = Record(folder)
    for _ in range(25):
        mishap(rng, folder)
        if rng.random() < 0.3:
            book = Record(folder)  # The kernel is restarted.
        if rng.random() < 0.5:
            book.add(any_entry(rng))
        entries = book.entries()
        for key in KEYS:
            own = [entry for entry in entries if entry.exercise == key]
            assert standing(book.about(key)) == standing(own)


def attempts(count):
    entry = Entry("attempt", "reveal", timestamp(START), verdict="wrong")
    return b"".join(replace(entry, code=f"try {number:05}").line() for number in range(count))


def test_a_long_record_is_not_read_again_by_this_kernel_or_by_another(folder, monkeypatch):
    (folder / RECORD).write_bytes(attempts(300))
    book = Record(folder)
    assert [entry.code for entry in book.about("reveal")] == ["try 00000", "try 00299"]

    monkeypatch.delattr(digest.Digest, "is_start_of")  # Any reading of the file begins with it.
    for kernel, code in (book, "mine"), (Record(folder), "another kernel's"):
        kernel.add(Entry("attempt", "reveal", verdict="wrong", code=code))
        assert book.about("reveal")[-1].code == Record(folder).about("reveal")[-1].code == code
    assert {path.name for path in folder.iterdir()} <= {RECORD, ".minelib-lock"}


def test_an_edit_that_keeps_the_length_is_seen(folder):
    (folder / RECORD).write_bytes(attempts(300))
    book = Record(folder)
    assert not History(book.about("reveal")).latest_pass
    edited = attempts(300).replace(b'"wrong", "code": "try 00150', b'"right", "code": "try 00150')
    (folder / RECORD).write_bytes(edited)
    assert History(book.about("reveal")).latest_pass.code == "try 00150"


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"lines": {"reveal": 1}}', b'{"size": 12'])
def test_a_damaged_digest_is_made_again(damage, folder):
    (folder / RECORD).write_bytes(attempts(300))
    expected = Record(folder).about("reveal")
    digest.stored_path(folder / RECORD).write_bytes(damage)
    assert Record(folder).about("reveal") == expected


def test_nothing_needs_a_digest_to_be_stored(folder, monkeypatch):
    (folder / RECORD).write_bytes(attempts(300))
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(Path(folder, RECORD, "not a folder")))
    assert Record(folder).about("reveal")[-1].code == "try 00299"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_what_is_added_to_a_record_that_was_saved_as_utf16_counts(encoding, folder):
    (folder / RECORD).write_bytes(("\ufeff" + attempts(2).decode()).encode(encoding))
    Record(folder).add(Entry("hint", "reveal", hint=1))
    entries, unread = record.parse((folder / RECORD).read_bytes())
    assert [entry.event for entry in entries] == ["attempt", "attempt", "hint"] and not unread
