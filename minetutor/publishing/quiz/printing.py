"""The papers and the key, set by Typst.

All text reaches Typst as data, so none can be taken for markup.
"""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

import typst

from minetutor.course.files import csv_bytes, spreadsheet_safe
from minetutor.publishing.quiz.papers import Item, Paper, Quiz
from mineview.pictures import svg

HERE = Path(__file__).parent
PIXELS_PER_INCH = 192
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


# The papers


def papers(quiz: Quiz) -> bytes:
    """All the papers, as one PDF."""
    sheets = []
    for paper in quiz.papers.values():
        questions = [printed_question(item) for item in paper.items]
        sheets.append({**heading(paper), "items": questions})
    data = {"name": quiz.name, "papers": sheets}
    return bytes(typeset("papers", data, pdf_tags=False))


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


def key(quiz: Quiz) -> bytes:
    """The key as a PDF, with a row for each paper.

    Each wrong answer has the number of its meaning, and the meanings are listed at the end.
    """
    meanings_by_question: list[list[str]] = [[] for _ in quiz.pools]
    rows = []
    for paper in quiz.papers.values():
        cells = []
        for item, meanings in zip(paper.items, meanings_by_question):
            wrong = numbered_wrong_answers(item, meanings)
            cells.append({"answer": right_answer(item), "wrong": wrong})
        rows.append({**heading(paper), "cells": cells})

    legend = []
    for title, meanings in zip(quiz.titles, meanings_by_question):
        legend.append({"title": title, "meanings": meanings})
    data = {"name": quiz.name, "rows": rows, "legend": legend}
    return bytes(typeset("key", data, pdf_tags=False))


def numbered_wrong_answers(item: Item, meanings: list[str]) -> list[tuple[str, int]]:
    """Each likely wrong answer, and the number of its meaning. A new meaning joins the list."""
    numbered = []
    for wrong, meaning in item.replies.items():
        if meaning not in meanings:
            meanings.append(meaning)
        numbered.append((item.written(wrong), meanings.index(meaning) + 1))
    return sorted(numbered)


def key_sheet(quiz: Quiz) -> bytes:
    """The key as CSV, with a row for each question of each paper."""
    rows = [KEY_COLUMNS]
    for paper in quiz.papers.values():
        whose = [printed_code(paper), paper.name, paper.student]
        for number, item in enumerate(paper.items, 1):
            replies = [f"{item.written(wrong)}: {reply}" for wrong, reply in item.replies.items()]
            wrong_answers = "\n".join(sorted(replies))
            row = [*whose, str(number), item.title, right_answer(item), wrong_answers, item.reason]
            rows.append([spreadsheet_safe(value) for value in row])
    return csv_bytes(rows)
