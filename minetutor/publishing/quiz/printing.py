"""The papers and the key, set by Typst.

All text reaches Typst as data, so none can be taken for markup. Typst needs megabytes for each
paper, so it is given them in batches.
"""

import codecs
import io
import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

import typst
from pypdf import PdfReader

from minetutor.course.files import csv_bytes, spreadsheet_safe
from minetutor.publishing.quiz.joining import join
from minetutor.publishing.quiz.papers import Item, Paper, Quiz
from mineview.pictures import svg

HERE = Path(__file__).parent
PIXELS_PER_INCH = 192
QUESTIONS_IN_BATCH = 60  # of papers
ANSWERS_IN_BATCH = 600  # of the key
RUNS_REMEMBERED = 10  # Typst keeps what it has laid out for this many runs.
KEY_COLUMNS = ["code", "name", "id", "question", "title", "answer", "wrong answers", "reason"]


@cache
def fonts() -> typst.Fonts:
    """This computer's fonts, which are looked for only once."""
    return typst.Fonts()


def typeset(template: str, data: object, **options: Any) -> Any:
    """What Typst makes of a template and its data. The same data gives the same bytes."""
    path = str(HERE / f"{template}.typ")
    inputs = {"data": json.dumps(data)}
    return typst.compile(path, font_paths=fonts(), sys_inputs=inputs, **options)


def typeset_batch(template: str, data: object) -> bytes:
    """One part of a long PDF. Empty runs then push its layout out of Typst's memory."""
    part = bytes(typeset(template, data, pdf_tags=False))
    for _ in range(RUNS_REMEMBERED + 1):
        typeset("names", [])
    return part


def require_fonts(texts: list[str]) -> None:
    """Refuse a text that would be printed as empty boxes.

    Typst refuses such boxes in a PDF for archives. Halving the list finds the text at fault.
    """
    try:
        typeset("names", texts, pdf_standards=["a-2b"], timestamp=0)
    except typst.TypstError:
        if len(texts) > 1:
            middle = len(texts) // 2
            require_fonts(texts[:middle])
            require_fonts(texts[middle:])
        raise ValueError(
            f"no font on this computer has all the letters of {texts[0]!r}. "
            "Install one, such as Noto Sans for that script "
            "(on Debian, fonts-noto-core and fonts-noto-cjk), and run this again."
        ) from None


def in_black_and_white(board: str) -> str:
    """A board's SVG for printing. Its tiles become outlines, and only a covered one is gray."""
    tile_colors = {svg.OPEN, *svg.TILE_COLORS.values()} - {svg.RED}
    for color in tile_colors:
        fill = "silver" if color == svg.COVERED else "white"
        colored_tile = f'fill="{color}"( stroke="{color}" stroke-width="11")?'
        outlined_tile = f'fill="{fill}" stroke="black" stroke-width="2"'
        board = re.sub(colored_tile, outlined_tile, board)
    board = re.sub(r'(fill|stroke)="#\w+"', r'\1="black"', board)
    return board.replace("system-ui, sans-serif", "DejaVu Sans Mono")


def pictures(boards: list[str]) -> list[bytes]:
    """Boards in SVG as PNG, which every LMS shows."""
    if not boards:
        return []
    printed = [in_black_and_white(board) for board in boards]
    pages = typeset("pictures", printed, format="png", ppi=PIXELS_PER_INCH)
    if isinstance(pages, bytes):  # Typst does not put a single page in a list.
        return [pages]
    return list(pages)


def printed_code(paper: Paper) -> str:
    """A paper's code, after its number if it has one."""
    return f"{paper.number}-{paper.code}" if paper.number else paper.code


def heading(paper: Paper) -> dict[str, str]:
    """What the templates need to say whose paper this is."""
    return {"code": printed_code(paper), "name": paper.name, "student": paper.student}


