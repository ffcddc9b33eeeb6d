"""Filling in the templates for feedback and review. Whatever a student wrote stays text."""

from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jinja2
import mistune
from markupsafe import Markup

from minetutor.checking.verdict import Table

PRINTED_CELL = 40  # pixels


def pictures(tables: list[Any]) -> Markup:
    """Boards that came from a student's kernel, and so may be anything."""
    with suppress(ValueError, TypeError):
        return Markup("".join(Table.from_data(data).picture(PRINTED_CELL).html() for data in tables))
    return Markup()


@cache
def templates() -> jinja2.Environment:
    markdown = lru_cache(mistune.create_markdown(escape=True, plugins=["table"]))  # The questions are on every page.
    made = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True)
    made.filters.update(markdown=lambda text: Markup(markdown(text)), number=lambda n: f"{round(n, 2):g}")
    made.filters.update(pictures=pictures)
    return made


def render(template: str, **values: Any) -> bytes:
    return templates().get_template(f"{template}.html.jinja").render(**values).encode(errors="replace")
