"""Filling in the templates for feedback and review. Whatever a student wrote stays text."""

from contextlib import suppress
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from minetutor.checking.verdict import Table
from minetutor.grading import cells
from minetutor.grading.review.markdown import Pictures, as_html

TEMPLATES = Path(__file__).with_name("templates")
PRINTED_CELL = 40  # pixels


def render(template: str, **values: Any) -> bytes:
    """The page that the template of this name makes of these values."""
    page = environment().get_template(f"{template}.html.jinja").render(**values)
    return page.encode(errors="replace")


@cache
def environment() -> jinja2.Environment:
    """The templates, and the filters that they use."""
    jinja = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATES), autoescape=True)
    jinja.filters.update(
        markdown=question_as_html,
        essay=partial(as_html, "essay"),
        comment=partial(as_html, "comment"),
        pictures=boards_as_html,
        number=rounded,
    )
    return jinja


def question_as_html(text: str, pictures: Pictures | None) -> Markup:
    """The instructor's Markdown as HTML."""
    if pictures:
        return as_html("question", text, pictures)
    return plain_question_as_html(text)


@lru_cache  # The questions are on every page.
def plain_question_as_html(text: str) -> Markup:
    return as_html("question", text)


def boards_as_html(tables: list[Any]) -> Markup:
    """Pictures of boards that came from a student's code, and so may be anything."""
    with suppress(ValueError, TypeError):
        pictures = [Table.from_data(data).picture(PRINTED_CELL).html() for data in tables]
        return Markup("".join(pictures))
    return Markup()


def rounded(points: float) -> str:
    """Points to at most two decimal places."""
    return f"{round(points, 2):g}"


@jinja2.pass_context
def markdown_in_formgrader(context: Any, source: str) -> str:
    """A cell of text as Formgrader shows it.

    nbgrader's own filter lets HTML through, so a script in an essay would run with all of the
    marker's rights. Only the instructor's cells are still shown in that way.
    """
    cell = context.get("cell")
    if cell is None:
        return str(as_html("essay", source))
    pictures = cell.get("attachments")
    if not cells.is_locked(cell):
        return str(as_html("essay", source, pictures))
    renderer = IPythonRenderer(escape=False, attachments=pictures)
    return MarkdownWithMath(renderer=renderer).render(source)
