"""Markdown as its writer meant it, for a page that runs nothing and fetches nothing."""

import re
from functools import cache
from typing import Any, Literal

import mistune
from markupsafe import Markup

from minetutor.publishing.formulas import formulas

Kind = Literal["question", "essay", "comment"]

LITERAL = r"_+|(?<=[\w)\]])\*+(?=[\w(\[])"  # the rows of a board, and products such as 2*50
NOT_IN_COMMENTS = "atx_heading", "setex_heading", "block_quote", "thematic_break", "ref_link"  # as in "# of mines"


class Renderer(mistune.HTMLRenderer):
    def __init__(self) -> None:
        super().__init__(escape=True)
        self.pictures: dict[str, dict[str, str]] = {}

    def link(self, text: str, url: str, title: str | None = None) -> str:
        """A link to a file, such as the primer, leads nowhere from this page."""
        return super().link(text, url, title) if re.match("(?i)https?://", url) else text

    def image(self, text: str, url: str, title: str | None = None) -> str:
        """Only a picture that was pasted in is shown. Fetching one would tell its host who reads this, and when."""
        pasted = self.pictures.get(mistune.util.unescape(url).removeprefix("attachment:").replace("%20", " "), {})
        url = next((f"data:{kind};base64,{data}" for kind, data in pasted.items()), url)
        if re.match(r"data:image/(png|jpeg|gif|webp);", url):
            return super().image(text, url, title)
        return f"<i>[A picture that is not shown{': ' + text if text else ''}]</i>"

    def literal(self, text: str) -> str:
        return text


def read_literally(_: Any, match: re.Match[str], state: Any) -> int:
    state.append_token({"type": "literal", "raw": match[0]})
    return match.end()


@cache
def reader(kind: Kind) -> Any:
    made = mistune.create_markdown(hard_wrap=kind != "question", renderer=Renderer(), plugins=["table", formulas])
    if kind != "question":
        made.inline.register("literal", LITERAL, read_literally, before="emphasis")
        made.block.rules.remove("thematic_break")
    if kind == "comment":
        made.block.rules = [rule for rule in made.block.rules if rule not in NOT_IN_COMMENTS]
    return made


def as_html(kind: Kind, text: str, pictures: dict[str, dict[str, str]] | None = None) -> Markup:
    reader(kind).renderer.pictures = pictures or {}
    return Markup(reader(kind)(text))
