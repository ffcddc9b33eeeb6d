"""Filling in the templates for feedback and review. Whatever a student wrote stays text."""

from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jinja2
import mistune
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from minetutor.checking.verdict import Table
from minetutor.grading import cells

PRINTED_CELL = 40  # pixels


def pictures(tables: list[Any]) -> Markup:
    """Boards that came from a student's code, and so may be anything."""
    with suppress(ValueError, TypeError):
        return Markup("".join(Table.from_data(data).picture(PRINTED_CELL).html() for data in tables))
    return Markup()


@jinja2.pass_context
def markdown_in_formgrader(context: Any, source: str) -> str:
    """nbgrader's own filter lets HTML through, so a script in an essay would run with all of the marker's rights."""
    cell = context.get("cell")
    is_ours = cell is not None and cells.is_locked(cell)
    renderer = IPythonRenderer(
        not is_ours, allow_harmful_protocols=is_ours, attachments=cell and cell.get("attachments")
    )
    return MarkdownWithMath(renderer=renderer).render(source)


@cache
def templates() -> jinja2.Environment:
    markdown = lru_cache(mistune.create_markdown(escape=True, plugins=["table"]))  # The questions are on every page.
    made = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True)
    made.filters.update(markdown=lambda text: Markup(markdown(text)), number=lambda n: f"{round(n, 2):g}")
    made.filters.update(pictures=pictures)
    return made


def render(template: str, **values: Any) -> bytes:
    return templates().get_template(f"{template}.html.jinja").render(**values).encode(errors="replace")
