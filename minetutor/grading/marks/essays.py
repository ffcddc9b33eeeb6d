"""Marking by question: a page of the unmarked essays with no names, and a sheet for their marks."""

import re
import shutil
from pathlib import Path
from typing import Any

from minetutor.course.files import copy_to, csv_bytes, write_whole
from minetutor.grading import cells
from minetutor.grading.assignment import Assignment, notebooks_in
from minetutor.grading.converting import companions
from minetutor.grading.ledger import digest
from minetutor.grading.marks.basis import Basis, question_for
from minetutor.grading.marks.standing import Standing
from minetutor.grading.review.pages import render

HEADER = ["essay", "out of", "mark", "comment"]
LETTERS = "bcdfghjkmnprstvz"  # They spell no word, and a spreadsheet takes them for no number or date.


def code_for(owner: str, place: str, basis: list[Any]) -> str:
    """An essay's name, which says nothing of whose it is, and changes with whatever its mark depends on."""
    letters = "".join(LETTERS[int(digit, 16)] for digit in digest(owner, place, basis))
    return f"{letters[:4]}-{letters[4:8]}"


def codes_in(standings: dict[str, Standing]) -> dict[str, tuple[str, list[str]]]:
    """For each essay as it is now, its cell and its authors."""
    found: dict[str, tuple[str, list[str]]] = {}
    for student, standing in standings.items():
        for place, basis in standing.entry.basis.items():
            if place.partition("/")[2] in standing.entry.essays and any(m.place == place for m in standing.marks):
                found.setdefault(code_for(standing.group or student, place, basis), (place, []))[1].append(student)
    return dict(sorted(found.items()))


def sheet_of(assignment: Assignment) -> Path:
    return assignment.root / "review" / f"{assignment.name}-essays.csv"


def write(assignment: Assignment, standings: dict[str, Standing]) -> int:
    """Returns the number of essays to mark."""
    issued, rows, files, questions = assignment.issued(), [HEADER], {}, dict[str, dict[str, Any]]()
    for code, (place, authors) in codes_in(standings).items():
        student = next((author for author in authors if standings[author].is_to_mark(place)), None)
        if student is None:
            continue
        name, _, cell = place.partition("/")
        entry, most = standings[student].entry, f"{Basis(*standings[student].entry.basis[place]).most:g}"
        [model] = [c for c in assignment.keys[name].cells if cells.name_of(c) == cell]
        text, pictures, links = entry.essays[cell], {}, []
        if "attachment:" in text:
            theirs = notebooks_in(assignment.folder("autograded", student))[name].cells
            pictures = next(c for c in theirs if cells.name_of(c) == cell).get("attachments", {})
        for n, (file, path) in enumerate(companions(assignment, "submitted", student).items(), 1):
            if f"Also handed in: {file} (" in text:  # A file's name often has its author's in it.
                links.append(link := f"{code}-{n}{path.suffix}" + ".txt" * bool(re.search("(?i)ml|svg", path.suffix)))
                text, files[link] = text.replace(f"in: {file} (", f"in: {link} ("), path.read_bytes()
        asked = {
            "question": question_for(model, assignment.keys[name].cells),
            "model": model,
            "most": most,
            "essays": [],
        }
        essay = {"code": code, "text": text, "pictures": pictures, "links": links}
        questions.setdefault(place, asked)["essays"].append(essay | {"note": standings[student].set_aside.get(place)})
        issued.codes[code] = ", ".join(authors)
    rows += [[essay["code"], asked["most"], "", ""] for asked in questions.values() for essay in asked["essays"]]
    issued.save()
    sheet = sheet_of(assignment)
    shutil.rmtree(sheet.with_suffix(""), ignore_errors=True)
    copy_to(sheet.with_suffix(""), files)
    values = {"title": f"{assignment.name}: essays to mark", "questions": questions.values(), "sheet": sheet.stem}
    write_whole(sheet.with_suffix(".html"), render("essays", **values))
    if not sheet.exists() or sheet.read_bytes() != csv_bytes(rows):  # It may be open in a spreadsheet.
        write_whole(sheet, csv_bytes(rows))
    return len(rows) - 1
