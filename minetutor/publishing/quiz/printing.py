"""The papers and the key, set by Typst. All text reaches it as data, so none can be taken for markup."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

import typst

from minetutor.course.files import as_text, csv_bytes
from minetutor.publishing.quiz.papers import Item, Paper, Quiz
from mineview.pictures import svg

HERE = Path(__file__).parent


@cache
def fonts() -> Any:
    return typst.Fonts()


def typeset(template: str, data: Any, **options: Any) -> Any:
    """The same data gives the same bytes."""
    inputs = {"data": json.dumps(data)}
    return typst.compile(str(HERE / f"{template}.typ"), font_paths=fonts(), sys_inputs=inputs, **options)


def require_fonts(texts: list[str]) -> None:
    """A name must not be printed as empty boxes. Typst refuses those in a PDF for archives."""
    try:
        typeset("names", texts, pdf_standards=["a-2b"], timestamp=0)
    except typst.TypstError:
        if len(texts) > 1:
            require_fonts(texts[: len(texts) // 2])
            require_fonts(texts[len(texts) // 2 :])
        raise ValueError(
            f"no font on this computer has all the letters of {texts[0]!r}. Install one, such as Noto Sans for that "
            "script (on Debian, fonts-noto-core and fonts-noto-cjk), and run this again."
        ) from None


def in_ink(board: str) -> str:
    """A board in black and white. Its tiles become outlines, and only a covered one is gray."""
    for tile in {svg.OPEN, *svg.TILE_COLORS.values()} - {svg.RED}:
        fill = "silver" if tile == svg.COVERED else "white"
        outline = f'fill="{fill}" stroke="black" stroke-width="2"'
        board = re.sub(f'fill="{tile}"( stroke="{tile}" stroke-width="11")?', outline, board)
    board = re.sub(r'(fill|stroke)="#\w+"', r'\1="black"', board)
    return board.replace("system-ui, sans-serif", "DejaVu Sans Mono")


def heading(paper: Paper) -> dict[str, str]:
    code = f"{paper.number}-{paper.code}" if paper.number else paper.code
    return {"code": code, "name": paper.name, "student": paper.student}


def papers(quiz: Quiz) -> bytes:
    def asked(item: Item) -> dict[str, Any]:
        shown = {name: getattr(item, name) for name in ("title", "prompt", "code", "alt", "choices")}
        return shown | {"board": in_ink(item.board)}

    sheets = [heading(paper) | {"items": list(map(asked, paper.items))} for paper in quiz.papers.values()]
    return bytes(typeset("papers", {"name": quiz.name, "papers": sheets}, pdf_tags=False))


def right_answer(item: Item) -> str:
    return item.written(item.answer) + f" ± {item.within:g}" * bool(item.within)


def key(quiz: Quiz) -> bytes:
    """A row for each paper. Each wrong answer has the number of its meaning, and those are listed at the end."""
    meanings: list[dict[str, int]] = [{} for _ in quiz.pools]

    def cell(item: Item, known: dict[str, int]) -> dict[str, Any]:
        wrong = sorted((item.written(x), known.setdefault(reply, len(known) + 1)) for x, reply in item.replies.items())
        return {"answer": right_answer(item), "wrong": wrong}

    rows = [heading(paper) | {"cells": list(map(cell, paper.items, meanings))} for paper in quiz.papers.values()]
    legend = [{"title": pool[0].title, "meanings": list(known)} for pool, known in zip(quiz.pools, meanings)]
    return bytes(typeset("key", {"name": quiz.name, "rows": rows, "legend": legend}, pdf_tags=False))


def key_sheet(quiz: Quiz) -> bytes:
    rows = [["code", "name", "id", "question", "title", "answer", "wrong answers", "reason"]]
    for paper in quiz.papers.values():
        for number, item in enumerate(paper.items, 1):
            wrong = "\n".join(sorted(f"{item.written(x)}: {reply}" for x, reply in item.replies.items()))
            rows.append([*heading(paper).values(), str(number), item.title, right_answer(item), wrong, item.reason])
    return csv_bytes(map(as_text, row) for row in rows)


def pictures(items: list[Item]) -> list[bytes]:
    """The boards as PNG, which every LMS shows."""
    made = typeset("pictures", [in_ink(item.board) for item in items], format="png", ppi=192) if items else []
    return [made] if isinstance(made, bytes) else list(made)
