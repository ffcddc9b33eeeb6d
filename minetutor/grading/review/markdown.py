"""Markdown as its writer meant it, for a page that runs nothing and fetches nothing."""

import re
from functools import cache
from typing import Any, Literal

import mistune
from markupsafe import Markup

from minetutor.publishing.formulas import formulas

Kind = Literal["question", "essay", "comment"]
Pictures = dict[str, dict[str, str]]  # a cell's attachments: by name and MIME type, base 64

# Not emphasis: the underscores in the rows of a board, and the stars in products such as 2*50.
LITERAL = r"_+|(?<=[\w)\]])\*+(?=[\w(\[])"
# A comment may start with "# of mines", for one.
NOT_IN_COMMENTS = "atx_heading", "setex_heading", "block_quote", "thematic_break", "ref_link"
WEB_ADDRESS = re.compile("(?i)https?://")
EMBEDDED_PICTURE = re.compile(r"data:image/(png|jpeg|gif|webp);")


class Renderer(mistune.HTMLRenderer):
    """Writes HTML in which a writer's own HTML is only text."""

    def __init__(self) -> None:
        super().__init__(escape=True)
        self.pictures: Pictures = {}

    def link(self, text: str, url: str, title: str | None = None) -> str:
        """A link to the web. One to a file, such as the primer, would lead nowhere from here."""
        if WEB_ADDRESS.match(url):
            return super().link(text, url, title)
        return text

    def image(self, text: str, url: str, title: str | None = None) -> str:
        """A picture that was pasted in. Fetching another would tell its host who reads this."""
        name = mistune.util.unescape(url).removeprefix("attachment:").replace("%20", " ")
        pasted = self.pictures.get(name)
        if pasted:
            mime_type, *_ = pasted
            url = f"data:{mime_type};base64,{pasted[mime_type]}"
        if EMBEDDED_PICTURE.match(url):
            return super().image(text, url, title)
        description = f": {text}" if text else ""
        return f"<i>[A picture that is not shown{description}]</i>"

    def literal(self, text: str) -> str:
        return text


def read_literally(_: Any, match: re.Match[str], state: Any) -> int:
    """A rule for mistune, which passes what it matches to `Renderer.literal`."""
    state.append_token({"type": "literal", "raw": match[0]})
    return match.end()


@cache
def reader(kind: Kind) -> Any:
    """mistune's parser for one kind of text. Only a question is sure to be meant as Markdown."""
    is_question = kind == "question"
    parser = mistune.create_markdown(
        hard_wrap=not is_question, renderer=Renderer(), plugins=["table", formulas]
    )
    if not is_question:
        parser.inline.register("literal", LITERAL, read_literally, before="emphasis")
        parser.block.rules.remove("thematic_break")
    if kind == "comment":
        parser.block.rules = [rule for rule in parser.block.rules if rule not in NOT_IN_COMMENTS]
    return parser


def as_html(kind: Kind, text: str, pictures: Pictures | None = None) -> Markup:
    """Some Markdown as safe HTML, with these pictures where it links to them."""
    parser = reader(kind)
    parser.renderer.pictures = pictures or {}
    return Markup(parser(text))