def batches(quiz: Quiz, question_count: int) -> list[list[Paper]]:
    """A quiz's papers, in lists that have about this many questions."""
    all_papers = list(quiz.papers.values())
    size = max(1, question_count // len(quiz.generators))
    return [all_papers[start : start + size] for start in range(0, len(all_papers), size)]


# The papers


def papers(quiz: Quiz, file: BinaryIO) -> None:
    """Write all the papers, as one PDF."""
    parts = (some_papers(quiz.name, batch) for batch in batches(quiz, QUESTIONS_IN_BATCH))
    join(parts, file)


def some_papers(quiz_name: str, batch: list[Paper]) -> bytes:
    """A batch of papers as a PDF, which has an even number of pages."""
    sheets = []
    for paper in batch:
        questions = [printed_question(item) for item in paper.items]
        sheets.append({**heading(paper), "items": questions})
    data = {"name": quiz_name, "papers": sheets}
    return typeset_batch("papers", data)


def printed_question(item: Item) -> dict[str, object]:
    """The parts of an item that a student sees."""
    return {
        "title": item.title,
        "prompt": item.prompt,
        "code": item.code,
        "alt": item.alt,
        "choices": item.choices,
        "board": in_black_and_white(item.board),
    }


# The key


def right_answer(item: Item) -> str:
    """What should be in an item's box, with its tolerance if it has one."""
    answer = item.written(item.answer)
    if item.within:
        answer += f" ± {item.within:g}"
    return answer


def key(quiz: Quiz, file: BinaryIO) -> None:
    """Write the key as a PDF, with a row for each paper."""
    join(parts_of_key(quiz), file)


def parts_of_key(quiz: Quiz) -> Iterator[bytes]:
    """A PDF for each batch of the key's rows.

    Each wrong answer has the number of its meaning, and the last part lists the meanings.
    """
    meanings_by_question: list[list[str]] = [[] for _ in quiz.pools]
    all_batches = batches(quiz, ANSWERS_IN_BATCH)
    first_page = 1
    for batch in all_batches:
        rows = [key_row(paper, meanings_by_question) for paper in batch]
        legend = []
        for title, meanings in zip(quiz.titles, meanings_by_question):
            legend.append({"title": title, "meanings": meanings})
        data = {
            "name": quiz.name,
            "rows": rows,
            "legend": legend,
            "first_page": first_page,
            "is_last": batch is all_batches[-1],
        }
        part = typeset_batch("key", data)
        first_page += len(PdfReader(io.BytesIO(part)).pages)
        yield part


def key_row(paper: Paper, meanings_by_question: list[list[str]]) -> dict[str, object]:
    cells = []
    for item, meanings in zip(paper.items, meanings_by_question):
        wrong = numbered_wrong_answers(item, meanings)
        cells.append({"answer": right_answer(item), "wrong": wrong})
    return {**heading(paper), "cells": cells}


def numbered_wrong_answers(item: Item, meanings: list[str]) -> list[tuple[str, int]]:
    """Each likely wrong answer, and the number of its meaning. A new meaning joins the list."""
    numbered = []
    for wrong, meaning in item.replies.items():
        if meaning not in meanings:
            meanings.append(meaning)
        numbered.append((item.written(wrong), meanings.index(meaning) + 1))
    return sorted(numbered)


def key_sheet(quiz: Quiz, file: BinaryIO) -> None:
    """Write the key as CSV, with a row for each question of each paper."""
    file.write(csv_bytes([KEY_COLUMNS]))
    for paper in quiz.papers.values():
        rows = []
        whose = [printed_code(paper), paper.name, paper.student]
        for number, item in enumerate(paper.items, 1):
            replies = [f"{item.written(wrong)}: {reply}" for wrong, reply in item.replies.items()]
            wrong_answers = "\n".join(sorted(replies))
            row = [*whose, str(number), item.title, right_answer(item), wrong_answers, item.reason]
            rows.append([spreadsheet_safe(value) for value in row])
        file.write(csv_bytes(rows).removeprefix(codecs.BOM_UTF8))
